"""Telling a picture's format from its content, whatever its name says."""

import mmap
from typing import Literal

from photobrowser.photos.formats import tiff

Data = bytes | mmap.mmap
Format = Literal["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF", "RAW"]

_SIGNATURES: tuple[tuple[bytes | tuple[bytes, ...], Format], ...] = (
    (b"\xff\xd8\xff", "JPEG"),
    (b"\x89PNG\r\n\x1a\n", "PNG"),
    ((b"GIF87a", b"GIF89a"), "GIF"),
    (b"BM", "BMP"),
    ((b"IIRO", b"IIRS", b"MMOR", b"IIU\0", b"FUJIFILM", b"\0MRM", b"FOVb", b"II\x1a\0\0\0HEAP"), "RAW"),
)
_BRANDS: tuple[tuple[set[bytes], Format], ...] = (
    ({b"crx "}, "RAW"),
    ({b"avif", b"avis"}, "AVIF"),
    ({b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}, "HEIF"),
)


def format_of(data: Data) -> Format | None:
    head = data[:64]
    for signature, name in _SIGNATURES:
        if head.startswith(signature):
            return name
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return "WEBP"
    if head.startswith((b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")):
        return "RAW" if tiff.holds_raw(data) else "TIFF"
    if head[4:8] == b"ftyp":
        brands = {head[at : at + 4] for at in range(8, min(64, int.from_bytes(head[:4])), 4)}
        return next((name for known, name in _BRANDS if known & brands), None)
    return None
