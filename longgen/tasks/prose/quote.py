"""`quote`: questions that are answered by finding one place in the real text."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from types import ModuleType
from typing import ClassVar, Literal, NamedTuple

import regex
from pydantic import Field

from longgen.core.sampling import between, pick, shuffled
from longgen.index.annotations.quotable import width
from longgen.index.names import find_figures, find_names, find_nouns
from longgen.scoring.values import words
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose import quote_proof
from longgen.tasks.real_text.excerpts import Excerpt, Sentence
from longgen.tasks.real_text.material import Material, QuestionProposal
from longgen.tasks.real_text.proof_tools import BLANK
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction

QuoteForm = Literal["blank", "source", "following", "chain"]
_CONTEXT = 12
"""The fewest characters that must stand on each side of a blank."""
_MOST_USES = 12
_TWO_WORDS_BEFORE = regex.compile(r"(?r)(?<= )\p{Ll}+ \p{Ll}+(?= \Z)")


class QuoteOptions(RealTextOptions):
    """The options of `quote`."""

    forms: list[QuoteForm] = Field(["blank", "source", "following", "chain"], min_length=1)
    """Fill a blank, name a sentence's document, quote what follows the n-th use of a term, or follow a name."""
    hops: int = Field(1, ge=1, le=4)
    """In a `chain`, how many times a name leads to the next document."""


class _Use(NamedTuple):
    excerpt: Excerpt
    at: int

    @property
    def sentence(self) -> Sentence:
        return self.excerpt.sentence_at(self.at)


class _Quotable(Material):
    """Related excerpts, with the places of their names and figures."""

    @cached_property
    def names(self) -> dict[str, list[_Use]]:
        return self._places(lambda text: find_names(text, self.language))

    @cached_property
    def blanks(self) -> dict[str, list[_Use]]:
        found = self._places(find_figures) | self.names
        # Speech has few names, so there its nouns are asked about as well.
        return (
            found
            if len(found) > 3 * len(self.shared)
            else self._places(partial(find_nouns, language=self.language)) | found
        )

    def _places(self, find: Callable[[str], list[tuple[int, str]]]) -> dict[str, list[_Use]]:
        places = defaultdict(list)
        for excerpt in self.shared:
            for at, text in find(excerpt.text):
                places[text].append(_Use(excerpt, at))
        return dict(places)

    def in_any_title(self, text: str) -> bool:
        return self.term(text).is_in_title(self.shared_titles)

    def sure_uses(self, text: str) -> list[_Use]:
        """Return all the uses of a term, in order, or none if a reader could count them otherwise."""
        found: list[_Use] = []
        for excerpt in () if self.in_any_title(text) else self.shared_with(text):
            if (uses := self.term(text).uses(excerpt)).doubtful:
                return []
            found += (_Use(excerpt, at) for at in uses.sure)
        return found

    def cloze(self, place: _Use, text: str) -> tuple[str, str] | None:
        """Return the plain sentence around a term with a blank for it, and a part of it that stands nowhere else."""
        sentence, term = place.sentence, self.term(text)
        if not place.excerpt.can_quote(sentence) or place.at not in term.sure_uses(place.excerpt):
            return None
        before, _, after = sentence.text.partition(text)
        if min(width(before), width(after) + _CONTEXT - 1) < _CONTEXT or term.is_in_title(f"{before} {after}"):
            return None
        longer = max(before, after, key=len).strip()
        return (before + BLANK + after, longer) if self.count_flat(longer) == 1 and width(longer) > 30 else None


def _blank(text: _Quotable) -> Iterator[QuestionProposal]:
    # Each distinct term is as likely as any other, however often it is used.
    context = text.context
    for answer in shuffled(text.rng, list(text.blanks)):
        place = pick(text.rng, text.blanks[answer])
        if not text.in_any_title(answer) and (found := text.cloze(place, answer)):
            evidence = [place.excerpt.evidence(place.sentence, context.note("note_blank", term=answer))]
            asking = context.say("ask_blank", text=found[0])
            question = Question(asking, answer, "quotation", evidence, instruction(context, "give_words"))
            question.scoring = {"aliases": [found[0].replace(BLANK, answer)]}  # models often write it filled in
            yield QuestionProposal(question, [answer, place.sentence.text], [answer], phrases=[found[1]])


def _source(text: _Quotable) -> Iterator[QuestionProposal]:
    context = text.context
    for excerpt in shuffled(text.rng, text.shared):
        title = {word[:5] for word in words(excerpt.passage.title) if len(word) > 2} - text.language.function_words
        for sentence in shuffled(text.rng, excerpt.quotable):
            named = find_names(sentence.text, text.language) or find_nouns(sentence.text, text.language)
            if (
                named
                and not title & {word[:5] for word in words(sentence.text)}
                and text.count_flat(sentence.text) == 1
            ):
                asking, evidence = context.say("ask_source", text=sentence.text), [excerpt.evidence(sentence)]
                gold = partial(Layout.document_number, place=excerpt.block)
                question = Question(asking, gold, "document", evidence, instruction(context, "give_number"))
                yield QuestionProposal(question, [sentence.text, excerpt.block], phrases=[sentence.text])
                break


