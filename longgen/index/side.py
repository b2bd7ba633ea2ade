"""The documents of one side of a corpus, train or held out, and how they are drawn."""

import json
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from longgen.core.documents import ReferenceQuestion
from longgen.core.errors import InputError
from longgen.core.sampling import scatter
from longgen.index.building.neighbours import NEIGHBOURS
from longgen.index.store import map_bytes, map_numbers

_LONG_HEADER_TOKENS = 32
_LEAST_SHARE_OF_A_ROW = 0.75


@dataclass(frozen=True, slots=True)
class _StoredQuestion(ReferenceQuestion):
    distractors: tuple[int, ...]


class _Questions(Sequence[ReferenceQuestion]):
    def __init__(self, blob: Any, spans: NDArray[np.int64]) -> None:
        self._blob, self._spans = blob, spans

    def only(self, kept: NDArray[np.bool_]) -> "_Questions":
        wanted = np.array([kept[list(question.documents)].all() for question in self], bool)
        return _Questions(self._blob, self._spans[wanted])

    def __len__(self) -> int:
        return len(self._spans)

    @overload
    def __getitem__(self, index: int) -> ReferenceQuestion: ...
    @overload
    def __getitem__(self, index: slice) -> list[ReferenceQuestion]: ...
    def __getitem__(self, index: int | slice) -> ReferenceQuestion | list[ReferenceQuestion]:
        if isinstance(index, slice):
            return [self[n] for n in range(*index.indices(len(self)))]
        start, end = self._spans[index]
        name, text, columns, *lists = json.loads(self._blob[start:end])
        return _StoredQuestion(name, text, *map(tuple, lists), columns=columns)


class Side:
    """The train or the held-out documents of a corpus.

    Attributes:
        documents: Their numbers, with one document per cluster of duplicates.
        tokens: Their total length.
        summarised: Those of them that have a reference summary.
        questions: The user's questions whose gold documents are all on this side.
    """

    def __init__(self, folder: Path, name: str, tokens: int) -> None:
        self.tokens = tokens
        self.documents = map_numbers(folder / f"{name}.documents")
        self.summarised = map_numbers(folder / f"{name}.summarised")
        self.questions = _Questions(
            map_bytes(folder / "questions"), map_numbers(folder / f"{name}.questions").reshape(-1, 2)
        )
        self._lengths = map_numbers(folder / "lengths")
        self._available: dict[int, int] = {}
        self._tour = map_numbers(folder / f"{name}.tour").data
        self._neighbours = map_numbers(folder / f"{name}.neighbours", np.int32).data
        self._spans = map_numbers(folder / f"{name}.spans", np.int32).data
        self._places = map_numbers(folder / "places").data
        self._representatives = map_numbers(folder / "stand_ins").data

    def only(self, kept: NDArray[np.bool_]) -> "Side":
        """Return this side with only some of its documents. `kept` has a value for each document of the corpus."""
        tour = np.asarray(self._tour)
        if (stays := kept[tour]).all():
            return self
        part, before = copy(self), np.append(0, np.cumsum(stays))
        part.documents, part.summarised = (numbers[kept[numbers]] for numbers in (self.documents, self.summarised))
        part.tokens, part.questions, part._available = (
            int(self._lengths[part.documents].sum()),
            self.questions.only(kept),
            {},
        )
        moved = np.append(np.where(stays, before[:-1], -1), -1)
        part._tour, part._places = tour[stays].data, before[np.minimum(self._places, len(tour))].data
        part._neighbours = moved[np.asarray(self._neighbours).reshape(-1, NEIGHBOURS)[stays]].ravel().data
        part._spans = before[np.asarray(self._spans).reshape(-1, 2)[stays]].ravel().data
        return part

    def could_fill(self, length: int) -> bool:
        """Return False if the documents, each shown once under a header, are certainly too few for a row."""
        return self.tokens + _LONG_HEADER_TOKENS * len(self.documents) >= _LEAST_SHARE_OF_A_ROW * length

    def tokens_available(self, max_per_document: int) -> int:
        """Return the side's tokens if no document gives more than `max_per_document`."""
        if max_per_document not in self._available:
            self._available[max_per_document] = int(np.minimum(self._lengths[self.documents], max_per_document).sum())
        return self._available[max_per_document]

    def anchor(self, ordinal: int, salt: int) -> int:
        """Return the document that a row is built around.

        Consecutive ordinals give documents that are far apart, and go through them all before any repeats.
        """
        if not (count := len(self._tour)):
            raise InputError("This side of the corpus has no documents. Add documents, or change corpus.holdout.")
        start, stride = scatter(count, salt)
        return self._tour[(start + int(ordinal) * stride) % count]

    def related(self, n: int) -> Iterator[int]:
        """Yield document `n`, then each of the others once: its neighbours, its group, and outwards from there."""
        tour, place = self._tour, self._places[n]
        if place >= len(tour) or tour[place] != self._representatives[n]:
            raise ValueError(f"document {n} is not on this side")
        yield int(n)
        near = self._neighbours[place * NEIGHBOURS : (place + 1) * NEIGHBOURS].tolist()
        yield from (tour[other] for other in near if other >= 0)
        start, end = self._spans[2 * place], self._spans[2 * place + 1]
        size = end - start
        for step in range(1, size):
            other = start + (place - start + (-(step // 2) if step % 2 == 0 else step // 2 + 1)) % size
            if other not in near:
                yield tour[other]
        for step in range(len(tour) - size):
            yield tour[(start - 1 - step // 2 if step % 2 else end + step // 2) % len(tour)]

    def negatives(self, question: ReferenceQuestion) -> Iterator[int]:
        """Yield the question's own distractors, then the other non-gold documents, nearest to the gold first."""
        seen = {self._representatives[n] for n in question.documents}
        given = question.distractors if isinstance(question, _StoredQuestion) else ()
        for n in chain(given, chain.from_iterable(zip(*map(self.related, question.documents), strict=True))):
            if self._representatives[n] not in seen:
                seen.add(n)
                yield n
