"""The excerpts of one repository that a row of `code_qa` shows, and the further ones that fill it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain

import numpy as np

from longgen.core.documents import Passage
from longgen.core.sampling import between, scatter, shuffled
from longgen.index.annotations.code import HEADER_TOKENS, SourceCode, family_of
from longgen.index.annotations.code_pieces import IMPORT, UNUSABLE, CodePiece
from longgen.tasks.base.blocks import DocumentBlock, Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.excerpts import Excerpt
from longgen.tasks.real_text.material import Material, excerpt_tokens
from longgen.tasks.structured.code.decks import LISTING_FORMS, Deck

_MOST_SUBJECTS = 16
_MOST_MISSES = 3
_GAP_TOKENS = 5
_ONE_TO_A_FILE = ("definition", "importers")
_INDENT = re.compile(r"\n*([ \t]{0,80})")


class CodeMaterial(Material):
    """The pieces of some subjects of one project, all drawn alike, so that the code does not tell which is asked about.

    It has none until `take` is called, and no documents until `write` is.

    Attributes:
        family: The project's language.
        documented: Whether the functions keep their documentation.
        subjects: The names of each form whose pieces were taken, with the dealt one first.
        pieces: The pieces that are shown, by their numbers. Once they are written, they are in the row's order.
    """

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.code, self._left = SourceCode.of(self.stage.corpus), budget
        self._type, self._tokens, self._before, self._after, self._documents = (
            self.code.arrays[name].data for name in ("type", "tokens", "before", "after", "documents")
        )
        self.subjects: dict[str, list[str]] = {}
        self.pieces: dict[int, CodePiece] = {}
        self._chosen: dict[int, set[int]] = {}
        self._places: dict[int, tuple[DocumentBlock, int, int]] = {}
        self.family, self.documented, self._files = "", True, self.code.documents[:0]

    def take(self, decks: dict[str, Deck], card: int) -> None:
        """Take a card of the first deck, others of its project from each deck in turn, and then their neighbours."""
        project = int(next(iter(decks.values())).projects[card])
        self._files, self.documented = self.code.files(project), "docstrings" not in decks
        self.family = family_of(self.stage.corpus.title(self._files[0]))
        is_listing = any(form in LISTING_FORMS for form in decks)
        most = max(_MOST_SUBJECTS, 0 if is_listing else self.budget // self.excerpt_tokens)
        hands: dict[str, list[int]] = {}
        for form, deck in decks.items():
            cards = deck.cards_of(project)
            others = self.rng.sample(cards, min(len(cards), most * (1 + (form in _ONE_TO_A_FILE)) + _MOST_MISSES))
            hands[form], self.subjects[form] = others if hands else list(dict.fromkeys([card, *others])), []
        for turn in range(max(map(len, hands.values()))):
            for form, cards_drawn in hands.items():
                is_wanted = turn < len(cards_drawn) and len(self.subjects[form]) < most
                if is_wanted and self._add(decks[form].pieces(cards_drawn[turn], self.rng), form):
                    self.subjects[form].append(decks[form].name(cards_drawn[turn]))
        # The excerpts grow to one size, so that the longest is no better a guess.
        sizes = sorted(((self._size(chosen), file) for file, chosen in self._chosen.items()), reverse=True)
        left = self._left + sum(size for size, _ in sizes)
        for n, (size, file) in enumerate(sizes):
            chosen = self._chosen[file]
            chosen.update(self._around(file, max(chosen), left // (len(sizes) - n) - size, chosen))
            left -= self._size(chosen)
        numbers = [n for chosen in self._chosen.values() for n in chosen]
        self.pieces = dict(zip(numbers, self.code.pieces(numbers), strict=True))

    def _size(self, pieces: Iterable[int]) -> int:
        return sum(map(self._tokens.__getitem__, pieces))

    def _add(self, pieces: Sequence[int], form: str) -> bool:
        """A file with several definitions or imports to ask about would be a good guess, so it gets only one."""
        new = {n for n in pieces if n not in self._chosen.get(self._documents[n], ())}
        files = {self._documents[n] for n in new}
        cost = self._size(new) + _GAP_TOKENS * len(new) + HEADER_TOKENS * len(files - self._chosen.keys())
        if cost > self._left or (form in _ONE_TO_A_FILE and not files.isdisjoint(self._chosen)):
            return False
        self._left -= cost
        for n in sorted(new):
            self._chosen.setdefault(self._documents[n], set()).add(n)
        return True

    def _around(self, file: int, start: int, tokens: int, taken: Collection[int]) -> list[int]:
        """Return the pieces from `start` on, and then those before it, that fit `tokens`. Imports are left out."""
        found, pieces = [], self.code.of_document(file)
        for run in (range(start, pieces.stop), range(start - 1, pieces.start - 1, -1)):
            misses = 0
            for n in run:
                if n in taken or self._type[n] in (UNUSABLE, IMPORT):
                    continue
                if self._tokens[n] <= tokens:
                    found.append(n)
                    tokens -= self._tokens[n]
                elif (misses := misses + 1) == _MOST_MISSES:
                    break
        return found

    def having(self, name: str) -> list[int]:
        """Return the shown pieces that have a name as a whole word, or whose class's opening has it."""
        found = [n for n, piece in self.pieces.items() if name in piece.text or name in piece.opening]
        return [n for n in found if _has_word(self.pieces[n].opening + self.pieces[n].text, name)]

    def write(self, left_out: Collection[int]) -> None:
        """Make a document of each file's pieces, apart from some. The last files go if the estimates were too low."""
        left, written = self.budget, []
        for file, chosen in self._chosen.items():
            if numbers := sorted(n for n in chosen if n not in left_out):
                passage, spans = self._excerpt(file, {n: self.pieces[n] for n in numbers})
                may_leak = passage.doc_id in self.stage.corpus.overlapping_ids
                is_usable = self.can_show(passage) and not (may_leak and self.is_leaked(passage.text))
                if is_usable and (cost := self.cost(passage)) <= left:
                    left -= cost
                    written.append((Excerpt(passage), numbers, spans))
        for excerpt, numbers, spans in shuffled(self.rng, written):
            self.shared.append(excerpt)
            self._places |= {n: (excerpt.block, *span) for n, span in zip(numbers, spans, strict=True)}
        self.pieces = {n: self.pieces[n] for n in self._places}

    def place(self, piece: int) -> tuple[DocumentBlock, int, int]:
        """Return the block that holds a piece, and where in it the piece starts and ends."""
        return self._places[piece]

    def evidence(self, piece: int, note: str) -> Evidence:
        """Return a piece as evidence."""
        block, start, end = self._places[piece]
        return block.span(start, end, note)

    def _excerpt(self, file: int, pieces: dict[int, CodePiece]) -> tuple[Passage, list[tuple[int, int]]]:
        """Return some pieces inside their classes, with a comment `...` for those between, and where each one lies."""
        mark = "# ..." if self.family == "python" else "// ..."
        texts, ends, numbers = list[str](), list[tuple[int, int]](), list(pieces)
        for n, previous, following in zip(numbers, [int(self.code.firsts[file]) - 1, *numbers], [*numbers[1:], -1]):  # noqa: B905
            piece, before, after = pieces[n], self._before[n], self._after[n]
            code, opening, closing = piece.text if self.documented else self._undocumented(n, piece.text), "", ""
            if before >= 0 and previous < n - before:
                opening, previous = f"\n\n{mark}" * (previous < n - before - 1) + f"\n\n{piece.opening}", n - before - 1
            if previous < n - 1:
                opening += f"\n\n{_indent(code)}{mark}" + "\n" * (not code.startswith("\n\n"))
            if before >= 0 and not n < following <= n + after:
                closing = f"\n\n{_indent(code)}{mark}" * (after > 0) + piece.closing
            texts.append(opening + code + closing)
            ends.append((len(code.lstrip()) + len(closing), len(closing)))
        texts[0] = texts[0].lstrip()
        cuts, text = list(accumulate(map(len, texts))), "".join(texts)
        sizes = np.cumsum(
            [self._tokens[n] * len(whole) // len(pieces[n].text) + 1 for n, whole in zip(numbers, texts, strict=True)]
        )
        tokens, corpus = sizes * self.context.setting.count_tokens(text) // sizes[-1], self.stage.corpus
        passage = Passage(corpus.title(file), text, np.array(cuts), tokens, corpus.doc_id(file), structured=True)
        return passage, [(cut - start, cut - end) for cut, (start, end) in zip(cuts, ends, strict=True)]

    def _undocumented(self, piece: int, text: str) -> str:
        start, end = (self.code.arrays[name][piece] for name in ("documentation_start", "documentation_end"))
        return (text[:start].rstrip() or "\n") + text[end:] if end else text

    def other_files(self, is_harmless: Callable[[CodePiece], bool], closed: Collection[str]) -> Iterator[Passage]:
        """Yield excerpts of the project's other files, and at last what is left of each whose path is not `closed`."""
        count, tokens, rng = len(self._files), self.stage.tokens, self.context.noise
        size, first, stride = excerpt_tokens(tokens), between(rng, 0, count - 1), scatter(count, 0)[1]
        size = size if count * size > 4 * tokens else tokens // 2
        taken = {file: set(chosen) for file, chosen in self._chosen.items()}
        files = (int(self._files[(first + n * stride) % count]) for n in range(2 * count))
        for file, is_first_pass in zip(files, chain([True] * count, [False] * count), strict=True):
            if (file in taken and is_first_pass) or self.stage.corpus.title(file) in closed:
                continue
            every = self.code.of_document(file)
            start, shown = between(rng, every.start, every.stop - 1), taken.setdefault(file, set())
            numbers = sorted(self._around(file, start, size if is_first_pass else tokens, shown))
            shown.update(numbers)
            pieces = {
                n: piece for n, piece in zip(numbers, self.code.pieces(numbers), strict=True) if is_harmless(piece)
            }
            if pieces and self.can_show(excerpt := self._excerpt(file, pieces)[0]):
                yield excerpt


def _indent(code: str) -> str:
    return match[1] if (match := _INDENT.match(code)) else ""


def _has_word(text: str, name: str) -> bool:
    return next(places_of(text, name), None) is not None


def places_of(text: str, name: str) -> Iterator[tuple[int, int]]:
    """Yield where a text has a name as a whole word. A pattern for each name would take longer to compile."""
    end = 0
    while (start := text.find(name, end)) >= 0:
        end = start + len(name)
        if not re.search(r"\w", text[max(start - 1, 0) : start] + text[end : end + 1]):
            yield start, end
