"""Estimates how long an ablation will take, from a few timed passes on this machine. Importing this needs TRL."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import torch

from longgen.core.executors import Executor
from longgen.evaluation.ablation.fine_tuning import uses_checkpointing
from longgen.evaluation.ablation.measuring import Measurer, MeasuringJob
from longgen.evaluation.ablation.passes import SharingReader
from longgen.evaluation.ablation.question_sets import PosedRow, PromptAndReply, shared_start
from longgen.evaluation.ablation.setup import Setup

_TRIAL_TOKENS_ON_CPU, _TRIAL_TOKENS = 256, 2048
_TRIAL_REPLY = 4
_USUAL_EXTRA_TOKENS = 8
"""About how much longer than the right reply a model's own is."""


def _seconds(work: Callable[[], object]) -> float:
    """Time the second of two calls, since the first also allocates memory and picks kernels."""
    work()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@dataclass(frozen=True)
class Speeds:
    """What the model's work costs here.

    Attributes:
        forward: Seconds to read a token near the start of a sequence.
        training: The same, to train on it.
        writing: Seconds to write a token.
        doubling: The length of a sequence in which attention costs as much as everything else.
        sharing: Whether questions share their context.
        frozen: The share of the layers that are run only once for all the runs.
    """

    forward: float
    training: float
    writing: float
    doubling: float
    sharing: bool
    frozen: float

    def _work(self, lengths: Iterable[int]) -> float:
        return sum(length * (1 + length / self.doubling) for length in lengths)

    def to_train(self, lengths: Iterable[int]) -> float:
        """Return the seconds to train on examples of these lengths."""
        return self.training * self._work(lengths)

    def _to_read(self, exchanges: list[PromptAndReply]) -> float:
        lengths = [len(exchange.prompt) + len(exchange.reply) for exchange in exchanges]
        if self.sharing and exchanges:
            lengths = [sum(lengths) - (len(lengths) - 1) * shared_start([exchange.prompt for exchange in exchanges])]
        return self.forward * self._work(lengths)

    def to_measure(self, job: MeasuringJob) -> float:
        """Return the seconds to measure a job's runs."""
        passes = self.frozen + (1 - self.frozen) * len(job.runs)
        if not isinstance(row := job.subject, PosedRow):
            return passes * self.forward * self._work([len(row)])
        asked = [question.whole for question in row.questions]
        replies = [min(len(exchange.reply) + _USUAL_EXTRA_TOKENS, row.reply_tokens) for exchange in asked]
        reading = self._to_read(asked) * (1 if self.sharing else 2)
        reading += self._to_read([question.replaced for question in row.questions if question.replaced])
        return passes * reading + len(job.runs) * self.writing * (max(replies) if self.sharing else sum(replies))


def time_model(setup: Setup, measurer: Measurer, longest: int, workers: int) -> Speeds:
    """Time the model on one sequence of at most `longest` tokens. Its weights do not change.

    Each of several `workers` has one core, and the times are those of all of them together.
    """
    trainee, sharing = measurer.trainee, isinstance(measurer.reader, SharingReader)
    model = trainee.model
    length = min(_TRIAL_TOKENS_ON_CPU if model.device.type == "cpu" else _TRIAL_TOKENS, longest)
    ids = torch.tensor(np.arange(length)[None] % 100, device=model.device)

    def run(count: int, *, training: bool = False) -> None:
        with torch.set_grad_enabled(training), trainee.computing():
            total = model(input_ids=ids[:, :count], use_cache=False, logits_to_keep=1).logits.float().mean()
            if training:
                total.backward()
                total = next(iter(trainee.weights.values())).grad.sum()
        total.item()  # waits for the device

    threads = torch.get_num_threads()
    torch.set_num_threads(1 if workers > 1 else threads)
    try:
        forward, writing = _seconds(lambda: run(length)), _seconds(lambda: run(_TRIAL_REPLY))
        # Checkpointing runs the forward pass twice, and a backward one through every layer.
        training = 4 * forward if uses_checkpointing(trainee, setup) else _seconds(lambda: run(length, training=True))
    finally:
        torch.set_num_threads(threads)
    model.zero_grad()
    cores = Executor(workers=workers).threads() if model.device.type == "cpu" else 1
    weights = sum(weight.numel() for layer in trainee.layers for weight in layer.parameters())
    doubling = weights / len(trainee.layers) / model.config.get_text_config().hidden_size
    work, frozen = length * (1 + length / doubling), sharing * len(trainee.frozen_layers) / len(trainee.layers)
    return Speeds(forward / work / cores, training / work / cores, writing / cores, doubling, sharing, frozen)
