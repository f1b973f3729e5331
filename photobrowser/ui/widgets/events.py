"""Events that have no handler of their own in Qt. Each function says whether the event was of its kind."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QNativeGestureEvent
from PySide6.QtWidgets import QGestureEvent, QPinchGesture, QToolTip, QWidget

from photobrowser.ui.widgets.text import tip


def handle_tooltip(widget: QWidget, event: QEvent, text_at: Callable[[QPoint], str]) -> bool:
    if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
        return False
    QToolTip.showText(event.globalPos(), tip(text_at(event.pos())), widget)
    return True


def handle_pinch(widget: QWidget, event: QEvent, zoom: Callable[[float, QPointF], None]) -> bool:
    """`zoom` is given a factor, and the point between the fingers."""
    if isinstance(event, QNativeGestureEvent):  # from a touchpad
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            zoom(1 + event.value(), event.position())
        return True
    if isinstance(event, QGestureEvent):  # from a touch screen
        if isinstance(pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture):
            zoom(pinch.scaleFactor(), widget.mapFromGlobal(pinch.centerPoint()))
        return True
    return False
