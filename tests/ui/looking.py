"""Checks that hold for every view and dialog: what Tab reaches, whether focus shows, and what is cut."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QScrollBar,
    QWidget,
)

from photobrowser.ui.grid.grid import Grid

CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSlider | QAbstractSpinBox | QComboBox
CONTROLS |= QLineEdit | QPlainTextEdit | Grid
MIN_CHARACTERS = 10  # of a label that ends in an ellipsis


def name_of(widget):
    text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
    return widget.accessibleName() or text


def controls(window):
    """Without the parts of other controls, and the radio buttons that the arrow keys reach."""
    found = [
        each
        for each in window.findChildren(QWidget)
        if isinstance(each, CONTROLS) and each.isVisible() and each.isEnabled() and window.isAncestorOf(each)
    ]
    wholes = [each for each in found if isinstance(each, QLineEdit | QAbstractSpinBox | QComboBox)]
    return [
        each
        for each in found
        if not isinstance(each, QScrollBar | QHeaderView)
        and not (isinstance(each, QRadioButton) and not each.isChecked())
        and not any(whole is not each and whole.isAncestorOf(each) for whole in wholes)
    ]


def tab_round(window, key=Qt.Key.Key_Tab):
    """Yields each widget on the way, until it comes to one again."""
    seen = []
    while True:
        QTest.keyClick(QApplication.focusWidget() or window, key)
        if (widget := QApplication.focusWidget()) in seen:
            assert widget is seen[0], f"Tab is caught at {name_of(widget)}"
            return
        seen.append(widget)
        yield widget


def keyboard_faults(window):
    looks = {widget: widget.grab().toImage() for widget in tab_round(window)}
    faults = [f"Tab misses {each} {name_of(each)}" for each in controls(window) if each not in looks]
    faults += [f"{each} has no name" for each in looks if not name_of(each)]
    for widget, focused in looks.items():
        widget.clearFocus()
        if len(looks) > 1 and widget.grab().toImage() == focused:
            faults.append(f"Focus does not show on {name_of(widget)}")
    return faults


def cut(window):
    """The labels and buttons that have lost most of their text, stick out of the window or overlap."""
    faults = []
    places = {}
    for each in window.findChildren(QWidget):
        if not (isinstance(each, QLabel | QPushButton) and each.isVisible() and each.text()):
            continue
        if not window.isAncestorOf(each) or each.visibleRegion().isEmpty():
            continue
        least = each.fontMetrics().horizontalAdvance(each.text()[:MIN_CHARACTERS])
        if isinstance(each, QPushButton) and each.property("role") != "row":  # it has no ellipsis
            least = min(each.sizeHint().width() - 8, each.maximumWidth())
        place = QRect(each.mapTo(window, QPoint()), each.size())
        if each.width() < least or place.left() < 0 or place.right() > window.width():
            faults.append(f"{each.text()!r} has {each.width()} of {least} pixels")
        others = places.setdefault(each.parentWidget(), [])
        faults += [f"{each.text()!r} overlaps {text!r}" for text, other in others if other.intersects(place)]
        others.append((each.text(), place))
    return faults
