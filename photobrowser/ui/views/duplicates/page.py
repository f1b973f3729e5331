"""The page of duplicates: the groups, and above them the way to each kind and what applies to all."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from photobrowser.library.duplicates import Keeping
from photobrowser.photos.duplicates.groups import Group, Kind
from photobrowser.phrases import counted
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.duplicates import wording
from photobrowser.ui.views.duplicates.bars import GroupAction, fit
from photobrowser.ui.views.duplicates.listing import GroupList
from photobrowser.ui.widgets.buttons import DoubleClickFilter, button
from photobrowser.ui.widgets.layouts import column, row

_CERTAIN = "identical files and certain copies"
_MARGINS = 16, 2, 28, 6  # the right one includes the list's scroll bar


class DuplicatesPage(QWidget):
    asked = Signal(object, object)  # an action, and the groups with what is kept of each

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.kinds = {kind: button("", partial(self._jump, kind), "chip") for kind in Kind}
        self.save_all = button(
            wording.SAVE,
            partial(self._ask_of_all, GroupAction.SAVE),
            "quiet",
            name=f"Save the paths of all {_CERTAIN}",
        )
        self.hide_all = button(
            "", partial(self._ask_of_all, GroupAction.HIDE), name=f"Hide the rest of all {_CERTAIN}"
        )
        self.hide_all.installEventFilter(DoubleClickFilter(self))
        self.list = GroupList(thumbnails)
        self._certain: list[Group] = []
        self._copies = 0  # of those groups' files, the ones that are not kept
        self._top = row(*self.kinds.values(), None, self.hide_all, self.save_all, spacing=6, margins=_MARGINS)
        self._top.addStrut(self.hide_all.sizeHint().height())
        self.setLayout(column(self._top, self.list, spacing=0))
        self.setFocusProxy(self.list)
        self.setMinimumWidth(1)  # its buttons must not widen the window for the other pages
        self.list.kept_changed.connect(self._show_certain)
        self.list.asked.connect(lambda action, group: self.asked.emit(action, self._keeping([group])))

    def show_groups(self, groups: Sequence[Group]) -> None:
        if groups is self.list.groups:
            return
        self.list.show_groups(groups)
        self._certain = [group for group in groups if group.is_certain]
        counts = Counter(group.kind for group in groups)
        for kind, chip in self.kinds.items():
            chip.setText(f"{wording.KINDS[kind].short}  {counts[kind]:,}")
            chip.setAccessibleName(
                f"Go to {wording.KINDS[kind].title.lower()}, {counted(counts[kind], 'group')}"
            )
            chip.setVisible(counts[kind] > 0)
        self._show_certain()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _show_certain(self) -> None:
        self._copies = sum(len(group.files) - len(self.list.kept(group)) for group in self._certain)
        for each in (self.save_all, self.hide_all):
            each.setVisible(self._copies > 0)
        self._fit()

    def _fit(self) -> None:
        self.hide_all.setText(f"Hide {counted(self._copies, 'spare copy', 'spare copies')}")
        fit(self.save_all, self._top, self.width())
        self._top.invalidate()
        if self._top.sizeHint().width() > self.width():
            self.hide_all.setText("Hide copies")

    def _jump(self, kind: Kind) -> None:
        self.list.begin_with(next(n for n, group in enumerate(self.list.groups) if group.kind == kind))

    def _ask_of_all(self, action: GroupAction) -> None:
        self.list.setFocus()
        self.asked.emit(action, self._keeping(self._certain))

    def _keeping(self, groups: Sequence[Group]) -> list[Keeping]:
        return [(group, self.list.kept(group)) for group in groups]
