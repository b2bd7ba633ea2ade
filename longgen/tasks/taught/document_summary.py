"""The `document_summary` task: summaries of real documents, which a model writes by map and reduce.

Each part of each document is summarised, and the notes are merged level by level. No request holds more
than `chunk` tokens of text, so a model with a short window can label a long row.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Self

from pydantic import Field, model_validator

from longgen.core.documents import Passage
from longgen.core.errors import InputError, Redraw
from longgen.core.model import Request
from longgen.core.options import Length
from longgen.index.sentences import split_sentences
from longgen.scoring.values import words
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.task import Task
from longgen.tasks.taught.model_written import (
    FRAME_TOKENS,
    HEADER_TOKENS,
    KnownFacts,
    Rejected,
    WrittenOptions,
    complete_text,
    draft_on_sources,
    label,
)

LEAST_WORDS = 12
LEAST_SHARED_WORDS = 0.5

_CANDIDATES = 2000


class DocumentSummaryOptions(WrittenOptions):
    """The options of `document_summary`."""

    documents: int = Field(1, ge=1, le=64)
    """How many whole related documents one summary covers."""
    chunk: Length = Field(4096, ge=128)
    """The most tokens of text in one request. The model's window needs `max_tokens` and 256 more."""
    words: int = Field(150, ge=20, le=2000)
    """The length to ask for, of the summary and of the notes on each part."""
    tries: int = Field(3, ge=1, le=20)
    """How often to ask for one step before the draw is rejected."""

    @model_validator(mode="after")
    def _notes_fit(self) -> Self:
        if self.chunk < 6 * self.words:
            raise ValueError(f"a chunk must hold two notes; raise chunk to {6 * self.words} or lower words")
        return self

    @property
    def note_tokens(self) -> int:
        """A bound on the tokens of a note or summary: twice the words asked for, at 1.5 tokens each."""
        return min(self.max_tokens, 3 * self.words)


