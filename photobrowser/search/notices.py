"""What the window and the command line both say about a search."""

from collections.abc import Sequence

from photobrowser.language.lemmas import ENGLISH, subject_words
from photobrowser.networks import engines
from photobrowser.phrases import quoted

MAX_UNKNOWN_WORDS = 4  # that a notice names


def unknown_words(sentence: str, unknown: Sequence[str]) -> str:
    """Empty if there are none."""
    if not unknown:
        return ""
    named = quoted(unknown[:MAX_UNKNOWN_WORDS])
    look, it, it_is = ("looks", "it", "it is") if len(unknown) == 1 else ("look", "them", "they are")
    notice = (
        f"The {engines.DEFAULT.name} engine does not know what {named} {look} like, "
        f"and finds {it} only where {it_is} written."
    )
    if set(subject_words(sentence, ENGLISH)) - set(unknown):
        notice += " Pictures are ranked by the other words."
    return notice
