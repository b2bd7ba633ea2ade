"""Writes docs/gallery.md: python scripts/gallery.py [DATASET]

The rows that a teacher wrote are kept as they are, unless you give a dataset of its tasks on the starter corpus.
"""

import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

import longgen
from longgen.core.rows import Row
from longgen.generation.preview import shorten
from longgen.storage.dataset import open_dataset

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from contracts import contracts
from reports import reports
from structured import STRUCTURED, material_for  # made-up tables, code, labels and logs

HEAD = """# Gallery

One row of each task and source, made at 3k tokens by `python scripts/gallery.py`. Most of the filler and the
decoys are left out, and `>>>` and `<<<` mark the evidence. [tasks.md](tasks.md) gives the rules and options.
"""
BY_A_MODEL = """
## Written by a model

These rows are model-written, and [checked](teacher.md#the-checks) but not proved. A large model was their teacher and
checker, through batch files, on the starter corpus.
"""
THINGS = (
    "crane slipway dredger beacon quayside ferry gangway winch warehouse channel mooring lifeboat breakwater pontoon "
    "ladder fence office tariff drain capstan bollard footbridge boiler lantern railing chimney barge sluice jetty "
    "tower wagon cellar canteen siren anchor"
)
REMARKS = (
    "I would mend {0} before {1}, even if it takes {2} days.",
    "We spent {2} pounds on {0}, and nothing on {1}.",
    "Could {0} be left for another {2} weeks?",
    "Agreed.",
)


def _questions(folder: Path) -> dict[str, Any]:
    """A made-up question-and-answer file, since the starter corpus has no questions."""
    articles = []
    for number in range(1, 81):
        hour, boats = 5 + number % 5, 2 + number * 7 % 11
        text = (
            f"Lock {number} lies {3 * number} miles above the estuary. Its gates open at {hour} in the morning, and "
            f"it takes {boats} boats at a time. The chamber was last drained in {1900 + number}."
        )
        asked = {"id": str(number), "question": f"When does lock {number} open?"}
        asked["answers"] = [{"text": f"{hour} in the morning"}]  # type: ignore[assignment]
        articles.append({"title": f"Lock {number}", "paragraphs": [{"context": text, "qas": [asked]}]})
    (folder / "locks.json").write_text(json.dumps({"data": articles}))
    return {"paths": [str(folder / "locks.json")], "holdout": 0, "near_duplicates": 1}


def _transcripts(folder: Path) -> dict[str, Any]:
    """Made-up meetings, since the starter corpus has no speakers."""
    rng, records = random.Random(0), []
    for number in range(1, 41):
        turns = []
        for _ in range(40):
            first, second = (f"the {noun}" for noun in rng.sample(THINGS.split()[number % 30 :][:6], 2))
            remark = rng.choice(REMARKS).format(first, second, rng.randrange(2, 90))
            turns.append(f"{rng.choice(['Chair', 'Treasurer', 'Surveyor'])}: {remark}")
        records.append({"title": f"Harbour board, meeting {number}", "text": "\n".join(turns)})
    (folder / "meetings.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return {"paths": [str(folder / "meetings.jsonl")], "holdout": 0, "near_duplicates": 1}


_CORPORA = {"document_qa": _questions, "speakers": _transcripts, "clauses": contracts, "figures": reports}


def _shown(heading: str, summary: str, pieces: list[dict[str, Any]], completion: str | None) -> str:
    prompt = "".join(f">>>{part['text']}<<<" if part["evidence"] else part["text"] for part in pieces)
    text = f"\n{heading}\n\n{summary}\n\n```text\n{prompt.strip()}\n```\n"
    return text + (f"\nCompletion:\n\n```text\n{completion}\n```\n" if completion else "")


def _by_a_model(dataset: str) -> str:
    """The row of each task that has the least evidence, but more than one piece."""
    summaries = {task["name"]: task["summary"] for task in longgen.tasks()["tasks"]}
    rows = [row for row in map(Row, open_dataset(dataset).rows("train")) if row.evidence]
    rows.sort(key=lambda row: (len(row.evidence) == 1, len(row.evidence)))
    sections = [BY_A_MODEL]
    for task, summary in summaries.items():
        if row := next((row for row in rows if row.task == task), None):
            how = "reword" if row.meta.reworded else row.meta.difficulty["form"]
            sections.append(_shown(f"### {task} ({how}, model-written)", summary, shorten(row), row.reply))
    return "".join(sections)


def _section(entry: dict[str, Any], corpus: dict[str, Any], summary: str) -> str:
    config = {"seed": 1, "corpus": corpus, "tasks": [entry], "splits": {"train": {"rows": 1, "lengths": ["3k"]}}}
    (example,) = longgen.preview(config)["examples"]
    extras = "".join(f", {key}" for key in entry if key not in ("name", "source", "format"))
    return _shown(f"## {entry['name']} ({entry['source']}{extras})", summary, example["prompt"], example["completion"])


def main() -> None:
    sections = [HEAD]
    with tempfile.TemporaryDirectory() as folder:
        for task in longgen.tasks()["tasks"]:
            entries = [
                {"name": task["name"], "source": source} for source in task["sources"] if not task["needs_model"]
            ]
            extra = {"needle": "latent", "timeline": "worked"}.get(task["name"])
            entries += [{**entries[0], extra: True}] if extra else []
            if task["name"] in ("clauses", "figures"):
                entries[0]["format"] = {"answer": "prose"}
            write_corpus = _CORPORA.get(task["name"])
            corpus = write_corpus(Path(folder)) if write_corpus else {}
            corpus = material_for(task["name"], Path(folder)) if task["name"] in STRUCTURED else corpus
            sections += [_section(entry, corpus, task["summary"]) for entry in entries]
    page = Path(__file__).parents[1] / "docs/gallery.md"
    kept = "".join(page.read_text("utf-8").partition(BY_A_MODEL)[1:])
    page.write_text("".join([*sections, _by_a_model(sys.argv[1]) if sys.argv[1:] else kept]), "utf-8")


if __name__ == "__main__":
    main()
