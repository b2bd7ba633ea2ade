"""Measures several runs on one test row, or on one example of short text. Importing this needs torch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.torch import load_file

from longgen.evaluation.ablation.passes import Outcome, PlainReader, choose_reader
from longgen.evaluation.ablation.question_sets import PosedQuestion, PosedRow, PromptAndReply
from longgen.evaluation.ablation.setup import Setup
from longgen.evaluation.ablation.trainee import Trainee
from longgen.models.backend import decode_reply, special_tokens
from longgen.models.tokens import Tokenizer
from longgen.scoring.score import continued
from longgen.tasks.grading import score_gold
from longgen.training.examples.encoding import Marked, ids_and_labels
from longgen.training.examples.rendering import ChatRenderer

Measurement = dict[str, Any]
"""What one run made of one question (`reply`, `status` and the measures), or of one text (`loss`)."""


@dataclass(frozen=True)
class MeasuringJob:
    """A row or a text with its digest, and by their keys the files of the runs to measure. The untrained has none."""

    key: str
    subject: PosedRow | Marked
    runs: Mapping[str, Path | None]


class Measurer:
    """Holds the model between jobs, and swaps each run's weights into it."""

    def __init__(self, setup: Setup, tokenizer: Tokenizer) -> None:
        self._setup, self._tokenizer = setup, tokenizer
        self._in_use: Path | None = None
        self._untrained: dict[str, Any] = {}

    @cached_property
    def trainee(self) -> Trainee:
        """The model, which is loaded on first use."""
        return Trainee(self._setup)

    @cached_property
    def _ends(self) -> set[int]:
        ends = self.trainee.model.generation_config.eos_token_id
        given = [*(ends if isinstance(ends, list) else [ends]), self._tokenizer.profile.eos_id]
        known = {token for token in given if token is not None}
        # A base model may not know its chat template's end of turn, which is all that it is trained to end with.
        special = set(self._tokenizer.profile.special_ids)
        endings = ChatRenderer(self._tokenizer).turn_endings
        of_turns = {token for ending in endings for token in self._tokenizer.ids(ending)}
        return known if known & of_turns else known | (of_turns & special)

    @cached_property
    def reader(self) -> PlainReader:
        """What runs the model."""
        return choose_reader(self.trainee, self._ends)

    def __call__(self, job: MeasuringJob) -> tuple[str, dict[str, list[Measurement]]]:
        """Return the job's key, and by run the measurement of each of its questions or of its text."""
        self.reader.forget()
        measured = {}
        for run, file in job.runs.items():
            if file != self._in_use:
                self._untrained = self._untrained or self.trainee.copy_of_weights()  # before the first swap
                self.trainee.set_weights(load_file(file) if file else self._untrained)
                self._in_use = file
            measured[run] = self._row(job.subject) if isinstance(job.subject, PosedRow) else [self._text(job.subject)]
        return job.key, measured

    def _text(self, example: Marked) -> Measurement:
        ids, labels = ids_and_labels(example)
        (outcome,) = self.reader.read([PromptAndReply(ids[:1], ids[1:], 0)], 0)
        return {"loss": -float(np.mean(outcome.log_probabilities, where=labels[1:] >= 0))}

    def _row(self, row: PosedRow) -> list[Measurement]:
        outcomes = self.reader.read([question.whole for question in row.questions], row.reply_tokens)
        replaced = [question.replaced for question in row.questions if question.replaced]
        without = map(_likelihood, replaced, self.reader.read(replaced, 0) if replaced else ())
        measurements = []
        for question, outcome in zip(row.questions, outcomes, strict=True):
            likelihood = _likelihood(question.whole, outcome)
            gain = likelihood - next(without) if question.replaced else None
            scored = self._scored(question, outcome.written)
            measurements.append({**scored, "likelihood": likelihood, "context_gain": gain})
        return measurements

    def _scored(self, question: PosedQuestion, written: Sequence[int]) -> Measurement:
        """Score a reply as `eval` does."""
        hf, ended = self._tokenizer.hf, written[-1] in self._ends
        reply = decode_reply(hf, question.whole.prompt.tolist(), written, ended=ended, special=special_tokens(hf))
        whole = continued(question.answer_prefix, reply, question.gold.answer, "stop" if ended else "length")
        score = score_gold(question.gold, *whole)
        return {"reply": reply, "status": score.status, "score": score.value}


def _likelihood(exchange: PromptAndReply, outcome: Outcome) -> float:
    """Return the log-probability of the answer itself, once its label is given."""
    return sum(outcome.log_probabilities[exchange.label :])
