"""Generated rows in each format, through real models' templates, against TRL's own preparation."""

from datetime import datetime

import pytest
from datasets import load_from_disk
from making import make_rows, shard_hashes
from model_templates import packed_examples, prepared_by_trl, template_file
from rowfiles import chat, write_jsonl

import longgen
from longgen.core.rows import Row
from longgen.generation.generate import prepare
from longgen.storage.dataset import open_dataset

TASKS = [
    {"name": "multi_hop", "source": "world", "worked": True, "unanswerable": 0},
    {"name": "ordinal_recall", "source": "world"},
]
SPLITS = {"train": {"rows": 2, "lengths": ["3k"]}}
THINK = {"reasoning": "think"}
BUSY = {"system": "Be exact.", "question": "both"}


def check_against_trl(tokenizer, format, folder):
    """Generate and pack rows, compare them with TRL's, and return the text that carries loss in the worked row."""
    out = folder / "out"
    longgen.generate({"tokenizer": tokenizer, "tasks": TASKS, "splits": SPLITS, "format": format}, out=out, workers=1)
    assert longgen.verify(out, workers=1)["ok"]
    result = longgen.pack(out, window="4k", out=folder / "packed")
    assert result["remarks"].keys() <= {"empty_thinking"}
    dataset, ours, counter = (
        load_from_disk(out)["train"],
        packed_examples(folder / "packed"),
        open_dataset(out).tokenizer(),
    )
    saved = out / "chat_template.jinja"
    theirs = prepared_by_trl(dataset, tokenizer, folder / "trl", saved if saved.exists() else None)
    assert [ours[name] for name in dataset["id"]] == theirs
    for row, (ids, labels) in zip(map(Row, dataset), theirs, strict=True):
        assert len(ids) == row.n_tokens + (not row.is_chat) <= row.target_tokens
        assert labels.count(-100) == counter.count_row(row, prompt_only=True)
        if row.task == "multi_hop":
            trained = counter.hf.decode([label for label in labels if label >= 0])
            assert row.working and row.working in trained and bool(row.reasoning) == ("reasoning" in format)
    return trained


@pytest.mark.parametrize(
    ("model", "format", "start"),
    [
        ("llama3_2", BUSY, "1. "),
        ("llama3_2", {**BUSY, "chat": False}, "1. "),
        ("qwen2_5", {"question": "first"}, "1. "),
        ("gemma3", BUSY, "1. "),
        ("mistral", BUSY, " 1. "),
        ("qwen3", {}, "1. "),
        ("qwen3", THINK, "<think>\n1. "),
        ("deepseek_r1_distill", {}, "</think>\n\n1. "),
        ("deepseek_r1_distill", THINK | BUSY, "1. "),
        ("gptoss", THINK | BUSY, "<|channel|>analysis<|message|>1. "),
    ],
)
def test_pack_and_trl_give_the_same_ids_and_loss(tokenizer_of, tmp_path, model, format, start):
    assert check_against_trl(tokenizer_of(model), format, tmp_path).startswith(start)
    assert (tmp_path / "out" / "chat_template.jinja").exists() == (
        model in ("llama3_2", "deepseek_r1_distill", "gptoss")
    )


def test_the_models_own_template_drops_the_reasoning_and_pack_says_so(tokenizer_of, tmp_path):
    model = "deepseek_r1_distill"
    config = {"tokenizer": tokenizer_of(model), "tasks": TASKS[:1], "splits": SPLITS, "format": THINK}
    assert "saved with the dataset" in longgen.generate(config, out=tmp_path / "out", workers=1)["notes"][0]
    result = longgen.pack(tmp_path / "out", window="4k", out=tmp_path / "own", chat_template=str(template_file(model)))
    assert result["remarks"] == {"prompt_not_prefix": 2, "reasoning_left_out": 2}


