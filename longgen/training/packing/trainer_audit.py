"""Checks what a trainer does to packed rows: leaks, truncation and changed labels. Importing this needs torch."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np
import torch

from longgen.core.errors import InputError
from longgen.training.examples.forms import IGNORE
from longgen.training.packing.probe import LocatedExample, Probe, boundary_column, column, examples, locate

TOLERANCE = 1e-3
_BATCHES_SEARCHED = 64
_SETTINGS = "SFTConfig(max_length=None, packing=False, padding_free=True)"


def audit(trainer: Any, given: Any) -> dict[str, Any]:
    """Check one batch of a trainer against the dataset that it was `given`, where that is known."""
    data = _own_rows(trainer, given)
    probe = Probe(trainer)
    autocast = trainer.accelerator.mixed_precision
    dtype = {"bf16": "bfloat16", "fp16": "float16"}.get(autocast, str(probe.model.dtype).removeprefix("torch."))
    truncated = _truncated_tokens(trainer, data)
    result: dict[str, Any] = {
        **dict.fromkeys(("leak", "separation", "alone_difference", "swap_difference")),
        "attention": probe.model.config._attn_implementation,
        "dtype": dtype,
        "examples": 0,
        "seams": 0,
        "tolerance": TOLERANCE,
        "max_length": getattr(trainer.args, "max_length", None),
        "truncated_tokens": truncated,
    }
    problems = []
    if truncated:
        problems.append(
            f"The trainer cuts {truncated:,} tokens from these rows (max_length={result['max_length']}), "
            f"with no warning. Use {_SETTINGS}."
        )
    elif data is trainer.train_dataset:
        problems += _signs_of_cutting(trainer, given)
    try:
        problems += _measure(trainer, data, probe, result)
    except (RuntimeError, IndexError):
        if not truncated:  # a cut row no longer matches its seq_lengths, which fails in the collator or model
            raise
    return {"ok": not problems, **result, "problems": problems}


def _truncated_tokens(trainer: Any, data: Any) -> int:
    def tokens(dataset: Any) -> int:
        return sum(map(len, column(dataset, "input_ids")))

    kept = tokens(trainer.train_dataset)
    if data is not trainer.train_dataset:
        return max(tokens(data) - kept, 0)
    if "seq_lengths" in data.column_names:  # truncation leaves this column as it was
        return max(sum(int(row.sum()) for row in column(data, "seq_lengths")) - kept, 0)
    return 0


def _signs_of_cutting(trainer: Any, given: Any) -> list[str]:
    """Look for truncation in rows that the trainer tokenised itself, whose original lengths are unknown."""
    limit = getattr(trainer.args, "max_length", None)
    if not limit:
        return []
    tokenizer = getattr(trainer.processing_class, "tokenizer", trainer.processing_class)
    ends = [number for number, token in tokenizer.added_tokens_decoder.items() if token.special]
    cut = [len(ids) == limit and not np.isin(ids[-2:], ends).any() for ids, _ in examples(trainer.train_dataset)]
    rows = getattr(given, "num_rows", None)
    dropped = max(rows - len(cut), 0) if isinstance(rows, int) else 0
    if not any(cut) and not dropped:
        return []
    return [
        f"Under max_length={limit} the trainer cuts {sum(cut):,} examples short and drops {dropped:,}, with no "
        "warning. Raise max_length to the longest row, which `longgen lengths` gives."
    ]


def _take_batch(trainer: Any, data: Any) -> tuple[Mapping[str, Any], list[LocatedExample]]:
    """Return the first batch in which one example follows another, or else the last one tried."""
    batch: Mapping[str, Any] = {}
    placed: list[LocatedExample] = []
    with torch.random.fork_rng(devices=[]):  # the user's run must shuffle as it would have
        for batch in islice(trainer.get_train_dataloader(), _BATCHES_SEARCHED):
            placed = locate(batch["input_ids"], examples(data))
            if any(example.start for example in placed):
                break
    return batch, placed


def _measure(trainer: Any, data: Any, probe: Probe, result: dict[str, Any]) -> list[str]:
    batch, placed = _take_batch(trainer, data)
    if not placed:
        return [
            "No example of the data stands whole in the trainer's batch, so examples are being cut or "
            f"changed. Use {_SETTINGS} and the default collator."
        ]
    seams = len(placed) - len({example.row for example in placed})
    alone, swap = probe.differences(batch, placed)
    if not np.isfinite([alone, swap]).all():
        return ["The model's logits are not finite on this batch. Check its weights, dtype and attention mask."]
    result.update(
        leak=swap > TOLERANCE,
        separation=_separation(probe.model_inputs, placed) if seams else "one example a row",
        examples=len(placed),
        seams=seams,
        alone_difference=alone,
        swap_difference=swap,
    )
    problems = _label_problems(batch, placed)
    if result["leak"]:
        cause = _cause(trainer, data, probe.model_inputs, placed)
        problems.insert(0, f"Examples see each other: swapping one moves the next's logits by {swap:.3g}. {cause}")
    elif result["dtype"] == "float32" and alone > TOLERANCE:
        problems.append(
            f"An example's logits differ by {alone:.3g} packed and alone, though it sees no neighbour. "
            f"Check that position_ids restart with each example, as they do under {_SETTINGS}."
        )
    if not seams and boundary_column(data) and sum(1 for _ in examples(data)) > len(data):
        problems.append(
            f"None of the first {_BATCHES_SEARCHED} batches had a seam, so nothing was proved. "
            "Check a trainer whose rows hold several examples each."
        )
    return problems


def _positions_restart(inputs: Mapping[str, Any], placed: list[LocatedExample]) -> bool:
    positions = inputs.get("position_ids")
    return positions is not None and all(
        not positions[..., min(e.row, positions.shape[-2] - 1), e.start].any() for e in placed
    )


def _separation(inputs: Mapping[str, Any], placed: list[LocatedExample]) -> str:
    """Return which of the model's inputs mark the boundaries between examples."""
    mask = inputs.get("attention_mask")
    if getattr(mask, "ndim", 0) == 4:
        return "4D attention mask"
    if not _positions_restart(inputs, placed):
        return "none"
    return "position_ids and cu_seqlens" if inputs.get("cu_seq_lens_q") is not None else "position_ids"


