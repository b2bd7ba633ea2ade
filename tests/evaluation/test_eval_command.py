import json

import pytest
from evaluation.suite import gold, mixed_replies
from inference.fault_server import Says, Status

import longgen
from longgen.core.model import ModelOptions, Request
from longgen.models.client import ModelClient

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def run(suite, oracle, tmp_path, cli):
    def run(*flags, out="results"):
        served = ("--model", "teacher", "--base-url", oracle.url)
        done = cli("eval", suite, *served, "--out", tmp_path / out, "--json", *flags)
        return done, json.loads(done.stdout or "null")

    return run


def test_whole_prompts_go_out_and_raw_replies_are_kept(run, oracle, suite, rows, tmp_path):
    oracle.replies = mixed_replies(rows) | {rows[0]["id"]: Says(f"<think>{gold(rows[0])}", "length")}
    done, result = run()
    assert done.returncode == 0
    assert sorted(map(str, (body["messages"] for body in oracle.seen))) == sorted(str(row["prompt"]) for row in rows)
    assert {(body["temperature"], body["max_tokens"]) for body in oracle.seen} == {(0, 256)}
    saved = [json.loads(line) for line in (tmp_path / "results/predictions.jsonl").read_text().splitlines()]
    assert [line["prediction"] for line in saved] == [getattr(r, "content", r) for r in oracle.replies.values()]
    assert 0.3 < result["score"] < 0.6 and result["statuses"]["truncated"] == 1
    again = longgen.score(suite, tmp_path / "results")
    assert again == {key: result[key] for key in again}


def test_rows_too_long_are_not_sent_and_a_larger_window_sends_only_those(run, oracle):
    done, result = run("--window", "3k")
    assert (done.returncode, len(oracle.seen)) == (0, 36)
    assert result["lengths"]["4k"]["statuses"] == {"too_long": 18}
    assert result["score"] == pytest.approx(2 / 3)
    assert "18 too long" in done.stderr
    _, result = run()
    assert (result["score"], len(oracle.seen), result["usage"]["cached"]) == (1, 54, 36)


def test_a_run_with_no_row_sent_can_be_repeated(run):
    assert run("--window", "1k")[1]["statuses"] == {"too_long": 54}
    assert run()[1]["score"] == 1


def test_a_failed_row_is_reported_and_asked_again(run, oracle, rows):
    oracle.replies[rows[3]["id"]] = Status(500)
    done, result = run("--set", "retries=0")
    assert (done.returncode, result["statuses"]) == (1, {"ok": 53, "error": 1})
    oracle.replies[rows[3]["id"]] = gold(rows[3])
    done, result = run()
    assert (done.returncode, result["score"], result["usage"]["requests"]) == (0, 1, 1)


def test_another_folder_never_reuses_replies(run, oracle):
    """The server may hold a new checkpoint under the old name."""
    assert run()[1]["score"] == 1
    oracle.replies = dict.fromkeys(oracle.replies, "")
    assert run(out="second")[1]["score"] == 0


def test_no_context_sends_the_question_without_documents(run, oracle, rows):
    _, result = run("--no-context")
    sent = [body["messages"][0]["content"] for body in oracle.seen]
    assert result["name"] == "teacher (no context)" and result["score"] < 0.2
    for row in rows:
        assert any(text.endswith(row["prompt"][-1]["content"][-60:]) for text in sent)
        for span in row["evidence"]:
            evidence = row["prompt"][span["message"]]["content"][span["start"] : span["end"]]
            assert not any(evidence in text for text in sent)
    done, _ = run()
    assert done.returncode == 2 and "--overwrite" in done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--split", "tset"], "Did you mean 'test'"),
        (["--share", "85"], "fraction"),
        (["--max-tokens", "0"], "max_tokens"),
        (["--set", "sees=evidence"], "no effect"),
        (["--backend", "transformers"], "base_url"),
    ],
)
def test_bad_flags(run, oracle, flags, message):
    done, _ = run(*flags)
    assert (done.returncode, oracle.seen) == (2, []) and message in done.stderr


def test_a_model_that_does_not_load_leaves_the_folder_free(run, suite, tmp_path, cli):
    (tmp_path / "empty").mkdir()
    done = cli("eval", suite, "--model", tmp_path / "empty", "--backend", "transformers", "--out", tmp_path / "results")
    assert done.returncode == 2 and "Cannot load the model" in done.stderr
    assert run()[0].returncode == 0


def test_a_real_model_through_transformers(tokenizer, tmp_path):
    question = "What is the capital of France? Reply with one word."
    options = ModelOptions(name=SMOL, backend="transformers", cache=str(tmp_path))
    requests = [
        Request.of(question, 16, greedy=True),
        Request.of(question, 1, greedy=True),
        Request.of("word " * 8190, 16),
        *(Request.of("Invent a name for a cat.", 6, attempt=n) for n in range(3)),
    ]
    with ModelClient(options, tokenizer) as teacher:
        whole, cut, long, *sampled = teacher.ask(requests)
    assert "Paris" in whole.text and "<|im_end|>" not in whole.text and whole.finish_reason == "stop"
    assert whole.prompt_tokens == tokenizer.count_chat(requests[0].messages, generation_prompt=True)
    assert (cut.finish_reason, cut.completion_tokens) == ("length", 1)
    assert long.error == "too_long" and "8,192" in long.detail
    assert len({reply.text for reply in sampled}) > 1
