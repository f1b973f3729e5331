import subprocess
import sys

import pytest
from PIL import Image

from photobrowser.photos.metadata.embedded import Metadata, read_embedded

XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:subject><rdf:Bag><rdf:li>fjord</rdf:li>'
    b"</rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>"
)
EMPTY_XMP = XMP[: XMP.index(b"<rdf:Description")] + b"</rdf:RDF></x:xmpmeta>"
WITH_BLOCKS = ("JPEG", "WEBP", "HEIF", "AVIF")


def exif_of(make):
    exif = Image.Exif()
    exif[271] = make
    return exif.tobytes()


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, {}) for kind in (*WITH_BLOCKS, "PNG", "GIF", "BMP", "TIFF")),
        *((kind, {"xmp": EMPTY_XMP}) for kind in WITH_BLOCKS),
        ("TIFF", {"big_tiff": True}),
    ],
)
def test_a_file_without_metadata_has_no_problem(kind, options, quarters, encode):
    assert read_embedded(encode(quarters(), kind, **options)) == Metadata()


@pytest.mark.parametrize("kind", WITH_BLOCKS)
def test_damaged_xmp_is_reported_and_the_exif_kept(kind, quarters, encode):
    found = read_embedded(encode(quarters(), kind, exif=exif_of("Acme"), xmp=XMP[:-30]))
    assert (found.make, found.problems) == ("Acme", ("its XMP metadata is damaged and could not be read",))


@pytest.mark.parametrize("kind", WITH_BLOCKS)
def test_damaged_exif_is_reported_and_the_xmp_kept(kind, quarters, encode):
    data = encode(quarters(), kind, exif=exif_of("Acme"), xmp=XMP)
    assert data.count(b"MM\0*") == 1
    found = read_embedded(data.replace(b"MM\0*", b"MM\0?"))
    assert found.fields["Xmp.dc.subject"] == ["fjord"]
    assert found.problems == ("its EXIF metadata is damaged and could not be read",)


def test_an_odd_colour_profile_costs_no_metadata(quarters, encode):
    found = read_embedded(encode(quarters(), exif=exif_of("Acme"), xmp=XMP, icc_profile=b"odd" * 50))
    assert (found, found.fields["Xmp.dc.subject"]) == (Metadata(make="Acme"), ["fjord"])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_header_that_is_cut_off_is_reported(kind, quarters, encode):
    assert read_embedded(encode(quarters(), kind)[:30]).problems == (
        "its metadata is damaged and could not be read",
    )


@pytest.mark.parametrize(
    ("make", "model", "camera"),
    [
        ("Apple", "iPhone 7", "Apple iPhone 7"),
        ("Canon", "Canon EOS 6D", "Canon EOS 6D"),
        ("NIKON CORPORATION", "NIKON D800E", "NIKON D800E"),
        ("OLYMPUS IMAGING CORP.", "E-M5", "OLYMPUS E-M5"),
        ("CASIO COMPUTER CO.,LTD.", "EX-Z3", "CASIO EX-Z3"),
        ("EASTMAN KODAK COMPANY", "KODAK DX4330", "KODAK DX4330"),
        ("Hewlett-Packard", "HP PhotoSmart 618", "HP PhotoSmart 618"),
        ("Phase One", "IQ4", "Phase One IQ4"),
        ("HTC", "HTC_One", "HTC_One"),
        ("", "E995", "E995"),
        ("Sony", "", "Sony"),
        ("", "", ""),
    ],
)
def test_a_camera_names_its_maker_once(make, model, camera):
    assert Metadata(make=make, model=model).camera == camera


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce an address limit")
def test_a_file_that_does_not_fit_in_memory_gives_a_cause(tmp_path):
    with (tmp_path / "huge.tif").open("wb") as file:
        file.truncate(1_990_000_000)
    program = """
import pathlib, resource, sys
from photobrowser.photos.limits import MAX_PHOTO_BYTES, read_limited
resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))
read_limited(pathlib.Path(sys.argv[1]), MAX_PHOTO_BYTES)
"""
    done = subprocess.run(
        [sys.executable, "-c", program, tmp_path / "huge.tif"], capture_output=True, text=True
    )
    assert done.stderr.endswith("PhotobrowserError: there is not enough memory to read it\n")