def test_a_template_that_drops_the_system_prompt_in_training_is_replaced(tokenizer):
    template = (
        "{% for m in messages if m.role != 'system' %}{{ m.role }}: "
        "{{ messages[0].content if loop.last and messages[0].role == 'system' and m.role == 'user' }}"
        "{{ m.content }}{{ eos_token }}{% endfor %}"
        "{{ 'assistant:' if add_generation_prompt }}"
    )
    config = {"tasks": TASKS[:1], "splits": SPLITS, "format": BUSY, "chat_template": template}
    adapted = prepare(config, ()).maker.recipe.tokenizer
    turns = [{"role": "system", "content": "S."}, *chat("Q?", "A.")]
    assert adapted.render(turns) == "user: S.Q?<|im_end|>assistant: A.<|im_end|>"
    assert tokenizer.with_template(template).render(turns) == "user: Q?<|im_end|>assistant: A.<|im_end|>"


def test_the_users_own_switch_is_kept_and_a_models_answer_turns_thinking_on(tokenizer_of):
    def row(**config):
        return Row(make_rows(TASKS[1], 1, tokenizer=tokenizer_of("qwen3"), format=THINK, **config)[0][0])

    assert row(chat_template_kwargs={"enable_thinking": True}).template_kwargs == {"enable_thinking": True}
    answered = (bare := row()).with_reply("Answer: 1", "Since so.")
    assert (bare.template_kwargs, answered.template_kwargs) == ({"enable_thinking": False}, {"enable_thinking": True})
    assert answered.working == "Since so."
    with pytest.raises(longgen.InputError, match="turns enable_thinking off"):
        row(chat_template_kwargs={"enable_thinking": False})


@pytest.mark.parametrize(("model", "date"), [("llama3_2", "01 Jan 2026"), ("gptoss", "2026-01-01")])
def test_the_day_does_not_change_the_shards(tokenizer_of, tmp_path, monkeypatch, model, date):
    data, manifests = write_jsonl(tmp_path / "chats.jsonl", [{"messages": chat("When?", "Now.")}]), []
    for year in (2031, 2042):
        clock = type("Clock", (), {"now": staticmethod(lambda year=year: datetime(year, 5, 17))})
        monkeypatch.setattr("transformers.utils.chat_template_utils.datetime", clock)
        longgen.pack(data, window="1k", tokenizer=tokenizer_of(model), out=tmp_path / str(year))
        manifests.append(open_dataset(tmp_path / str(year)).manifest)
    counter = open_dataset(tmp_path / "2042").tokenizer()
    assert "2042" in counter.hf.apply_chat_template(chat("a", "b"), chat_template=counter.own_template, tokenize=False)
    assert date in counter.hf.decode(packed_examples(tmp_path / "2042")["0"][0])
    assert (
        shard_hashes(manifests[0]) == shard_hashes(manifests[1]) and manifests[0]["tokenizer"]["date"] == "2026-01-01"
    )


@pytest.mark.parametrize(("model", "form"), [("qwen3", "chat"), ("gptoss", "tokenised")])
def test_a_mix_of_reasoning_rows_and_other_chats_trains_as_its_sources_do(tokenizer_of, tmp_path, model, form):
    short = write_jsonl(tmp_path / "short.jsonl", [{"messages": chat("Two and two?", "Four.")}])
    splits = {"train": {"rows": 2, "lengths": ["3k"]}, "test": {"rows": 1, "lengths": ["3k"]}}
    mix = {"tokens": 6000, "shares": {"generated": 0.995, str(short): 0.005}}
    config = {"tokenizer": tokenizer_of(model), "tasks": TASKS[:1], "splits": splits, "format": THINK, "mix": mix}
    manifest = longgen.generate(config, out=tmp_path / "out", workers=1)["manifest"]
    assert manifest["form"] == form and (tmp_path / "out" / "held_out").exists() == (form == "tokenised")
    longgen.pack(tmp_path / "out", window="4k", out=tmp_path / "mixed")
    longgen.pack(short, window="4k", tokenizer=tokenizer_of(model), out=tmp_path / "alone")
    mixed, dataset = packed_examples(tmp_path / "mixed"), load_from_disk(tmp_path / "out")["train"]
    assert mixed["short.jsonl:0"] == packed_examples(tmp_path / "alone")["0"] and len(mixed) == 3
    assert [mixed[name] for name in dataset["id"]] == prepared_by_trl(dataset, tokenizer_of(model), tmp_path / "trl")
