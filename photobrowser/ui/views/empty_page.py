"""What stands in the place of the photos where a view has none."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from photobrowser.ui.views import explanations, left_out
from photobrowser.ui.views.result import ViewResult
from photobrowser.ui.widgets.buttons import button
from photobrowser.ui.widgets.label import Label
from photobrowser.ui.widgets.layouts import column, row


class EmptyPage(QWidget):
    extra_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.title = Label(role="title")
        self.advice = Label(role="muted", wraps=True)
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._offers = {
            extra: button(text, partial(self.extra_wanted.emit, extra))
            for extra, text in left_out.OFFERS.items()
        }
        offers = row(None, *self._offers.values(), None, margins=(0, 6, 0, 0))
        self.setLayout(column(None, self.title, self.advice, offers, None, None, margins=(24,) * 4))

    def show_result(self, result: ViewResult, is_indexing: bool) -> None:
        notice = left_out.notice(result)
        if notice.title:
            self.title.setText(notice.title)
            self.advice.setText(notice.text)
        else:
            nothing = explanations.nothing_here(result, is_indexing)
            self.title.setText(nothing.title)
            self.advice.setText(f"{nothing.note} {notice.text}".strip())
        for extra, offer in self._offers.items():
            offer.setVisible(extra in notice.offers)
