"""`digest`: what real documents state about a subject, in cited quotes, or the summary of one document."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import permutations
from types import ModuleType
from typing import Any, ClassVar, Literal

import numpy as np
import regex
from numpy.typing import NDArray
from pydantic import Field

from longgen.core.spacing import on_one_line
from longgen.index.annotations.leads import Leads
from longgen.index.annotations.terms import PROPER, Subjects
from longgen.index.corpus import Corpus
from longgen.index.names import key_facts
from longgen.index.side import Side
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.prose import digest_proof
from longgen.tasks.prose.selection import ANNOTATIONS, Selection, count_subjects
from longgen.tasks.real_text.excerpts import Excerpt, IndexedExcerpt, Sentence
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, evidence_wanted, instruction
from longgen.tasks.real_text.terms import Term

DigestForm = Literal["facts", "lead"]
_UNCLEAR = regex.compile(r"\(\p{Lu}\p{Ll}+ \p{Ll}|\p{Thai}")
"""A remark in brackets, whose first word would be taken for a name; or a script that marks no sentence's end."""
_MOST_FACTS, _MOST_SENTENCES = 6, 2
_SUBJECTS_TRIED = 24
_SMALLEST_EXCERPT = 80


class DigestOptions(RealTextOptions):
    """The options of `digest`."""

    forms: list[DigestForm] = Field(["facts", "facts", "facts", "lead"], min_length=1)
    """Cited quotes on a subject, or a document's own abstract or lead. A row with several questions has no `lead`."""


class _DigestSelection(Selection):
    """Excerpts that state facts about a subject."""

    def __init__(self, context: Context, budget: int) -> None:
        super().__init__(context, budget)
        self._statements: dict[tuple[str, int], bool] = {}

    def statements(self, excerpt: IndexedExcerpt, subject: Term) -> list[Sentence]:
        """Return the sentences on a subject that have key facts, or none if any mention of it is unclear."""
        uses = subject.uses(excerpt)
        sentences = list(dict.fromkeys(map(excerpt.sentence_at, uses.sure)))
        has_too_many = len(sentences) > _MOST_SENTENCES and not self.stage.whole
        repeats = any(one.text in other.text for one, other in permutations(sentences, 2))  # as a caption does
        if uses.doubtful or has_too_many or repeats or subject.is_in_header(excerpt):
            return []
        numbers = (excerpt.first + bisect_right(excerpt.passage.cuts.data, at) for at in uses.sure)
        return sentences if all(self.is_statement(subject.text, excerpt.document, n) for n in numbers) else []

    def is_statement(self, subject: str, document: int, sentence: int) -> bool:
        """Return whether a sentence can be quoted, stands on its own, and has a few names or figures."""
        if (key := (subject, sentence)) not in self._statements and self.quotable[sentence]:
            first = sentence - self.corpus.sentence_bounds(document)[0]
            text = on_one_line(self.corpus.text_of_pieces(document, first, first + 1))
            is_clear = not self.language.opens_vaguely(text) and not _UNCLEAR.search(text)
            self._statements[key] = is_clear and 0 < len(key_facts(text, subject)) <= _MOST_FACTS
        return self._statements.get(key, False)

    def add_sources(self, name: int, subjects: Subjects, wanted: int, fewest: int) -> dict[Excerpt, list[Sentence]]:
        """Add `fewest` to `wanted` excerpts that each say something else about a name, or none."""
        subject, stated = self.term(self.terms.text(name), derived=True), dict[Excerpt, list[Sentence]]()
        said: set[str] = set()

        def accepts(excerpt: IndexedExcerpt, _: int) -> bool:
            sentences = stated[excerpt] = self.statements(excerpt, subject)
            is_new = bool(sentences) and said.isdisjoint(sentence.text for sentence in sentences)
            said.update(sentence.text for sentence in sentences if is_new)
            return is_new

        if any(map(subject.is_near, self.chosen)):
            return {}
        added = self.add_uses(name, subjects, wanted, fewest, accepts, partial(self.is_statement, subject.text))
        return {excerpt: stated[excerpt] for excerpt in added}


def _ask_facts(
    context: Context, subject: Term, sources: Sequence[tuple[Excerpt, Sequence[Sentence]]]
) -> QuestionProposal:
    stated = [(excerpt, sentence) for excerpt, sentences in sources for sentence in sentences]

    def gold(layout: Layout) -> list[dict[str, Any]]:
        return [
            {"text": sentence.text, "citations": [layout.document_number(excerpt.block)]}
            for excerpt, sentence in stated
        ]

    note = context.note("note_mentions", term=subject.text)
    evidence = [excerpt.evidence(sentence, note) for excerpt, sentence in stated]
    asking = context.say("ask_facts", term=subject.text)
    question = Question(
        asking, gold, "cited_quotes", evidence, instruction(context, "give_bullets"), subject=subject.text
    )
    blocks = [] if context.documents.whole else [excerpt.block for excerpt, _ in sources]
    return QuestionProposal(question, [subject.text], terms=[subject], blocks=blocks)


