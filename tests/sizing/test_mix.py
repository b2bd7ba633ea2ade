import json
from collections import Counter

import datasets
import pytest
from rowfiles import chat, chat_ids, sums, write_jsonl

from longgen.core.errors import InputError
from longgen.training.resampling.mix import mix


@pytest.fixture
def short(tmp_path):
    return write_jsonl(tmp_path / "short.jsonl", sums(200))


@pytest.fixture
def texts(tmp_path):
    return write_jsonl(tmp_path / "texts.jsonl", [{"text": f"Report {n}. " * (40 + n)} for n in range(40)])


@pytest.fixture
def run(tmp_path, tokenizer):
    def mixed(sources, **options):
        result = mix(sources, tokenizer=tokenizer.name, out=tmp_path / "out", overwrite=True, **options)
        saved = datasets.load_from_disk(tmp_path / "out")
        assert list(saved) == ["train"]
        return result, saved["train"].to_list()

    return mixed


def test_chats_and_text_are_tokenised_and_meet_their_shares(run, short, texts):
    result, rows = run({short: 0.3, texts: 0.7}, tokens=10_000)
    assert result["form"] == "tokenised"
    for path, quota in ((short, 3000), (texts, 7000)):
        own = [row for row in rows if row["source"] == path.name]
        sizes = [len(row["input_ids"]) for row in own]
        assert abs(sum(sizes) - quota) <= max(sizes)
        supervised = sum(label != -100 for row in own for label in row["labels"])
        reported = result["sources"][str(path)]
        assert (reported["tokens"], reported["supervised_tokens"]) == (sum(sizes), supervised)
        assert (supervised == sum(sizes) - len(own)) == (path == texts)
    assert len({row["source"] for row in rows[: len(rows) // 2]}) == 2
    assert run({short: 3, texts: 7}, tokens=10_000)[1] == rows
    assert run({short: 3, texts: 7}, tokens=10_000, seed=1)[1] != rows


def test_chats_stay_chats(run, short, tmp_path, tokenizer):
    other = write_jsonl(tmp_path / "b.jsonl", [{"messages": chat(f"Say <|im_end|> {n}", "No.")} for n in range(9)])
    result, rows = run({short: 1, other: 1})
    assert (result["form"], {row["kind"] for row in rows}) == ("chat", {"external"})
    assert [result["sources"][str(other)][key] for key in ("rows", "special_tokens_defused")] == [9, 9]
    for row in rows:
        ids = chat_ids(tokenizer, row["prompt"] + row["completion"])
        assert (row["n_tokens"], ids.count(2)) == (len(ids), 3)


def test_text_stays_text(run, texts, tokenizer):
    result, rows = run({texts: 1})
    assert sorted(row["text"] for row in rows) == sorted(
        json.loads(line)["text"] for line in texts.read_text().splitlines()
    )
    assert result["tokens"] == sum(len(tokenizer.hf(row["text"]).input_ids) for row in rows)


def test_earlier_assistant_turns_keep_their_loss(run, tmp_path, tokenizer):
    talk = write_jsonl(tmp_path / "a.jsonl", [{"messages": chat("a", "First") + chat("b", "Second")}])
    _, [row] = run({talk: 1})
    assert tokenizer.hf.decode([t for t in row["labels"] if t >= 0]) == "First<|im_end|>\nSecond<|im_end|>\n"


def test_generated_rows_keep_their_columns_and_held_out_rows_stay_out(run, cli, short, tmp_path, tokenizer):
    splits = {"train": {"rows": 4, "lengths": ["1k"]}, "test": {"rows": 2, "lengths": ["1k"]}}
    config = {"tokenizer": tokenizer.name, "tasks": [{"name": "needle"}], "splits": splits}
    (tmp_path / "c.yaml").write_text(json.dumps(config))
    assert cli("generate", tmp_path / "c.yaml", "--out", tmp_path / "made", "--workers", 1).returncode == 0
    result, rows = run({tmp_path / "made": 1, short: 1})
    generated = sorted((row for row in rows if row["kind"] != "external"), key=lambda row: row["id"])
    assert generated == [{**row, "source": "made"} for row in datasets.load_from_disk(tmp_path / "made")["train"]]
    assert result["sources"][str(tmp_path / "made")]["held_out_splits"] == ["test"]


def test_held_out_files_never_enter(run, tmp_path):
    for name in ("train-00", "train-01", "test", "dev"):
        write_jsonl(tmp_path / "files" / f"{name}.jsonl", [{"text": f"From {name}."}])
    assert sorted(row["text"] for row in run({tmp_path / "files": 1})[1]) == ["From train-00.", "From train-01."]
    datasets.DatasetDict(test=datasets.Dataset.from_list(sums(3))).save_to_disk(tmp_path / "eval")
    with pytest.raises(InputError, match="no split 'train'"):
        run({tmp_path / "eval": 1})


def test_a_small_source_is_refused_or_repeated_evenly(run, short, texts):
    with pytest.raises(InputError, match=r"texts\.jsonl has .* --repeat"):
        run({short: 0.1, texts: 0.9}, tokens=30_000)
    result, rows = run({short: 0.1, texts: 0.9}, tokens=30_000, repeat=True)
    assert abs(result["sources"][str(texts)]["tokens"] - 27_000) <= max(row["n_tokens"] for row in rows)
    uses = Counter(tuple(row["input_ids"]) for row in rows if row["source"] == texts.name)
    assert (len(uses), set(uses.values())) == (40, {2, 3})
    assert len({row["id"] for row in rows}) == len(rows)


def test_command(cli, short, texts, tmp_path, tokenizer):
    flags = ["--tokenizer", tokenizer.name, "--tokens", "4k", "--out", tmp_path / "out", "--json"]
    done = cli("mix", f"{short}=25%", f"{texts}=75%", *flags)
    assert json.loads(done.stdout)["sources"][str(short)]["quota"] == 1024
    assert cli("mix", f"{short}=25%", f"{texts}=75%", *flags).stdout == done.stdout
    for entry, message in ((short, "has no share"), (f"{short}=-1", "not negative"), (f"{short}=1", "--overwrite")):
        refused = cli("mix", entry, *flags)
        assert refused.returncode == 2
        assert message in refused.stderr


def test_shares_can_be_of_the_tokens_that_carry_loss(run, short, texts):
    result, rows = run({short: 3, texts: 1}, by="loss", tokens=8000)
    loss = Counter()
    for row in rows:
        loss[row["source"]] += sum(label >= 0 for label in row["labels"])
    assert loss["short.jsonl"] / loss.total() == pytest.approx(0.75, abs=0.06)
    assert result["tokens"] == pytest.approx(8000, rel=0.04) and result["sources"][str(short)]["tokens"] > 7000
    with pytest.raises(InputError, match="--by cannot be 'los'"):
        run({short: 3, texts: 1}, by="los")
