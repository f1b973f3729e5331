from photobrowser.library.export.photos import ExportOptions
from photobrowser.ui.export.dialog import ExportDialog, Scope
from photobrowser.ui.tasks.scheduler import TaskGroup, TaskKind
from photobrowser.ui.views import counts
from tests.ui.test_export import choose


def test_the_dialog_says_that_a_video_keeps_its_position(user, scheduler, tmp_path):
    scopes = [Scope("3 selected", 3, 0, videos=1), Scope("All 2", 2, 0), Scope("All 4", 4, 0, videos=4)]
    lookups = TaskGroup(scheduler).queue(TaskKind.INTERACTIVE)
    options = ExportOptions(keeps_position=False)
    dialog = ExportDialog(user.window, scopes, options, (tmp_path, "out"), [], lookups)
    dialog.show()
    assert "Export 2 photos and 1 video" in user.reads(dialog)
    assert "It may still say where it was taken." in user.reads(dialog)
    choose(dialog, "All 2")
    assert "video" not in user.reads(dialog)
    assert "JPEG" in user.reads(dialog)
    choose(dialog, "All 4")
    assert "JPEG" not in user.reads(dialog) and "still say where they were taken" in user.reads(dialog)
    assert (dialog.options.as_originals, dialog.choices.as_originals) == (True, False)
    dialog.reject()


def test_a_part_is_told_of_one_total():
    mixes = ["a.jpg", "b.jpg", "c.mov"], ["a.jpg", "b.jpg"], ["c.mov"]
    assert list(map(counts.total_of_paths, mixes)) == ["3 photos and videos", "2 photos", "1 video"]
