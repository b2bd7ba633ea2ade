"""The `grounded_qa` task: questions that a model writes from real passages, kept only if they need those passages."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
from typing import Any

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import InputError, Redraw
from longgen.core.model import Reply, Request
from longgen.core.options import Length
from longgen.core.rows import Message
from longgen.index.names import find_figures, find_names
from longgen.scoring.overlap import token_f1
from longgen.scoring.same_quantity import quantity_settings
from longgen.scoring.values import abstains, canonical, words
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.task import Task
from longgen.tasks.taught.model_written import (
    FRAME_TOKENS,
    HEADER_TOKENS,
    Rejected,
    WrittenOptions,
    complete_text,
    contains_phrase,
    draft_on_sources,
    is_quoted,
    label,
    listed_with,
)
from longgen.wording.languages import Language

MOST_ANSWER_WORDS = 12
CONFIRMING_F1 = 0.8
"""The word overlap (F1) at which the model, reading the sources, confirms its own answer."""
GUESSING_F1 = 0.5
"""The overlap at which an answer given without the sources counts as right. Both limits err towards rejection."""

_INSTRUCTION_TOKENS = 200
_CANDIDATES = 64
_EXCERPTS = 6


class GroundedQaOptions(WrittenOptions):
    """The options of `grounded_qa`."""

    documents: int = Field(1, ge=1, le=8)
    """How many related documents a question must need."""
    passage: Length = Field(512, ge=64)
    """The most tokens that the model reads from each."""


def _object(**fields: Any) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


_TEXT = {"type": "string"}


def _fields(reply: Reply, *names: str) -> list[Any]:
    """Return values from the JSON object in a reply. A server that ignores schemas may put a code fence around it."""
    text = complete_text(reply)
    try:
        found = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
        return [found[name] for name in names]
    except (ValueError, KeyError, RecursionError):
        raise Rejected("unparsed", f"it is not a JSON object with {', '.join(names)}", reply.text) from None


def _line(value: Any, reply: Reply) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        value = str(value)
    if not isinstance(value, str) or not (line := " ".join(value.split())).isprintable():
        raise Rejected("unparsed", "a value is not plain text", reply.text)
    return line


def _after_example(example: str, reply: str, prompt: str) -> list[Message]:
    """Return a one-shot chat: an example request, its reply, and then the real prompt."""
    turns = [("user", example), ("assistant", reply), ("user", prompt)]
    return [Message(role=role, content=content) for role, content in turns]


def _specifics(language: Language, passage: Passage) -> int:
    """Return how many different names and figures a passage has."""
    return len({term for _, term in find_names(passage.text, language) + find_figures(passage.text)})


def _quotable(source: Passage) -> list[str]:
    sentences = (" ".join(source.text[start:end].split()) for start, end in pairwise([0, *source.cuts]))
    if not (found := [sentence for sentence in sentences if len(words(sentence)) >= 3]):
        raise Redraw("the passage has no sentence to quote")
    return found


class GroundedQa(Task[GroundedQaOptions]):
    """Answer a model-written question on one or several real passages, hidden among related documents."""

    name = "grounded_qa"
    kind = "retrieval"
    sources = ("corpus",)
    options_type = GroundedQaOptions
    wording = ("tasks/grounded_qa",)
    needs_model = True

    def draft(self, context: Context) -> Draft:
        """Choose passages, have the model write a question on them, check it, and place them among related filler."""
        sources = self._sources(context)
        question, answer, quotes = self._write(context, sources)
        asked = context.say("question", sources="; ".join(f'"{label(s)}"' for s in sources), text=question)
        self._check(context, sources, asked, answer)
        notes = [context.note("note_quote", title=label(s), text=q) for s, q in zip(sources, quotes, strict=True)]
        scoring = {"quotes": quotes, **quantity_settings(asked, answer, {})}
        # Filler documents are as long as the sources, so that length does not give the sources away.
        tokens = self.options.passage
        return draft_on_sources(context, Question(asked, answer, "qa", scoring=scoring), sources, tokens, notes)

    def expected_requests(self, room: int) -> tuple[int, int]:
        """Estimate the requests and prompt tokens that writing and checking one question takes."""
        count, tokens = self.options.documents, min(self.options.passage, room // self.options.documents)
        requests, readings = (3, 2) if count == 1 else (3 + count, 3)
        return requests, readings * count * tokens + requests * _INSTRUCTION_TOKENS

    def _sources(self, context: Context) -> list[Passage]:
        """Return one passage from each of the nearest documents that differ in title or date."""
        stage, count = context.documents, self.options.documents
        tokens = min(self.options.passage, (context.room - FRAME_TOKENS) // count - HEADER_TOKENS)
        if tokens < 32:
            raise InputError(
                f"grounded_qa cannot fit {count} passage(s) and a question in {context.room:,} tokens. "
                "Ask for longer rows, a smaller reserve or fewer documents."
            )
        sources: dict[str, Passage] = {}
        for document in islice(stage.related(), _CANDIDATES):
            # Vague text gives questions that need no context, so take the excerpt with the most names and figures.
            excerpts = [stage.corpus.passage(document, tokens, context.truth.random()) for _ in range(_EXCERPTS)]
            passage = max(excerpts, key=partial(_specifics, context.setting.languages.of(excerpts[0].text)))
            if label(passage) not in sources:
                sources[label(passage)] = passage
                stage.taken.add(document)
            if len(sources) == count:
                return list(sources.values())
        raise Redraw(f"the corpus lacks {count} related documents that differ in title or date")

    def _shown(self, context: Context, sources: Sequence[Passage]) -> str:
        return "\n\n".join(context.say("model_passage", title=label(s), text=s.text) for s in sources)

    def _write(self, context: Context, sources: Sequence[Passage]) -> tuple[str, str, list[str]]:
        """Have the model write a question. Return it with its answer and one quote per source, or raise `Rejected`."""
        count = len(sources)
        # Where the model's output can be held to a schema, a quote can only be a sentence of the sources.
        sentences = list(dict.fromkeys(sentence for source in sources for sentence in _quotable(source)))
        quotes = {"type": "array", "items": {**_TEXT, "enum": sentences}, "minItems": count, "maxItems": count}
        group = "model_write" if count == 1 else "model_join"
        request = Request.of(
            _after_example(
                context.say(group, passages=context.say(f"{group}_example")),
                context.say(f"{group}_reply"),
                context.say(group, passages=self._shown(context, sources)),
            ),
            self.options.max_tokens,
            schema=_object(quotes=quotes, answer=_TEXT, question=_TEXT),
            attempt=context.spec.question,  # two rows on one short document get two questions
        )
        [reply] = context.ask([request])
        question, answer, given = _fields(reply, "question", "answer", "quotes")
        question, answer = _line(question, reply), _line(answer, reply).rstrip(".,;:。 ")
        given = [_line(quote, reply) for quote in (given if isinstance(given, list) else [given])]
        if len(words(question)) < 3 or not 0 < len(words(answer)) <= MOST_ANSWER_WORDS:
            raise Rejected(
                "unparsed",
                f"it needs a question, and an answer of 1 to {MOST_ANSWER_WORDS} words",
                reply.text,
            )
        for quote in given:
            if not any(is_quoted(quote, source.text) for source in sources):
                raise Rejected("misquoted", f"the source does not say: {quote}", reply.text)
        by_source = [next((quote for quote in given if is_quoted(quote, s.text)), "") for s in sources]
        if not all(by_source):
            raise Rejected("misquoted", "a source has no quote", reply.text)
        if not any(contains_phrase(quote, answer) for quote in by_source) or abstains(canonical(answer)):
            raise Rejected("ungrounded", "the answer is in none of the quotes", reply.text)
        if any(contains_phrase(text, answer) for text in (question, *map(label, sources))):
            raise Rejected("given_away", "the question holds its own answer", reply.text)
        joiners = " ".join(context.words.groups.texts("list_words")).split()
        for rival in (name for quote in by_source for name in listed_with(answer, quote, joiners)):
            if not contains_phrase(question, rival):
                raise Rejected("ambiguous", f"the source lists '{rival}' with the answer", reply.text)
        return question, answer, by_source

    def _check(self, context: Context, sources: Sequence[Passage], asked: str, answer: str) -> None:
        """Reject a question that the model can answer from no source or from one of several, or cannot from all."""
        parts = [[source] for source in sources] if len(sources) > 1 else []
        say = context.say
        example = say("model_read", passages=say("model_write_example"), question=say("model_read_question"))
        readings = [say("model_read", passages=self._shown(context, s), question=asked) for s in [*parts, sources]]
        prompts: list[str | list[Message]] = [
            say("model_recall", question=asked),
            *(_after_example(example, say("model_read_reply"), reading) for reading in readings),
        ]
        schema = _object(answer=_TEXT)
        replies = context.ask([Request.of(p, self.options.max_tokens, schema=schema, greedy=True) for p in prompts])
        *blind, informed = (_line(_fields(reply, "answer")[0], reply) for reply in replies)
        for n, guess in enumerate(blind):
            if contains_phrase(guess, answer) or token_f1(guess, answer) >= GUESSING_F1:
                reason, basis = ("one_document", "one document") if n else ("no_context", "no context")
                raise Rejected(reason, f"with {basis} the model gives '{answer}' for: {asked}", guess)
        if token_f1(informed, answer) < CONFIRMING_F1:
            raise Rejected("unconfirmed", f"with the source the model does not give '{answer}' for: {asked}", informed)
