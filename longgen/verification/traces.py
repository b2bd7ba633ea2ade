"""Traces: the parts of a row that must not occur on the other side of the holdout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from longgen.core.row_format import FormatOptions, arrange
from longgen.core.rows import Row
from longgen.core.seeding import stable_hash
from longgen.index.fingerprints import Fingerprints, FingerprintSet
from longgen.index.words import Hashes, Words
from longgen.reading.threads import read_subject
from longgen.tasks.base.prompt import Prompt, ShownRecord
from longgen.tasks.base.task import Task
from longgen.verification.records import RecordOverlap

_BATCHES_KEPT = 64


def row_text(row: Row) -> str:
    """Return a row's plain text, or its prompt as one text. That of a generated row is the same in every format."""
    if row.text or not isinstance(row.prompt, list):
        return str(row.text or row.prompt)
    prompt = arrange(row.context, row.question, FormatOptions()).messages if row.format.context else row.prompt
    return "\n\n".join(message["content"] for message in prompt)


class TracedPassage(NamedTuple):
    """A real document as a row shows it, or a whole row that has no documents."""

    title: str
    fingerprints: Fingerprints
    is_prose: bool


@dataclass(slots=True)
class Traces:
    """The traces of some rows.

    Attributes:
        rows: Each row's id, by the hash of its text.
        doc_ids: The ids of the corpus documents that they use.
        names: The names that their tasks invented.
        phrasings: The phrasings that belong to one side of the holdout.
        passages: The real text that they show, by a hash of each passage.
        subjects: The real documents' titles without `Re:` and the like, and whether each was a reply's.
        records: The records of their tables, by title.
    """

    rows: dict[int, str] = field(default_factory=dict)
    doc_ids: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    phrasings: set[str] = field(default_factory=set)
    passages: dict[int, TracedPassage] = field(default_factory=dict)
    subjects: set[tuple[str, bool]] = field(default_factory=set)
    records: dict[str, set[ShownRecord]] = field(default_factory=lambda: defaultdict(set))

    def add(self, row: Row, read: tuple[type[Task[Any]], Prompt] | None) -> None:
        """Add a row's traces. `read` is its task and its prompt, or None for a row that no task can read."""
        text = row_text(row)
        if text:
            self.rows[stable_hash(text)] = str(row.id)
        if read is None:
            self._add_passages([(f"row {row.id}", text)], is_prose=False)
            return
        task, prompt = read
        self.names |= prompt.invented_names()
        self.phrasings |= prompt.held_out_phrasings()
        if (records := task.records(prompt)) is not None:
            self.merge(Traces(records=records))
        elif row.doc_ids:
            titled = [(f"{d.title} ({d.date})" if d.date else d.title, d.text) for d in prompt.documents]
            self._add_passages(titled, is_prose=(is_prose := task.is_on_prose() and not row.meta.any_text))
            self.subjects.update(read_subject(document.title) for document in prompt.documents if is_prose)

    def _add_passages(self, titled: list[tuple[str, str]], *, is_prose: bool) -> None:
        words = Words([text for _, text in titled], terms=False)
        for (title, text), hashes, sequences in zip(titled, words.each(), words.sequences(), strict=True):
            fingerprints = Fingerprints.from_sequences(text, len(hashes), sequences)
            self.passages[stable_hash(f"{is_prose} {title} {text}")] = TracedPassage(title, fingerprints, is_prose)

    def merge(self, other: "Traces") -> None:
        """Add all of another set of traces."""
        for name in ("rows", "doc_ids", "names", "phrasings", "passages", "subjects"):
            getattr(self, name).update(getattr(other, name))
        for title, records in other.records.items():
            self.records[title] |= records


class Overlap:
    """What some held-out traces have in common with training data, which is added a batch at a time.

    Args:
        held_out: The held-out traces.
        same_corpus: Whether the training data was made from the same corpus.
    """

    def __init__(self, held_out: Traces, *, same_corpus: bool) -> None:
        self._held_out, self._same_corpus = held_out, same_corpus
        self._fingerprints = FingerprintSet.of(passage.fingerprints.hashes for passage in held_out.passages.values())
        self._titles = {passage.title for passage in held_out.passages.values()} | held_out.records.keys()
        self._seen: list[Hashes] = []
        self._shared, self._records = Traces(), RecordOverlap(held_out.records)
        self._threads: set[str] = set()
        self._shares_a_title = False

    def add(self, train: Traces) -> None:
        """Record what a batch of training traces shares with the held-out ones."""
        self._shared.rows |= {key: name for key, name in self._held_out.rows.items() if key in train.rows}
        for name in ("doc_ids", "names", "phrasings"):
            getattr(self._shared, name).update(getattr(train, name) & getattr(self._held_out, name))
        trained = FingerprintSet.of(passage.fingerprints.hashes for passage in train.passages.values()).hashes
        self._seen.append(trained[self._fingerprints.has(trained)])
        if len(self._seen) > _BATCHES_KEPT:
            self._seen = [FingerprintSet.of(self._seen).hashes]
        titles = [*(passage.title for passage in train.passages.values()), *train.records]
        self._shares_a_title |= not self._titles.isdisjoint(titles)
        held_out = self._held_out.subjects
        self._threads |= {
            subject
            for subject, is_reply in train.subjects
            if subject and ((subject, True) in held_out or (is_reply and (subject, False) in held_out))
        }
        self._records.add(train.records, same_corpus=self._same_corpus)

    def _passages(self) -> Iterator[str]:
        """Yield the leaked passages' titles."""
        seen = FingerprintSet.of(self._seen)
        for title, fingerprints, is_prose in self._held_out.passages.values():
            if fingerprints.is_leaked(seen, is_prose=is_prose):
                yield title

    def found(self) -> dict[str, list[str]]:
        """Return the shared items by type of trace.

        Two corpora may both have a document `1`, so across corpora, ids count only if a title is shared too. They may
        both have a thread called "Lunch", so across corpora only its passages count.
        """
        found: dict[str, Iterable[str]] = {
            "rows": self._shared.rows.values(),
            "documents": self._shared.doc_ids if self._same_corpus or self._shares_a_title else (),
            "passages": set(self._passages()),
            "threads": self._threads if self._same_corpus else (),
            "records": set(self._records.found()),
            "names": self._shared.names,
            "phrasings": self._shared.phrasings,
        }
        return {what: sorted(items) for what, items in found.items()}
