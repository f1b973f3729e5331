"""A grid as screen readers see it: a list of photos, through Qt's accessibility interfaces.

PySide has three traps here, and each ends in a crash or in silence.

- Qt deletes a registered interface, and so would Python with its last reference. `_registered` therefore
  holds each one until Qt has deleted it.
- Qt finds an interface by its widget's meta-object, which PySide replaces whenever a method is connected. So
  the list belongs to the viewport, a plain `QWidget`. A factory would have PySide wrap half-built widgets.
- `interface_cast` must give a `VoidPtr`, also for "none": an int or None is taken for an address.
"""

from contextlib import suppress
from typing import Any

import numpy as np
import shiboken6
from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QAccessibleActionInterface,
    QAccessibleInterface,
    QAccessibleSelectionInterface,
)
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from photobrowser.ui.grid import spoken
from photobrowser.ui.grid.arrangement import Arrangement
from photobrowser.ui.grid.choosing import Chooser
from photobrowser.ui.tasks.tile_captions import TileCaptions
from photobrowser.ui.widgets.text import readable

Action = QAccessibleActionInterface

_registered: set[QAccessibleInterface] = set()


def _register(interface: QAccessibleInterface) -> int:
    _registered.add(interface)
    return QAccessible.registerAccessibleInterface(interface)


def _release_deleted() -> None:
    _registered.intersection_update([each for each in _registered if shiboken6.isValid(each)])


def _pointer(interface: Any) -> Any:
    return shiboken6.VoidPtr(shiboken6.getCppPointer(interface)[0] if interface else 0)


class PhotoList(QAccessibleWidget):
    """A photo has an interface only once it is asked for, and only while it is listed."""

    def __init__(self, grid: Chooser, captions: TileCaptions) -> None:
        viewport = grid.viewport()
        usual = QAccessible.queryAccessibleInterface(viewport)
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(usual))
        super().__init__(viewport, QAccessible.Role.List)
        self.grid = grid
        self.captions = captions
        self.items: dict[str, _Photo] = {}
        self._selection = _Selection(self)
        self._listed: dict[str, int] = {}
        self._paths: list[str] = []
        self._listed_for: tuple[object, ...] = ()
        self._kept: tuple[object, ...] = ()  # so that the ids in `_listed_for` stay theirs
        _register(self)
        viewport.destroyed.connect(self._destroyed)

    @property
    def arrangement(self) -> Arrangement | None:
        """Qt also asks while it destroys the grid."""
        return self.grid.arrangement if shiboken6.isValid(self.grid) else None

    def listed(self) -> dict[str, int]:
        """The positions of the photos that are its children now, in their order."""
        grid = self.grid
        if (arrangement := self.arrangement) is None:
            self._listed_for = self._kept = ()
            self._listed = {}
            self._paths = []
            return self._listed
        top = grid.in_sight().start
        key = id(arrangement), id(grid.selected), grid.current, top // spoken.STRETCH
        if key != self._listed_for:
            self._listed_for = key
            self._kept = arrangement, grid.selected
            current = arrangement.position_of(grid.current)
            selected = grid.ticks.positions_in(arrangement)
            positions = spoken.listed(len(arrangement.rows), top, current, selected)
            rows = arrangement.rows[positions]
            self._paths = [arrangement.catalogue.paths[row] for row in rows.tolist()]
            self._listed = dict(zip(self._paths, positions.tolist(), strict=True))
            self.captions.want(np.unique(arrangement.catalogue.text_ids[rows]).tolist())
        return self._listed

    def item(self, path: str | None) -> "_Photo | None":
        if path is None or path not in self.listed():
            return None
        if path not in self.items:
            self.items[path] = _Photo(self, path)
        return self.items[path]

    def keep_only(self, paths: dict[str, int]) -> None:
        """Never from within one of Qt's calls, which may hold a pointer to the others."""
        if gone := [path for path in self.items if path not in paths]:
            for path in gone:
                QAccessible.deleteAccessibleInterface(self.items[path].id)
                del self.items[path]
            _release_deleted()

    def childCount(self) -> int:
        return len(self.listed()) + len(self._widgets())

    def child(self, index: int) -> Any:
        count = len(self.listed())
        if 0 <= index < count:
            return self.item(self._paths[index])
        widgets = self._widgets()[index - count :] if index >= 0 else []
        return QAccessible.queryAccessibleInterface(widgets[0]) if widgets else None

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        count = len(self.listed())
        with suppress(ValueError):
            if isinstance(child, _Photo):
                return self._paths.index(child.path)
            return count + [QAccessible.queryAccessibleInterface(each) for each in self._widgets()].index(
                child
            )
        return -1

    def childAt(self, x: int, y: int) -> Any:
        if (arrangement := self.arrangement) is None:
            return None
        point = self.grid.viewport().mapFromGlobal(QPoint(x, y))
        if widget := self.grid.viewport().childAt(point):
            return QAccessible.queryAccessibleInterface(widget)
        position = self.grid.position_at(point)
        return None if position is None else self.item(arrangement.path(position))

    def focusChild(self) -> Any:
        return self.item(self.grid.current) if self.arrangement and self.grid.hasFocus() else None

    def text(self, kind: QAccessible.Text) -> str:
        if (arrangement := self.arrangement) and kind == QAccessible.Text.Name:
            return readable(self.grid.accessibleName())
        if arrangement and kind == QAccessible.Text.Description:
            return f"{spoken.count(arrangement)}, {len(self.grid.selected):,} selected"
        return ""

    def state(self) -> QAccessible.State:
        state = super().state()
        state.multiSelectable = state.extSelectable = True
        return state

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        return _pointer(self._selection if kind == QAccessible.InterfaceType.SelectionInterface else None)

    def _widgets(self) -> list[QWidget]:
        """The button after the last photo, or the note in an empty column."""
        if self.arrangement is None:
            return []
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        return [
            each for each in self.grid.viewport().findChildren(QWidget, options=direct) if each.isVisible()
        ]

    def _destroyed(self) -> None:
        self.keep_only({})
        QTimer.singleShot(0, _release_deleted)


