"""The names and sizes by which a screenshot is known."""

import re
import unicodedata

# What Android, iOS, macOS, Windows, GNOME, KDE and a few tools call such a file, or its folder.
_NAMES = """
    screen shot | screen capture | screen grab | screencap | screen clipping | cleanshot | greenshot
    bildschirmfoto | bildschirmaufnahme | bildschirmkopie | schermafbeelding | schermopname | schermafdruk
    capture d'écran | captures d'écran | copie d'écran | captura de pantalla | capturas de pantalla
    captures de pantalla | captura de tela | capturas de tela | captura de ecrã | capturas de ecrã
    schermata | schermate | istantanea schermo | captură de ecran | capturi de ecran
    skärmavbild | skärmbild | skärmklipp | skärmdump | skjermbilde | skærmbillede | näyttökuva
    kuvakaappaus | kuvatõmmis | ekrānuzņēmums | ekrano kopija | képernyőfotó | képernyőkép
    zrzut ekranu | zrzuty ekranu | snímek obrazovky | snímky obrazovky | snímka obrazovky
    snimka zaslona | posnetek zaslona | ekran resmi | ekran görüntü | ekran alıntısı
    снимок экрана | снимки экрана | скриншот | знімок екрана | знімки екрана | екранна снимка
    снимак екрана | στιγμιότυπο οθόνης | στιγμιότυπα οθόνης | צילום מסך | צילומי מסך
    لقطة شاشة | لقطة الشاشة | لقطات الشاشة | स्क्रीनशॉट | ภาพหน้าจอ | ภาพถ่ายหน้าจอ | สกรีนช็อต
    ảnh màn hình | ảnh chụp màn hình | tangkapan layar | cuplikan layar | jepretan layar | tangkapan skrin
    スクリーンショット | 스크린샷 | 화면 캡처 | 截屏 | 截图 | 截圖 | 屏幕快照 | 螢幕快照 | 螢幕擷取畫面
"""
_BETWEEN_WORDS = "[-_ \u00a0'’]?"
_PATTERNS = [
    _BETWEEN_WORDS.join(re.split("[ ']", name.strip())) for name in re.split(r"[|\n]", _NAMES.strip())
]
_NAME = re.compile(f"(?<!sun)(?:{'|'.join(_PATTERNS)})")  # sunscreen is no screen
# In pixels, the shorter side first. Tall phones have too many to list, and are known by their shape.
_SCREENS = {
    (640, 960), (640, 1136), (750, 1334), (1242, 2208), (720, 1280), (1080, 1920), (1440, 2560),
    (768, 1024), (1536, 2048), (1620, 2160), (1640, 2360), (1668, 2224), (1668, 2388), (1668, 2420),
    (1488, 2266), (2048, 2732), (2064, 2752), (768, 1366), (800, 1280), (864, 1536), (900, 1440),
    (900, 1600), (1024, 1280), (1050, 1680), (1200, 1920), (1600, 2560), (1664, 2560), (1800, 2880),
    (1864, 2880), (1912, 2940), (1920, 3072), (1964, 3024), (2234, 3456), (1504, 2256), (1824, 2736),
    (1080, 2560), (1440, 3440), (2160, 3840), (2400, 3840), (2520, 4480), (2880, 5120),
}  # fmt: skip
_PHONE_WIDTHS = {720, 828, 1080, 1125, 1170, 1179, 1206, 1220, 1242, 1260, 1280, 1284, 1290, 1320, 1344, 1440}
_PHONE_SHAPES = 2.0, 2.34  # from 18:9 to 21:9


def says_screenshot(name: str) -> bool:
    """Of one file or folder."""
    return _NAME.search(unicodedata.normalize("NFC", name).lower()) is not None


def is_size_of_screen(width: int, height: int) -> bool:
    short, long = sorted((width, height))
    is_phone = short in _PHONE_WIDTHS and _PHONE_SHAPES[0] <= long / short <= _PHONE_SHAPES[1]
    return is_phone or (short, long) in _SCREENS
