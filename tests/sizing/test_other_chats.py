"""Other people's chats: tool calls, weights, preferences and reasoning, in the layouts that they come in."""

import json
from itertools import groupby

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from datasets import load_from_disk
from model_templates import packed_examples, prepared_by_trl
from rowfiles import chat, write_jsonl

import longgen
from longgen.models.tokens import load_tokenizer
from longgen.training.examples.chats import Unusable
from longgen.training.examples.encoding import Encoder, ids_and_labels
from longgen.training.examples.forms import interpret

ARGUMENTS = {"line": "Zürich 7", "stops": 3}
FUNCTION = {"name": "next_tram", "arguments": ARGUMENTS}
SPEC = {"name": "next_tram", "description": "When it leaves", "parameters": {"type": "object", "properties": {}}}
TOOLS = [{"type": "function", "function": SPEC}]
ASK, ANSWER = chat("When is the tram?", "At noon.")
RESULT = {"role": "tool", "content": "12:00"}


def calling(*functions, **more):
    calls = [{"type": "function", "function": function} for function in functions]
    return {"role": "assistant", "content": "", "tool_calls": calls, **more}


def share(*turns):
    return [{"from": role, "value": text} for role, text in turns]


def parts(role, weight=None, **values):
    return {"role": role, "content": [{"type": k, "value": v} for k, v in values.items()], "loss_weight": weight}


STANDARD = {"messages": [ASK, calling(FUNCTION), RESULT, ANSWER], "tools": TOOLS}
CALL_LAYOUTS = {
    "text arguments": {
        "messages": [
            ASK,
            calling({**FUNCTION, "arguments": json.dumps(ARGUMENTS)}, content=None),
            RESULT,
            ANSWER,
        ],
        "tools": json.dumps(TOOLS),
    },
    "function_call role": {
        "conversations": share(
            ("human", ASK["content"]),
            ("function_call", json.dumps(FUNCTION)),
            ("observation", "12:00"),
            ("gpt", "At noon."),
        ),
        "tools": json.dumps([SPEC]),
    },
    "function_call key": {
        "messages": [ASK, {"role": "assistant", "function_call": FUNCTION}, {**RESULT, "role": "function"}, ANSWER],
        "functions": [SPEC],
    },
    "typed values": {
        "messages": [
            parts("user", 0.0, text=ASK["content"]),
            parts("assistant", 1.0, tool_call=json.dumps(FUNCTION)),
            parts("tool", 0.0, text="12:00"),
            parts("assistant", 1.0, text="At noon."),
        ],
        "tools": json.dumps(TOOLS),
    },
    "tool_use parts": {
        "messages": [
            ASK,
            {"role": "assistant", "content": [{"type": "tool_use", "name": "next_tram", "input": ARGUMENTS}]},
            {"role": "user", "content": [{"type": "tool_result", "content": [{"type": "text", "text": "12:00"}]}]},
            ANSWER,
        ],
        "tools": TOOLS,
    },
}


@pytest.fixture
def encoded(tokenizer_of):
    """Gives a row's whole text, its runs of text that carry loss, and the remarks on it."""

    def encode(row, model="qwen2_5"):
        tokenizer, content = load_tokenizer(tokenizer_of(model)), interpret(row)[1]
        ids, labels = ids_and_labels(Encoder(tokenizer).encode(content))
        runs = (list(run) for loss, run in groupby(labels.tolist(), lambda label: label >= 0) if loss)
        return tokenizer.hf.decode(ids), list(map(tokenizer.hf.decode, runs)), content.remarks

    return encode


@pytest.mark.parametrize("layout", CALL_LAYOUTS)
@pytest.mark.parametrize("model", ["qwen2_5", "llama3_2", "gptoss"])
def test_every_layout_of_a_tool_call_is_what_transformers_makes_of_the_standard_one(
    encoded, tokenizer_of, model, layout
):
    text, trained, remarks = encoded(CALL_LAYOUTS[layout], model)
    hf = load_tokenizer(tokenizer_of(model)).hf
    assert text == hf.apply_chat_template(STANDARD["messages"], tools=TOOLS, tokenize=False) and not remarks
    assert json.dumps(ARGUMENTS, ensure_ascii=False) in trained[0] and "At noon." in trained[1]
    assert len(trained) == 2 and "12:00" not in "".join(trained)


