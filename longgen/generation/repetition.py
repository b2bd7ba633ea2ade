"""Measures how much a plan's simulated text repeats itself, on a sample that is simulated as its rows' filler is."""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.disk_cache import remembered
from longgen.core.seeding import stream
from longgen.generation.plan import Slots
from longgen.generation.recipe import Recipe
from longgen.storage.writer import library_versions
from longgen.tasks.base.stage import ScenarioFiller
from longgen.tasks.world.names import name_pools
from longgen.tasks.world.scenario import Scenario, load_scenarios

RUN_WORDS = 8
_MOST_CHARACTERS = 2_000_000
_CHARACTERS_PER_TOKEN = 4
_ROW_TOKENS = 16 * 1024
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class WordRuns:
    """Finds the runs of `RUN_WORDS` words in texts, ignoring case and punctuation. `words` numbers the words seen."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def of(self, text: str) -> NDArray[np.uint64]:
        """Return a hash for the run that starts at each word."""
        number = self.words.setdefault
        words = np.array([number(word, len(self.words)) for word in re.findall(r"\w+", text.lower())], np.uint64)
        runs = np.zeros(max(len(words) - RUN_WORDS + 1, 0), np.uint64)
        for offset in range(RUN_WORDS):
            runs = (runs + words[offset : offset + len(runs)]) * _MULTIPLIER
        return runs


def _sample(recipe: Recipe, scenarios: Sequence[Scenario], characters: int, *, held_out: bool) -> str:
    """Return about so much filler, with a new scenario and new names for each row's worth."""
    rng, texts, length = stream(0, "repetition", held_out), [], 0
    pools, row = name_pools(recipe.config.corpus.holdout, held_out), _ROW_TOKENS * _CHARACTERS_PER_TOKEN
    for scenario, end in zip(cycle(scenarios), [*range(row, characters, row), characters]):
        for passage in ScenarioFiller(scenario, pools, rng, rng, _ROW_TOKENS).filler():
            texts.append(passage.text)
            if (length := length + len(passage.text)) >= end:
                break
    return "\n".join(texts)


def measure_repetition(recipe: Recipe, plans: Mapping[str, Slots]) -> dict[str, Any] | None:
    """Return figures on a plan's simulated text, or None if it has none. Up to 2 MB of each side is sampled.

    They are the `characters` sampled of the larger side, its `different_words`, the share of its runs of eight words
    that are `repeated`, and the share of the held-out runs that are `shared` with `train`, if both sides have any.
    """
    simulated = {n: entry for n, entry in enumerate(recipe.config.tasks) if entry.source == "world"}
    sizes = {False: 0, True: 0}
    for name, slots in plans.items():
        tokens = slots.table["target"][np.isin(slots.table["task"], list(simulated))].sum(dtype=np.int64)
        sizes[name != "train"] += int(tokens) * _CHARACTERS_PER_TOKEN
    if not any(sizes.values()):
        return None
    chosen = [entry.scenarios for entry in simulated.values()]
    sizes = {side: min(size, _MOST_CHARACTERS + (size > sizes[not side])) for side, size in sizes.items()}
    question = ["repetition", recipe.wording, recipe.config.corpus.holdout, chosen, sizes, library_versions()]
    figures: dict[str, Any] = remembered(question, lambda: _measure(recipe, chosen, sizes))
    return figures


def _measure(recipe: Recipe, chosen: Sequence[Sequence[str] | None], sizes: Mapping[bool, int]) -> dict[str, Any]:
    known = load_scenarios(recipe.wording)
    used = [scenario for name, scenario in known.items() if any(name in (names or known) for names in chosen)]
    larger, counter = sizes[True] > sizes[False], WordRuns()
    text = _sample(recipe, used, min(sizes[larger], _MOST_CHARACTERS), held_out=larger)
    runs = {larger: counter.of(text)}
    figures = {
        "characters": len(text),
        "different_words": len(counter.words),
        "repeated": round(1 - len(np.unique(runs[larger])) / max(len(runs[larger]), 1), 3),
    }
    if not all(sizes.values()):
        return figures | {"shared": None}
    runs[not larger] = counter.of(_sample(recipe, used, min(sizes[not larger], _MOST_CHARACTERS), held_out=not larger))
    return figures | {"shared": round(float(np.isin(runs[True], runs[False]).mean()), 3)}


def describe_repetition(figures: Mapping[str, Any]) -> str:
    """Return what `measure_repetition` found, in words."""
    shared = "" if figures["shared"] is None else f", and {figures['shared']:.0%} of the held-out runs occur in train"
    return (
        f"Simulated text is repetitive. A sample of {figures['characters']:,} characters has "
        f"{figures['different_words']:,} different words; {figures['repeated']:.0%} of its eight-word runs are repeats"
        f"{shared}. Larger amounts repeat more, and real transcripts far less."
    )
