"""`figures`: values, changes, ratios, series and comparisons from the tables inside reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from pydantic import Field

from longgen.core.sampling import shuffled
from longgen.index.annotations.report_tables import ReportTables
from longgen.index.annotations.sections import Sections
from longgen.index.corpus import Corpus
from longgen.index.line_items import label_key
from longgen.index.side import Side
from longgen.tasks.base.context import Context
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.prose import figures_proof
from longgen.tasks.prose.figures_decks import FigureCard, decks_of
from longgen.tasks.prose.figures_questions import FigureQuestion
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask
from longgen.tasks.real_text.whole import WholeDocuments

FiguresForm = Literal["value", "change", "ratio", "series", "compare", "restated"]
_CARDS_TRIED = 12


class FiguresOptions(RealTextOptions):
    """The options of `figures`."""

    context: Literal["whole"] = "whole"
    """Reports are always shown whole, or as unbroken runs."""
    forms: list[FiguresForm] = Field(list(get_args(FiguresForm)), min_length=1)
    """The forms of question to take in turn. One whose questions have all been asked leaves its turns to the others."""
    unanswerable: float = Field(0.05, ge=0, le=1)
    """The share of the `value` questions that ask for a year which the report does not cover."""


class _Turn(NamedTuple):
    """A row's form, by its place in the list, and its seat among the rows that have that form."""

    form: int
    seat: int
    players: int


def _turn(sizes: Sequence[int], ordinal: int, rows: int) -> _Turn:
    """Give the rows to decks of these sizes in rounds. A deck sits out once it has had as many rows as it has cards."""

    def place(row: int) -> tuple[int, int]:
        played = 0
        for size in sorted(set(sizes)):
            playing = [n for n, other in enumerate(sizes) if other >= size]
            if row < len(playing) * (size - played):
                return playing[row % len(playing)], played + row // len(playing)
            row, played = row - len(playing) * (size - played), size
        raise AssertionError("there are more rows than cards")

    form, seat = place(ordinal % sum(sizes))
    last_form, last_round = place(min(rows, sum(sizes)) - 1)
    return _Turn(form, seat, min(last_round + (form <= last_form), sizes[form]))


def _needed(card: FigureCard) -> dict[int, tuple[int, int]]:
    """Return the first and the last character that a question needs of each report."""
    edges: dict[int, list[int]] = {}
    for report, item in card.sources:
        spans = [*item.context, item.row, *([item.total] if item.total and card.name.place == "total" else [])]
        edges.setdefault(report.document, []).extend(edge for span in spans for edge in span)
    return {document: (min(places), max(places)) for document, places in edges.items()}


