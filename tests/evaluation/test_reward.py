import pytest
from evaluation.suite import gold, mixed_replies
from making import score_row

import longgen


def columns(rows):
    return {name: [row[name] for row in rows] for name in rows[0]}


def test_the_reward_is_the_score_for_texts_and_for_chats(rows):
    replies = list(mixed_replies(rows).values())
    scores = [score_row(row, reply).value for row, reply in zip(rows, replies, strict=True)]
    assert {0, 1} < set(scores)
    assert longgen.reward(completions=replies, **columns(rows)) == scores
    chats = [[{"role": "assistant", "content": reply}] for reply in replies]
    assert longgen.reward(completions=chats, **columns(rows)) == scores


def test_a_row_from_elsewhere_gets_no_reward_and_a_lost_column_is_named(rows):
    external = rows[0] | {"kind": "external", "answer": None}
    assert longgen.reward([gold(rows[0])] * 2, **columns([rows[0], external])) == [1, None]
    with pytest.raises(longgen.InputError, match="meta"):
        longgen.reward(["a"], task=["needle"], kind=["retrieval"], answer=['"a"'])
    with pytest.raises(longgen.InputError, match="ground truth"):
        longgen.compute_score("gsm8k", "18", "18")


def test_one_real_grpo_step_learns_from_the_reward(tokenizer, tmp_path):
    """A tiny model is steered to abstain, which is right, half the time, so that the rewards in a group differ."""
    import torch
    from datasets import load_from_disk
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM
    from trl import GRPOConfig, GRPOTrainer

    task = {"name": "needle", "source": "world", "unanswerable": 1, "decoys": 0}
    longgen.generate({"tasks": [task], "splits": {"train": {"rows": 1, "lengths": [384]}}}, out=tmp_path / "d")
    dataset = load_from_disk(tmp_path / "d")["train"]
    hf = AutoTokenizer.from_pretrained(tokenizer.name)
    choices = hf.convert_tokens_to_ids(["unknown", "x"])
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(hf), **sizes))
    before = model.lm_head.weight.detach().clone()
    arguments = GRPOConfig(
        tmp_path / "run",
        max_steps=1,
        num_generations=4,
        per_device_train_batch_size=4,
        max_completion_length=1,
        generation_kwargs={"sequence_bias": [[[token], 50.0] for token in choices]},
        learning_rate=0.01,
        logging_steps=1,
        use_cpu=True,
        bf16=False,
        report_to="none",
        save_strategy="no",
    )
    trainer = GRPOTrainer(model, longgen.reward, arguments, train_dataset=dataset, processing_class=hf)
    trainer.train()
    logged = trainer.state.log_history[0]
    assert 0 < logged["rewards/reward/mean"] < 1 and logged["grad_norm"] > 0
    assert not torch.equal(before, model.lm_head.weight)
