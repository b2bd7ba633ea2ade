"""Fits any draft to the length rule.

Estimates by prefix sums choose the filler, and an exact count of the finished row decides. Nearly every row needs that
count only once. Fitting changes nothing in the draft's blocks.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.core.row_format import FormatOptions
from longgen.core.rows import Message, Row
from longgen.core.units import allowed_shortfall
from longgen.generation.assembly.filler import Filler, FillerDocument
from longgen.generation.assembly.formatting import Formatted, Formatter
from longgen.generation.assembly.interleaver import Interleaved, Interleaver
from longgen.generation.assembly.lay_out import SortedDraft, lay_out
from longgen.generation.assembly.questions import QuestionWriter, questions_for
from longgen.generation.assembly.written import Answered, Written
from longgen.models.tokens import Tokenizer
from longgen.tasks.base.blocks import BaseBlock, LineBlock, SentenceBlock, TurnBlock
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP, Markers

_PASSES = 16
_SENTENCES_SAMPLED = 32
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
    """A row that meets the length rule. A row of plain text has nothing `written` or `formatted`."""

    layout: Layout
    n_tokens: int
    written: Written | None = None
    formatted: Formatted | None = None
    interleaved: Interleaved | None = None

    @property
    def answers(self) -> list[Answered]:
        """All the draft's questions, with their golds."""
        return self.interleaved.drafted if self.interleaved else self.written.answers if self.written else []


