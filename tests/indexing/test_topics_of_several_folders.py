import shutil

from photobrowser import Library, locations
from photobrowser.library import OpenLibrary
from tests.folders import WHOLE_SAMPLE


def test_a_topic_spans_the_folders(whole_sample, tmp_path):
    main, other = tmp_path.resolve() / "main", tmp_path.resolve() / "other"
    for folder, left_out in ((main, WHOLE_SAMPLE[::2]), (other, WHOLE_SAMPLE[1::2])):
        shutil.copytree(whole_sample.folder, folder)
        for path in left_out:
            (folder / path).unlink()
    stored = shutil.copytree(whole_sample.directory, locations.home() / "libraries" / "sample")
    OpenLibrary(stored).locate(main)
    library = Library(main)
    report = library.index(add=[other])
    assert (report.photos, report.analysed) == (len(WHOLE_SAMPLE), 0)
    sides = [{path.startswith(other.as_posix()) for path in each.photos} for each in library.topics()]
    assert {True, False} in sides
