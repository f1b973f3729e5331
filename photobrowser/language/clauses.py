"""Cutting a line into sentences and clauses, without its links, handles and machine tags."""

import html
import re
import unicodedata

MAX_CHARACTERS = 2000  # that are read of one line; chosen, not fitted

_LINK = re.compile(
    r"""(?<![\w.@+:-])(?:
        (?:https?://|www\.)[!-~]*[\w/]
      | [\w.-]+\.(?-i:[a-z]{2,})/[!-~]*\w
      | [\w.+-]*@[\w.]*\w                                    # an address or a handle
      | [a-z]\w*:[a-z]\w*=(?:"[^"]*"|[^\s,;]*[^\s,;.])       # geo:lat=35.01
      | [\w.-]+\.(?-i:com|org|net|info|io|me|co|eu|de|fr|uk|nl|it|es|ch|jp|ly|photo(?:graphy)?)
        \b
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_MAY_BE_MARKED = re.compile(r"[#<@:]|\.\w")
_MARKUP = re.compile(r"</?(?:[abipu]|br|div|em|font|img|li|span|strong|ul)\b[^<>]*>", re.IGNORECASE)
_HASHTAG = re.compile(r"#(\w+)")
# The full stop of an initial, or of "Mt." and "St.", ends no sentence.
_SENTENCE_END = re.compile(
    r"(?=\.)(?<!\b[A-Z])(?<!\b(?:Mt|St|Dr|Mr|Ms|Ft|Sr|Jr))(?<!\b(?:Mrs|Ste|Sta))\.+(?=\s|$)|\.\.+|[!?。\n|•]+"
)
_CLAUSE_END = re.compile(r"[,;、()\[\]{}\"“”„«»「」『』【】·—~]|\s[-–/+]+\s")
_COPYRIGHT = re.compile(r"\(c\)(?= ?(?:\d{4}|[A-Z]\w+ [A-Z]))|\(C\)(?= ?\d{4})|[Ⓒⓒ]")

Sentence = tuple[str, ...]  # its clauses. Each keyword of a list is a clause, and so is a hashtag.


def sentences(line: str) -> list[Sentence]:
    text = unicodedata.normalize("NFKC", _COPYRIGHT.sub("©", html.unescape(line[:MAX_CHARACTERS])))
    if _MAY_BE_MARKED.search(text):
        text = _HASHTAG.sub(r",\1,", _LINK.sub(",", _MARKUP.sub(" ", text)))
    found = (
        tuple(filter(None, map(str.strip, _CLAUSE_END.split(sentence))))
        for sentence in _SENTENCE_END.split(text)
    )
    return [sentence for sentence in found if sentence]
