"""The `documents` task: long plain-text rows for continued pretraining."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from longgen.core.documents import DOCUMENT_TYPES, Passage
from longgen.core.errors import InputError, Redraw
from longgen.core.sampling import GOLDEN, shuffled
from longgen.core.units import format_length
from longgen.index.corpus import Corpus, Work
from longgen.index.side import Side
from longgen.reading.syntax.languages import is_code
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.task import Task, TaskOptions
from longgen.tasks.real_text.stretches import Stretches

_NAMED_WORKS = 3


def _has_path(heading: str) -> str:
    if "{path}" not in heading:
        raise ValueError("put {path} in it, where the file's path goes")
    return heading


class DocumentsOptions(TaskOptions):
    """The options of `documents`."""

    mix_collections: bool = False
    """Let a row run on from the end of one repository, book or table into another."""
    file_heading: Annotated[str, AfterValidator(_has_path)] = "File: {path}"
    """The line above each file of code."""
    questions: int = Field(0, ge=0, le=32)
    """Put so many questions into each row, with their answers in prose."""
    tasks: list[str | dict[str, Any]] | None = Field(None, min_length=1)
    """The tasks that ask them, as names or entries. Each row has one task's. By default all that suit the prose."""

    @model_validator(mode="after")
    def _tasks_have_questions(self) -> Self:
        if self.tasks and not self.questions:
            raise ValueError("its 'tasks' have nothing to ask; add 'questions: 12'")
        for own in self.tasks or ():
            if isinstance(own, dict) and not (type(weight := own.get("weight", 1)) in (int, float) and weight > 0):
                raise ValueError(f"a weight under its 'tasks' is {weight!r}; give a number above 0")
        return self


class Documents(Task[DocumentsOptions]):
    """Real text with loss on every token: one repository, book or table in order, or else related documents."""

    name = "documents"
    kind = "document"
    sources = ("corpus",)
    options_type = DocumentsOptions
    document_types = DOCUMENT_TYPES

    def draft(self, context: Context) -> Draft:
        """Return a draft with no question. Each long enough collection gets rows in proportion to its length."""
        stage, target = context.documents, context.spec.target_tokens
        works, loose = stage.corpus.collections_of(stage.side), stage.corpus.without_collections(stage.side)
        if not works:
            return Draft(self._related(context))
        usable = [work for work in works if work.tokens >= target or self.options.mix_collections or stage.repeat]
        sizes = np.cumsum([*(work.tokens for work in usable), loose.tokens * (loose.tokens >= target or stage.repeat)])
        if not sizes[-1]:
            raise Redraw("no collection is long enough to fill the row")
        turn = context.truth.random() if context.redraws else context.spec.ordinal * GOLDEN % 1
        chosen = int(sizes.searchsorted(point := int(turn * sizes[-1]), "right"))
        if chosen == len(usable):
            stage.move_to(loose, loose.anchor(context.spec.question, context.redraws))
            return Draft(self._related(context))
        work = usable[chosen]
        # Stretches that would stick out are moved inside, so that a work's ends are shown as often as the rest.
        position = max(point - int(sizes[chosen] - work.tokens) - target // 2, 0)
        if self.options.mix_collections or work.tokens < target:
            position *= work.tokens > target
            work = self._followed(context, work, works, position + 2 * target)
        stretches = Stretches(stage.corpus, context.setting.count_tokens, self._heading)
        first, passage = stretches.cut(work.documents, min(position, max(work.tokens - target, 0)), target)
        stage.move_to(stage.side, first)
        return Draft(iter([passage]))

    def _heading(self, path: str) -> str:
        return self.options.file_heading.replace("{path}", path) + "\n"

    def _followed(self, context: Context, work: Work, works: Sequence[Work], tokens: int) -> Work:
        """Return a work followed by others, if they may be mixed, and by repeats, if allowed, up to `tokens`."""
        joined, total = [work], work.tokens
        for other in shuffled(context.truth, works) if self.options.mix_collections else ():
            if total < tokens and other is not work:
                joined, total = [*joined, other], total + other.tokens
        times = -(-tokens // total) if context.documents.repeat else 1
        return Work(np.concatenate([part.documents for part in joined] * times), total * times)

    def _related(self, context: Context) -> Iterator[Passage]:
        """Yield the anchor document and its neighbours."""
        stage = context.documents
        for passage in stage.passages(stage.related(), context.spec.target_tokens):
            if passage.structured and passage.tokens is not None and is_code(passage.title):
                heading = self._heading(passage.title)
                tokens = passage.tokens + context.setting.count_tokens(heading)
                passage = replace(passage, text=heading + passage.text, cuts=passage.cuts + len(heading), tokens=tokens)
            yield passage

    def check_lengths(self, corpus: Corpus, side: Side, lengths: Sequence[int]) -> list[str]:
        works = sorted(corpus.collections_of(side), key=lambda work: work.tokens)
        if self.options.mix_collections or not (short := [work for work in works if work.tokens < lengths[-1]]):
            return []
        longest = max(works[-1].tokens, corpus.without_collections(side).tokens)
        if unfilled := [format_length(length) for length in lengths if length > longest]:
            listed = ", ".join(unfilled) if len(unfilled) < 5 else f"{unfilled[0]} to {unfilled[-1]}"
            raise InputError(
                f"no collection fills a row of {listed} tokens, since the longest has {longest:,}. "
                "Ask for shorter rows, or set mix_collections: true on the task or the mix"
            )
        names = ", ".join(
            f"{corpus.document(work.documents[0]).collection} ({work.tokens:,})" for work in short[:_NAMED_WORKS]
        )
        return [
            f"{len(short):,} of {len(works):,} collections have fewer than {format_length(lengths[-1])} tokens, and "
            f"are in no row that is longer than they are: {names}{' and others' * (len(short) > _NAMED_WORKS)}"
        ]
