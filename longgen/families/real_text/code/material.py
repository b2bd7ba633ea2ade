"""The excerpts of one repository that a row of `code_qa` shows, chosen so that some names recur among them."""

import ast
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile

from stringzilla import contains

from longgen.core.documents import Passage
from longgen.core.sampling import pick, shuffled
from longgen.drafting.context import Context
from longgen.families.real_text.code.files import SourceFile, source_file
from longgen.families.real_text.code.uses import CodeExcerpt, NameUse
from longgen.families.real_text.material import Material, excerpt_tokens
from longgen.syntax.languages import language_of
from longgen.syntax.outline import CodePart

Place = tuple[SourceFile, CodePart]

_LARGEST_FILE = 60_000
_FILES_SEARCHED = 80
_SEEDS_SHARE = 0.9
"""The share of the row that the definitions which were chosen for its questions may take."""
_COMMON = 0.01
_DRAWS_WITH_LIKE_DECOYS = 8
_CALLEES_SHARE = 0.15
_HEADER_TOKENS = 40
_TRAPS = 1
_NAMES_TRIED = 30
_MOST_PASSED_OVER = 300
_SMALLEST_EXCERPT = 60
SHORTEST_DOCUMENTED = 120
"""A shorter function has too little code to tell which docstring is its own."""
_DISTINCTIVE = re.compile(r"(?!__\w+__$)(?=.{6,60}$)\w*(?:[A-Za-z\d]_[A-Za-z]|[a-z][A-Z])\w*", re.ASCII)


def is_distinctive(name: str) -> bool:
    """Return whether a name has several words, and so is unlikely to be a library's too, as `get` or `append` is."""
    return bool(_DISTINCTIVE.fullmatch(name))


def _family(path: str) -> str | None:
    language = language_of(path)
    return "javascript" if language in ("typescript", "tsx") else language


