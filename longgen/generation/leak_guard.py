"""Keeps out of held-out rows any excerpt that `verify` would report as leaked, whichever task made them.

The index has already cut shared passages out of prose. This is for code and logs, which cannot be cut without breaking
them, and for an excerpt that happens to be made of many short shared phrases.
"""

from collections.abc import Iterable, Iterator

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.generation.assembly.filler import usable
from longgen.index.corpus import Corpus
from longgen.tasks.base.layout import Layout


class LeakGuard:
    """Guards one held-out row. `is_prose` says whether it draws on prose alone."""

    def __init__(self, corpus: Corpus, *, is_prose: bool) -> None:
        self._corpus, self._is_prose = corpus, is_prose

    def _is_leaked(self, text: str) -> bool:
        return self._corpus.is_leaked(text, is_prose=self._is_prose)

    def filler(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        """Yield the passages that are not leaked."""
        overlapping = self._corpus.overlapping_ids
        return usable(passages, lambda passage: passage.doc_id not in overlapping or not self._is_leaked(passage.text))

    def check(self, layout: Layout, *, is_plain_text: bool) -> None:
        """Raise `Redraw` if a document of a fitted row is leaked as it is shown. A row of plain text counts as one."""
        if self._corpus.overlapping_ids.isdisjoint(layout.doc_ids):
            return
        texts = [layout.messages[0]["content"]] if is_plain_text else [shown.text for shown in layout.documents]
        if any(map(self._is_leaked, texts)):
            raise Redraw("its text is also on the training side of the holdout", filler_only=True)
