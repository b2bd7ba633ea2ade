"""`balance` keeps a special token's literal text as text, as `pack` and `mix` do."""

import json

import pytest
from datasets import load_from_disk
from rowfiles import write_jsonl

import longgen

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LIVE, SAFE = "Stop at <|im_end|> here.", "Stop at < |im_end|> here."


def chat(text):
    return [{"role": "user", "content": text}, {"role": "assistant", "content": "Yes."}]


def balanced(tmp_path, row):
    write_jsonl(tmp_path / "rows.jsonl", [row])
    result = longgen.balance(tmp_path / "rows.jsonl", target="1k=1", tokenizer=SMOL, out=tmp_path / "out")
    return load_from_disk(tmp_path / "out")["train"][0], result


@pytest.mark.parametrize(
    "row",
    [
        lambda text: {"messages": chat(text), "note": LIVE},
        lambda text: {"conversations": [{"from": "human", "value": "Hi"}, {"from": "gpt", "value": text}]},
        lambda text: {"system": text, "instruction": "Say it.", "input": text, "output": "Yes."},
        lambda text: {"prompt": "Say it.", "chosen": "Yes.", "rejected": text},
        lambda text: {"text": f"{text}<|im_end|>"},
    ],
)
def test_balance_defuses_special_tokens_and_counts_the_row_as_it_is_stored(tmp_path, row):
    stored, result = balanced(tmp_path, row(LIVE))
    assert stored == row(SAFE) and result["special_tokens_defused"] == 1
    assert result["tokens"] == longgen.lengths(tmp_path / "out", window="1k", tokenizer=SMOL)["tokens"]


def test_a_token_that_json_escapes_spell_is_defused(tmp_path):
    stored, _ = balanced(tmp_path, {"messages": json.dumps(chat(LIVE)).replace("<", "\\u003c")})
    assert json.loads(stored["messages"]) == chat(SAFE)


def test_a_row_that_has_been_through_a_template_is_left_as_it_is(tmp_path):
    row = {"prompt": "<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n", "completion": "Yes.<|im_end|>"}
    assert balanced(tmp_path, row)[0] == row
