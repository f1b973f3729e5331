import pytest

from photobrowser.photos.finding import scan

APPLE = "Photos Library.photoslibrary"
ORIGINALS = [
    f"{APPLE}/originals/A/1.jpeg",
    "Old.photoslibrary/Masters/2015/Previews/1.jpg",
    "iPhoto Library/Originals/2008/Roll/1.jpg",
    "iPhoto Library/Modified/2008/Roll/1.jpg",
    "iPhoto Library/2004/07/1.jpg",
    "iPhoto Library.migratedphotolibrary/Masters/1.jpg",
    "Work.aplibrary/Masters/1.jpg",
    "Lightroom Library.lrlibrary/0a1b/originals/2020/1.jpg",
    "Studio.cocatalog/Originals/2020/1.jpg",
    "Holidays/resources/derivatives/1.jpg",
    "Holidays/Previews/1.jpg",
]
PREVIEWS = [
    f"{APPLE}/resources/derivatives/A/1_1_105_c.jpeg",
    f"{APPLE}/resources/derivatives/masters/A/1_4_5005_c.jpeg",
    f"{APPLE}/resources/renders/A/1_1_201_a.jpeg",
    f"{APPLE}/scopes/syndication/originals/A/1.jpeg",
    "Old.photoslibrary/Thumbnails/2015/1.jpg",
    "iPhoto Library/Data/2008/Roll/1.jpg",
    "iPhoto Library/2004/07/Thumbs/1.jpg",
    "iPhoto Library.migratedphotolibrary/Previews/1.jpg",
    "Work.aplibrary/Thumbnails/1.jpg",
    "Lightroom Library.lrlibrary/0a1b/proxies/1.dng",
    "Catalog Smart Previews.lrdata/0/1.dng",
    "Studio.cocatalog/Cache/Previews/1.jpg",
]


@pytest.fixture
def found(write):
    root = write(dict.fromkeys(ORIGINALS + PREVIEWS, b"x"))
    return lambda inner: [photo.stamp.path for photo in scan(root / inner).photos]


def test_only_the_originals_and_edits_in_other_programs_libraries_are_found(found):
    assert found("") == sorted(ORIGINALS)
    assert found(APPLE) == ["originals/A/1.jpeg"]
    assert found(f"{APPLE}/originals") == ["A/1.jpeg"]


@pytest.mark.links
def test_a_link_leads_to_no_previews_but_the_user_may_open_them(found, tmp_path):
    (tmp_path / "Holidays/link").symlink_to(tmp_path / APPLE)
    assert found("Holidays") == ["Previews/1.jpg", "link/originals/A/1.jpeg", "resources/derivatives/1.jpg"]
    assert found(f"{APPLE}/resources/renders") == ["A/1_1_201_a.jpeg"]
