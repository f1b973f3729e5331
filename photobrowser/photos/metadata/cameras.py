"""A camera's name, from the make and the model that it writes."""

import re

# "NIKON CORPORATION", "OLYMPUS IMAGING CORP.", "CASIO COMPUTER CO.,LTD.", "Leica Camera AG"
_COMPANY = re.compile(
    r"[ ,_]+(ag|camera|co|company|computer|corp|corporation|digital|electric|electronics|gmbh|imaging|inc"
    r"|ltd|optical|photo|techwin)\b.*",
    re.IGNORECASE,
)
# Makers whose models carry another name than their own
_BRANDS = {"hewlett-packard": "hp", "lge": "lg", "ricoh": "pentax", "asahi": "pentax"}


def camera_name(make: str, model: str) -> str:
    """The model, with its maker in front unless it names one already."""
    maker = _COMPANY.sub("", make)
    names = _words(maker)
    names |= {_BRANDS[name] for name in (maker.casefold(), *names) if name in _BRANDS}
    return model if names & _words(model) else f"{maker} {model}".strip()


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))
