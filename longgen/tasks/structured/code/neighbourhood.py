"""The files around a row's anchor, in its repository and its language, and which of their functions call which."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

from stringzilla import contains

from longgen.reading.syntax.languages import language_of
from longgen.reading.syntax.outline import CodePart
from longgen.tasks.real_text.material import Material
from longgen.tasks.structured.code.files import SourceFile, source_file

Place = tuple[SourceFile, CodePart]

_LARGEST_FILE = 60_000
_FILES_SEARCHED = 80
_DISTINCTIVE = re.compile(r"(?!__\w+__$)(?=.{6,60}$)\w*(?:[A-Za-z\d]_[A-Za-z]|[a-z][A-Z])\w*", re.ASCII)


def is_distinctive(name: str) -> bool:
    """Return whether a name has several words, and so is unlikely to be a library's too, as `get` or `append` is."""
    return bool(_DISTINCTIVE.fullmatch(name))


def _family(path: str) -> str | None:
    language = language_of(path)
    return "javascript" if language in ("typescript", "tsx") else language


class Neighbourhood:
    """The files that a row's excerpts are chosen from. `wanted` is the evidence that a question should have.

    Attributes:
        family: The language, with TypeScript counted as JavaScript, or None if the repository has none that is parsed.
        files: The nearest files, nearest first.
        excerpt_size: The tokens that one excerpt should have.
        largest_function: The tokens of the largest function that is shown.
    """

    def __init__(self, material: Material, wanted: int) -> None:
        self._stage, self._rng, budget = material.stage, material.rng, material.budget
        self.family = next(filter(None, (_family(self._stage.corpus.title(n)) for n in self._repository())), None)
        self.files = list(islice(self.all_files(), _FILES_SEARCHED + 3 * budget // material.excerpt_tokens))
        self.excerpt_size = self.size_to_fill(5 * material.excerpt_tokens // 4, budget)
        self.largest_function = max(budget // (2 * wanted + 2), self.excerpt_size // 2)

    def _repository(self) -> Iterator[int]:
        corpus, anchor = self._stage.corpus, self._stage.anchor
        return takewhile(lambda n: corpus.same_collection(n, anchor), self._stage.related())

    def _in_family(self) -> Iterator[int]:
        return (n for n in self._repository() if self.family and _family(self._stage.corpus.title(n)) == self.family)

    def all_files(self) -> Iterator[SourceFile]:
        """Yield all the repository's files in the language, nearest first."""
        corpus, paths = self._stage.corpus, set()
        for n in self._in_family():
            if corpus.lengths[n] <= _LARGEST_FILE and (path := corpus.title(n)) not in paths:
                paths.add(path)
                yield source_file(corpus, n)

    def size_to_fill(self, size: int, tokens: int) -> int:
        """Double an excerpt's size until the repository's files, each used once, fill `tokens` with room to spare."""
        lengths = self._stage.corpus.lengths[list(islice(self._in_family(), 4 * tokens // size + _FILES_SEARCHED))]
        while size < tokens and lengths.clip(max=size).sum() < 3 * tokens:
            size *= 2
        return size

    @cached_property
    def functions(self) -> list[Place]:
        """The functions that are small enough to show. The smaller tend to come first, so that a row holds more."""
        every = ((file, part) for file in self.files for part in file.functions)
        small = [(file, part) for file, part in every if file.size(part) <= self.largest_function]
        return sorted(small, key=lambda place: place[0].size(place[1]) * (0.3 + self._rng.random()))

    @cached_property
    def definitions(self) -> Counter[str]:
        """How many functions have each name, whether they are shown or not."""
        return Counter(part.name for file in self.files for part in file.functions)

    @cached_property
    def traceable(self) -> set[str]:
        """The names whose calls can be followed: those that are distinctive and defined once."""
        return {name for name, count in self.definitions.items() if count == 1 and is_distinctive(name)}

    @cached_property
    def callers(self) -> dict[str, list[Place]]:
        """The functions that seem to call each traceable name, with no two of one name."""
        found: dict[str, dict[str, Place]] = defaultdict(dict)
        for file, part in self.functions:
            for name in filter(self.traceable.__contains__, file.called(part)):
                found[name].setdefault(part.name, (file, part))
        return {name: across_files(list(own.values())) for name, own in found.items()}

    def mentioning(self, name: str) -> Iterator[Place]:
        """Yield the functions that have a name and do not seem to call it."""
        files = {file for file in self.files if contains(file.text, name)}
        having = ((file, part) for file, part in self.functions if file in files and name in file.words(part))
        return ((file, part) for file, part in having if name not in file.called(part) and part.name != name)


def across_files(places: Sequence[Place]) -> list[Place]:
    """Return the places with one from each file first, so that those that are taken lie far apart."""
    seen = Counter[SourceFile]()

    def turn(place: Place) -> int:
        seen[place[0]] += 1
        return seen[place[0]]

    return sorted(places, key=turn)
