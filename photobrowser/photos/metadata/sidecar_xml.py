"""A sidecar's XML, in which the description's fields are changed and all else stays as it is.

exiv2 could write it, but would restate every other field in its own way.
"""

import re
from typing import Any

from lxml import etree

from photobrowser.errors import PhotobrowserError
from photobrowser.photos.metadata.sidecar_fields import (
    DEFAULT,
    DESCRIPTION,
    DIGEST,
    IMAGE_DESCRIPTION,
    NOTES,
    USER_COMMENT,
    Entries,
    Slot,
    digest,
)

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "acdsee": "http://ns.acdsee.com/iptc/1.0/",
    "photobrowser": "urn:photobrowser:xmp:1/",
}
RDF = f"{{{NAMESPACES['rdf']}}}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_TAGS = {
    field: "{{{}}}{}".format(NAMESPACES[field.partition(":")[0]], field.partition(":")[2])
    for field in (DESCRIPTION, IMAGE_DESCRIPTION, USER_COMMENT, NOTES, DIGEST)
}
_PLAIN_FIELDS = NOTES, DIGEST  # the others have an entry for each language
# An XML comment, which is no field. It makes the file's bytes tell it from any other with the same words.
_REMARK = " The description was typed in photobrowser for the picture "
_MADE = " photobrowser made this file from the content "

EMPTY = f'<x:xmpmeta xmlns:x="adobe:ns:meta/">\n<rdf:RDF xmlns:rdf="{NAMESPACES["rdf"]}"/>\n</x:xmpmeta>'


def entries_of(packet: str) -> Entries:
    return _entries(parse(packet)[1])


def key_in(packet: str) -> str | None:
    """The picture that our comment names."""
    remark = re.search(rf"<!--{_REMARK}(\w+) -->", packet, re.ASCII)
    return remark[1] if remark else None


def with_entries(packet: str, entries: Entries, key: str | None) -> bytes:
    """`key` is that of the picture for which the description was typed."""
    root, rdf = parse(packet)
    old = _entries(rdf)
    for field in _TAGS:
        if _of_field(entries, field) != _of_field(old, field):
            _put(rdf, field, _of_field(entries, field))
    _put_comment(root, _REMARK, key)
    return serialised(root)


def marked_as_made(packet: str) -> str:
    """For a sidecar that we make, empty or as a copy of a shared one."""
    root = parse(packet)[0]
    _put_comment(root, _MADE, _content_digest(packet))
    return serialised(root).decode()


def is_as_made(packet: str) -> bool:
    """Whether we made the sidecar, and it says no more and no less than it did before we wrote to it."""
    return _MADE in packet and f"<!--{_MADE}{_content_digest(packet)} -->" in packet


def serialised(root: Any) -> bytes:
    return bytes(etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True)) + b"\n"


def first_subject(rdf: Any) -> Any:
    found = rdf.find(f"{RDF}Description")
    return etree.SubElement(rdf, f"{RDF}Description", {f"{RDF}about": ""}) if found is None else found


def parse(packet: str) -> tuple[Any, Any]:
    """The root, and the RDF element."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(packet.strip("\0 \t\r\n").encode(), parser)
        return root, next(root.iter(f"{RDF}RDF"))
    except (etree.XMLSyntaxError, StopIteration) as error:
        raise PhotobrowserError("not valid XMP") from error


def _entries(rdf: Any) -> Entries:
    found: dict[Slot, str] = {}
    for field, tag in _TAGS.items():
        for subject in rdf.findall(f"{RDF}Description"):
            if tag in subject.attrib:
                found.setdefault(Slot(field), subject.get(tag))
            for element in subject.findall(tag):
                is_list = element.find(f".//{RDF}li") is not None or element.find(f"{RDF}Alt") is not None
                for item in element.iter(f"{RDF}li") if is_list else [element]:
                    found.setdefault(Slot(field, _language(item) if is_list else DEFAULT), value_of(item))
    return found


def _put_comment(root: Any, beginning: str, word: str | None) -> None:
    for comment in [each for each in root if each.tag is etree.Comment and each.text.startswith(beginning)]:
        root.remove(comment)
    if word:
        root.append(etree.Comment(f"{beginning}{word} "))


def _content_digest(packet: str) -> str:
    """The same for a description in any of its forms."""
    rdf = parse(packet)[1]
    fields = [repr(key_in(packet)), *(repr(each) for each in _entries(rdf).items() if each[1])]
    for subject in rdf.iterchildren(etree.Element):
        fields += [repr(each) for each in subject.items() if each[0] not in (*_TAGS.values(), f"{RDF}about")]
        fields += [
            repr([(part.tag, part.items(), (part.text or "").strip()) for part in field.iter(etree.Element)])
            for field in subject.iterchildren(etree.Element)
            if field.tag not in _TAGS.values()
        ]
    return digest("\n".join(sorted(fields)))


def _language(item: Any) -> str:
    language = str(item.get(_LANGUAGE) or DEFAULT)
    return DEFAULT if language.lower() == DEFAULT else language


def value_of(item: Any) -> str:
    """One with qualifiers keeps its text in rdf:value."""
    qualified = item.xpath("(.//rdf:value | .//@rdf:value)[1]", namespaces=NAMESPACES)
    text = qualified[0] if qualified else item
    return str(text if isinstance(text, str) else text.xpath("string()"))


def _of_field(entries: Entries, field: str) -> dict[str, str]:
    return {slot.language: text for slot, text in entries.items() if slot.field == field}


def _put(rdf: Any, field: str, texts: dict[str, str]) -> None:
    """`texts` are by language."""
    tag = _TAGS[field]
    subjects = rdf.findall(f"{RDF}Description")
    unchanged = {}
    for subject in subjects:
        subject.attrib.pop(tag, None)
        for old in subject.findall(tag):
            for item in old.iter(f"{RDF}li"):
                if item.get(_LANGUAGE) and texts.get(_language(item)) == value_of(item):
                    unchanged[_language(item)] = item
            subject.remove(old)
    if not texts:
        return
    subject = first_subject(rdf)
    prefix = field.partition(":")[0]
    element = etree.SubElement(subject, tag, nsmap={prefix: NAMESPACES[prefix]})
    if field in _PLAIN_FIELDS and texts.keys() == {DEFAULT}:
        element.text = texts[DEFAULT]
        return
    choices = etree.SubElement(element, f"{RDF}Alt")
    for language in sorted(texts, key=lambda each: each != DEFAULT):
        if language in unchanged:
            choices.append(unchanged[language])
        else:
            etree.SubElement(choices, f"{RDF}li", {_LANGUAGE: language}).text = texts[language]
    # In an `a.xmp`, darktable finds a list only where space stands between its tags, as Lightroom writes it.
    element.text = choices.text = choices.tail = "\n"
    for item in choices:
        item.tail = "\n"
