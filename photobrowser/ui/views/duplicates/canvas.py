"""The scrolling list of groups. Only what is in sight, and what has the keyboard, exists as widgets."""

from collections.abc import Hashable, Sequence, Set
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from photobrowser.photos.duplicates.groups import Group
from photobrowser.ui.grid.canvas import SCROLL_STEP
from photobrowser.ui.grid.layout import Box
from photobrowser.ui.tasks.thumbnails import Thumbnails
from photobrowser.ui.views.duplicates import bars
from photobrowser.ui.views.duplicates.bars import GroupAction, GroupBar
from photobrowser.ui.views.duplicates.layout import Cell, Layout
from photobrowser.ui.views.duplicates.tile import Tile, line_height

_BAR, _HEADING = "bar", "heading"  # with its group, these name a widget, as its index names a tile


class GroupCanvas(QAbstractScrollArea):
    asked = Signal(object, object)  # an action, and the group
    opened = Signal(object, int)  # a group, and the index of one of its files
    kept_changed = Signal()

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.groups: Sequence[Group] = ()
        self.current = Cell(0, 0)
        self._thumbnails = thumbnails
        self._layout = Layout((), 0, 0)
        self._room_below = 0
        self._kept: dict[tuple[str, ...], Set[str]] = {}  # by a group's paths, where the user has chosen
        self._widgets: dict[tuple[Group, Hashable], QWidget] = {}
        self._gone: tuple[str, ...] = ()  # the paths of the last group that left from under the keyboard
        self.setAccessibleName("Groups of duplicates")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        thumbnails.loaded.connect(lambda _: self.viewport().update())

    def show_groups(self, groups: Sequence[Group]) -> None:
        """What is in sight stays where it is, and a group that an undo brings back is shown."""
        old = self.groups
        if groups is old:
            return
        had_focus = self._has_focus
        numbers = {group.paths: number for number, group in enumerate(groups)}
        top, offset = self._top_in_sight()
        current = self.current
        returned = numbers.get(self._gone)
        if returned is not None:
            self._gone = ()
        if old:
            top = numbers.get(old[top].paths, top)
            paths = old[current.group].paths
            if paths in numbers:
                current = Cell(numbers[paths], current.file)
            else:
                self._gone = paths
                current = Cell(current.group, 0)
        self.groups = groups
        self.current = current if current.group < len(groups) else Cell(max(len(groups) - 1, 0), 0)
        self._lay_out(min(top, len(groups) - 1), offset)
        if returned is not None:
            self.go_to(Cell(returned, 0), takes_focus=had_focus)

    def make_room_below(self, height: int) -> None:
        if height != self._room_below:
            self._room_below = height
            self._lay_out(*self._top_in_sight())

    def kept(self, group: Group) -> Set[str]:
        return self._kept.get(group.paths) or {group.files[0].path}

    def go_to(self, cell: Cell, *, takes_focus: bool = True) -> None:
        self.current = cell
        tile = self._layout.tile(cell)
        top = self._layout.top(cell.group) if cell.file < self._layout.columns else tile.y
        bar = self.verticalScrollBar()
        bar.setValue(max(min(bar.value(), top), tile.y + tile.height - self.viewport().height()))
        self._place()
        if takes_focus:
            self.tile(cell).setFocus()

    def begin_with(self, group: int) -> None:
        self.verticalScrollBar().setValue(self._layout.top(group))
        self.go_to(Cell(group, 0))

    def tile(self, cell: Cell) -> Tile:
        """Of one that is in sight, or the current one."""
        found = self._widgets[self._name(cell.group, cell.file)]
        assert isinstance(found, Tile)
        return found

    def bar(self, group: int) -> GroupBar:
        found = self._widgets[self._name(group, _BAR)]
        assert isinstance(found, GroupBar)
        return found

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out(*self._top_in_sight())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._lay_out(*self._top_in_sight())

    def scrollContentsBy(self, across: int, down: int) -> None:
        self._place()

    @property
    def _has_focus(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    def _open(self) -> None:
        self.opened.emit(self.groups[self.current.group], self.current.file)

    def _ask(self, group: Group, action: GroupAction) -> None:
        if action == GroupAction.DISMISS or len(self.kept(group)) < len(group.files):
            self.asked.emit(action, group)

    def _clicked(self, group: Group, action: GroupAction) -> None:
        """The keyboard goes to the group, as the search box would keep the key for Undo to itself."""
        self.current = Cell(self.groups.index(group), 0)
        self._place()
        self.tile(self.current).setFocus()
        self._ask(group, action)

    def _toggle(self, group: Group, path: str) -> None:
        """The last one that is kept stays so."""
        self._keep(group, self.kept(group) ^ {path} or {path})

    def _keep(self, group: Group, paths: Set[str]) -> None:
        self._kept[group.paths] = paths
        self._place()
        self.kept_changed.emit()

    def _follow_focus(self, group: Group, index: int) -> None:
        if self._name(*self.current) != (group, index):
            self.current = Cell(self.groups.index(group), index)
            self._place()

    def _top_in_sight(self) -> tuple[int, int]:
        """A group, and how far it is scrolled out."""
        scrolled = self.verticalScrollBar().value()
        group = self._layout.groups_between(scrolled, scrolled + 1).start
        return group, scrolled - self._layout.top(group)

    def _lay_out(self, top: int, offset: int) -> None:
        self._layout = Layout(self.groups, self.viewport().width(), line_height(self))
        bar = self.verticalScrollBar()
        bar.setRange(0, max(self._layout.height + self._room_below - self.viewport().height(), 0))
        bar.setPageStep(self.viewport().height())
        bar.setSingleStep(SCROLL_STEP)
        bar.setValue(self._layout.top(max(top, 0)) + offset)
        self._place()

    def _name(self, group: int, part: Hashable) -> tuple[Group, Hashable]:
        return self.groups[group], part

    def _wanted(self) -> dict[tuple[int, Hashable], Box]:
        if not self.groups:
            return {}
        layout = self._layout
        top = self.verticalScrollBar().value()
        bottom = top + self.viewport().height()
        boxes: dict[tuple[int, Hashable], Box] = {}
        for group in layout.groups_between(top, bottom):
            if heading := layout.heading(group):
                boxes[group, _HEADING] = heading
            boxes[group, _BAR] = layout.bar(group)
            boxes |= {cell: layout.tile(cell) for cell in layout.cells_between(group, top, bottom)}
        boxes[self.current.group, _BAR] = layout.bar(self.current.group)
        boxes[self.current] = layout.tile(self.current)
        return boxes

    def _place(self) -> None:
        had_focus = self._has_focus
        old, self._widgets = self._widgets, {}
        for (number, part), box in self._wanted().items():
            name = group, _ = self._name(number, part)
            widget = self._widgets[name] = old.pop(name) if name in old else self._make(group, part)
            widget.setGeometry(QRect(*box).translated(QPoint(0, -self.verticalScrollBar().value())))
            if isinstance(widget, Tile):
                widget.setChecked(widget.file.path in self.kept(group))
            elif isinstance(widget, GroupBar):
                widget.show_rest(len(self.kept(group)) < len(group.files))
            widget.show()
        focused = self.window().focusWidget()
        if (
            had_focus
            and focused
            and any(each is focused or each.isAncestorOf(focused) for each in old.values())
        ):
            (self.tile(self.current) if self.groups else self).setFocus()
        for widget in old.values():
            widget.hide()
            widget.deleteLater()

    def _make(self, group: Group, part: Hashable) -> QWidget:
        made: QWidget
        if isinstance(part, int):
            made = tile = Tile(self._thumbnails, group, part)
            tile.clicked.connect(lambda: self._toggle(group, group.files[part].path))
            tile.entered.connect(partial(self._follow_focus, group, part))
            tile.opened.connect(self._open)
        else:
            made = (
                GroupBar(group, partial(self._clicked, group)) if part == _BAR else bars.heading(group.kind)
            )
        made.setParent(self.viewport())
        return made