def _cause(trainer: Any, data: Any, inputs: Mapping[str, Any], placed: list[LocatedExample]) -> str:
    mask = inputs.get("attention_mask")
    if getattr(mask, "ndim", 0) == 4:
        if mask is not None and mask.dtype == torch.bool:
            return "Eager attention misreads a boolean 4D mask. Use an additive one: PackedCollator('mask')."
        return "The 4D attention mask does not divide them. Use PackedCollator('mask')."
    if not _positions_restart(inputs, placed):
        if getattr(trainer.args, "packing", False):
            return f"packing=True treats each packed row as one example. Use {_SETTINGS}."
        if "seq_lengths" not in data.column_names:
            return "TRL reads boundaries from seq_lengths alone. Add that column, as `longgen pack` does."
        return (
            f"position_ids do not restart with each example. Keep seq_lengths and use {_SETTINGS}; "
            "in another trainer, use PackedCollator with remove_unused_columns=False."
        )
    if mask is not None:
        return "With a 2D attention_mask, transformers ignores restarting position_ids. Pass no mask."
    if inputs["cache_used"]:
        return "With a key-value cache, transformers ignores restarting position_ids. Pass use_cache=False."
    return (
        "This model ignores restarting position_ids under this attention. Try flash_attention_2, or train "
        "unpacked with train_sampling_strategy='group_by_length'."
    )


def _label_problems(batch: Mapping[str, Any], placed: list[LocatedExample]) -> list[str]:
    if "labels" not in batch:
        return []
    labels = batch["labels"].cpu().numpy()
    problems = []
    if any(e.start and labels[e.row, e.start] != IGNORE for e in placed):
        problems.append(
            "An example's first token is predicted from the example before it. Set each first label to -100."
        )
    changed = sum(
        int((labels[e.row, e.start + 1 : e.end] != e.labels[1:]).sum()) for e in placed if e.labels is not None
    )
    if changed:
        problems.append(
            f"The collator changed {changed:,} labels. One that masks the pad token also masks EOS when "
            "the two are the same, and the model never learns to stop. Use a collator that keeps the labels."
        )
    return problems


def _own_rows(trainer: Any, data: Any) -> Any:
    """Return the rows that say where a user's examples begin and end."""
    prepared = trainer.train_dataset
    if not _is_tokenised(prepared):
        raise InputError(
            "The trainer's train_dataset is not a datasets.Dataset with input_ids. "
            "For a stream, check a trainer on Dataset.from_list(list(stream.take(64)))."
        )
    if _is_tokenised(data):
        return data
    if data is None and getattr(trainer.args, "packing", False):
        raise InputError(
            "With packing=True the trainer has rewritten its rows, which hides a leak in rows that were "
            "packed already. Also pass the dataset that you gave it: check_trainer(trainer, data=dataset)."
        )
    return prepared


def _is_tokenised(dataset: Any) -> bool:
    return hasattr(dataset, "__len__") and "input_ids" in (getattr(dataset, "column_names", None) or ())
