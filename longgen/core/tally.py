"""The statistics of a shard, which add up to those of a split."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from longgen.core.rows import Row
from longgen.core.units import format_length, power_of_two

_SUMMARISED = ("redraws", "tasks", "questions", "proofs", "caveats", "answer_sources", "without_reward")


class Tally(defaultdict[str, Counter[str]]):
    """Named counters, such as `tally["redraws"][reason]`.

    Args:
        parts: The `plain` form of other tallies, to add up.
    """

    def __init__(self, parts: Iterable[Mapping[str, Mapping[str, int]]] = ()) -> None:
        super().__init__(Counter)
        for part in parts:
            for name, counts in part.items():
                self[name].update(counts)

    def add_row(self, row: Row, proof: str | None) -> None:
        """Count a row that goes into a shard, with its grade of proof if it has a label."""
        if proof:
            self["proofs"][proof] += 1
        if proof or row.meta.interleaved:
            self["questions"][row.task] += len(row.meta.questions or row.meta.interleaved.get("questions", ())) or 1
        self["tasks"][row.task] += 1
        self["tokens"][row.task] += row.n_tokens
        if row.meta.corpus:
            self["corpus_rows"][row.meta.corpus] += 1
            self["corpus_tokens"][row.meta.corpus] += row.n_tokens
        self["buckets"][str(power_of_two(row.target_tokens or row.n_tokens))] += 1
        self["altered"][row.task] += row.meta.altered
        if row.prompt:
            self["answer_sources"][row.answer_source or "external"] += 1

    def plain(self) -> dict[str, Any]:
        """Return the counters as sorted dictionaries, ready for JSON."""
        return {name: dict(sorted(counts.items())) for name, counts in self.items()}

    def split_summary(self) -> dict[str, Any]:
        """Return what a manifest says of the rows that were counted."""
        counts, total = self.plain(), self["tokens"].total()
        by_source = {
            name: {"rows": self["corpus_rows"][name], "tokens": tokens, "share": round(tokens / total, 4)}
            for name, tokens in counts.get("corpus_tokens", {}).items()
        }
        return {
            **({"corpus_sources": by_source} if by_source else {}),
            **{name: counts[name] for name in _SUMMARISED if name in counts},
            "tokens": total,
            "tokens_by_task": counts.get("tokens", {}),
            "altered": self["altered"].total(),
            "histogram": rows_by_bucket(self["buckets"]),
        }


def rows_by_bucket(buckets: Mapping[Any, int]) -> dict[str, int]:
    """Return the counts under labels such as `4k`, shortest first. The keys of `buckets` are their upper edges."""
    return {format_length(int(edge)): buckets[edge] for edge in sorted(buckets, key=int)}
