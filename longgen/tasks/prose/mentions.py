"""`mentions`: which documents name something, how many do, and in what order names first appear."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, permutations
from types import ModuleType
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import Field

from longgen.core.sampling import pick, shuffled
from longgen.core.segments import find_turns
from longgen.index.names import find_names, find_nouns, find_years
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose import mentions_proof
from longgen.tasks.prose.library import Library
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.excerpts import Excerpt
from longgen.tasks.real_text.material import QuestionProposal, excerpt_tokens
from longgen.tasks.real_text.task import (
    RealTextOptions,
    RealTextTask,
    even_target,
    instruction,
    numbers_of,
    planned_forms,
)

Subject = TypeVar("Subject", str, tuple[str, str])
MentionsForm = Literal["which", "both", "without", "count", "earliest", "latest", "order"]
_WIDESPREAD_TERMS = 250
_OTHER_TERMS = 150
_OF_TWO = ("both", "without")
_FEWEST_DOCUMENTS = 4
_MOST_SEARCHED = 300
_SEARCHED_CHARACTERS = 4000
_RECURRING_TERMS_TRIED = 120
_MOST_SHARE = 0.7
"""A term that is in more of the documents than this is no test of reading."""
_FEWEST_ORDERED = 4
_MOST_ORDERED = 16


class MentionsOptions(RealTextOptions):
    """The options of `mentions`."""

    forms: list[MentionsForm] = Field(
        ["which", "both", "count", "without", "order", "earliest", "latest"], min_length=1
    )
    """Documents with one term, with both or with only one of two; their count; the first or last by date; or the order
    in which terms first appear. Forms by date are used only where the documents are dated."""
    unanswerable: float = Field(0.05, ge=0, le=1)
    """The share of the questions that ask for documents to which the answer is "none"."""


class _TermIndex(Library):
    """Related excerpts, with the terms on which all readers would agree which of them have it."""

    def __init__(self, context: Context, budget: int, searched: int) -> None:
        super().__init__(context, budget, searched)
        self.recurring: list[str] = []

    def share_recurring(self, quotas: Sequence[int]) -> None:
        """Fill the budget with excerpts among which some terms recur, each in as many documents as its quota.

        Few terms recur in excerpts that are cut at random. Every excerpt is cut around some term, so that none stands
        out by having more of them.
        """
        size, left = self.shared_size(), self.budget
        chosen: dict[Excerpt, Excerpt] = {}
        for quota in quotas:
            found = self._recurring(quota, size, chosen)
            if (cost := sum(self.cost(own.passage) for own in found.values())) <= left:
                chosen, left = chosen | found, left - cost
        for whole in self.documents:
            if whole not in chosen and (excerpt := self._around_any_term(whole, size)):
                if (left := left - self.cost(excerpt.passage)) < 0:
                    break
                chosen[whole] = excerpt
        self.shared = shuffled(self.rng, list(chosen.values()))

    def _recurring(self, quota: int, size: int, chosen: Mapping[Excerpt, Excerpt]) -> dict[Excerpt, Excerpt]:
        """Return excerpts of `quota` new documents that share a term, or of as many as can be found."""
        best: dict[Excerpt, Excerpt] = {}
        best_text = ""
        terms = (text for whole in self.documents[:4] for text in shuffled(self.rng, self.terms_in(whole)))
        for text in islice(terms, _RECURRING_TERMS_TRIED if quota > 1 else 0):
            term, having = self.term(text), [own for own in self.having(text, quota) if own not in chosen]
            if len(having) <= len(best) or self.is_overused(text) or any(map(term.places, chosen.values())):
                continue
            found: dict[Excerpt, Excerpt] = {}
            for whole in having:
                if len(found) == quota:
                    break
                if not term.is_in_title(whole.passage.title) and (uses := list(term.sure_uses(whole))):
                    excerpt = whole.around(whole.sentence_at(pick(self.rng, uses)), size, self.rng.random())
                    if self._is_usable(excerpt):
                        found[whole] = excerpt
            if len(found) > len(best):
                best, best_text = found, text
            if len(best) == quota:
                break
        self.recurring += [best_text] if best else []
        return best

    def _around_any_term(self, whole: Excerpt, size: int) -> Excerpt | None:
        for _ in range(3):
            start = self.rng.randrange(len(whole.text))
            names = find_names(whole.text[start : start + _SEARCHED_CHARACTERS], self.language)
            place = start + (pick(self.rng, names)[0] if names else 0)
            if self._is_usable(excerpt := whole.around(whole.sentence_at(place), size, self.rng.random())):
                return excerpt
        return None

    def _is_usable(self, excerpt: Excerpt) -> bool:
        """Return whether an excerpt can be shown, and leaves the count of each recurring term as it is."""
        terms = map(self.term, self.recurring)
        clear = not any(term.places(excerpt) or term.is_in_title(excerpt.passage.title) for term in terms)
        return clear and self.can_show(excerpt.passage)

    def terms_in(self, excerpt: Excerpt) -> list[str]:
        found = find_names(excerpt.text, self.language)
        # A document with many years is a good guess for any year, so years serve only where names are hard to find.
        if self.language.term_pattern:
            found += [(at, year) for at, year in find_years(excerpt.text) if int(year) % 50]  # 1500 may be a quantity
        turns = find_turns(excerpt.text)
        found += find_nouns(excerpt.text, self.language) if turns else []
        labels = " ".join({turn.speaker or "" for turn in turns})
        texts = dict.fromkeys(text for _, text in found)
        return [text for text in texts if not labels or not self.term(text).is_in_title(labels)]

    @cached_property
    def holders(self) -> dict[str, dict[Excerpt, int]]:
        """For each term, the excerpts that have it, in order, with the offset of its first sure use."""
        counts = Counter(text for excerpt in self.shared for text in self.terms_in(excerpt))
        ranked = sorted(shuffled(self.rng, list(counts)), key=lambda text: -counts[text])
        tried = (
            self.recurring + ranked[:_WIDESPREAD_TERMS] + shuffled(self.rng, ranked[_WIDESPREAD_TERMS:])[:_OTHER_TERMS]
        )
        found = {text: self.find(text) for text in tried}
        return {text: own for text, own in found.items() if own and len(own) <= _MOST_SHARE * len(self.shared)}

    @cached_property
    def _headers(self) -> str:
        return "\n".join([self.shared_titles, *(excerpt.passage.date or "" for excerpt in self.shared)])

    def find(self, text: str) -> dict[Excerpt, int] | None:
        """Return the excerpts that have a term, or None if readers could differ on any excerpt."""
        term, found = self.term(text), {}
        if term.is_in_title(self._headers):
            return None
        for excerpt in self.shared_with(text):
            if (first := next(term.sure_uses(excerpt), None)) is None:
                return None
            found[excerpt] = first
        return found

    def nearest(self, sizes: Mapping[Subject, int], target: float) -> list[Subject]:
        """Rank subjects by how near their size is to a target, with some chance, and with the rarer ones first."""

        def distance(subject: Subject) -> float:
            first = subject if isinstance(subject, str) else subject[0]
            rarity = math.log(self.stage.corpus.commonness(self.stage.side, first) + 0.003)
            return 4 * abs(math.log((sizes[subject] + 0.5) / (target + 0.5))) + 0.8 * rarity + 2 * self.rng.random()

        return sorted(sizes, key=distance)

    def evidence(self, text: str, excerpts: Iterable[Excerpt], note: str = "note_mentions") -> list[Evidence]:
        said = self.context.note(note, term=text)
        return [own.evidence(own.quotation_at(self.holders[text][own], text), said) for own in excerpts]

    def is_established(self, text: str) -> bool:
        """Return whether a term is a name or noun that the documents use more than once, and so no passing word."""
        if text.isdigit() or (text[0].isupper() and self.language.not_a_subject.search(text)):
            return False
        sources = {own.passage.doc_id for own in self.holders[text]}
        uses = (at for own in self.documents if own.passage.doc_id in sources for at in self.term(text).sure_uses(own))
        return len(list(islice(uses, 2))) > 1

    def absent_terms(self) -> Iterator[str]:
        """Yield terms of the next related documents that none of the row's documents has."""
        for document in self.unused(4):
            terms = self.terms_in(Excerpt(self.stage.excerpt(document, self.excerpt_tokens)))
            yield from (text for text in shuffled(self.rng, terms) if self.find(text) == {})


