"""The exceptions with which a task waits for a model, or finds that a prompt has no answer."""

from collections.abc import Sequence

from longgen.core.errors import Redraw
from longgen.core.model import Request


class Pending(Exception):
    """A draft needs replies that are not there yet. It is drawn again once they are."""

    def __init__(self, requests: Sequence[Request]) -> None:
        super().__init__(f"{len(requests)} requests wait for a model")
        self.requests = list(requests)


class Unsolvable(Exception):
    """Raised by `derive` or `solve` when the text gives no single answer. The message says why."""


class Unsuitable(Redraw):
    """The documents allow no good question. The reason says what the task needs."""