class Assembler:
    """Fits the drafts of one task entry, with one tokenizer and one wording, in the format of `formatter`."""

    def __init__(self, tokenizer: Tokenizer, writer: QuestionWriter, markers: Markers, formatter: Formatter) -> None:
        self._tokenizer, self._writer, self._markers, self._format = tokenizer, writer, markers, formatter
        style = formatter.style
        self._times_asked = 2 if style.options.question == "both" else 1
        self._eos = 0 if style.options.chat else 1  # a trainer adds it to plain text
        turn: list[Message] = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "a"}]
        sample = Written("a", [], [], "a", "a", "a", "Answer:")
        one, two = (Row(formatter([*turns, {"role": "user", "content": ""}], sample).columns) for turns in ([], turn))
        whole, count_prompt = tokenizer.count_row(one), partial(tokenizer.count_row, prompt_only=True)
        self._first_turn = whole - 2
        self._next_turn = tokenizer.count_row(two) - whole - 2
        self._around_reply = 0 if style.options == FormatOptions() else whole + self._eos - count_prompt(one)
        self._margin = 0
        if style.switch:  # the prompt changes if a model's answer later turns its thinking on or off
            on, off = (count_prompt(one.updated(chat_template_kwargs=style.kwargs_for(flag))) for flag in (True, False))
            self._margin = min(abs(on - off), _WIDEST_MARGIN)

    def fit(self, draft: Draft, target: int, reserve: int = 0, interleaver: Interleaver | None = None) -> Fitted:
        """Return the draft with as much filler as meets the length rule, or raise `Redraw`.

        Args:
            draft: The draft.
            target: The row's length in tokens.
            reserve: The tokens that the prompt leaves free. With 0, the rule covers prompt and completion together.
            interleaver: Sets the questions among the documents, if they are not to follow them together.
        """
        ordered, written = SortedDraft(draft), None
        is_plain_text = not draft.questions or (interleaver and interleaver.kind == "in_text")
        eos = 1 if is_plain_text else self._eos  # plain text leaves room for the EOS that packing adds
        lowest = target - reserve - allowed_shortfall(target) + self._margin
        limit = target - (reserve or eos) - self._margin
        aim = (limit + lowest) // 2
        if draft.questions and not callable(draft.questions) and not interleaver:
            numbers = dict(zip(ordered.blocks, itertools.count(1))) | ordered.numbers
            written = self._writer.write(draft.questions, draft.closing, ordered.blocks, Layout(numbers=numbers))
        fixed = self._fixed_tokens(ordered, written, reserve)
        fixed += interleaver.tokens(reserve) - _LATE_QUESTION_TOKENS * bool(interleaver.trials) if interleaver else 0
        if aim - fixed < _LEAST_FILLER:
            raise TooShort(target + _LEAST_FILLER + fixed - aim)

        filler = self._filler(ordered)
        budget, tolerance = aim - fixed, (limit - lowest) * 3 // 8
        if turns := ordered.turns:
            gain = self._paragraph_gain(filler.take(budget, tolerance, aim - lowest)[0])
            budget = max(budget - round(turns * gain), 1)
        for attempt in range(_PASSES):
            taken, estimate = filler.take(budget, tolerance >> (attempt // 2), aim - lowest)
            layout = lay_out(ordered, taken, self._markers, self._tokenizer)
            fitted = self._count(layout, interleaver(layout)) if interleaver else self._finish(ordered, layout, written)
            ruled = fitted.n_tokens
            if reserve and fitted.formatted:
                row = Row(fitted.formatted.columns)
                ruled = self._tokenizer.count_row(row, prompt_only=True, counted=fitted.layout.counted)
                if (needed := fitted.n_tokens + eos - ruled) > reserve:
                    raise ReserveTooSmall(needed, draft.answer_source == "program")
            if lowest <= ruled <= limit:
                return fitted
            budget = estimate + aim - ruled
            if budget < 1:
                raise TooShort(target + ruled - aim)
        raise Redraw("no cut of the filler meets the length rule", filler_only=True)

    def measure(self, questions: Sequence[Question], blocks: Sequence[BaseBlock]) -> tuple[int, int]:
        """Return at most how many tokens some questions add to a prompt, and how many their completion takes."""
        written = self._writer.write(questions, None, (), Layout(numbers=dict.fromkeys(blocks, _WIDEST_NUMBER)))
        asked, count = GAP.join([self._markers.end, *[written.asked] * self._times_asked]), self._tokenizer.count
        return count(asked) + self._first_turn, count(written.reply) + max(self._next_turn, self._around_reply)

    def _count(self, layout: Layout, interleaved: Interleaved) -> Fitted:
        """Count a row whose questions lie among its documents."""
        context, layout.counted = interleaved.splice.messages, interleaved.splice.counted
        if not interleaved.last:
            return self._plain(layout, context, interleaved)
        return self._formatted(layout, context, interleaved.last, interleaved)

    def _finish(self, ordered: SortedDraft, layout: Layout, written: Written | None) -> Fitted:
        """Add the questions and the completion to a layout, and count the whole."""
        draft, context = ordered.draft, layout.messages
        if not draft.questions:
            return self._plain(layout, context)
        if not written or written.needs_layout:
            written = self._writer.write(questions_for(draft, layout), draft.closing, ordered.blocks, layout)
        return self._formatted(layout, context, written)

    def _plain(self, layout: Layout, context: list[Message], interleaved: Interleaved | None = None) -> Fitted:
        tokens = self._tokenizer.count_with(context[0]["content"], layout.counted)
        return Fitted(layout, self._tokenizer.added_to_plain_text + tokens, interleaved=interleaved)

    def _formatted(
        self, layout: Layout, context: list[Message], written: Written, interleaved: Interleaved | None = None
    ) -> Fitted:
        if not context[-1]["content"] and self._format.style.options.question == "first":
            # A chat that was asked its question first still has to end with something from the user.
            context = [*context[:-1], Message(role="user", content=self._markers.end)]
        formatted = self._format(context, written)
        tokens = self._tokenizer.count_row(Row(formatted.columns), counted=layout.counted)
        return Fitted(layout, tokens, written, formatted, interleaved)

    def _fixed_tokens(self, ordered: SortedDraft, written: Written | None, reserve: int) -> int:
        """Return an estimate of the text that is not filler. Of a passage with estimates, it counts one sentence."""
        if not ordered.draft.questions:
            return self._tokenizer.added_to_plain_text
        parts, known = [ordered.draft.intro, GAP, self._markers.end, GAP], self._first_turn
        if written:
            parts += (written.asked * self._times_asked, "" if reserve else written.reply)
        else:
            known += _LATE_QUESTION_TOKENS
        for n, block in enumerate(ordered.documents, 1):
            passage, last = block.passage, ordered.heads.get(block, -1)
            if passage.tokens is not None:
                known, last = known + passage.tokens.item(last) - passage.tokens.item(0), 0
            header = self._markers.header(ordered.numbers.get(block, n), passage.title, passage.date)
            parts.append(f"{GAP}{header}{GAP}{passage.text[: passage.cuts.item(last)]}")
        for insert in (*ordered.opening, *ordered.inserts):
            if isinstance(insert, SentenceBlock):
                parts += ("\n" if type(insert) is LineBlock else " ", insert.text)
            elif isinstance(insert, TurnBlock):
                parts += (insert.request, insert.reply)
                known += self._next_turn
        return known + self._tokenizer.count("".join(parts))

    def _filler(self, ordered: SortedDraft) -> Filler:
        draft, count, line_of = ordered.draft, self._tokenizer.count, self._markers.header
        sample_date = draft.clock(0.5) if draft.clock else None
        in_order = itertools.count(len(ordered.documents) + 1)

        def header(passage: Passage) -> tuple[int | None, int]:
            number, opening = next(draft.numbers) if draft.numbers else None, GAP
            if draft.questions:
                opening += line_of(number or next(in_order), passage.title, passage.date or sample_date) + GAP
            if passage.tokens is None:
                return number, count(f"{opening}a") - 1
            # An excerpt's first piece was counted in its document, with the white space before it.
            return number, count(opening + passage.text[: passage.cuts.item(0)]) - passage.tokens.item(0)

        # Where an answer may name documents by their headers, text that imitates one is kept out.
        cites = callable(draft.questions) or any(callable(question.answer) for question in draft.questions)
        guards = [*draft.guards, self._markers.opening] if cites and self._markers.opening else draft.guards
        filler = Filler(draft.filler, guards, self._tokenizer, header)
        for block, cut in ordered.heads.items():
            filler.stretch(block, cut)
        return filler

    def _paragraph_gain(self, filler: Sequence[FillerDocument]) -> float:
        """Return how many tokens a sentence gains, on average, when a turn makes it the start of a paragraph."""
        step = max(sum(len(document.cuts) for document in filler) // _SENTENCES_SAMPLED, 1)
        starts = [part.passage.text[cut : cut + 24].rstrip() for part in filler for cut in part.cuts[:-1:step]]
        before = self._tokenizer.count(".".join(starts))
        after = self._tokenizer.count(GAP + f".{GAP}".join(map(str.lstrip, starts)))
        return (after - before) / max(len(starts), 1)
