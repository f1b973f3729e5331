"""Choosing a photo's lines from all that its file and its companions say in words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from photobrowser.photos.metadata import boilerplate
from photobrowser.photos.metadata.description import (
    CAMERA_SOURCES,
    JPEG_COMMENT,
    SIDECAR,
    Caption,
    Kind,
    Line,
    Origin,
)
from photobrowser.photos.metadata.embedded import Metadata
from photobrowser.photos.metadata.keywords import keywords_in
from photobrowser.photos.metadata.people import people_in
from photobrowser.photos.metadata.picasa import Picasa
from photobrowser.photos.metadata.takeout import Takeout
from photobrowser.photos.metadata.written_places import further_names

EMBEDDED, TAKEOUT, PICASA = "the file", "Google Takeout", "Picasa"
_HEADLINE = "Xmp.photoshop.Headline", "Iptc.Application2.Headline"


@dataclass(frozen=True)
class Sources:
    name: str  # the photo's file name
    embedded: Metadata
    sidecar: Metadata
    takeout: Takeout
    picasa: Picasa
    text_files: Sequence[Caption]

    @property
    def camera(self) -> tuple[str, str]:
        return self.embedded.make or self.sidecar.make, self.embedded.model or self.sidecar.model


def lines_of(sources: Sources, fits: Callable[[str, str], bool]) -> tuple[Line, ...]:
    """In the order of their origins. `fits` gets a text and what it is, and reports one that is too long."""
    choice = _Choice(sources, fits)
    return (*choice.captions(), *choice.title(), *choice.keywords(), *choice.people(), *choice.places())


@dataclass(frozen=True)
class _Choice:
    sources: Sources
    fits: Callable[[str, str], bool]

    def captions(self) -> Iterator[Line]:
        sources = self.sources
        yield from self._captions(Origin.SIDECAR, sources.sidecar.descriptions)
        # All are kept: those that lose are searched, and the first may turn out to be filler.
        descriptions = [
            Caption(sources.takeout.description, TAKEOUT),
            *sources.embedded.descriptions,
            Caption(sources.picasa.caption, PICASA),
            *(
                Caption(text, JPEG_COMMENT)
                for text in sources.embedded.fields.texts(JPEG_COMMENT)
                if not boilerplate.is_by_a_program(text)
            ),
        ]
        yield from self._captions(Origin.DESCRIPTION, descriptions)
        yield from self._captions(Origin.OTHER, sources.text_files)
        for text in sources.embedded.fields.texts(JPEG_COMMENT):
            if boilerplate.is_by_a_program(text) and boilerplate.may_be_by_a_person(text):
                for line in self._captions(Origin.OTHER, [Caption(text, JPEG_COMMENT)]):
                    yield Line(Origin.OTHER, Kind.REMARK, line.source, line.text)

    def title(self) -> Iterator[Line]:
        """The headline stands in for a title, and is searched where there is one."""
        sidecar, embedded = self.sources.sidecar, self.sources.embedded
        title = self._title((SIDECAR, sidecar.titles), (EMBEDDED, embedded.titles))
        headline = self._title(
            (SIDECAR, sidecar.fields.texts(*_HEADLINE)), (EMBEDDED, embedded.fields.texts(*_HEADLINE))
        )
        if first := title or headline:
            yield first
        if title and headline:
            yield Line(Origin.OTHER, Kind.REMARK, headline.source, headline.text)

    def keywords(self) -> Iterator[Line]:
        in_sidecar, in_file = keywords_in(self.sources.sidecar.fields, self.sources.embedded.fields)
        source, chosen = (SIDECAR, in_sidecar) if in_sidecar.own else (EMBEDDED, in_file)
        in_picasa = () if in_sidecar.own else self.sources.picasa.keywords
        yield from self._others(Kind.KEYWORD, "a keyword", (source, chosen.own), (PICASA, in_picasa))
        yield from self._others(Kind.REMARK, "a keyword", (source, chosen.parents))

    def people(self) -> Iterator[Line]:
        return self._others(
            Kind.PERSON,
            "a person's name",
            (SIDECAR, people_in(self.sources.sidecar.fields)),
            (EMBEDDED, people_in(self.sources.embedded.fields)),
            (TAKEOUT, self.sources.takeout.people),
            (PICASA, self.sources.picasa.people),
        )

    def places(self) -> Iterator[Line]:
        """The photo's own place is found through its address. These are any others that it shows."""
        return self._others(
            Kind.PLACE,
            "a place",
            (EMBEDDED, further_names(self.sources.sidecar.fields, self.sources.embedded.fields)),
        )

    def _captions(self, origin: Origin, candidates: Iterable[Caption]) -> Iterator[Line]:
        for each in candidates:
            if not each.text or not self.fits(each.text, f"a caption ({each.source})"):
                continue
            if not boilerplate.is_boilerplate(each.text, self.sources.name, *self.sources.camera):
                is_code = each.source in CAMERA_SOURCES and boilerplate.looks_like_a_code(each.text)
                yield Line(origin, Kind.REMARK if is_code else Kind.CAPTION, each.source, each.text)

    def _title(self, *candidates: tuple[str, Sequence[str]]) -> Line | None:
        for line in self._others(Kind.TITLE, "the title", *candidates):
            if not boilerplate.is_boilerplate_title(line.text, self.sources.name, *self.sources.camera):
                return line
        return None

    def _others(self, kind: Kind, what: str, *candidates: tuple[str, Sequence[str]]) -> Iterator[Line]:
        seen = set()
        for source, texts in candidates:
            for text in texts:
                if text not in seen and self.fits(text, what):
                    yield Line(Origin.OTHER, kind, source, text)
                seen.add(text)
