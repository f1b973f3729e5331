"""What a library's texts hold that says nothing of the photos' subjects, and their lines without it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse

from photobrowser.language import noise_lists
from photobrowser.language.clauses import Sentence, sentences
from photobrowser.language.credits import Certainty, Credit, credit_in, name_key
from photobrowser.language.frequencies import zipf
from photobrowser.language.gear import without_gear
from photobrowser.language.lemmas import ENGLISH, is_in_dictionary, language_of
from photobrowser.language.noise_lists import TOKEN
from photobrowser.language.subjects import CONNECTORS
from photobrowser.language.words import fold, is_unspaced, tokens, words

# These were all chosen, not fitted.
MAX_LEARNED_LINES = 5_000  # a larger library is sampled evenly
MAX_REPEATED_LINES = 500  # the commonest, which are read beside that sample
MIN_CREDITS = 3  # lines that must credit a name in a way that leaves doubt
MAX_SIGNATURE_WORDS = 6
MIN_GEAR_LINES = 4  # in which an unknown word must stand with gear
WITH_GEAR = 0.9  # the share of its lines in which it must
OF_GEAR = 0.5  # and, for a keyword, the share of one piece of gear's lines that must have it
MIN_CAMERA_LETTERS = 4  # of a word in a camera's name that means it wherever it stands
MIN_PASTED = 5  # different lines that have a sentence
MIN_PASTED_WORDS = 5  # a shorter one is a label, such as "Lofoten in June"
CHARACTERS_PER_WORD = 2  # in unspaced scripts
EVERYWHERE = 0.3  # a sentence in this share of the lines is a signature, and not even its names count


@dataclass(frozen=True)
class Noise:
    """What was learned from a library. Without any of it, the shipped lists and patterns still apply."""

    photographers: frozenset[str] = frozenset()  # as `name_key` gives them
    signatures: frozenset[str] = frozenset()  # those of them that are a credit even without a cue
    gear: frozenset[str] = frozenset()  # folded words
    cameras: frozenset[str] = frozenset()  # their names and models, as `_camera_key` gives them
    makers: frozenset[str] = frozenset()  # those of them that are subjects too, as "Olympus" is
    pasted: frozenset[Sentence] = frozenset()
    everywhere: frozenset[Sentence] = frozenset()

    @classmethod
    def learn(
        cls,
        lines: Iterable[str],
        languages: Sequence[str],
        people: Iterable[str] = (),
        cameras: Collection[str] = (),
    ) -> "Noise":
        """The people are tagged in photos, so their name alone is no credit. The files name the cameras."""
        uses = Counter(lines)
        sample = list(uses)[:: 1 + len(uses) // MAX_LEARNED_LINES]
        sample += [line for line, count in uses.most_common(MAX_REPEATED_LINES) if count >= MIN_CREDITS]
        split = {line: sentences(line) for line in sample}
        photographers, full_names = _photographers(split, uses)
        noise = cls(photographers, full_names - {name_key(name) for name in people})
        namesakes = noise_lists.namesakes_in(" ".join(cameras))
        noise = replace(
            noise,
            gear=frozenset(filterfalse(noise_lists.is_namesake, _camera_words(cameras, languages))),
            cameras=_camera_keys(cameras),
            makers=frozenset(each for each in namesakes if not _is_known(each, [ENGLISH])),
        )
        noise = replace(noise, gear=noise.gear | _gear(split, languages, noise))
        pasted = _pasted([noise.clean(line) for line in split])
        everywhere = [sentence for sentence, count in pasted.items() if count >= EVERYWHERE * len(split)]
        return replace(noise, pasted=frozenset(pasted), everywhere=frozenset(everywhere))

    def clean(self, line: str) -> list[Sentence]:
        """What is left of the line. A clause is cut in two where something is taken out of its middle."""
        namesakes = noise_lists.namesakes_in(line) | self.makers
        split = sentences(line)
        found = []
        for sentence in split:
            left = tuple(
                part
                for clause in sentence
                if not (self.cameras and _camera_key(clause) in self.cameras)
                for uncredited in self._without_credit(clause, is_first=clause == split[0][0])
                for part in _without_gear(uncredited, namesakes, self.gear)[0]
            )
            if left in self.pasted:
                left = () if left in self.everywhere else _names(left)
            if left:
                found.append(left)
        return found

    def clauses(self, line: str, languages: Sequence[str]) -> tuple[list[str], str]:
        """Those that are left of the line, and their language."""
        left = [clause for sentence in self.clean(line) for clause in sentence]
        return left, language_of(" ".join(left), languages)

    def _is_signature(self, clause: str) -> bool:
        is_short = clause.count(" ") < MAX_SIGNATURE_WORDS
        return bool(self.signatures) and is_short and name_key(clause) in self.signatures

    def _without_credit(self, clause: str, is_first: bool) -> list[str]:
        credit = _credit_in(clause)
        if credit is None:
            return [] if self._is_signature(clause) else [clause]
        is_credit = (
            credit.certainty is Certainty.SURE
            or (credit.certainty is Certainty.LIKELY and not is_first)
            or credit.name in self.photographers
        )
        if not is_credit:
            return [clause]
        return [part.strip() for part in (credit.before, credit.after) if part.strip()]


# Keywords and credits come again and again.
_credit_in = lru_cache(20_000)(credit_in)
_without_gear = lru_cache(20_000)(without_gear)


def _photographers(
    lines: Mapping[str, Sequence[Sentence]], uses: Mapping[str, int]
) -> tuple[frozenset[str], frozenset[str]]:
    """The names that stand in credits, and those of them that are more than a first name.

    A likely credit is sure after other text. At the start of a line it counts for each photo that has it.
    """
    found: list[Credit] = []
    counts: Counter[str] = Counter()
    for line, split in lines.items():
        for at, credit in enumerate(_credit_in(clause) for sentence in split for clause in sentence):
            if credit is None or credit.certainty is Certainty.IF_KNOWN:
                continue
            is_likely = credit.certainty is Certainty.LIKELY
            counts[credit.name] += uses[line] if is_likely else 1
            found.append(replace(credit, certainty=Certainty.SURE) if is_likely and at else credit)
    credited = [
        credit
        for credit in found
        if credit.name
        and (
            credit.certainty is Certainty.SURE or (credit.is_full_name and counts[credit.name] >= MIN_CREDITS)
        )
    ]
    full = (credit for credit in credited if credit.is_full_name)
    return frozenset(credit.name for credit in credited), frozenset(credit.name for credit in full)


def _camera_key(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _camera_keys(cameras: Collection[str]) -> frozenset[str]:
    """A model alone counts where it is more than a word or a number: "Edge 30", but not "Desire"."""
    models = (_camera_key(camera.partition(" ")[2]) for camera in cameras)
    names = (_camera_key(camera) for camera in cameras if " " in camera)
    return frozenset([*names, *(model for model in models if not model.isalpha() and not model.isdigit())])


def _camera_words(cameras: Collection[str], languages: Sequence[str]) -> frozenset[str]:
    found = (word for camera in cameras for word in TOKEN.findall(fold(camera)) if not word.isdigit())
    long = (word for word in found if len(word) >= MIN_CAMERA_LETTERS)
    return frozenset(word for word in long if not _is_known(word, [ENGLISH, *languages]))


def _gear(lines: dict[str, list[Sentence]], languages: Sequence[str], noise: Noise) -> frozenset[str]:
    """Unknown words that stand in one clause with gear, or are keywords that go with one piece of it.

    Going with any gear tells nothing, as some people name their camera on every photo. And a keyword must be
    very rare, as a lens may have been used on one trip only.
    """
    uses: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    pieces: Counter[str] = Counter()
    beside: dict[str, Counter[str]] = defaultdict(Counter)
    for line, split in lines.items():
        namesakes = noise_lists.namesakes_in(line)
        left = {each: _without_gear(each, namesakes, noise.gear) for sentence in split for each in sentence}
        named = {fold(clause) for clause, (_, names_gear) in left.items() if names_gear}
        pieces.update(named)
        for parts, names_gear in left.values():
            found = TOKEN.findall(fold(" ".join(parts)))
            uses.update(found)
            if len(found) == 1 and names_gear:
                inside.update(found)
            elif len(found) == 1 and named:
                beside[found[0]].update(named)

    def goes_with_gear(word: str) -> bool:
        least = max(MIN_GEAR_LINES, WITH_GEAR * uses[word])
        together = beside.get(word, {}).items()
        is_its_keyword = any(
            count + inside[word] >= least and count >= OF_GEAR * pieces[piece] for piece, count in together
        )
        return inside[word] >= least or (is_its_keyword and not any(zipf(word, each) for each in languages))

    candidates = (word for word in inside.keys() | beside.keys() if goes_with_gear(word))
    return frozenset(word for word in candidates if not _is_known(word, languages))


def _is_known(word: str, languages: Sequence[str]) -> bool:
    return is_unspaced(word) or any(is_in_dictionary(word, language) for language in languages)


def _pasted(lines: Collection[Sequence[Sentence]]) -> dict[Sentence, int]:
    """The long sentences that stand in many lines which otherwise differ, and in how many."""
    counts = Counter(sentence for line in set(map(frozenset, lines)) if len(line) > 1 for sentence in line)
    return {each: count for each, count in counts.items() if count >= MIN_PASTED and _is_long(each)}


def _is_long(sentence: Sentence) -> bool:
    """Its longest clause decides, because a list of keywords is no sentence."""

    def length(word: str) -> float:
        return len(tokens([word])) / CHARACTERS_PER_WORD if is_unspaced(word) else 1

    return any(sum(map(length, words(clause))) >= MIN_PASTED_WORDS for clause in sentence)


def _names(sentence: Sentence) -> Sentence:
    """What a sentence about a whole album still says of each photo: "Our week on Mull with the children"."""
    found = []
    for clause in sentence:
        name: list[str] = []
        for word in [*clause.split()[1:], ""]:
            if word[:1].isupper() or (name and word in CONNECTORS):
                name.append(word)
            elif name:
                found.append(" ".join(name))
                name = []
    return tuple(found)
