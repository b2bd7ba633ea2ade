import csv
import json

import datasets
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from rowfiles import chat, chat_ids, write_jsonl

from longgen.core.errors import InputError
from longgen.training.lengths import lengths

PAIRS = [("What is 2 + 2?", "It is 4."), ('Name a "café", please.\nOne line.', "Größe"), ("Count; " * 30, "12")]


def sharegpt(q, a):
    return [{"from": "human", "value": q}, {"from": "gpt", "value": a}]


FORMS = {
    "messages": lambda q, a: {"messages": chat(q, a)},
    "messages beside a prompt": lambda q, a: {"prompt": "unused", "messages": chat(q, a)},
    "content in parts": lambda q, a: {"messages": chat([{"type": "text", "text": q}], a)},
    "prompt and completion": lambda q, a: {"prompt": chat(q, a)[:1], "completion": chat(q, a)[1:]},
    "strings": lambda q, a: {"prompt": q, "completion": a},
    "sharegpt": lambda q, a: {"conversations": sharegpt(q, a)},
    "alpaca": lambda q, a: {"instruction": q, "input": "", "output": a, "text": "unused"},
    "question and answer": lambda q, a: {"Question ": q, "ANSWER": a},
}


@pytest.fixture(scope="module")
def expected(tokenizer):
    return sum(len(chat_ids(tokenizer, chat(q, a))) for q, a in PAIRS)


@pytest.fixture
def measure(tmp_path, tokenizer):
    def run(rows, window=2048, **options):
        return lengths(write_jsonl(tmp_path / "a.jsonl", rows), tokenizer=tokenizer.name, window=window, **options)

    return run


def sized(*counts):
    return [{"input_ids": [7] * n} for n in counts]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_counts_as_transformers_does(measure, expected, form):
    result = measure([FORMS[form](q, a) for q, a in PAIRS])
    assert (result["rows"], result["tokens"], result["skipped"]) == (3, expected, 0)


@pytest.mark.parametrize("kind", ["json", "csv", "pandas csv", "parquet", "saved", "arrow"])
def test_every_container_counts_the_same(tmp_path, tokenizer, expected, kind):
    rows = [{"messages": chat(q, a)} for q, a in PAIRS]
    path = tmp_path / f"a.{kind.split()[-1]}"
    if kind == "json":
        path.write_text(json.dumps(rows, indent=1))
    elif kind.endswith("csv"):
        spell = json.dumps if kind == "csv" else repr
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file).writerows([["n", "messages"], *([n, spell(r["messages"])] for n, r in enumerate(rows))])
    elif kind == "parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    else:
        datasets.Dataset.from_list(rows).save_to_disk(tmp_path / "saved")
        path = tmp_path / "saved" if kind == "saved" else next(tmp_path.glob("saved/*.arrow"))
    assert lengths(path, tokenizer=tokenizer.name, window="2k")["tokens"] == expected


def test_side_columns_are_part_of_the_prompt(measure, tokenizer):
    alpaca = {"system": "Be brief.", "instruction": "Add.", "input": "2 and 3", "output": 5, "history": [["a", "b"]]}
    turns = [{"role": "system", "content": "Be brief."}, *chat("a", "b"), *chat("Add.\n\n2 and 3", "5")]
    assert measure([alpaca])["tokens"] == len(chat_ids(tokenizer, turns))
    reading = {"context": "A long passage.", "question": "What?", "answer": "That."}
    assert measure([reading])["tokens"] == len(chat_ids(tokenizer, chat("A long passage.\n\nWhat?", "That.")))


def test_text_and_ids(measure, tokenizer):
    text = "[1] Plain words, and no template."
    assert measure([{"text": text}])["tokens"] == len(tokenizer.hf(text).input_ids)
    assert measure([{"input_ids": [5, 6, 7, 2, 2], "attention_mask": [1, 1, 1, 0, 0]}])["tokens"] == 3


def test_named_columns(measure, expected):
    rows = [{"frage": q, "antwort": a} for q, a in PAIRS]
    with pytest.raises(InputError, match=r"frage, antwort.*--columns"):
        measure(rows)
    assert measure(rows, columns="frage, antwort")["tokens"] == expected
    with pytest.raises(InputError, match="No row has the columns txet"):
        measure([{"text": "a"}], columns="txet")


