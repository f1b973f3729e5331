import json

import pytest

from photobrowser import Library, PhotobrowserError
from photobrowser.store import settings


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("format", "1"),
        ("format", True),
        ("format", 0),
        ("folder", None),
        ("engine", ["fast"]),
        ("topic_count", "12"),
        ("topic_count", 2.5),
        ("sidecars", "no"),
        ("excluded", "old"),
        ("excluded", [1]),
        ("other_roots", [{"id": "2", "folder": "/more"}]),
        ("enigne", "fast"),
    ],
)
def test_a_wrong_key_or_type_is_named_with_its_file(tmp_path, version, name, value):
    file = tmp_path / "library.json"
    file.write_text(json.dumps({"format": version, "folder": "/photos", name: value}))
    with pytest.raises(PhotobrowserError) as caught:
        settings.read(tmp_path)
    assert str(caught.value).startswith(f"{file} cannot be used")
    assert f'"{name}"' in str(caught.value)


@pytest.mark.parametrize("wrong", [{"sidecars": "yes"}, {"sidecars": 1}, {"topics": 12.0}])
def test_a_wrong_option_of_the_api_leaves_the_library_usable(tmp_path, wrong):
    folder = tmp_path.resolve()
    with pytest.raises(ValueError, match="cannot be"):
        Library(folder).index(**wrong)
    assert settings.read(settings.find(folder)) == settings.Settings(str(folder))
