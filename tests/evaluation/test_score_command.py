import csv
import json

import pytest
from evaluation.suite import gold, mixed_replies, write_predictions

import longgen
from longgen.evaluation.eval_questions import length_groups
from longgen.storage.dataset import open_dataset


def test_results_by_kind_task_length_depth_and_difficulty(suite, rows, tmp_path, cli):
    def right(row):
        return row["kind"] == "retrieval" or row["target_tokens"] < 4096

    file = write_predictions(tmp_path / "p.jsonl", {row["id"]: gold(row) if right(row) else "" for row in rows})
    done = cli("score", suite, file, "--json")
    result = json.loads(done.stdout)
    assert done.returncode == 0
    assert (result["score"], result["rows"], result["questions"]) == (pytest.approx(44 / 54), 54, 18)
    assert result["statuses"] == {"ok": 44, "unparsed": 10}
    retrieval, synthesis = result["kinds"]["retrieval"], result["kinds"]["synthesis"]
    assert retrieval["effective_length"] == {"tokens": 4096, "at_least": True, "text": "at least 4k"}
    assert synthesis["effective_length"] == {"tokens": 3072, "at_least": False, "text": "3k"}
    assert synthesis["lengths"]["4k"]["change"]["value"] == -1
    assert retrieval["low"] == pytest.approx(8 / (8 + 1.96**2), abs=1e-4)  # 8 questions, not 24 rows
    assert 0 < retrieval["chance"] < 0.5
    assert result["tasks"]["timeline"]["score"] == pytest.approx(2 / 3)
    assert result["tasks"]["summarisation"]["citation"] == 1
    assert sum(cell["rows"] for cell in result["depths"].values()) == sum(row["depth"] is not None for row in rows)
    assert {n: cell["rows"] for n, cell in result["tasks"]["needle"]["difficulty"]["values"].items()} == {
        "1": 6,
        "3": 6,
    }
    assert "at least 4k" in done.stderr and "citation F1 (summarisation)" in done.stderr


def test_missing_predictions_count_as_wrong_and_are_reported(suite, rows, tmp_path, cli):
    replies = {row["id"]: gold(row) for row in rows[1:]} | {rows[1]["id"]: None}
    done = cli("score", suite, write_predictions(tmp_path / "p.jsonl", replies), "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["score"]) == (1, pytest.approx(52 / 54))
    assert result["missing_ids"] == [rows[0]["id"], rows[1]["id"]]
    assert "2 missing" in done.stderr


def test_the_split_follows_from_the_ids(suite, tmp_path):
    replies = {row["id"]: gold(row) for row in open_dataset(suite).rows("train")}
    result = longgen.score(suite, write_predictions(tmp_path / "p.jsonl", replies))
    assert (result["split"], result["score"]) == ("train", 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": "ID", "prediction": "a"}\n{"id": "ID", "prediction": "a"}', "line 2 repeats the id"),
        ('{"id": "ID", "prediction": "a"}\n{"id": "nope", "prediction": "a"}', "the id 'nope'"),
        ('{"id": "ID", "prediction": "a"}\n{"id": "x", "predic', "line 2"),
        ('{"id": "ID", "answer": "a"}', "has no 'prediction'"),
        ('{"id": "ID", "output": "a", "response": "b"}', "has no 'prediction'"),
        ('{"prediction": "a"}', "has no 'id'"),
        ('{"id": "ID", "prediction": ["a", "b"]}', "Give one reply"),
        ('{"id": "ID", "prediction": "a", "prompt_hash": "h0"}', "answers another prompt"),
        ("", "empty"),
    ],
)
def test_bad_predictions_are_refused(suite, rows, tmp_path, cli, text, message):
    (tmp_path / "p.jsonl").write_text(text.replace("ID", rows[0]["id"]))
    done = cli("score", suite, tmp_path / "p.jsonl")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "p.jsonl" in done.stderr


def test_predictions_as_people_save_them(suite, rows, tmp_path):
    replies = mixed_replies(rows)
    clean = longgen.score(suite, write_predictions(tmp_path / "clean.jsonl", replies))
    with (tmp_path / "sheet.CSV").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([("ID", " Prediction"), *replies.items()])
    chats = [{"id": id, "response": [{"role": "assistant", "content": reply}]} for id, reply in replies.items()]
    (tmp_path / "list.json").write_text(json.dumps(chats[::-1], indent=2), "utf-16")
    for name in ("sheet.CSV", "list.json"):
        assert longgen.score(suite, tmp_path / name) | {"name": "clean"} == clean


def test_a_cut_reply_is_truncated_under_any_servers_name_for_it(suite, rows, tmp_path):
    names = ["length", "max_tokens", "MAX_TOKENS"]
    replies = {row["id"]: {"prediction": gold(row), "finish_reason": names[n % 3]} for n, row in enumerate(rows)}
    assert longgen.score(suite, write_predictions(tmp_path / "p.jsonl", replies))["statuses"] == {"truncated": 54}


def test_many_lengths_are_grouped_by_powers_of_two():
    assert length_groups({1500, 3000}) == {1500: 1500, 3000: 3000}
    assert set(length_groups(set(range(1500, 6001, 100))).values()) == {2048, 4096, 6000}


def test_a_dataset_with_repeated_rows_is_refused(suite, rows, tmp_path):
    longgen.balance([suite], target="2k=1", rows=20, repeat=True, out=tmp_path / "twice")
    with pytest.raises(longgen.InputError, match="rows with the id"):
        longgen.score(tmp_path / "twice", write_predictions(tmp_path / "p.jsonl", {rows[0]["id"]: "a"}))


def test_rulers_predictions_are_matched_by_their_index(suite, rows, tmp_path, cli):
    longgen.export(suite, format="ruler", out=tmp_path / "ruler.jsonl")
    exported = map(json.loads, (tmp_path / "ruler.jsonl").read_text().splitlines())
    lines = [
        {"index": line["index"], "pred": gold(row) * (line["index"] != 1), "outputs": line["outputs"], "others": {}}
        for line, row in zip(exported, rows, strict=True)
    ]

    def scored(given):
        (tmp_path / "pred.jsonl").write_text("\n".join(map(json.dumps, given)))
        return cli("score", suite, tmp_path / "pred.jsonl", "--json")

    assert json.loads(scored(reversed(lines)).stdout)["statuses"] == {"ok": len(rows) - 1, "unparsed": 1}
    for change, message in [
        ({"outputs": ["of another export"]}, "other `outputs` at index 0"),
        ({"index": len(rows)}, f"has {len(rows)} rows"),
        ({"index": -1}, "its place from 0"),
        ({"id": rows[0]["id"]}, "Give every line its id"),
    ]:
        done = scored([lines[0] | change, *lines[1:]])
        assert done.returncode == 2 and message in done.stderr
