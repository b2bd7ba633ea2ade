"""`quote`: questions that are answered by finding one place in the real text."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from types import ModuleType
from typing import ClassVar, Literal, NamedTuple

import numpy as np
import regex
from pydantic import Field

from longgen.core.sampling import between, pick, shuffled
from longgen.index.annotations.terms import DESCRIPTIVE, PROPER, Subjects
from longgen.index.corpus import Corpus
from longgen.index.names import find_figures
from longgen.index.side import Side
from longgen.index.text_width import width
from longgen.scoring.values import words
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose import quote_proof, quote_reasons
from longgen.tasks.prose.selection import ANNOTATIONS, Selection, count_subjects
from longgen.tasks.real_text.excerpts import Excerpt, IndexedExcerpt, Sentence
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.proof_tools import BLANK
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction, planned_forms
from longgen.tasks.real_text.terms import Phrase
from longgen.wording.languages import Language

QuoteForm = Literal["blank", "source", "following", "chain"]
_CONTEXT = 12
"""The fewest characters that must stand on each side of a blank."""
_FEWEST_USES, _MOST_USES = 3, 12
_FEWEST_WHOLE_DOCUMENTS = 5
_FAR_APART = 4000
"""Uses that are all in one document must span so many characters."""
_FIGURE_SHARE = 0.5
"""How often the blank is a figure, in a sentence that has one."""
_TWO_WORDS_BEFORE = regex.compile(r"(?r)(?<= )\p{Ll}+ \p{Ll}+(?= \Z)")


class QuoteOptions(RealTextOptions):
    """The options of `quote`."""

    forms: list[QuoteForm] = Field(["blank", "source", "following", "chain"], min_length=1)
    """Fill a blank, name a sentence's document, quote what follows the n-th use of a term, or follow a name."""
    hops: int = Field(1, ge=1, le=4)
    """In a `chain`, how many times a name leads to the next document."""


class _Use(NamedTuple):
    excerpt: IndexedExcerpt
    at: int

    @property
    def sentence(self) -> Sentence:
        return self.excerpt.sentence_at(self.at)


