"""Real TRL and transformers trainers: the sound set-up passes, and each known fault fails with its fix."""

import json

import datasets
import pytest
import torch
import transformers
from rowfiles import chat, sums, write_jsonl
from trl import SFTConfig, SFTTrainer

from longgen.core.errors import InputError
from longgen.training.packing.check_trainer import check_trainer
from longgen.training.packing.collate import PackedCollator, block_diagonal_mask, position_ids
from longgen.training.packing.pack import pack

QUIET = {"bf16": False, "report_to": "none", "dataloader_pin_memory": False, "per_device_train_batch_size": 1}


@pytest.fixture
def rows(packed):
    return datasets.Dataset.from_list(datasets.load_from_disk(packed)["train"].to_list())


@pytest.fixture
def sft(tiny, tmp_path):
    def build(data, **settings):
        args = SFTConfig(tmp_path, **{**QUIET, "max_length": None, **settings})
        return SFTTrainer(transformers.AutoModelForCausalLM.from_pretrained(tiny), args, train_dataset=data)

    return build


@pytest.fixture
def plain(tiny, tmp_path, rows):
    """transformers' own Trainer, on a sound batch that `change` may spoil."""

    def build(change, **loading):
        model = transformers.AutoModelForCausalLM.from_pretrained(tiny, **loading)
        args = transformers.TrainingArguments(tmp_path, remove_unused_columns=False, **QUIET)

        def collate(batch):
            sound = PackedCollator()(batch)
            return {**sound, **change(sound, batch[0]["seq_lengths"])}

        return transformers.Trainer(model, args, data_collator=collate, train_dataset=rows)

    return build


def test_smollm2_in_fp32_agrees_packed_and_alone(cli, packed, tokenizer):
    before = sorted(packed.rglob("*"))
    done = cli("check-trainer", packed, "--model", tokenizer.name, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["ok"], result["dtype"]) == (0, True, "float32")
    assert result["seams"] >= 2
    assert result["alone_difference"] < 1e-3
    assert result["separation"].startswith("position_ids")
    assert {"trl", "transformers", "torch"} <= result["versions"].keys()
    assert sorted(packed.rglob("*")) == before


def test_packing_rows_that_are_packed_leaks(cli, packed, tiny):
    done = cli("check-trainer", packed, "--model", tiny, "--set", "packing=true", "--set", "max_length=224")
    assert done.returncode == 1
    assert "FAIL: Examples see each other" in done.stdout
    assert "packing=False" in done.stdout


def test_position_ids_without_seq_lengths_leak(rows, tiny, tmp_path):
    rows = rows.map(lambda row: {"position_ids": position_ids(row["seq_lengths"])}, remove_columns="seq_lengths")
    rows.save_to_disk(tmp_path / "rows")
    result = check_trainer(tmp_path / "rows", model=tiny)
    assert (result["ok"], result["leak"], result["separation"]) == (False, True, "none")
    assert "seq_lengths" in result["problems"][0]


@pytest.mark.parametrize("padding_free", [True, False])
def test_a_users_own_trl_trainer_passes_and_is_left_as_it_was(sft, rows, padding_free):
    trainer = sft(rows, padding_free=padding_free, per_device_train_batch_size=2)
    trainer.model.train()
    state = torch.get_rng_state()
    result = check_trainer(trainer)
    assert (result["ok"], result["swap_difference"], result["examples"] > 4) == (True, 0, True)
    assert trainer.model.training
    assert torch.equal(state, torch.get_rng_state())


def test_trls_own_packing_is_checked_against_the_rows_it_was_given(sft, rows):
    with pytest.raises(InputError, match="data=dataset"):
        check_trainer(sft(rows, packing=True, max_length=224))
    assert check_trainer(sft(rows, packing=True, max_length=224), data=rows)["leak"]
    texts = datasets.Dataset.from_list([{"text": row["question"]} for row in sums(30)])
    result = check_trainer(sft(texts, packing=True, max_length=128), data=texts)
    assert (result["ok"], result["seams"] > 0) == (True, True)


def test_the_default_max_length_is_caught_truncating(sft, tiny, tmp_path, tokenizer):
    pack(write_jsonl(tmp_path / "a.jsonl", sums(40)), tokenizer=tokenizer.name, window=1200, out=tmp_path / "out")
    rows = datasets.Dataset.from_list(datasets.load_from_disk(tmp_path / "out")["train"].to_list())
    result = check_trainer(sft(rows, max_length=SFTConfig.max_length))
    assert not result["ok"]
    assert result["truncated_tokens"] == sum(max(len(ids) - 1024, 0) for ids in rows["input_ids"]) > 0
    assert "max_length=None" in result["problems"][0]


