"""Tasks and wording from outside longgen."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from inference.fault_server import last_text
from inference.scripts import NEEDLE, finds_needle
from making import all_rows, tamper

import longgen
from longgen import DocumentBlock, Passage, PlantedTask, Question, SentenceBlock, Task, spread

EXAMPLES = Path(__file__).parents[2] / "examples"
FEW = {"train": {"rows": 4, "lengths": ["1k"]}}


def generate(task, out, splits=FEW, **config):
    longgen.generate({"tasks": [task], "splits": splits, **config}, out=out)
    return all_rows(out)


def write_wording(folder, **files):
    (folder / "tasks").mkdir(parents=True)
    for name, groups in files.items():
        (folder / f"tasks/{name}.yaml").write_text(yaml.dump(groups, allow_unicode=True), "utf-8")
    return str(folder)


class Weights(PlantedTask):
    """Lists things from the lightest to the heaviest, under an answer type that only its own scorer knows."""

    name, kind, answer_name = "weights", "synthesis", "ranking"
    templates, wording = EXAMPLES / "custom_task/templates", ("tasks/heaviest",)

    def draft(self, context):
        weights = dict(zip(context.stage.names.things(context.truth, 3), (30, 10, 20), strict=True))
        blocks = [SentenceBlock(context.say("say_weight", item=k, number=v), evidence=True) for k, v in weights.items()]
        question = Question(
            context.say("ask_heaviest"), self.gold(weights), self.answer_name, None, context.say("form")
        )
        return context.draft(question, spread(context.truth, blocks))

    @staticmethod
    def gold(weights):
        return sorted(weights, key=weights.get)

    @classmethod
    def solve(cls, asked, told, groups):
        return cls.gold({s["item"]: int(s["number"]) for s in told})

    @classmethod
    def score(cls, reply, answer, scoring, finish_reason):
        return longgen.Score(float(reply.removeprefix("Answer: ").split("; ") == answer))


class WeightsBackwards(Weights):
    @classmethod
    def solve(cls, asked, told, groups):
        return super().solve(asked, told, groups)[::-1]


class WeightsInAnyOrder(WeightsBackwards):
    @classmethod
    def score(cls, reply, answer, scoring, finish_reason):
        return longgen.Score(float(set(reply.removeprefix("Answer: ").split("; ")) == set(answer)))


class WeightsAsMapping(Weights):
    answer_name, gold, score = "text", staticmethod(dict), Task.score


class Shouted(longgen.AnswerType):
    name, metric = "shouted", "exact match in capitals"

    def write(self, gold):
        return super().write(gold).upper()

    def score(self, text, gold):
        return longgen.Score(float(text == self.write(gold)))


class WeightsShouted(Weights):
    answer_name, answer_types, score = "shouted", (Shouted,), classmethod(Task.score.__func__)


class Cites(Weights):
    """Has a gold that depends on the layout, and leaves it to longgen to say how to answer."""

    answer_name, score = "number", Task.score

    def draft(self, context):
        block = SentenceBlock(context.say("say_weight", item="the Kent map", number=5), 0.8, evidence=True)
        opener = DocumentBlock(Passage.whole("Cover", "A note."), 0.1)
        question = Question(context.say("ask_heaviest"), lambda layout: layout.document_number(block), "number")
        return context.draft(question, [block, opener])

    @classmethod
    def solve(cls, asked, told, groups):
        return told[0].document


class SolvesUnplanted(Task):
    name, kind, draft, solve = "unplanted", "synthesis", Weights.draft, Weights.solve


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setitem(sys.modules, "own_tasks", sys.modules[__name__])
    monkeypatch.syspath_prepend(EXAMPLES / "real_text_task")


@pytest.mark.parametrize("name", ["Weights", "WeightsInAnyOrder", "WeightsAsMapping", "WeightsShouted", "Cites"])
def test_an_answer_of_any_shape_is_written_scored_and_proved(name, tmp_path):
    rows = generate(f"own_tasks:{name}", tmp_path)
    report = longgen.verify(tmp_path)
    assert report["ok"] and report["resolved"] == 4
    columns = {key: [row[key] for row in rows] for key in rows[0]}
    assert longgen.reward(["Answer: 99"] * 4, **columns) == [0] * 4


def test_solve_on_a_plain_task_is_refused_and_not_passed_over(tmp_path):
    with pytest.raises(longgen.InputError, match=r"Subclass longgen\.PlantedTask"):
        generate("own_tasks:SolvesUnplanted", tmp_path)


def test_a_list_in_the_wrong_order_does_not_verify(tmp_path):
    generate("own_tasks:WeightsBackwards", tmp_path)
    assert longgen.verify(tmp_path)["failed"]["answer"] == 4


@pytest.mark.parametrize("edited", ["heaviest.py", "limits.py"])
def test_an_edited_task_is_another_run(tmp_path, edited):
    folder = shutil.copytree(EXAMPLES / "custom_task", tmp_path / "task")
    (folder / "limits.py").write_text("LIMIT = 900\n")
    source = (folder / "heaviest.py").read_text()
    (folder / "heaviest.py").write_text(source.replace("from pydantic", "from limits import LIMIT\nfrom pydantic"))
    script = (
        "import importlib, pathlib, longgen, heaviest\n"
        "run = lambda: longgen.generate('config.yaml', out='out', set={'splits.train.rows': 2})\n"
        "run(), run(), print('resumed')\n"
        f"file = pathlib.Path('{edited}')\n"
        "file.write_text(file.read_text().replace('900', '90'))\n"
        "importlib.reload(heaviest)\n"
        "run()\n"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True)
    assert result.stdout == "resumed\n" and "holds a run with another config" in result.stderr


@pytest.mark.parametrize("nouns", [["café", "résumé"], ["папка", "журнал"], ["Akte", "tea chest", "maître d'", "बही"]])
def test_nouns_in_any_script_verify(tmp_path, nouns):
    templates = write_wording(tmp_path / "wording", common={"nouns": nouns})
    config = {"tasks": ["needle", "multi_hop", "entity_tracking"], "templates": templates, "corpus": {"holdout": 0}}
    longgen.generate({**config, "splits": {"train": {"rows": 12, "lengths": ["2k"]}}}, out=tmp_path / "out")
    report = longgen.verify(tmp_path / "out")
    assert report["ok"] and report["resolved"] == 12


@pytest.mark.parametrize("command", ["generate", "answer"])
def test_overridden_headers_stay_in_a_prompt_of_the_evidence_alone(tmp_path, serve, command):
    headers = {"header": "## {{ title }} #{{ number }}", "dated_header": "## {{ title }}, {{ date }} #{{ number }}"}
    server, splits = serve(finds_needle), {"train": {"rows": 2, "lengths": ["1k"], "reserve": 64}}
    config = {"splits": splits, "templates": write_wording(tmp_path / "wording", common=headers)}
    if command == "generate":
        model = {"name": "teacher", "base_url": server.url, "sees": "evidence"}
        generate({**NEEDLE, "answers": "model"}, tmp_path / "out", model=model, **config)
    else:
        generate(NEEDLE, tmp_path / "out", **config)
        longgen.answer(
            tmp_path / "out", model="teacher", base_url=server.url, set=["sees=evidence"], out=tmp_path / "a"
        )
    assert [len(re.findall(r"^## .* #\d+$", last_text(body), re.MULTILINE)) for body in server.seen] == [1, 1]


def test_a_path_may_start_at_the_home_folder(tmp_path, monkeypatch):
    generate(NEEDLE, tmp_path / "x")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert longgen.verify("~/x", against="~/x")["checked"] == 4
    assert longgen.export("~/x", format="jsonl", out="~/y")["files"] == [str(tmp_path / "y/train.jsonl")]


def test_every_type_in_the_signatures_of_a_task_is_exported():
    used = "Score Groups Passage Prompt Guess Question Evidence Layout ShownDocument AnswerType Request Reply"
    assert set(used.split()) <= set(longgen.__all__)


def test_the_real_text_example_is_short_and_is_proved_and_audited(tmp_path):
    folder = EXAMPLES / "real_text_task"
    assert len((folder / "largest_figure.py").read_text().splitlines()) <= 60
    longgen.generate(folder / "config.yaml", out=tmp_path)
    report = longgen.verify(tmp_path)
    line = report["audit"]["largest_figure"]
    assert report["ok"] and report["resolved"] == line["rows"] == 72 and "longest_document" in line["solvers"]

    def add_a_larger_figure(rows):
        other = 1 + (json.loads(rows[0]["answer"]) == 1)
        message = rows[0]["prompt"][0]
        message["content"] = re.sub(rf"(\[Document {other}\].*\n\n)", r"\g<1>999,999,999,999,999 ", message["content"])

    tamper(tmp_path, "train", add_a_larger_figure)
    assert longgen.verify(tmp_path)["failed"]["answer"] == 1


def test_a_question_chosen_after_the_fit_keeps_its_text_and_answer_in_a_pair(tmp_path):
    splits = {"train": {"rows": 16, "lengths": ["4k", "16k"], "paired": True}}
    pairs = {}
    for row in sorted(generate("largest_figure:LargestFigure", tmp_path, splits), key=lambda row: row["n_tokens"]):
        pairs.setdefault(row["pair_id"], []).append(row)
    assert len(pairs) == 8 and longgen.verify(tmp_path)["ok"]
    for short, long in pairs.values():
        documents = short["prompt"][0]["content"].partition("\n\n[End of")[0].split("\n\n[Document ")[1:]
        assert short["answer"] == long["answer"] and all(text in long["prompt"][0]["content"] for text in documents)


class SolvesWithABug(Weights):
    @classmethod
    def solve(cls, asked, told, groups):
        return told[99]


class GuessesInAnotherForm(Cites):
    @classmethod
    def shortcuts(cls, prompt):
        return [longgen.Guess(-d.number, d.start, d.start + len(d.text)) for d in prompt.documents]


class AsksAnewInLongRows(Weights):
    def draft(self, context):
        if context.spec.target_tokens > 1024 and context.spec.question == 0 and not context.redraws:
            raise longgen.Redraw("this question does not suit a longer row")
        return super().draft(context)


def test_a_bug_in_a_proof_is_reported_with_its_line(tmp_path):
    generate("own_tasks:SolvesWithABug", tmp_path)
    line = SolvesWithABug.solve.__code__.co_firstlineno + 2
    assert f"test_own_tasks.py, line {line}" in longgen.verify(tmp_path)["faults"][0]["detail"]


def test_guesses_that_are_never_right_are_reported(tmp_path):
    generate("own_tasks:GuessesInAnotherForm", tmp_path, {"train": {"rows": 50, "lengths": ["1k"]}})
    assert any("is ever right" in note for note in longgen.verify(tmp_path)["notes"])


@pytest.mark.parametrize(("name", "unpaired"), [("Weights", False), ("AsksAnewInLongRows", True)])
def test_rows_with_no_partner_are_reported(name, unpaired, tmp_path):
    generate(f"own_tasks:{name}", tmp_path, {"test": {"rows": 6, "lengths": ["1k", "2k"], "paired": True}})
    notes = longgen.verify(tmp_path)["notes"]
    assert any(note.startswith("2 rows of weights in 'test' lack a partner") for note in notes) == unpaired


def test_a_split_lists_a_task_by_the_name_in_its_rows(tmp_path):
    config = {"tasks": ["own_tasks:Weights", "needle"], "splits": {"train": FEW["train"] | {"tasks": ["weights"]}}}
    longgen.generate(config, out=tmp_path)
    assert {row["task"] for row in all_rows(tmp_path)} == {"weights"}