class _QuoteSelection(Selection):
    """Excerpts in which each question has a name to ask about.

    Attributes:
        planned: For each question, the name that was dealt to it with an excerpt and a sentence that have it, if any.
    """

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self.planned: list[list[tuple[int, IndexedExcerpt, int]]] = []

    def plan(self, form: str, wanted: int, hops: int) -> None:
        """Add the excerpts that a question of some form needs, around a name that no other row is dealt."""
        subjects = self.subjects(PROPER if form == "chain" else DESCRIPTIVE, quotable=True)
        needed = {"following": between(self.rng, _FEWEST_USES, wanted + 2), "chain": 2}.get(form, 1)
        needed = min(subjects.most_documents(needed), self.most_holders)
        self.planned.append(found := list[tuple[int, IndexedExcerpt, int]]())

        def suits(_document: int, sentence: int) -> bool:
            return all(self.quotable[sentence : sentence + 1 + (form == "following")])

        def accepts(name: int, excerpt: IndexedExcerpt, sentence: int) -> bool:
            term = self.term(self.terms.text(name))
            if term.is_in_header(excerpt) or (needed > 1 and term.uses(excerpt).doubtful):
                return False
            if form == "following" and (sentence + 1 == excerpt.last or len(term.uses(excerpt).sure) > 2):
                return False
            if form == "source" and _shares_a_word(excerpt, excerpt.sentence(sentence), self.language):
                return False
            if form in ("blank", "chain") and not found and not self.with_blank(excerpt, sentence, term.text):
                return False
            found.append((name, excerpt, sentence))
            return True

        for name in self.deal(subjects, needed + needed // 2) if needed else ():
            if added := self.add_uses(name, subjects, needed, min(needed, _FEWEST_USES), partial(accepts, name), suits):
                found[:] = [use for use in found if use[1] in added]
                self.kept_out += [self.term(self.terms.text(name))] * (needed > 1)
                for _ in range(hops - 1 if form == "chain" else 0):
                    added = added and self._plan_hop(added[-1], subjects)
                return
            found.clear()

    def _plan_hop(self, start: IndexedExcerpt, subjects: Subjects) -> list[IndexedExcerpt]:
        for name, _, _ in self.pointers(start):
            term = self.term(self.terms.text(name))
            if not any(term.is_near(excerpt) for excerpt in self.chosen if excerpt is not start) and (
                added := self.add_uses(name, subjects, 1, 1, lambda excerpt, _: not term.uses(excerpt).doubtful)  # noqa: B023
            ):
                self.kept_out.append(term)
                return added
        return []

    def names(self, documents: int = 1) -> Iterator[tuple[int, IndexedExcerpt, int]]:
        """Yield names with an excerpt and a quotable sentence that have them: the next question's own, then others.

        The others are in at least so many `documents`.
        """
        yield from self.planned[len(self.asked)][:1]
        terms, least = self.terms, self.subjects(DESCRIPTIVE, quotable=True).grade
        # Each distinct name is as likely as any other, however often it is used.
        fitting = [
            name for name, found in self.listed.items() if len(found) >= documents and terms.grades[name] >= least
        ]
        for name in shuffled(self.rng, fitting):
            excerpt = pick(self.rng, self.listed[name])
            low, high = terms.first_use[excerpt.first], terms.first_use[excerpt.last]
            uses = np.flatnonzero(np.asarray(terms.term_of[low:high]) == name)
            sentence = terms.sentence_of[low + pick(self.rng, uses.tolist())]
            if self.quotable[sentence]:
                yield name, excerpt, sentence

    def sure_uses(self, text: str) -> list[_Use]:
        """Return all the uses of a term, in order, or none if a reader could count them otherwise."""
        term, found = self.term(text), list[_Use]()
        for excerpt in filter(term.is_near, self.chosen):
            if term.is_in_header(excerpt) or (uses := term.uses(excerpt)).doubtful:
                return []
            found += (_Use(excerpt, at) for at in uses.sure)
        return found

    def with_blank(self, excerpt: IndexedExcerpt, number: int, text: str) -> tuple[str, str] | None:
        """Return a sentence with a blank for a term, and the longer of the parts around it."""
        sentence, term = excerpt.sentence(number), self.term(text)
        before, found, after = sentence.text.partition(text)
        if (
            not found
            or min(width(before), width(after) + _CONTEXT - 1) < _CONTEXT
            or term.is_in_title(f"{before} {after}")
        ):
            return None
        longer = max(before, after, key=len).strip()
        is_clear = width(longer) > 30 and term.stands_alone(sentence.text, len(before), len(before) + len(text))
        return (before + BLANK + after, longer) if is_clear else None

    def pointers(self, excerpt: IndexedExcerpt) -> Iterator[tuple[int, str, int]]:
        """Yield one-word names with the two words before them, which the excerpt has only there, and their offsets."""
        for name in shuffled(self.rng, self.terms.in_sentences(excerpt.first, excerpt.last)):
            text = self.terms.text(name)
            if self.terms.grades[name] == PROPER and " " not in text:
                at = next(self.term(text).sure_uses(excerpt), 0)
                lead = _TWO_WORDS_BEFORE.search(excerpt.text, max(at - 40, 0), at)
                if lead and Phrase(lead[0]).count(excerpt.text) == 1:
                    yield name, lead[0], at


def _shares_a_word(excerpt: Excerpt, sentence: Sentence, language: Language) -> bool:
    """Return whether a sentence has a word of its document's title, which would give the document away."""
    title = {word[:5] for word in words(excerpt.passage.title) if len(word) > 2} - language.function_words
    lower = sentence.text.lower()
    return any(word in lower for word in title) and not title.isdisjoint(word[:5] for word in words(lower))


def _blank(text: _QuoteSelection) -> Iterator[QuestionProposal]:
    context = text.context
    for name, excerpt, number in text.names():
        sentence = excerpt.sentence(number)
        figures = find_figures(sentence.text) if text.rng.random() < _FIGURE_SHARE else []
        for answer in [*(figure for _, figure in shuffled(text.rng, figures)), text.terms.text(name)]:
            found = text.with_blank(excerpt, number, answer)
            if found and not any(map(text.term(answer).is_in_header, text.chosen)) and text.count_flat(found[1]) == 1:
                evidence = [excerpt.evidence(sentence, context.note("note_blank", term=answer))]
                asking = context.say("ask_blank", text=found[0])
                question = Question(
                    asking, answer, "quotation", evidence, instruction(context, "give_words"), subject=answer
                )
                question.scoring = {"aliases": [sentence.text]}  # models often write it filled in
                yield QuestionProposal(question, [answer, sentence.text], [answer], phrases=[found[1]])


def _source(text: _QuoteSelection) -> Iterator[QuestionProposal]:
    context = text.context
    for name, excerpt, number in text.names():
        sentence = excerpt.sentence(number)
        if not _shares_a_word(excerpt, sentence, text.language) and text.count_flat(sentence.text) == 1:
            asking, evidence = context.say("ask_source", text=sentence.text), [excerpt.evidence(sentence)]
            gold = partial(Layout.document_number, place=excerpt.block)
            question = Question(asking, gold, "document", evidence, instruction(context, "give_number"))
            question.subject = text.terms.text(name)
            yield QuestionProposal(question, [sentence.text, excerpt.block], phrases=[sentence.text])


def _sentence_after(excerpt: Excerpt, sentence: Sentence) -> Sentence | None:
    """Return the next sentence of the same paragraph, if any reader would say that it is that."""
    if sentence.end == len(excerpt.text) or unicodedata.category(sentence.text[-1]) != "Po":
        return None
    after = excerpt.sentence_at(sentence.end)
    is_next = "\n\n" not in excerpt.text[sentence.end : after.start] and not after.text[-1].isalpha()
    return after if is_next and excerpt.can_quote(sentence, 400) and excerpt.can_quote(after) else None


def _following(text: _QuoteSelection, wanted: int) -> Iterator[QuestionProposal]:
    """The first and the last use are never asked for, since finding those takes no counting."""
    context = text.context
    for name in (text.terms.text(name) for name, _, _ in text.names(1 if text.stage.whole else 2)):
        uses = text.sure_uses(name)
        if not _FEWEST_USES <= len(uses) <= max(_MOST_USES, 2 * wanted):
            continue
        if uses[0].excerpt is uses[-1].excerpt and uses[-1].at - uses[0].at < _FAR_APART:
            continue
        places = [(use.excerpt, use.sentence) for use in uses]
        # A text with no stops may be cut inside a name.
        if len(set(places)) < len(places) or any(name not in sentence.text for _, sentence in places):
            continue
        for number in shuffled(text.rng, range(2, len(uses))):
            excerpt, sentence = places[number - 1]
            if after := _sentence_after(excerpt, sentence):
                notes = [context.note("note_use", number=n) for n in range(1, number + 1)]
                evidence = [place[0].evidence(place[1], note) for place, note in zip(places, notes[:-1], strict=False)]
                evidence.append(excerpt.block.span(sentence.start, after.end, notes[-1]))
                asking = context.say("ask_following", term=name, number=number)
                how = instruction(context, "give_sentence", "rule_exact")
                question = Question(asking, after.text, "quotation", evidence, how, subject=name)
                counted = [*evidence[:-1], excerpt.evidence(sentence)]
                question.reasons = partial(quote_reasons.following, name, counted)
                yield QuestionProposal(
                    question, [name, after.text], [after.text[:40], after.text[-40:]], [text.term(name)]
                )
                break


def _other_use(text: _QuoteSelection, name: str, excerpt: Excerpt) -> _Use | None:
    """Return a name's first use in the only other document that has it."""
    others = [use for use in text.sure_uses(name) if use.excerpt is not excerpt]
    return others[0] if others and others[0].excerpt is others[-1].excerpt else None


def _next_hop(
    text: _QuoteSelection, excerpt: IndexedExcerpt, seen: Sequence[Excerpt]
) -> tuple[str, str, _Use, _Use] | None:
    """Return two words that point at a name only within this document, the name, its place and where it leads."""
    for number, lead, at in text.pointers(excerpt):
        onward = _other_use(text, name := text.terms.text(number), excerpt)
        if onward and onward.excerpt not in seen and text.count_flat(lead) > 2:
            return lead, name, _Use(excerpt, at), onward
    return None


def _chain(text: _QuoteSelection, hops: int) -> Iterator[QuestionProposal]:
    context = text.context
    for term, excerpt, number in text.names(2):
        first = text.terms.text(term)
        if text.language.not_a_subject.search(first) or not (onward := _other_use(text, first, excerpt)):
            continue
        if not (found := text.with_blank(excerpt, number, first)) or text.count_flat(found[1]) != 1:
            continue
        start = _Use(excerpt, excerpt.sentence(number).start)
        steps, parts = [(first, start, onward)], [context.say("ask_chain", text=found[0])]
        while len(steps) < hops and (hop := _next_hop(text, steps[-1][2].excerpt, [step[1].excerpt for step in steps])):
            parts.append(context.say("hop", text=hop[0]))
            steps.append(hop[1:])
        if len(steps) < hops:
            continue
        evidence: dict[tuple[Excerpt, Sentence], Evidence] = {}
        trail: list[tuple[str, Evidence, Evidence]] = []
        for name, *places in steps:
            spans = []
            for place, note in zip(places, ("note_blank", "note_leads"), strict=True):
                quoted = place.excerpt.quotation_at(place.at, name)
                evidence[place.excerpt, quoted] = place.excerpt.evidence(quoted, context.note(note, term=name))
                spans.append(evidence[place.excerpt, quoted])
            trail.append((name, spans[0], spans[1]))
        names, gold = [name for name, _, _ in steps], partial(Layout.document_number, place=steps[-1][2].excerpt.block)
        asking = context.as_form("ask_chain", " ".join([*parts, context.say("chain_end")]))
        question = Question(asking, gold, "document", list(evidence.values()), instruction(context, "give_number"))
        question.difficulty, question.subject = {"hops": hops}, first
        question.reasons = partial(quote_reasons.chain, trail)
        yield QuestionProposal(question, [*names, start.sentence.text], names, list(map(text.term, names)), [found[1]])


class Quote(RealTextTask[QuoteOptions, _QuoteSelection]):
    """Find a place in the real text: fill a sentence's blank, cite it, or follow a name to another document."""

    name = "quote"
    kind = "retrieval"
    options_type = QuoteOptions
    annotations = ANNOTATIONS
    needs = "prose in whole sentences, with names in them"
    proof: ClassVar[ModuleType] = quote_proof
    reads_whole_row = False
    local_forms = ("blank", "following")

    def gather(self, context: Context, budget: int) -> _QuoteSelection:
        text = _QuoteSelection(context, budget)
        for form in planned_forms(context, self.options.forms, self.options.per_context):
            text.plan(form, self.wanted(context), self.options.hops)
        text.fill(quotable=True)
        return text

    def forms(self, material: _QuoteSelection) -> Sequence[str]:
        """The forms whose answer is a document need several, which a row of whole documents may not have."""
        if not material.stage.whole:
            return self.options.forms if len(material.shared) > 2 else []
        has_several = len(material.shared) >= _FEWEST_WHOLE_DOCUMENTS
        return [form for form in self.options.forms if has_several or form in ("blank", "following")]

    def propose(self, material: _QuoteSelection, form: str) -> Iterator[QuestionProposal]:
        if form == "following":
            return _following(material, self.wanted(material.context))
        if form == "chain":
            return _chain(material, self.options.hops)
        return _blank(material) if form == "blank" else _source(material)

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        forms, needs = set(self.options.forms), {"following": (DESCRIPTIVE, _FEWEST_USES + 1), "chain": (PROPER, 3)}
        counts = (count_subjects(corpus, side, *needs.get(form, (DESCRIPTIVE, 1)), quotable=True) for form in forms)
        return len(forms) * min(counts)  # the forms take turns, so the scarcest runs out first