def _propose_facts_of_whole(material: _DigestSelection, wanted: int) -> Iterator[QuestionProposal]:
    """Ask about a name whose every mention is a clear statement, with as near to `wanted` of them as there are."""
    if not material.chosen:
        material.fill()
    terms, rng = material.terms, material.rng
    counts = {
        name: len(uses)
        for name, uses in material.shown_uses().items()
        if 2 <= len(uses) <= 2 * wanted and terms.grades[name] == PROPER
        if all(material.quotable[sentence] for _, sentence in uses)
    }
    for name in sorted(counts, key=lambda name: min(counts[name], wanted) * rng.random(), reverse=True):
        subject = material.term(terms.text(name), derived=True)
        sources = [(run, material.statements(run, subject)) for run in filter(subject.is_near, material.chosen)]
        said = [sentence.text for _, sentences in sources for sentence in sentences]
        if all(sentences for _, sentences in sources) and len(set(said)) == len(said) > 1:
            yield _ask_facts(material.context, subject, sources)


def _propose_facts(material: _DigestSelection, wanted: int, questions: int) -> Iterator[QuestionProposal]:
    """Take the first subject with nearly enough sources. Fewer are then offered, for a small reserve."""
    share, subjects = material.budget // questions, material.subjects(PROPER, quotable=True)
    documents = subjects.most_documents(_documents_for(min(wanted, share // (2 * _SMALLEST_EXCERPT))))
    wanted = max(min(wanted, share // (2 * _SMALLEST_EXCERPT), documents), 2)
    material.size = max(min(material.excerpt_tokens, share // wanted - _SMALLEST_EXCERPT), _SMALLEST_EXCERPT)
    for tried, name in enumerate(material.deal(subjects, documents, _SUBJECTS_TRIED)):
        fewest = max(min(wanted, 2 * documents // 3) * 3 // 4 - tried // 2, 2)
        if sources := list(material.add_sources(name, subjects, wanted, fewest).items()):
            subject = material.term(material.terms.text(name), derived=True)
            material.kept_out.append(subject)
            material.stage.move_to(material.stage.side, material.chosen[0].document)
            while len(sources) >= 2:
                yield _ask_facts(material.context, subject, sources)
                sources = sources[: len(sources) * 4 // 5]


def _documents_for(sources: int) -> int:
    """Return how many documents should name a subject, given that some of their sentences will not do."""
    return max(3 * sources // 2, 2)


@lru_cache(maxsize=16)
def _leads(corpus: Corpus, side: Side) -> NDArray[np.int64]:
    table: NDArray[np.int64] = Leads.of(corpus).table
    return table[np.isin(table[:, 0], side.documents)]


def _propose_lead(material: _DigestSelection, cards: Sequence[int]) -> Iterator[QuestionProposal]:
    """The body is shown whole."""
    context, corpus = material.context, material.corpus
    for document, size, start, end, first, _ in _leads(corpus, material.stage.side)[cards].tolist():
        lead, body = (
            Leads.of(corpus).summary(document, start, end),
            corpus.span(document, first, corpus.sentence_bounds(document)[1]),
        )
        if material.can_show(body):
            material.stage.move_to(material.stage.side, document)
            block, asking = DocumentBlock(body), context.say("ask_lead", title=body.title, number=10 * round(size / 10))
            how = instruction(context, "give_summary")
            question = Question(asking, lead, "overlap", [block], how, proof="reference", subject=body.title)
            yield QuestionProposal(question, phrases=[lead[:60]], titles=[body.title], blocks=[block])


class Digest(RealTextTask[DigestOptions, _DigestSelection]):
    """Quote what real documents state about a subject, with citations, or write a document's own lead."""

    name = "digest"
    kind = "synthesis"
    options_type = DigestOptions
    annotations = (*ANNOTATIONS, Leads)
    needs = (
        "a name that several documents use in sentences with dates, figures or other names; "
        "its `lead` form needs documents with a summary_field, or that open by defining their title"
    )
    proof: ClassVar[ModuleType] = digest_proof
    reads_whole_row = False
    finds_words = True

    def gather(self, context: Context, budget: int) -> _DigestSelection:
        return _DigestSelection(context, budget)

    def _lead_cards(self, material: _DigestSelection) -> list[int]:
        """Return the leads that a row may ask for. None is asked for twice while there are subjects to ask about."""
        forms, leads = self.options.forms, _leads(material.corpus, material.stage.side)
        fitting, every = int(leads[:, -1].searchsorted(material.budget)), len(forms) if forms.count("lead") == 1 else 1
        return list(material.context.deal(fitting, 2, every=every, repeat="facts" not in forms))

    def forms(self, material: _DigestSelection) -> Sequence[str]:
        has_lead = self.options.per_context == 1 and self._lead_cards(material)
        return [form for form in self.options.forms if form == "facts" or has_lead]

    def propose(self, material: _DigestSelection, form: str) -> Iterator[QuestionProposal]:
        if form == "lead":
            return _propose_lead(material, self._lead_cards(material))
        if material.stage.whole:
            return _propose_facts_of_whole(material, self.wanted(material.context))
        return _propose_facts(material, self.wanted(material.context), self.options.per_context)

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int:
        documents = _documents_for(evidence_wanted(self.options, length))
        subjects = count_subjects(corpus, side, PROPER, documents, quotable=True)
        counts = {"facts": subjects, "lead": int(_leads(corpus, side)[:, -1].searchsorted(length))}
        return sum(counts[form] for form in set(self.options.forms))
