"""`longgen answer`: a model's completions for a dataset that already exists."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from longgen.answers.completing import Row, complete, room_for_answer
from longgen.answers.ledger import FAILURES, Ledger, card_section, publish_failures, summarise
from longgen.answers.teacher import Teacher
from longgen.core.errors import InputError, LonggenError, nearest
from longgen.core.model import ModelOptions
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint
from longgen.storage.dataset import MANIFEST, StoredDataset, open_dataset
from longgen.storage.output import WORK, Output, Receipt, open_output
from longgen.storage.shards import CHAT_SCHEMA, batched, read_shard

BATCH_ROWS = 1024
BATCH_TOKENS = 32 * 1024**2
LITTLE_ROOM = 64


def model_options(given: Mapping[str, Any]) -> ModelOptions:
    """The `model` section from flags, with a wrong one as an error for the user."""
    for key in given.keys() - ModelOptions.model_fields.keys():
        raise InputError(f"The model has no setting '{key}'. {nearest(key, ModelOptions.model_fields)}")
    try:
        return ModelOptions.model_validate({key: value for key, value in given.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        where = f"setting '{first['loc'][0]}' is" if first["loc"] else "settings are"
        raise InputError(f"The model's {where} wrong: {first['msg'].removeprefix('Value error, ')}.") from None


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Enough rows to keep a GPU busy, and few enough to hold in memory."""
    group: list[Row] = []
    tokens = 0
    for row in rows:
        group.append(row)
        tokens += row["n_tokens"]
        if len(group) == BATCH_ROWS or tokens >= BATCH_TOKENS:
            yield group
            group, tokens = [], 0
    if group:
        yield group


def _has_gold(row: Row) -> bool:
    return row["kind"] in ("retrieval", "synthesis")
