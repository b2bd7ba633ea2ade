"""An eval on the user's own questions: all are used, their columns reach the results, and each counts once."""

import json
import re

import pytest
from evaluation.suite import gold, write_predictions
from making import WORDS, babble
from scipy.stats import binomtest

import longgen
from longgen.core.errors import InputError
from longgen.storage.dataset import open_dataset


def config(folder, questions, rows, holdout, **task):
    def text(n):
        return " ".join(f"The {babble(WORDS, 9, f'{n}-{k}')}." for k in range(12)) + f" Lock {n} has the key K{n}x."

    lines = (
        {"id": 1, "question": f"Which key has lock {n}?", "answer": f"K{n}x", "context": text(n)}
        | {"category": "odd" if n % 2 else "even", "url": f"page/{n}"}
        for n in range(questions)
    )
    (folder / "qa.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (folder / "docs.jsonl").write_text("\n".join(json.dumps({"text": text(n)}) for n in range(1000, 1060)))
    return {
        "corpus": {"paths": [folder / "qa.jsonl", folder / "docs.jsonl"], "holdout": holdout},
        "tasks": [{"name": "document_qa", **task}],
        "splits": {"test": {"rows": rows, "lengths": ["1k"]}},
    }


def even_ones_right(folder):
    rows = open_dataset(folder / "d").rows("test")
    replies = {row["id"]: re.sub(r"K\d*[13579]x", "none", gold(row)) for row in rows}
    return write_predictions(folder / "replies.jsonl", replies)


def test_a_holdout_of_1_asks_every_question_and_their_columns_reach_the_results(tmp_path, cli):
    made = longgen.generate(config(tmp_path, 20, 20, 1), out=tmp_path / "d", workers=1)
    assert len(made["notes"]) == 1 and "may overlap training data" in made["notes"][0]
    assert "may overlap training data" in (tmp_path / "d" / "README.md").read_text()
    result = longgen.score(tmp_path / "d", even_ones_right(tmp_path))
    by_category = result["tasks"]["document_qa"]["difficulty"]["category"]
    assert result["questions"] == 20
    assert {name: (own["score"], own["rows"]) for name, own in by_category.items()} == {"even": (1, 10), "odd": (0, 10)}
    assert re.search(r"\neven +10 +100\.0", cli("score", tmp_path / "d", tmp_path / "replies.jsonl").stdout)


def test_unused_questions_and_columns_are_pointed_out(tmp_path):
    settings = config(tmp_path, 120, 2, 0.3)
    made = longgen.generate(settings, out=tmp_path / "d", workers=1)
    unused, varied = made["notes"]
    assert f"gets {made['manifest']['corpus']['questions']['held_out']} of your 120 questions" in unused
    assert "set corpus.holdout to 1" in unused and varied.endswith("broken down by them: url.")
    assert longgen.corpus(settings["corpus"]["paths"], holdout=0.3)["notes"] == made["notes"]
    settings["splits"]["train"] = settings["splits"]["test"]
    assert longgen.preview(settings)["notes"] == [varied]
    with pytest.raises(InputError, match=r"too small for the split 'train'.*lower corpus\.holdout"):
        longgen.preview(settings, set={"corpus.holdout": 1})


@pytest.mark.parametrize("per_context", [1, 2])
def test_a_question_that_is_asked_many_times_counts_once(tmp_path, per_context):
    lengths = {"splits.test.lengths": {"min": "1k", "max": "2k"}}
    longgen.generate(config(tmp_path, 3, 30, 1, per_context=per_context), set=lengths, out=tmp_path / "d", workers=1)
    result = longgen.score(tmp_path / "d", even_ones_right(tmp_path))
    assert (result["rows"], result["questions"]) == (30, 3)
    of_three = tuple(binomtest(2, 3).proportion_ci(method="wilson"))
    assert (result["low"], result["high"]) == pytest.approx(of_three, abs=0.06 if per_context > 1 else 1e-9)


@pytest.mark.parametrize(("per_context", "paired"), [(1, False), (3, False), (1, True)])
def test_each_question_is_asked_once_for_a_length_and_those_that_do_not_fit_are_named(tmp_path, per_context, paired):
    settings = config(tmp_path, 6, 40, 1, per_context=per_context)
    long = {"id": "long", "question": "Which has no key?", "answer": "K7x", "context": f"{babble(WORDS, 1500, 0)} K7x."}
    (tmp_path / "qa.jsonl").write_text((tmp_path / "qa.jsonl").read_text() + "\n" + json.dumps(long))
    settings["splits"]["test"] |= {"lengths": ["1k", "4k"], "paired": paired}
    made = longgen.generate(settings, out=tmp_path / "d", workers=1)
    asked = {1024: [], 4096: []}
    for row in open_dataset(tmp_path / "d").rows("test"):
        asked[row["target_tokens"]] += re.findall(r"K(\d)x", gold(row))
    assert {length: "".join(sorted(keys)) for length, keys in asked.items()} == {
        1024: "012345",
        4096: "012345" if paired else "0123457",
    }
    assert made["ok"] and made["manifest"]["splits"]["test"]["too_long"] == {"1k": ["long"]}
    assert any("not asked at 1k" in note and note.endswith(": long.") for note in made["notes"])
    assert any("at most once for a length" in note for note in made["notes"])


def test_every_question_that_is_not_named_gets_its_row_however_near_the_limit(tmp_path):
    settings = config(tmp_path, 0, 60, 1)
    contexts = (f"{babble(WORDS, 400 + 10 * n, n)} K{n}x." for n in range(60))
    records = ({"question": "Which key?", "answer": f"K{n}x", "context": text} for n, text in enumerate(contexts))
    (tmp_path / "qa.jsonl").write_text("\n".join(map(json.dumps, records)))
    made = longgen.generate(settings, out=tmp_path / "d", workers=1)
    rows, too_long = (
        list(open_dataset(tmp_path / "d").rows("test")),
        made["manifest"]["splits"]["test"]["too_long"]["1k"],
    )
    assert made["ok"] and 0 < len(too_long) == 60 - len(rows)
    longest = f"{babble(WORDS, 400 + 10 * (len(rows) - 1), len(rows) - 1)}"
    assert any(longest in row["prompt"][0]["content"] for row in rows) and len(longest.split()) > 750


def test_a_question_that_is_listed_twice_is_asked_once_and_other_lengths_are_no_repeats(tmp_path):
    settings = config(tmp_path, 20, 80, 1)
    (tmp_path / "qa.jsonl").write_text("\n".join([(tmp_path / "qa.jsonl").read_text()] * 2))
    made = longgen.generate(settings, set={"splits.test.lengths": ["1k", "2k"]}, out=tmp_path / "d", workers=1)
    assert made["manifest"]["splits"]["test"]["rows"] == 40
    assert any(note.startswith("20 of your questions are not asked, since they repeat") for note in made["notes"])
    assert longgen.verify(tmp_path / "d")["notes"] == []
