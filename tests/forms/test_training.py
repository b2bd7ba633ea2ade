"""Conversations against TRL's own masks, and each recipe from `init` to training steps."""

from datetime import datetime

import pytest
from datasets import Dataset, load_from_disk
from interleaved import corpus_of
from model_templates import MODELS, packed_examples, prepared_by_trl
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

import longgen
from longgen.core.rows import Row

ON_A_CPU = {"use_cpu": True, "bf16": False, "report_to": "none", "save_strategy": "no"}
WITH_THINKING_BLOCKS = ("qwen3", "deepseek_r1_distill")


def without_thinking_blocks(hf, ids, labels):
    """The ids and labels, less each empty thinking block with its line breaks."""
    kept, is_in_block = [], False
    for pair, text in zip(zip(ids, labels, strict=True), hf.batch_decode([[own] for own in ids]), strict=True):
        is_in_block = text in ("<think>", "</think>") or (is_in_block and text.isspace())
        kept += [] if is_in_block else [pair]
    return kept


def tiny_model(hf):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    return LlamaForCausalLM(LlamaConfig(vocab_size=len(hf), **sizes))


@pytest.mark.parametrize("model", MODELS)
def test_every_reply_carries_loss_in_trl_and_after_pack(model, tokenizer_of, tmp_path, monkeypatch):
    tokenizer, out = tokenizer_of(model), tmp_path / "out"
    config = {"tokenizer": tokenizer, "tasks": [{"name": "quote", "per_context": 3}]}
    config |= {"splits": {"train": {"rows": 3, "lengths": ["6k"]}}, "format": {"turns": True, "answer": "prose"}}
    notes = longgen.generate(config, out=out, workers=1)["notes"]
    assert longgen.verify(out, workers=1)["ok"]
    longgen.pack(out, window="8k", out=tmp_path / "packed")
    dataset, packed = load_from_disk(out)["train"], packed_examples(tmp_path / "packed")
    ours = prepared_by_trl(dataset, tokenizer, tmp_path / "trl")
    assert ours == [packed[name] for name in dataset["id"]]

    # TRL works the mask out by itself from the messages, with its own copy of the template.
    clock = type("Clock", (), {"now": staticmethod(lambda: datetime(2026, 1, 1))})
    monkeypatch.setattr("transformers.utils.chat_template_utils.datetime", clock)
    hf = AutoTokenizer.from_pretrained(tokenizer)
    messages = Dataset.from_list([{"messages": row["prompt"] + row["completion"]} for row in dataset])
    args = SFTConfig(tmp_path / "own", max_length=None, assistant_only_loss=True, **ON_A_CPU)
    theirs = SFTTrainer(tiny_model(hf), args, train_dataset=messages, processing_class=hf).train_dataset
    theirs = [(row["input_ids"], row["labels"]) for row in theirs]
    if model in WITH_THINKING_BLOCKS:
        assert any("earlier replies are trained without one" in note for note in notes)
        ours, theirs = ([without_thinking_blocks(hf, *row) for row in rows] for rows in (ours, theirs))
    assert ours == theirs


@pytest.mark.parametrize("purpose", ["pretraining", "sft", "rl", "eval"])
def test_each_purpose_goes_from_init_to_two_training_steps(purpose, tokenizer_of, tmp_path, cli):
    tokenizer, config, out = tokenizer_of("qwen2_5"), tmp_path / "config.yaml", tmp_path / "out"
    folder = corpus_of("speakers" if purpose == "eval" else "clauses", tmp_path)["paths"][0]
    assert not cli(
        "init", folder, "--for", purpose, "--out", config, "--tokenizer", tokenizer, "--max-length", "4k"
    ).returncode
    assert "# For " in config.read_text()
    longgen.generate(config, out=out, workers=1, set={} if purpose == "eval" else {"splits.train.rows": 10})
    assert longgen.verify(out, workers=1)["ok"]
    if purpose == "eval":
        assert list(load_from_disk(out)) == ["test"] and all(load_from_disk(out)["test"]["pair_id"])
        return
    dataset, hf = load_from_disk(out)["train"], AutoTokenizer.from_pretrained(tokenizer)
    kinds = {Row(row).meta.interleaved.get("kind") for row in dataset}
    assert kinds == {"pretraining": {"in_text", None}, "sft": {"turns"}, "rl": {"hidden", None}}[purpose]
    model, steps = tiny_model(hf), {"max_steps": 2, "logging_steps": 1, "learning_rate": 0.01, **ON_A_CPU}
    before = model.lm_head.weight.detach().clone()
    if purpose == "rl":
        sizes = {"num_generations": 2, "per_device_train_batch_size": 2, "max_completion_length": 4}
        args = GRPOConfig(tmp_path / "run", **sizes, **steps)
        trainer = GRPOTrainer(model, longgen.reward, args, train_dataset=dataset, processing_class=hf)
    else:
        args = SFTConfig(tmp_path / "run", max_length=None, per_device_train_batch_size=1, **steps)
        trainer = SFTTrainer(model, args, train_dataset=dataset, processing_class=hf)
    assert trainer.train().global_step == 2
    if purpose == "rl":  # a random model earns nothing, so there is nothing to learn from
        assert [line["rewards/reward/mean"] for line in trainer.state.log_history[:2]] == [0, 0]
    else:
        assert not before.equal(model.lm_head.weight)


@pytest.mark.parametrize("recipe", ["pretraining", "sft", "rl"])
def test_the_packaged_recipes_run_on_the_starter_corpus(recipe, tmp_path):
    changes = {"splits": {"train": {"rows": 10, "lengths": ["32k" if recipe == "sft" else "8k"]}}}
    changes["splits"]["train"] |= {"reserve": "2k"} if recipe == "rl" else {}
    assert longgen.generate(recipe, out=tmp_path / "d", set=changes, workers=1)["ok"]
    assert longgen.verify(tmp_path / "d", workers=1)["ok"]
    if recipe == "sft":
        labels = [label for row in load_from_disk(tmp_path / "d")["train"]["labels"] for label in row]
        assert sum(label >= 0 for label in labels) >= 0.02 * len(labels)
