"""Fits the weights by which `reconstruction` matches a gap's wrong options to its gold.

    python benchmarks/gap_weights.py passages articles.jsonl data/state-of-the-union.jsonl.gz

It records the measures of the gaps that are tried in each corpus, and fits a conditional logistic regression. The fit
is then repeated on the options that its weights choose, since those are all that a solver sees. It prints one column
of `WEIGHTS`, and the loss on chosen options, which is log 4 = 1.386 if no weighted sum can tell them apart.
"""

import argparse
from random import Random
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize

from longgen.core.tally import Tally
from longgen.generation.drawing import draw_rows
from longgen.generation.generate import prepare
from longgen.generation.teacher.account import ModelAccount
from longgen.tasks.prose import reconstruction
from longgen.tasks.prose.options_for_gaps import KINDS_OF_GAP, WEIGHTS, wrong_options

REFITS, DRAWS, PENALTY = 4, 3, 1e-3


def tried_gaps(corpus: str, kind: str, wanted: int) -> list[np.ndarray]:
    """Return a matrix for each gap, with a row of measures for each candidate. The gold's is the first."""
    gaps, find, measure = [], reconstruction._find_gap, reconstruction.measure_overlap

    def recorded(*arguments):
        measures = measure(*arguments)
        gaps.append(np.stack([measures[name] for name in WEIGHTS], axis=1))
        return measures

    def of_this_kind(*arguments, any_joint):
        return find(*arguments, any_joint=kind == "passages with any joint")

    task = {"name": "reconstruction", "forms": [kind.split()[0]]}
    split = {"rows": wanted, "lengths": {"min": "4k", "max": "64k", "distribution": "log"}}
    config = {"corpus": {"paths": [corpus], "repeat": True}, "tasks": [task], "splits": {"train": split}}
    maker, plans, _ = prepare(config, ())
    with patch.multiple(reconstruction, measure_overlap=recorded, _find_gap=of_this_kind):
        for _ in draw_rows(maker, plans["train"], ModelAccount(Tally()), None):
            if len(gaps) >= wanted:
                break
    return gaps


def fit(gaps: list[np.ndarray]) -> tuple[np.ndarray, float]:
    """Return the weights that best pick each gap's first candidate, and their mean loss."""
    sizes = np.array([len(gap) for gap in gaps])
    golds, measures = np.cumsum(sizes) - sizes, np.concatenate(gaps)
    spread = measures.std(axis=0) + 1e-9
    scaled = (measures - measures.mean(axis=0)) / spread

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(scaled @ weights)
        shares = odds / np.add.reduceat(odds, golds).repeat(sizes)
        slope = (shares @ scaled - scaled[golds].sum(axis=0)) / len(gaps)
        return PENALTY * weights @ weights - np.log(shares[golds]).mean(), slope + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(len(WEIGHTS)), jac=True, method="L-BFGS-B")
    return best.x / spread, best.fun


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=KINDS_OF_GAP)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--gaps", type=int, default=6000, help="from each corpus")
    args = parser.parse_args()
    gaps, rng = [gap for corpus in args.corpus for gap in tried_gaps(corpus, args.kind, args.gaps)], Random(0)
    weights, _ = fit(gaps)
    for _ in range(REFITS):
        drawn = ((gap, wrong_options(rng, (gap @ weights).tolist(), 3)) for gap in gaps * DRAWS)
        chosen = [gap[[0, *wrong]] for gap, wrong in drawn if wrong]
        change, loss = fit(chosen)
        weights += change
    print({name: round(float(weight), 2) for name, weight in zip(WEIGHTS, weights, strict=True)})
    print(f"{len(gaps):,} gaps, {len(chosen) / len(gaps) / DRAWS:.0%} kept, loss {loss:.3f}")


if __name__ == "__main__":
    main()
