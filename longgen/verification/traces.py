"""Traces: the parts of a row that must not occur on the other side of the holdout."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from longgen.core.row_format import FormatOptions, arrange
from longgen.core.rows import Row
from longgen.core.seeding import stable_hash
from longgen.core.sentences import is_mostly_seen, sentence_hashes
from longgen.drafting.prompt import Prompt


def row_text(row: Row) -> str:
    """Return a row's plain text, or its prompt as one text. That of a generated row is the same in every format."""
    if row.text or not isinstance(row.prompt, list):
        return str(row.text or row.prompt)
    prompt = arrange(row.context, row.question, FormatOptions()).messages if row.format.context else row.prompt
    return "\n\n".join(message["content"] for message in prompt)


@dataclass(slots=True)
class Traces:
    """The traces of some rows.

    Attributes:
        rows: Each row's id, by the hash of its text.
        doc_ids: The ids of the corpus documents that they use.
        names: The names that their tasks invented.
        phrasings: The phrasings that belong to one side of the holdout.
        passages: Each real document's title, with the hashes of its sentences.
    """

    rows: dict[int, str] = field(default_factory=dict)
    doc_ids: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    phrasings: set[str] = field(default_factory=set)
    passages: set[tuple[str, frozenset[int]]] = field(default_factory=set)

    def add(self, row: Row, prompt: Prompt | None) -> None:
        """Add a row's traces. `prompt` is None for a row that no task can read."""
        text = row_text(row)
        if text:
            self.rows[stable_hash(text)] = str(row.id)
        if prompt is None:
            self.passages.add((f"row {row.id}", frozenset(sentence_hashes(text))))
            return
        self.names |= prompt.invented_names()
        self.phrasings |= prompt.held_out_phrasings()
        for document in prompt.documents if row.doc_ids else ():
            title = f"{document.title} ({document.date})" if document.date else document.title
            self.passages.add((title, frozenset(sentence_hashes(document.text))))

    def merge(self, other: "Traces") -> None:
        """Add all of another set of traces."""
        self.rows |= other.rows
        for name in ("doc_ids", "names", "phrasings", "passages"):
            getattr(self, name).update(getattr(other, name))


class Overlap:
    """What some held-out traces have in common with training data, which is added a batch at a time."""

    def __init__(self, held_out: Traces) -> None:
        self._held_out = held_out
        self._sentences = frozenset[int]().union(*(sentences for _, sentences in held_out.passages))
        self._titles = {title for title, _ in held_out.passages}
        self._seen: set[int] = set()
        self._shared = Traces()
        self._shares_a_title = False

    def add(self, train: Traces) -> None:
        """Record what a batch of training traces shares with the held-out ones."""
        self._shared.rows |= {key: name for key, name in self._held_out.rows.items() if key in train.rows}
        for name in ("doc_ids", "names", "phrasings"):
            getattr(self._shared, name).update(getattr(train, name) & getattr(self._held_out, name))
        for title, sentences in train.passages:
            self._seen |= sentences & self._sentences
            self._shares_a_title |= title in self._titles

    def _passages(self) -> Iterator[str]:
        """Yield the leaked passages' titles."""
        for title, sentences in self._held_out.passages:
            if is_mostly_seen(sentences, self._seen):
                yield title

    def found(self, *, same_corpus: bool) -> dict[str, list[str]]:
        """Return the shared items by type of trace.

        Two corpora may both have a document `1`, so across corpora, ids count only if a title is shared too.
        """
        found: dict[str, Iterable[str]] = {
            "rows": self._shared.rows.values(),
            "documents": self._shared.doc_ids if same_corpus or self._shares_a_title else (),
            "passages": set(self._passages()),
            "names": self._shared.names,
            "phrasings": self._shared.phrasings,
        }
        return {what: sorted(items) for what, items in found.items()}
