"""Trains one run with TRL, and saves the weights that changed. Importing this needs TRL."""

import logging
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from typing import Any

import datasets
import torch
from safetensors.torch import save_file
from trl import SFTConfig

from longgen.core.atomic_files import atomic
from longgen.core.errors import InputError
from longgen.core.progress import progress
from longgen.evaluation.ablation.setup import Setup
from longgen.evaluation.ablation.trainee import Trainee, explaining_lack_of_memory
from longgen.models.tokens import Tokenizer
from longgen.training.examples.forms import IGNORE
from longgen.training.packing.trial import UnpackedTrainer, build_trainer

_TOKENS_AT_ONCE = 4096
"""Shorter rows are run together, padded, up to this many tokens."""
_WARM_UP_SHARE = 0.05
_CHECKPOINTING = ("activation_checkpointing", "gradient_checkpointing")
"""One setting's names, from transformers 5.23 and before it."""


@dataclass(frozen=True)
class TrainingJob:
    """One run: its name and seed, a file with one row for each step, and where its weights go."""

    name: str
    seed: int
    steps: Path
    weights: Path


def uses_checkpointing(trainee: Trainee, setup: Setup) -> bool:
    """Return whether training recomputes activations to save memory. By default it does so only on an accelerator."""
    given = [setup.trainer[name] for name in _CHECKPOINTING if name in setup.trainer]
    return bool(given[0]) if given else trainee.model.device.type != "cpu"


class StepTrainer(UnpackedTrainer):
    """Takes one packed row as one optimiser step, on one device.

    Attributes:
        advance: Is called with 1 after each step.
    """

    tokens_at_once = _TOKENS_AT_ONCE
    advance: Callable[[float], object]

    def __init__(self, *, args: Any, **more: Any) -> None:
        args._n_gpu = min(args.n_gpu, 1)  # with several, the trainer would join as many steps into one
        log = logging.getLogger("trl.trainer.sft_trainer")
        log.addFilter(_is_not_on_batch_size)
        try:
            super().__init__(args=args, **more)
        finally:
            log.removeFilter(_is_not_on_batch_size)

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        """Return TRL's loss. On a CPU, TRL would also score the tokens that carry none, which doubles the time."""
        is_plain = self.args.loss_type == "nll" and not self.label_smoother and not self.aux_loss_enabled
        if not (self.args.use_cpu and is_plain and "logits_to_keep" in signature(self.model.forward).parameters):
            return super().compute_loss(model, inputs, return_outputs, num_items_in_batch)
        targets = inputs["labels"][:, 1:]
        kept = (targets != IGNORE).any(0).nonzero().flatten()
        given = {name: inputs[name] for name in ("input_ids", "attention_mask")}
        logits = model(**given, use_cache=False, logits_to_keep=kept).logits.flatten(0, 1).float()
        total = torch.nn.functional.cross_entropy(logits, targets[:, kept].flatten(), reduction="sum")
        return total / (num_items_in_batch or (targets != IGNORE).sum())

    def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> Any:
        loss = super().training_step(model, inputs, num_items_in_batch)
        self.advance(1)
        return loss


def _is_not_on_batch_size(record: logging.LogRecord) -> bool:
    """TRL advises against batches of one row, but a row here is a whole step."""
    return "per_device_train_batch_size of 1" not in record.getMessage()


def diverged(run: str) -> InputError:
    """Return the error for a run whose weights or outputs are no longer numbers."""
    return InputError(f"Training on {run} diverged. Lower --learning-rate, and add --overwrite.")


def train(setup: Setup, tokenizer: Tokenizer, job: TrainingJob) -> TrainingJob:
    """Train a fresh copy of the model, and return the job. Each example is a sequence of its own."""
    trainee, rows = Trainee(setup, job.seed), datasets.Dataset.from_file(str(job.steps))
    checkpointing = next(name for name in _CHECKPOINTING if name in SFTConfig.__dataclass_fields__)
    settings = {
        "warmup_steps": int(_WARM_UP_SHARE * len(rows)),
        **{name: value for name, value in setup.trainer.items() if name not in _CHECKPOINTING},
        checkpointing: uses_checkpointing(trainee, setup),
        "learning_rate": setup.learning_rate,
        "num_train_epochs": 1,
        "per_device_train_batch_size": 1,
        "seed": job.seed,
        "bf16": trainee.half_precision,
        "use_cpu": trainee.model.device.type == "cpu",
        "output_dir": str(job.steps.parent),
    }
    with progress(f"Training {job.name}", len(rows), "steps") as advance, redirect_stdout(sys.stderr):
        trainer = build_trainer(trainee.model, tokenizer.hf, rows, settings, StepTrainer)
        trainer.advance = advance
        with explaining_lack_of_memory():
            trainer.train()
    weights = trainee.copy_of_weights()
    if not all(weight.isfinite().all() for weight in weights.values()):
        raise diverged(job.name)
    with atomic(job.weights) as temporary:
        save_file(weights, temporary)
    return job
