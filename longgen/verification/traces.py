"""What a row leaves behind that must not be found on the other side of the holdout."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from longgen.core.seeding import stable_hash
from longgen.verification.reading import Reading

_NAME_SLOTS = ("item", "other", "who", "whom")
_BREAK = re.compile(r"[.!?؟।]\s|[\n。！？]")
_SHORTEST_SENTENCE = 50
_FEWEST_SENTENCES = 3


def sentence_hashes(text: str) -> set[int]:
    """Of the sentences that are long enough to belong to one document."""
    sentences = (" ".join(piece.split()).rstrip(".!?") for piece in _BREAK.split(text))
    return {stable_hash(sentence) for sentence in sentences if len(sentence.encode()) >= _SHORTEST_SENTENCE}


def row_text(row: Mapping[str, Any]) -> str:
    prompt = row.get("text") or row.get("prompt") or ""
    return "\n\n".join(message["content"] for message in prompt) if isinstance(prompt, list) else str(prompt)


@dataclass(slots=True)
class Traces:
    """`passages` holds each real document's sentences under its header, and `rows` each row's id by its hash."""

    rows: dict[int, str] = field(default_factory=dict)
    doc_ids: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    phrasings: set[str] = field(default_factory=set)
    passages: set[tuple[str, frozenset[int]]] = field(default_factory=set)

    def add(self, row: Mapping[str, Any], reading: Reading | None) -> None:
        text = row_text(row)
        if text:
            self.rows[stable_hash(text)] = str(row.get("id"))
        if reading is None:
            self.passages.add((f"row {row.get('id')}", frozenset(sentence_hashes(text))))
            return
        for statement in (*reading.told, *reading.asked):
            self.names.update(statement.slots[slot] for slot in _NAME_SLOTS if slot in statement.slots)
            if not statement.only_phrasing:
                self.phrasings.add(statement.phrasing)
        if row["doc_ids"]:
            for (start, end), span in zip(reading.headers, reading.documents(), strict=True):
                title = re.sub(r"^\D*\d+\W*", "", reading.body[start:end])
                self.passages.add((title, frozenset(sentence_hashes(reading.body[slice(*span)]))))

    def merge(self, other: "Traces") -> None:
        self.rows |= other.rows
        for name in ("doc_ids", "names", "phrasings", "passages"):
            getattr(self, name).update(getattr(other, name))


class Overlap:
    """What some held-out traces have in common with training data, which streams past."""

    def __init__(self, held_out: Traces) -> None:
        self._held_out = held_out
        self._sentences = frozenset[int]().union(*(sentences for _, sentences in held_out.passages))
        self._titles = {title for title, _ in held_out.passages}
        self._seen: set[int] = set()
        self._shared = Traces()
        self._shares_a_title = False

    def add(self, train: Traces) -> None:
        self._shared.rows |= {key: name for key, name in self._held_out.rows.items() if key in train.rows}
        for name in ("doc_ids", "names", "phrasings"):
            getattr(self._shared, name).update(getattr(train, name) & getattr(self._held_out, name))
        for title, sentences in train.passages:
            self._seen |= sentences & self._sentences
            self._shares_a_title |= title in self._titles

    def _passages(self) -> Iterator[str]:
        """Boilerplate recurs in unrelated documents, so a passage has leaked only if most of it was seen."""
        for title, sentences in self._held_out.passages:
            if len(sentences & self._seen) >= max(_FEWEST_SENTENCES, 0.8 * len(sentences)):
                yield title

    def found(self, *, same_corpus: bool) -> dict[str, list[str]]:
        """Two corpora may both have a document `1`, so their ids count only where a title is shared too."""
        found: dict[str, Iterable[str]] = {
            "rows": self._shared.rows.values(),
            "documents": self._shared.doc_ids if same_corpus or self._shares_a_title else (),
            "passages": set(self._passages()),
            "names": self._shared.names,
            "phrasings": self._shared.phrasings,
        }
        return {what: sorted(items) for what, items in found.items()}
