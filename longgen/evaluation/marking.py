"""Matches predictions to questions, and gives each a score and a status."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat

from longgen.core.errors import InputError
from longgen.evaluation.eval_questions import EvalQuestion
from longgen.evaluation.judge import PASS_MARK, Judge, JudgedReply, score_of
from longgen.evaluation.predictions import Prediction, Predictions
from longgen.scoring.result import Score
from longgen.scoring.score import continued
from longgen.storage.dataset import StoredDataset
from longgen.tasks.grading import (
    answer_type_of,
    has_reward,
    is_word_overlap,
    reward_questions,
    score_questions,
    substrings,
)

STATUSES = ("ok", "unparsed", "truncated", "too_long", "error", "missing")
"""All but `ok` score 0, and are counted apart from wrong answers."""

_CUT_SHORT = ("length", "max_tokens", "max_output_tokens", "model_length")


@dataclass(frozen=True, slots=True)
class Mark:
    """One question with one of the model's replies, its score, and its status from `STATUSES`.

    `score.read` is the answer that the scorer found in the reply. `passed` says whether the reply was right by the
    row's reward. It is None if there is no reply or no reward. `verdicts` are a judge's, if one gave the score.
    """

    question: EvalQuestion
    reply: str
    score: Score
    status: str
    passed: bool | None = None
    verdicts: Sequence[str] = ()


def finish_reason(given: str | None) -> str | None:
    """Return `length` for any of the names that servers and harnesses give a reply that ran out of tokens."""
    return "length" if given in _CUT_SHORT else given


def by_row(questions: Sequence[EvalQuestion]) -> dict[str, list[EvalQuestion]]:
    """Return each row's questions by the row's id, in the split's order."""
    rows: dict[str, list[EvalQuestion]] = {}
    for question in questions:
        rows.setdefault(question.id, []).append(question)
    return rows


def mark_row(questions: Sequence[EvalQuestion], prediction: Prediction | None) -> list[Mark]:
    """Score one reply on each of one row's questions."""
    if prediction is None or prediction.error:
        status = "missing" if prediction is None else "too_long" if prediction.error == "too_long" else "error"
        return [Mark(question, "", Score(0.0, "error"), status) for question in questions]
    gold, ended = questions[0].gold, finish_reason(prediction.finish_reason)
    reply = continued(questions[0].answer_prefix, prediction.text, gold.answer, ended)
    scores, answer_types = score_questions(gold, *reply), list(map(answer_type_of, gold.parts))
    passed: Sequence[bool | None] = [None] * len(scores)
    if has_reward(gold):
        rewards = reward_questions(gold, *reply) if is_word_overlap(gold) else scores
        passed = [reward.value >= kind.min_score for reward, kind in zip(rewards, answer_types, strict=True)]
    marks = [Mark(q, prediction.text, scores[q.part], scores[q.part].status, passed[q.part]) for q in questions]
    return [
        _judged(mark, verdicts) for mark, verdicts in zip(marks, chain(prediction.verdicts, repeat(())), strict=False)
    ]


def _judged(mark: Mark, verdicts: Sequence[str]) -> Mark:
    if not verdicts:
        return mark
    score = replace(score_of(verdicts), read=mark.score.read)
    return Mark(
        mark.question,
        mark.reply,
        score,
        score.status,
        score.value >= PASS_MARK if score.status == "ok" else None,
        verdicts,
    )


def with_verdicts(judge: Judge, replies: Sequence[tuple[Sequence[EvalQuestion], Prediction]]) -> list[Prediction]:
    """Return the predictions, each given with its row's questions, with the judge's verdicts on those in free text."""
    judged = {
        (n, question.part): JudgedReply(
            question.text, question.gold.parts[question.part], question.answer_prefix + given.text
        )
        for n, (questions, given) in enumerate(replies)
        for question in questions
        if question.text and not given.error and finish_reason(given.finish_reason) != "length"
    }
    verdicts = dict(zip(judged, judge(list(judged.values())), strict=True))
    return [
        replace(given, verdicts=[verdicts.get((n, question.part), ()) for question in questions])
        for n, (questions, given) in enumerate(replies)
    ]


def with_ids(predictions: Predictions, questions: Sequence[EvalQuestion], split: str) -> Predictions:
    """Return RULER's predictions under their rows' ids, and any others as they are.

    Raises:
        InputError: An index is beyond the split, or a line's `outputs` are not those of the row with its index.
    """
    if not predictions.indexed:
        return predictions
    rows, by_id = list(by_row(questions).values()), {}
    fix = "Give the dataset and --split that were exported."
    for index, samples in predictions.by_id.items():
        if int(index) >= len(rows):
            raise InputError(f"{predictions.source} has the index {index}, but '{split}' has {len(rows):,} rows. {fix}")
        first = rows[int(index)][0]
        if any(given and given.outputs not in (None, tuple(substrings(first.gold))) for given in samples):
            raise InputError(f"{predictions.source} has other `outputs` at index {index} than '{first.id}' has. {fix}")
        by_id[first.id] = samples
    return replace(predictions, by_id=by_id, indexed=False)


def split_of(dataset: StoredDataset, predictions: Predictions, split: str | None) -> str:
    """Return the split that was asked for, else the one that the predictions are of, else the default one."""
    named = {row_id.partition("-")[0] for row_id in predictions.by_id} & set(dataset.splits)
    return dataset.choose_split(split or predictions.split or (named.pop() if len(named) == 1 else None))


def mark_all(
    questions: Sequence[EvalQuestion], predictions: Predictions, split: str, judge: Judge | None = None
) -> list[Mark]:
    """Score each sample of every question. With a judge, that scores the free text.

    Raises:
        InputError: A prediction has an unknown id, or answers another prompt.
    """
    predictions, rows = with_ids(predictions, questions, split), by_row(questions)
    if unknown := [row_id for row_id in predictions.by_id if row_id not in rows]:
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
    by_id = predictions.by_id
    if judge:
        judged = iter(
            with_verdicts(judge, [(rows[row], given) for row, own in by_id.items() for given in own if given])
        )
        by_id = {row: [given and next(judged) for given in own] for row, own in by_id.items()}
    marks: list[Mark] = []
    for row_id, of_row in rows.items():
        by_sample = [mark_row(of_row, given) for given in by_id.get(row_id, [None])]
        marks += chain.from_iterable(zip(*by_sample, strict=True))
    return marks
