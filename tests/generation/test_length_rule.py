"""The length rule, recounted by transformers with none of longgen's code."""

import pytest
import regex
from making import babble, make_rows, write_corpus
from transformers import AutoTokenizer

from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.generation.row_maker import RowMaker
from longgen.models.tokens import load_tokenizer

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def assert_rule(rows, name=SMOL, reserve=0):
    tokenizer = AutoTokenizer.from_pretrained(name)
    tokenizer.chat_template = tokenizer.chat_template or packaged("templates", "chat.jinja").read_text()
    for row, _ in rows:
        whole = len(tokenizer.apply_chat_template(row["prompt"] + row["completion"])["input_ids"])
        prompt = len(tokenizer.apply_chat_template(row["prompt"], add_generation_prompt=True)["input_ids"])
        target = row["target_tokens"]
        assert whole == row["n_tokens"] <= target
        assert 0 <= target - reserve - (prompt if reserve else whole) <= max(64, target // 400)


@pytest.mark.parametrize("name", [SMOL, "openai-community/gpt2", "google-t5/t5-small"])
@pytest.mark.parametrize("reserve", [0, 200])
def test_any_tokenizer_with_or_without_a_chat_template(name, reserve):
    for task in ("ordinal_recall", "summarisation"):
        rows = make_rows(
            {"name": task, "source": "world"}, 6, [1500, 5000], options={"reserve": reserve}, tokenizer=name
        )
        assert_rule(rows, name, reserve)


def test_real_documents_from_1k_to_256k():
    assert_rule(make_rows({"name": "needle"}, 3, ["1k", "32k", "256k"]))


@pytest.mark.parametrize(
    ("words", "gap"),
    [
        (["river", "stone", "market", "window", "harvest"], " "),
        ([*"山川日月水火木金土人大小中国学生"], ""),
        (["👩‍👩‍👧", "🇫🇷", "👍🏽", "e\u0301", "🙂"], ""),
    ],
    ids=["no full stops", "Chinese", "emoji"],
)
def test_text_with_no_sentence_ends_is_cut_between_whole_characters(tmp_path, words, gap):
    texts = [babble(words, 900, n, gap) for n in range(24)]
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    assert_rule(make_rows({"name": "needle"}, 8, [1000, 3333], corpus=corpus))
    whole = {*regex.findall(r"\X", gap.join(words)), "\n", " ", "é"}
    for row, _ in make_rows({"name": "documents"}, 8, [1000, 3333], corpus=corpus):
        assert set(regex.findall(r"\X", row["text"])) <= whole
        assert row["target_tokens"] - 64 <= row["n_tokens"] < row["target_tokens"]


def test_the_fast_counter_falls_back_for_a_byte_that_the_vocabulary_lacks(tokenizer):
    assert tokenizer.fast
    assert tokenizer.ids("a\x04b") == tokenizer.hf.encode("a\x04b", add_special_tokens=False)
    assert not load_tokenizer("google-t5/t5-small").fast


def test_a_users_chat_template_is_the_one_counted():
    template = "{% for m in messages %}<<{{ m.role | upper }} speaks now>> {{ m.content | trim }}\n{% endfor %}"
    tokenizer = AutoTokenizer.from_pretrained(SMOL, chat_template=template)
    for row, _ in make_rows({"name": "ordinal_recall", "source": "world"}, 3, chat_template=template):
        assert len(tokenizer.apply_chat_template(row["prompt"] + row["completion"])["input_ids"]) == row["n_tokens"]


def test_thousands_of_short_documents_fill_a_row_or_fail_at_the_first_draw(tmp_path, monkeypatch):
    words = packaged("LICENSE").read_text().lower().split()
    corpus = {"paths": [write_corpus(tmp_path / "short.jsonl", [babble(words, 6, n) for n in range(2000)])]}
    made = make_rows("needle", 1, ["24k"], corpus=corpus)  # more than half of it is headers
    assert_rule(made)
    draws, draw = [], RowMaker.draw
    monkeypatch.setattr(RowMaker, "draw", lambda *arguments: draws.append(1) or draw(*arguments))
    with pytest.raises(InputError, match="too little text"):
        make_rows("needle", 1, ["64k"], corpus=corpus)
    assert len(draws) == 1