def test_rows_that_the_trainer_tokenises_and_cuts_are_caught(sft):
    turns = [chat("Hi.", "Hello."), chat("Hi.", "word " * 1100), chat("word " * 1100, "Hello.")]
    data = datasets.Dataset.from_list([{"prompt": pair[:1], "completion": pair[1:]} for pair in turns])
    [problem] = check_trainer(sft(data, max_length=SFTConfig.max_length), data=data)["problems"]
    assert "cuts 1 examples short and drops 1" in problem
    assert check_trainer(sft(data, max_length=2048), data=data)["ok"]


def test_one_seam_among_many_full_rows_is_found(tiny, tmp_path, tokenizer):
    rows = [{"input_ids": [100 + n] * (31 if n > 1 else 15)} for n in range(61)]
    pack(write_jsonl(tmp_path / "a.jsonl", rows), tokenizer=tokenizer.name, window=32, out=tmp_path / "out")
    result = check_trainer(tmp_path / "out", model=tiny)
    assert (result["ok"], result["seams"]) == (True, 1)


def test_length_grouping_is_the_safe_alternative_under_its_new_name(sft):
    texts = datasets.Dataset.from_list([{"text": row["question"]} for row in sums(8)])
    with pytest.raises(TypeError):
        sft(texts, group_by_length=True)
    result = check_trainer(sft(texts, train_sampling_strategy="group_by_length", per_device_train_batch_size=4))
    assert (result["ok"], result["separation"]) == (True, "one example a row")


def segments(_, lengths):
    return {"attention_mask": torch.repeat_interleave(torch.arange(1, len(lengths) + 1), torch.tensor(lengths))[None]}


LEAKS = {
    "the default cache": (lambda *_: {"use_cache": True}, "use_cache=False"),
    "an all-ones mask": (lambda batch, _: {"attention_mask": torch.ones_like(batch["input_ids"])}, "Pass no mask"),
    "a segment-id mask": (segments, "Pass no mask"),
    "no positions": (lambda *_: {"position_ids": None}, "do not restart"),
    "a boolean 4D mask": (
        lambda _, lengths: {"attention_mask": torch.from_numpy(block_diagonal_mask(lengths))[None, None]},
        "additive",
    ),
}


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize("fault", LEAKS)
def test_each_leak_is_found_with_its_fix(plain, fault, dtype):
    change, fix = LEAKS[fault]
    result = check_trainer(plain(change, dtype=dtype, attn_implementation="eager"))
    assert (result["ok"], result["leak"]) == (False, True)
    assert fix in result["problems"][0]


def test_bf16_rounding_is_not_taken_for_a_leak(plain):
    result = check_trainer(plain(lambda *_: {}, dtype="bfloat16"))
    assert (result["ok"], result["dtype"], result["swap_difference"]) == (True, "bfloat16", 0)
    assert result["alone_difference"] > 1e-3


def test_masking_the_pad_token_is_caught_masking_eos(plain, tokenizer):
    def mask_padding(batch, _):
        return {"labels": batch["labels"].masked_fill(batch["input_ids"] == tokenizer.hf.pad_token_id, -100)}

    [problem] = check_trainer(plain(mask_padding))["problems"]
    assert "never learns to stop" in problem


def test_a_label_across_the_seam_is_caught(plain):
    def label_firsts(batch, _):
        return {"labels": torch.where(batch["position_ids"] == 0, batch["input_ids"], batch["labels"])}

    [problem] = check_trainer(plain(label_firsts))["problems"]
    assert "first label" in problem


def test_packed_and_unpacked_training_reach_the_same_loss(packed, tiny):
    result = check_trainer(packed, model=tiny, ab=True, steps=3, settings={"learning_rate": 0.01})["ab"]
    assert result["packed"]["loss"] == pytest.approx(result["unpacked"]["loss"], abs=1e-3)
    assert result["packed"]["loss"] < result["loss_before"] - 0.1
    assert 3 * 150 < result["tokens"] <= 3 * 224


def test_refusals(cli, packed, tiny, tmp_path):
    datasets.Dataset.from_list(sums(2)).save_to_disk(tmp_path / "chats")
    for arguments, message in [
        ([tmp_path / "chats", "--model", tiny], "longgen pack"),
        ([tmp_path / "absent", "--model", tiny], "not a folder"),
        ([packed, "--model", tmp_path / "absent"], "does not exist"),
        ([packed, "--model", tiny, "--set", "group_by_length=true"], "no setting 'group_by_length'"),
    ]:
        done = cli("check-trainer", *arguments)
        assert done.returncode == 2
        assert message in done.stderr
