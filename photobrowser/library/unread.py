"""How much text in pictures is still to be read."""

from photobrowser.library import OpenLibrary
from photobrowser.store import database, picture_texts


def count_unread(library: OpenLibrary) -> int:
    """In pictures, whether or not the reading is turned on."""
    with database.read_transaction(library.directory) as db:
        return picture_texts.left(db)
