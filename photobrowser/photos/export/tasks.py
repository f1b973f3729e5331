"""What a worker process does for an export. Only workers import this, and with it the decoders."""

import io
import math
import re
from dataclasses import replace

from PIL import Image, ImageCms

from photobrowser.errors import PhotobrowserError
from photobrowser.language.words import fold
from photobrowser.photos import photo_or_video
from photobrowser.photos.export.embedding import DPI, Provenance, embedded_in, sidecar_with
from photobrowser.photos.export.records import Facts, Original
from photobrowser.photos.finding import stamp_of
from photobrowser.photos.formats import decoding
from photobrowser.photos.metadata import sidecar_fields, sidecar_rating, sidecar_xml
from photobrowser.photos.metadata.describing import describe
from photobrowser.photos.metadata.description import Description
from photobrowser.photos.metadata.embedded import Metadata, read_embedded
from photobrowser.photos.metadata.fields import Fields
from photobrowser.photos.metadata.sidecar_reading import Sidecar, is_sidecar_name, read_own

QUALITY = 92  # with colour at full resolution, as these may be printed
MAX_JPEG_SIDE = 65_500  # libjpeg's
# A RAW file's preview lacks a few pixels at the sensor's edges. It is what the user saw, so it still serves.
NEARLY_FULL = 0.9


def jpeg(source: Original, facts: Facts, longest: int | None, keeps_position: bool) -> bytes:
    """Upright, in sRGB, and with a longer side of at most `longest`."""
    data = decoding.read_photo(source.file)
    _check_unchanged(source)
    longest = min(longest or MAX_JPEG_SIDE, MAX_JPEG_SIDE)
    image = decoding.decode(data, source.orientation, _shorter_side(source.size, longest)).image
    if (scale := longest / max(image.size)) < 1:
        width, height = (max(round(side * scale), 1) for side in image.size)
        image = image.resize((width, height), Image.Resampling.LANCZOS)
    stream = io.BytesIO()
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image.save(stream, "JPEG", quality=QUALITY, subsampling="4:4:4", icc_profile=profile, dpi=(DPI, DPI))
    provenance = _provenance(source, facts, read_embedded(data))
    if not keeps_position:
        places = set(map(fold, (*facts.place_names, *(provenance.written_place or ()))))
        keywords = tuple(each for each in facts.keywords if not fold(each) or fold(each) not in places)
        facts = replace(facts, position=None, keywords=keywords)
        provenance = replace(provenance, written_place=None, offset="")
    return embedded_in(stream.getvalue(), facts, provenance)


def sidecar(source: Original, facts: Facts) -> tuple[str, bytes] | None:
    """The ending and content of the sidecar with which the original says what the library does.

    None where it has none, and needs none.
    """
    _check_unchanged(source)
    file = source.file
    own = _own_sidecar(source)
    said = describe(file.parent, file.name, [own.path.name] if own else [])
    ending = f"{file.suffix}.xmp"
    if own is None:
        return (ending, sidecar_with(facts, Provenance())) if _lacks(said, facts) else None
    is_short = len(own.path.name) < len(f"{file.name}.xmp")  # Lightroom reads only `a.xmp`
    return ".xmp" if is_short else ending, _updated(own, said, facts, source.key)


def _check_unchanged(source: Original) -> None:
    """What was typed for one picture must not go out with another that has taken its name."""
    stamp = stamp_of(source.file)
    if source.key is None or stamp is None or f"{stamp.size} {stamp.mtime_ns}" == source.stamp:
        return
    if photo_or_video.key_of(source.file, source.orientation) != source.key:
        raise PhotobrowserError("it has changed since the last scan; rescan, and export it again")


def _shorter_side(size: tuple[int, int] | None, longest: int) -> int:
    """What the decoder must give at least."""
    if size is None:
        return longest
    return math.ceil(min(size) * (longest / max(size) if longest < max(size) else NEARLY_FULL))


def _own_sidecar(source: Original) -> Sidecar | None:
    files = [source.file.with_name(name) for name in source.companions if is_sidecar_name(name)]
    try:
        return read_own(source.file.name, files).first
    except PhotobrowserError:  # the library has warned of it, and uses nothing from it
        return None


def _provenance(source: Original, facts: Facts, embedded: Metadata) -> Provenance:
    described = describe(source.file.parent, source.file.name, source.companions)
    own = _own_sidecar(source)
    fields = Fields(embedded.fields | (own.metadata.fields if own else {}))
    is_cameras_time = embedded.taken == facts.taken
    offset = fields.first("Exif.Photo.OffsetTimeOriginal")
    return Provenance(
        make=embedded.make,
        model=embedded.model,
        shot=described.shot,
        fraction=embedded.fraction if is_cameras_time else "",
        offset=offset if is_cameras_time and re.fullmatch(r"[-+][01]\d:[0-5]\d", offset, re.ASCII) else "",
        authors=fields.texts("Xmp.dc.creator")
        or fields.texts("Iptc.Application2.Byline")
        or fields.texts("Exif.Image.Artist"),
        copyright=fields.first("Xmp.dc.rights", "Iptc.Application2.Copyright", "Exif.Image.Copyright"),
        written_place=described.written_place,
    )


def _caption(said: Description) -> str:
    return said.captions[0].text if said.captions else ""


def _lacks(said: Description, facts: Facts) -> bool:
    pairs = (
        (facts.caption, _caption(said)),
        (facts.title, said.title),
        (facts.keywords, said.keywords),
        (facts.people, said.people),
        (facts.taken, said.taken),
        (facts.position, said.position),
    )
    return any(ours and ours != its for ours, its in pairs) or facts.rating != (said.rating or 0)


def _updated(own: Sidecar, said: Description, facts: Facts, key: str | None) -> bytes:
    """All else in it stays, such as an editor's settings."""
    packet = own.packet
    is_misplaced = sidecar_xml.key_in(packet) not in (None, key)  # its caption was typed for another picture
    has_other_caption = is_misplaced or facts.caption not in ("", _caption(said))
    has_other_rating = facts.rating != (said.rating or 0)
    if own.entries is None:  # too odd to be changed, and what the user typed matters most
        return sidecar_with(facts, Provenance()) if has_other_caption or has_other_rating else packet.encode()
    if has_other_caption:
        entries = sidecar_fields.with_description(own.entries, facts.caption)
        packet = sidecar_xml.with_entries(packet, entries, None).decode()
    return (
        sidecar_rating.with_rating(packet, facts.rating, key) if has_other_rating and key else packet.encode()
    )
