"""Cutting a line into sentences and clauses, without its links, handles and machine tags."""

import html
import re
import unicodedata

MAX_CHARACTERS = 2000  # that are read of one line; chosen, not fitted

_LINK = re.compile(
    r"""(?<![\w.@+:-])(?:
        (?:https?://|www\.)[!-~]*[\w/]
      | [\w.-]+\.(?-i:[a-z]{2,})/[!-~]*\w
      | [\w.+-]+@[\w.-]+\.\w+
      | @[\w.]*\w                                            # a handle
      | (?:instagram|insta|ig|twitter|flickr|facebook|fb):\ ?(?-i:[a-z][\w.]*\w)(?!\ \w)
      | [a-z]\w*:[a-z]\w*=(?:"[^"]*"|[^\s,;]*[^\s,;.])       # geo:lat=35.01
      | [\w.-]+\.(?:com|org|(?-i:net|info|io|me|co|eu|de|fr|uk|nl|it|es|ch|jp|ly|photo(?:graphy)?
                                 |ca|au|nz|se|no|dk|fi|pl|cz|ru|pt|br))
        \b
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_MAY_BE_MARKED = re.compile(r"[#<@:]|\.\w")
_MARKUP = re.compile(
    r"</?(?:[abipu]|br|div|em|font|img|li|span|strong|ul)\b[^<>]*>|\[/?(?:url|img)\b[^\[\]]*\]", re.IGNORECASE
)
_HASHTAG = re.compile(r"#(\w+)")
# The full stop of an initial, or of "Mt." and "St.", ends no sentence.
_SENTENCE_END = re.compile(
    r"(?=\.)(?<!\b[A-Z])(?<!\b(?:Mt|St|Dr|Mr|Ms|Ft|Sr|Jr))(?<!\b(?:Mrs|Ste|Sta))\.+(?=\s|$)|\.\.+|[!?。\n|•]+"
)
_CLAUSE_END = re.compile(r"[,;、()\[\]{}\"“”„«»「」『』【】·—~]|\s[-–/+]+\s")
_COPYRIGHT = re.compile(r"\([cC]\)(?= ?(?:\d{4}|[A-Z]\w+ [A-Z]))|[Ⓒⓒ]")
# What would part a credit from its name: "© 2019, Ana Ruiz" and "Photo - Ana Ruiz".
_YEAR_AND_COMMA = re.compile(r"(©[\d –-]{4,}),(?= [A-Z]\w+ [A-Z])")
_LABEL_AND_DASH = re.compile(
    r"(?<!\w)(?<!\w )((?i:(?:photo |image )?credits?|photos?|fotos?|photographer|photography))"
    r" ?[-–—/|] ?(?=[A-Z]\w+ [A-Z])"
)
_MAY_HAVE_DASH = re.compile(r"[-–—/|] ?[A-Z]")

Sentence = tuple[str, ...]  # its clauses. Each keyword of a list is a clause, and so is a hashtag.


def sentences(line: str) -> list[Sentence]:
    text = unicodedata.normalize("NFKC", _COPYRIGHT.sub("©", html.unescape(line[:MAX_CHARACTERS])))
    if _MAY_BE_MARKED.search(text):
        text = _HASHTAG.sub(r",\1,", _LINK.sub(",", _MARKUP.sub(" ", text)))
    if "©" in text:
        text = _YEAR_AND_COMMA.sub(r"\1", text)
    if _MAY_HAVE_DASH.search(text):
        text = _LABEL_AND_DASH.sub(r"\1: ", text)
    found = (
        tuple(filter(None, map(str.strip, _CLAUSE_END.split(sentence))))
        for sentence in _SENTENCE_END.split(text)
    )
    return [sentence for sentence in found if sentence]
