import csv

from photobrowser.library import OpenLibrary
from photobrowser.search import request
from photobrowser.search.request import SearchRequest
from tests.folders import SAMPLE_PHOTOS


def test_chips_offer_subjects_and_no_noise(library, folder, quick):
    with (folder / "captions.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file_name", "caption"])
        for at, photo in enumerate(SAMPLE_PHOTOS):
            subject = "Sheep on the Isle of Mull" if at % 3 else "From the boat"
            noise = "bokeh, Nikon D750. Photo by Ana Ruiz" if at % 2 else "What a beautiful view"
            table.writerow([photo, f"{subject}. {noise}"])
    library.index()
    opened = OpenLibrary.of(folder)
    with opened.reading() as snapshot:
        chips = request.answer(snapshot, SearchRequest("has:caption"), opened.references()).refinements()
    assert "+boat" in chips
    assert {"+Sheep", '+"Isle of Mull"'} & set(chips)
    assert not [chip for chip in chips for word in ("bokeh", "Nikon", "Ana", "Ruiz", "view") if word in chip]
