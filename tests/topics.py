"""Topics put in the index as a fit would, for tests that must not depend on what a fit finds."""

from photobrowser.annotations import topic_origins
from photobrowser.store import database, named_topics
from photobrowser.store.named_topics import NamedTopic
from photobrowser.ui.views.following import picture_of
from tests.folders import SAMPLE_PHOTOS


def under(folder):
    return [path for path in SAMPLE_PHOTOS if path.startswith(f"{folder}/")]


ANIMALS, LANDSCAPES, PLANTS = under("animals"), under("landscapes"), under("plants")
THINGS = under("people-and-things")[:6]
THEMES = {"Animals": ANIMALS, "Landscapes": LANDSCAPES, "Plants": PLANTS, "Things": THINGS}


def fit(opened, themes=THEMES):
    """From each name to its photos. A topic's words are its files' names."""
    catalogue = opened.snapshot().catalogue
    found = [
        NamedTopic(
            name,
            [path.rpartition("/")[2].removesuffix(".jpg") for path in paths],
            catalogue.pictures[[catalogue.rows[path] for path in paths]],
        )
        for name, paths in themes.items()
    ]
    with database.open_for_writing(opened.directory) as db:
        named_topics.save(db, named_topics.fields_of(found))
        topic_origins.renew(db, opened.directory)
    return opened


def named(opened, label):
    with opened.reading() as snapshot:
        return next(each for each in opened.topics(snapshot) if each.label == label)


def listed(opened):
    """From each name to its photos, without the hidden and the empty."""
    with opened.reading() as snapshot:
        paths = snapshot.catalogue.paths
        return {
            each.label: [paths[row] for row in each.rows]
            for each in opened.topics(snapshot)
            if each.is_listed
        }


def seen(opened, *paths):
    catalogue = opened.snapshot().catalogue
    return {path: picture_of(catalogue, path) for path in paths}
