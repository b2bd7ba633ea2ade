"""What longgen writes goes into TRL's SFTTrainer as it is, and gets the tokens and loss that `pack` gives it."""

import datasets
import pytest
from rowfiles import sums, write_jsonl
from transformers import AutoModelForCausalLM
from trl import SFTConfig, SFTTrainer

import longgen
from longgen.training.packing.probe import examples

WINDOW = 512


@pytest.fixture(scope="module")
def made(tmp_path_factory, tokenizer):
    folder = tmp_path_factory.mktemp("made")
    for name, task in (("chats", "needle"), ("documents", "documents")):
        splits = {"train": {"rows": 4, "lengths": [WINDOW]}}
        longgen.generate({"tokenizer": tokenizer.name, "tasks": [task], "splits": splits}, out=folder / name, workers=1)
    chats, documents, short = folder / "chats", folder / "documents", write_jsonl(folder / "short.jsonl", sums(40))
    longgen.balance(chats, target="512=1", out=folder / "balanced")
    longgen.mix({chats: 3, short: 1}, out=folder / "chat mix")
    longgen.mix({chats: 2, documents: 2, short: 1}, out=folder / "tokenised mix")
    return folder


@pytest.mark.parametrize("name", ["chats", "documents", "balanced", "chat mix", "tokenised mix"])
def test_trl_reads_a_dataset_as_pack_does(made, name, tiny, tmp_path):
    def trained_on(rows):
        return sorted((ids.tolist(), labels[1:].tolist()) for ids, labels in examples(rows))

    rows = datasets.load_dataset(str(made / name))["train"]
    args = SFTConfig(tmp_path / "run", max_length=WINDOW, bf16=False, report_to="none")
    trainer = SFTTrainer(AutoModelForCausalLM.from_pretrained(tiny), args, train_dataset=rows)
    result = longgen.pack(made / name, window=WINDOW, out=tmp_path / "packed")
    assert result["examples"] == longgen.lengths(made / name, window=WINDOW)["rows"] == len(rows)
    assert trained_on(trainer.train_dataset) == trained_on(datasets.load_from_disk(tmp_path / "packed")["train"])
