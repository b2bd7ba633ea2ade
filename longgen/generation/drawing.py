"""The draw loop: generates the row for one planned slot, and retries when a draw is rejected.

The loop is a generator that yields whatever requests its task has for a model. A program's row yields none. With a
model, a shard's slots advance side by side, so that each round of requests is one batch. Without one, a few slots take
each step in turn, which keeps that step's code in the processor's cache and saves a sixth of a short row's time.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from statistics import mode

from longgen.core.batches import in_batches
from longgen.core.errors import Redraw
from longgen.core.interleaving import messages_of
from longgen.core.model import Pending, Reply, Request
from longgen.core.rows import Row, RowSpec
from longgen.core.tally import Tally
from longgen.generation.assembly.filler import TooLittleText
from longgen.generation.assembly.fit import ReserveTooSmall, TooShort
from longgen.generation.row_maker import RowMaker, row_id
from longgen.generation.teacher.account import ModelAccount, Rejection
from longgen.generation.teacher.completing import CompletionWriter
from longgen.models.client import ask_for_each
from longgen.models.rounds import Exchange, Rounds, model_batches, without_model
from longgen.reading.files.own_output import FAILURES
from longgen.tasks.registry import PACKAGED, find_task
from longgen.tasks.taught.replies import Rejected

DRAWS = 40
"""How often a slot is drawn before it is given up."""
REFILLS = 4
"""How many other fillers one question is tried with."""
_TOKENS_SIDE_BY_SIDE = 128 * 1024


class SlotSearch:
    """The search for one slot's row.

    Args:
        maker: Makes each attempt.
        spec: The slot.
        tally: Counts the reasons for redraws, and the slot itself if it is given up.
        strict: Do not redraw a program's answer that outgrows the reserve, since the config is then at fault.
        draws: How often to draw before giving up.
        pauses: Yield an empty list of requests after each step of an attempt.
    """

    def __init__(
        self,
        maker: RowMaker,
        spec: RowSpec,
        tally: Tally,
        *,
        strict: bool = False,
        draws: int = DRAWS,
        pauses: bool = False,
    ) -> None:
        config = maker.recipe.config
        self._maker, self._spec, self._tally, self._strict = maker, spec, tally, strict
        self._model, self._entry = config.model, config.tasks[spec.task]
        self._replies: dict[Request, Reply] = {}
        self._draw, self._draws = 0, draws
        self._used_model = False
        # Someone else's task may keep what it drafted on itself, so no other row may come between its steps.
        self._pauses = pauses and self._entry.name in PACKAGED

    @property
    def _task(self) -> str:
        return find_task(self._entry.name).name

    def fill(self, account: ModelAccount) -> Exchange[Row | None]:
        """Return the slot's row with any model's part accepted, or None if the slot is given up."""
        draws, reasons = self._model.draws if self._model else 1, []
        try:
            for _ in range(draws):
                result = yield from self._draft_row(account)
                if isinstance(result, Row) and self._entry.answers == "model":
                    result = yield from self._answer_row(result, account)
                if isinstance(result, Row):
                    return result
                reasons.append(result.reason)
                self._tally["redraws"][f"the model's reply was rejected ({result.reason})"] += 1
                self._draw += 1
                if result.reason == "out_of_rounds":
                    break
            why = f"the model's replies were rejected in {len(reasons)} draw(s) ({mode(reasons)}; see {FAILURES})"
        except Redraw as failure:
            why = failure.reason
        if self._maker.recipe.config.uses_model:
            account.count(self._task, "missing")
        self._tally["missing"][f"{self._entry.name}: {why}"] += 1
        return None

    def find(self, account: ModelAccount) -> Exchange[Row]:
        """Go on from the present draw to one that gives a row. Raises the last `Redraw` if none does."""
        if (shortest := self._maker.shortest(self._spec)).target_tokens < self._spec.target_tokens:
            # The shortest row of a pair is the hardest to fit, so it settles which question they all ask.
            yield from self._search(shortest, Counter(), account)
        return (yield from self._search(self._spec, self._tally["redraws"], account))

    def _search(self, spec: RowSpec, redraws: Counter[str], account: ModelAccount) -> Exchange[Row]:
        """A rejected draw that used the model ends the search, and `fill` counts it against `model.draws`."""
        refill = 0
        for left in reversed(range(self._draws)):
            try:
                return (yield from self._attempt(spec, refill, account))
            except Redraw as redraw:
                refilling = redraw.filler_only and refill < REFILLS
                if self._used_model and not refilling:
                    raise
                redraws[redraw.reason] += 1
                is_config_at_fault = self._strict and isinstance(redraw, ReserveTooSmall) and redraw.by_program
                if not left or is_config_at_fault or (isinstance(redraw, TooLittleText) and redraw.is_final):
                    raise
                self._draw, refill = (self._draw, refill + 1) if refilling else (self._draw + 1, 0)
        raise AssertionError("the last draw returns or raises")

    def _attempt(self, spec: RowSpec, refill: int, account: ModelAccount) -> Exchange[Row]:
        """Draft from the start each time that replies come, until the draft lacks none."""
        self._used_model = False
        if self._pauses:
            return (yield from self._maker.draw_in_steps(spec, self._draw, refill))
        while True:
            try:
                return self._maker.draw(spec, self._draw, refill, self._ask)
            except Pending as pending:
                if not (requests := list(dict.fromkeys(pending.requests))):
                    raise  # the teacher has not composed the row's questions yet
            for request, reply in zip(requests, (yield requests), strict=True):
                self._replies[request] = reply
                account.spend(self._task, reply)

    def _ask(self, requests: Sequence[Request]) -> list[Reply]:
        if unknown := [request for request in requests if request not in self._replies]:
            raise Pending(unknown)
        self._used_model = True
        return [self._replies[request] for request in requests]

    def _draft_row(self, account: ModelAccount) -> Exchange[Row | Rejection]:
        """Return the next row, with whatever its task has the model write."""
        try:
            row = yield from self.find(account)
            if self._used_model:
                self._refuse_special_tokens("\n".join(message["content"] for message in messages_of(row)))
        except Redraw as redraw:
            if not self._used_model:
                raise
            return account.reject(
                self._task, row_id(self._maker.recipe.config.seed, self._spec), _rejection(redraw), self._draw
            )
        if self._used_model:
            account.accept(self._task)
        return row.updated(answer_source=self._model.source) if self._model and row.answer_source == "model" else row

    def _refuse_special_tokens(self, written: str) -> None:
        if special := self._maker.recipe.tokenizer.find_special(written):
            raise Rejected("unparsed", f"it holds the special token {special}", written)

    def _answer_row(self, row: Row, account: ModelAccount) -> Exchange[Row | Rejection]:
        assert self._model is not None
        writer = CompletionWriter(self._model, self._maker.recipe.tokenizer, self._maker.markers)
        result = yield from writer.complete(row, account, reserved=True, draw=self._draw)
        if isinstance(result, Rejection) and self._model.unanswered == "keep":
            account.count(self._task, "kept")
            return row
        return result


def _rejection(redraw: Redraw) -> Rejection:
    if isinstance(redraw, Rejected):
        return Rejection(redraw.reason, redraw.detail, redraw.reply)
    return Rejection("no_room" if isinstance(redraw, ReserveTooSmall | TooShort) else "unfit", redraw.reason)


def make_row(maker: RowMaker, spec: RowSpec, *, strict: bool = False, draws: int = DRAWS) -> Row:
    """Return one slot's row with the program's completion. Raises `Pending` if its task needs a model."""
    tally = Tally()
    return without_model(SlotSearch(maker, spec, tally, strict=strict, draws=draws).find(ModelAccount(tally)))


def draw_rows(maker: RowMaker, specs: Iterable[RowSpec], account: ModelAccount, rounds: Rounds | None) -> Iterator[Row]:
    """Yield the slots' rows in order. `rounds` sends requests to the model, if the config has one."""
    tokens = attrgetter("target_tokens")
    batches = model_batches(specs, tokens) if rounds else in_batches(specs, tokens, _TOKENS_SIDE_BY_SIDE)
    searches = (
        [SlotSearch(maker, spec, account.tally, pauses=not rounds).fill(account) for spec in batch] for batch in batches
    )
    for rows in ask_for_each(rounds.run, searches) if rounds else map(_in_turns, searches):
        yield from filter(None, rows)


def _in_turns(searches: Sequence[Exchange[Row | None]]) -> list[Row | None]:
    """Run searches that need no model, a step of each at a time, and return their results in order."""
    results: dict[Exchange[Row | None], Row | None] = {}
    while running := [search for search in searches if search not in results]:
        for search in running:
            try:
                if requests := next(search):
                    raise Pending(requests)
            except StopIteration as end:
                results[search] = end.value
    return [results[search] for search in searches]
