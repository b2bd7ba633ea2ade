"""The exceptions with which a task finds that documents allow no question, or that a prompt has no answer."""

from longgen.core.errors import Redraw


class Unsolvable(Exception):
    """Raised by `derive` or `solve` when the text gives no single answer. The message says why."""


class Unsuitable(Redraw):
    """The documents allow no good question. The reason says what the task needs."""
