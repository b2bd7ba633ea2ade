"""Fits any draft to the length rule.

Estimates by prefix sums choose the filler, and a count of the finished row decides. Nearly every row needs that count
only once. Fitting changes nothing in the draft's blocks.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from longgen.core.documents import Passage
from longgen.core.errors import InputError, Redraw
from longgen.core.row_format import FormatOptions
from longgen.core.rows import Message, Row
from longgen.core.units import allowed_shortfall
from longgen.generation.assembly.filler import Filler, FillerDocument
from longgen.generation.assembly.formatting import Formatted, Formatter
from longgen.generation.assembly.lay_out import Pieces, lay_out, position_of
from longgen.generation.assembly.questions import Answered, QuestionWriter, WrittenAnswer
from longgen.models.tokens import Tokenizer
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, LineBlock, SentenceBlock, TurnBlock
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP, Markers
from longgen.tasks.base.task import Task
from longgen.wording.groups import Groups

_PASSES = 16
_SENTENCES_SAMPLED = 100
_LEAST_FILLER = 64
_WIDEST_NUMBER = 99_999
_WIDEST_MARGIN = 16
_LATE_QUESTION_TOKENS = 64
"""A first guess at the length of a question that is chosen after the fit, with its answer."""


class TooShort(Redraw):
    """The parts that are never trimmed do not fit. `needed` is the smallest target that they fit in."""

    def __init__(self, needed: int) -> None:
        super().__init__("the evidence and question are too long for the target")
        self.needed = needed


class ReserveTooSmall(Redraw):
    """The completion takes `needed` tokens, which is more than the split's reserve."""

    def __init__(self, needed: int, by_program: bool) -> None:
        super().__init__("the gold answer is too long for the reserve")
        self.by_program = by_program
        self.needed = needed


@dataclass(slots=True)
class Fitted:
    """A row that meets the length rule. A row of plain documents has only its layout and its length.

    Attributes:
        formatted: The prompt and the completion.
        question_spans: Where each question lies in the message that asks it.
    """

    layout: Layout
    n_tokens: int
    formatted: Formatted | None = None
    answers: list[Answered] = field(default_factory=list)
    question_spans: list[tuple[int, int]] = field(default_factory=list)


