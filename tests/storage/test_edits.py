"""Repeating a command loses nothing that someone changed in its output."""

import json
import shutil
from pathlib import Path

import pytest
import transformers
import yaml
from inference.fault_server import Says
from rowfiles import sums, write_jsonl

import longgen

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SPLITS = {"test": {"rows": 3, "lengths": ["1k"], "reserve": 64}}
CONFIG = {"tasks": [{"name": "needle", "source": "world"}], "splits": SPLITS}


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    longgen.generate(CONFIG, out="ds")


def edit(file, change=lambda content: content + b"\nMine.\n"):
    Path(file).write_bytes(content := change(Path(file).read_bytes()))
    return content


def lose_a_shard(folder):
    (shard := next(Path(folder).glob("*/*.arrow"))).unlink()
    return shard


def copies(folder):
    return [path.read_bytes() for path in Path(folder).glob(".longgen/replaced/*")]


@pytest.mark.parametrize("has_records", [True, False])
def test_an_edited_card_stays_when_a_lost_shard_is_made_again(has_records):
    card = edit("ds/README.md")
    for _ in range(2):
        if not has_records:
            shutil.rmtree("ds/.longgen")
        shard = lose_a_shard("ds")
        longgen.generate(CONFIG, out="ds")
        assert shard.exists() and Path("ds/README.md").read_bytes() == card and not copies("ds")


def test_an_edited_card_that_lists_other_shards_gets_the_new_list():
    edit(
        "ds/README.md", lambda card: card.replace(b"tags:", b"license: mit\ntags:").replace(b".arrow", b".x") + b"Mine"
    )
    shard = lose_a_shard("ds")
    longgen.generate(CONFIG, out="ds")
    _, header, text = Path("ds/README.md").read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(header)["license"] == "mit" and shard.name in header and text.endswith("Mine")


def test_balance_keeps_an_edited_config_for_the_missing_rows():
    write_jsonl(Path("sums.jsonl"), sums(20))
    options = {"target": "1k=0.5,4k=0.5", "rows": 20, "tokenizer": SMOL, "out": "out"}
    config = edit(longgen.balance("sums.jsonl", **options)["fill_config"])
    lose_a_shard("out")
    longgen.balance("sums.jsonl", **options)
    assert Path("out/fill.yaml").read_bytes() == config


def test_an_edited_file_that_must_be_replaced_is_kept_as_a_copy(caplog):
    wording = edit("ds/wording.json")
    longgen.generate(CONFIG, out="ds")
    assert copies("ds") == [wording] and "a copy of it is kept" in caplog.text
    card = edit("ds/README.md")
    longgen.generate({**CONFIG, "seed": 1}, out="ds", overwrite=True)
    assert sorted(copies("ds")) == sorted([wording, card]) and b"Mine" not in Path("ds/README.md").read_bytes()


def test_eval_stops_before_it_replaces_edited_predictions(serve):
    options = {"model": "m", "base_url": serve(lambda body: Says("Answer: ZZ-0000")).url, "out": "out"}
    longgen.eval("ds", **options)
    predictions = edit("out/predictions.jsonl", lambda lines: lines.replace(b"ZZ-0000", b"ZZ-0001"))
    with pytest.raises(longgen.InputError, match=r"predictions\.jsonl has changed"):
        longgen.eval("ds", **options)
    assert Path("out/predictions.jsonl").read_bytes() == predictions
    Path("out/predictions.jsonl").rename("mine.jsonl")
    assert longgen.eval("ds", **options)["usage"]["requests"] == 0


def dump(file, text="The roof leaks.", **options):
    Path("a.txt").write_text(text)
    longgen.corpus("a.txt", dump=file, **options)


SINGLE_FILES = {
    "dump.jsonl": (dump, b"leaks"),
    "report.html": (lambda file: longgen.report("ds", out=file, audit=0), b"needle"),
    "plot.svg": (lambda file: longgen.lengths("ds", window="2k", plot=file), b"stroke"),
}


@pytest.mark.parametrize("name", SINGLE_FILES)
def test_an_edited_single_file_is_not_replaced(name):
    write, word = SINGLE_FILES[name]
    write(name)
    edited = edit(name, lambda content: content.replace(word, word.upper()))
    with pytest.raises(longgen.InputError, match=f"{name} has changed"):
        write(name)
    assert Path(name).read_bytes() == edited


def test_a_dump_is_replaced_if_it_is_unedited_or_on_request_and_one_of_unknown_origin_is_kept():
    dump("dump.jsonl")
    dump("dump.jsonl", "The pump runs.")
    assert not copies(".")
    shutil.copy("dump.jsonl", "other.jsonl")
    dump("other.jsonl")
    assert copies(".") == [Path("dump.jsonl").read_bytes()]
    edit("dump.jsonl", lambda content: content.replace(b"runs", b"hums"))
    dump("dump.jsonl", overwrite=True)
    assert json.loads(Path("dump.jsonl").read_text())["text"] == "The roof leaks."


@pytest.mark.parametrize("other", [{"num_hidden_layers": 3}, {"max_position_embeddings": 512}])
def test_rope_replaces_neither_its_input_nor_another_models_config(other):
    transformers.LlamaConfig().save_pretrained("a")
    transformers.LlamaConfig(**other).save_pretrained("b")
    for out, message in {"a": "is an input", "a/config.json": "is an input", "b": "another model"}.items():
        before = Path(out[0], "config.json").read_bytes()
        with pytest.raises(longgen.InputError, match=message):
            longgen.rope("a", to="8k", out=out, overwrite=True)
        assert Path(out[0], "config.json").read_bytes() == before


def test_rope_replaces_a_config_of_the_same_model_or_one_that_no_weights_need():
    transformers.LlamaConfig().save_pretrained("a")
    transformers.LlamaConfig(num_hidden_layers=3).save_pretrained("b")
    shutil.copytree("a", "copy")
    Path("copy/model.safetensors").write_bytes(b"weights")
    for model, out, window in [("a", "copy", 8192), ("a", "copy", 4096), ("a", "spare", 8192), ("b", "spare", 4096)]:
        file = longgen.rope(model, to=window, out=out, overwrite=True)["out"]
        assert json.loads(Path(file).read_text())["max_position_embeddings"] == window
    with pytest.raises(longgen.InputError, match="another model"):
        longgen.rope("b", to="8k", out="copy", overwrite=True)