def _ask(
    material: _TermIndex, form: str, terms: Sequence[str], gold: Any, evidence: Sequence[Evidence], how: tuple[str, str]
) -> QuestionProposal:
    """`how` holds the answer's type, and the group that says how to write it."""
    context = material.context
    text = context.say(f"ask_{form}", **dict(zip(("term", "other"), terms, strict=False)))
    conclusion = context.note("note_no_other" if evidence else "note_absent", term=terms[0])
    question = Question(text, gold, how[0], evidence, instruction(context, how[1], "rule_exact"), conclusion)
    return QuestionProposal(question, terms, terms=[material.term(term) for term in terms])


def _one_term(material: _TermIndex, form: str, target: int) -> Iterator[QuestionProposal]:
    sizes = {text: len(own) for text, own in material.holders.items() if form != "count" or len(own) == target}
    for text in material.nearest(sizes, target) if target else material.absent_terms():
        holders = material.holders.get(text, {})
        evidence = material.evidence(text, holders)
        if form == "count":
            yield _ask(material, form, [text], len(holders), evidence, ("number", "give_count"))
        else:
            gold = numbers_of(excerpt.block for excerpt in holders)
            yield _ask(material, form, [text], gold, evidence, ("documents", "give_numbers"))


def _two_terms(material: _TermIndex, form: str, target: int, none: bool) -> Iterator[QuestionProposal]:
    """Each condition must matter: leaving either out gives another answer."""
    holders = material.holders
    common = sorted((text for text in holders if len(holders[text]) > 1), key=lambda text: -len(holders[text]))[:60]
    golds = {}
    for term, other in permutations(common, 2):
        both = [excerpt for excerpt in holders[term] if excerpt in holders[other]]
        gold = both if form == "both" else [excerpt for excerpt in holders[term] if excerpt not in both]
        if len(both) < len(holders[other]) and len(gold) < len(holders[term]) and bool(gold) != none:
            golds[term, other] = gold
    sizes = {pair: len(holders[pair[0]]) if none else len(gold) for pair, gold in golds.items()}
    for term, other in material.nearest(sizes, target):
        if term not in other and other not in term:
            evidence = []
            for excerpt in holders[term]:
                evidence += material.evidence(term, [excerpt])
                evidence += material.evidence(other, [excerpt] if excerpt in holders[other] else [])
            blocks = (excerpt.block for excerpt in golds[term, other])
            yield _ask(material, form, [term, other], numbers_of(blocks), evidence, ("documents", "give_numbers"))


