"""The words of a clause that say what a photo is about."""

from photobrowser.language.lemmas import subject_words
from photobrowser.language.noise_lists import is_chatter


def subjects(clause: str, language: str) -> list[str]:
    """Chatter with a capital inside a clause is part of a name."""
    return [
        word
        for word in subject_words(clause, language)
        if word[0].isalpha()
        and not (
            is_chatter(word, language) and (language == "de" or not word.istitle() or clause.startswith(word))
        )
    ]