def _following(text: _Quotable, wanted: int) -> Iterator[QuestionProposal]:
    """The first and the last use are never asked for, since finding those takes no counting."""
    context = text.context
    for name in shuffled(text.rng, [name for name, places in text.names.items() if len(places) > 1]):
        uses = text.sure_uses(name)
        apart = len({use.excerpt for use in uses}) > 1 and len({(use.excerpt, use.sentence) for use in uses}) == len(
            uses
        )
        whole = all(name in use.sentence.text for use in uses)  # a text with no stops may be cut inside a name
        if not (apart and whole) or not 3 <= len(uses) <= max(_MOST_USES, 2 * wanted):
            continue
        number = between(text.rng, 2, len(uses) - 1)
        excerpt, own = uses[number - 1].excerpt, uses[number - 1].sentence
        after = excerpt.sentence_at(own.end) if own.end < len(excerpt.text) else None
        if (
            not after
            or "\n\n" in excerpt.text[own.end : after.start]
            or after.text[-1].isalpha()
            or own.text[-1].isalpha()
        ):
            continue
        if excerpt.can_quote(own, 400) and excerpt.can_quote(after) and unicodedata.category(own.text[-1]) == "Po":
            notes = [context.note("note_use", number=n) for n in range(1, number + 1)]
            evidence = [use.excerpt.evidence(use.sentence, note) for use, note in zip(uses, notes[:-1], strict=False)]
            evidence.append(excerpt.block.span(own.start, after.end, notes[-1]))
            asking, rules = context.say("ask_following", term=name, number=number), ("give_sentence", "rule_exact")
            question = Question(asking, after.text, "quotation", evidence, instruction(context, *rules))
            yield QuestionProposal(question, [name, after.text], [after.text[:40], after.text[-40:]], [text.term(name)])


def _other_use(text: _Quotable, name: str, excerpt: Excerpt) -> _Use | None:
    """Return a name's first use in the only other document that has it."""
    if sum(own is not excerpt for own in text.shared_with(name)) != 1:
        return None
    return next((use for use in text.sure_uses(name) if use.excerpt is not excerpt), None)


def _next_hop(text: _Quotable, excerpt: Excerpt, seen: Sequence[Excerpt]) -> tuple[str, str, _Use, _Use] | None:
    """Return two words that point at a name only within this document, the name, its place and where it leads."""
    for at, name in shuffled(text.rng, find_names(excerpt.text, text.language)):
        lead = _TWO_WORDS_BEFORE.search(excerpt.text, max(at - 40, 0), at)
        is_name = " " not in name and not text.language.not_a_subject.search(name)
        if lead and is_name and excerpt.flat.count(lead[0]) == 1 and text.count_flat(f" {lead[0]} ") > 2:
            onward = _other_use(text, name, excerpt)
            if onward and onward.excerpt not in seen:
                return lead[0], name, _Use(excerpt, at), onward
    return None


def _chain(text: _Quotable, hops: int) -> Iterator[QuestionProposal]:
    context = text.context
    for first in shuffled(text.rng, list(text.names)):
        start = pick(text.rng, text.names[first])
        if text.language.not_a_subject.search(first):
            continue
        if not (onward := _other_use(text, first, start.excerpt)) or not (found := text.cloze(start, first)):
            continue
        steps, parts = [(first, start, onward)], [context.say("ask_chain", text=found[0])]
        while len(steps) < hops and (hop := _next_hop(text, steps[-1][2].excerpt, [s[1].excerpt for s in steps])):
            parts.append(context.say("hop", text=hop[0]))
            steps.append(hop[1:])
        if len(steps) < hops:
            continue
        evidence: dict[tuple[Excerpt, Sentence], Evidence] = {}
        for name, *places in steps:
            for place, note in zip(places, ("note_blank", "note_leads"), strict=True):
                quoted = place.excerpt.quotation_at(place.at, name)
                evidence[place.excerpt, quoted] = place.excerpt.evidence(quoted, context.note(note, term=name))
        names, gold = [name for name, _, _ in steps], partial(Layout.document_number, place=steps[-1][2].excerpt.block)
        asking = " ".join([*parts, context.say("chain_end")])
        question = Question(asking, gold, "document", list(evidence.values()), instruction(context, "give_number"))
        question.difficulty = {"hops": hops}
        yield QuestionProposal(question, [*names, start.sentence.text], names, list(map(text.term, names)), [found[1]])


class Quote(RealTextTask[QuoteOptions, _Quotable]):
    """Find a place in the real text: fill a sentence's blank, cite it, or follow a name to another document."""

    name = "quote"
    kind = "retrieval"
    options_type = QuoteOptions
    needs = "prose in whole sentences, with names or figures in them"
    proof: ClassVar[ModuleType] = quote_proof

    def gather(self, context: Context, budget: int) -> _Quotable:
        text = _Quotable(context, budget)
        text.share_related()
        return text

    def forms(self, material: _Quotable) -> Sequence[str]:
        return self.options.forms if len(material.shared) > 2 else []

    def propose(self, material: _Quotable, form: str) -> Iterator[QuestionProposal]:
        if form == "following":
            return _following(material, self.wanted(material.context))
        if form == "chain":
            return _chain(material, self.options.hops)
        return _blank(material) if form == "blank" else _source(material)