def split(passage: Passage, tokens: int) -> list[str]:
    """Split a whole document at sentence ends, into even parts of at most about `tokens` tokens."""
    assert passage.tokens is not None
    parts: list[str] = []
    first = start = before = 0
    while first < len(passage.cuts):
        left = int(passage.tokens[-1]) - before
        even = left / max(-(-left // tokens), 1)
        last = int(passage.tokens.searchsorted(before + even))
        last = min(last, int(passage.tokens.searchsorted(before + tokens, "right")) - 1)
        last = max(last, first)
        parts.append(passage.text[start : passage.cuts[last]].strip())
        first, start, before = last + 1, int(passage.cuts[last]), int(passage.tokens[last])
    return parts


class DocumentSummary(Task[DocumentSummaryOptions]):
    """Summarise one long real document or several related ones. A model writes the gold by map and reduce."""

    name = "document_summary"
    kind = "synthesis"
    sources = ("corpus",)
    options_type = DocumentSummaryOptions
    wording = ("tasks/document_summary",)
    needs_model = True

    def draft(self, context: Context) -> Draft:
        """Choose the source documents, have the model summarise them, and place them among related filler."""
        sources = self._sources(context)
        named = "; ".join(f'"{label(source)}"' for source in sources)
        context.worked = False  # a summary has no worked steps
        question = context.say("question" if len(sources) == 1 else "question_several", sources=named)
        text = f"{question} {context.say('length', words=self.options.words)}"
        asked = Question(text, self._summarise(context, sources), "overlap")
        return draft_on_sources(context, asked, sources, self.options.chunk)

    def expected_requests(self, room: int) -> tuple[int, int]:
        """Estimate the requests and prompt tokens of all the map and reduce steps for one row."""
        parts = max(-(-room // self.options.chunk), self.options.documents)
        requests = parts + -(-(parts - 1) // (self._fan_in - 1))
        return requests, room + (requests - 1) * self.options.note_tokens + requests * 80

    @property
    def _fan_in(self) -> int:
        """The number of notes that one reduce step merges."""
        return max(self.options.chunk // (self.options.note_tokens + 32), 2)

    def _sources(self, context: Context) -> list[Passage]:
        """Return the nearest whole documents that fit the row, preferring those that fill much of their share."""
        stage, count = context.documents, self.options.documents
        left = context.room - FRAME_TOKENS - self.options.note_tokens - count * HEADER_TOKENS
        lengths, everyone = stage.corpus.lengths, stage.side.documents
        if len(everyone) < count or sum(sorted(lengths[everyone].tolist())[:count]) > left:
            raise InputError(
                f"document_summary finds no {count} whole document(s) that fit {max(left, 0):,} tokens in "
                f"the split '{context.spec.split}'. Ask for longer rows or fewer documents."
            )
        candidates = list(islice(stage.related(), _CANDIDATES))
        sources: dict[str, Passage] = {}
        while len(sources) < count:
            share = left // (count - len(sources))
            if not (fitting := [document for document in candidates if lengths[document] <= share]):
                raise Redraw("too few related documents fit the row whole, and differ in title or date")
            least = max(lengths[document] for document in fitting) // 2
            candidates.remove(document := next(d for d in fitting if lengths[d] >= least))
            if label(passage := stage.corpus.passage(document)) not in sources:
                sources[label(passage)] = passage
                stage.taken.add(document)
                left -= int(lengths[document])
        return list(sources.values())

    def _summarise(self, context: Context, sources: Sequence[Passage]) -> str:
        """Summarise each part of the sources, then merge the notes level by level into one summary."""
        options, say, texts = self.options, context.say, context.words.groups.texts
        openers, numerals = (set(" ".join(texts(group)).split()) for group in ("openers", "numerals"))
        source = KnownFacts("\n".join(f"{label(s)}\n{s.text}" for s in sources), openers, numerals)
        parts = [(label(s), part) for s in sources for part in split(s, options.chunk)]
        prompts = [say("model_map", title=title, text=part, words=options.words) for title, part in parts]
        # Rows share the cached notes on a document. Only the last step is sampled anew for each question.
        heads = [say("model_note", title=title) if len(sources) > 1 else "" for title, _ in parts]
        while len(prompts) > 1:
            notes = self._ask(context, prompts, 0, lambda text: self._note(text, source))
            notes = [f"{head} {note}".strip() for head, note in zip(heads, notes, strict=True)]
            count = -(-len(notes) // self._fan_in)
            groups = [notes[n * len(notes) // count : (n + 1) * len(notes) // count] for n in range(count)]
            prompts = [say("model_reduce", notes="\n\n".join(group), words=options.words) for group in groups]
            heads = [""] * count
        first = context.spec.question * options.tries
        return self._ask(context, prompts, first, lambda text: self._summary(text, source))[0]

    def _ask(self, context: Context, prompts: Sequence[str], first: int, accept: Callable[[str], str]) -> list[str]:
        """Return an accepted reply to each prompt. Only the prompts whose replies are rejected are sent again."""
        accepted: dict[int, str] = {}
        for attempt in range(self.options.tries):
            if not (waiting := [n for n in range(len(prompts)) if n not in accepted]):
                break
            requests = [Request.of(prompts[n], self.options.max_tokens, attempt=first + attempt) for n in waiting]
            for n, reply in zip(waiting, context.ask(requests), strict=True):
                try:
                    accepted[n] = accept(complete_text(reply))
                except Rejected:
                    if reply.error or attempt + 1 == self.options.tries:
                        raise
        return [accepted[n] for n in range(len(prompts))]

    def _note(self, text: str, source: KnownFacts) -> str:
        """Drop a note's sentences that name anything the source lacks, so that inventions are not merged upward."""
        if len(words(text)) > 2 * self.options.words:
            raise Rejected("length", f"a note has over {2 * self.options.words} words", text)
        sentences = split_sentences(text)
        sound = [sentence for sentence in sentences if not source.lacks(sentence)]
        if 2 * len(sound) < len(sentences):
            raise Rejected("ungrounded", f"the source lacks: {', '.join(source.lacks(text))}", text)
        return " ".join(sound)

    def _summary(self, text: str, source: KnownFacts) -> str:
        """Return the final summary, or raise `Rejected` if it has the wrong length, invents or repeats itself."""
        said, most = words(text), 2 * self.options.words
        if not LEAST_WORDS <= len(said) <= most:
            raise Rejected("length", f"it has {len(said)} words, not {LEAST_WORDS} to {most}", text)
        if missing := source.lacks(text):
            raise Rejected("ungrounded", f"the source lacks: {', '.join(missing)}", text)
        if sum(word.isdigit() or source.knows(word) for word in said) < LEAST_SHARED_WORDS * len(said):
            raise Rejected("ungrounded", "most of its words are not in the source", text)
        sentences = [s for s in split_sentences(text) if len(words(s)) > 3]
        runs = [tuple(said[n : n + LEAST_WORDS]) for n in range(len(said) - LEAST_WORDS + 1)]
        if len(set(sentences)) < len(sentences) or len(set(runs)) < len(runs):
            raise Rejected("repeats", f"it has the same sentence, or the same {LEAST_WORDS} words, twice", text)
        return text
