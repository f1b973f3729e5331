"""What PyInstaller puts into the bundle. packaging/bundle runs it, and it is written for Linux."""

import subprocess
from fnmatch import fnmatch
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from photobrowser.language import frequencies, lemmas, segmenting

ROOT = Path(SPECPATH).parent
EXTRAS = "av cv2 matplotlib nltk nvidia rapidocr textblob torch torchvision triton".split()
# Our dependencies name these, in code that we never reach.
UNUSED_MODULES = """fsspec hf_xet huggingface_hub hypothesis lxml.html lxml.isoschematron lxml.objectify mypy
    pydoc_data pytest PySide6.QtNetwork readline setuptools tkinter yaml""".split()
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
# libheif is linked to the x265 encoder, of 23 MB. We only decode, and libheif accepts an encoder that is absent.
NO_ENCODER = "void *x265_api_get_%s(int depth) { return 0; } void x265_cleanup(void) {}"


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


def remove_debugging_symbols(library):
    """strip ruins some libraries that were patched to fit into a wheel, so the result must load."""
    stripped = library.with_name(f"{library.name}.stripped")
    done = subprocess.run(["strip", "--strip-unneeded", "-o", stripped, library], capture_output=True)
    is_smaller = not done.returncode and not done.stderr and stripped.stat().st_size < library.stat().st_size
    if is_smaller and not subprocess.run(["ldd", stripped], capture_output=True).returncode:
        stripped.replace(library)
    stripped.unlink(missing_ok=True)


def remove_encoder(library):
    source = NO_ENCODER % library.suffix.lstrip(".")
    command = ["cc", "-shared", "-fPIC", "-xc", "-", f"-Wl,-soname,{library.name}", "-o", library]
    subprocess.run(command, input=source, text=True, check=True)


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

inside = Path(DISTPATH, "photobrowser/_internal")
for library in list(inside.rglob("*.so*")):
    if library.is_file() and not library.is_symlink():
        remove_debugging_symbols(library)
remove_encoder(*inside.glob("pillow_heif.libs/libx265*"))
