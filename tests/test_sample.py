"""The sample photos, and the user's own copy of them."""

import pytest

from photobrowser.library import sample
from tests.folders import CAT, DOGS, SAMPLE, WHOLE_SAMPLE, contents, first_sample


def test_the_sample_is_small():
    assert sum(file.stat().st_size for file in SAMPLE.rglob("*.*")) < 8e6


def test_a_copy_that_was_cut_short_is_finished(monkeypatch):
    write = sample.write_atomically

    def fill_the_disk(file, content):
        if file.name == "jetty.jpg":
            raise OSError("No space left on device")
        write(file, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(sample, "write_atomically", fill_the_disk)
        sample.copied()
    assert contents(sample.copied()) == contents(SAMPLE)


def test_an_earlier_copy_gets_the_new_photos_and_keeps_what_the_user_changed(home):
    folder = first_sample(home / "Sample photos")
    (folder / CAT).unlink()
    (folder / "captions.csv").write_text(f"{DOGS};Rex and Fido", "utf-16")
    (folder / "animals/kitten.jpg").write_bytes((SAMPLE / DOGS).read_bytes())
    before = contents(folder)
    del before["CREDITS.md"]
    sample.update(folder)
    after = contents(folder)
    assert before.items() <= after.items()
    assert {path for path in after if path.endswith(".jpg")} == set(WHOLE_SAMPLE) - {CAT}
    assert "animals/kitten.jpg.txt" not in after  # that photo is the user's own

    (folder / "animals/heron.jpg").unlink()
    sample.update(folder)
    assert not (folder / "animals/heron.jpg").exists()


def test_no_other_folder_is_given_photos(tmp_path):
    folder = first_sample(tmp_path / "Sample photos")
    before = contents(folder)
    sample.update(folder)
    assert contents(folder) == before
