"""Rows that need a model. A shard's slots advance together, so each round of requests is one batch."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from longgen.assemble.fit import ReserveTooSmall, TooShort
from longgen.core.model import Reply, Request
from longgen.core.rows import RowSpec
from longgen.drafting.draft import Redraw
from longgen.drafting.task import Pending
from longgen.families.model_written import Rejected
from longgen.inference.client import ModelClient
from longgen.inference.completing import complete, request_for
from longgen.inference.ledger import FAILURES, Ledger, Rejection
from longgen.inference.rounds import Exchange, Rounds, groups
from longgen.pipeline.plan import Slots
from longgen.pipeline.recipe import Recipe
from longgen.pipeline.rows import DRAWS, REFILLS, Row, RowMaker, row_id
from longgen.pipeline.shard import RowSource
from longgen.pipeline.tally import Tally
from longgen.registry import find_task
from longgen.storage.output import Output

_ESTIMATE_ROWS = 4


class _Slot:
    """One slot, drawn again until the model's part in its row is accepted."""

    def __init__(self, maker: RowMaker, spec: RowSpec, tally: Tally, ledger: Ledger) -> None:
        config = maker.recipe.config
        assert config.model is not None
        self._maker, self._spec, self._tally, self._ledger = maker, spec, tally, ledger
        self._options, self._split, self._entry = config.model, config.splits[spec.split], config.tasks[spec.task]
        self._task = find_task(self._entry.name).name
        self._id = row_id(config.seed, spec)
        self._replies: dict[Request, Reply] = {}
        self._draw = 0
        self._consulted = False

    def fill(self) -> Exchange[Row | None]:
        reasons = Counter[str]()
        try:
            for _ in range(self._options.draws):
                result = yield from self._written()
                if not isinstance(result, Rejection) and self._entry.answers == "model":
                    result = yield from self._answered(result)
                if not isinstance(result, Rejection):
                    return result
                reasons[result.reason] += 1
                self._tally["redraws"][f"the model's reply was rejected ({result.reason})"] += 1
                self._draw += 1
            commonest = reasons.most_common(1)[0][0]
            why = f"the model's replies were rejected in {self._options.draws} draw(s) ({commonest}; see {FAILURES})"
        except Redraw as failure:
            why = failure.reason
        self._ledger.count(self._task, "missing")
        self._tally["missing"][f"{self._entry.name}: {why}"] += 1
        return None

    def _ask(self, requests: Sequence[Request]) -> list[Reply]:
        if unknown := [request for request in requests if request not in self._replies]:
            raise Pending(unknown)
        self._consulted = True
        return [self._replies[request] for request in requests]

    def _try(self, spec: RowSpec, refill: int) -> Exchange[Row]:
        """Draft from the start each time that replies come, until the draft lacks none."""
        self._consulted = False
        while True:
            try:
                return self._maker.draw(spec, self._draw, refill, self._ask)
            except Pending as pending:
                requests = list(dict.fromkeys(pending.requests))
            for request, reply in zip(requests, (yield requests), strict=True):
                self._replies[request] = reply
                self._ledger.spend(self._task, reply)

    def _search(self, spec: RowSpec, redraws: Counter[str]) -> Exchange[Row]:
        """Go on from the present draw to one that fits. One that used the model is the caller's to count."""
        refill = 0
        for left in reversed(range(DRAWS)):
            try:
                return (yield from self._try(spec, refill))
            except Redraw as redraw:
                refilling = redraw.filler_only and refill < REFILLS
                if not left or (self._consulted and not refilling):
                    raise
                redraws[redraw.reason] += 1
                self._draw, refill = (self._draw, refill + 1) if refilling else (self._draw + 1, 0)
        raise AssertionError("the last draw returns or raises")

    def _written(self) -> Exchange[Row | Rejection]:
        """The next row, with whatever its task has the model write."""
        shortest = self._split.bands[0].low
        try:
            if self._split.paired and self._spec.target_tokens > shortest:
                # As with a program's rows, the shortest of a pair settles which question they all pose.
                yield from self._search(replace(self._spec, target_tokens=shortest), Counter())
            row = yield from self._search(self._spec, self._tally["redraws"])
            if self._consulted:
                self._check(row)
        except Redraw as redraw:
            if not self._consulted:
                raise
            return self._ledger.reject(self._task, self._id, _rejection(redraw), self._draw)
        if self._consulted:
            self._ledger.count(self._task, "tried", "accepted")
        return row | {"answer_source": self._options.source} if row.get("answer_source") == "model" else row

    def _check(self, row: Row) -> None:
        question = row["prompt"][-1]["content"][slice(*json.loads(row["meta"])["question"])]
        written = f"{question}\n{row['completion'][-1]['content']}"
        if special := self._maker.recipe.tokenizer.find_special(written):
            raise Rejected("unparsed", f"it holds the special token {special}", written)

    def _answered(self, row: Row) -> Exchange[Row | Rejection]:
        tokenizer = self._maker.recipe.tokenizer
        result = yield from complete(row, self._options, tokenizer, self._ledger, reserved=True, draw=self._draw)
        if isinstance(result, Rejection) and self._options.unanswered == "keep":
            self._ledger.count(self._task, "kept")
            return row
        return result


