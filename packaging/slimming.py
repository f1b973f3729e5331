"""Take out of the bundle's files the parts that are never read. bundle.spec leaves out whole files.

Usage: slimming.py FOLDER
"""

import gzip
import hashlib
import os
import re
import struct
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import msgpack

from photobrowser.language import frequencies

# Qt asks ICU only to sort text and to convert it. It has locale data and rules for line breaks of its own.
UNUSED_ICU_DATA = re.compile(rb"/(brkitr|curr|lang|rbnf|region|translit|unit|zone)/")
ICU_ALIGNMENT = 16
READ_GROUPS = 100 * (frequencies.CERTAIN - frequencies.RAREST)  # of a word list


def remove_debugging_symbols(library: Path) -> None:
    """strip ruins some libraries that were patched to fit into a wheel, so the result must load."""
    stripped = library.with_name(f"{library.name}.stripped")
    done = subprocess.run(["strip", "--strip-unneeded", "-o", stripped, library], capture_output=True)
    is_smaller = not done.returncode and not done.stderr and stripped.stat().st_size < library.stat().st_size
    if is_smaller and not subprocess.run(["ldd", stripped], capture_output=True).returncode:
        stripped.replace(library)
    stripped.unlink(missing_ok=True)


def replace_library(library: Path, language: str, source: str) -> None:
    options = "-shared", "-fPIC", "-Wl,-z,noexecstack", f"-Wl,-soname,{library.name}"
    subprocess.run(["cc", *options, "-x", language, "-", "-o", library], input=source, text=True, check=True)


def remove_encoder(x265: Path) -> None:
    """We only decode HEIC. libheif is linked to the encoder, but accepts one that has nothing to offer."""
    version = x265.suffix.lstrip(".")
    source = f"void *x265_api_get_{version}(int depth) {{ return 0; }} void x265_cleanup(void) {{}}"
    replace_library(x265, "c", source)


def trim_icu(library: Path) -> None:
    """It holds one array: a header, a count, the offsets of each item's name and data, and those two."""
    content = library.read_bytes()
    start = content.index(b"CmnD") - 12  # the format's name, within the header
    (header_size,) = struct.unpack_from("<H", content, start)
    header = content[start : start + header_size]
    body = content[start + header_size :]
    (count,) = struct.unpack_from("<I", body)
    offsets = [*struct.iter_unpack("<II", body[4 : 4 + 8 * count]), (0, len(body))]
    items = {}
    for (name_at, data_at), (_, end) in pairwise(offsets):
        name = body[name_at : body.index(b"\0", name_at) + 1]
        if not UNUSED_ICU_DATA.search(name):
            items[name] = body[data_at:end]

    table = struct.pack("<I", len(items))
    name_at = 4 + 8 * len(items)
    names = b"".join(items)
    names += bytes(-(name_at + len(names)) % ICU_ALIGNMENT)
    data_at = name_at + len(names)
    for name, data in items.items():
        table += struct.pack("<II", name_at, data_at)
        name_at += len(name)
        data_at += len(data)

    symbol = f"icudt{library.suffix.lstrip('.')}_dat"
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"".join([header, table, names, *items.values()]))
        file.flush()
        lines = ".section .rodata", f".balign {ICU_ALIGNMENT}", f".globl {symbol}", f"{symbol}:"
        replace_library(library, "assembler", "\n".join([*lines, f'.incbin "{file.name}"', ""]))


def trim_word_list(file: Path) -> None:
    """After its header, a list has a group of words for each step down in frequency."""
    with gzip.open(file) as packed:
        header, *groups = msgpack.load(packed, raw=False)
    file.write_bytes(gzip.compress(msgpack.dumps([header, *groups[:READ_GROUPS]]), mtime=0))


def link_copies(libraries: list[Path]) -> None:
    """Several wheels bring the same library."""
    first: dict[tuple[str, bytes], Path] = {}
    for library in libraries:
        original = first.setdefault((library.name, hashlib.sha256(library.read_bytes()).digest()), library)
        if original != library:
            library.unlink()
            library.symlink_to(os.path.relpath(original, library.parent))


def main(folder: Path) -> None:
    libraries = sorted(each for each in folder.rglob("*.so*") if each.is_file() and not each.is_symlink())
    for library in libraries:
        remove_debugging_symbols(library)
    link_copies(libraries)
    remove_encoder(*folder.glob("pillow_heif.libs/libx265*"))
    trim_icu(*folder.glob("PySide6/Qt/lib/libicudata.so.*"))
    for file in folder.glob("wordfreq/data/large_*"):
        trim_word_list(file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
