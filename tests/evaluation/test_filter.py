"""`eval --samples`, and `longgen filter` on its results."""

import json
from collections import Counter

import pyarrow.parquet as pq
import pytest
from datasets import load_from_disk
from evaluation.suite import gold, write_predictions
from inference.fault_server import FaultServer, Says, Status
from inference.scripts import rows_of
from rowfiles import sums, write_jsonl

import longgen

TASKS = [
    {"name": "multi_hop", "source": "world", "hops": [2, 3], "unanswerable": 0, "weight": 2},
    {"name": "needle", "source": "world", "unanswerable": 1},
    {"name": "needle", "source": "world", "unanswerable": 0, "per_context": 2},
]
SPLITS = {"train": {"rows": 12, "lengths": ["1k", "2k"], "reserve": 64}, "test": {"rows": 4, "lengths": ["1k"]}}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    out = tmp_path_factory.mktemp("filter") / "data"
    assert longgen.generate({"tasks": TASKS, "splits": SPLITS, "shard_tokens": "6k"}, out=out, workers=1)["ok"]
    return out


def knows_in_part(train):
    """Answers row `n` rightly `n % 5` times, and then wrongly."""
    places, asked = {json.dumps(row["prompt"]): n for n, row in enumerate(train)}, Counter()

    def script(body):
        asked[n := places[json.dumps(body["messages"])]] += 1
        return Says(gold(train[n]) if asked[n] <= n % 5 else "Answer: ZZ-0000")

    return script


def sample(data, server, out, samples=4, **settings):
    model = {"model": "teacher", "base_url": server.url, "set": {"concurrency": 1, **settings}}
    return longgen.eval(data, **model, split="train", samples=samples, out=out)


@pytest.fixture(scope="module")
def results(data):
    server = FaultServer(knows_in_part(rows_of(data)))
    sample(data, server, data.with_name("results"))
    server.stop()
    return data.with_name("results")


def ids(folder, split="train"):
    return [int(row["id"][-6:]) for row in rows_of(folder, split)]


def test_samples_give_each_rows_pass_rate_and_more_can_be_added(data, serve, tmp_path, cli):
    train = rows_of(data)
    server = serve(knows_in_part(train))
    sample(data, server, tmp_path / "r", samples=2)
    result = sample(data, server, tmp_path / "r")
    assert len({body["seed"] for body in server.seen}) == len(server.seen) == 48
    assert {body["temperature"] for body in server.seen} == {1}
    assert result["pass_rates"] == {row["id"]: n % 5 / 4 for n, row in enumerate(train)}
    assert (result["samples"], result["rows"], result["score"]) == (4, 12, pytest.approx(21 / 48))
    assert json.loads((tmp_path / "r/results.json").read_text())["pass_rates"] == result["pass_rates"]
    again = longgen.score(data, tmp_path / "r")
    assert again == {key: result[key] for key in again}
    assert "Rows by pass rate, over 4 samples" in cli("score", data, tmp_path / "r").stdout
    assert (
        longgen.report(data, tmp_path / "r", out=tmp_path / "r.html", audit=0)["results"][0]["score"] == again["score"]
    )
    for samples, settings, message in [(0, {}, "from 1 to"), (4, {"temperature": 0}, "would be the same")]:
        with pytest.raises(longgen.InputError, match=message):
            sample(data, server, tmp_path / "other", samples, **settings)


def test_a_failed_request_is_not_taken_for_a_hard_row(data, serve, tmp_path):
    train = rows_of(data)
    golds = {json.dumps(row["prompt"]): Says(gold(row)) for row in train} | {
        json.dumps(train[3]["prompt"]): Status(400)
    }
    result = sample(data, serve(lambda body: golds[json.dumps(body["messages"])]), tmp_path / "r", samples=2)
    assert result["pass_rates"][train[3]["id"]] is None and not result["ok"]
    kept = longgen.filter(data, results=tmp_path / "r", pass_rate=(0, 1), out=tmp_path / "out")
    assert kept["splits"]["train"]["dropped"] == {"no reply in the results": 1} and "no reply" in kept["notes"][0]


def test_rows_in_a_range_make_a_dataset_that_verifies_and_exports(data, results, tmp_path, cli):
    out = tmp_path / "out"
    command = [
        "filter",
        data,
        "--results",
        results,
        "--pass-rate",
        "0.25-0.75",
        "--order",
        "easy-to-hard",
        "--out",
        out,
    ]
    result = json.loads(cli(*command, "--json").stdout)
    assert ids(out) == [3, 8, 2, 7, 1, 6, 11] and result["rows"] == 7 + 4
    assert result["splits"]["train"]["dropped"] == {"pass rate below 0.25": 3, "pass rate above 0.75": 2}
    assert load_from_disk(out)["train"].to_list() == [rows_of(data)[n] for n in ids(out)]
    assert rows_of(out, "test") == rows_of(data, "test")
    split = json.loads((out / "manifest.json").read_text())["splits"]["train"]
    assert (split["tokens"], sum(split["tasks"].values())) == (sum(row["n_tokens"] for row in rows_of(out)), 7)
    assert "kept 7 of 12 rows of `train`" in (out / "README.md").read_text()
    report = longgen.verify(out)
    assert report["ok"] and report["resolved"] == 11
    longgen.export(out, format="verl", out=tmp_path / "verl")
    for row, line in zip(rows_of(out), pq.read_table(tmp_path / "verl/train.parquet").to_pylist(), strict=True):
        meta = json.loads(row["meta"])
        each = [question["difficulty"] for question in meta.get("questions", ())]
        assert json.loads(line["extra_info"]["difficulty"]) == (each or meta["difficulty"]) != {}
    assert cli(*command).returncode == 0
    longgen.filter(out, results=results, pass_rate=0.5, out=tmp_path / "again")
    assert ids(tmp_path / "again") == [2, 7]


