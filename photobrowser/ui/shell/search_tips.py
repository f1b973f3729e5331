"""What can be typed in the search box, by example."""

from PySide6.QtWidgets import QWidget

from photobrowser.ui.shell.dialogs import show_help

TIPS = {
    "What it shows": ["a dog jumping into a lake", "beach without people"],
    "What is written": ["Anna", '"an exact phrase"', "has:caption", "no:caption"],
    "Text in the picture": ["receipt ikea", "a sign saying slow", "text:12.50", 'text:"thank you"'],
    "When": ["beach 2019", "July 2021", "last summer", "Christmas 2019", "before:2015", "on this day"],
    "Where": ["boats in Norway", "place:hamburg", "trip:scotland"],
    "Marks": ["is:favourite", "rating:4", "album:book", "is:hidden"],
    "Kinds": ["is:video", "is:screenshot", "is:document"],
    "Other filters": ["folder:holidays", "topic:beach", "person:anna", "camera:iphone"],
    "Leaving out": ["-word", "-folder:work", "-text:invoice"],
}
_ABOUT = (
    "Names, places and file names also match by their beginning. "
    "Drop or paste a picture to find similar ones, then add words."
)


def show(parent: QWidget) -> None:
    rows = {
        subject: "  ·  ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in examples)
        for subject, examples in TIPS.items()
    }
    show_help(parent, "Search tips", rows, _ABOUT)