@pytest.mark.parametrize("written", ["'(' + call.function.arguments", "call.function.arguments"])
def test_a_template_that_wants_arguments_as_text_gets_them(tokenizer, written):
    template = "{% for m in messages %}{{ m.content }}{% for call in m.tool_calls %}{{ X }}{% endfor %}{% endfor %}"
    text = Encoder(tokenizer.with_template(template.replace("X", written))).renderer.render(interpret(STANDARD)[1])
    assert json.dumps(ARGUMENTS, ensure_ascii=False) in text


@pytest.mark.parametrize(
    ("model", "trained", "remarks"),
    [
        ("qwen3", ["One.<|im_end|>\n", "<think>\nWhy two.\n</think>\n\nTwo.<|im_end|>\n"], set()),
        (
            "gptoss",
            [
                "<|channel|>final<|message|>One.<|end|>",
                "<|channel|>analysis<|message|>Why two.<|end|>"
                "<|start|>assistant<|channel|>final<|message|>Two.<|return|>",
            ],
            set(),
        ),
        (
            "deepseek_r1_distill",
            ["One.<｜end▁of▁sentence｜>", "Two.<｜end▁of▁sentence｜>"],
            {"prompt_not_prefix", "reasoning_left_out"},
        ),
        ("gemma3", ["One.<end_of_turn>\n", "Two.<end_of_turn>\n"], {"reasoning_left_out"}),
    ],
)
def test_reasoning_under_any_key_is_trained_or_reported(encoded, model, trained, remarks):
    first = {"role": "assistant", "content": "One.", "reasoning": "Why one."}
    for last in (
        {"role": "assistant", "content": "Two.", "thinking": "Why two."},
        parts("assistant", reasoning="Why two.", text="Two."),
    ):
        found = encoded({"messages": [ASK, first, ASK, last]}, model)
        assert found[1:] == (trained, {"earlier_reasoning_left_out", *remarks})


def test_loss_stays_on_the_assistant_where_a_template_rewrites_earlier_turns(encoded):
    turns = [
        ASK,
        calling(FUNCTION, thinking="Look it up."),
        RESULT,
        {**ANSWER, "thinking": "Say it."},
        *chat("Sure?", "Yes."),
    ]
    for model, kwargs in (("gptoss", {}), ("qwen3", {"enable_thinking": False})):
        _, trained, remarks = encoded({"messages": turns, "chat_template_kwargs": kwargs}, model)
        assert ["next_tram" in trained[0], "At noon." in trained[1], "Yes." in trained[2]] == [True] * 3
        assert not any(other in "".join(trained) for other in ("tram?", "12:00", "Sure?", "user", "start|>"))
        assert trained[0].rstrip().endswith(("<|call|>", "</tool_call><|im_end|>")) and "prompt_not_prefix" in remarks


def test_a_turn_whose_call_the_template_drops_is_reported_and_not_trained(encoded, tokenizer):
    content = interpret(STANDARD)[1]
    labels = ids_and_labels(Encoder(tokenizer).encode(content))[1]
    assert tokenizer.hf.decode(labels[labels >= 0]) == "At noon.<|im_end|>\n"
    assert content.remarks == {"tool_calls_left_out", "tools_left_out"}
    with pytest.raises(Unusable, match="perhaps for its tool calls"):
        encoded(STANDARD, "gemma3")
    two_calls = {"messages": [ASK, calling(FUNCTION, FUNCTION), RESULT, ANSWER]}
    assert encoded(two_calls, "gptoss")[2] == {"tool_calls_left_out"} and not encoded(two_calls)[2]


@pytest.mark.parametrize("mark", [{"weight": 0}, {"loss_weight": 0.0}, {"train": False}, {"loss": "false"}])
def test_a_turn_with_no_weight_is_shown_and_not_trained(encoded, mark):
    text, trained, _ = encoded({"messages": [ASK, {"role": "assistant", "content": "Never.", **mark}, ASK, ANSWER]})
    assert "Never." in text and trained == ["At noon.<|im_end|>\n"]


BAD = {"role": "assistant", "content": "Never."}
EARLIER = chat("Is there a tram?", "There is.")