class _ShownReports(WholeDocuments):
    """The reports of a row, which are shown for its first question.

    Attributes:
        dealt: That question's form and card.
    """

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.decks = decks_of(self.corpus, self.stage.side)
        self.dealt: tuple[str, FigureCard] | None = None
        self._offered: dict[str, Iterator[FigureCard]] = {}

    def show_for(self, card: FigureCard) -> bool:
        """Show a run of each report that a question needs, with equal shares of the budget. Return whether they fit."""
        needed = _needed(card)
        for n, document in enumerate(shuffled(self.rng, list(needed))):
            (start, end), cuts = needed[document], self.corpus.pieces(document).cuts
            low, still_to_show = self.corpus.sentence_bounds(document)[0], len(needed) - n
            first, last = low + int(cuts.searchsorted(start, "right")), low + int(cuts.searchsorted(end)) + 1
            if not self.show(document, first, last, self.left // still_to_show if still_to_show > 1 else None):
                for run in list(self.runs):
                    self.hide(run)
                return False
        return True

    def keep_out_answers(self, card: FigureCard) -> bool:
        """For an unanswerable question, bar the company's other reports from the row. Return False if one is in it."""
        document = card.sources[0].report.document
        others = {*self.decks.sisters[document]} - {document} if card.ask == "absent" else set()
        self.stage.taken.update(others)
        return others.isdisjoint(run.document for run in self.runs)

    def shown_cards(self, deck: str) -> Iterator[FigureCard]:
        """Return the cards of a deck for which the runs have all that is needed. A row is offered each only once."""
        if deck not in self._offered:
            shown = {run.document: (run.origin, run.origin + len(run.text)) for run in self.runs}
            cards = [card for run in self.runs for card in self.decks.starting_in(deck, run.document)]
            self._offered[deck] = (
                card
                for card in shuffled(self.rng, cards)
                if all(n in shown and shown[n][0] <= a and b <= shown[n][1] for n, (a, b) in _needed(card).items())
            )
        return self._offered[deck]


class Figures(RealTextTask[FiguresOptions, _ShownReports]):
    """Read figures from the tables inside reports, and work out changes, ratios, series and comparisons."""

    name = "figures"
    kind = "retrieval"
    options_type = FiguresOptions
    wording = ("tasks/figures/{language}",)
    annotations = (ReportTables, Sections)
    needs = (
        "reports with titles of their own, and tables that have a column for each year; `series` and `restated` "
        "need several reports of one company, and `compare` needs reports of several"
    )
    proof: ClassVar[ModuleType] = figures_proof
    reads_whole_row = False
    local_forms = get_args(FiguresForm)
    evidence_size = 2

    def gather(self, context: Context, budget: int) -> _ShownReports:
        material = _ShownReports(context, budget)
        material.dealt = next((dealt for dealt in self._deal(material) if material.show_for(dealt[1])), None)
        if material.dealt:
            material.keep_out_answers(material.dealt[1])
            material.fill()
        return material

    def _deal(self, material: _ShownReports) -> Iterator[tuple[str, FigureCard]]:
        """Yield the row's own cards, and then some of the other forms, in case those do not fit."""
        context, forms = material.context, self.options.forms
        # A form that is listed twice has two turns in a round, and half of its deck for each.
        decks = [material.decks.cards[form][forms[:n].count(form) :: forms.count(form)] for n, form in enumerate(forms)]
        if not any(decks):
            return
        turn = _turn(list(map(len, decks)), context.spec.ordinal % context.spec.peers, context.spec.peers)
        dealer = replace(context, spec=replace(context.spec, ordinal=turn.seat, peers=turn.players))
        for n in [turn.form, *shuffled(material.rng, range(len(forms)))]:
            cards = [decks[n][card] for card in dealer.deal(len(decks[n]), _CARDS_TRIED)]
            if forms[n] == "value" and turn.seat and dealer.in_share(self.options.unanswerable):
                absent = material.decks.cards["absent"]
                cards = [*(absent[card] for card in dealer.deal(len(absent), _CARDS_TRIED)), *cards]
            yield from ((forms[n], card) for card in cards)

    def forms(self, material: _ShownReports) -> Sequence[str]:
        """Turn the list so that the first question has the form that was dealt."""
        if not material.dealt:
            return []
        forms: list[str] = list(self.options.forms)
        turned = (forms.index(material.dealt[0]) - material.context.spec.ordinal) % len(forms)
        return forms[turned:] + forms[:turned]

    def propose(self, material: _ShownReports, form: str) -> Iterator[QuestionProposal]:
        if material.dealt and material.dealt[0] == form and not material.asked:
            yield _proposal(material, material.dealt[1])
        asked = {subject for proposal in material.asked for subject in proposal.subjects}
        is_absent = form == "value" and material.rng.random() < self.options.unanswerable
        for deck in ["absent"] * is_absent + [form]:
            for card in material.shown_cards(deck):
                if label_key(card.name.label) not in asked and material.keep_out_answers(card):
                    yield _proposal(material, card)

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        return sum(len(decks_of(corpus, side).cards[form]) for form in set(self.options.forms))

    @classmethod
    def is_lookup(cls, difficulty: Mapping[str, Any]) -> bool:
        return difficulty.get("form") == "value"

    @classmethod
    def audit_group(cls, difficulty: Mapping[str, Any]) -> str:
        return cls.name if cls.is_lookup(difficulty) else f"{cls.name} (computed)"

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str:
        return figures_proof.read_request(prompt).item


def _proposal(material: _ShownReports, card: FigureCard) -> QuestionProposal:
    question = FigureQuestion(material.context, card, {run.document: run for run in material.runs}).question()
    titles = [source.report.title for source in card.sources]
    return QuestionProposal(question, [label_key(card.name.label)], titles=titles)
