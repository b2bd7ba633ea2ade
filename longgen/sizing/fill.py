"""A `generate` config for the buckets that `balance` could not fill."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from longgen.core.units import allowed_shortfall, format_length
from longgen.storage.files import write_text
from longgen.tokens import Tokenizer, load_tokenizer

FILL_CONFIG = "fill.yaml"
_TEMPLATE = "fill.jinja"
_CHAT_TASKS = ("needle", "entity_tracking", "reconciliation", "summarisation")
_HEADER = """\
# Makes the rows that `longgen balance` lacked. Run `longgen generate` on this file, then repeat the
# balance command with the new folder as one more dataset. Add `corpus:` to use your own documents.
"""


def write_fill_config(
    folder: Path,
    buckets: Sequence[Mapping[str, Any]],
    by: str,
    tokenizer: Tokenizer,
    seed: int,
    *,
    plain_text: bool,
) -> None:
    lengths = {}
    for bucket in (bucket for bucket in buckets if bucket["missing"]):
        # A row may fall short of its target, and must still land in the bucket.
        high = bucket["max"]
        low = min(max(bucket["min"], high // 4) + allowed_shortfall(high), high)
        spare = 0 if by == "rows" else 2 * high + bucket["missing"] * allowed_shortfall(high) // low
        span = format_length(high) if low == high else f"{format_length(low)}-{format_length(high)}"
        lengths[span] = bucket["missing"] + spare
    local = Path(tokenizer.name).expanduser()
    config: dict[str, Any] = {
        "seed": seed,
        "tokenizer": str(local.resolve()) if local.is_dir() else tokenizer.name,
        "tasks": [{"name": name} for name in (("documents",) if plain_text else _CHAT_TASKS)],
        "splits": {"train": {by: sum(lengths.values()), "lengths": lengths}},
    }
    if tokenizer.chat_template != load_tokenizer(tokenizer.name).chat_template:
        write_text(folder / _TEMPLATE, tokenizer.chat_template)
        config["chat_template"] = _TEMPLATE
    write_text(folder / FILL_CONFIG, _HEADER + yaml.safe_dump(config, sort_keys=False))
