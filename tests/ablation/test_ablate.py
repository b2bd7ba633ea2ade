"""`ablate` from end to end, with TRL and a tiny random model."""

import json
import random
import shutil

import pytest
from ablation.conftest import FLAGS
from rowfiles import write_jsonl

import longgen
from longgen.evaluation.ablation import experiment
from longgen.storage.dataset import open_dataset

QUICK = {"tokens": 1300, "steps": 2, "seeds": 1, "max_tokens": 4}


def chats(dataset):
    return list(open_dataset(dataset).rows("train", ["prompt", "completion"]))


def difference(results, arm, against):
    return next(own for own in results["differences"] if (own["arm"], own["against"]) == (arm, against))


def lines(folder):
    return [json.loads(line) for line in (folder / "measurements.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def planted(tmp_path_factory, model, flags):
    """The results for right labels, shuffled labels, a copy of the first, and a copy in another order."""
    folder, rows, rng = tmp_path_factory.mktemp("planted"), chats(flags), random.Random(0)
    labels = rng.sample([row["completion"] for row in rows], len(rows))
    data = [
        write_jsonl(folder / "shuffled.jsonl", [row | {"completion": c} for row, c in zip(rows, labels, strict=True)]),
        write_jsonl(folder / "right.jsonl", rows),
        write_jsonl(folder / "copy.jsonl", rows),
        write_jsonl(folder / "reordered.jsonl", rng.sample(rows, len(rows))),
    ]
    return longgen.ablate(
        data, model=model, test=flags, out=folder / "out", tokens=50_000, steps=80, learning_rate=0.005
    )


@pytest.mark.parametrize("measure", ["score", "likelihood", "context_gain"])
def test_right_labels_beat_shuffled_ones_and_copies_do_not_differ(planted, measure):
    (group,) = planted["groups"]
    found = difference(group[measure], "right.jsonl", "shuffled.jsonl")
    assert found["clear"] and found["low"] > 0
    copied = difference(group[measure], "copy.jsonl", "right.jsonl")
    assert copied["value"] == pytest.approx(0, abs=1e-6) and not copied["clear"]


def test_a_reordered_copy_differs_only_by_chance(planted):
    # Its seeds draw other rows, so its runs do differ, and one interval in twenty leaves out zero.
    (group,) = planted["groups"]
    measures = ("score", "likelihood", "context_gain")
    assert sum(difference(group[measure], "reordered.jsonl", "right.jsonl")["clear"] for measure in measures) <= 1


def test_shuffled_labels_teach_the_form_of_an_answer_and_no_use_of_the_context(planted):
    (group,) = planted["groups"]
    assert difference(group["likelihood"], "shuffled.jsonl", "untrained")["low"] > 3
    assert abs(group["context_gain"]["arms"]["shuffled.jsonl"]["value"]) < 0.2
    assert group["score"]["arms"]["right.jsonl"]["value"] > 0.9


def test_training_on_four_answers_harms_ordinary_text(planted):
    assert difference(planted["text"]["loss"], "right.jsonl", "untrained")["low"] > 0


def test_every_run_has_the_budget_to_within_a_row(planted):
    runs = [run for arm in planted["arms"].values() for run in arm["runs"]]
    assert [run["seed"] for run in runs] == [0, 1] * 4
    assert all(50_000 - 320 < run["tokens"] <= 50_000 for run in runs)


def test_a_control_has_the_same_answers_with_less_context(model, flags, tmp_path, cli):
    done = cli("ablate", flags, "--model", model, "--test", flags, "--out", tmp_path / "out", "--control", flags,
               "--tokens", 1300, "--seeds", 1, "--max-tokens", 4, "--lora", 2, "--layers", 2, "--json")  # fmt: skip
    result = json.loads(done.stdout)
    (whole,), (cut,) = (result["arms"][name]["runs"] for name in ("flags", "flags, evidence only"))
    assert (cut["rows"], cut["supervised_tokens"]) == (whole["rows"], whole["supervised_tokens"])
    assert cut["tokens"] < 0.8 * whole["tokens"]
    assert "This should take about" in done.stderr and "[flags, evidence only] - [flags]" in done.stderr
    assert "With one seed" in result["notes"][0]
    assert difference(result["text"]["loss"], "flags", "untrained")["value"] != 0


def test_the_untrained_model_replies_and_scores_as_in_eval(lively, flags, tmp_path):
    longgen.ablate(flags, model=lively, test=flags, out=tmp_path / "out", **QUICK)
    longgen.eval(flags, model=lively, backend="transformers", max_tokens=4, out=tmp_path / "eval")
    theirs = map(json.loads, (tmp_path / "eval/predictions.jsonl").read_text().splitlines())
    expected = [(own["id"], own["prediction"], own["answers"][0]["status"]) for own in theirs]
    ours = [(own["id"], own["reply"], own["status"]) for own in lines(tmp_path / "out") if own["arm"] == "untrained"]
    assert ours == expected and len({reply for _, reply, _ in ours}) > 5


@pytest.fixture
def trained(monkeypatch):
    """The names of the runs that are trained."""
    names, train = [], experiment.train
    monkeypatch.setattr(experiment, "train", lambda *given: names.append(given[-1].name) or train(*given))
    return names


def test_an_interrupted_run_resumes_and_gives_the_same_results(model, flags, tmp_path, trained, monkeypatch):
    def run(out, **more):
        return longgen.ablate(flags, model=model, test=flags, out=tmp_path / out, **QUICK | {"seeds": 2, **more})

    whole, add, kept = run("whole"), experiment.SavedWork.add, []

    def add_five(*given):
        if len(kept) == 5:
            raise KeyboardInterrupt
        kept.append(add(*given))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(experiment.SavedWork, "add", add_five)
        run("resumed")
    (log,) = tmp_path.glob("resumed/.longgen/*/measured.log")
    log.write_bytes(log.read_bytes().replace(b'"likelihood": -', b'"likelihood": -1', 1)[:-20])
    weights = min(log.parent.glob("*.safetensors"))
    weights.write_bytes(weights.read_bytes()[:-4] + b"\1\1\1\1")
    trained.clear()
    assert run("resumed")["groups"] == whole["groups"] and len(trained) == 1
    assert lines(tmp_path / "resumed") == lines(tmp_path / "whole")

    trained.clear()
    assert run("resumed")["estimate"]["measuring"] == 0
    assert len(run("resumed", seeds=3)["arms"]["flags"]["runs"]) == 3 and trained == ["flags, seed 2"]
    with pytest.raises(longgen.InputError, match="holds results for 'flags' with seed 2"):
        run("resumed")
    with pytest.raises(longgen.InputError, match="holds a run with another config"):
        run("resumed", learning_rate=0.1)
    (tmp_path / "resumed/mine.txt").write_text("mine")
    assert run("resumed", seeds=1, overwrite=True)["notes"][-1].endswith("as they were: mine.txt.")


def test_a_dry_run_estimates_and_writes_nothing(model, flags, tmp_path, trained):
    small, large = (
        longgen.ablate(flags, model=model, test=flags, out=tmp_path / "out", tokens=tokens, dry_run=True)["estimate"]
        for tokens in (1000, 64_000)
    )
    assert 0 < small["training"] < large["training"] and small["measuring"] > 0
    assert not trained and not list(tmp_path.iterdir())


def test_a_dataset_may_be_given_twice(model, flags, tmp_path):
    result = longgen.ablate([flags, flags], model=model, test=flags, out=tmp_path, dry_run=True)
    assert list(result["arms"]) == ["flags", "flags (2)"]


def test_retrieval_and_synthesis_are_apart_and_a_pair_is_one_context(model, flags, tmp_path):
    tasks = [{"name": "needle", "source": "world", "per_context": 2}, {"name": "timeline", "source": "world"}]
    split = {"rows": 8, "lengths": [1800, 2400], "paired": True, "reserve": 128}
    longgen.generate({"tokenizer": model, "tasks": tasks, "splits": {"test": split}}, out=tmp_path / "pairs")
    arguments = {"model": model, "test": [flags, tmp_path / "pairs"], "out": tmp_path / "out", **QUICK}
    with pytest.raises(longgen.InputError, match=r"pairs needs 2,\d+ tokens.*takes 2,048.*--rope 4k"):
        longgen.ablate(flags, **arguments)
    checkpointing = {"gradient_checkpointing": True}
    result = longgen.ablate(flags, rope="4k", dtype="bfloat16", layers=1, settings=checkpointing, **arguments)
    found = {(g["kind"], g["test"], g["length"]): (g["contexts"], g["questions"]) for g in result["groups"]}
    assert found["retrieval", None, None] == (26, 32) and found["synthesis", None, None] == (2, 4)
    assert found["retrieval", "pairs", 2400] == (2, 4) and found["retrieval", "flags", None] == (24, 24)
    assert result["setup"]["rope"]["rope_parameters"]["factor"] == 2
    assert difference(result["text"]["loss"], "flags", "untrained")["value"] != 0


def test_shared_documents_and_left_out_text_are_noted(model, flags, tmp_path):
    for name, holdout in (("train", 0.15), ("test", 1)):
        splits = {name: {"rows": 20, "lengths": ["1500"], "reserve": 32}}
        config = {"tokenizer": model, "tasks": [FLAGS[0] | {"source": "corpus"}], "corpus": {"holdout": holdout}}
        longgen.generate(config | {"splits": splits}, out=tmp_path / name)
    text = write_jsonl(tmp_path / "text.jsonl", [{"text": "A short one."}, {"text": "long " * 2000}])
    arguments = {"model": model, "test": tmp_path / "test", "out": tmp_path / "out", "text": text, "dry_run": True}
    left_out, shared = longgen.ablate(tmp_path / "train", **arguments)["notes"]
    assert "the first 1 examples" in left_out and "may not be held out" in shared


@pytest.mark.parametrize(
    ("flags_given", "message"),
    [
        ("--tokens 1M", "No row is used twice"),
        ("--tokens 100", "No row is cut"),
        ("--tokens 1300 --steps 9", "too few for 9 steps"),
        ("--seeds 0", "--seeds is 0"),
        ("--layers 4", "has 3. Lower it"),
        ("--learning-rate nan", "Give a number above 0"),
        ("--control other", "not among the datasets"),
        ("--set max_length=64", "No row is cut or shares a sequence"),
        ("--set weight_decy=0.1", "Did you mean 'weight_decay'"),
        ("--test {copy}", "given twice, or with a copy"),
        ("--out {flags}/results", "is inside the dataset"),
        ("--tokens 1300 --learning-rate 1e30", "diverged"),
        ("--tokens 1300 --steps 1 --learning-rate 1e30", "diverged"),
        ("--set weight_decay=little", "is the text 'little'"),
        ("--rope 1k", "--rope-trained"),
        ("--columns body", "Correct --columns"),
    ],
)
def test_bad_input_gets_a_clear_error(model, flags, tmp_path, cli, flags_given, message):
    copy = shutil.copytree(flags, tmp_path / "copy")
    more = flags_given.format(flags=flags, copy=copy).split()
    done = cli("ablate", flags, "--model", model, "--test", flags, "--out", tmp_path / "out", *more)
    assert done.returncode == 2 and message in done.stderr
    assert not (tmp_path / "out/ablation.json").exists()


def test_a_control_needs_marked_evidence(model, flags, tmp_path):
    data = write_jsonl(tmp_path / "chats.jsonl", chats(flags))
    with pytest.raises(longgen.InputError, match="needs rows that mark their evidence"):
        longgen.ablate(data, control=data, model=model, test=flags, out=tmp_path / "out")
