"""Chance: what a random pick among a row's answer-shaped candidates gets right."""

import json
import math
from collections.abc import Collection, Mapping
from typing import Any

from longgen.scoring.render import render_answer
from longgen.storage.dataset import StoredDataset
from longgen.verification.reading import Reader, comparable


def random_pick(values: Collection[str], gold: Any, kind: str) -> float:
    """The odds of drawing the whole gold from distinct `comparable` values, when told how many to draw."""
    wanted = [comparable(item, kind) for item in (gold if isinstance(gold, list) else [gold])]
    if not set(wanted) <= set(values) or len(wanted) > len(values):
        return 0.0
    return 1 / (math.perm if kind == "sequence" else math.comb)(len(values), len(wanted))


class RowReader:
    def __init__(self, dataset: StoredDataset) -> None:
        self._reader = Reader(dataset)

    def chance(self, row: Mapping[str, Any]) -> float | None:
        """The expected score of a random pick among what the question could mean. None if there is no such list."""
        reading = self._reader.read(row)
        if reading is None or not reading.has_solver or not reading.asked:
            return None
        kind = json.loads(row["meta"])["scoring"]["type"]
        values = {comparable(c.value, kind) for c in reading.candidates() if c.plausible}
        return random_pick(values, json.loads(row["answer"]), kind)

    def candidates(self, row: Mapping[str, Any]) -> list[str]:
        """Each distinct candidate, as a reply would write it."""
        kind = json.loads(row["meta"])["scoring"]["type"]
        reading = self._reader.read(row)
        values = [candidate.value for candidate in reading.candidates()] if reading else []
        if kind == "bullets":
            written = (render_answer([{"text": " ".join(value["keys"]), **value}], kind) for value in values)
        else:
            written = (render_answer(value, kind if kind in ("date", "number") else "text") for value in values)
        return list(dict.fromkeys(written))
