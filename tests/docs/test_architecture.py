"""The annotation on docs/architecture.md is complete, and runs."""

import json
import re
from pathlib import Path

from datasets import load_from_disk
from making import WORDS, babble

import longgen

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
TASK = """

from longgen import Draft, Question, Task, TaskOptions


class Latest(Task[TaskOptions]):
    name, kind, sources = "latest", "retrieval", ("corpus",)
    annotations = (LatestYears,)

    def draft(self, context):
        years = LatestYears.of(context.documents.corpus).arrays["latest"]
        return Draft(context.stage.filler(), "Read.", questions=[Question("When?", int(years.max()), "number")])
"""


def test_a_task_reads_the_pages_annotation(tmp_path, monkeypatch):
    (block,) = (b for b in re.findall(r"^```python\n(.*?)^```$", PAGE, re.M | re.S) if "class LatestYears" in b)
    (tmp_path / "latest_years.py").write_text(block + TASK)
    monkeypatch.syspath_prepend(tmp_path)
    texts = (f"Ship {n} was built in 1850 and sank in {1900 + n}. {babble(WORDS, 300, n)}" for n in range(20))
    (tmp_path / "ships.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    config = {
        "corpus": {"paths": [str(tmp_path / "ships.jsonl")], "holdout": 0},
        "tasks": ["latest_years:Latest"],
        "splits": {"train": {"rows": 2, "lengths": [512]}},
    }
    longgen.generate(config, out=tmp_path / "out")
    assert [row["answer"] for row in load_from_disk(tmp_path / "out")["train"]] == ["1919", "1919"]
