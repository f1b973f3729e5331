"""One part of the details panel: a rule, a plain heading, and what stands under it."""

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column


class Section(QFrame):
    def __init__(self, heading: str, *parts: QWidget | QLayout, spacing: int = 6) -> None:
        super().__init__()
        self.setObjectName("section")
        self.setAccessibleName(heading)
        body = column(*parts, spacing=spacing)
        self.setLayout(column(Label(heading, "strong"), body, spacing=6, margins=(0, 10, 0, 0)))
