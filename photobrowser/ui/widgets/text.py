"""Making any text fit to show: as it is, and never read as markup."""

import html
import re


def readable(text: str) -> str:
    """A file's name need not be valid text."""
    return re.sub("[\ud800-\udfff\x00-\x09\x0b-\x1f]", "\ufffd", text)


def tip(text: str) -> str:
    """Tooltips guess whether they are HTML, so they are always given as HTML."""
    return f'<p style="white-space: pre-wrap">{html.escape(readable(text[:600]))}</p>' if text else ""


def unmarked(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return readable(text).replace("&", "&&")


def shortened(text: str, most: int = 36) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
