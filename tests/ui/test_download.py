"""The window while the detailed engine is being downloaded."""

from tests.folders import CAT, variant
from tests.mirror import MISSING, serving


def test_the_fast_library_is_usable_while_the_download_fails_goes_on_and_is_cancelled(
    viewing, folder, tmp_path, monkeypatch
):
    user = viewing
    browser = user.browser
    with serving(tmp_path / "networks", monkeypatch) as mirror:
        mirror.is_down = True
        user.window.workspace.library_actions.change(engine="detailed")
        user.wait(lambda: "could not be downloaded" in user.reads())
        user.wait_for_indexing()
        assert "fast engine" in browser.status.text.text()
        assert MISSING.name not in user.reads()
        user.click("More")
        assert MISSING.name in user.reads()

        mirror.is_down = False
        variant(CAT, folder / "new.jpg")
        user.click("Try again")
        user.wait(lambda: "Downloading the detailed engine (MB): 5 of 34" in user.reads())
        assert "could not be downloaded" not in user.reads()
        user.wait(
            lambda: len(browser.result.snapshot) == 31 and browser.result.snapshot.catalogue.pictures.all()
        )
        user.search("a cat")
        assert set(user.shown[:2]) == {CAT, "new.jpg"}
        assert mirror.starts == [0, 0]

        user.click("Cancel")
        assert browser.library.settings.engine == "fast"
        assert "Downloading" not in user.reads()

        mirror.go_on.set()
        user.window.workspace.library_actions.change(engine="detailed")
        user.wait(lambda: "Analysing in detail" in user.reads())
        assert MISSING.present and mirror.starts[-1] > 0
