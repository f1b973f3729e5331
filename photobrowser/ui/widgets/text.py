"""Making any text fit to show: as it is, and never read as markup."""

import html
import re

from photobrowser.phrases import quoted

MAX_TIP_CHARACTERS = 600  # a longer tooltip covers the window
CHIP_CHARACTERS = 36  # about a third of a line


def readable(text: str) -> str:
    """A file's name need not be valid text."""
    return re.sub("[\ud800-\udfff\x00-\x09\x0b-\x1f]", "\ufffd", text)


def tip(text: str) -> str:
    """Tooltips guess whether they are HTML, so they are always given as HTML."""
    return (
        f'<p style="white-space: pre-wrap">{html.escape(readable(text[:MAX_TIP_CHARACTERS]))}</p>'
        if text
        else ""
    )


def unmarked(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return readable(text).replace("&", "&&")


def shortened(text: str, limit: int = CHIP_CHARACTERS) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"


def quoted_name(name: str) -> str:
    """One that the user typed, and so may be of any length."""
    return quoted([shortened(name)])
