"""The questions that each document's sections, references and definitions allow."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.annotations.clauses import questions
from longgen.index.annotations.clauses.broken import broken_cards
from longgen.index.annotations.clauses.cards import FORMS, Card, Step
from longgen.index.annotations.clauses.definitions import Glossary
from longgen.index.annotations.clauses.outline import Label, Section, find_labels, find_sections, main_labels
from longgen.index.annotations.clauses.structure import Structure
from longgen.index.annotations.clauses.titles import title_cards
from longgen.index.corpus import Corpus
from longgen.wording.languages import Languages

CARD = np.dtype([(name, np.int64) for name in ("document", "form", "is_answered", "first", "last", "tokens", "size")])
"""A card's document, its form's number, the sentences that must be shown and their tokens, and its bytes as JSON."""
_LABEL = np.dtype([(name, np.int64) for name in ("document", "start", "is_section", "size")])
_FEWEST_SECTIONS = 3


def _has_enough(sections: Iterable[Section]) -> bool:
    return sum(section.is_sure for section in sections) >= _FEWEST_SECTIONS


def read_cards(text: str, languages: Languages) -> tuple[Structure | None, list[Card]]:
    """Return a text's structure and the questions that it allows. A text without numbered sections allows none."""
    words = languages.clauses
    labels = find_labels(text, words)
    if not _has_enough(sections := find_sections(labels, len(text))):
        return None, []
    structure = Structure(text, labels, sections, words)
    glossary = Glossary(text, words, nouns_have_capitals=bool(languages.of(text).noun_markers))
    cards = list(questions.definition_cards(structure, glossary))
    if _has_enough(structure.sections):  # the structure has put more of them in doubt
        for find in (questions.follow_cards, questions.impact_cards, questions.terms_cards, broken_cards, title_cards):
            cards += find(structure)
    return structure, cards


def _as_bytes(records: Iterable[bytes]) -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
    return np.frombuffer(b"".join(records), np.uint8)


class ClauseCards(Annotation):
    """The cards of all documents.

    Attributes:
        table: A `CARD` for each, in the order of the documents.
    """

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.table, self._labels = arrays["cards"], arrays["labels"]
        self._card_ends, self._label_ends = self.table["size"].cumsum(), self._labels["size"].cumsum()
        self.card = lru_cache(maxsize=4096)(self._read_card)
        """Gives a card by its place in `table`."""
        self._label = lru_cache(maxsize=16384)(self._read_label)

    @classmethod
    def further_rules(cls, corpus: Corpus) -> list[Any]:
        """Return the code of the other files that find the cards."""
        return [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        cards, labels, card_records, label_records = [], [], list[bytes](), list[bytes]()
        for n in (n for n in documents if corpus.type_of(n) == "prose"):
            structure, found = read_cards(corpus.text(n), corpus.languages)
            if not structure or not found:
                continue
            pieces, low = corpus.pieces(n), corpus.sentence_bounds(n)[0]
            for card in found:
                first, last = (
                    int(pieces.cuts.searchsorted(card.span[0], "right")),
                    int(pieces.cuts.searchsorted(card.span[1])),
                )
                tokens = pieces.tokens[last] - (pieces.tokens[first - 1] if first else 0)
                card_records.append(record := json.dumps(card).encode())
                form = FORMS.index(card.form)
                cards.append((n, form, card.gold is not None, low + first, low + last + 1, tokens, len(record)))
            of_sections = {section.label for section in structure.sections}
            for label in structure.labels:
                label_records.append(record := json.dumps(label).encode())
                labels.append((n, label.start, label in of_sections, len(record)))
        return {
            "cards": np.array(cards, CARD),
            "card_records": _as_bytes(card_records),
            "labels": np.array(labels, _LABEL),
            "label_records": _as_bytes(label_records),
        }

    def _read_card(self, n: int) -> Card:
        end = self._card_ends[n]
        card = Card(*json.loads(self.arrays["card_records"][end - self.table["size"][n] : end].tobytes()))
        return card._replace(steps=[Step(*step) for step in card.steps])

    def _read_label(self, n: int) -> Label:
        end = self._label_ends[n]
        label = Label(*json.loads(self.arrays["label_records"][end - self._labels["size"][n] : end].tobytes()))
        return label._replace(key=tuple(label.key))

    def cards_of(self, document: int) -> range:
        """Return the places of a document's cards in `table`."""
        return range(*self.table["document"].searchsorted([document, document + 1]).tolist())

    def misread_places(self, document: int, start: int, end: int, furthest: int) -> set[int]:
        """Return where a reader of only a part of a document could see other sections than a reader of it all.

        In a part, a numbered list or an exhibit can be longer than what is shown of the main body. The part runs from
        `start` to anywhere between `end` and `furthest`.
        """
        low, high = self._labels["document"].searchsorted([document, document + 1]).tolist()
        low, fewest, most = (low + self._labels["start"][low:high].searchsorted([start, end, furthest])).tolist()
        starts, is_section = self._labels["start"], self._labels["is_section"]
        misread: set[int] = set()
        for high in range(fewest, most + 1):
            if not is_section[low:high].all():
                shown = main_labels(list(map(self._label, range(low, high))), end if high == fewest else furthest)
                misread |= {label.start for label in shown} ^ {*starts[low:high][is_section[low:high] > 0].tolist()}
        return misread