def _rejection(redraw: Redraw) -> Rejection:
    if isinstance(redraw, Rejected):
        return Rejection(redraw.reason, redraw.detail, redraw.reply)
    return Rejection("no_room" if isinstance(redraw, ReserveTooSmall | TooShort) else "unfit", redraw.reason)


@contextmanager
def taught_rows(recipe: Recipe, output: Output) -> Iterator[RowSource]:
    """A source of rows for `run_shard`. The model starts at the first request that its cache lacks."""
    assert recipe.config.model is not None
    with ModelClient(recipe.config.model, recipe.tokenizer, output.work) as teacher:
        rounds = Rounds(teacher)

        def source(maker: RowMaker, specs: Iterable[RowSpec], tally: Tally) -> Iterator[Row]:
            ledger, slots = Ledger(), list(specs)
            for group in groups(slots, lambda spec: spec.target_tokens):
                yield from filter(None, rounds.run([_Slot(maker, spec, tally, ledger).fill() for spec in group]))
            ledger.stage(output, slots[0].split, slots[0].index)

        yield source


def _evidence_tokens(maker: RowMaker, specs: Sequence[RowSpec]) -> float:
    """The mean length of a prompt that shows the evidence alone; infinite where only the model can tell."""
    options, tokenizer = maker.recipe.config.model, maker.recipe.tokenizer
    assert options is not None
    counts = []
    for spec in specs:
        with suppress(Pending, Redraw):
            request = request_for(maker.make(spec, Counter()), options, 1)
            counts.append(tokenizer.count_chat(request.messages, generation_prompt=True))
    return float(np.mean(counts)) if counts else np.inf


def estimate(maker: RowMaker, plans: Mapping[str, Slots]) -> dict[str, int]:
    """What a run sends if every first reply is accepted. Divide by the acceptance to get the real cost."""
    config = maker.recipe.config
    assert config.model is not None
    requests = tokens = 0
    for name, slots in plans.items():
        split = config.splits[name]
        for number, entry in enumerate(config.tasks):
            task = find_task(entry.name)(entry)
            targets = slots.table["target"][slots.table["task"] == number]
            if task.needs_model:
                # A paired question is written once, for its shortest row.
                written = targets[targets == split.bands[0].low] if split.paired else targets
                expected = getattr(task, "expected_requests", lambda room: (1, room))
                for room, rows in Counter((written - split.reserve).tolist()).items():
                    each, each_tokens = expected(room)
                    requests, tokens = requests + rows * each, tokens + rows * each_tokens
            if entry.answers == "model":
                alone = config.model.sees == "evidence"
                most = _evidence_tokens(maker, slots.shortest_of(number, _ESTIMATE_ROWS)) if alone else np.inf
                requests += len(targets)
                tokens += int(np.minimum(targets - split.reserve, most).sum())
    return {"requests": requests, "prompt_tokens": tokens}
