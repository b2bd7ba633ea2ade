"""`longgen score`: results from saved predictions."""

from pathlib import Path
from typing import Any

from longgen.evaluation.marking import mark, split_of
from longgen.evaluation.predictions import read_predictions
from longgen.evaluation.questions import load_questions
from longgen.evaluation.results import DEFAULT_SHARE, check_share, summarise
from longgen.storage.dataset import open_dataset


def score(
    dataset: str | Path, predictions: str | Path, *, split: str | None = None, share: float = DEFAULT_SHARE
) -> dict[str, Any]:
    """Score saved predictions against a dataset. An unknown or repeated id is an error.

    Args:
        dataset: A dataset of questions that longgen wrote.
        predictions: A JSONL, JSON, CSV or Parquet file of `id` and `prediction`, or the folder that `eval` wrote.
        split: The split to score. By default the one that the predictions are for.
        share: The share of the shortest length's score that an effective length must keep.

    Returns:
        A dict with the mean `score`, its interval `low` and `high`, `chance`, `statuses`, `missing`, breakdowns
        under `kinds`, `tasks`, `lengths` and `depths`, the number of `samples` per row, and each row's pass rate under
        `pass_rates`. A row whose prediction is missing or is an error scores 0 and makes `ok` false.
    """
    check_share(share)
    stored, given = open_dataset(dataset), read_predictions(predictions)
    chosen = split_of(stored, given, split)
    return summarise(mark(load_questions(stored, chosen), given, chosen), given.name, chosen, share)
