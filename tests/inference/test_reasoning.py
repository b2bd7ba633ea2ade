"""Reasoning teachers: their marks, their room to think, and the label of their answers."""

import json

import pytest
from inference.fault_server import Says, Status
from inference.scripts import NEEDLE, config, failures, needle_in, reasons, recount, rows_of

import longgen
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.reasoning import split_reasoning
from longgen.core.rows import Gold
from longgen.generation.teacher.completing import with_label
from longgen.models.client import ModelClient
from longgen.scoring.score import score_reply

FORMS = {
    "think": ("<think>\n", "\n</think>\n\n"),
    "mistral": ("[THINK]", "[/THINK]"),
    "gpt-oss": ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    "gpt-oss without special tokens": ("analysis", "assistantfinal"),
    "gemma": ("<|channel>thought\n", "<channel|>"),
}
THOUGHT = "First guess. Answer: 12\n\nNo, that is another key."


@pytest.mark.parametrize(("opens", "closes"), FORMS.values(), ids=FORMS)
def test_teachers_and_scorers_split_each_form_alike(opens, closes):
    def score(text, gold):
        return score_reply(text, gold, {"type": "number"})

    for text in (f"{opens}{THOUGHT}{closes}Answer: 59", f"{THOUGHT}{closes}Answer: 59"):
        reply = Reply(text, "stop")
        assert (reply.reasoning, reply.content, reply.failure) == (THOUGHT, "Answer: 59", None)
        assert (score(text, 59).value, score(text, 12).value) == (1, 0)
    assert split_reasoning(opens + THOUGHT) == (THOUGHT, None)
    assert score(opens + THOUGHT, 12).status == "truncated" and Reply(opens + THOUGHT).failure == "empty"


@pytest.mark.parametrize("text", ["analysis of the ledger", "analysis", "final report", "finalists: 3", "I think so."])
def test_a_reply_that_only_looks_like_a_channel_is_left_whole(text):
    assert split_reasoning(text) == ("", text)


def teacher(server, **model):
    task = {**NEEDLE, "answers": "model"}
    return config(server, task, rows=2, reserve=64, sees="evidence", tries=1, draws=1, **model)


def thinks(tokenizer, words=600):
    """A teacher that needs some tokens to think, and is cut where its budget ends."""

    def script(body):
        thought = "analysis" + "Hm " * words
        if tokenizer.count(thought) >= body["max_tokens"]:
            return Says(thought[: body["max_tokens"]], "length")
        return Says(f"{thought}assistantfinalAnswer: {needle_in(body)}")

    return script


def test_thinking_does_not_count_against_the_row(serve, tmp_path, tokenizer):
    server = serve(thinks(tokenizer), window=32768)
    assert longgen.generate(teacher(server, max_tokens=8192), out=tmp_path / "out")["ok"]
    assert {body["max_tokens"] for body in server.seen} == {8192}
    for row in rows_of(tmp_path / "out"):
        assert row["completion"][0]["content"].startswith("Answer: ")
        assert recount(row, tokenizer) == row["n_tokens"] <= 1024


def test_room_to_think_ends_at_the_window(serve, tmp_path, tokenizer):
    server = serve(thinks(tokenizer), window=600)
    assert reasons(teacher(server, max_tokens=8192), tmp_path / "out") == {"cut"}
    assert "while it was reasoning" in failures(tmp_path / "out")[0]["detail"]
    for body in server.seen:
        assert tokenizer.count_chat(body["messages"], generation_prompt=True) + body["max_tokens"] == 600


def test_a_server_that_hides_its_window_is_asked_again_for_the_reply_alone(serve, tmp_path):
    full = Status(400, '{"error": {"message": "This model\'s maximum context length is 900 tokens."}}')
    server = serve(lambda body: full if body["max_tokens"] > 500 else Says(needle_in(body)), window=None)
    assert longgen.generate(teacher(server), out=tmp_path / "out")["ok"]


def test_a_cut_reply_is_asked_again_with_more_room_and_a_whole_one_is_not(serve, tokenizer):
    server = serve(lambda body: Says("Done.", "stop" if body["messages"][0]["content"] == "short" else "length"))
    with ModelClient(ModelOptions(name="teacher", base_url=server.url), tokenizer) as client:
        for thinking in (0, 100, 100):
            client.ask([Request((("user", text),), 8, thinking_tokens=thinking) for text in ("short", "long")])
    assert (server.asked("short"), server.asked("long")) == (1, 2)


