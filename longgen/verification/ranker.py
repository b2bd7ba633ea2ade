"""The audit's learned solver: it ranks candidates by plain features, and is tested on questions it never saw."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash
from longgen.tasks.base.features import ROW_FEATURE
from longgen.verification.features import FeatureTable

FEWEST_QUESTIONS = 50
_FOLDS = 4
_FEWEST_FIXED_ANSWERS = 5


def _matrix(table: FeatureTable, columns: Mapping[str, int], fixed: Sequence[str]) -> NDArray[np.float32]:
    """Return each feature as it is, as a rank among the candidates, and as its distance from the highest.

    A fixed answer, such as "not stated", is one more candidate, which has only the row's features.
    """
    from scipy.stats import rankdata

    count, width = len(table.keys), len(columns)
    matrix = np.zeros((count + len(fixed), 3 * width + 2), np.float32)
    own = np.array([columns[name] for name in table.names], np.int64)
    if count:
        matrix[:count, own] = table.values
        matrix[:count, own + width] = rankdata(table.values, axis=0) / (count + 1)
        matrix[:count, own + 2 * width] = table.values - table.values.max(axis=0)
        shared = [n for n, name in enumerate(table.names) if name.startswith(ROW_FEATURE)]
        matrix[count:, own[shared]] = table.values[0, shared]
    matrix[:, -2], matrix[count:, -1] = count, np.arange(1, len(fixed) + 1)
    return matrix


def _informative(features: NDArray[np.float32]) -> NDArray[np.float32]:
    """Leave out each column that is constant or repeats another, which no tree can use. One is always kept."""
    varied = np.flatnonzero((features != features[:1]).any(axis=0))
    firsts = {features[:, n].tobytes(): n for n in varied[::-1]}
    return features[:, sorted(firsts.values()) or [0]]


def _targets(table: FeatureTable, fixed: Sequence[str]) -> list[float]:
    """Each item of the gold is 1. In an ordered answer, later items are lower, so that the order is learned too."""
    places = {key: 1 - table.ordered * n / (2 * len(table.gold)) for n, key in enumerate(table.gold)}
    return [places.get(key, 0.0) for key in (*table.keys, *fixed)]


def _scores(table: FeatureTable, fixed: Sequence[str], predicted: NDArray[np.float64]) -> dict[str, float]:
    keys = [*table.keys, *fixed]
    ranked = [keys[n] for n in np.argsort(-predicted, kind="stable")]
    chosen = (
        ranked[:1] if ranked and ranked[0] in fixed else [key for key in ranked if key not in fixed][: len(table.gold)]
    )
    whole = chosen == table.gold if table.ordered else set(chosen) == set(table.gold)
    one_item = bool(chosen) and chosen[0] in table.gold and (len(table.gold) == 1 or not table.ordered)
    return {"learned/whole": whole, "learned/one item": one_item / len(table.gold)}


def cross_validate(tables: Sequence[FeatureTable], contexts: Sequence[str]) -> list[dict[str, float]]:
    """Return the score on each question of a ranker that was fitted on other contexts.

    Args:
        tables: Questions of one form and one split.
        contexts: Names each question's context. Questions that share one are held out together.
    """
    from sklearn.ensemble import HistGradientBoostingRegressor

    elsewhere = Counter(table.gold[0] for table in tables if len(table.gold) == 1 and table.gold[0] not in table.keys)
    fixed = sorted(key for key, count in elsewhere.items() if count >= _FEWEST_FIXED_ANSWERS)
    columns = {name: n for n, name in enumerate(sorted({name for table in tables for name in table.names}))}
    matrices = [_matrix(table, columns, fixed) for table in tables]
    features, targets = np.concatenate(matrices), np.concatenate([_targets(table, fixed) for table in tables])
    features = _informative(features)
    sizes = [len(matrix) for matrix in matrices]
    folds = np.repeat([stable_hash(context) % _FOLDS for context in contexts], sizes)
    predicted = np.random.default_rng(0).random(len(targets)) * 1e-9  # breaks ties
    for fold in range(_FOLDS):
        if 0 < (held_out := folds == fold).sum() < len(folds):
            model = HistGradientBoostingRegressor(
                max_iter=60, max_depth=4, max_bins=63, early_stopping=False, random_state=0
            )
            predicted[held_out] += model.fit(features[~held_out], targets[~held_out]).predict(features[held_out])
    parts = np.split(predicted, np.cumsum(sizes)[:-1])
    return [_scores(table, fixed, own) for table, own in zip(tables, parts, strict=True)]
