"""`mentions`: which documents name something, how many do, and in what order names first appear."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise, permutations
from types import ModuleType
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from longgen.core.sampling import between, shuffled
from longgen.index.annotations.terms import DESCRIPTIVE, UNFIT
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose import mentions_proof, mentions_reasons
from longgen.tasks.prose.selection import ANNOTATIONS, Selection, count_subjects
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.excerpts import Excerpt, IndexedExcerpt
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.task import (
    RealTextOptions,
    RealTextTask,
    even_target,
    evidence_wanted,
    instruction,
    numbers_of,
    planned_forms,
)

MentionsForm = Literal["which", "both", "without", "count", "earliest", "latest", "order"]
_OF_TWO = ("both", "without")
_FEWEST_DOCUMENTS, _FEWEST_WHOLE_DOCUMENTS = 4, 6
_FEWEST_DATED = 9
"""A row with room for fewer documents with a term seldom allows a question by date that has no good guess."""
_MOST_TRIED, _MOST_PAIRED = 30, 12
_FEWEST_ORDERED = 4
_MOST_ORDERED = 16
_TERMS_TRIED, _WHOLE_TERMS_TRIED = 4, 12
_MOST_USES = 2
"""A term with more uses in a whole document would tend to come early."""


class MentionsOptions(RealTextOptions):
    """The options of `mentions`."""

    forms: list[MentionsForm] = Field(
        ["which", "both", "count", "without", "order", "earliest", "latest"], min_length=1
    )
    """Documents with one term, with both or with only one of two; their count; the first or last by date; or the order
    in which terms first appear. Forms by date are used only where the documents are dated."""
    unanswerable: float = Field(0.05, ge=0, le=1)
    """The share of the questions that ask for documents to which the answer is "none"."""


class _QuestionAim(NamedTuple):
    """What a question aims at: the size of its answer, whether that is "none", and the terms that were cut around."""

    target: int
    is_none: bool
    terms: tuple[str, ...] = ()


class _Stretch(NamedTuple):
    """The sentences `first:last` of an excerpt, as the index numbers them."""

    excerpt: IndexedExcerpt
    first: int
    last: int


class _MentionsSelection(Selection):
    """Excerpts among which each question's terms recur."""

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.names, self.plans = self.subjects(DESCRIPTIVE), list[_QuestionAim]()
        if self.stage.whole:
            self.fill()
        self.most_documents = len(self.chosen) * 2 // 3 if self.stage.whole else self.most_holders
        self.is_dated = bool(self.corpus.passage(self.stage.anchor, 1).date)
        self._holders: dict[str, dict[Excerpt, int] | None] = {}

    def plan(self, form: str, low: int, high: int, is_none: bool) -> None:
        """Add excerpts for a question whose term should be in `low` to `high` of them.

        The term is dealt whatever the number is, since a common term would otherwise give a high count away.
        """
        if form != "order" or not self.stage.whole:
            high = min(self.names.most_documents(high), self.most_documents)
        target = even_target(self.context, len(self.plans), min(low, high), high) * (form != "which" or not is_none)
        self.plans.append(_QuestionAim(target, is_none))
        if form == "order" or target > self.most_holders:
            return
        if self.stage.whole:  # the target is 0, and the term is one that the documents lack
            absent = islice(self.deal(self.names, self.most_documents), 1)
            self.plans[-1] = _QuestionAim(target, is_none, tuple(map(self.terms.text, absent)))
            return
        for term in self.deal(self.names, high):
            added = self._add_term(term, target, target if form == "count" else min(target, max(low, 2)))
            if added is None:
                continue
            other = self._add_other(added, form, is_none) if form in _OF_TWO else []
            self.plans[-1] = _QuestionAim(target, is_none, tuple(map(self.terms.text, [term, *other])))
            return

    def _add_term(self, number: int, wanted: int, fewest: int) -> list[IndexedExcerpt] | None:
        term = self.term(self.terms.text(number))
        added = self.add_uses(
            number, self.names, wanted, fewest, lambda excerpt, _: term.first_use(excerpt) is not None
        )
        if len(added) < fewest:
            return None
        self.kept_out.append(term)
        return added

    def _add_other(self, holders: Sequence[IndexedExcerpt], form: str, is_none: bool) -> list[int]:
        """Find a second term that about half the first one's excerpts have, and add some that have it alone."""
        counts = Counter(chain.from_iterable(set(self.terms.in_sentences(e.first, e.last)) for e in holders))
        shared = sorted(term for term, count in counts.items() if 1 < count < len(holders))
        fitting = shuffled(
            self.rng, list(filter(self.is_subject, shared)) or list(filter(self.is_subject, sorted(counts)))
        )
        fitting.sort(
            key=lambda term: (abs(counts[term] - len(holders) / 2), self.terms.commonness(term) < len(holders))
        )
        for other in self.deal(self.names, 2) if is_none and form == "both" else fitting[:_MOST_TRIED]:
            term = self.term(self.terms.text(other))
            near = list(filter(term.is_near, self.chosen))
            is_clear = all(term.first_use(excerpt) is not None for excerpt in near) and term not in self.kept_out
            if is_clear and self._add_term(other, between(self.rng, 1, max(len(holders) // 2, 1)), 1):
                self.remove(excerpt for excerpt in holders if is_none and form == "without" and excerpt not in near)
                return [other]
        return []

    def is_subject(self, term: int) -> bool:
        """Return whether a term is as good a subject as those that are dealt."""
        return self.terms.grades[term] >= self.names.grade

    def holders(self, text: str) -> dict[Excerpt, int] | None:
        """Return the excerpts that have a term with its first offsets, or None if readers could differ on any."""
        if text not in self._holders:
            term = self.term(text)
            found = {excerpt: term.first_use(excerpt) for excerpt in filter(term.is_near, self.shared)}
            is_everywhere = len(found) > self.most_documents + 1 or 1 < len(found) == len(self.shared)
            is_fair = None not in found.values() and not is_everywhere and not (self.tail and term.places(self.tail))
            self._holders[text] = {excerpt: at for excerpt, at in found.items() if at is not None} if is_fair else None
        return self._holders[text]

    def recurring(self, target: int) -> Iterator[str]:
        """Yield the next question's own term, then those that are in about `target` excerpts, the rarer ones first."""
        yield from self.plans[len(self.asked)].terms[:1]

        def distance(term: int) -> float:
            misfit = abs(math.log((len(self.listed[term]) + 0.5) / (target + 0.5)))
            return 4 * misfit + 0.8 * math.log(self.terms.commonness(term) + 5) + 2 * self.rng.random()

        yield from map(self.terms.text, sorted(filter(self.is_subject, self.listed), key=distance)[:_MOST_TRIED])

    def evidence(self, text: str, excerpts: Iterable[Excerpt], note: str = "note_mentions") -> list[Evidence]:
        """Return the sentence with a term's first use in each of some excerpts."""
        said, offsets = self.context.note(note, term=text), self.holders(text) or {}
        return [excerpt.evidence(excerpt.quotation_at(offsets[excerpt], text), said) for excerpt in excerpts]


def _ask(
    material: _MentionsSelection,
    form: str,
    terms: Sequence[str],
    gold: Any,
    evidence: Sequence[Evidence],
    how: tuple[str, str],
    reasons: Callable[[Citations], str],
) -> QuestionProposal:
    """`how` holds the answer's type, and the group that says how to write it."""
    context = material.context
    text = context.say(f"ask_{form}", **dict(zip(("term", "other"), terms, strict=False)))
    conclusion = context.note("note_no_other" if evidence else "note_absent", term=terms[0])
    question = Question(
        text, gold, how[0], evidence, instruction(context, how[1], "rule_exact"), conclusion, subject=terms[0]
    )
    question.reasons = reasons
    return QuestionProposal(question, terms, terms=[material.term(term) for term in terms])


def _one_term(material: _MentionsSelection, form: str, target: int) -> Iterator[QuestionProposal]:
    for text in material.recurring(target):
        if (holders := material.holders(text)) is None:
            continue
        if form == "count" and len(holders) == target:
            uses = material.evidence(text, holders)
            reasons = partial(mentions_reasons.count, text, uses)
            yield _ask(material, form, [text], target, uses, ("number", "give_count"), reasons)
        elif form == "which" and bool(holders) == bool(target):
            gold = numbers_of(excerpt.block for excerpt in holders)
            uses = material.evidence(text, holders)
            reasons = partial(mentions_reasons.which, text, uses)
            yield _ask(material, form, [text], gold, uses, ("documents", "give_numbers"), reasons)


def _two_terms(material: _MentionsSelection, form: str, plan: _QuestionAim) -> Iterator[QuestionProposal]:
    """Each condition must matter: leaving either out gives another answer."""

    def pairs() -> Iterator[tuple[str, ...]]:
        yield from [plan.terms] * (len(plan.terms) == 2)
        yield from shuffled(material.rng, list(permutations(islice(material.recurring(plan.target), _MOST_PAIRED), 2)))

    for term, other in pairs():
        holders, others = material.holders(term), material.holders(other)
        if not holders or not others or term in other or other in term:
            continue
        gold = [excerpt for excerpt in holders if (excerpt in others) == (form == "both")]
        if others.keys() - holders.keys() and len(gold) < len(holders) and bool(gold) != plan.is_none:
            uses = [material.evidence(term, [e]) + material.evidence(other, {e} & others.keys()) for e in holders]
            numbers, evidence = numbers_of(excerpt.block for excerpt in gold), list(chain.from_iterable(uses))
            reasons = partial(mentions_reasons.two_terms, form, (term, other), uses)
            yield _ask(material, form, [term, other], numbers, evidence, ("documents", "give_numbers"), reasons)


def _first_by_date(excerpts: Iterable[Excerpt], form: str) -> Excerpt | None:
    """Return the earliest or the latest of two or more excerpts, unless another may be from the same day."""
    ordered = sorted(excerpts, key=lambda excerpt: excerpt.passage.date or "", reverse=form == "latest")
    dates = sorted((excerpt.passage.date or "" for excerpt in ordered[:2]), key=len)
    return ordered[0] if len(dates) == 2 and not dates[1].startswith(dates[0]) else None


def _by_date(material: _MentionsSelection, form: str, target: int) -> Iterator[QuestionProposal]:
    """Terms in many documents would favour the oldest of all, so fewer are asked for until the gold is even."""
    is_dated = all(excerpt.passage.date for excerpt in material.shared)
    listed = [(term, found) for term, found in material.listed.items() if len(found) > 1 and material.is_subject(term)]
    firsts = [(term, len(found), _first_by_date(found, form)) for term, found in listed if is_dated]
    for fewest in range(target, 1, -1):
        by_gold = defaultdict(list)
        for term, count, first in firsts:
            if first and count >= fewest:
                by_gold[first].append((term, first))
        for term, first in evenly(
            material.rng, by_gold, len(material.shared), lambda one: -material.terms.commonness(one[0])
        ):
            text = material.terms.text(term)
            if (holders := material.holders(text)) and _first_by_date(holders, form) is first:
                evidence = [
                    replace(span, note=material.context.note("note_dated", date=excerpt.passage.date))
                    for excerpt, span in zip(holders, material.evidence(text, holders), strict=True)
                ]
                gold = partial(Layout.document_number, place=first.block)
                dated = sorted(zip(holders, evidence, strict=True), key=lambda pair: pair[0].passage.date or "")
                uses = [use for _, use in (dated if form == "earliest" else reversed(dated))]
                reasons = partial(mentions_reasons.by_date, form, text, uses)
                yield _ask(material, form, [text], gold, evidence, ("document", "give_number"), reasons)


def _first_appearing(material: _MentionsSelection, part: _Stretch, taken: Collection[Hashable]) -> str | None:
    """Return a term that first appears in a stretch. It is rare in the row, since a common one tends to come early."""
    terms, (excerpt, first, last) = material.terms, part
    named = shuffled(material.rng, [term for term in terms.in_sentences(first, last) if terms.grades[term] > UNFIT])
    start = excerpt.passage.cuts.item(first - excerpt.first - 1) if first > excerpt.first else 0
    tried = _WHOLE_TERMS_TRIED if material.stage.whole else _TERMS_TRIED
    for text in map(terms.text, sorted(dict.fromkeys(named), key=terms.grades.__getitem__, reverse=True)[:tried]):
        holders = None if text in taken else material.holders(text)
        if holders and len(holders) <= 2 and next(iter(holders)) is excerpt:
            places = material.term(text).places(excerpt)
            if places[0] >= holders[excerpt] >= start and (len(places) <= _MOST_USES or not material.stage.whole):
                return text
    return None


def _stretches(material: _MentionsSelection) -> list[_Stretch]:
    """Return the row's excerpts in order, with whole documents split into stretches of the usual size."""
    found = []
    for excerpt in material.chosen:
        count = max(material.cost(excerpt.passage) // material.excerpt_tokens, 1) if material.stage.whole else 1
        edges = (excerpt.first + (excerpt.last - excerpt.first) * n // count for n in range(count + 1))
        found += [_Stretch(excerpt, first, last) for first, last in pairwise(edges)]
    return found


def _order(material: _MentionsSelection, target: int) -> Iterator[QuestionProposal]:
    context, taken = material.context, {subject for proposal in material.asked for subject in proposal.subjects}
    stretches = _stretches(material)
    found = ((part, _first_appearing(material, part, taken)) for part in shuffled(material.rng, stretches))
    chosen = list(islice((pair for pair in found if pair[1]), min(max(target, _FEWEST_ORDERED), _MOST_ORDERED)))
    for count in range(len(chosen), _FEWEST_ORDERED - 1, -1):
        texts = dict(chosen[:count])
        firsts = {text: part.excerpt for part in stretches if (text := texts.get(part))}
        evidence = [material.evidence(text, [excerpt], "note_first_mention")[0] for text, excerpt in firsts.items()]
        asking = context.say("ask_order", terms="; ".join(f'"{text}"' for text in texts.values()))
        question = Question(
            asking, list(firsts), "sequence", evidence, instruction(context, "give_in_order", "rule_exact")
        )
        question.reasons = partial(mentions_reasons.order, list(firsts), evidence)
        yield QuestionProposal(question, list(firsts), terms=[material.term(text) for text in firsts])


class Mentions(RealTextTask[MentionsOptions, _MentionsSelection]):
    """Track real names through the documents: which mention them, how many do, and which comes first."""

    name = "mentions"
    kind = "synthesis"
    options_type = MentionsOptions
    annotations = ANNOTATIONS
    needs = (
        "several documents that share names or terms; its forms by date need dated ones, and rows of about 8k or more"
    )
    proof: ClassVar[ModuleType] = mentions_proof
    reads_whole_row = False
    finds_words = True

    def gather(self, context: Context, budget: int) -> _MentionsSelection:
        material, wanted = _MentionsSelection(context, budget), self.wanted(context)
        for form in planned_forms(context, self.forms(material), self.options.per_context):
            # Every count is as likely as the next, so that none is a good guess.
            low, high = (
                (0, 2 * wanted + 1) if form == "count" else (wanted, 2 * wanted if form in _OF_TWO else 5 * wanted // 3)
            )
            material.plan(form, low, high, material.rng.random() < self.options.unanswerable)
        if not material.stage.whole:
            material.fill()
        return material

    def forms(self, material: _MentionsSelection) -> Sequence[str]:
        if material.stage.whole and len(material.shared) < _FEWEST_WHOLE_DOCUMENTS:
            return [form for form in self.options.forms if form == "order"]
        undated = [form for form in self.options.forms if form not in ("earliest", "latest")]
        has_room = material.most_documents >= _FEWEST_DATED or not undated
        return self.options.forms if material.is_dated and has_room else undated

    def propose(self, material: _MentionsSelection, form: str) -> Iterator[QuestionProposal]:
        has_too_few = len(material.shared) < _FEWEST_DOCUMENTS and not material.stage.whole
        if has_too_few or len(material.asked) >= len(material.plans):
            return iter(())
        plan = material.plans[len(material.asked)]
        if form in ("count", "which"):
            return _one_term(material, form, plan.target)
        if form in _OF_TWO:
            return _two_terms(material, form, plan)
        return _order(material, plan.target) if form == "order" else _by_date(material, form, plan.target)

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        documents = 2 * evidence_wanted(self.options, length)
        return len(set(self.options.forms)) * count_subjects(corpus, side, DESCRIPTIVE, documents, quotable=False)