@pytest.mark.parametrize(
    "message",
    [
        {"reasoning": THOUGHT, "content": "59"},
        {"reasoning": None, "reasoning_content": THOUGHT, "content": "59"},
        {
            "content": [
                {"type": "thinking", "thinking": [{"type": "text", "text": THOUGHT}]},
                {"type": "text", "text": "59"},
            ]
        },
    ],
)
def test_reasoning_that_a_server_has_separated_is_kept(serve, tokenizer, message):
    server = serve(lambda _: Status(200, json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]})))
    with ModelClient(ModelOptions(name="teacher", base_url=server.url), tokenizer) as client:
        for _ in ("from the server", "from the cache"):
            [reply] = client.ask([Request.of("How many?", 8)])
            assert (reply.reasoning, reply.content) == (THOUGHT, "59")
    assert len(server.seen) == 1


def reciting_model(folder, tokenizer, pieces, opening=""):
    """Save a real model whose weights make it follow each token with the next of `pieces`, and then stop."""
    import torch
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

    hf = AutoTokenizer.from_pretrained(tokenizer.name)
    hf.add_tokens([piece for piece in pieces if piece[0] in "<["], special_tokens=True)
    hf.add_tokens([piece for piece in pieces if piece[0] not in "<["])
    hf.chat_template = "{{ messages[0].content }}<|im_start|>" + opening + "{# keeps a last newline #}"
    chain = [hf.encode("<|im_start|>" + opening)[-1], *hf.convert_tokens_to_ids(pieces), hf.eos_token_id]
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 0, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(hf), eos_token_id=hf.eos_token_id, **sizes))
    with torch.no_grad():
        model.lm_head.weight.zero_()
        for n in range(len(chain) - 1):
            model.model.embed_tokens.weight[chain[n]] = model.lm_head.weight[chain[n + 1]] = torch.eye(16)[n]
    model.save_pretrained(folder)
    hf.save_pretrained(folder)
    return ModelOptions(name=str(folder), backend="transformers", temperature=0)


@pytest.mark.parametrize(("opens", "closes"), [("[THINK]", "[/THINK]"), ("<|channel>", "<channel|>")])
def test_transformers_keeps_marks_that_are_special_tokens(tmp_path, tokenizer, opens, closes):
    options = reciting_model(tmp_path / "m", tokenizer, [opens, "Maybe 12.", closes, "<pad>", "Answer: 59"])
    with ModelClient(options, tokenizer) as client:
        roomy, cut = client.ask([Request((("user", "Hi"),), 2, thinking_tokens=n) for n in (8, 0)])
    assert (roomy.reasoning, roomy.content, roomy.failure) == ("Maybe 12.", "Answer: 59", None)
    assert (cut.reasoning, cut.content, cut.failure) == ("Maybe 12.", "", "cut")


def test_a_reply_cut_inside_a_block_that_the_template_opened_scores_nothing(tmp_path, tokenizer):
    options = reciting_model(tmp_path / "m", tokenizer, ["Answer: 12\n\nNo.", "</think>", "Answer: 59"], "<think>\n")
    with ModelClient(options, tokenizer) as client:
        whole, cut = client.ask([Request.of("Hi", 8), Request.of("Hi", 1)])
    assert whole.content == "Answer: 59"
    assert score_reply(cut.text, 12, {"type": "number"}, finish_reason="length").status == "truncated"


NUMBER = {"type": "number"}
GERMAN = NUMBER | {"labels": {"answer_label": "Antwort", "not_stated": "nicht angegeben", "none": "keine"}}


@pytest.mark.parametrize(
    ("answer", "scoring", "reply", "stored"),
    [
        (59, GERMAN, "59", "Antwort: 59"),
        (59, GERMAN, "Gefunden. **Answer:** 59", "Gefunden.\nAntwort: 59"),
        (59, NUMBER, "word " * 70 + "59", None),
        (["a", "b"], {"type": "set"}, "I found two:\n- a\n- b", "I found two:\n\nAnswer: a; b"),
        (["A b.", "C d."], {"type": "sentences"}, "Two:\n- A b.\n- C d.", "Two:\nAnswer:\n- A b.\n- C d."),
        ("A summary.", {"type": "overlap"}, "A summary.", "A summary."),
        ([5, 9], {"type": "numbered", "parts": [NUMBER] * 2}, "1. 5\n2. 9", "Answer 1: 5\nAnswer 2: 9"),
    ],
)
def test_each_shape_of_answer_gets_the_label_that_its_prompt_asks_for(answer, scoring, reply, stored):
    assert with_label(reply, Gold("needle", answer, scoring)) == stored
