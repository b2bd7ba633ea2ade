"""Trains one run with TRL, and saves the weights that changed. Importing this needs TRL."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import datasets
import pyarrow as pa
import torch
from safetensors.torch import save_file

from longgen.ablation.model import Trainee, out_of_memory
from longgen.ablation.setup import Setup
from longgen.core.errors import InputError
from longgen.core.progress import progress
from longgen.packing.pack import PACKED_SCHEMA, Examples, packed_batches
from longgen.packing.trial import UnpackedTrainer, build_trainer
from longgen.sizing.bins import Packs
from longgen.storage.files import atomic
from longgen.tokens import Tokenizer

_TOKENS_AT_ONCE = 4096
"""Shorter rows are run together, padded, up to this many tokens."""
_WARM_UP_SHARE = 0.05


@dataclass(frozen=True)
class TrainingJob:
    """One run: its name and seed, a file with one row for each step, and where its weights go."""

    name: str
    seed: int
    steps: Path
    weights: Path


def write_steps(file: Path, examples: Examples, plan: Packs) -> None:
    """Write the examples of each step as one packed row."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with pa.ipc.new_stream(str(file), PACKED_SCHEMA) as writer:
        for batch in packed_batches(examples, plan):
            writer.write_batch(batch)


def saves_activations(trainee: Trainee, setup: Setup) -> bool:
    """Return whether training uses gradient checkpointing. By default it does so only on an accelerator."""
    return bool(setup.trainer.get("gradient_checkpointing", trainee.model.device.type != "cpu"))


def train(setup: Setup, tokenizer: Tokenizer, job: TrainingJob) -> TrainingJob:
    """Train a fresh copy of the model, and return the job. Each example is a sequence of its own."""
    trainee, rows = Trainee(setup, job.seed), datasets.Dataset.from_file(str(job.steps))
    settings = {
        "warmup_steps": int(_WARM_UP_SHARE * len(rows)),
        **setup.trainer,
        "gradient_checkpointing": saves_activations(trainee, setup),
        "learning_rate": setup.learning_rate,
        "num_train_epochs": 1,
        "per_device_train_batch_size": 1,
        "seed": job.seed,
        "bf16": trainee.half_precision,
        "use_cpu": trainee.model.device.type == "cpu",
        "output_dir": str(job.steps.parent),
    }
    with progress(f"Training {job.name}", len(rows), "steps") as advance, redirect_stdout(sys.stderr):

        class StepTrainer(UnpackedTrainer):
            tokens_at_once = _TOKENS_AT_ONCE

            def __init__(self, *, args: Any, **more: Any) -> None:
                args._n_gpu = min(args.n_gpu, 1)  # with several, the trainer would join as many steps into one
                super().__init__(args=args, **more)

            def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> Any:
                loss = super().training_step(model, inputs, num_items_in_batch)
                advance(1)
                return loss

        try:
            build_trainer(trainee.model, tokenizer.hf, rows, settings, StepTrainer).train()
        except torch.OutOfMemoryError:
            raise out_of_memory() from None
    weights = trainee.copy_of_weights()
    if not all(weight.isfinite().all() for weight in weights.values()):
        raise InputError(f"Training on {job.name} diverged. Lower --learning-rate, and add --overwrite.")
    with atomic(job.weights) as temporary:
        save_file(weights, temporary)
    return job
