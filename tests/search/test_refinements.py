import pytest

from photobrowser.jobs import Cancelled, Control
from photobrowser.library import OpenLibrary
from photobrowser.search import request
from photobrowser.search.request import SearchRequest
from tests.folders import SAMPLE_PHOTOS


def test_chips_offer_subjects_and_no_noise(library, folder):
    for at, photo in enumerate(SAMPLE_PHOTOS):
        subject = "On the quay" if at % 3 else "From the ferry"
        noise = "bokeh, Nikon D750. Photo by Ana Ruiz" if at % 2 else "What a beautiful view"
        library.set_caption(photo, f"{subject}. {noise}")
    opened = OpenLibrary.of(folder)
    with opened.reading() as snapshot:
        result = request.answer(snapshot, SearchRequest("has:caption"), opened.references())
        chips = result.refinements()
        control = Control()
        control.cancel()
        with pytest.raises(Cancelled):
            result.refinements(control)
    assert {"+ferry", "+quay"} <= set(chips)
    assert not [chip for chip in chips for word in ("bokeh", "Nikon", "Ana", "Ruiz", "view") if word in chip]