def _parses(excerpt: CodeExcerpt) -> bool:
    """Return whether an excerpt has no syntax error. One in Python must suit the parser that proves its labels too."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(excerpt.text if excerpt.language == "python" else "", feature_version=(3, 11))
    except (SyntaxError, ValueError, RecursionError):
        return False
    return not excerpt.root.has_error


class CodeMaterial(Material):
    """The files nearest to the anchor, in its repository and its language.

    Call the `seed_` methods for the questions that are planned, and then `share`.

    Attributes:
        family: The language, with TypeScript counted as JavaScript, or None if the repository has none that is parsed.
        seeds: The names that were seeded, by the form of question.
        seeded_with: For each of those, all the names whose callers were taken for it.
        reach: For each of those, how much evidence it has, and how widely that is spread.
        excerpts: The shown files, each with its file and the pieces that it holds.
        guards: For each question that was proposed, by its text, the names that the filler must not have.
    """

    def __init__(self, context: Context, budget: int, wanted: int) -> None:
        super().__init__(context, budget)
        self.family = next(filter(None, (_family(self.stage.corpus.title(n)) for n in self._repository())), None)
        self.files = list(islice(self._files(), _FILES_SEARCHED + 3 * budget // self.excerpt_tokens))
        self.seeds: dict[str, list[str]] = defaultdict(list)
        self.excerpts: dict[CodeExcerpt, tuple[SourceFile, set[CodePart]]] = {}
        self.seeded_with: dict[str, Sequence[str]] = {}
        self.reach: dict[str, float] = {}
        self.guards: dict[str, Collection[str]] = {}
        self.with_imports, self.documented = False, True
        self._chosen: dict[SourceFile, set[CodePart]] = defaultdict(set)
        self._reserved: set[str] = set()
        self._models: list[Place] = []
        self._left = _SEEDS_SHARE * budget
        self._size = self._size_to_fill(5 * self.excerpt_tokens // 4, budget)
        self._largest = max(budget // (2 * wanted + 2), self._size // 2)

    def _repository(self) -> Iterator[int]:
        corpus, anchor = self.stage.corpus, self.stage.anchor
        return takewhile(lambda n: corpus.same_collection(n, anchor), self.stage.related())

    def _files(self) -> Iterator[SourceFile]:
        corpus, paths = self.stage.corpus, set()
        for n in self._repository() if self.family else ():
            if (
                _family(path := corpus.title(n)) == self.family
                and corpus.lengths[n] <= _LARGEST_FILE
                and path not in paths
            ):
                paths.add(path)
                yield source_file(corpus, n)

    def _size_to_fill(self, size: int, tokens: int) -> int:
        """Double an excerpt's size until the repository's files, each used once, fill `tokens` with room to spare."""
        corpus = self.stage.corpus
        own = (n for n in self._repository() if _family(corpus.title(n)) == self.family)
        lengths = corpus.lengths[list(islice(own, 4 * tokens // size + _FILES_SEARCHED))]
        while size < tokens and lengths.clip(max=size).sum() < 3 * tokens:
            size *= 2
        return size

    @cached_property
    def _functions(self) -> list[Place]:
        """The functions that are small enough to show. The smaller tend to come first, so that a row holds more."""
        small = [(file, part) for file in self.files for part in file.functions if file.size(part) <= self._largest]
        return sorted(small, key=lambda place: place[0].size(place[1]) * (0.3 + self.rng.random()))

    @cached_property
    def definitions(self) -> Counter[str]:
        """How many functions have each name in the files that were searched, whether they are shown or not."""
        return Counter(part.name for file in self.files for part in file.functions)

    @cached_property
    def _defined_once(self) -> set[str]:
        return {name for name, count in self.definitions.items() if count == 1 and is_distinctive(name)}

    @cached_property
    def _callers(self) -> dict[str, list[Place]]:
        """The functions that seem to call each name that is defined once, with no two of one name."""
        found: dict[str, dict[str, Place]] = defaultdict(dict)
        for file, part in self._functions:
            for name in filter(self._defined_once.__contains__, file.called(part)):
                found[name].setdefault(part.name, (file, part))
        return {name: _across_files(list(own.values())) for name, own in found.items()}

    def _take(self, form: str, names: Sequence[str], golds: Sequence[Place], others: Sequence[Place] = ()) -> bool:
        """Put some pieces into the row for a question on `names[0]`, unless they would not fit or would spoil another."""
        new = [
            (file, part) for file, part in dict.fromkeys([*golds, *others]) if part not in self._chosen.get(file, ())
        ]
        cost = sum(file.size(part) for file, part in new) + _HEADER_TOKENS * len(
            {file for file, _ in new} - self._chosen.keys()
        )
        cost += (
            sum(sum(map(file.size, file.imports)) for file in {file for file, _ in new} - self._chosen.keys())
            * self.with_imports
        )
        if cost > self._left or self._reserved.intersection(names) or self.is_overused(names[0], _COMMON):
            return False
        for file, part in new:
            self._chosen[file].add(part)
        self._left -= cost
        self._models += golds
        self._reserved.update(names)
        self.seeds[form].append(names[0])
        self.seeded_with[names[0]], self.reach[names[0]] = names, _reach(golds)
        return True

    def _traps(self, name: str) -> list[Place]:
        """Return functions that have a name and do not seem to call it."""
        files = {file for file in self.files if contains(file.text, name)}
        having = ((file, part) for file, part in self._functions if file in files and name in file.words(part))
        return list(islice(((f, p) for f, p in having if name not in f.called(p) and p.name != name), _TRAPS))

    def _by_nearness(self, sizes: Mapping[str, float], target: int) -> list[str]:
        """Rank names by how near their size comes to a target, with chance enough that no few names are always first."""
        usable = [name for name, size in sizes.items() if size > 1]
        return sorted(usable, key=lambda name: 0.7 * self.rng.random() - min(sizes[name] / target, 1))[:_NAMES_TRIED]

    def seed_callers(self, target: int, groups: int) -> None:
        """Take about `target` callers each of several functions, so that the code does not show which is asked about."""
        for name in self._by_nearness({name: _reach(own) for name, own in self._callers.items()}, target):
            if not (groups := groups - self._take("callers", [name], self._callers[name][:target], self._traps(name))):
                return

    def seed_callers_of_callers(self, target: int, groups: int) -> None:
        """For each of several functions, take about `target` of its callers, and one caller of each of those."""
        middles = {
            name: [own for own in callers if own[1].name in self._callers][:target]
            for name, callers in self._callers.items()
        }
        outer = {name: [self._callers[part.name][0] for _, part in found] for name, found in middles.items()}
        spared = self._left * _CALLEES_SHARE * (groups > 1)
        self._left -= spared
        for name in self._by_nearness({name: _reach(own) for name, own in outer.items()}, target):
            names = [name, *(part.name for _, part in middles[name])]
            if not (groups := groups - self._take("callers_of_callers", names, outer[name][:target], middles[name])):
                break
        self._left += spared
        self._take_callees(spared)

    def _take_callees(self, tokens: float) -> None:
        """Take other functions that the chosen ones call, so that being called marks none as the middle of a chain."""
        counts = Counter(name for file, own in self._chosen.items() for part in own for name in file.called(part))
        callees = [
            (file, part) for file, part in self._functions if counts[part.name] and part.name in self._defined_once
        ]
        for file, part in sorted(callees, key=lambda own: own[0].size(own[1]) / counts[own[1].name] ** 2):
            cost = file.size(part) + _HEADER_TOKENS * (file not in self._chosen)
            if (
                cost <= tokens
                and part not in self._chosen.get(file, ())
                and self._reserved.isdisjoint(file.words(part))
            ):
                self._chosen[file].add(part)
                tokens, self._left = tokens - cost, self._left - cost

    def seed_importers(self, target: int) -> None:
        """Take about `target` files that import one name."""
        importers = defaultdict(list)
        for file in filter(self._can_open, shuffled(self.rng, self.files)):
            for name in file.imported:
                importers[name].append(file)
        for name in self._by_nearness({name: len(own) for name, own in importers.items() if len(name) > 3}, target):
            if self._take("importers", [name], [(file, file.imports[0]) for file in importers[name][:target]]):
                return

    def seed_documented(self, target: int) -> None:
        """Take `target` functions that have documentation."""
        found = [(file, part) for file, part in shuffled(self.rng, self._functions) if is_summary(file.summary(part))]
        for file, part in _across_files(found)[:target]:
            self._take("docstrings", [part.name], [(file, part)])

    def _can_open(self, file: SourceFile) -> bool:
        return not self.with_imports or sum(map(file.size, file.imports)) <= self._size

    def _grown(
        self, file: SourceFile, size: float, avoided: Collection[str], largest: float, like: Sequence[Place] = ()
    ) -> set[CodePart]:
        """Return the pieces that were chosen of a file, and those nearest to them that fit and have no avoided name.

        A function is added only if it resembles one of `like`, so that those which a question turns on do not stand out.
        """
        chosen = {*self._chosen.get(file, ()), *(file.imports if self.with_imports else ())}
        starts = [part.start for part in self._chosen.get(file, ()) if part.type != "import"]
        centre = min(starts) if starts else self.rng.randrange(len(file.text))
        size, taken = size - sum(map(file.size, chosen)), {part.name for _, part in self._models} - {""}
        for part in sorted(file.pieces, key=lambda own: abs(own.start - centre) + 1500 * (own.type != "function")):
            fits = part not in chosen and part.type != "import" and file.size(part) <= min(size, largest)
            is_like = (
                not like or part.type != "function" or (fits and self._resembles((file, part), pick(self.rng, like)))
            )
            if fits and is_like and file.words(part).isdisjoint(avoided) and part.name not in taken:
                chosen.add(part)
                size -= file.size(part)
        return chosen

    def _resembles(self, function: Place, model: Place) -> bool:
        """A function that calls a name tends to be long and to call many, and so does one that has a docstring."""
        calls, lengths = zip(*((len(f.called(p)), p.end - p.code_start) for f, p in (function, model)), strict=True)
        if not self.documented:
            return bool(function[1].documentation) and lengths[0] > SHORTEST_DOCUMENTED
        return bool(calls[0] >= calls[1] and lengths[0] >= 0.8 * lengths[1])

    def _excerpt(self, file: SourceFile, chosen: Collection[CodePart]) -> CodeExcerpt | None:
        if not chosen:
            return None
        passage = file.excerpt(chosen, self.context.setting.count_tokens, documented=self.documented)
        is_usable = self.can_show(passage) and not self.is_leaked(passage.text)
        return excerpt if is_usable and _parses(excerpt := CodeExcerpt(passage)) else None

    def share(self) -> None:
        """Fill the budget with the files that were seeded and with their neighbours, all in excerpts of about one size."""
        owed = {
            file: sum(map(file.size, {*own, *(file.imports if self.with_imports else ())})) + _HEADER_TOKENS
            for file, own in self._chosen.items()
        }
        # The farthest files are kept for the filler.
        others = [file for file in self.files[: len(self.files) * 5 // 6] if file not in owed and self._can_open(file)]
        left, like = self.budget - sum(owed.values()), self._models * (self.context.redraws < _DRAWS_WITH_LIKE_DECOYS)
        if importers := [len(file.imported) for file, part in like if part.type == "import"]:
            others.sort(key=lambda file: len(file.imported) < pick(self.rng, importers))
        like = [(file, part) for file, part in like if part.type == "function"]
        for file in [*owed, *others]:
            if file not in owed and (left < _SMALLEST_EXCERPT or self._imports_any(file, self._reserved)):
                continue
            left += owed.get(file, 0)
            for size in (min(self._size, left - 50), 0):
                chosen = self._grown(file, size, self._reserved, self._largest, like)
                if not any(part.type == "function" for part in chosen) and not self.with_imports:
                    break
                if (
                    (size or file in owed)
                    and (excerpt := self._excerpt(file, chosen))
                    and self.cost(excerpt.passage) <= left
                ):
                    self.excerpts[excerpt], left = (file, chosen), left - self.cost(excerpt.passage)
                    break
        self.excerpts = dict(shuffled(self.rng, list(self.excerpts.items())))
        self.shared = list(self.excerpts)

    def _imports_any(self, file: SourceFile, names: Collection[str]) -> bool:
        return self.with_imports and any(not file.words(part).isdisjoint(names) for part in file.imports)

    def uses(self, name: str) -> list[tuple[CodeExcerpt, NameUse]]:
        """Return every use of a name in the shown files, from top to bottom."""
        return [(excerpt, use) for excerpt in self.excerpts for use in excerpt.uses(name)]

    def other_files(self) -> Iterator[Passage]:
        """Yield excerpts of the repository's other files, which have none of the names that the questions turn on."""
        avoided = {name for own in self.asked for name in self.guards[own.question.text]}
        shown, passed_over = {file.path for file, _ in self.excerpts.values()}, 0
        size = self._size_to_fill(excerpt_tokens(self.stage.tokens), self.stage.tokens)
        self._chosen.clear()
        phrases = [phrase for own in self.asked for phrase in own.phrases]
        for file in self._files():
            if file.path in shown or any(phrase in file.wording for phrase in phrases):
                continue
            chosen = {part for part in self._grown(file, size, avoided, size) if file.words(part).isdisjoint(avoided)}
            excerpt = self._excerpt(file, chosen)
            if excerpt and not any(map(excerpt.uses, avoided)) and (passage := self.unleaked(excerpt.passage)):
                passed_over = 0
                yield passage
            elif (passed_over := passed_over + 1) == _MOST_PASSED_OVER:
                return


def is_summary(text: str) -> bool:
    """Return whether some documentation is prose that says what its function does, in a sentence or a few."""
    return 8 <= len(text.split()) <= 60 and not re.search(
        r"TODO|FIXME|XXX|\{@(?:inheritDoc|link)|https?:|[-=*]{4}|^\W|[:,]$", text
    )


def _reach(places: Sequence[Place]) -> float:
    """Return how much evidence some functions make. Each counts for less if its file has another."""
    return (len(set(places)) + 2 * len({file for file, _ in places})) / 3


def _across_files(places: Sequence[Place]) -> list[Place]:
    """Return the places with one from each file first, so that those that are taken lie far apart."""
    seen = Counter[SourceFile]()

    def turn(place: Place) -> int:
        seen[place[0]] += 1
        return seen[place[0]]

    return sorted(places, key=turn)