def _by_date(material: _TermIndex, form: str, target: int) -> Iterator[QuestionProposal]:
    """Terms in many documents would favour the oldest of all, so fewer are asked for until the gold is even."""
    for fewest in range(target, 1, -1):
        by_gold = defaultdict(list)
        for text, holders in material.holders.items():
            first, *rest = sorted(holders, key=lambda own: own.passage.date or "", reverse=form == "latest")
            dates = sorted([first.passage.date or "", (rest or [first])[0].passage.date or ""], key=len)
            if len(holders) >= fewest and not dates[1].startswith(dates[0]):
                by_gold[first].append((text, first))
        for text, first in evenly(material.rng, by_gold, len(material.shared)):
            evidence = [
                replace(own, note=material.context.note("note_dated", date=excerpt.passage.date))
                for excerpt, own in zip(
                    material.holders[text], material.evidence(text, material.holders[text]), strict=True
                )
            ]
            gold = partial(Layout.document_number, place=first.block)
            yield _ask(material, form, [text], gold, evidence, ("document", "give_number"))


def _order(material: _TermIndex, target: int) -> Iterator[QuestionProposal]:
    """Each term first appears in another document. All are rare, since a common term tends to appear early."""
    context, taken = material.context, {subject for own in material.asked for subject in own.subjects}
    by_first = defaultdict(list)
    for text, holders in material.holders.items():
        first, at = next(iter(holders.items()))
        if (
            len(holders) <= 2
            and text not in taken
            and min(material.term(text).uses(first).doubtful, default=at) >= at
            and material.is_established(text)
        ):
            by_first[first].append(text)
    for count in range(min(max(target, _FEWEST_ORDERED), _MOST_ORDERED, len(by_first)), _FEWEST_ORDERED - 1, -1):
        chosen = set(shuffled(material.rng, list(by_first))[:count])
        firsts = {pick(material.rng, by_first[own]): own for own in material.shared if own in chosen}
        evidence = [material.evidence(text, [own], "note_first_mention")[0] for text, own in firsts.items()]
        asking = context.say("ask_order", terms="; ".join(f'"{text}"' for text in shuffled(material.rng, list(firsts))))
        question = Question(
            asking, list(firsts), "sequence", evidence, instruction(context, "give_in_order", "rule_exact")
        )
        yield QuestionProposal(question, list(firsts), terms=[material.term(text) for text in firsts])


