"""How related longgen's groups are, beside TF-IDF neighbours, on a JSONL corpus with topic labels.

    python benchmarks/corpus_groups.py articles.jsonl.gz --label topic [--embedding-model M]

The labels only score the groups: the share of a group's pairs that have the same label. Needs scikit-learn.
"""

import argparse
import json
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from longgen.index.corpus import open_corpus
from longgen.index.survey import DEFAULT_TOKENIZER
from longgen.models.tokens import load_tokenizer
from longgen.reading.files.records import read_records
from longgen.reading.options import CorpusOptions

SIZES = (4, 8, 16)


def purity(labels: np.ndarray) -> float:
    size = labels.shape[1]
    same = (labels[:, :, None] == labels[:, None, :]).sum(axis=(1, 2)) - size
    return float(same.mean() / (size * (size - 1)))


def report(name: str, groups: np.ndarray, labels: np.ndarray) -> float:
    scores = [purity(labels[groups[:, :size]]) for size in SIZES]
    uses = np.bincount(groups[:, :8].ravel())
    print(f"{name:<24}" + "".join(f"{score:>8.3f}" for score in scores) + f"{uses.max():>22}")
    return scores[1]


def report_tfidf(texts: list[str], labels: np.ndarray) -> float:
    """Print the table's header and its first line."""
    print(f"{'group of':<24}" + "".join(f"{size:>8}" for size in SIZES) + "  most uses (8 is even)")
    weights = TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts)
    similarities = (weights @ weights.T).toarray()
    np.fill_diagonal(similarities, 2)
    return report("TF-IDF", np.argsort(-similarities)[:, : max(SIZES)], labels)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--label", default="topic")
    parser.add_argument("--embedding-model")
    args = parser.parse_args()
    rows = [record.fields for record in read_records(args.corpus)]
    texts, labels = [row["text"] for row in rows], np.array([row[args.label] for row in rows])

    baseline = report_tfidf(texts, labels)

    scores = []
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder, "texts.jsonl")
        bare.write_text("".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts)))
        for model in dict.fromkeys([None, args.embedding_model]):
            options = CorpusOptions(paths=bare, holdout=0, embedding_model=model)
            corpus = open_corpus(options, load_tokenizer(DEFAULT_TOKENIZER))
            side = corpus.side(held_out=False)
            rows_of = np.array([int(corpus.doc_id(n)) for n in range(len(corpus))])
            groups = np.array([list(islice(side.related(n), max(SIZES))) for n in side.documents])
            scores.append(report("longgen" + " with the model" * bool(model), rows_of[groups], labels))
    return int(min(scores) <= baseline)


if __name__ == "__main__":
    raise SystemExit(main())
