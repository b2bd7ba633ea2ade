"""A count that leaves out the index's spans is the count that transformers gives, for every family of tokenizer."""

import copy
import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import AddedToken, Regex, normalizers, pre_tokenizers
from tokenizers import Tokenizer as Backend
from tokenizers.models import BPE
from tokenizers.trainers import BpeTrainer
from transformers import TokenizersBackend

from longgen.core.resources import packaged
from longgen.generation.assembly.fit import Assembler
from longgen.generation.assembly.formatting import Formatter
from longgen.generation.assembly.questions import QuestionWriter
from longgen.generation.drawing import make_row
from longgen.generation.generate import prepare
from longgen.models.tokens import Tokenizer
from longgen.models.tokens.word_breaks import _CUT_AT_WORD_BREAKS, _MATCH_NO_SPACE, word_breaks
from longgen.tasks.base.blocks import LineBlock, SentenceBlock, TurnBlock
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.markers import Markers
from longgen.tasks.planted.needle import Needle
from longgen.tasks.registry import wording_of

PIECES = [
    "the",
    "It",
    "'s",
    "'",
    " ",
    " ",
    "  ",
    "\n",
    "\n\n",
    "\t",
    "\r",
    ".",
    "/",
    "12",
    "345",
    "é",
    "\u0301",
    "日本",
]
PIECES += ["。", "🙂", "\u00a0", "\x1c", "\x85", "<s>", "<", "ภา"]
FAMILIES = ["GPT-2", *_CUT_AT_WORD_BREAKS]
texts = st.lists(st.sampled_from(PIECES), min_size=2, max_size=14).map("".join)


def backend_of(family):
    """A small byte-level BPE with a family's pre-tokenizer, trained so that it joins whatever that lets it join."""
    patterns = [*_MATCH_NO_SPACE] * (family == "DeepSeek V3") + [_CUT_AT_WORD_BREAKS.get(family, family)]
    splits = [] if family == "GPT-2" else [pre_tokenizers.Split(Regex(pattern), "isolated") for pattern in patterns]
    backend = Backend(BPE())
    backend.normalizer = normalizers.NFC() if family.startswith("Qwen") else None
    last = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=not splits)
    backend.pre_tokenizer = pre_tokenizers.Sequence([*splits, last])
    trainer = BpeTrainer(vocab_size=1500, initial_alphabet=last.alphabet(), special_tokens=["<s>"], show_progress=False)
    pairs = [one + two for one in PIECES for two in PIECES]
    backend.train_from_iterator([packaged("LICENSE").read_text(), *pairs * 3], trainer)
    return backend


def saved(backend, folder):
    TokenizersBackend(tokenizer_object=backend, eos_token="<s>").save_pretrained(folder)
    return Tokenizer(str(folder))


@pytest.fixture(scope="module", params=[*FAMILIES, "HuggingFaceTB/SmolLM2-135M-Instruct", "openai-community/gpt2"])
def family(request, tmp_path_factory):
    name = request.param
    return Tokenizer(name) if "/" in name else saved(backend_of(name), tmp_path_factory.mktemp("family"))


@settings(max_examples=200)
@given(text=texts)
def test_the_ids_on_either_side_of_a_break_are_those_of_the_whole(family, text):
    ids = family.reference_ids
    assert family.is_break("a b", 1)
    for at in range(1, len(text)):
        if family.is_break(text, at):
            assert ids(text[:at]) + ids(text[at:]) == ids(text)


@given(pieces=st.lists(texts, min_size=1, max_size=6))
def test_the_stored_counts_are_exact_at_breaks_and_at_the_end(family, pieces):
    text, cuts = "".join(pieces), [len("".join(pieces[: n + 1])) for n in range(len(pieces))]
    _, counts = family.cumulative_each([("One. Two.\nThree", [4, 9, 15]), (text, cuts)])
    for cut, count in zip(cuts, counts, strict=True):
        if family.is_break(text, cut) or cut == len(text):
            assert count == len(family.reference_ids(text[:cut]))


def test_a_counted_part_is_believed_only_where_it_is_unchanged(tokenizer):
    def error(text):
        return tokenizer.count_with(text, [("One two three four.", [(3, 13, "", 100)])]) - tokenizer.count(text)

    assert error("<One two three four.>") == 98 and error("<One two THREE four.>") == 0


def test_texts_add_up_only_if_they_join_at_breaks(tokenizer):
    assert tokenizer.adds_up(["One.", "", " Two.", "\nThree. "])
    assert not tokenizer.adds_up(["One.", "Two."]) and not tokenizer.adds_up(["One. ", " Two."])


