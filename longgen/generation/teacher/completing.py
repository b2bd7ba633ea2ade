"""Has a model write rows' completions, and keeps only those that agree with the gold."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.rows import Gold, Row
from longgen.core.units import allowed_shortfall
from longgen.generation.teacher.account import ModelAccount, Rejection
from longgen.models.rounds import Exchange
from longgen.models.tokens import Tokenizer
from longgen.scoring.extract import MAX_BARE_WORDS
from longgen.scoring.numbered import with_numbered_labels
from longgen.scoring.remarks import BULLET
from longgen.scoring.score import answer_format
from longgen.tasks.base.markers import Markers
from longgen.tasks.grading import answer_type_of, score_questions
from longgen.tasks.model_prompts import as_chat, evidence_alone, with_system
from longgen.wording.locale import ENGLISH


def _longest(row: Row) -> int:
    """Return the most that `n_tokens` may be. Plain text leaves a token for the EOS that trainers add."""
    return row.target_tokens - (not row.is_chat)


def _stored_parts(row: Row, text: str, reasoning: str) -> tuple[str, str]:
    """Return the reply and the reasoning that the row's format keeps of a labelled reply.

    A teacher that has no reasoning block reasons before its label, and those steps fill the reasoning field. After an
    answer prefix there is no place for steps.
    """
    steps, answer = split_at_label(text, row.gold)
    if row.reasoning_field:
        return (text, reasoning) if reasoning else (answer, steps)
    return answer if row.format.answer_prefix else text, ""


@dataclass(frozen=True)
class CompletionWriter:
    """Asks a model for completions.

    Attributes:
        options: The model's settings.
        tokenizer: The dataset's tokenizer.
        markers: The dataset's document headers by language, for prompts that show the evidence alone.
    """

    options: ModelOptions
    tokenizer: Tokenizer
    markers: Mapping[str, Markers]

    def room(self, row: Row) -> int:
        """Return the tokens that a completion may take before the row passes its target."""
        return _longest(row) - self.tokenizer.count_row(row.with_reply(""))

    def request(self, row: Row, room: int, attempt: int = 0) -> Request:
        """Return the request for a completion of at most `room` tokens, with the rest of `max_tokens` to think in."""
        options = self.options
        prompt = evidence_alone(row, self.markers[row.meta.language]) if options.sees == "evidence" else row.prompt
        messages = with_system(as_chat(row, prompt), options.system)
        # The model's end-of-turn token counts against its budget; `room` has allowed for it already.
        request = Request.of(messages, min(options.max_tokens, room + 1), attempt=attempt)
        return replace(request, thinking_tokens=options.max_tokens - request.max_tokens)

    def judge(self, row: Row, reply: Reply, *, reserved: bool, reserve: int = 0) -> Row | Rejection:
        """Return the row with this reply as its completion, or why the reply is rejected.

        A row that is not `reserved` has to stay near its target, so there an answer can also be too short. `reserve` is
        that of the row's split, if it is known.
        """

        def rejected(reason: str, detail: str = "") -> Rejection:
            return Rejection(reason, detail, reply.text)

        if reply.failure == "cut" and not reply.garbled:
            return self._cut(row, reply)
        if reply.failure:
            return rejected(reply.failure, reply.detail)
        if reply.flaw:
            return rejected("unparsed", reply.flaw)
        if (labelled := with_label(reply.content.replace("\r\n", "\n"), row.gold)) is None:
            return rejected("unparsed", "its last line is not `Answer: ...`")
        text, reasoning = _stored_parts(row, labelled, reply.reasoning.replace("\r\n", "\n"))
        if special := self.tokenizer.find_special(f"{reasoning}\n{text}"):
            return rejected("unparsed", f"it holds the special token {special}")
        answered = row.with_reply(text, reasoning)
        for gold, score in zip(row.gold.parts, score_questions(row.gold, answered.reply), strict=True):
            if score.status != "ok":
                return rejected("unparsed", "the task's scorer finds no answer in it")
            if score.value < (self.options.min_score or answer_type_of(gold).min_score):
                return rejected("wrong", f"it scores {score.value:.2f}")
        if row.reasoning_field and not reasoning:
            return rejected("no_reasoning", "the row's reasoning field would be empty; ask for steps in `system`")
        answered = answered.updated(n_tokens=self.tokenizer.count_row(answered), answer_source=self.options.source)
        misfit = self._misfit(row, answered, reserved, reserve)
        return rejected("no_room", misfit) if misfit else answered

    def _misfit(self, row: Row, answered: Row, reserved: bool, reserve: int) -> str | None:
        """Return how a row with its new completion breaks the length rule, or None."""
        n_tokens, target = answered.n_tokens, row.target_tokens
        if n_tokens > _longest(row):
            return f"the row would have {n_tokens:,} tokens, over the {_longest(row):,} that its target allows"
        if not reserved and n_tokens < target - allowed_shortfall(target):
            return f"the row would have {n_tokens:,} tokens, far short of {target:,}"
        switched = reserve and answered.template_kwargs != row.template_kwargs
        if switched and self.tokenizer.count_row(answered, prompt_only=True) > target - reserve:
            return f"with thinking turned on, the prompt would pass the {target - reserve:,} tokens that it may have"
        return None

    def _cut(self, row: Row, reply: Reply) -> Rejection:
        """Say whether a reply that ran out of tokens lacked room in the row, or room to think."""
        kept = reply.reasoning + reply.content if row.reasoning_field else reply.content
        if self.tokenizer.count(kept) >= (room := self.room(row)):
            return Rejection("no_room", f"the reply outgrew the {room:,} tokens that the row leaves", reply.text)
        state = "before it ended" if reply.content else "while it was reasoning"
        return Rejection("cut", f"it ran out of tokens {state}; raise `max_tokens` or `window`", reply.text)

    def complete(
        self, row: Row, account: ModelAccount, *, reserved: bool, reserve: int = 0, draw: int | None = None
    ) -> Exchange[Row | Rejection]:
        """Ask until an answer is accepted. The result is the new row, or why the last try failed."""
        options, room = self.options, self.room(row)
        if room < 1:
            return account.reject(row.task, row.id, Rejection("no_room", "the prompt fills the row's target"), draw)
        for attempt in range(options.tries):
            [reply] = yield [self.request(row, room, attempt)]
            account.spend(row.task, reply)
            verdict = self.judge(row, reply, reserved=reserved, reserve=reserve)
            if isinstance(verdict, Row):
                account.accept(row.task)
                break
            account.reject(row.task, row.id, verdict, draw, attempt)
            # Another sample cannot fix a request that got no reply, nor differ at temperature 0.
            if reply.error or options.temperature == 0:
                break
        return verdict


_ENDS_SENTENCE = re.compile(r"[.!:。][\"'”*)]*\s*$")


def with_label(text: str, gold: Gold) -> str | None:
    """Return a reply with its answer's label tidied, or added if it has none. None means that it has no place."""
    if answer_format(gold.scoring) != "line":
        return text.strip()
    first = gold.parts[0]
    answer_type = answer_type_of(first)
    label = answer_type.locale.answer_label
    if len(gold.parts) > 1:
        return with_numbered_labels(text, len(gold.parts), answer_type.locale)
    usual = answer_type.completion(first.answer, "")
    if not usual.startswith(f"{label}:"):
        return text
    names = "|".join(map(re.escape, dict.fromkeys([label, ENGLISH.answer_label])))
    labels = re.compile(rf"(?:^[ >#]*|(?<=[.!?]) |(?<=。))[*_]*(?:final )?(?:{names})[*_]* ?[:：]", re.I | re.M)
    found = list(labels.finditer(text))
    if usual.startswith(f"{label}:\n"):
        return text if found else _before_list(text, label)
    if not found:
        return _before_last_sentence(text, label)
    lead, answer = text[: found[-1].start()], text[found[-1].end() :]
    return None if "\n" in answer else _joined(lead, f"{label}: {answer.replace('**', '').strip()}")


