"""Has a model write rows' completions, and keeps only those that agree with the gold."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.rows import Message, Row
from longgen.core.units import allowed_shortfall
from longgen.drafting.markers import Markers
from longgen.grading import answer_type_of, score_questions
from longgen.inference.account import ModelAccount, Rejection
from longgen.inference.labelling import with_label
from longgen.inference.rounds import Exchange
from longgen.inference.short_prompts import evidence_alone
from longgen.tokens import Tokenizer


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
        return row.target_tokens - self.tokenizer.count_chat([*row.prompt, Message(role="assistant", content="")])

    def request(self, row: Row, room: int, attempt: int = 0) -> Request:
        """Return the request for a completion of at most `room` tokens, with the rest of `max_tokens` to think in."""
        options = self.options
        messages = list(
            evidence_alone(row, self.markers[row.meta.language]) if options.sees == "evidence" else row.prompt
        )
        if options.system:
            own = [messages.pop(0)["content"]] if messages[0]["role"] == "system" else []
            messages.insert(0, Message(role="system", content="\n\n".join([options.system, *own])))
        # The model's end-of-turn token counts against its budget; `room` has allowed for it already.
        request = Request.of(messages, min(options.max_tokens, room + 1), attempt=attempt)
        return replace(request, thinking_tokens=options.max_tokens - request.max_tokens)

    def judge(self, row: Row, reply: Reply, *, reserved: bool) -> Row | Rejection:
        """Return the row with this reply as its completion, or why the reply is rejected.

        A row that is not `reserved` has to stay near its target, so there an answer can also be too short.
        """

        def rejected(reason: str, detail: str = "") -> Rejection:
            return Rejection(reason, detail, reply.text)

        if reply.failure == "cut" and not reply.garbled:
            return self._cut(row, reply)
        if reply.failure:
            return rejected(reply.failure, reply.detail)
        if reply.flaw:
            return rejected("unparsed", reply.flaw)
        text = reply.content.replace("\r\n", "\n")
        if special := self.tokenizer.find_special(text):
            return rejected("unparsed", f"it holds the special token {special}")
        if (labelled := with_label(text, row.gold)) is None:
            return rejected("unparsed", "its last line is not `Answer: ...`")
        text = labelled
        for gold, score in zip(row.gold.parts, score_questions(row.gold, text), strict=True):
            if score.status != "ok":
                return rejected("unparsed", "the task's scorer finds no answer in it")
            if score.value < (self.options.min_score or answer_type_of(gold).min_score):
                return rejected("wrong", f"it scores {score.value:.2f}")
        completion = [Message(role="assistant", content=text)]
        n_tokens, target = self.tokenizer.count_chat([*row.prompt, *completion]), row.target_tokens
        if n_tokens > target:
            return rejected("no_room", f"the row would have {n_tokens:,} tokens, over its target of {target:,}")
        if not reserved and n_tokens < target - allowed_shortfall(target):
            return rejected("no_room", f"the row would have {n_tokens:,} tokens, far short of {target:,}")
        return row.updated(completion=completion, n_tokens=n_tokens, answer_source=self.options.source)

    def _cut(self, row: Row, reply: Reply) -> Rejection:
        """Say whether a reply that ran out of tokens lacked room in the row, or room to think."""
        if self.tokenizer.count(reply.content) >= (room := self.room(row)):
            return Rejection("no_room", f"the reply outgrew the {room:,} tokens that the row leaves", reply.text)
        state = "before it ended" if reply.content else "while it was reasoning"
        return Rejection("cut", f"it ran out of tokens {state}; raise `max_tokens` or `window`", reply.text)

    def complete(
        self, row: Row, account: ModelAccount, *, reserved: bool, draw: int | None = None
    ) -> Exchange[Row | Rejection]:
        """Ask until an answer is accepted. The result is the new row, or why the last try failed."""
        options, room = self.options, self.room(row)
        if room < 1:
            return account.reject(row.task, row.id, Rejection("no_room", "the prompt fills the row's target"), draw)
        for attempt in range(options.tries):
            [reply] = yield [self.request(row, room, attempt)]
            account.spend(row.task, reply)
            verdict = self.judge(row, reply, reserved=reserved)
            if isinstance(verdict, Row):
                account.count(row.task, "tried", "accepted")
                break
            account.reject(row.task, row.id, verdict, draw, attempt)
            # Another sample cannot fix a request that got no reply, nor differ at temperature 0.
            if reply.error or options.temperature == 0:
                break
        return verdict