@pytest.mark.parametrize(
    "change",
    [
        lambda backend: backend.add_tokens(["of the"]),
        lambda backend: backend.add_tokens([AddedToken("<x>", rstrip=True)]),
        lambda backend: setattr(backend, "normalizer", normalizers.Strip()),
        lambda backend: setattr(backend, "pre_tokenizer", None),
        lambda backend: setattr(backend, "pre_tokenizer", pre_tokenizers.ByteLevel(add_prefix_space=True)),
        lambda backend: setattr(backend, "pre_tokenizer", pre_tokenizers.Metaspace()),
        lambda backend: setattr(backend, "pre_tokenizer", pre_tokenizers.Split(Regex(r"\w+ ?"), "isolated")),
    ],
)
def test_a_tokenizer_with_an_unknown_part_has_no_breaks(change):
    backend = Backend(BPE())
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    assert word_breaks(backend.to_str()) == " \n"
    change(backend)
    assert word_breaks(backend.to_str()) == ""


def _maker(tmp_path, tokenizer, **more):
    paragraphs = packaged("LICENSE").read_text().split("\n\n")
    records = (
        {
            "text": "\n\n".join(
                f"In part {n}.{k}, é: {' '.join(text.split())}" for k, text in enumerate(paragraphs[n::4])
            )
        }
        for n in range(4)
    )
    (tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, records)))
    config = {
        "tokenizer": tokenizer.name,
        "corpus": {"paths": [str(tmp_path / "texts.jsonl")], "repeat": True, "holdout": 0.01},
        "tasks": [{"name": name, "source": "corpus"} for name in ("needle", "ordinal_recall")],
        "splits": {"train": {"rows": 6, "lengths": ["6k"], "reserve": 600}},
    }
    maker, plans, _ = prepare(config | more, ())
    return maker, plans["train"]


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("GPT-2", {"format": {"chat": False, "question": "both"}}),
        ("Llama 3", {}),
        ("Qwen 2", {"chat_template": "{% for m in messages %}{{ m.content | replace('the', 'a') }}<s>{% endfor %}"}),
        (r"\w+ ?|\W", {}),
    ],
)
def test_rows_have_the_length_that_transformers_counts(tmp_path, name, more):
    tokenizer = saved(backend_of(name), tmp_path / "tokenizer")
    maker, slots = _maker(tmp_path, tokenizer, **more)
    for row in (make_row(maker, spec) for spec in slots):
        if row.is_chat:
            ids = maker.recipe.tokenizer.hf.apply_chat_template(row.prompt + row.completion)["input_ids"]
        else:
            ids = tokenizer.hf.encode(row.columns["prompt"] + row.columns["completion"])
        assert row.n_tokens == len(ids)


def test_most_of_a_row_is_not_encoded_and_a_changed_passage_is_not_believed(tmp_path, tokenizer, monkeypatch):
    maker, slots = _maker(tmp_path, tokenizer)
    encoded, count = [], Tokenizer.count
    monkeypatch.setattr(Tokenizer, "count", lambda self, text: encoded.append(len(text)) or count(self, text))
    row = next(make_row(maker, spec) for spec in slots if spec.task == 0)
    assert max(encoded) < len(row.prompt[0]["content"]) / 2
    passage = maker.recipe.corpus.passage(0)
    copies = replace(passage, text=passage.text.upper()), copy.deepcopy(passage), pickle.loads(pickle.dumps(passage))
    assert passage.indexed and not any(other.indexed for other in copies)
    passage.text = passage.text.upper()
    assert not passage.indexed


@given(
    blocks=st.lists(
        st.tuples(st.sampled_from([SentenceBlock, LineBlock, TurnBlock]), texts, st.floats(0, 1)), max_size=12
    )
)
def test_any_inserts_leave_the_count_exact(inserting, blocks):
    tokenizer, passage, assembler = inserting
    made = [kind(text, *[text] * (kind is TurnBlock), at, evidence=True) for kind, text, at in blocks]
    fitted = assembler.fit(Draft(iter([passage] * 9), "Read.", blocks=made, questions=[Question("What?", "a")]), 3000)
    row = fitted.formatted.columns
    assert fitted.n_tokens == len(tokenizer.hf.apply_chat_template(row["prompt"] + row["completion"])["input_ids"])
    for block, (_, text, _) in zip(made, blocks, strict=True):
        assert all(row["prompt"][n]["content"][start:end] == text for n, start, end in fitted.layout.locate(block))


@pytest.fixture(scope="module", params=["GPT-2", "Tekken"])
def inserting(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inserting")
    tokenizer = saved(backend_of(request.param), folder / "tokenizer")
    recipe = _maker(folder, tokenizer)[0].recipe
    groups = wording_of(Needle, recipe.wording)
    writer, formatter = QuestionWriter(Needle, groups, worked=False), Formatter(recipe.style, has_reasoning=False)
    return tokenizer, recipe.corpus.passage(0), Assembler(tokenizer, writer, Markers(groups), formatter)
