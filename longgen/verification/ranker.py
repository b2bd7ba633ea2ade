"""The audit's learned solver: it ranks candidates by plain features, and is tested on questions it never saw."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash
from longgen.tasks.base.features import ROW_FEATURE
from longgen.verification.candidates import FeatureTable

FEWEST_QUESTIONS = 50
_FOLDS = 4
_FEWEST_FIXED_ANSWERS = 5
_WRONG_PER_QUESTION = 128
"""The trees are fitted on the gold and about so many of a question's other candidates. They are tested on all."""


def _ranks(column: NDArray[np.float32], question: NDArray[np.intp]) -> NDArray[np.float64]:
    """Return how many of its question's values each value exceeds, with a half for each tie. `question` is sorted."""
    bits = (column + np.float32(0)).view(np.int32).astype(np.int64)
    keys = (question << 32) + np.where(bits < 0, -(bits & 0x7FFFFFFF), bits)  # in the order of question, then value
    _, group, ties = np.unique(keys, return_inverse=True, return_counts=True)
    return np.asarray((ties.cumsum() - (ties - 1) / 2)[group] - question.searchsorted(question))


def _features(tables: Sequence[FeatureTable], fixed: int) -> NDArray[np.float32]:
    """Return a row for each candidate: each feature as it is, as a rank, and as its distance from the highest.

    Each question is followed by its `fixed` answers, such as "not stated", which have only the row's features. Columns
    that are constant or repeat another are left out.
    """
    numbers = {name: n for n, name in enumerate(sorted({name for table in tables for name in table.names}))}
    counts = np.array([len(table.values) for table in tables])
    question, firsts = np.arange(len(tables)).repeat(counts + fixed), np.cumsum(counts + fixed) - counts - fixed
    past_candidates = np.arange(len(question)) - (firsts + counts)[question]
    values = np.zeros((len(numbers), len(question)), np.float32)
    for table, first in zip(tables, firsts.tolist(), strict=True):
        values[[numbers[name] for name in table.names], first : first + len(table.values)] = table.values.T
    is_real = past_candidates < 0
    columns, of_real = [counts[question], np.maximum(past_candidates + 1, 0)], question[is_real]
    for name, column in zip(numbers, values, strict=True):
        if name.startswith(ROW_FEATURE):
            columns.append(column[firsts[question]])
            continue
        rank, behind, highest = np.zeros_like(column), np.zeros_like(column), np.full(len(tables), -np.inf, np.float32)
        np.maximum.at(highest, of_real, column[is_real])
        behind[is_real] = column[is_real] - highest[of_real]
        if behind.any():
            rank[is_real] = _ranks(column[is_real], of_real) / (counts[of_real] + 1)
        columns += [column, rank, behind]
    distinct = {column.tobytes(): column for column in columns if (column != column[0]).any()}
    return np.array([*distinct.values()] or columns[:1], np.float32).T


def _predict(
    features: NDArray[np.float32], targets: NDArray[np.float64], fitted: NDArray[np.bool_], folds: NDArray[np.int64]
) -> NDArray[np.float64]:
    """Predict each fold's targets by trees that are fitted on the `fitted` rows of the other folds."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    trees = HistGradientBoostingRegressor(max_iter=60, max_depth=4, max_bins=63, early_stopping=False, random_state=0)
    predicted = np.zeros(len(targets))
    for fold in range(_FOLDS):
        if (held_out := folds == fold).any() and (train := fitted & ~held_out).any():
            predicted[held_out] = trees.fit(features[train], targets[train]).predict(features[held_out])
    return predicted


def _scores(table: FeatureTable, gold: list[int], predicted: NDArray[np.float64]) -> dict[str, float]:
    """Score the best candidates as an answer. A fixed answer counts only if it comes first, and then stands alone."""
    if not len(predicted):
        return {"learned/whole": 0, "learned/one item": 0}
    count, best = len(table.values), int(predicted.argmax())
    chosen = [best] if best >= count else np.argsort(-predicted[:count], kind="stable")[: len(gold)].tolist()
    whole = chosen == gold if table.ordered else set(chosen) == set(gold)
    one_item = best in gold and (len(gold) == 1 or not table.ordered)
    return {"learned/whole": whole, "learned/one item": one_item / (len(gold) or 1)}


def cross_validate(tables: Sequence[FeatureTable], contexts: Sequence[str]) -> list[dict[str, float]]:
    """Return the score on each question of a ranker that was fitted on other contexts.

    Args:
        tables: Questions of one form and one split.
        contexts: Names each question's context. Questions that share one are held out together.
    """
    absent = Counter(table.absent for table in tables if table.absent)
    fixed = sorted(answer for answer, count in absent.items() if count >= _FEWEST_FIXED_ANSWERS)
    golds = [[len(t.values) + fixed.index(t.absent)] if t.absent in fixed else t.gold for t in tables]
    sizes = np.array([len(table.values) + len(fixed) for table in tables])
    ends, rng = sizes.cumsum(), np.random.default_rng(0)
    targets, fitted = np.zeros(ends[-1]), rng.random(ends[-1]) * sizes.repeat(sizes) < _WRONG_PER_QUESTION
    for table, gold, first, end in zip(tables, golds, (ends - sizes).tolist(), ends.tolist(), strict=True):
        fitted[end - len(fixed) : end] = True
        for n, row in enumerate(gold):  # in an ordered answer later items are lower, so that the order is learned too
            if row >= 0:
                targets[first + row] = 1 - table.ordered * n / (2 * len(gold))
    folds = np.repeat([stable_hash(context) % _FOLDS for context in contexts], sizes)
    predicted = rng.random(len(targets)) * 1e-9  # breaks ties
    if targets.any():
        predicted += _predict(_features(tables, len(fixed)), targets, fitted | (targets > 0), folds)
    return list(map(_scores, tables, golds, np.split(predicted, ends[:-1])))
