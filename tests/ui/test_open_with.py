import os
import shutil

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from photobrowser.errors import PhotobrowserError
from photobrowser.ui.shell import programs
from tests.folders import CAT, DOGS
from tests.ui.desktop import offered


def test_the_systems_programs_and_the_last_used(installed, viewing, folder, tmp_path, monkeypatch):
    viewing.click_photo(CAT)
    assert offered(viewing) == ["Viewer (default)", "Paint && Draw", "Other program…"]
    viewing.pick("Paint")
    viewing.wait(lambda: installed("paint") == [str(folder / CAT)])
    assert offered(viewing)[:2] == ["Paint && Draw", "Viewer (default)"]
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "mine"), ""))
    viewing.pick("Other")
    viewing.wait(lambda: installed("mine") == [str(folder / CAT)])

    viewing.grid.select({CAT, DOGS})
    (folder / CAT).unlink()
    assert offered(viewing)[0] == "mine"
    assert f"{folder / CAT} cannot be opened: it is no longer there." in viewing.reads()
    QTest.keySequence(QApplication.activePopupWidget(), "Return")
    viewing.wait(lambda: installed("mine") == [str(folder / DOGS)])
    shutil.rmtree(folder / "animals")
    assert not offered(viewing)
    assert "its folder is offline. Nor can 1 other." in viewing.reads()


def test_any_name_arrives_whole(installed, tmp_path, qtbot):
    names = ["-n.jpg", "a b'\"$(echo x);%f.jpg", "two\nlines.jpg", os.fsdecode(b"caf\xe9.png")]
    files = [tmp_path / name for name in names]
    (takes_both,) = programs.registered_for(["image/jpeg", "image/png"])
    for program, script in ((takes_both, "paint"), (programs.at(tmp_path / "mine"), "mine")):
        programs.start(program, files)
        qtbot.waitUntil(lambda script=script: installed(script) == list(map(str, files)), timeout=60_000)


@pytest.mark.parametrize("name", ["edit.bat", "EDIT.CMD"])
def test_a_batch_file_is_refused_as_a_shell_would_see_the_names(name, tmp_path):
    (tmp_path / name).touch(0o755)
    with pytest.raises(PhotobrowserError, match=f"{name} is a batch file"):
        programs.start(programs.at(tmp_path / name), [tmp_path / "Tom&Ann.jpg"])


def test_a_program_that_cannot_start_is_named(installed, tmp_path):
    viewer = programs.registered_for(["image/jpeg"])[0]
    (tmp_path / "view").unlink()
    (tmp_path / "mine").chmod(0o644)
    for program in (viewer, programs.at(tmp_path / "mine")):
        with pytest.raises(PhotobrowserError, match=f"{program.name} cannot be started"):
            programs.start(program, [tmp_path / "a.jpg"])
