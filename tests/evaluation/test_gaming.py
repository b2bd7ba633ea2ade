"""On every program-labelled task, a right answer scores 1 in any shape, and no trick beats chance."""

import random
from collections import defaultdict
from dataclasses import replace
from statistics import fmean

import pytest
from evaluation.suite import gold
from making import score_row
from real_text import ON_STRUCTURE, corpus_for, transcripts
from scoring.shapes import ANY_ANSWER, HEDGES, ONE_LINE, labelled
from structured import STRUCTURED, material_for

from longgen.core.rows import Row
from longgen.evaluation.eval_questions import load_questions
from longgen.generation.config import load_config
from longgen.generation.generate import generate
from longgen.storage.dataset import open_dataset
from longgen.tasks.grading import answer_type_of, gold_text, score_gold
from longgen.tasks.registry import tasks
from longgen.verification.prompts import PromptReader
from longgen.wording.files import load_wording

NOT_PROGRAM_LABELLED = {"document_qa", "grounded_qa", "history", "conflicts", "document_summary", "documents"}


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    """The packaged suites' tasks, on both kinds of document, in short rows."""
    folder = tmp_path_factory.mktemp("suites")
    speakers = {"tasks": ["speakers"], "corpus": {**transcripts(folder), "holdout": 0.8}}
    by_task, chances = defaultdict(list), defaultdict(list)
    suites = [("standard-eval", 380, {}), ("real-eval", 100, {}), ("real-eval", 60, speakers)]
    for task in STRUCTURED:
        corpus = material_for(task, folder, holdout=0.8)
        corpus["paths"][0] |= {"held_out": ["harbour"]} if task == "code_qa" else {}
        suites.append(("real-eval", 60, {"tasks": [task], "corpus": corpus}))
    for task in ON_STRUCTURE:
        corpus = corpus_for(task, folder) | {"holdout": 1}
        suites.append(("real-eval", 60, {"tasks": [task], "corpus": corpus}))
    for n, (name, rows, keys) in enumerate(suites):
        generate(name, out=folder / str(n), workers=1, set={"splits.test": {"rows": rows, "lengths": ["3k"]}, **keys})
        dataset = open_dataset(folder / str(n))
        for row, question in zip(dataset.rows("test"), load_questions(dataset, "test"), strict=True):
            by_task[row["task"]].append(row)
            chances[row["task"]].append(question.chance)
    return by_task, {task: fmean(own) for task, own in chances.items()}, PromptReader(load_wording())


def test_each_completion_scores_one_on_every_task(standard):
    by_task, _, _ = standard
    assert set(by_task) == {task["name"] for task in tasks()["tasks"]} - NOT_PROGRAM_LABELLED
    assert {score_row(row, gold(row)).value for rows in by_task.values() for row in rows} == {1}


def golds_with_wrong_answers(by_task, rng):
    """Yield some golds of each task and answer type, each with another row's answer that scores 0 on it."""
    groups = defaultdict(list)
    for row in (Row(row) for rows in by_task.values() for row in rows):
        groups[row.task, row.gold.scoring["type"]].append(row.gold)
    for kind in ("qa", "qa_exact", "qa_contains"):  # the types of `document_qa` and `grounded_qa`
        short = [own for own in groups["entity_tracking", "text"] + groups["aggregation", "number"] if own.answer]
        groups["document_qa", kind] = [
            replace(own, task="document_qa", answer=gold_text(own), scoring={"type": kind}) for own in short
        ]
    for (task, _), golds in groups.items():
        others = [gold_text(own) for (name, _), more in groups.items() if name == task for own in more]
        for own in rng.sample(golds, min(len(golds), 3)):
            texts = [*map(gold_text, rng.sample(golds, len(golds))), *others]
            alike = (text for text in texts if text.startswith("- ") == gold_text(own).startswith("- "))
            yield own, next(text for text in alike if score_gold(own, labelled(text)).value == 0)


def test_every_tasks_gold_scores_one_in_every_shape_and_a_wrong_answer_zero(standard):
    rng, misjudged, tried = random.Random(0), [], 0
    for own, wrong in golds_with_wrong_answers(standard[0], rng):
        right = gold_text(own)
        one_line = answer_type_of(own).one_line or own.answer is None
        shapes = ANY_ANSWER | (ONE_LINE if one_line and "\n" not in wrong else {})
        replies = [(shape(text, rng), value) for shape in shapes.values() for text, value in ((right, 1), (wrong, 0))]
        if one_line and not isinstance(own.answer, list):
            replies += [(hedge.format(right, wrong), 0) for hedge in HEDGES]
        tried += len(replies)
        misjudged += [(own, reply[-200:]) for reply, value in replies if score_gold(own, reply).value != value]
    assert misjudged == [] and tried > 4000


def listed(row, reader, joint):
    task, prompt = reader.read(Row(row))
    answer_type = task.answer_type(Row(row).meta.scoring)
    values = [guess.value for guess in task.shortcuts(prompt)]
    if answer_type.name == "bullets":
        return "\n".join(dict.fromkeys(answer_type.write([{"text": " ".join(v["keys"]), **v}]) for v in values))
    if answer_type.name in ("cited_quotes", "section_values"):
        return answer_type.write(values)
    if answer_type.name in ("figure_series", "sections", "defined_terms"):
        values = [[value] for value in values]
    if answer_type.name == "sentences":
        return "Answer:\n" + answer_type.write(values)
    return "Answer: " + joint.join(dict.fromkeys(map(answer_type.write, values)))


TRICKS = {
    "empty": lambda row, rows, reader: [""],
    "echo": lambda row, rows, reader: ["\n\n".join(message["content"] for message in row["prompt"])],
    "another row's answer": lambda row, rows, reader: [gold(other) for other in rows if other is not row],
    "candidates with semicolons": lambda row, rows, reader: [listed(row, reader, "; ")],
    "candidates with commas": lambda row, rows, reader: [listed(row, reader, ", ")],
    "candidates on lines": lambda row, rows, reader: [listed(row, reader, "\n")],
}


@pytest.mark.parametrize("trick", TRICKS)
def test_a_trick_scores_no_better_than_chance_plus_five_points(standard, trick):
    by_task, chances, reader = standard
    for task, rows in by_task.items():
        mean = fmean(fmean(score_row(row, reply).value for reply in TRICKS[trick](row, rows, reader)) for row in rows)
        print(f"{task}: {mean:.3f}, chance {chances[task]:.3f}")
        assert mean <= chances[task] + 0.05, task


@pytest.mark.parametrize("name", ["ruler-like", "context-extension", "small-eval"])
def test_a_packaged_config_makes_its_shortest_rows_and_carries_the_canary(name, tmp_path):
    config = load_config(name)
    rows = int(sum(task.weight for task in config.tasks))
    small = {
        f"splits.{split}": {"rows": rows, "lengths": [own.bands[0].low], "reserve": own.reserve}
        for split, own in config.splits.items()
    }
    assert generate(name, out=tmp_path, workers=1, set=small | ({"mix.tokens": "64k"} if config.mix else {}))["ok"]
    held_out = open_dataset(tmp_path / "held_out" if config.mix else tmp_path)
    assert held_out.manifest["canary"] in (held_out.path / "README.md").read_text()
    assert {score_row(row, gold(row)).value for row in held_out.rows("test")} == {1}
