"""What a folder's name says: "2015-05 Scotland" has the title "Scotland", and "100CANON" has none."""

import re
from dataclasses import dataclass
from functools import lru_cache

from photobrowser.language.words import fold

_MONTHS = """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
    januar februar märz maerz mai juni juli oktober dezember januari februari maart mei augustus
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre""".split()
_MONTH = "|".join(_MONTHS)
_YEAR = r"(?:19|20)\d\d"
_DAYS = r"\d\d?(?:st|nd|rd|th|\.)?(?:\ ?[-–]\ ?\d\d?(?:st|nd|rd|th|\.)?)?"
_DATE = re.compile(
    rf"""(?<![^\W_])(?:{_DAYS}\ )?(?:(?:{_MONTH})[-–\ .]+){{1,2}}(?:{_DAYS},?\ )?(?:{_YEAR}|'?\d\d)(?!\d)
    | (?<!\d)(?:\d\d?[-.]){{0,2}}{_YEAR}(?:\d\d){{0,2}}(?:[-–.年月\ ]\d\d?(?!\d))*[年月日]?(?!\d)
      (?:[-\ .]+(?:{_MONTH})\b)?
    | ^\d[-–.\d]*(?![^\W_])""",
    re.IGNORECASE | re.VERBOSE,
)
# A camera's own folders, and hashes.
_MACHINE_MADE = re.compile(r"\d{3}[A-Z_\d]{5}|\d{3}[a-z]{4,5}|(?=.*\d)[-{}\da-fA-F]{8,}")
_PHOTOS = "(?:photos|pictures|pics|fotos|bilder)"
_PHOTOS_OF = re.compile(rf"^{_PHOTOS}(?: (?:from|of|von|aus|de))? | {_PHOTOS}$", re.IGNORECASE)


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split()))


# A name of only these says nothing.
_FILLERS = _words(
    f"""{" ".join(_MONTHS)} a all album albums and archive assorted aus backup backups best bilder camera
    card cd copy data day dcim de del desktop disk documents drive dsc dump dvd edit edited edits export
    exported exports family favorites favourites files final folder foto fotos from full gallery google heic
    home image images img import imported imports inbox jpeg jpg kamera large library masters media misc
    miscellaneous mnt mobile my neuer new of old ordner original originals other others our part photo
    photographs photos pics picture pictures print prints private processed public q random raw recent
    resized roll saved sd selected selection sent shared small sort sorted stuff tag takeout temp test the
    tiff tmp to untitled unsorted upload uploads users various video videos volumes von week weekend 写真 照片
    фото"""
)
# A name with one of these is of where the files came from.
_SOURCES = _words(
    """android apple canon dropbox facebook fuji fujifilm gopro handy huawei icloud instagram ipad iphone
    iphoto lightroom lumix messenger nikon olympus onedrive panasonic pentax phone picasa pixel samsung
    snapchat sony telegram whatsapp xiaomi"""
)
# A name with one of these is of something that makes many photos without a journey.
_OCCASIONS = _words(
    """anniversary baby baptism barbecue bbq bday birth birthday cat cats christening christmas communion
    concert confirmation dinner dog dogs download downloads easter ebay funeral graduation halloween house
    kitchen kitten memes newborn party portraits puppy receipts renovation scan scanned scans school
    screenshot screenshots thanksgiving wallpapers wedding work xmas einschulung feier geburt geburtstag
    hochzeit ostern silvester taufe umzug weihnachten anniversaire baptême mariage noël boda cumpleaños
    navidad compleanno matrimonio natale bruiloft verjaardag"""
)
_TRAVEL = _words(
    """camping cruise excursion hike hiking holiday holidays honeymoon journey outing roadtrip safari ski
    skiing tour travel travels trek trip trips vacation vacations ausflug ferien reise reisen urlaub
    vacances voyage voyages vacaciones viaje viajes vacanza vacanze viaggio vakantie 旅行"""
)
_SEASONS = _words("spring summer autumn fall winter sommer herbst")


@dataclass(frozen=True)
class FolderName:
    title: str
    says_travel: bool  # "Trip to Rome"
    is_occasion: bool  # "Anna's birthday"
    is_vague: bool  # "Holidays", which any other title beats


@lru_cache(maxsize=20_000)
def read(name: str) -> FolderName | None:
    """None for a name that says nothing of its photos."""
    if _MACHINE_MADE.fullmatch(name):
        return None
    title = re.sub(r"(?<=\d) (?:to|bis) (?=\d)", " - ", name.replace("_", " "))
    title = _DATE.sub(" ", title)
    title = re.sub(r"\([-–,. ]*\d?\)|\[[-–,. ]*\]", " ", title).strip(" -–—.,")
    if " " not in title and title.islower():
        title = title.replace("-", " ")
    title = _PHOTOS_OF.sub("", " ".join(title.split())).strip(" -–—.,")
    words = set(re.findall(r"[^\W\d_]+", fold(title))) - _FILLERS
    if not words or words & _SOURCES or (max(map(len, words)) == 1 and title.isascii()):
        return None
    title = re.sub("[\ud800-\udfff]", "\ufffd", title)  # a name need not be valid UTF-8
    if title.islower():
        title = " ".join(
            word if word in ("and", "in", "of", "to") else word.capitalize() for word in title.split()
        )
    says_travel = bool(words & _TRAVEL)
    is_occasion = bool(words & _OCCASIONS) and not says_travel
    return FolderName(title, says_travel, is_occasion, is_vague=words <= _TRAVEL | _SEASONS)
