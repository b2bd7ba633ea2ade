"""TRL trainers on packed rows, and a short run packed against unpacked. Importing this needs TRL."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import torch
from transformers import PrinterCallback
from trl import SFTConfig, SFTTrainer

from longgen.core.errors import InputError, nearest
from longgen.core.progress import tracked
from longgen.training.examples.forms import IGNORE
from longgen.training.packing.probe import Tokens, examples

SETTINGS = {"max_length": None, "packing": False, "padding_free": True}
HELD_OUT_EXAMPLES = 16


def check_settings(settings: Mapping[str, Any]) -> None:
    """Raise `InputError` for a key that `SFTConfig` does not have, or for text where it takes a number."""
    known = SFTConfig.__dataclass_fields__
    for name, value in settings.items():
        if name not in known:
            raise InputError(f"SFTConfig has no setting '{name}'. {nearest(name, known)}")
        if isinstance(value, str) and known[name].type in (int, float, bool):
            raise InputError(f"SFTConfig's {name} is the text '{value}'. Give a value such as {known[name].default}.")


def build_trainer(
    model: Any, tokenizer: Any, rows: Any, settings: Mapping[str, Any], trainer_class: Any = SFTTrainer
) -> Any:
    """Return a quiet TRL trainer for packed rows, with `settings` applied over the recommended ones."""
    check_settings(settings)
    quiet = {"report_to": "none", "save_strategy": "no", "logging_strategy": "no", "disable_tqdm": True}
    device = {"bf16": False, "dataloader_pin_memory": False}
    try:
        args = SFTConfig(**{**quiet, **device, **SETTINGS, **settings})
        trainer = trainer_class(model=model, args=args, train_dataset=rows, processing_class=tokenizer)
    except (ValueError, TypeError) as error:
        raise InputError(f"TRL refuses these settings: {error}") from None
    trainer.remove_callback(PrinterCallback)
    return trainer


def _padded(group: Sequence[tuple[Any, Any]]) -> dict[str, Any]:
    def pad(rows: Sequence[Any], value: int) -> Any:
        return torch.nn.utils.rnn.pad_sequence(list(rows), batch_first=True, padding_value=value)

    ids, labels = zip(*group, strict=True)
    mask = [torch.ones_like(row) for row in ids]
    return {"input_ids": pad(ids, 0), "labels": pad(labels, IGNORE), "attention_mask": pad(mask, 0)}


def _unpacked(batch: Mapping[str, Any], most_tokens: float = math.inf) -> Iterator[dict[str, Any]]:
    """Yield a packed batch's examples as padded batches of similar length.

    None is larger than the packed one, nor than `most_tokens` unless it is a single example.
    """
    pieces: list[tuple[Any, Any]] = []
    for ids, labels, positions in zip(batch["input_ids"], batch["labels"], batch["position_ids"], strict=True):
        starts = (positions == 0).nonzero().flatten().tolist()[1:]
        pieces += zip(ids.tensor_split(starts), labels.tensor_split(starts), strict=True)
    pieces = sorted((p for p in pieces if (p[1] != IGNORE).any()), key=lambda piece: -len(piece[0]))
    while pieces:
        size = max(int(min(batch["input_ids"].numel(), most_tokens)) // len(pieces[0][0]), 1)
        yield _padded(pieces[:size])
        del pieces[:size]


class UnpackedTrainer(SFTTrainer):  # type: ignore[misc]
    """Takes the same examples in the same steps, each in a row of its own."""

    tokens_at_once: float = math.inf

    def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> Any:
        step = super().training_step
        return sum(step(model, batch, num_items_in_batch) for batch in _unpacked(inputs, self.tokens_at_once))


def _loss(model: Any, held_out: Sequence[tuple[Tokens, Tokens | None]]) -> float:
    """Return the mean loss of a supervised token, with each example run alone."""
    total = count = 0.0
    model.eval()
    with torch.no_grad():
        for ids, labels in held_out:
            targets = torch.from_numpy(ids if labels is None else labels)[1:].to(model.device)
            for_loss = (targets != IGNORE).nonzero().flatten()
            tokens = torch.from_numpy(ids)[None].to(model.device)
            logits = model(input_ids=tokens, logits_to_keep=for_loss, use_cache=False).logits[0]
            total += float(torch.nn.functional.cross_entropy(logits.float(), targets[for_loss], reduction="sum"))
            count += len(for_loss)
    return total / max(count, 1)


def compare(
    load: Callable[[], Any], tokenizer: Any, train: Any, held_out: Any, settings: Mapping[str, Any], steps: int
) -> dict[str, Any]:
    """Train a fresh model from `load` for `steps` steps each way, and return held-out loss and throughput."""
    probes = list(islice(examples(held_out), HELD_OUT_EXAMPLES))
    result: dict[str, Any] = {"steps": steps, "held_out_examples": len(probes)}
    tokens = 0

    class Counting(SFTTrainer):  # type: ignore[misc]
        def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> Any:
            nonlocal tokens
            tokens += sum(int(batch["attention_mask"].sum()) for batch in _unpacked(inputs))
            return super().training_step(model, inputs, num_items_in_batch)

    for name, trainer_class in tracked((("packed", Counting), ("unpacked", UnpackedTrainer)), "Training", 2, "runs"):
        trainer = build_trainer(load(), tokenizer, train, {**settings, "max_steps": steps}, trainer_class)
        if "loss_before" not in result:
            result["loss_before"] = _loss(trainer.model, probes)
        start = time.perf_counter()
        trainer.train()
        seconds = time.perf_counter() - start
        result[name] = {"loss": _loss(trainer.model, probes), "tokens_per_second": tokens / seconds}
        del trainer
    return {**result, "tokens": tokens}