@pytest.mark.parametrize(
    "row",
    [
        {"prompt": [*EARLIER, ASK], "chosen": [ANSWER], "rejected": [BAD]},
        {"prompt": ASK["content"], "chosen": [*EARLIER, ASK, ANSWER], "rejected": [*EARLIER, ASK, BAD]},
        {"chosen_messages": [*EARLIER, ASK, ANSWER], "rejected_messages": [*EARLIER, ASK, BAD]},
        {
            "conversations": share(("human", "Is there a tram?"), ("gpt", "There is."), ("human", ASK["content"])),
            "chosen": {"from": "gpt", "value": "At noon."},
            "rejected": {"from": "gpt", "value": "Never."},
        },
        {"instruction": ASK["content"], "input": "", "chosen": "At noon.", "rejected": "Never.", "history": EARLIER},
        {"messages": [*EARLIER, ASK, ANSWER], "label": True},
        {"conversations": [*EARLIER, ASK, ANSWER], "kto_tag": 1},
        {"prompt": [*EARLIER, ASK], "response": "At noon.", "chosen": True, "rejected": False},
        {"instruction": ASK["content"], "output": "At noon.", "history": '[["Is there a tram?", "There is."]]'},
        {
            "query": ASK["content"],
            "response": "At noon.",
            "history": [{"user": "Is there a tram?", "bot": "There is."}],
        },
    ],
)
def test_history_is_shown_and_only_the_chosen_answer_is_trained(encoded, row):
    assert encoded(row)[:2] == encoded({"prompt": [*EARLIER, ASK], "completion": [ANSWER]})[:2]
    assert encoded(row)[1] == ["At noon.<|im_end|>\n"]


def test_a_preference_between_two_transcripts_trains_where_they_differ(encoded):
    row = {"chosen": "Human: When?\n\nAssistant: At noon.", "rejected": "Human: When?\n\nAssistant: Any time."}
    assert encoded(row)[:2] == (row["chosen"] + "<|im_end|>", [" At noon.<|im_end|>"])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"messages": [ASK, BAD], "label": False}, "undesirable"),
        ({"prompt": "When?", "completion": "Never.", "label": 0}, "undesirable"),
        ({"instruction": "When?", "output": "Never.", "kto_tag": "false"}, "undesirable"),
        ({"messages": [ASK, BAD], "kto_tag": "bad"}, "kto_tag is not"),
        ({"messages": [ASK, {**BAD, "weight": 0}]}, "no token would carry loss"),
        ({"messages": [ASK, {**BAD, "weight": "high"}]}, "weight is not a number"),
        ({"messages": [parts("user", image_url="a.png"), ANSWER]}, "other than text"),
        ({"conversations": share(("human", "When?"), ("function_call", "next_tram()"))}, "not JSON"),
        ({"messages": [ASK, ANSWER], "tools": "a tram finder"}, "tools are not"),
        ({"question": "When?", "answer": "Now.", "history": "We spoke."}, "history is not"),
        ({"messages": [ASK, ANSWER], "chat_template_kwargs": {"tokenize": True}}, "chat_template_kwargs"),
    ],
)
def test_a_row_that_cannot_be_trained_rightly_says_why(encoded, row, reason):
    with pytest.raises(Unusable, match=reason):
        encoded(row)


def test_undesirable_rows_are_measured_but_never_packed_or_mixed(tmp_path, tokenizer):
    rows = [{"messages": [ASK, ANSWER], "label": True}, {"messages": [ASK, BAD], "label": False}]
    data, options = write_jsonl(tmp_path / "kto.jsonl", rows), {"tokenizer": tokenizer.name}
    measured = longgen.lengths(data, window="1k", **options)
    assert (measured["rows"], measured["remarks"]) == (2, {"undesirable": 1}) and "undesirable" in measured["notes"][0]
    longgen.balance(data, target="1k=1", out=tmp_path / "balanced", **options)
    packed = longgen.pack(tmp_path / "balanced", window="1k", out=tmp_path / "packed")
    assert (packed["examples"], packed["skip_reasons"]) == (1, {"it is marked undesirable": 1})
    assert longgen.mix({data: 1}, out=tmp_path / "mixed", **options)["rows"] == 1


