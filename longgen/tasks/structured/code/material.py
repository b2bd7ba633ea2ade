"""The excerpts of one repository that a row of `code_qa` shows: the seeds, and other definitions that resemble them."""

import ast
import math
import symtable
import sys
import warnings
from collections.abc import Collection, Iterator, Sequence

from longgen.core.documents import Passage
from longgen.core.sampling import pick, shuffled
from longgen.reading.syntax.outline import CodePart
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.material import Material, excerpt_tokens
from longgen.tasks.structured.code.files import SourceFile
from longgen.tasks.structured.code.neighbourhood import Neighbourhood, Place
from longgen.tasks.structured.code.seeds import HEADER_TOKENS, Seeds
from longgen.tasks.structured.code.uses import CodeExcerpt, NameUse

SHORTEST_DOCUMENTED = 120
"""A shorter function has too little code to tell which docstring is its own."""

_PYTHON = (3, 11)
_DRAWS_WITH_LIKE_DECOYS = 8
_MOST_PASSED_OVER = 300
_SMALLEST_EXCERPT = 60
_FUNCTIONS_FIRST = 1500
"""Any other piece counts as so many characters farther away than it is."""


def _parses(excerpt: CodeExcerpt) -> bool:
    """Return whether an excerpt has no syntax error. One in Python must suit the parser that proves its labels too."""
    try:
        with warnings.catch_warnings(action="ignore"):
            if excerpt.language == "python" and sys.version_info[:2] == _PYTHON:
                symtable.symtable(excerpt.text, "excerpt", "exec")  # the same parser, without the slow Python objects
            elif excerpt.language == "python":
                ast.parse(excerpt.text, feature_version=_PYTHON)
    except (SyntaxError, ValueError, RecursionError):
        return False
    return not excerpt.root.has_error


class CodeMaterial(Material):
    """Excerpts of the files nearest to the anchor. It has none until `share` is called.

    Attributes:
        documented: Whether the functions keep their documentation.
        excerpts: The shown files, each with its file and the pieces that it holds.
        guards: For each question that was proposed, by its text, the names that the filler must not have.
    """

    def __init__(self, context: Context, budget: int, wanted: int) -> None:
        super().__init__(context, budget)
        self.near = Neighbourhood(self, wanted)
        self.seeds, self.documented = Seeds(self, self.near, ()), True
        self.excerpts: dict[CodeExcerpt, tuple[SourceFile, set[CodePart]]] = {}
        self.guards: dict[str, Collection[str]] = {}

    def share(self, forms: Sequence[str], targets: Sequence[int]) -> None:
        """Fill the budget with excerpts of about one size, which allow these forms with so much evidence."""
        self.seeds, self.documented = Seeds(self, self.near, forms), "docstrings" not in forms
        seeds = self.seeds
        for form, target in zip(forms, targets, strict=True):
            seeds.add(form, target)
        owed = {file: file.size(*{*own, *seeds.imports_of(file)}) + HEADER_TOKENS for file, own in seeds.chosen.items()}
        left, like = (
            self.budget - math.fsum(owed.values()),
            seeds.golds * (self.context.redraws < _DRAWS_WITH_LIKE_DECOYS),
        )
        for file in [*owed, *self._decoy_files(like)]:
            if file in owed or left >= _SMALLEST_EXCERPT:
                left += owed.get(file, 0)
                left -= self._show(file, left, [own for own in like if own[1].type == "function"])
        self.excerpts = dict(shuffled(self.rng, list(self.excerpts.items())))
        self.shared = list(self.excerpts)

    def _decoy_files(self, like: Sequence[Place]) -> list[SourceFile]:
        """Return the other files to show, those with as many imports as a gold first. The farthest stay filler."""
        seeds, nearest = self.seeds, self.near.files[: len(self.near.files) * 5 // 6]
        files = [file for file in nearest if file not in seeds.chosen and seeds.can_open(file)]
        if counts := [len(file.imported) for file, part in like if part.type == "import"]:
            files.sort(key=lambda file: len(file.imported) < pick(self.rng, counts))
        return [
            own for own in files if all(seeds.reserved.isdisjoint(own.words(part)) for part in seeds.imports_of(own))
        ]

    def _show(self, file: SourceFile, left: float, like: Sequence[Place]) -> int:
        """Add an excerpt of a file if it fits, or else one with only its seeds, and return the tokens that it takes."""
        seeded = self.seeds.chosen.get(file, ())
        for size in (min(self.near.excerpt_size, left - 50), 0):
            chosen = self._grown(file, seeded, size, self.seeds.reserved, self.near.largest_function, like)
            if not any(part.type == "function" for part in chosen) and not self.seeds.with_imports:
                break
            excerpt = self._excerpt(file, chosen) if size or seeded else None
            if excerpt and (cost := self.cost(excerpt.passage)) <= left:
                self.excerpts[excerpt] = file, chosen
                return cost
        return 0

    def _grown(
        self,
        file: SourceFile,
        seeded: Collection[CodePart],
        size: float,
        avoided: Collection[str],
        largest: float,
        like: Sequence[Place] = (),
    ) -> set[CodePart]:
        """Return some pieces of a file, and those nearest to them that fit `size` and have no avoided name.

        A function is added only if it resembles one of `like`, so that those a question turns on do not stand out.
        """
        chosen = {*seeded, *self.seeds.imports_of(file)}
        starts = [part.start for part in seeded if part.type != "import"]
        centre = min(starts) if starts else self.rng.randrange(len(file.text))
        size, taken = size - file.size(*chosen), {part.name for _, part in self.seeds.golds} - {""}
        for part in sorted(
            file.pieces, key=lambda p: abs(p.start - centre) + _FUNCTIONS_FIRST * (p.type != "function")
        ):
            if part in chosen or part.type == "import" or file.size(part) > min(size, largest):
                continue
            is_like = not like or part.type != "function" or self._resembles((file, part), pick(self.rng, like))
            if is_like and file.words(part).isdisjoint(avoided) and part.name not in taken:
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

    def uses(self, name: str) -> list[tuple[CodeExcerpt, NameUse]]:
        """Return every use of a name in the shown files, from top to bottom."""
        return [(excerpt, use) for excerpt in self.excerpts for use in excerpt.uses(name)]

    def other_files(self) -> Iterator[Passage]:
        """Yield excerpts of the repository's other files, which have none of the names that the questions turn on."""
        avoided = {name for own in self.asked for name in self.guards[own.question.text]}
        phrases = [phrase for own in self.asked for phrase in own.phrases]
        shown, passed_over = {file.path for file, _ in self.excerpts.values()}, 0
        size = self.near.size_to_fill(excerpt_tokens(self.stage.tokens), self.stage.tokens)
        for file in self.near.all_files():
            if file.path in shown or any(phrase in file.wording for phrase in phrases):
                continue
            chosen = {
                part for part in self._grown(file, (), size, avoided, size) if file.words(part).isdisjoint(avoided)
            }
            excerpt = self._excerpt(file, chosen)
            if excerpt and not any(map(excerpt.uses, avoided)) and (passage := self.unleaked(excerpt.passage)):
                passed_over = 0
                yield passage
            elif (passed_over := passed_over + 1) == _MOST_PASSED_OVER:
                return
