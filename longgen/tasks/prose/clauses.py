"""`clauses`: what a contract, a policy or a manual defines, refers to and sets, by its own numbered sections."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from types import ModuleType
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from longgen.core.sampling import shuffled
from longgen.core.spacing import on_one_line
from longgen.index.annotations.clauses.annotation import ClauseCards
from longgen.index.annotations.clauses.cards import FORMS, Card
from longgen.index.annotations.sections import Sections
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.prose import clauses_proof
from longgen.tasks.prose.clauses_wording import CardWriter
from longgen.tasks.real_text.excerpts import IndexedExcerpt
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.proof_tools import question_of
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, planned_form
from longgen.tasks.real_text.whole import WholeDocuments

ClauseForm = Literal["definition", "follow", "impact", "terms", "broken"]
_HAND, _CARDS_TRIED = 64, 8
_HEADER_TOKENS, _STEP_TOKENS = 60, 25
_QUOTED_CHARACTERS = 4
"""About how many characters of a quote make a token."""
_USABLE_SHARE = 0.85
"""About how much of a row is left for its documents."""


class ClausesOptions(RealTextOptions):
    """The options of `clauses`."""

    context: Literal["whole"] = "whole"
    """It always shows documents whole, or as an unbroken run of sections."""
    forms: list[ClauseForm] = Field(["definition", "follow", "impact", "terms", "broken"], min_length=1)
    """The forms of question. A row with several questions has no `broken`, which changes the document."""
    unanswerable: float = Field(0.08, ge=0, le=1)
    """The share of questions whose answer is that the document does not say, or that there is none."""


@lru_cache(maxsize=32)
def _deck(corpus: Corpus, side: Side, forms: tuple[str, ...], *, is_answered: bool) -> NDArray[np.int64]:
    """Return a side's cards of some forms, by form, so that every row's hand has its share of each."""
    table = ClauseCards.of(corpus).table
    is_wanted = np.isin(table["form"], list(map(FORMS.index, forms))) & (table["is_answered"] == is_answered)
    cards = np.flatnonzero(is_wanted & np.isin(table["document"], side.documents))
    return cards[table["form"][cards].argsort(kind="stable")]


class _ClauseDocuments(WholeDocuments):
    """The document of a card that was dealt to the row, and related documents.

    Attributes:
        dealt: That card's place in the annotation's table, if one could be shown.
        last_proposed: The card that was last put forward, and its document. In a row with one question, it is that.
    """

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.cards = ClauseCards.of(self.corpus)
        self.dealt: int | None = None
        self.last_proposed: tuple[IndexedExcerpt, Card] | None = None
        self._misread: dict[int, set[int]] = {}
        self._whole_budget = budget
        self._offered: dict[tuple[str, bool], deque[tuple[IndexedExcerpt, int]]] = {}

    def deal(self, forms: Sequence[str], *, is_answered: bool) -> Iterator[int]:
        """Yield cards that fit the row: its own, those of its planned form first, and then other rows'."""
        deck, table = _deck(self.corpus, self.stage.side, tuple(forms), is_answered=is_answered), self.cards.table
        planned, fits = (
            FORMS.index(planned_form(self.context, forms, 0)),
            table["tokens"][deck] <= self.budget - _HEADER_TOKENS,
        )
        hand = [int(deck[n]) for n in self.context.deal(len(deck), _HAND, repeat=False) if fits[n]]
        if self.context.setting.placing != "together" and self.context.redraws % 2:
            hand = []  # its own may lie in a document with too few others
        yield from sorted(hand, key=lambda card: table["form"][card] != planned)[:_CARDS_TRIED]
        deck = deck[fits]
        yield from (int(deck[n]) for n in self.context.deal(len(deck), _CARDS_TRIED))

    def _answer_tokens(self, card: Card) -> int:
        """Return a generous guess at the tokens that an answer adds to the row, if it quotes each step."""
        quoted = sum(_STEP_TOKENS + (step.end - step.start) // _QUOTED_CHARACTERS for step in card.steps)
        return 0 if self.context.setting.reserve else quoted * (1 + self.context.worked)

    def show_card(self, card: int) -> bool:
        """Show a card's document, and return whether it then has all that the card needs."""
        document, _, _, first, last, *_ = self.cards.table[card].tolist()
        self.budget = self.left = self._whole_budget - self._answer_tokens(self.cards.card(card))
        if (run := self.show(document, first, last)) and not self.is_shown(run, card):
            self.hide(run)
            self._misread.clear()
            return False
        self.dealt = card if run else None
        return bool(run)

    def fill(self) -> None:
        """Also leave out a document that has the title of another, since a question names its document by title."""
        titled = {run.passage.title: run for run in self.runs}
        super().fill()
        for run in list(self.runs):
            if titled.setdefault(run.passage.title, run) is not run:
                self.hide(run)

    def is_shown(self, run: IndexedExcerpt, card: int) -> bool:
        """Return whether a run has all of a card's text, and reads there as the whole document does."""
        _, _, _, first, last, *_ = self.cards.table[card].tolist()
        if first < run.first or last > run.last:
            return False
        if (run.first, run.last) == self.corpus.sentence_bounds(run.document):
            return True
        if run.document not in self._misread:
            with_tail = self.tail if self.tail and self.tail.document == run.document else run
            ends = (part.origin + len(part.text) for part in (run, with_tail))
            self._misread[run.document] = self.cards.misread_places(run.document, run.origin, *ends)
        start, end = self.cards.card(card).span
        return not any(start <= place < end for place in self._misread[run.document])

    def shown_cards(self, form: str, *, is_answered: bool) -> Iterator[tuple[IndexedExcerpt, int]]:
        """Yield the dealt card if it is of this form, and then once each, the others that the row allows."""
        table, number = self.cards.table, FORMS.index(form)
        if self.dealt is not None and table["form"][self.dealt] == number:
            yield next(run for run in self.runs if run.document == table["document"][self.dealt]), self.dealt
        if (form, is_answered) not in self._offered:
            others = [(run, card) for run in self.runs for card in self.cards.cards_of(run.document)]
            others = [(run, card) for run, card in others if table["form"][card] == number and card != self.dealt]
            self._offered[form, is_answered] = deque(shuffled(self.rng, others))
        waiting = self._offered[form, is_answered]
        while waiting:
            run, card = waiting.popleft()
            if table["is_answered"][card] == is_answered and self.is_shown(run, card):
                yield run, card

    def proposal(self, run: IndexedExcerpt, card: Card) -> QuestionProposal:
        """Put a card forward as a question."""
        self.last_proposed = run, card
        return QuestionProposal(
            CardWriter(self.context, run, card).question(),
            subjects=[(run.document, card.form, card.subject or card.section)],
            secrets=[card.gold] if card.wanted == "heading" else [],
            phrases=[card.subject] if card.form == "definition" and card.gold is None else [],
            titles=[run.passage.title],
            altered=card.is_altered(),
        )

    def foreign_term(self) -> str:
        """Return a term that another document defines and the row never uses, or "" if none is found."""
        deck = _deck(self.corpus, self.stage.side, ("definition",), is_answered=True)
        text = on_one_line(" ".join(self.corpus.text(run.document) for run in self.runs).lower())
        terms = (
            self.cards.card(int(deck[self.rng.randrange(len(deck))])).subject
            for _ in range(_CARDS_TRIED * bool(len(deck)))
        )
        return next((term for term in terms if term.lower().removesuffix("s") not in text), "")

    def arrange(self) -> list[DocumentBlock]:
        """Also take out any section that the question needs to be missing."""
        if self.last_proposed and self.asked[-1].altered:
            run, card = self.last_proposed
            run.block.passage = replace(run.passage, text=card.shown(run.text))
        return super().arrange()


class Clauses(RealTextTask[ClausesOptions, _ClauseDocuments]):
    """Read a contract's definitions, follow and check its references, and list the periods and amounts that it sets."""

    name = "clauses"
    kind = "synthesis"
    options_type = ClausesOptions
    annotations = (Sections, ClauseCards)
    wording = ("tasks/clauses/{language}",)
    needs = (
        "documents with numbered sections, in English or German, that define terms, cite sections by number or "
        "title, or state periods and amounts"
    )
    proof: ClassVar[ModuleType] = clauses_proof
    reads_whole_row = False
    prose_tokens, evidence_size = 240, 0.5

    def _forms(self) -> list[str]:
        may_change = self.options.per_context == 1 and not self.options.in_text
        return [form for form in self.options.forms if form != "broken" or may_change]

    def gather(self, context: Context, budget: int) -> _ClauseDocuments:
        material = _ClauseDocuments(context, budget)
        if forms := self._forms():
            is_unanswerable = context.in_share(self.options.unanswerable) and not context.redraws
            unanswerable = (
                material.deal([planned_form(context, forms, 0)], is_answered=False) if is_unanswerable else ()
            )
            if any(map(material.show_card, chain(unanswerable, material.deal(forms, is_answered=True)))):
                material.fill()
        return material

    def forms(self, material: _ClauseDocuments) -> Sequence[str]:
        if material.dealt is None:
            return []
        return self._forms() if self.options.per_context > 1 else [material.cards.card(material.dealt).form]

    def propose(self, material: _ClauseDocuments, form: str) -> Iterator[QuestionProposal]:
        is_answered = not material.asked or material.rng.random() >= self.options.unanswerable
        for run, number in material.shown_cards(form, is_answered=is_answered):
            card = material.cards.card(number)
            if (
                form == "definition"
                and not (card := card._replace(subject=card.subject or material.foreign_term())).subject
            ):
                continue
            yield material.proposal(run, card)

    def follow_up(self, material: _ClauseDocuments, earlier: Question) -> Iterator[QuestionProposal]:
        """Ask about the section that was just found, or the first term that a definition uses."""
        assert material.last_proposed
        run, last = material.last_proposed
        if not last.gold or (last.wanted != "heading" and last.form != "definition"):
            return
        kind, name, forms = (
            ("heading", last.gold, ("impact", "follow")) if last.wanted else ("term", last.gold[0], ("definition",))
        )
        for number in material.cards.cards_of(run.document):
            card = material.cards.card(number) if FORMS[material.cards.table["form"][number]] in forms else None
            is_wanted = card and card.form in self.options.forms and card.subject == name and card.gold
            if card and is_wanted and material.is_shown(run, number):
                proposal = material.proposal(run, card)
                proposal.question.follows, proposal.question.difficulty["form"] = kind, card.form
                yield proposal

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        deck = _deck(corpus, side, tuple(self._forms()), is_answered=True)
        return int((ClauseCards.of(corpus).table["tokens"][deck] <= length * _USABLE_SHARE).sum())

    @classmethod
    def is_lookup(cls, difficulty: Mapping[str, Any]) -> bool:
        """Return whether the question names the very term or section whose text has the answer."""
        return difficulty.get("form") in ("definition", "terms")

    @classmethod
    def audit_group(cls, difficulty: Mapping[str, Any]) -> str:
        return cls.name if cls.is_lookup(difficulty) else f"{cls.name} (references)"

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str:
        """Return the document's title, since a ranker would otherwise learn a document's few answers by heart."""
        return question_of(prompt)["title"]
