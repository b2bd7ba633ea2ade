"""Copies a layout's messages with other text put in between, and remembers where each part went."""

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
        messages: What has been written so far.
        pieces: For each of the layout's messages, the places in `messages` that its parts were copied to.
        counted: The parts of which the index has counted some text.
    """

    def __init__(self, layout: Layout, end_marker: str) -> None:
        self._layout, self._at = layout, (0, 0)
        self.source = [message["content"] for message in layout.messages]
        self.source[-1] = self.source[-1].removesuffix(end_marker).removesuffix(GAP)
        self.end: Stop = (len(self.source) - 1, len(self.source[-1]))
        self.messages = [Message(role=layout.messages[0]["role"], content="")]
        self.pieces: list[list[Place]] = [[] for _ in self.source]
        self.counted: list[CountedText] = []

    def start(self, role: str) -> None:
        """Start a new message."""
        self.messages.append({"role": role, "content": ""})

    def append(self, text: str) -> Place:
        """Add text to the last message, and return its place."""
        start = len(self.messages[-1]["content"])
        self.messages[-1]["content"] += text
        return len(self.messages) - 1, start, start + len(text)

    def paragraph(self, text: str) -> Place:
        """Add text as a paragraph of its own, and return its place."""
        self.append(GAP * bool(self.messages[-1]["content"]))
        return self.append(text)

    def copy_to(self, stop: Stop) -> None:
        """Copy the layout's text from where the last copy ended. It starts a new paragraph."""
        while self._at < stop:
            n, start = self._at
            end = stop[1] if n == stop[0] else len(self.source[n])
            if text := self.source[n][start:end]:
                if self.messages[-1]["content"] and not text.startswith(GAP):
                    self.append("\n" if text[0] == "\n" else GAP)
                self.pieces[n].append(self.append(text))
                self._keep_counts(n, start, text)
            self._at = min((n + 1, 0), stop)
            if n < stop[0]:
                self.start(self._layout.messages[n + 1]["role"])

    def _keep_counts(self, message: int, start: int, text: str) -> None:
        whole = self._layout.messages[message]["content"]
        spans = (span for content, own in self._layout.counted if content is whole for span in own)
        if inside := [(a - start, b - start, *rest) for a, b, *rest in spans if start <= a and b <= start + len(text)]:
            self.counted.append((text, inside))  # type: ignore[arg-type]

    def locate(self, place: Place) -> Place:
        """Return where some of the layout's text went. No stop may lie inside it."""
        message, start, end = place
        origin = 0
        for copy, first, last in self.pieces[message]:
            if end <= origin + last - first:
                return copy, start - origin + first, end - origin + first
            origin += last - first
        raise AssertionError("it has not been copied")