class Mentions(RealTextTask[MentionsOptions, _TermIndex]):
    """Track real names through the documents: which mention them, how many do, and which comes first."""

    name = "mentions"
    kind = "synthesis"
    options_type = MentionsOptions
    needs = (
        "several documents that share names or terms; its forms by date need dated ones, and rows of about 8k or more"
    )
    proof: ClassVar[ModuleType] = mentions_proof
    finds_words = True

    def gather(self, context: Context, budget: int) -> _TermIndex:
        side, usual = context.documents.side, excerpt_tokens(context.room)
        fitting = budget * len(side.documents) // max(side.tokens_available(1 << usual.bit_length() - 1), 1)
        material = _TermIndex(context, budget, 2 * fitting + min(20 * self.wanted(context), _MOST_SEARCHED))
        planned = planned_forms(context, self.forms(material) or [""], self.options.per_context)
        material.share_recurring([self._target(context, form, n) for n, form in enumerate(planned)])
        return material

    def forms(self, material: _TermIndex) -> Sequence[str]:
        dated = all(excerpt.passage.date for excerpt in material.documents)
        return [form for form in self.options.forms if dated or form not in ("earliest", "latest")]

    def _target(self, context: Context, form: str, question: int) -> int:
        """Return how many documents a question's term should be in. A new draw keeps it, so hard ones stay common."""
        wanted = self.wanted(context)
        if form == "count":  # every count is as likely as the next, so that none is a good guess
            low, high = 0, 2 * wanted + 1
        elif form in _OF_TWO:
            low, high = wanted, 2 * wanted
        else:
            low, high = wanted, 5 * wanted // 3
        return even_target(context, question, low, high)

    def propose(self, material: _TermIndex, form: str) -> Iterator[QuestionProposal]:
        if len(material.shared) < _FEWEST_DOCUMENTS:
            return iter(())
        target = self._target(material.context, form, len(material.asked))
        none = material.rng.random() < self.options.unanswerable
        if form == "count":
            return _one_term(material, form, target)
        if form == "which":
            return _one_term(material, form, 0 if none else target)
        if form in _OF_TWO:
            return _two_terms(material, form, target, none)
        return _order(material, target) if form == "order" else _by_date(material, form, target)
