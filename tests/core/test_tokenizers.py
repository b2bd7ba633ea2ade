"""The fast routes give what transformers gives, and a warm run needs no transformers."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model_templates import MODELS
from tokenizers import AddedToken, pre_tokenizers
from tokenizers import Tokenizer as Backend
from tokenizers.models import BPE
from tokenizers.trainers import BpeTrainer
from transformers import TokenizersBackend

from longgen.core.errors import InputError
from longgen.core.resources import cache_dir, packaged
from longgen.models.tokens import Tokenizer, load_tokenizer

PIECES = [
    "the",
    " the",
    "Union",
    " ",
    "  ",
    "\n",
    "\t",
    "▁",
    "<s>",
    "</s>",
    "[INST]",
    "<",
    "é",
    "日本",
    "🙂",
    "12",
    ".",
]


def metaspace_tokenizer(folder, scheme, extra=()):
    """A small BPE tokenizer that is built as Llama 2's and Mistral v3's are."""
    trained = Backend(BPE())
    trained.pre_tokenizer = pre_tokenizers.Metaspace()
    bytes_ = [f"<0x{n:02X}>" for n in range(256)]
    trainer = BpeTrainer(vocab_size=900, special_tokens=bytes_, show_progress=False)
    trained.train_from_iterator([packaged("LICENSE").read_text()], trainer)
    model = json.loads(trained.to_str())["model"]
    backend = Backend(BPE(model["vocab"], list(map(tuple, model["merges"])), byte_fallback=True, fuse_unk=True))
    backend.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme=scheme, split=False)
    hf = TokenizersBackend(tokenizer_object=backend, bos_token="<s>", eos_token="</s>", extra_special_tokens=["[INST]"])
    hf.add_tokens(list(extra))
    hf.save_pretrained(folder)
    return Tokenizer(str(folder))


@pytest.fixture(scope="module", params=["first", "always", "never"])
def metaspace(request, tmp_path_factory):
    return metaspace_tokenizer(tmp_path_factory.mktemp("metaspace"), request.param)


@settings(max_examples=300)
@given(texts=st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=1, max_size=3))
def test_a_metaspace_tokenizer_is_fast_and_gives_transformers_ids(metaspace, texts):
    expected = list(map(metaspace.reference_ids, texts))
    assert metaspace.fast
    assert list(map(metaspace.ids, texts)) == expected
    assert metaspace.count_each(texts).tolist() == list(map(metaspace.count, texts)) == list(map(len, expected))


@pytest.mark.parametrize("token", [AddedToken("<x>", lstrip=True), AddedToken("▁<x>"), AddedToken("<x>", rstrip=True)])
def test_an_added_token_that_takes_spaces_is_left_to_transformers(tmp_path, token):
    tokenizer = metaspace_tokenizer(tmp_path, "always", [token])
    assert not tokenizer.fast
    assert tokenizer.ids("<x> a \n<x>\nb") == tokenizer.hf.encode("<x> a \n<x>\nb", add_special_tokens=False)


def test_the_parity_check_notices_a_missing_space_mark(tmp_path, monkeypatch):
    monkeypatch.setattr("longgen.models.tokens.fast._word_start_marker", lambda definition: str)
    assert not metaspace_tokenizer(tmp_path, "first").fast


def test_one_text_that_fastokens_refuses_does_not_spoil_a_batch(tokenizer):
    texts = ["a b", "a\x04b", ""]
    assert tokenizer.count_each(texts).tolist() == [len(tokenizer.reference_ids(text)) for text in texts]


@pytest.mark.parametrize("model", MODELS)
def test_a_warm_tokenizer_renders_real_templates_without_transformers(tokenizer_of, model):
    chat = [{"role": role, "content": f" {role} <think>é</think> \n"} for role in ("system", "user", "assistant")]
    cold = load_tokenizer(tokenizer_of(model))
    cold.render(chat), cold.reasoning_field
    warm = Tokenizer(tokenizer_of(model))
    for turns, kwargs in [(chat, {}), (chat[:2], {"add_generation_prompt": True, "enable_thinking": False})]:
        assert warm.apply_template(turns, **kwargs) == cold.hf.apply_chat_template(turns, tokenize=False, **kwargs)
    assert warm.reasoning_field == cold.reasoning_field
    assert "hf" not in vars(warm)


def test_a_warm_preview_generate_and_pack_do_not_import_transformers(tmp_path):
    (tmp_path / "chats.jsonl").write_text('{"question": "a", "answer": "b"}\n')
    (tmp_path / "c.yaml").write_text(
        "tasks: [{name: needle, source: world}]\nsplits: {train: {rows: 1, lengths: [2k]}}"
    )
    pack = ["pack", "chats.jsonl", "--window", "1k", "--tokenizer", "HuggingFaceTB/SmolLM2-135M-Instruct"]
    commands = [
        ["preview", "c.yaml"],
        ["generate", "c.yaml", "--out", "rows", "--overwrite"],
        [*pack, "--out", "packed", "--overwrite"],
    ]
    code = f"import sys, longgen.cli as c; print([c.main(a) for a in {commands}], 'transformers' in sys.modules)"
    runs = [subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True) for _ in "ab"]
    assert runs[1].stdout.splitlines()[-1] == "[0, 0, 0] False", runs[1].stderr
    assert runs[0].stdout.partition("Done in")[0] == runs[1].stdout.partition("Done in")[0]


def test_a_changed_folder_is_loaded_again_and_a_running_job_is_told(tmp_path):
    metaspace_tokenizer(tmp_path, "first")
    before = pickle.loads(pickle.dumps(Tokenizer(str(tmp_path))))
    after = metaspace_tokenizer(tmp_path, "never")
    assert after.fingerprint != before.fingerprint and after.ids("the") != before.ids("the")
    with pytest.raises(InputError, match="has changed"):
        before.reference_ids("the")


def test_a_damaged_or_unwritable_cache_changes_no_count(tmp_path, monkeypatch):
    monkeypatch.setenv("LONGGEN_CACHE", str(tmp_path / "cache"))
    clean = metaspace_tokenizer(tmp_path / "tokenizer", "first")
    (saved,) = Path(cache_dir("memory")).iterdir()
    saved.write_bytes(saved.read_bytes().replace(b'"before": []', b'"before": [7]'))
    assert b'"before": [7]' in saved.read_bytes()
    assert Tokenizer(clean.name).profile == clean.profile
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    assert Tokenizer(clean.name).profile == clean.profile


@pytest.mark.parametrize("template", ["{% set n = namespace() %}{% set n._a = 1 %}", "{{ namespace(_a=1) }}"])
def test_a_template_that_sets_private_names_is_left_to_transformers(tokenizer, template):
    from jinja2 import TemplateError

    from longgen.models.tokens.templates import compile_template

    with pytest.raises(TemplateError, match="private"):
        compile_template(template)()
