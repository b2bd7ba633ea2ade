"""The code on docs/custom-tasks.md is complete, and runs."""

import re
from pathlib import Path

import longgen

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(
    r"^```\w+\n(.*?)^```$", (ROOT / "docs/custom-tasks.md").read_text("utf-8"), re.MULTILINE | re.DOTALL
)


def block_with(text):
    (block,) = (block for block in BLOCKS if text in block)
    return block


def test_the_page_shows_every_file_of_its_first_example_in_full():
    folder = ROOT / "examples/real_text_task"
    files = [*folder.glob("*.py"), *folder.glob("*.yaml"), *folder.glob("templates/*/*.yaml")]
    assert len(files) == 3
    assert [file.name for file in files if file.read_text("utf-8") not in BLOCKS] == []


def test_the_task_with_several_questions_is_proved(tmp_path, monkeypatch):
    (tmp_path / "openings.py").write_text(block_with("class Openings"))
    monkeypatch.syspath_prepend(tmp_path)
    splits = {"train": {"rows": 4, "lengths": ["2k", "4k"], "paired": True}}
    longgen.generate({"tasks": ["openings:Openings"], "splits": splits}, out=tmp_path / "out")
    report = longgen.verify(tmp_path / "out")
    assert report["ok"] and report["resolved"] == 4


def test_the_answer_type_scores_as_the_page_says():
    names = {}
    exec(block_with("class NearNumber"), names)

    class Estimate(longgen.Task):
        answer_types = (names["NearNumber"],)

    scores = [Estimate.score(f"Answer: {text}", 1000, {"type": "near_number"}, None) for text in ("1,009", "1020", "?")]
    assert [(score.value, score.status) for score in scores] == [(1, "ok"), (0, "ok"), (0, "unparsed")]