def test_a_long_column_that_is_not_read_is_pointed_out(measure):
    result = measure([{"question": "Why?", "answer": "So.", "article": "word " * 500}])
    assert "'article'" in result["notes"][0]


def test_an_unknown_role_is_pointed_out(measure):
    turns = [{"role": "Human", "content": "a"}, {"role": "AI", "content": "b"}]
    assert measure([{"messages": turns}])["notes"] == []
    assert "'agent'" in measure([{"messages": [*turns, {"role": "agent", "content": "c"}]}])["notes"][0]


def test_unusable_rows_are_counted_with_their_lines(measure):
    rows = [{"question": "a", "answer": "b"}, {"question": "a", "answer": None}, {"messages": [{"role": "user"}]}]
    result = measure(rows)
    assert (result["rows"], result["skipped"]) == (1, 2)
    assert result["skip_reasons"] == {"'answer' is empty": 1, "a turn has no role or no content": 1}
    assert "a.jsonl, line 2" in result["notes"][0]


def test_statistics_and_waste(measure):
    result = measure(sized(10, 20, 30, 70, 100, 150), window=100, batch_size=2)
    assert [result[key] for key in ("p50", "max", "over_window", "tokens_lost")] == [30, 150, 1, 50]
    assert result["waste"] == pytest.approx(
        {"padded": 1 - 330 / 600, "grouped": 1 - 330 / 380, "packed": 1 - 330 / 400}
    )
    buckets = [(b["label"], b["rows"], b["tokens"]) for b in result["histogram"]]
    assert buckets == [("0-64", 3, 60), ("64-100", 2, 170), ("100-128", 0, 0), ("128-256", 1, 150)]
    assert "1 rows fill the window exactly" in result["notes"][0]


def test_verdicts(measure):
    short = measure(sized(*[200] * 99, 570), window="32k")
    assert (short["needs_window"], short["smallest_window"]) == (False, 1024)
    assert short["verdict"].startswith("Do not pay for a window of 32k")

    thin = sized(*[200] * 300, 3000)
    missing = measure(thin, window="4k")["missing"]
    assert (missing["min"], missing["max"], missing["tokens"]) == (2049, 4096, 3667)
    assert measure(thin + sized(missing["tokens"]), window="4k")["needs_window"]

    over = measure(sized(3000, 5000), window="4k")
    assert (over["needs_window"], over["smallest_window"]) == (True, 8192)
    assert "would lose 904 tokens" in over["verdict"]


@pytest.mark.parametrize("marks", [{"seq_lengths": [100] * 20}, {"position_ids": [*range(100)] * 20}])
def test_packs_of_short_examples_do_not_need_their_window(measure, marks):
    result = measure([{"input_ids": [7] * 2000, **marks}])
    assert (result["rows"], result["max"], result["needs_window"]) == (20, 100, False)
    assert "packed" in result["notes"][0]


def test_command_prints_json_and_draws(cli, tmp_path, tokenizer):
    data = write_jsonl(tmp_path / "cost $\\frac$.jsonl", sized(10, 300))
    done = cli("lengths", data, "--tokenizer", tokenizer.name, "--window", "1k", "--plot", tmp_path / "p.png", "--json")
    assert (done.returncode, json.loads(done.stdout)["tokens"]) == (0, 310)
    assert "By tokens" in done.stderr
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("", [], "holds no rows"),
        ('{"text": "a"}', ["--window", "big"], "not a length"),
        ('{"text": "a"}', ["--plot", "p.doc"], ".png"),
        ('{"text": "a"}', ["--split", "test"], "no split 'test'"),
        ('{"text": "a"}', ["--chat-template", "absent.jinja"], "absent.jinja"),
        ('{"input_ids": [1.5, [2]]}', [], "whole numbers"),
    ],
)
def test_bad_input(cli, tmp_path, tokenizer, content, flags, message):
    (tmp_path / "a.jsonl").write_text(content)
    done = cli("lengths", tmp_path / "a.jsonl", "--tokenizer", tokenizer.name, "--window", "1k", *flags)
    assert done.returncode == 2
    assert message in done.stderr
