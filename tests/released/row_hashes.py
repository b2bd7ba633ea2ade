"""A hash of the rows of every task and packaged config, so that no change to the rows goes unnoticed.

After changing rows on purpose, record the hashes again:

    PYTHONPATH=tests python tests/released/row_hashes.py

Rows also depend on Faker's names and on sentencex's sentence ends, so a new version of either can change them.
"""

import hashlib
import json
import tempfile
from pathlib import Path

from inference.fault_server import FaultServer
from inference.scripts import finds_needle
from inference.teacher import PASSAGE, Teacher, canal_logs
from making import (
    PLANTED,
    SYNTHESIS,
    WORDS,
    all_rows,
    babble,
)
from real_text import ON_STRUCTURE, REAL_TEXT, corpus_for, revisions
from structured import STRUCTURED, material_for

import longgen

RECORDED = Path(__file__).with_suffix(".json")
SPLITS = {
    "train": {"rows": 12, "lengths": ["2k", "5k"]},
    "test": {"rows": 12, "lengths": ["3k", "5k"], "reserve": 900, "paired": True},
}
TRAIN = {"train": SPLITS["train"]}
SMALLER = {
    "quickstart": {"splits.train.rows": 32, "splits.test.rows": 12},
    "small-eval": {},
    "ruler-like": {"splits.test.rows": 22, "splits.test.lengths": ["4k", "16k"]},
    "standard-eval": {"splits.test.rows": 38, "splits.test.lengths": ["4k", "16k"]},
    "real-eval": {"splits.test.rows": 24, "splits.test.lengths": ["4k", "8k"]},
    "pretraining": {"splits.train.tokens": "200k"},
    "sft": {"splits.train.tokens": "160k", "splits.test.rows": 3},
    "rl": {"splits.train.rows": 12, "splits.test.rows": 3},
    "context-extension": {"splits.train.tokens": "400k", "splits.test.rows": 16, "mix.tokens": "400k"},
}
NEEDLES = {"latent": {"latent": True}, "queries": {"queries": 3}, "values": {"values": 3}}
MODEL_SCRIPTS = dict.fromkeys(("grounded_qa", "history", "conflicts", "document_summary"), Teacher())
MODEL_SCRIPTS["answers"] = finds_needle
CASES = [
    *(f"{name} {source}" for name in (*PLANTED, *SYNTHESIS) for source in ("corpus", "world")),
    *(f"needle {option}" for option in NEEDLES),
    *("document_qa", "summarisation reference", "documents"),
    *ON_STRUCTURE,
    *REAL_TEXT,
    *STRUCTURED,
    "versions revisions",
    *MODEL_SCRIPTS,
    *SMALLER,
]


def _questions_and_summaries(folder):
    def record(n):
        text = " ".join(f"The {babble(WORDS, 9, f'{n}-{k}')}." for k in range(30))
        return {"title": f"Lock {n}", "date": f"2020-01-{n % 28 + 1:02}", "text": text, "gist": f"About lock {n}."}

    documents = [{"id": f"d{n}", **record(n)} for n in range(60)]
    questions = [{"question": f"When does lock {n} open?", "answer": "dawn", "doc_id": f"d{n}"} for n in range(60)]
    for name, records in (("documents", documents), ("questions", questions)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return {"paths": [str(folder / "documents.jsonl"), str(folder / "questions.jsonl")], "holdout": 0}


def _generate(case, folder):
    out, (name, _, variant) = folder / "out", case.partition(" ")
    if case in SMALLER:
        longgen.generate(case, set=SMALLER[case], out=out)
    elif case in MODEL_SCRIPTS:
        server = FaultServer(MODEL_SCRIPTS[case])
        needle = {"name": "needle", "value_type": "number", "answers": "model"}
        model = {"name": "teacher", "base_url": server.url, "sees": "evidence", "cache": str(folder / "replies")}
        splits = {"train": {"rows": 4, "lengths": ["3k", "5k"], "reserve": 256, "paired": True}}
        taught = {"tasks": [{"name": case, "passage": PASSAGE}], "corpus": canal_logs(folder)}
        made = {"tasks": [needle]} if case == "answers" else taught
        longgen.generate(made | {"splits": splits, "model": model}, out=out)
        server.stop()
    elif name in (*ON_STRUCTURE, *REAL_TEXT, *STRUCTURED):
        corpus = revisions(folder) if variant else (material_for if name in STRUCTURED else corpus_for)(name, folder)
        tasks = [name, {"name": name, "worked": True, "per_context": 2}]
        tasks += [{"name": name, "format": {"answer": form}} for form in ("prose", "json")]
        longgen.generate(
            {"tasks": tasks, "splits": {"train": {"rows": 20, "lengths": ["6k"]}}, "corpus": corpus}, out=out
        )
    elif case == "documents":
        longgen.generate({"tasks": [case], "splits": TRAIN}, out=out)
    elif case in ("document_qa", "summarisation reference"):
        task = {"name": name, **({"forms": ["reference"]} if variant else {"worked": True})}
        corpus = _questions_and_summaries(folder) | ({"summary_field": "gist"} if variant else {})
        longgen.generate({"tasks": [task], "splits": TRAIN, "corpus": corpus}, out=out)
    else:
        task = {"name": name, **NEEDLES.get(variant, {"source": variant})}
        longgen.generate({"tasks": [task, {**task, "worked": True}], "splits": SPLITS}, out=out)
    return out


def row_hash(case, folder):
    """Generate one of `CASES` in `folder`, and hash every column of every row."""
    out = _generate(case, folder)
    rows = [row for path in (out, *out.glob("held_out")) for row in all_rows(path)]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


if __name__ == "__main__":
    hashes = {}
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            hashes[case] = row_hash(case, Path(folder))
    RECORDED.write_text(json.dumps(hashes, indent=2) + "\n")