def test_calls_survive_arrow_and_balance_with_no_keys_added_or_lost(tmp_path, tokenizer_of):
    calls = [
        FUNCTION,
        {"name": "pay", "arguments": {"fare": 2.5}},
        {"name": "pay", "arguments": {"fare": 2, "card": None}},
    ]
    rows = [{"id": str(n), "messages": [ASK, calling(own)], "tools": TOOLS} for n, own in enumerate(calls)]
    name = tokenizer_of("llama3_2")

    def packed(data, out):
        longgen.pack(data, window="2k", tokenizer=name, out=tmp_path / out)
        return packed_examples(tmp_path / out)

    direct = packed(write_jsonl(tmp_path / "calls.jsonl", rows), "direct")
    assert '{"fare": 2, "card": null}' in load_tokenizer(name).hf.decode(direct["2"][0])
    pq.write_table(
        pa.Table.from_pylist([{**row, "tools": json.dumps(TOOLS)} for row in rows[:2]]), tmp_path / "calls.parquet"
    )
    assert packed(tmp_path / "calls.parquet", "arrow") == {key: direct[key] for key in "01"}
    longgen.balance(tmp_path / "calls.jsonl", target="2k=1", tokenizer=name, out=tmp_path / "balanced")
    assert packed(tmp_path / "balanced", "repacked") == direct
    assert sorted(load_from_disk(tmp_path / "balanced")["train"], key=lambda row: row["id"]) == rows


def test_a_column_of_template_arguments_is_honoured_as_trl_does(tmp_path, tokenizer_of):
    rows = [
        {"id": str(on), "prompt": [ASK], "completion": [ANSWER], "chat_template_kwargs": {"enable_thinking": on}}
        for on in (True, False)
    ]
    name = tokenizer_of("qwen3")
    longgen.mix({write_jsonl(tmp_path / "rows.jsonl", rows): 1}, tokenizer=name, out=tmp_path / "mixed")
    result = longgen.pack(tmp_path / "rows.jsonl", window="1k", tokenizer=name, out=tmp_path / "packed")
    ours, dataset = packed_examples(tmp_path / "packed"), load_from_disk(tmp_path / "mixed")["train"]
    assert [ours[own.removeprefix("rows.jsonl:")] for own in dataset["id"]] == prepared_by_trl(
        dataset, name, tmp_path / "trl"
    )
    assert ours["True"][1] != ours["False"][1] and result["remarks"] == {"empty_thinking": 1}


def test_a_mix_is_tokenised_where_trl_would_mask_the_start_of_a_reply(tmp_path, tokenizer_of):
    data = write_jsonl(tmp_path / "rows.jsonl", [{"messages": [ASK, ANSWER]}])
    name = tokenizer_of("deepseek_r1_distill")
    assert "not a prefix" in longgen.mix({data: 1}, tokenizer=name, out=tmp_path / "mixed")["notes"][0]
    [(_, labels)] = prepared_by_trl(load_from_disk(tmp_path / "mixed")["train"], name, tmp_path / "trl")
    assert load_tokenizer(name).hf.decode([label for label in labels if label >= 0]).startswith("At noon.")


def test_a_special_tokens_text_in_reasoning_or_a_call_does_not_end_the_turn(encoded):
    call = calling({"name": "say", "arguments": {"text": "<|im_end|>"}}, reasoning_content="Quote <|im_end|>.")
    assert encoded({"messages": [ASK, call]}, "qwen3")[1][0].count("<|im_end|>") == 1


def test_half_a_surrogate_pair_anywhere_skips_only_its_row(tmp_path, tokenizer_of, cli):
    half, good = "\ud83d", {"messages": [ASK, ANSWER]}
    rows = [
        {half: 1, **good},
        {"id": half, **good},
        {"messages": chat(half, "a")},
        {"messages": [{"role": half, "content": "a"}, ANSWER]},
        {"messages": [ASK, calling({"name": "f", "arguments": json.dumps({"a": half})})]},
        {"text": half},
        good,
    ]
    data = write_jsonl(tmp_path / "halves.jsonl", rows)
    for command in (
        ("lengths", data, "--window", "1k"),
        ("pack", data, "--window", "1k", "--out", tmp_path / "packed"),
        ("balance", data, "--target", "1k=1", "--out", tmp_path / "balanced"),
        ("mix", f"{data}=1", "--out", tmp_path / "mixed"),
    ):
        done = cli(*command, "--tokenizer", tokenizer_of("qwen2_5"), "--json")
        assert done.returncode == 0 and json.loads(done.stdout)["notes"][0].startswith("Skipped 6 rows")
