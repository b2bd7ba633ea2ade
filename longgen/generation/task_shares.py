"""Gives each source the tasks that could suit it, and turns those that pass their trials into weighted entries."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from longgen.core.documents import DocumentType
from longgen.generation.prose_kinds import Kind, has_long_works
from longgen.generation.purposes import Purpose
from longgen.generation.suitability import SplitChoice
from longgen.index.corpus import Corpus

_OTHER_TASKS: dict[DocumentType, str] = {
    "code": "code_qa",
    "table": "table_qa",
    "log": "tool_log",
    "labelled": "classification",
}
_ONLY_IN_EXCERPTS = frozenset(("reconstruction", "document_qa"))


class TaskChoices:
    """The entries to try. A task on prose has one entry in the end, which draws on all the sources that it suits.

    Args:
        corpus: The corpus.
        types: The type of each source.
        kinds: The kinds of each source of prose.
        purpose: What the data is for.

    Attributes:
        entries: Every way of asking every task, as entries under `tasks`.
        ways: For each task, the numbers of its `entries`, the preferred first.
    """

    def __init__(
        self,
        corpus: Corpus,
        types: Mapping[str, DocumentType],
        kinds: Mapping[str, Sequence[Kind]],
        purpose: Purpose,
    ) -> None:
        self._purpose = purpose
        self.entries: list[dict[str, Any]] = []
        self.ways: list[range] = []
        self._shares: dict[str, dict[int, float]] = defaultdict(dict)
        """For each source, the shares of its tasks, by their places in `ways`."""
        on_prose: dict[str, Counter[str]] = defaultdict(Counter)
        for source, own in kinds.items():
            for kind in own:
                for task, share in kind.shares.items():
                    on_prose[task][source] += share
        for task, shares in sorted(on_prose.items(), key=lambda item: -max(item[1].values())):
            self._add(_ways_on_prose(corpus, task, list(shares), list(kinds)), shares)
        for source, own_type in types.items():
            if own_type != "prose":
                self._add([{"name": _OTHER_TASKS[own_type], "corpus": source}], {source: 1})
        # Each kind of material counts as one. Sources of prose divide theirs by size, but less than in proportion.
        sizes = {source: math.sqrt(corpus.side(False, [source]).tokens) for source in kinds}
        count = len({kind.name for own in kinds.values() for kind in own})
        self._source_shares = {
            source: count * kinds[source][0].worth * size / max(sum(sizes.values()), 1)
            for source, size in sizes.items()
        }

    def _add(self, entries: Iterable[dict[str, Any]], shares: Mapping[str, float]) -> None:
        first = len(self.entries)
        self.entries += (own for entry in entries for own in self._purpose.entries(entry))
        if len(self.entries) == first:
            return
        for source, share in shares.items():
            self._shares[source][len(self.ways)] = share
        self.ways.append(range(first, len(self.entries)))

    def needed(self) -> dict[str, list[list[int]]]:
        """Return for each source the entries of any task with most of its share, and then those of all its tasks."""
        return {
            source: [
                [n for task, share in shares.items() if share > least * sum(shares.values()) for n in self.ways[task]]
                for least in (0.4, 0)
            ]
            for source, shares in self._shares.items()
        }

    def unused(self, chosen: SplitChoice) -> tuple[list[str], list[str]]:
        """Return the names of the tasks that failed, and of the sources that have no task left."""
        failed = [task for task, ways in enumerate(self.ways) if set(ways).isdisjoint(chosen.tasks)]
        tasks = dict.fromkeys(self.entries[self.ways[task][0]]["name"] for task in failed)
        return list(tasks), [source for source, shares in self._shares.items() if shares.keys() <= set(failed)]

    def shares(self, chosen: SplitChoice) -> dict[int, float]:
        """Return each chosen entry's share of the rows."""
        kept = {task: n for task, ways in enumerate(self.ways) for n in chosen.tasks if n in ways}
        weights = dict.fromkeys(chosen.tasks, 0.0)
        for source, shares in self._shares.items():
            total = sum(shares[task] for task in shares if task in kept)
            for task in shares.keys() & kept.keys():
                weights[kept[task]] += self._source_shares.get(source, 1) * shares[task] / total
        return {n: weight / sum(weights.values()) for n, weight in weights.items()}

    def weighted(self, rows: Mapping[int, float]) -> list[dict[str, Any]]:
        """Return the entries that have some numbers of rows, the largest first, with weights in about per cent."""
        total = sum(rows.values())
        return [
            self.entries[n] | ({"weight": max(round(100 * own / total), 1)} if len(rows) > 1 else {})
            for n, own in sorted(rows.items(), key=lambda item: -item[1])
        ]


def _ways_on_prose(corpus: Corpus, task: str, suited: list[str], every: list[str]) -> Iterator[dict[str, Any]]:
    """Yield a task on the sources that it suits and then, in case those cannot fill a row, on all the prose."""
    is_whole = task not in _ONLY_IN_EXCERPTS and has_long_works(corpus, suited)
    for context in [{"context": "whole"}] * is_whole + [{}]:
        for sources in dict.fromkeys(map(tuple, (suited, every))):
            yield {"name": task, "corpus": list(sources) if sources[1:] else sources[0], **context}
