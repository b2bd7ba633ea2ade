"""`digest`: what real documents state about a subject, in cited quotes, or the summary of one document."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from types import ModuleType
from typing import Any, ClassVar, Literal

import regex
from pydantic import Field

from longgen.core.documents import Document, Passage
from longgen.core.sampling import shuffled
from longgen.core.segments import find_paragraphs
from longgen.index.annotations.quotable import is_plain
from longgen.scoring.values import words
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose import digest_proof
from longgen.tasks.prose.library import Library
from longgen.tasks.real_text.excerpts import Excerpt, Sentence, part_of
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, instruction

DigestForm = Literal["facts", "lead"]
_FACT = regex.compile(r"(?<![\p{Lu}\p{Ll}\p{M}])\p{Lu}[\p{Lu}\p{Ll}\p{M}]+|[0-9]+(?:[,.][0-9]+)*")
_ASIDE = regex.compile(r"\(\p{Lu}\p{Ll}+ \p{Ll}")
"""A remark in brackets, whose first word would be taken for a name."""
_WITHOUT_STOPS = regex.compile(r"\p{Thai}")
"""A script that does not mark where a sentence ends, so that no quote is the only right one."""
_MOST_FACTS = 6
_LONGEST_SENTENCE = 320
_DOCUMENTS_FOR_EACH_SOURCE = 25
_MOST_DOCUMENTS = 400
_DOCUMENTS_FOR_A_LEAD = 150
_SUBJECTS_TRIED = 150
_SMALLEST_EXCERPT = 80
_LEAD_WORDS = range(40, 161)
_LEAST_COVERED = 0.8
_OPENING_CHARACTERS = 5000


class DigestOptions(RealTextOptions):
    """The options of `digest`."""

    forms: list[DigestForm] = Field(["facts", "facts", "facts", "lead"], min_length=1)
    """Cited quotes on a subject, or a document's own abstract or lead. A row with several questions has no `lead`."""


def _facts(text: str, subject: str = "") -> list[str]:
    """Return a sentence's figures and capitalised words, apart from its first word and the subject's."""
    first_letter = next((n for n, character in enumerate(text) if character.isalnum()), 0)
    found = (match[0] for match in _FACT.finditer(text) if match.start() > first_letter or match[0][0].isdigit())
    return list(dict.fromkeys(fact for fact in found if fact not in subject.split()))


class _Sources(Library):
    """The related documents, to search for sentences on a subject."""

    def statements(self, excerpt: Excerpt, subject: str) -> list[Sentence]:
        """Return the sentences on a subject that have key facts, or none if any mention of it is unclear."""
        uses = self.term(subject, derived=True).uses(excerpt)
        sentences = list(dict.fromkeys(map(excerpt.sentence_at, uses.sure)))
        for sentence in sentences:
            vague = self.language.opens_vaguely(sentence.text) or _ASIDE.search(sentence.text)
            if vague or not excerpt.can_quote(sentence, _LONGEST_SENTENCE) or _WITHOUT_STOPS.search(sentence.text):
                return []
            if not 0 < len(_facts(sentence.text, subject)) <= _MOST_FACTS:
                return []
        return [] if uses.doubtful else sentences

    def excerpts_on(self, subject: str, fewest: int, wanted: int, tokens: int) -> dict[Excerpt, list[Sentence]]:
        """Return `fewest` to `wanted` excerpts of different documents with their sentences on a subject, or none."""
        if len(having := self.having(subject, wanted)) < fewest:
            return {}
        term, earlier = self.term(subject, derived=True), [term for own in self.asked for term in own.terms]
        used = {block.passage.doc_id for block in self.blocks}
        if (
            self.is_overused(subject)
            or self.is_common_word(subject)
            or any(
                term.places(Excerpt(block.passage)) or term.is_in_title(block.passage.title) for block in self.blocks
            )
        ):
            return {}
        found: dict[Excerpt, list[Sentence]] = {}
        said: set[str] = set()
        for n, whole in enumerate(having):
            if len(found) + len(having) - n < fewest:
                break
            title = whole.passage.title
            if whole.passage.doc_id in used or term.is_in_title(title):
                continue
            for at in shuffled(self.rng, list(term.sure_uses(whole)))[:3]:
                if not whole.can_quote(sentence := whole.sentence_at(at), _LONGEST_SENTENCE):
                    continue
                excerpt = whole.around(sentence, tokens, self.rng.random())
                clear = self.can_show(excerpt.passage) and not any(
                    t.places(excerpt) or t.is_in_title(title) for t in earlier
                )
                if (
                    clear
                    and 0 < len(own := self.statements(excerpt, subject)) <= 2
                    and said.isdisjoint(s.text for s in own)
                ):
                    found[excerpt] = own
                    said.update(s.text for s in own)
                    break
            if len(found) == wanted:
                break
        return found if len(found) >= fewest else {}


