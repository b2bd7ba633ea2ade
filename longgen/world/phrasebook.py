"""The wording that one task may use on one side of the holdout."""

from collections.abc import Collection, Sequence
from random import Random
from typing import TypeVar

from longgen.core.errors import InputError
from longgen.world.phrasing import Phrasing, parse_phrasing, sentence_case
from longgen.world.wording import Wording, side_of

T = TypeVar("T")


def pick(rng: Random, items: Sequence[T]) -> T:
    """`rng.choice` at a third of the cost."""
    return items[int(rng.random() * len(items))]


def two_of(rng: Random, items: Sequence[T]) -> tuple[T, T]:
    """`rng.sample(items, 2)` at a fifth of the cost."""
    first = int(rng.random() * len(items))
    return items[first], items[first - 1 - int(rng.random() * (len(items) - 1))]


def shuffled(rng: Random, items: Sequence[T]) -> list[T]:
    """A copy in random order, at a third of the cost of `rng.shuffle`."""
    draw = rng.random
    return sorted(items, key=lambda _: draw())


class Groups:
    """The groups of some wording files. A group is a list of texts; later files win."""

    def __init__(self, wording: Wording, files: Sequence[str]) -> None:
        self._groups: dict[str, tuple[str, object]] = {}
        self._files = files
        self._checked: dict[str, list[str]] = {}
        for file in files:
            if file not in wording:
                raise InputError(f"No templates folder holds {file}.yaml. Name its folder under 'templates'.")
            for name, texts in wording[file].items():
                self._groups[str(name)] = (f"{file}.yaml, group '{name}'", texts)

    def names(self) -> list[str]:
        return list(self._groups)

    def texts(self, name: str) -> list[str]:
        if name in self._checked:
            return self._checked[name]
        if name not in self._groups:
            raise InputError(f"{self._files[-1]}.yaml has no group '{name}'. Add it as a list of texts.")
        where, texts = self._groups[name]
        texts = [texts] if isinstance(texts, str) else texts
        if not isinstance(texts, list) or not texts or not all(isinstance(t, str) and t.strip() for t in texts):
            raise InputError(f"{where} must be a list of texts. Put quotes around each.")
        self._checked[name] = [text.strip() for text in texts]
        return self._checked[name]

    def parse(self, name: str, text: str) -> Phrasing:
        return parse_phrasing(text, self._groups[name][0])

    def check_slots(self, name: str, slots: Collection[str]) -> None:
        """A phrasing that leaves a slot out would hide a fact that the label rests on."""
        for text in self.texts(name):
            if set(self.parse(name, text).slots) != set(slots):
                wanted = ", ".join(f"{{{{ {slot} }}}}" for slot in sorted(slots)) or "none"
                raise InputError(f"{self._groups[name][0]}: {text!r} must use exactly these slots: {wanted}.")


class Phrasebook:
    def __init__(self, groups: Groups, holdout: float, *, held_out: bool) -> None:
        self.groups = groups
        self._holdout = holdout
        self._held_out = held_out
        self._pools: dict[str, list[str]] = {}
        self._patterns: dict[str, list[str]] = {}

    def pool(self, name: str) -> list[str]:
        """This side's share of a list of words."""
        if name not in self._pools:
            self._pools[name] = side_of(self.groups.texts(name), self._holdout, held_out=self._held_out)
        return self._pools[name]

    def say(self, rng: Random, group: str, /, **slots: object) -> str:
        """One of this side's phrasings in a group, filled in, with a capital first letter."""
        patterns = self._patterns.get(group)
        if patterns is None:
            self.groups.check_slots(group, slots)
            patterns = [sentence_case(self.groups.parse(group, text).pattern) for text in self.pool(group)]
            self._patterns[group] = patterns
        pattern = patterns[int(rng.random() * len(patterns))]
        return sentence_case(pattern.format_map(slots)) if pattern[0] == "{" else pattern.format_map(slots)
