import pytest

from photobrowser import locations
from photobrowser.networks import minilm

pytestmark = pytest.mark.usefixtures("networks")


def test_it_gives_the_same_where_the_prepared_network_is_damaged_or_cannot_be_written(tmp_path, monkeypatch):
    expected = minilm.MiniLM().encode(["a dog in Łódź"])
    name = f"{minilm.NAME}.onnx"
    sound = (locations.cache() / name).read_bytes()
    (tmp_path / name).write_bytes(sound[:1000])
    monkeypatch.setenv("PHOTOBROWSER_NETWORKS", str(locations.downloads()))
    monkeypatch.setattr(minilm, "_without_table", lambda: sound)
    for cache in (tmp_path, tmp_path / name / "no folder"):
        monkeypatch.setattr(locations, "cache", lambda cache=cache: cache)
        assert minilm.MiniLM().encode(["a dog in Łódź"]) == pytest.approx(expected, abs=1e-6)
    assert (tmp_path / name).read_bytes() == sound
