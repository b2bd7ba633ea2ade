"""`longgen check-trainer`: checks that a trainer keeps packed examples apart."""

import os
import sys
import tempfile
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import partial
from importlib import metadata, util
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from longgen.core.errors import InputError, missing_extra
from longgen.models.pretrained import from_pretrained
from longgen.models.tokens import load_tokenizer
from longgen.reading.files.own_output import MANIFEST
from longgen.storage.dataset import open_dataset

DTYPES = ("float32", "bfloat16")
_ROWS = 64
_PACKAGES = ("trl", "transformers", "torch", "accelerate", "datasets")


def check_trainer(
    subject: Any,
    *,
    model: str | Path | None = None,
    data: Any = None,
    settings: Mapping[str, Any] | None = None,
    dtype: str = "float32",
    attention: str | None = None,
    ab: bool = False,
    steps: int = 10,
) -> dict[str, Any]:
    """Check a trainer's real batch for leaks between examples, truncation and changed labels.

    Args:
        subject: Your own transformers or TRL trainer, or the folder of a packed dataset. For a folder, a TRL SFTTrainer
            is built and checked.
        model: For a folder, the hub name or folder of the model.
        data: For your own trainer, the Dataset that you gave it.
        settings: For a folder, keyword arguments for SFTConfig.
        dtype: For a folder, `float32` or `bfloat16`.
        attention: For a folder, the attention implementation, such as `sdpa`, `eager` or `flash_attention_2`.
        ab: For a folder, also train briefly both packed and unpacked, and compare their loss and speed.
        steps: The number of steps in each of those two runs.

    Returns:
        A dict with the verdict `ok`, the `problems` (each with its fix), `leak`, `separation`, `truncated_tokens`, the
        logit changes `alone_difference` and `swap_difference`, and library `versions`. For a folder it also has
        `settings`, `notes` and `ab`.
    """
    is_trainer = hasattr(subject, "get_train_dataloader")
    if not all(map(util.find_spec, ["torch"] if is_trainer else ["torch", "trl"])):
        raise missing_extra("check-trainer", "train")
    from longgen.training.packing.trainer_audit import audit

    if is_trainer:
        if model or settings or attention or ab:
            raise InputError("A trainer is checked as it is. Give model, settings, attention or ab with a folder.")
        result = audit(subject, data)
    elif model is None:
        raise InputError("Name the model to check with --model.")
    elif dtype not in DTYPES or steps < 1:
        raise InputError(f"Give --dtype one of {', '.join(DTYPES)}, and --steps 1 or more.")
    else:
        loading = {"dtype": dtype, "attn_implementation": attention}
        with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
            chosen = {**(settings or {}), "output_dir": scratch}
            result = _check_folder(Path(subject), os.fspath(model), loading, chosen, steps if ab else 0)
    versions = {name: metadata.version(name) for name in _PACKAGES if util.find_spec(name)}
    return {**result, "versions": versions}


def _check_folder(
    folder: Path, name: str, loading: Mapping[str, Any], settings: dict[str, Any], steps: int
) -> dict[str, Any]:
    from longgen.training.packing.probe import examples
    from longgen.training.packing.trainer_audit import audit
    from longgen.training.packing.trial import HELD_OUT_EXAMPLES, SETTINGS, build_trainer, compare

    train, held_out = _sample(folder, max(_ROWS, steps + HELD_OUT_EXAMPLES))
    if steps and held_out is None and len(train) < 2:
        raise InputError(f"--ab needs rows to hold out, and {folder} has one pack. Pack more data.")
    tokenizer, load = load_tokenizer(name).hf, partial(from_pretrained, "AutoModelForCausalLM", name, **loading)
    model = load()
    known = [ids for ids, _ in examples(train)]
    notes = _fit_notes(folder, name, model, known)
    # Where no row holds two examples, the seam to test is the one between rows that a batch joins.
    settings.setdefault("per_device_train_batch_size", 1 if len(known) > len(train) else 2)
    if settings.get("max_length") is not None:
        settings.setdefault("padding_free", False)  # TRL refuses the two together

    result = audit(build_trainer(model, tokenizer, train, settings), train)
    shown = {key: value for key, value in {**SETTINGS, **settings}.items() if key != "output_dir"}
    result.update(settings=shown, notes=notes, ab=None)
    del model
    if steps and result["ok"]:
        if held_out is None:
            cut = len(train) - min(max(len(train) // 5, 1), HELD_OUT_EXAMPLES)
            train, held_out = train.select(range(cut)), train.select(range(cut, len(train)))

        result["ab"] = compare(load, tokenizer, train, held_out, settings, steps)
    return result


def _sample(folder: Path, size: int) -> tuple[Any, Any]:
    """Return the first training and held-out rows, in memory so that TRL writes no cache into the folder."""
    import datasets

    if (folder / MANIFEST).exists() or not folder.is_dir():
        stored = open_dataset(folder)
        splits = {name: stored.rows(name) for name in stored.splits}
    else:
        try:
            saved = datasets.load_from_disk(str(folder))
        except (OSError, ValueError):
            raise InputError(f"{folder} is not a saved dataset. Give the folder that `longgen pack` wrote.") from None
        named = saved if isinstance(saved, dict) else {"train": saved}
        splits = {name: iter(split) for name, split in named.items()}
    rows = list(islice(splits.pop("train", ()), size))
    if not rows or "input_ids" not in rows[0] or not rows[0].keys() & {"seq_lengths", "position_ids"}:
        raise InputError(
            f"{folder} has no train split of packed rows (input_ids with seq_lengths). Run `longgen pack` on it first."
        )
    held_out = [list(islice(split, _ROWS)) for split in splits.values()]
    return datasets.Dataset.from_list(rows), datasets.Dataset.from_list(held_out[0]) if held_out else None


def _fit_notes(folder: Path, name: str, model: Any, known: list[Any]) -> list[str]:
    """Refuse rows that the model cannot take at all, and warn of those that it takes badly."""
    config = model.config.get_text_config()
    if max(int(np.max(ids)) for ids in known) >= model.get_input_embeddings().num_embeddings:
        raise InputError(f"{folder} holds token ids that '{name}' lacks. Pack with --tokenizer {name}.")
    notes = []
    longest, window = max(map(len, known)), getattr(config, "max_position_embeddings", None)
    if window and longest > window:
        fact = f"An example has {longest:,} tokens, and '{name}' takes {window:,}."
        if not getattr(config, "rope_parameters", None):
            raise InputError(f"{fact} Choose a model with a longer window.")
        notes.append(f"{fact} Scale its positions with `longgen rope` before you train.")
    if (folder / MANIFEST).exists():
        used = open_dataset(folder).manifest["tokenizer"]
        if used["fingerprint"] != load_tokenizer(name).fingerprint:
            notes.append(f"The rows were tokenised with '{used['name']}', whose tokenizer is not the model's.")
    return notes
