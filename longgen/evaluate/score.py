"""`longgen score`: results from saved predictions."""

from pathlib import Path
from typing import Any

from longgen.evaluate.marking import mark, split_of
from longgen.evaluate.predictions import read_predictions
from longgen.evaluate.questions import load_questions
from longgen.evaluate.results import DEFAULT_SHARE, check_share, summarise
from longgen.storage.dataset import open_dataset


def score(
    dataset: str | Path, predictions: str | Path, *, split: str | None = None, share: float = DEFAULT_SHARE
) -> dict[str, Any]:
    """Score a file of `{"id", "prediction"}` lines, or the folder that `eval` wrote.

    A row with no prediction scores 0 and makes `ok` false. An unknown or repeated id is an error. An
    effective length is the longest at which the score holds `share` of the shortest length's.
    """
    check_share(share)
    stored, given = open_dataset(dataset), read_predictions(predictions)
    chosen = split_of(stored, given, split)
    return summarise(mark(load_questions(stored, chosen), given, chosen), given.name, chosen, share)
