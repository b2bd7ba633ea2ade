"""The wording that one task may use on one side of the holdout."""

import re
from collections.abc import Collection, Mapping
from random import Random

from longgen.wording.files import side_of
from longgen.wording.groups import Groups
from longgen.wording.phrasing import sentence_case


class Phrasebook:
    """Draws words and phrasings from the part of each group that belongs to one side of the holdout.

    A phrasing that matches the pattern `avoid` is used only if all the others in its group do too.
    """

    def __init__(self, groups: Groups, holdout: float, *, held_out: bool, avoid: str = "") -> None:
        self.groups, self._avoid = groups, avoid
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
        patterns = self._patterns.get(group) or self._compile(group, slots)
        text = patterns[int(rng.random() * len(patterns))] % slots
        return text if text[:1].isupper() else sentence_case(text)

    def say_by_number(self, number: int, group: str, slots: Mapping[str, object]) -> str:
        """Do as `say` does, but take the phrasings in turn by `number`."""
        patterns = self._patterns.get(group) or self._compile(group, slots)
        return sentence_case(patterns[number % len(patterns)] % slots)

    def _compile(self, group: str, slots: Collection[str]) -> list[str]:
        """Return this side's phrasings as strings for `%`, which fills them faster than `format` does."""
        self.groups.check_slots(group, slots)
        fields = {slot: f"%({slot})s" for slot in slots}
        texts = [text for text in self.pool(group) if self._avoid and not re.search(self._avoid, text)]
        phrasings = (self.groups.parse(group, text) for text in texts or self.pool(group))
        self._patterns[group] = [phrasing.pattern.replace("%", "%%").format_map(fields) for phrasing in phrasings]
        return self._patterns[group]
