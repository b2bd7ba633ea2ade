"""What a run would send to its model, for `longgen preview`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from longgen.core.errors import Redraw
from longgen.core.model import Pending, Request
from longgen.core.rows import RowSpec
from longgen.generation.drawing import make_row
from longgen.generation.plan import Slots
from longgen.generation.row_maker import RowMaker
from longgen.generation.teacher.completing import CompletionWriter
from longgen.generation.teacher.fact_store import reading_requests
from longgen.generation.teacher.question_bank import is_taught, question_banks
from longgen.tasks.registry import find_task

_ROWS_SAMPLED = 4
_REWORDING_TOKENS, _REWORDING_CHECK_TOKENS = 700, 1400


def _evidence_tokens(maker: RowMaker, specs: Sequence[RowSpec]) -> float:
    """Return the mean length of a prompt that shows the evidence alone. It is infinite if it depends on the model."""
    options, tokenizer = maker.recipe.config.model, maker.recipe.tokenizer
    assert options is not None
    counts = []
    for spec in specs:
        with suppress(Pending, Redraw):
            request = CompletionWriter(options, tokenizer, maker.markers).request(make_row(maker, spec), 1)
            counts.append(tokenizer.count_chat(request.messages, generation_prompt=True))
    return float(np.mean(counts)) if counts else np.inf


def estimate_requests(maker: RowMaker, plans: Mapping[str, Slots]) -> dict[str, int]:
    """Return the `requests` and `prompt_tokens` that a run sends if every first reply is accepted."""
    config = maker.recipe.config
    assert config.model is not None
    requests = tokens = 0
    read: set[Request] = set()
    for name, slots in plans.items():
        split = config.splits[name]
        for bank in question_banks(maker.recipe, slots):
            read.update(reading_requests(bank.study, bank.shelves).values())
            each, each_tokens = bank.expected_requests()
            requests, tokens = requests + each, tokens + each_tokens
        for number, entry in enumerate(config.tasks):
            task = find_task(entry.name)(entry)
            targets = slots.table["target"][slots.table["task"] == number]
            # A paired question is written once, for its shortest row.
            written = targets[targets == split.bands[0].low] if split.paired else targets
            if entry.reword:
                requests += entry.per_context * (len(written) + 2 * len(targets))
                tokens += entry.per_context * (
                    _REWORDING_TOKENS * len(written) + _REWORDING_CHECK_TOKENS * len(targets)
                )
            if task.needs_model and not is_taught(maker.recipe, number):
                for room, rows in Counter((written - split.reserve).tolist()).items():
                    each, each_tokens = task.expected_requests(room)
                    requests, tokens = requests + rows * each, tokens + rows * each_tokens
            if entry.answers == "model":
                alone = config.model.sees == "evidence"
                most = _evidence_tokens(maker, slots.shortest_of(number, _ROWS_SAMPLED)) if alone else np.inf
                requests += len(targets)
                tokens += int(np.minimum(targets - split.reserve, most).sum())
    tokens += sum(maker.recipe.tokenizer.count_chat(request.messages, generation_prompt=True) for request in read)
    return {"requests": requests + len(read), "prompt_tokens": tokens}
