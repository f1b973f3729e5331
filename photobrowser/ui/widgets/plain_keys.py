"""Keeping the one-key commands from acting where the user means the key for something else."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class PlainKeyFilter(QObject):
    """Within a widget that it is installed on, letters and digits go to the widget and are no shortcuts."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        is_plain = event.key() < Qt.Key.Key_Escape and not event.modifiers() & _COMMAND_MODIFIERS
        if is_plain:
            event.accept()
        return is_plain
