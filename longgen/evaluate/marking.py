"""Matches predictions to questions, and gives each a score and a status."""

from collections.abc import Sequence
from dataclasses import dataclass

from longgen.core.errors import InputError
from longgen.evaluate.predictions import Prediction, Predictions
from longgen.evaluate.questions import EvalQuestion
from longgen.grading import score_questions
from longgen.scoring.result import Score
from longgen.scoring.whole_reply import continued
from longgen.storage.dataset import StoredDataset

STATUSES = ("ok", "unparsed", "truncated", "too_long", "error", "missing")
"""All but `ok` score 0, and are counted apart from wrong answers."""

_CUT_SHORT = ("length", "max_tokens", "max_output_tokens", "model_length")


@dataclass(frozen=True, slots=True)
class Mark:
    """One question with one of the model's replies, its score, and its status from `STATUSES`."""

    question: EvalQuestion
    reply: str
    score: Score
    status: str


def finish_reason(given: str | None) -> str | None:
    """Return `length` for any of the names that servers and harnesses give a reply that ran out of tokens."""
    return "length" if given in _CUT_SHORT else given


def _mark(question: EvalQuestion, prediction: Prediction | None) -> Mark:
    if prediction is None:
        return Mark(question, "", Score(0.0, "error"), "missing")
    if prediction.error:
        return Mark(question, "", Score(0.0, "error"), "too_long" if prediction.error == "too_long" else "error")
    gold, ended = question.gold, finish_reason(prediction.finish_reason)
    score = score_questions(gold, *continued(question.answer_prefix, prediction.text, gold.answer, ended))[
        question.part
    ]
    return Mark(question, prediction.text, score, score.status)


def split_of(dataset: StoredDataset, predictions: Predictions, split: str | None) -> str:
    """Return the split that was asked for, else the one that the predictions are of, else the default one."""
    named = {row_id.partition("-")[0] for row_id in predictions.by_id} & set(dataset.splits)
    return dataset.choose_split(split or predictions.split or (named.pop() if len(named) == 1 else None))


def mark(questions: Sequence[EvalQuestion], predictions: Predictions, split: str) -> list[Mark]:
    """Score each sample of every question.

    Raises:
        InputError: A prediction has an unknown id, or answers another prompt.
    """
    ids = {question.id for question in questions}
    if unknown := [row_id for row_id in predictions.by_id if row_id not in ids]:
        more = f" (and {len(unknown) - 1:,} more)" if len(unknown) > 1 else ""
        raise InputError(
            f"{predictions.source} has the id '{unknown[0][:80]}'{more}, which no question of the split '{split}' "
            f"has. Its ids look like '{questions[0].id}'. Check the dataset and --split."
        )
    for question in questions:
        samples = filter(None, predictions.by_id.get(question.id, ()))
        if any(given.prompt_hash not in (None, question.prompt_hash) for given in samples):
            raise InputError(
                f"{predictions.source} answers another prompt than this dataset's '{question.id}'. "
                "Give the dataset that the model was run on."
            )
    return [_mark(question, given) for question in questions for given in predictions.by_id.get(question.id, [None])]