def split_at_label(text: str, gold: Gold) -> tuple[str, str]:
    """Return the steps of a reply from `with_label`, and its labelled answer. A reply with no label has no steps."""
    if answer_format(gold.scoring) != "line":
        return "", text
    label = answer_type_of(gold.parts[0]).locale.answer_label + (" 1" if len(gold.parts) > 1 else "")
    found = list(re.finditer(rf"^[ >#*_-]*(?:final )?{re.escape(label)}[*_]* ?[:：][*_]*", text, re.I | re.M))
    return (text[: found[-1].start()].strip(), f"{label}:{text[found[-1].end() :]}") if found else ("", text)


def _joined(lead: str, answer: str) -> str:
    return f"{lead}\n{answer}" if lead and not lead.endswith("\n") else lead + answer


def _before_list(text: str, label: str) -> str:
    """Label an answer of several lines, which starts at the first bullet."""
    lines = text.splitlines(keepends=True)
    first = next((n for n, line in enumerate(lines) if BULLET.match(line)), 0)
    return _joined("".join(lines[:first]), f"{label}:\n{''.join(lines[first:])}")


def _before_last_sentence(text: str, label: str) -> str | None:
    """Label what follows the last line of prose. A list is labelled whole, so its last item never passes alone."""
    lines = text.splitlines(keepends=True)
    prose = [n for n, line in enumerate(lines[:-1]) if _ENDS_SENTENCE.search(line) and not BULLET.match(line)]
    first = prose[-1] + 1 if prose else 0
    items = [line[mark.end() :] if (mark := BULLET.match(line)) else line for line in lines[first:] if line.strip()]
    answer = "; ".join(item.replace("**", "").strip() for item in items)
    if len(answer.split()) > MAX_BARE_WORDS:
        return None
    return f"{''.join(lines[:first]).rstrip()}\n\n{label}: {answer}".lstrip()
