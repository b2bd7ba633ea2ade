"""The `document_summary` task: a summary of whole documents, or of one subject in them, with a rubric.

The teacher writes it from the facts that it read, so no request grows with the document.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice
from random import Random
from typing import Literal

import numpy as np
from pydantic import Field

from longgen.core.errors import InputError
from longgen.core.options import Length
from longgen.core.sampling import scatter
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.taught.facts import Fact
from longgen.tasks.taught.grounding import plain_words
from longgen.tasks.taught.joins import FactGroup, ShelfFacts
from longgen.tasks.taught.placing import FRAME_TOKENS
from longgen.tasks.taught.questions import OpenQuestion, QuestionForm, TaughtQuestion
from longgen.tasks.taught.replies import Rejected
from longgen.tasks.taught.sentences import dated_title, divided, reading_order
from longgen.tasks.taught.shelves import MAX_WORK_TOKENS, Shelf, spread_out
from longgen.tasks.taught.study import Study
from longgen.tasks.taught.task import TaughtOptions, TaughtTask
from longgen.tasks.taught.writing import HEADER_TOKENS

_SPARE = 1.25
_CANDIDATES, _NEAREST = 2000, 64
_PASSAGES_PER_SUBJECT, _FACTS_ON_A_SUBJECT = 3, 12
_LINE_TOKENS = 10
_QUESTION_TOKENS = 500
_REPEATED_WORDS = 12


class DocumentSummaryOptions(TaughtOptions):
    """The options of `document_summary`."""

    forms: list[Literal["document", "subject"]] | None = Field(None, min_length=1)
    """Summarise whole documents, or what they say on one subject. By default each in turn."""
    documents: int = Field(1, ge=1, le=64)
    """How many related documents one summary covers."""
    chunk: Length = Field(4096, ge=128)
    """The most tokens of facts in one request."""
    words: int = Field(150, ge=20, le=2000)
    """The length to ask for."""
    tries: int = Field(3, ge=1, le=20)
    """The most summaries of the same whole documents to ask for."""


class DocumentSummary(TaughtTask[DocumentSummaryOptions]):
    """Summarise real documents, or one subject in them. A teacher writes the summary and its rubric."""

    name = "document_summary"
    kind = "synthesis"
    options_type = DocumentSummaryOptions
    quotes_sources = False
    forms = (QuestionForm("document", OpenQuestion), QuestionForm("subject", OpenQuestion, passages=2))

    def _space(self, room: int) -> int:
        """Return the tokens that a row with so much room has for the documents that it shows whole."""
        return room - _QUESTION_TOKENS - 2 * self.options.words - HEADER_TOKENS * self.options.documents

    def check_lengths(self, corpus: Corpus, side: Side, lengths: Sequence[int]) -> list[str]:
        space, count = self._space(lengths[0] - FRAME_TOKENS), self.options.documents
        if self.options.forms == ["document"] and np.sort(corpus.lengths[side.documents])[:count].sum() > space:
            raise InputError(
                f"no {count} whole document(s) fit {max(space, 0):,} tokens. Ask for longer rows or fewer documents, "
                "or add the form `subject`"
            )
        return []

    def _related(self, study: Study, first: int, space: int) -> list[int]:
        """Return a document and its nearest others that differ in title, which together fit a space."""
        chosen: dict[str, int] = {}
        for document in islice(study.side.related(first), _NEAREST):
            left, length = self.options.documents - len(chosen), int(study.corpus.lengths[document])
            if left and length <= space // left and (title := dated_title(study.corpus, document)) not in chosen:
                chosen[title], space = document, space - length
        return list(chosen.values()) if len(chosen) == self.options.documents else []

    def shelves(self, study: Study) -> list[Shelf]:
        """Return a shelf for each summary of whole documents, which fill much of a row, and more if subjects lack."""
        corpus, forms = study.corpus, [form.name for form in self.chosen_forms()]
        unread = filterfalse({run.document for run in study.read}.__contains__, spread_out(study.side, study.seed))
        free = np.fromiter(islice(unread, _CANDIDATES + len(study.rooms)), np.int64)
        shelves: list[Shelf] = []

        def add(space: int, *, long: bool) -> bool:
            nonlocal free
            lengths = corpus.lengths[free]
            fits = lengths <= space // self.options.documents
            fits &= lengths >= lengths[fits].max(initial=0) // 2 * long
            if fits.any() and (documents := self._related(study, first := int(free[fits][0]), space)):
                passages = (run for document in documents for run in divided(corpus, document, study.passage))
                shelves.append(Shelf(sorted(passages, key=lambda run: reading_order(corpus, run))))
            if fits.any():
                free = free[free != first]
            return bool(fits.any())

        stride = scatter(count := len(study.rooms), 0)[1]
        for n in range(int(np.ceil(_SPARE * count / len(forms))) if "document" in forms else 0):
            add(self._space(study.rooms[n * stride % count]), long=True)
        summaries, wanted = len(shelves), _SPARE * count
        while (
            "subject" in forms and summaries + sum(len(s.passages) // _PASSAGES_PER_SUBJECT for s in shelves) < wanted
        ):
            if not add(MAX_WORK_TOKENS * self.options.documents, long=False):
                break
        return shelves

    def slots(self) -> dict[str, object]:
        return {"words": self.options.words}

    def groups(self, study: Study, shelf: ShelfFacts, form: str, rng: Random) -> Iterator[FactGroup]:
        if form == "subject":
            yield from self._subjects(shelf, rng)
        elif shelf.facts and study.corpus.lengths[shelf.shelf.documents].sum() <= self._space(study.rooms[-1]):
            facts, left = list[Fact](), self.options.chunk
            for fact in shelf.in_turns(rng):
                if (left := left - study.tokenizer.count(fact.statement) - _LINE_TOKENS) > 0 or not facts:
                    facts.append(fact)
            for attempt in range(self.options.tries):
                yield FactGroup(shelf.in_order(facts), whole=shelf.shelf.documents, attempt=attempt)

    def _subjects(self, shelf: ShelfFacts, rng: Random) -> Iterator[FactGroup]:
        """Yield the facts on each subject that comes up in several passages, but is not what everything is about."""
        used: set[Fact] = set()
        for fact in shelf.in_turns(rng):
            stems = shelf.stems(fact.subject)
            about = {other for other in shelf.facts if stems and stems <= shelf.stems(other.statement)}
            if fact in used or len(about - used) < 3 or len(Counter(other.passage for other in about)) < 2:
                continue
            facts = shelf.in_order([fact, *shelf.nearest(fact, _FACTS_ON_A_SUBJECT - 1, about.__contains__)])
            used.update(facts)
            subject = fact.subject if len(about) <= _FACTS_ON_A_SUBJECT else f"{fact.subject} ({fact.attribute})"
            yield FactGroup(facts, subject=subject)

    def check(self, shelf: ShelfFacts, question: TaughtQuestion) -> None:
        said, most = plain_words(question.answer), 2 * self.options.words
        if len(question.answer.split()) > most or len(said) < _REPEATED_WORDS:
            raise Rejected("length", f"the summary must have {_REPEATED_WORDS} to {most} words: {question.text}")
        runs = [tuple(said[n : n + _REPEATED_WORDS]) for n in range(len(said) - _REPEATED_WORDS + 1)]
        if len(set(runs)) < len(runs):
            raise Rejected("repeats", f"the summary has the same {_REPEATED_WORDS} words twice: {question.text}")