def _ask_facts(library: _Sources, subject: str, sources: Mapping[Excerpt, Sequence[Sentence]]) -> QuestionProposal:
    context = library.context
    stated = [(excerpt, sentence) for excerpt, sentences in sources.items() for sentence in sentences]

    def gold(layout: Layout) -> list[dict[str, Any]]:
        return [
            {"text": sentence.text, "citations": [layout.document_number(excerpt.block)]}
            for excerpt, sentence in stated
        ]

    evidence = [excerpt.evidence(sentence, context.note("note_mentions", term=subject)) for excerpt, sentence in stated]
    asking = context.say("ask_facts", term=subject)
    question = Question(asking, gold, "cited_quotes", evidence, instruction(context, "give_bullets"))
    return QuestionProposal(
        question, [subject], terms=[library.term(subject, derived=True)], blocks=[excerpt.block for excerpt in sources]
    )


def _propose_facts(library: _Sources, wanted: int, questions: int) -> Iterator[QuestionProposal]:
    """Take the first subject with enough sources, or else the best. Fewer are then offered, for a small reserve."""
    share = library.budget // questions
    wanted = max(min(wanted, share // (2 * _SMALLEST_EXCERPT)), 2)
    tokens = max(min(library.excerpt_tokens, share // wanted - _SMALLEST_EXCERPT), _SMALLEST_EXCERPT)
    taken = {subject for own in library.asked for subject in own.subjects}
    best: tuple[str, dict[Excerpt, list[Sentence]]] = ("", {})
    for subject in islice((name for name in library.subjects() if name not in taken), _SUBJECTS_TRIED):
        if found := library.excerpts_on(subject, max(len(best[1]) + 1, 2), wanted, tokens):
            best = subject, found
        if len(best[1]) == wanted:
            break
    sources = shuffled(library.rng, list(best[1].items()))
    while len(sources) >= 2:
        yield _ask_facts(library, best[0], dict(sources))
        sources = sources[: len(sources) * 4 // 5]


def _lead_and_body(document: Document, whole: Passage) -> tuple[str, Passage] | None:
    """Return a document's reference summary and its text, or else its lead and the rest.

    A lead opens by defining the title, and runs to the first heading.
    """
    if document.summary:
        return " ".join(document.summary.split()), whole
    if whole.title.lower() not in whole.text[:_OPENING_CHARACTERS].lower():
        return None
    segments = find_paragraphs(whole.text[:_OPENING_CHARACTERS])[:-1]
    for paragraph in [own for own in segments if own.type == "paragraph"][:3]:
        later = [own.start for own in segments if own.type == "heading" and own.start > paragraph.start]
        lead = " ".join(document.text[paragraph.start : later[0]].split()) if later else ""
        first = regex.split(r"(?<=\p{Ll}{2}[.]|[。।)])\s*(?=[\p{Lu}\p{Lo}])", lead)[0]
        if whole.title.lower() in first[: len(whole.title) + 12].lower() and is_plain(first, 2 * _LONGEST_SENTENCE):
            is_prose = all(
                is_plain(own.text, 2 * _LONGEST_SENTENCE)
                for own in Excerpt(part_of(whole, paragraph.start, later[0])).sentences
            )
            return (
                (lead, part_of(whole, later[0], len(whole.text)))
                if is_prose and len(whole.text) > 4 * later[0]
                else None
            )
    return None


def _propose_lead(library: _Sources) -> Iterator[QuestionProposal]:
    """The body is shown whole, and must have the lead's names and figures."""
    context, corpus = library.context, library.stage.corpus
    for number in library.unused(_DOCUMENTS_FOR_A_LEAD):
        if corpus.lengths[number] > library.budget or not (
            found := _lead_and_body(corpus.document(number), corpus.passage(number))
        ):
            continue
        lead, body = found
        facts, size = (
            [fact for sentence in regex.split(r"(?<=[.!?]) ", lead) for fact in _facts(sentence)],
            len(words(lead)),
        )
        covered = [fact for fact in facts if fact in body.text]
        figures_covered = all(fact in covered for fact in facts if fact[0].isdigit())
        if (
            size in _LEAD_WORDS
            and figures_covered
            and len(covered) >= _LEAST_COVERED * len(facts)
            and library.can_show(body)
        ):
            block = DocumentBlock(body)
            asking = context.say("ask_lead", title=body.title, number=10 * round(size / 10))
            question = Question(
                asking, lead, "overlap", [block], instruction(context, "give_summary"), proof="reference"
            )
            yield QuestionProposal(question, phrases=[lead[:60]], titles=[body.title], blocks=[block])


class Digest(RealTextTask[DigestOptions, _Sources]):
    """Quote what real documents state about a subject, with citations, or write a document's own lead."""

    name = "digest"
    kind = "synthesis"
    options_type = DigestOptions
    needs = (
        "a name that several documents use in sentences with dates, figures or other names; "
        "its `lead` form needs documents with a summary_field, or that open by defining their title"
    )
    proof: ClassVar[ModuleType] = digest_proof
    finds_words = True

    def gather(self, context: Context, budget: int) -> _Sources:
        return _Sources(context, budget, min(_DOCUMENTS_FOR_EACH_SOURCE * self.wanted(context), _MOST_DOCUMENTS))

    def forms(self, material: _Sources) -> Sequence[str]:
        return [form for form in self.options.forms if form == "facts" or self.options.per_context == 1]

    def propose(self, material: _Sources, form: str) -> Iterator[QuestionProposal]:
        if form == "lead":
            return _propose_lead(material)
        return _propose_facts(material, self.wanted(material.context), self.options.per_context)