def hops(row):
    return json.loads(row["meta"])["difficulty"].get("hops")


@pytest.mark.parametrize(
    ("where", "wanted"),
    [
        ("hops=3", lambda row: hops(row) == 3),
        ("difficulty.hops != 3", lambda row: hops(row) != 3),
        (["hops<3", "target_tokens>=2k"], lambda row: hops(row) == 2 and row["target_tokens"] == 2048),
        ({"task": ["needle", "timeline"], "source": "world"}, lambda row: row["task"] == "needle"),
        ("answer=null", lambda row: row["answer"] == "null"),
    ],
)
def test_where_names_a_column_a_difficulty_or_a_key_of_meta(data, tmp_path, where, wanted):
    longgen.filter(data, where=where, split="train", out=tmp_path / "out")
    assert rows_of(tmp_path / "out") == [row for row in rows_of(data) if wanted(row)] != rows_of(data)
    assert ids(tmp_path / "out", "test") == [0, 1, 2, 3]


def test_order_by_keys_puts_rows_that_lack_one_last(data, tmp_path):
    longgen.filter(data, order=["hops", "target_tokens"], out=tmp_path / "out")
    assert rows_of(tmp_path / "out") == sorted(rows_of(data), key=lambda row: (hops(row) or 9, row["target_tokens"]))


def test_closed_book_drops_what_was_guessed_but_not_questions_with_no_answer(data, tmp_path):
    train = rows_of(data)
    guessed = next(row for row in train if hops(row))
    replies = {row["id"]: gold(row) if row is guessed else "Answer: not stated" for row in train}
    longgen.filter(data, closed_book=write_predictions(tmp_path / "p.jsonl", replies), out=tmp_path / "out")
    assert rows_of(tmp_path / "out") == [row for row in train if row is not guessed]
    assert any(row["answer"] == "null" for row in rows_of(tmp_path / "out"))


def test_rows_mixed_in_are_judged_by_where_alone(data, results, tmp_path):
    longgen.mix({data: 0.95, write_jsonl(tmp_path / "sums.jsonl", sums(80)): 0.05}, out=tmp_path / "mix")
    longgen.filter(tmp_path / "mix", results=results, pass_rate="0.25-1", out=tmp_path / "out")
    before, after = ([row["kind"] == "external" for row in rows_of(tmp_path / name)] for name in ("mix", "out"))
    assert sum(before) == sum(after) > 0 and len(after) < len(before) and longgen.verify(tmp_path / "out")["ok"]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ([], 2, "nothing to filter by"),
        (["--pass-rate", "0-1"], 2, "Give --results"),
        (["--results", "R"], 2, "does nothing alone"),
        (["--results", "R", "--pass-rate", "25-75"], 2, "rates from 0 to 1"),
        (["--results", "R", "--pass-rate", "0.75-0.25"], 2, "rates from 0 to 1"),
        (["--results", "R", "--pass-rate", "0-1", "--split", "test"], 2, "no question of the split 'test'"),
        (["--closed-book", "R"], 2, "saw the documents"),
        (["--where", "hops"], 2, "not a condition"),
        (["--where", "hops>many"], 2, "give a number"),
        (["--where", "hopz!=2"], 2, "Did you mean 'hops'"),
        (["--order", "easy-to-hrad"], 2, "Did you mean 'easy-to-hard'"),
        (["--results", "R", "--pass-rate", "0.1-0.2"], 1, "No row is left (pass rate above 0.2: 9;"),
    ],
)
def test_a_bad_filter_writes_nothing(data, results, tmp_path, cli, flags, status, message):
    done = cli("filter", data, *(results if flag == "R" else flag for flag in flags), "--out", tmp_path / "out")
    assert (done.returncode, (tmp_path / "out").exists()) == (status, False) and message in done.stderr


def test_its_inputs_are_never_written_over(data, results):
    for out in (data, data / "train", results):
        with pytest.raises(longgen.InputError, match="another folder"):
            longgen.filter(data, results=results, pass_rate="0-1", out=out, overwrite=True)
    assert len(rows_of(data)) == 12 and (results / "results.json").exists()


def test_results_of_another_dataset_are_refused(results, tmp_path):
    longgen.generate({"tasks": TASKS[1:2], "splits": {"train": {"rows": 2, "lengths": ["1k"]}}}, out=tmp_path / "other")
    with pytest.raises(longgen.InputError, match="answers another prompt"):
        longgen.filter(tmp_path / "other", results=results, pass_rate="0-1", out=tmp_path / "out")
