"""The fast ways of training and measuring give what the plain ones do."""

import numpy as np
import pytest
import torch
from ablation.conftest import save_model
from datasets import Dataset
from transformers import AutoTokenizer
from trl import SFTTrainer

from longgen.evaluation.ablation.fine_tuning import StepTrainer
from longgen.evaluation.ablation.measuring import Measurer
from longgen.evaluation.ablation.passes import PlainReader, SharingReader, choose_reader
from longgen.evaluation.ablation.question_sets import PromptAndReply
from longgen.evaluation.ablation.setup import Setup
from longgen.evaluation.ablation.trainee import Trainee
from longgen.models.tokens import load_tokenizer
from longgen.training.packing.trial import build_trainer


def trainee_of(model, layers=None, modules="all", lora=None):
    return Trainee(Setup(model, {}, layers, modules, lora, 1e-3, "float32", {}))


def questions(plain, rng, size):
    """Four on one context. The second's right reply starts as the model's own does, and the third's is all of it."""
    context = rng.integers(20, 2000, 50, np.int32)
    prompts = [np.concatenate([context, rng.integers(20, 2000, size + n, np.int32)]) for n in range(4)]
    replies = [rng.integers(20, 2000, 3, np.int32) for _ in prompts]
    own = plain.read([PromptAndReply(prompt, replies[0], 0) for prompt in prompts], 3)
    replies[1][:2], replies[2][:] = own[1].written[:2], own[2].written
    return [PromptAndReply(prompt, reply, 0) for prompt, reply in zip(prompts, replies, strict=True)]


def assert_same(found, expected):
    assert [own.written for own in found] == [own.written for own in expected]
    assert np.allclose([own[0] for own in found], [own[0] for own in expected], atol=1e-3)


@pytest.mark.parametrize(("layers", "lora", "size"), [(None, None, 5), (1, None, 5), (2, 2, 5), (1, None, 700)])
def test_sharing_gives_the_plain_results_also_after_the_weights_change(lively, layers, lora, size):
    trainee, rng = trainee_of(lively, layers, lora=lora), np.random.default_rng(0)
    asked = questions(PlainReader(trainee, {1}), rng, size)
    ends = {PlainReader(trainee, {1}).read(asked[:1], 6)[0].written[3]}  # so that the replies differ in length
    plain, sharing = PlainReader(trainee, ends), choose_reader(trainee, ends)
    assert type(sharing) is SharingReader
    before = plain.read(asked, 6)
    assert_same(sharing.read(asked, 6), before)
    trainee.set_weights({name: own + 0.2 * torch.randn_like(own) for name, own in trainee.copy_of_weights().items()})
    assert_same(sharing.read(asked, 6), plain.read(asked, 6))
    assert plain.read(asked, 6)[0].log_probabilities != before[0].log_probabilities


def test_the_frozen_layers_run_once_for_all_runs(lively):
    trainee, calls = trainee_of(lively, layers=1), []
    reader = choose_reader(trainee, {1})
    asked = questions(PlainReader(trainee, {1}), np.random.default_rng(0), 5)
    trainee.layers[0].mlp.register_forward_hook(lambda *_: calls.append(1))
    for _ in range(3):
        reader.read(asked, 0)
    assert len(calls) == 2  # the context, and then the questions


def test_a_reader_whose_questions_see_each_other_is_not_used(lively, monkeypatch):
    mask = SharingReader._mask
    monkeypatch.setattr(SharingReader, "_mask", lambda self, owners, new: mask(self, [0] * len(owners), new))
    assert type(choose_reader(trainee_of(lively), {1})) is PlainReader


@pytest.mark.parametrize(("family", "settings"), [("GPT2", {}), ("Mistral", {"sliding_window": 40})])
def test_other_models_are_read_plainly_and_take_adapters(tmp_path, tokenizer_of, family, settings):
    trainee = trainee_of(save_model(tmp_path, tokenizer_of("qwen2_5"), family, **settings), 1, "attention", 2)
    assert type(choose_reader(trainee, {1})) is PlainReader
    assert trainee.weights and all(".2." in name and "attn" in name and "lora" in name for name in trainee.weights)


def test_a_base_models_reply_ends_at_the_templates_end_of_turn(tmp_path, tokenizer_of):
    hf = AutoTokenizer.from_pretrained(tokenizer_of("qwen2_5"))
    end_of_turn = hf.eos_token_id
    hf.add_special_tokens({"eos_token": "<|endoftext|>"})
    hf.save_pretrained(tmp_path / "tokenizer")
    base = save_model(tmp_path / "base", tmp_path / "tokenizer")
    measurer = Measurer(Setup(base, {}, None, "all", None, 1e-3, "float32", {}), load_tokenizer(base))
    assert measurer._ends == {hf.eos_token_id, end_of_turn} and hf.eos_token_id != end_of_turn


def test_a_step_has_the_gradient_that_trl_gives_the_packed_row(lively, tmp_path):
    ids = np.random.default_rng(0).integers(20, 2000, 60).tolist()
    labels = [own if n in (17, 18, 19, 45, 58, 59) else -100 for n, own in enumerate(ids)]
    rows = Dataset.from_list([{"input_ids": ids, "labels": labels, "seq_lengths": [20, 26, 14]}])
    gradients = []
    for trainer_class in (SFTTrainer, StepTrainer):
        trainee, settings = trainee_of(lively), {"output_dir": str(tmp_path), "use_cpu": True}
        trainer = build_trainer(trainee.model, load_tokenizer(lively).hf, rows, settings, trainer_class)
        trainer.advance, trainer.current_gradient_accumulation_steps = float, 1
        trainer.training_step(trainee.model, next(iter(trainer.get_train_dataloader())), torch.tensor(6))
        gradients.append(torch.cat([weight.grad.flatten() for weight in trainee.weights.values()]))
    assert gradients[0].abs().max() > 0.01 and torch.allclose(*gradients, atol=1e-4)
