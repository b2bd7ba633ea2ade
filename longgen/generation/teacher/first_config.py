"""Adds a teacher's tasks to the config that `init` writes."""

from collections.abc import Mapping, Sequence
from typing import Any

from longgen.generation.config import load_config
from longgen.generation.prose_kinds import has_long_works
from longgen.generation.purposes import Purpose
from longgen.index.corpus import Corpus

_SHARES = {"grounded_qa": 0.55, "history": 0.15, "conflicts": 0.15, "document_summary": 0.15}


def with_teacher(
    config: Mapping[str, Any], corpus: Corpus, prose: Sequence[str], model: str, purpose: Purpose
) -> tuple[dict[str, Any], list[str]]:
    """Return a config in which the teacher's tasks get as many rows again, on the sources of `prose`, and notes."""
    longest = {name: split.bands[-1].high for name, split in load_config(config).splits.items()}
    fills = {name: corpus.side(name != "train", prose).tokens >= length for name, length in longest.items()}
    if not prose or not fills["train"]:
        return dict(config), ["The teacher's tasks need enough prose to fill a row, so there are none. Try `reword`."]
    total = sum(task.get("weight", 1) for task in config["tasks"])
    shown = {"corpus": list(prose) if prose[1:] else prose[0]} | (
        {"context": "whole"} if has_long_works(corpus, list(prose)) else {}
    )
    added = [{"name": name, **shown, "weight": round(total * share, 2)} for name, share in _SHARES.items()]
    added = [own for entry in added for own in purpose.entries(entry)]
    splits = {}
    for name, split in config["splits"].items():
        listed = split.get("tasks") or list(dict.fromkeys(task["name"] for task in config["tasks"]))
        splits[name] = split | {"rows": 2 * split["rows"]} if fills[name] else split | {"tasks": listed}
        splits[name] |= (
            {"tasks": [*listed, *(entry["name"] for entry in added)]} if fills[name] and "tasks" in split else {}
        )
    teacher = {"name": model, "window": "8k"}
    return {**config, "tasks": [*added, *config["tasks"]], "splits": splits, "model": teacher}, []