class Assembler:
    """Fits the drafts of one task, with one tokenizer, one wording and one format."""

    def __init__(
        self, tokenizer: Tokenizer, task: type[Task[Any]], groups: Groups, formatter: Formatter | None = None
    ) -> None:
        self._tokenizer = tokenizer
        self._markers = Markers(groups)
        self._writer = QuestionWriter(task, groups)
        self._format = formatter or Formatter()
        options = self._format.style.options
        self._times_asked = 2 if options.question == "both" else 1
        self._eos = 0 if options.chat else 1  # a trainer adds it to plain text
        turn: list[Message] = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "a"}]
        reply = WrittenAnswer("a", "a", "a", "Answer:")
        one, two = (
            Row(self._format([*turns, {"role": "user", "content": ""}], "a", reply).columns) for turns in ([], turn)
        )
        self._first_turn = tokenizer.count_row(one) - 2
        self._next_turn = tokenizer.count_row(two) - 4 - self._first_turn
        self._around_reply = 0 if options == FormatOptions() else self._reply_tokens(one)
        self._margin = self._switch_tokens(one)

    def _reply_tokens(self, row: Row) -> int:
        return self._tokenizer.count_row(row) + self._eos - self._tokenizer.count_row(row, prompt_only=True)

    def _switch_tokens(self, row: Row) -> int:
        """Return how much a prompt changes if a model's answer later turns its thinking on or off."""
        style = self._format.style
        if not style.switch:
            return 0
        rows = (row.updated(chat_template_kwargs=style.kwargs_for(reasons)) for reasons in (True, False))
        on, off = (self._tokenizer.count_row(own, prompt_only=True) for own in rows)
        return min(abs(on - off), _WIDEST_MARGIN)

    def fit(self, draft: Draft, target: int, *, reserve: int = 0, worked: bool = False) -> Fitted:
        """Return the draft with as much filler as meets the length rule, or raise `Redraw`.

        Args:
            draft: A draft with typed blocks, as `expand` returns it.
            target: The row's length in tokens.
            reserve: The tokens that the prompt leaves free. With 0, the rule covers prompt and completion together.
            worked: Whether the completion shows worked steps.
        """
        pieces = _pieces(draft)
        eos = self._eos if draft.questions else 1  # plain text leaves room for the EOS that packing adds
        lowest = target - reserve - allowed_shortfall(target) + self._margin
        limit = target - (reserve or eos) - self._margin
        aim = (limit + lowest) // 2
        fixed = self._fixed_tokens(pieces, worked, reserve)
        if aim - fixed < _LEAST_FILLER:
            raise TooShort(target + _LEAST_FILLER + fixed - aim)

        filler = self._filler(pieces)
        budget, tolerance = aim - fixed, (limit - lowest) * 3 // 8
        if turns := sum(type(block) is TurnBlock for block in pieces.blocks):
            gain = self._paragraph_gain(filler.take(budget, tolerance, aim - lowest)[0])
            budget = max(budget - round(turns * gain), 1)
        for attempt in range(_PASSES):
            taken, estimate = filler.take(budget, tolerance >> (attempt // 2), aim - lowest)
            fitted = self._finish(pieces, lay_out(pieces, taken, self._markers), worked)
            ruled = fitted.n_tokens
            if reserve and fitted.formatted:
                ruled = self._tokenizer.count_row(Row(fitted.formatted.columns), prompt_only=True)
                if (needed := fitted.n_tokens + eos - ruled) > reserve:
                    raise ReserveTooSmall(needed, draft.answer_source == "program")
            if lowest <= ruled <= limit:
                return fitted
            budget = estimate + aim - ruled
            if budget < 1:
                raise TooShort(target + ruled - aim)
        raise Redraw("no cut of the filler meets the length rule", filler_only=True)

    def measure(self, questions: Sequence[Question], blocks: Sequence[BaseBlock], *, worked: bool) -> tuple[int, int]:
        """Return at most how many tokens some questions add to a prompt, and how many their completion takes."""
        layout = Layout(numbers=dict.fromkeys(blocks, _WIDEST_NUMBER))
        answers = [self._writer.answer(question, [], layout) for question in questions]
        asked = GAP.join([self._markers.end, *[self._writer.ask(questions, None, worked)[0]] * self._times_asked])
        completion = self._writer.completion(answers, layout, worked).whole
        around = max(self._next_turn, self._around_reply)
        return self._tokenizer.count(asked) + self._first_turn, self._tokenizer.count(completion) + around

    def _answers(self, questions: Sequence[Question], pieces: Pieces, layout: Layout) -> list[Answered]:
        marked = [block for block in pieces.blocks if block.evidence]
        return [self._writer.answer(question, marked, layout) for question in questions]

    def _finish(self, pieces: Pieces, layout: Layout, worked: bool) -> Fitted:
        """Add the questions and the completion to a layout, and count the whole."""
        draft, tokenizer = pieces.draft, self._tokenizer
        *earlier, last = layout.messages
        if not draft.questions:
            return Fitted(layout, tokenizer.added_to_plain_text + tokenizer.count(last["content"]))
        questions = draft.questions(layout.documents) if callable(draft.questions) else draft.questions
        if not questions:
            raise Redraw("the task found no question to ask of these documents")
        answers = self._answers(questions, pieces, layout)
        asked, spans = self._writer.ask(questions, draft.closing, worked)
        # A chat that was asked its question first still has to end with something from the user.
        asked_first = self._format.style.options.question == "first"
        last = Message(role="user", content=last["content"] or self._markers.end * asked_first)
        formatted = self._format([*earlier, last], asked, self._writer.completion(answers, layout, worked))
        at = formatted.arranged.question[0]
        spans = [(at + start, at + end) for start, end in spans]
        return Fitted(layout, tokenizer.count_row(Row(formatted.columns)), formatted, answers, spans)

    def _fixed_tokens(self, pieces: Pieces, worked: bool, reserve: int) -> int:
        """Return an estimate of everything but the filler."""
        draft = pieces.draft
        if not draft.questions:
            return self._tokenizer.added_to_plain_text
        questions = () if callable(draft.questions) else draft.questions
        asked = self._writer.ask(questions, draft.closing, worked)[0] if questions else ""
        parts, turns = [draft.intro, GAP, self._markers.end, GAP, asked * self._times_asked], 0
        numbers = {block: n for n, block in enumerate(pieces.blocks, 1)} | dict(pieces.numbers)
        for block in pieces.blocks:
            if isinstance(block, SentenceBlock):
                parts += ("\n" if isinstance(block, LineBlock) else " ", block.text)
            elif isinstance(block, DocumentBlock):
                header = self._markers.header(numbers[block], block.passage.title, block.passage.date)
                parts += (GAP, header, GAP, pieces.heads.get(block, block.passage.text))
            elif isinstance(block, TurnBlock):
                parts += (block.request, block.reply)
                turns += 1
        if questions and not reserve:
            guessed = Layout(numbers=numbers)
            parts.append(self._writer.completion(self._answers(questions, pieces, guessed), guessed, worked).whole)
        unknown = 0 if questions else _LATE_QUESTION_TOKENS
        return self._tokenizer.count("".join(parts)) + self._first_turn + turns * self._next_turn + unknown

    def _filler(self, pieces: Pieces) -> Filler:
        draft, count = pieces.draft, self._tokenizer.count
        sample_date = draft.clock(0.5) if draft.clock else None
        in_order = itertools.count(sum(type(block) is DocumentBlock for block in pieces.blocks) + 1)

        def header(passage: Passage) -> tuple[int | None, int]:
            own = next(draft.numbers) if draft.numbers else None
            line = self._markers.header(own or next(in_order), passage.title, passage.date or sample_date)
            opening = f"{GAP}{line}{GAP}" if draft.questions else GAP
            if passage.tokens is None:
                return own, count(f"{opening}a") - 1
            # An excerpt's first piece was counted in its document, with the white space before it.
            return own, count(opening + passage.text[: passage.cuts[0]]) - int(passage.tokens[0])

        # Where an answer may name documents by their headers, text that imitates one is kept out.
        cites = callable(draft.questions) or any(callable(question.answer) for question in draft.questions)
        guards = [*draft.guards, *filter(None, [self._markers.opening * cites])]
        filler = Filler(draft.filler, guards, self._tokenizer, header)
        for block, head in pieces.heads.items():
            assert isinstance(block, DocumentBlock)
            filler.stretch(block, len(head))
        return filler

    def _paragraph_gain(self, filler: Sequence[FillerDocument]) -> float:
        """Return how many tokens a sentence gains, on average, when a turn makes it the start of a paragraph."""
        step = max(sum(len(document.cuts) for document in filler) // _SENTENCES_SAMPLED, 1)
        starts = [own.text[cut : cut + 24].rstrip() for own in filler for cut in own.cuts[:-1:step].tolist()]
        before = self._tokenizer.count(".".join(starts))
        after = self._tokenizer.count(".".join(GAP + start.lstrip() for start in starts))
        return (after - before) / max(len(starts), 1)


def _pieces(draft: Draft) -> Pieces:
    named = [] if callable(draft.questions) else [e for question in draft.questions for e in question.evidence or ()]
    spans = [evidence for evidence in named if isinstance(evidence, Evidence)]
    located = {block for block in draft.blocks if block.evidence or callable(draft.questions)}
    located.update(b for b in (*named, *(span.within for span in spans)) if isinstance(b, BaseBlock))
    documents = [block for block in draft.blocks if type(block) is DocumentBlock]
    heads: dict[BaseBlock, str] = {}
    for block in documents:
        if block.stretch:
            needed, cuts = max((span.end for span in spans if span.within is block), default=0), block.passage.cuts
            heads[block] = block.passage.text[: cuts[cuts.searchsorted(needed)]]
    if heads and len(documents) < len(draft.blocks):
        raise InputError("A draft with a block that stretches may get no filler, so all its blocks must be documents.")
    numbers: dict[BaseBlock, int] = dict(zip(documents, draft.numbers or (), strict=False))
    return Pieces(draft, sorted(draft.blocks, key=position_of), heads, located, numbers)
