"""What can be typed in the search box, by example."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from photobrowser.ui.widgets import theme
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row

WIDTH = 580  # pixels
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
    dialog = QDialog(parent)
    table = QFormLayout(horizontalSpacing=20, verticalSpacing=10)
    for subject, examples in TIPS.items():
        unbroken = (each.replace(" ", "\N{NO-BREAK SPACE}") for each in examples)
        table.addRow(Label(subject, "muted"), Label("  ·  ".join(unbroken), wraps=True))
    last = row(None, button("Close", dialog.accept))
    about = Label(_ABOUT, "muted", wraps=True)
    dialog.setLayout(column(Label("Search tips", "title"), table, about, last, spacing=16, margins=(20,) * 4))
    dialog.setWindowTitle("Search tips")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(theme.scaled(WIDTH), dialog.heightForWidth(theme.scaled(WIDTH)))
    dialog.open()
