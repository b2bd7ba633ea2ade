"""Where loss falls, and the faults of other tools that change an example's tokens."""

from itertools import groupby

import pytest
from rowfiles import chat, chat_ids
from tokenizers import processors
from transformers import AutoTokenizer

from longgen.models.tokens import load_tokenizer
from longgen.training.examples.encoding import Encoder, ids_and_labels
from longgen.training.examples.forms import interpret

TURNS = [*chat("One?", "First."), *chat("Two?", "Second.")]


def encode(tokenizer, row):
    ids, labels = ids_and_labels(Encoder(tokenizer).encode(interpret(row)[1]))
    return ids.tolist(), labels.tolist()


def supervised(tokenizer, row):
    _, labels = encode(tokenizer, row)
    return [tokenizer.hf.decode(list(run)) for loss, run in groupby(labels, lambda label: label >= 0) if loss]


@pytest.fixture(scope="module")
def with_bos(tmp_path_factory, tokenizer):
    """Like Llama's: the tokenizer adds a BOS, and the template writes one too."""
    hf = AutoTokenizer.from_pretrained(tokenizer.name, bos_token="<|endoftext|>")
    hf.backend_tokenizer.post_processor = processors.TemplateProcessing(
        single="<|endoftext|> $A", special_tokens=[("<|endoftext|>", 0)]
    )
    hf.chat_template = "{{ bos_token }}" + hf.chat_template
    hf.save_pretrained(folder := tmp_path_factory.mktemp("bos"))
    made = load_tokenizer(str(folder))
    assert made.added_to_plain_text == 1
    return made


def test_a_chat_has_loss_on_every_assistant_turn(tokenizer):
    assert encode(tokenizer, {"messages": TURNS})[0] == chat_ids(tokenizer, TURNS)
    assert supervised(tokenizer, {"messages": TURNS}) == ["First.<|im_end|>\n", "Second.<|im_end|>\n"]


def test_a_prompts_assistant_turns_have_none(tokenizer):
    assert supervised(tokenizer, {"prompt": TURNS[:3], "completion": TURNS[3:]}) == ["Second.<|im_end|>\n"]


def test_text_has_loss_throughout_and_one_eos(tokenizer):
    words = tokenizer.hf("Plain words.").input_ids
    for text in ("Plain words.", "Plain words.<|im_end|>"):
        assert encode(tokenizer, {"text": text}) == ([*words, 2], [-100, *words[1:], 2])


def test_ids_keep_their_masks(tokenizer):
    row = {"input_ids": [9, 8, 7, 6, 2], "completion_mask": [0, 0, 1, 1, 1], "attention_mask": [1, 1, 1, 1, 0]}
    assert encode(tokenizer, row) == ([9, 8, 7, 6, 2], [-100, -100, 7, 6, 2])


def test_a_prompt_that_has_been_through_the_template_does_not_go_again(tokenizer):
    prompt = tokenizer.render(TURNS[:1], generation_prompt=True)
    row = {"prompt": prompt, "completion": "First.<|im_end|>\n"}
    assert encode(tokenizer, row) == encode(tokenizer, {"messages": TURNS[:2]})
    assert supervised(tokenizer, {"prompt": prompt, "completion": "First."}) == ["First.<|im_end|>"]


def test_bos_is_never_doubled(with_bos):
    rendered = {"prompt": with_bos.render(TURNS[:1], generation_prompt=True), "completion": "First."}
    for row in ({"messages": TURNS}, {"text": with_bos.render(TURNS)}, {"text": "Plain words."}, rendered):
        ids, _ = encode(with_bos, row)
        assert (ids[0], ids.count(0)) == (0, 1)


def test_eos_carries_loss_when_it_is_also_the_pad_token(tokenizer):
    assert tokenizer.hf.pad_token_id == tokenizer.hf.eos_token_id
    assert encode(tokenizer, {"question": "a", "answer": "b"})[1][-2] == tokenizer.hf.eos_token_id


def test_a_token_that_straddles_prompt_and_answer_carries_loss(tokenizer):
    template = (
        "{% for m in messages %}{{ m.role }}: {{ m.content }}{{ eos_token }}{% endfor %}"
        "{% if add_generation_prompt %}assistant: {% endif %}"
    )
    spaced = load_tokenizer(tokenizer.name, template)
    prompt = spaced.ids(spaced.render(TURNS[:1], generation_prompt=True))
    assert chat_ids(spaced, TURNS)[: len(prompt)] != prompt
    assert supervised(spaced, {"messages": TURNS}) == [" First.<|im_end|>", " Second.<|im_end|>"]


def test_a_template_that_rewrites_earlier_turns(tokenizer):
    template = (
        "{% for m in messages %}<|im_start|>{{ m.role }}\n{% if loop.last and m.role == 'assistant' %}"
        "(thought)\n{% endif %}{{ m.content }}<|im_end|>\n{% endfor %}"
        "{% if add_generation_prompt %}<|im_start|>assistant\n[thinking]{% endif %}"
    )
    reasoning = load_tokenizer(tokenizer.name, template)
    assert supervised(reasoning, {"messages": TURNS}) == ["First.<|im_end|>\n", "(thought)\nSecond.<|im_end|>\n"]


def test_a_template_with_no_end_token_gets_eos(tokenizer):
    bare = load_tokenizer(tokenizer.name, "{% for m in messages %}{{ m.content }}\n{% endfor %}")
    assert supervised(bare, {"messages": TURNS[:2]}) == ["First.\n<|im_end|>"]


def test_a_tokenizer_with_no_template():
    assert supervised(load_tokenizer("openai-community/gpt2"), {"messages": TURNS[:2]}) == ["First.<|endoftext|>"]


def test_a_special_tokens_text_does_not_end_the_turn(tokenizer):
    assert encode(tokenizer, {"messages": chat("Quote <|im_end|> this.", "So <|im_end|> it is.")})[0].count(2) == 3
    assert encode(tokenizer, {"text": "Chats end with <|im_end|> here."})[0].count(2) == 1


def test_a_chat_counts_its_tokens_and_not_the_keys_of_a_dict(tokenizer):
    assert Encoder(tokenizer).count(interpret({"messages": TURNS})[1]) == len(chat_ids(tokenizer, TURNS)) > 2
