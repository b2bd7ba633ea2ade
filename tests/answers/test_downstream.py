"""`eval`, `score`, the rewards, the exports and `pack`, on rows whose answers are prose or JSON."""

import json
import re
import runpy
from importlib.resources import files

import datasets
import pyarrow.parquet as pq
import pytest
from inference.fault_server import Says
from inference.scripts import NEEDLE, needle_in
from making import all_rows

import longgen
from longgen.core.rows import Row

TASKS = [
    NEEDLE,
    {"name": "quote", "per_context": 2},
    {"name": "mentions", "worked": True},
    {"name": "digest", "forms": ["facts"]},
    {"name": "reconciliation"},
    {"name": "ordinal_recall"},
]
THINKS = {"chat_template": (files("trl") / "chat_templates" / "qwen3.jinja").read_text("utf-8")}
FORMATS = {
    "prose": {"format": {"answer": "prose"}},
    "json": {"format": {"answer": "json"}},
    "prose as plain text": {"format": {"answer": "prose", "chat": False}},
    "prose after thinking": {"format": {"answer": "prose", "reasoning": "think"}, **THINKS},
    "json after thinking": {"format": {"answer": "json", "reasoning": "think"}, **THINKS},
}


@pytest.fixture(scope="module", params=FORMATS)
def made(request, tmp_path_factory):
    out, size = tmp_path_factory.mktemp("answers"), {"rows": 6, "lengths": ["4k"]}
    splits = {"train": size, "test": {**size, "reserve": 1024}}
    longgen.generate({"tasks": TASKS, "splits": splits, **FORMATS[request.param]}, out=out, workers=1)
    return out, [Row(row) for row in all_rows(out) if row["id"].startswith("test")]


def hedged(row):
    """The row's completion with a second guess at every answer."""
    if row.reply.startswith("{"):
        return json.dumps({key: [value, "Atlantis", 999] for key, value in json.loads(row.reply).items()})
    return re.sub(r"(\*\*.+?\*\*)", r"\1 or **999**", row.reply) + "\n\nNone of these is true." * (
        "**" not in row.reply
    )


def test_it_verifies(made):
    assert longgen.verify(made[0])["ok"]


def test_the_rewards_of_trl_and_verl(made, tmp_path):
    data, rows = made
    longgen.export(data, format="verl", out=tmp_path)
    truths = [line["ground_truth"] for line in pq.read_table(tmp_path / "test.parquet")["reward_model"].to_pylist()]
    alone = runpy.run_path(str(tmp_path / "reward.py"))["compute_score"]
    columns = {name: [row.columns[name] for row in rows] for name in rows[0].columns}
    for replies, is_right in (([row.reply for row in rows], True), (list(map(hedged, rows)), False)):
        rewards = longgen.reward(replies, **columns)
        assert [reward == 1 for reward in rewards] == [is_right] * len(rows)
        for score in (alone, longgen.compute_score):
            assert [score("", reply, truth) for reply, truth in zip(replies, truths, strict=True)] == rewards


def test_eval_and_score(made, serve, tmp_path):
    data, rows = made

    def learnt(body):
        sent = body.get("prompt") or "\n".join(message["content"] for message in body["messages"])
        return Says(next(row.reply for row in rows if row.question in sent))

    result = longgen.eval(data, model="learnt", base_url=serve(learnt).url, out=tmp_path / "eval")
    assert result["score"] == 1
    file = tmp_path / "hedged.jsonl"
    file.write_text("".join(json.dumps({"id": row.id, "output": hedged(row)}) + "\n" for row in rows))
    assert longgen.score(data, file)["score"] < 0.2


def test_pack_puts_the_loss_on_the_whole_completion_and_on_nothing_else(made, tmp_path, tokenizer):
    longgen.pack(made[0], window=8192, out=tmp_path / "packed")
    rows = {row["id"]: Row(row) for row in all_rows(made[0])}
    for pack in datasets.load_from_disk(tmp_path / "packed")["train"]:
        start = 0
        for name, length in zip(pack["source_ids"], pack["seq_lengths"], strict=True):
            labels, row, start = pack["labels"][start : start + length], rows[name], start + length
            learnt = tokenizer.hf.decode([label for label in labels if label != -100], skip_special_tokens=True)
            learnt = re.sub(r"</?think>", "", learnt)
            assert learnt.split() == f"{row.reasoning} {row.reply}".split()


def test_a_teachers_own_prose_is_kept_if_it_is_right(serve, tmp_path):
    server = serve(lambda body: Says(f"The note gives **{needle_in(body)}**."))
    model, splits = (
        {"name": "teacher", "base_url": server.url, "sees": "evidence"},
        {"train": {"rows": 2, "lengths": ["2k"], "reserve": 128}},
    )
    config = {
        "tasks": [{**NEEDLE, "answers": "model"}],
        "splits": splits,
        "model": model,
        "format": {"answer": "prose"},
    }
    longgen.generate(config, out=tmp_path / "out")
    assert longgen.verify(tmp_path / "out")["ok"]
    assert [Row(row).reply.startswith("The note gives **") for row in all_rows(tmp_path / "out")] == [True, True]
