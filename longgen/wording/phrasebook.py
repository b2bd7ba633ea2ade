"""The wording that one task may use on one side of the holdout."""

from random import Random

from longgen.wording.files import side_of
from longgen.wording.groups import Groups
from longgen.wording.phrasing import sentence_case


class Phrasebook:
    """Draws words and phrasings from the part of each group that belongs to one side of the holdout."""

    def __init__(self, groups: Groups, holdout: float, *, held_out: bool) -> None:
        self.groups = groups
        self._holdout = holdout
        self._held_out = held_out
        self._pools: dict[str, list[str]] = {}
        self._patterns: dict[str, list[str]] = {}

    def pool(self, name: str) -> list[str]:
        """Return this side's share of a list of words."""
        if name not in self._pools:
            self._pools[name] = side_of(self.groups.texts(name), self._holdout, held_out=self._held_out)
        return self._pools[name]

    def say(self, rng: Random, group: str, /, **slots: object) -> str:
        """Draw one of this side's phrasings from a group, and return it filled in, with a capital first letter."""
        patterns = self._patterns.get(group)
        if patterns is None:
            self.groups.check_slots(group, slots)
            patterns = [sentence_case(self.groups.parse(group, text).pattern) for text in self.pool(group)]
            self._patterns[group] = patterns
        pattern = patterns[int(rng.random() * len(patterns))]
        return sentence_case(pattern.format_map(slots)) if pattern[0] == "{" else pattern.format_map(slots)
