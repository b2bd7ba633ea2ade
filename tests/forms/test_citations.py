"""`format.cite`: the reward for evidence, and what does not earn it."""

import json
import runpy

import pyarrow.parquet as pq
import pytest
from interleaved import Made, corpus_of
from making import PLANTED, SYNTHESIS
from real_text import ON_STRUCTURE, REAL_TEXT
from structured import STRUCTURED

import longgen
from longgen.scoring.cited_passages import citation_score, split_citations
from longgen.tasks.base.markers import markers_by_language
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.grading import score_gold
from longgen.wording.files import load_wording

FIRST, SECOND = "The lock opens at dawn on every weekday.", "Its keeper lives in the cottage by the weir."
SCORING = {"cite": {"heading": "Sources:", "none": "none", "passages": [[2, FIRST], [5, SECOND]]}}


def reward(row, reply):
    return longgen.reward([reply], **{name: [value] for name, value in row.columns.items()})[0]


@pytest.mark.parametrize(
    ("sources", "score"),
    [
        (f'Sources:\n[2] "{FIRST}"\n[5] "{SECOND}"', 1),
        ("**Sources:**\n\n- [Document 5]: “keeper lives in the cottage”\n- [2] opens at dawn on…", 1),
        (f'## Sources\n[2] "{FIRST}"', 2 / 3),
        (f'Sources: [2] "{FIRST}"\n[2] "{FIRST}"', 1 / 2),
        (f'Sources:\n[5] "{FIRST}"\n[2] "{SECOND}"', 0),
        (f'Sources:\n"{FIRST}"', 0),
        ('Sources:\n[2] "The"\n[5] "the weir"', 0),
        ("Sources: none", 0),
        (f'[2] "{FIRST}"', 0),
        (f'<think>Sources:\n[2] "{FIRST}"\n</think>', 0),
    ],
)
def test_a_list_of_sources_is_read_as_models_write_it(sources, score):
    assert citation_score(f"{sources}\n\nAnswer: dawn", SCORING) == pytest.approx(score)


def test_with_no_evidence_only_an_empty_list_is_right():
    scoring = {"cite": SCORING["cite"] | {"passages": []}}
    replies = ["Sources: none", "Sources:\n- None.", f'Sources:\n[2] "{FIRST}"', "No idea."]
    assert [citation_score(reply, scoring) for reply in replies] == [1, 1, 0, 0]
    assert split_citations("Sources: none\n\nAnswer: none", scoring) == ("Answer: none", [])


@pytest.mark.parametrize("name", [*ON_STRUCTURE, *REAL_TEXT, *STRUCTURED, *PLANTED, *SYNTHESIS])
@pytest.mark.parametrize("answer", ["line", "prose"])
def test_every_tasks_completion_earns_the_whole_reward(name, answer, tmp_path):
    task = {"name": name, "per_context": 1 + (answer == "prose"), "worked": answer == "line"}
    made = Made(task, corpus_of(name, tmp_path), 4, ["6k"], format={"cite": True, "answer": answer})
    for row in made.rows:
        assert not made.faults(row) and reward(row, row.reply) in (1, None)


def test_citing_everything_does_not_pay():
    made = Made({"name": "mentions"}, rows=8, lengths=["4k"], format={"cite": True}).proved()
    for row in (row for row in made.rows if len(row.evidence) > 1):
        answer, cited = split_citations(row.reply, row.gold.scoring)
        documents = Prompt.read(row.prompt, None, markers_by_language(load_wording())["en"]).documents
        whole = [(document.number, " ".join(document.text.split())) for document in documents]
        sentences = [(number, sentence) for number, text in whole for sentence in text.split(". ")]

        def earned(citations, answer=answer, row=row):
            return reward(row, "\n".join(["Sources:", *(f'[{n}] "{text}"' for n, text in citations), "", answer]))

        assert reward(row, answer) == 0.5 and score_gold(row.gold, answer).value == 1
        assert earned(cited) == 1 and earned(cited, "Answer: 98765") == pytest.approx(0.05)
        for everything in (whole, sentences, [*cited[:1], *whole], [*cited[:1] * 100, *sentences]):
            assert earned(everything) < earned(cited[:1])


def test_verify_finds_a_false_citation_and_a_false_passage():
    made = Made({"name": "quote"}, rows=1, format={"cite": True}).proved()
    [row] = made.rows
    assert "sources score 0.00" in made.faults(row.with_reply(row.reply.replace("\n[", "\n[9", 9)))["quotes"][0]
    meta = json.loads(row.columns["meta"])
    meta["scoring"]["cite"]["passages"].append([1, FIRST])
    assert "no evidence in document 1" in made.faults(row.updated(meta=json.dumps(meta)))["quotes"][0]


def test_verls_reward_scores_the_citations_too(tmp_path):
    config = {"tasks": ["quote"], "format": {"cite": True}, "splits": {"train": {"rows": 1, "lengths": ["4k"]}}}
    longgen.generate(config, out=tmp_path / "d")
    longgen.export(tmp_path / "d", format="verl", out=tmp_path / "verl")
    truth = pq.read_table(tmp_path / "verl/train.parquet").to_pylist()[0]["reward_model"]["ground_truth"]
    reply = Made("quote", rows=1, lengths=["4k"], format={"cite": True}).rows[0].reply
    for score in (runpy.run_path(str(tmp_path / "verl/reward.py"))["compute_score"], longgen.compute_score):
        assert [score("", text, truth) for text in (reply, reply.rpartition("\n")[2])] == [1, 0.5]
