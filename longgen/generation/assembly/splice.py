"""Copies a layout's messages with other text put in between, and remembers where each part went."""

from functools import cached_property

from longgen.core.rows import CountedText, Message
from longgen.tasks.base.layout import Layout, Place
from longgen.tasks.base.markers import GAP

Stop = tuple[int, int]
"""The number of one of a layout's messages, and an offset in its text at which white space starts."""


class Splice:
    """A layout on its way to becoming a longer chat or text.

    Attributes:
        source: The layout's texts, without the line that ends the documents.
        end: Where they end.
        pieces: For each of the layout's messages, the places in `messages` that its parts were copied to.
        counted: The parts of which the index has counted some text.
    """

    def __init__(self, layout: Layout, end_marker: str) -> None:
        self._layout, self._at = layout, (0, 0)
        self.source = [message["content"] for message in layout.messages]
        self.source[-1] = self.source[-1].removesuffix(end_marker).removesuffix(GAP)
        self.end: Stop = (len(self.source) - 1, len(self.source[-1]))
        self._turns, self._length = [(layout.messages[0]["role"], list[str]())], 0
        self.pieces: list[list[Place]] = [[] for _ in self.source]
        self.counted: list[CountedText] = []

    @property
    def is_blank(self) -> bool:
        """Whether the last message has no text yet."""
        return not self._length

    @cached_property
    def messages(self) -> list[Message]:
        """The finished messages."""
        return [{"role": role, "content": "".join(parts)} for role, parts in self._turns]

    def start(self, role: str) -> None:
        """Start a new message."""
        self._turns.append((role, []))
        self._length = 0

    def append(self, text: str) -> Place:
        """Add text to the last message, and return its place."""
        self._turns[-1][1].append(text)
        self._length += len(text)
        return len(self._turns) - 1, self._length - len(text), self._length

    def paragraph(self, text: str) -> Place:
        """Add text as a paragraph of its own, and return its place."""
        if self._length:
            self.append(GAP)
        return self.append(text)

    def copy_to(self, stop: Stop) -> None:
        """Copy the layout's text from where the last copy ended. It starts a new paragraph."""
        while self._at < stop:
            n, start = self._at
            end = stop[1] if n == stop[0] else len(self.source[n])
            if text := self.source[n][start:end]:
                if self._length and not text.startswith(GAP):
                    self.append("\n" if text[0] == "\n" else GAP)
                self.pieces[n].append(self.append(text))
                self._keep_counts(n, start, text)
            self._at = min((n + 1, 0), stop)
            if n < stop[0]:
                self.start(self._layout.messages[n + 1]["role"])

    def _keep_counts(self, message: int, start: int, text: str) -> None:
        whole = self._layout.messages[message]["content"]
        spans = (span for content, own in self._layout.counted if content is whole for span in own)
        inside = (span for span in spans if start <= span[0] and span[1] <= start + len(text))
        if moved := [(first - start, last - start, inserted, tokens) for first, last, inserted, tokens in inside]:
            self.counted.append((text, moved))

    def locate(self, place: Place) -> Place:
        """Return where some of the layout's text went. No stop may lie inside it."""
        message, start, end = place
        origin = 0
        for copy, first, last in self.pieces[message]:
            if end <= origin + last - first:
                return copy, start - origin + first, end - origin + first
            origin += last - first
        raise AssertionError("it has not been copied")
