"""What PyInstaller puts into the bundle. packaging/bundle runs it, and it is written for Linux."""

from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from photobrowser.language import frequencies, lemmas, segmenting

ROOT = Path(SPECPATH).parent
EXTRAS = "av cv2 matplotlib nltk nvidia rapidocr textblob torch torchvision triton".split()
# Our dependencies name these, in code that we never reach.
UNUSED_MODULES = """fsspec hf_xet huggingface_hub hypothesis lxml.objectify mypy pydoc_data
    pytest PySide6.QtNetwork readline setuptools tkinter yaml""".split()
UNUSED_FILES = (
    "PySide6/Qt/translations/*",
    "PySide6/Qt/lib/libQt6EglF*",  # for screens without a desktop, like the platforms below
    "PySide6/Qt/lib/libQt6Network*",
    "PySide6/Qt/plugins/egldeviceintegrations/*",
    "PySide6/Qt/plugins/generic/*",
    "PySide6/Qt/plugins/platforms/libqeglfs*",
    "PySide6/Qt/plugins/platforms/libqlinuxfb*",
    "PySide6/Qt/plugins/platforms/libqminimal*",
    "PySide6/Qt/plugins/platforms/libqv*",
    "PySide6/Qt/plugins/imageformats/libqtiff*",  # Pillow reads the photos
    "PySide6/Qt/plugins/imageformats/libqwebp*",
    "lxml/html/*",
    "rapidfuzz/*_x86_64_v*",  # copies for newer CPUs
    "qtawesome/*",
    "simplemma/*.plzma",
    "wordfreq/data/*",
)
# These stay, although a pattern above fits them.
USED_FILES = (
    "qtawesome/fonts/phosphor*",
    *(f"simplemma/*/{each}.plzma" for each in lemmas.LANGUAGES),
    *(f"wordfreq/data/large_{each}.*" for each in (*frequencies.MAIN_LANGUAGES, segmenting.JAPANESE)),
    *(f"wordfreq/data/small_{each}.*" for each in frequencies.OTHER_LANGUAGES),
    "wordfreq/data/_chinese_mapping.*",
    "wordfreq/data/jieba_zh_orig.txt",
)
# Python's own, and those of Qt's that a desktop may lack. The others, such as GTK, are the desktop's.
SYSTEM_LIBRARIES = """libbz2.* libcrypto.* libexpat.* libffi.* liblzma.* libsqlite3.* libssl.* libuuid.* libz.*
    libxcb-* libxkbcommon*""".split()
# tomotopy has a copy of 31 MB for each kind of CPU, and takes the best that it finds. This one runs on all.
TOMOTOPY = "_tomotopy_sse2"


def fits(name, patterns):
    return any(fnmatch(name, each) for each in patterns)


def used(entries):
    """An entry is a name in the bundle, its source and its kind. The source of a link is such a name."""
    names = [source if kind == "SYMLINK" else name for name, source, kind in entries]
    return [
        entry
        for entry, name in zip(entries, names)
        if fits(name, USED_FILES) or not fits(name, UNUSED_FILES)
    ]


data = copy_metadata("photobrowser")
for package in ("qtawesome", "simplemma", "stopwordsiso", "tzdata", "wordfreq"):
    data += collect_data_files(package)
data += collect_data_files("photobrowser")
data += [(str(ROOT / name), f"photobrowser/{name}") for name in ("models", "resources")]
# No import statement leads to these. Workers, for one, import their tasks by name.
by_name = [*collect_submodules("photobrowser"), *collect_submodules("tzdata"), "socksio", "wordfreq", TOMOTOPY]
found = Analysis(
    [str(ROOT / "packaging/bundle_main.py")],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=by_name,
    excludes=EXTRAS + UNUSED_MODULES,
)
found.exclude_system_libraries(SYSTEM_LIBRARIES)
program = EXE(PYZ(found.pure), found.scripts, name="photobrowser", exclude_binaries=True)
COLLECT(program, used(found.binaries), used(found.datas), name="photobrowser")