class _Selection(QAccessibleSelectionInterface):
    def __init__(self, photos: PhotoList) -> None:
        super().__init__()
        self._photos = photos

    def selectedItemCount(self) -> int:
        return len(self._paths())

    def selectedItem(self, index: int) -> Any:
        paths = self._paths()
        return self._photos.item(paths[index]) if 0 <= index < len(paths) else None

    def selectedItems(self) -> list[Any]:
        return [self._photos.item(path) for path in self._paths()]

    def isSelected(self, child: QAccessibleInterface) -> bool:
        return isinstance(child, _Photo) and child.path in self._photos.grid.selected

    def select(self, child: QAccessibleInterface) -> bool:
        return self._set(child, True)

    def unselect(self, child: QAccessibleInterface) -> bool:
        return self._set(child, False)

    def selectAll(self) -> bool:
        self._photos.grid.tick_all()
        return True

    def clear(self) -> bool:
        self._photos.grid.clear()
        return True

    def _paths(self) -> list[str]:
        return [path for path in self._photos.listed() if path in self._photos.grid.selected]

    def _set(self, child: QAccessibleInterface, is_selected: bool) -> bool:
        if not isinstance(child, _Photo) or child.position is None:
            return False
        grid = self._photos.grid
        grid.select(
            grid.selected | {child.path} if is_selected else grid.selected - {child.path}, as_ticks=True
        )
        return True


class _Photo(QAccessibleInterface):
    """It stays with its path when the order changes."""

    def __init__(self, photos: PhotoList, path: str) -> None:
        super().__init__()
        self.photos = photos
        self.path = path
        self.told_name = ""  # as a screen reader last had it
        self._actions = _Actions(self)
        self.id = _register(self)

    @property
    def position(self) -> int | None:
        return self.photos.listed().get(self.path)

    @property
    def name(self) -> str:
        arrangement = self.photos.arrangement
        if arrangement is None or (position := self.position) is None:
            return ""
        text_id = int(arrangement.catalogue.text_ids[arrangement.rows[position]])
        return spoken.name(arrangement, position, self.photos.captions.get(text_id))

    def isValid(self) -> bool:
        """Also for one that is no longer listed, or Qt would not tell of its removal."""
        return shiboken6.isValid(self.photos) and shiboken6.isValid(self.photos.grid)

    def object(self) -> Any:
        return None

    def parent(self) -> Any:
        return self.photos if shiboken6.isValid(self.photos) else None

    def child(self, index: int) -> Any:
        return None

    def childAt(self, x: int, y: int) -> Any:
        return None

    def childCount(self) -> int:
        return 0

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return -1

    def role(self) -> QAccessible.Role:
        return QAccessible.Role.ListItem

    def text(self, kind: QAccessible.Text) -> str:
        arrangement = self.photos.arrangement
        if arrangement is None or (position := self.position) is None:
            return ""
        if kind == QAccessible.Text.Name:
            self.told_name = self.name
            return self.told_name
        if kind == QAccessible.Text.Description:
            number = f"{position + 1:,} of {len(arrangement.rows):,}"
            return readable(", ".join(filter(None, [number, self.photos.grid.remark(position), self.path])))
        return ""

    def setText(self, kind: QAccessible.Text, text: str) -> None:
        """Captions are typed in the details panel."""

    def rect(self) -> QRect:
        if (position := self.position) is None:
            return QRect()
        grid = self.photos.grid
        return grid.rect_of(position).translated(grid.viewport().mapToGlobal(QPoint(0, 0)))

    def state(self) -> QAccessible.State:
        state = QAccessible.State()
        grid = self.photos.grid
        if (position := self.position) is None:
            state.invisible = True
            return state
        state.selectable = state.focusable = True
        state.selected = self.path in grid.selected
        state.focused = self.path == grid.current and grid.hasFocus()
        state.invisible = not grid.isVisible()
        state.offscreen = position not in grid.in_sight()
        return state

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        return _pointer(self._actions if kind == QAccessible.InterfaceType.ActionInterface else None)


class _Actions(QAccessibleActionInterface):
    def __init__(self, photo: _Photo) -> None:
        super().__init__()
        self._photo = photo

    def actionNames(self) -> list[str]:
        return [Action.pressAction(), Action.toggleAction(), Action.setFocusAction()]

    def localizedActionDescription(self, name: str) -> str:
        descriptions = {Action.pressAction(): "Opens the photo", Action.toggleAction(): "Ticks or unticks it"}
        return descriptions.get(name) or super().localizedActionDescription(name)

    def keyBindingsForAction(self, name: str) -> list[str]:
        return {Action.pressAction(): ["Return"], Action.toggleAction(): ["Space"]}.get(name, [])

    def doAction(self, name: str) -> None:
        grid = self._photo.photos.grid
        if (position := self._photo.position) is None:
            return
        if name == Action.pressAction():
            grid.open(position)
        elif name == Action.toggleAction():
            grid.toggle(position)
        elif name == Action.setFocusAction():
            grid.setFocus()
            grid.shows_focus = True
            grid.go_to(position)
