"""Notices a server that cuts a prompt to its window and replies as if it had not, as Ollama does."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace

from longgen.core.model import Request

log = logging.getLogger(__name__)

SAME_COUNT = 2
"""Counts this close come from one tokenizer. Servers differ in whether they add a BOS."""
SMALLEST_WINDOW = 32
"""A smaller count for a longer prompt is a placeholder, since no model is served with such a window."""
SEAM_TOKENS = 8
"""How many more tokens a text may take when it is split in two."""


class CutDetector:
    """Compares the prompt tokens that a server reports with longgen's own count.

    The two also differ if the server has another tokenizer or template. So a prompt in doubt is sent again in halves:
    if the server read all of it, the halves add up to its count. The result is kept, so few prompts are sent twice.

    Args:
        measure: Sends a request, and returns the prompt tokens that the server reports for it.
    """

    def __init__(self, measure: Callable[[Request], int]) -> None:
        self._measure = measure
        self._lock = threading.Lock()
        self._overhead: dict[tuple[bool, str | None], int] = {}
        self._longest_whole = self._most_read = 0
        self._cuts: dict[int, int] = {}
        self._warned = False

    def was_cut(self, request: Request, counted: int, reported: int) -> bool:
        """Return whether a server that reports this many tokens left out some of a prompt."""
        if abs(reported - counted) <= SAME_COUNT or counted <= SMALLEST_WINDOW:
            return False
        with self._lock:
            if reported < SMALLEST_WINDOW:
                if not self._warned:
                    log.warning("The server does not report prompt tokens, so a prompt that it cuts goes unnoticed.")
                self._warned = True
                return False
            if counted >= self._cuts.get(reported, counted + 1):
                return True
            if counted <= self._longest_whole and reported <= self._most_read:
                return False
            if self._count_in_halves(request) > reported + SEAM_TOKENS:
                self._cuts[reported] = counted
                return True
            self._longest_whole, self._most_read = max(self._longest_whole, counted), max(self._most_read, reported)
            return False

    def _count_in_halves(self, request: Request) -> int:
        def measure(text: str) -> int:
            return self._measure(replace(request, turns=(("user", text),), schema=None))

        form = (request.plain, request.template_kwargs)
        if form not in self._overhead:
            self._overhead[form] = measure(".")
        # With a system message of its own, a prompt may lack the default one that each half gets.
        overheads = 1 + (request.turns[0][0] == "system")
        text = "\n".join(content for _, content in request.turns)
        middle = max(text.rfind(" ", 0, len(text) // 2), len(text) * 2 // 5)
        return measure(text[:middle]) + measure(text[middle:]) - overheads * self._overhead[form]
