"""Mistral's Tekken tokenizers, for which transformers picks another class once mistral-common is installed."""

import shutil
from pathlib import Path

import pytest
from transformers import AutoTokenizer

from longgen.models.tokens import Tokenizer

mistral_common = pytest.importorskip("mistral_common")

TEXT = "On 19 January 2023, Ms O'Neil didn't pay $3,677.50\n\n  for 日本語/\nx"


def test_a_tekken_tokenizer_counts_as_mistrals_own_library_does(tmp_path):
    shutil.copy(Path(mistral_common.__file__).parent / "data" / "tekken_240911.json", tmp_path / "tekken.json")
    (tmp_path / "config.json").write_text('{"model_type": "mistral"}')
    theirs, ours = AutoTokenizer.from_pretrained(tmp_path), Tokenizer(str(tmp_path))
    chat = [{"role": "user", "content": TEXT}]
    assert ours.fast
    assert type(theirs).__name__ == "MistralCommonBackend"
    assert ours.ids(ours.render(chat, generation_prompt=True)) == theirs.apply_chat_template(chat)["input_ids"]
    assert ours.hf.encode(TEXT) == theirs.encode(TEXT) and ours.hf.eos_token_id == theirs.eos_token_id
