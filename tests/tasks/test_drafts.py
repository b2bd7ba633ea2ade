"""Drafts with several questions, evidence inside blocks, and blocks that stretch."""

import copy
import json
import re
import sys

import pytest
from making import WORDS, all_rows, babble, score_row, tamper, write_corpus

import longgen
from longgen import DocumentBlock, Draft, Question, Task
from longgen.core.rows import Row
from longgen.generation.assembly.chat_style import ChatStyle
from longgen.generation.assembly.fit import Assembler
from longgen.generation.assembly.formatting import Formatter
from longgen.generation.assembly.questions import QuestionWriter
from longgen.tasks.base.markers import Markers
from longgen.tasks.registry import wording_of
from longgen.wording.files import load_wording


class FirstWords(Task):
    """Asks for the second word of three documents."""

    name, kind, sources = "first_words", "retrieval", ("corpus",)

    def draft(self, context):
        passages = context.stage.filler()
        blocks = longgen.spread(context.truth, [DocumentBlock(next(passages)) for _ in range(3)])
        questions = [self.ask(block) for block in blocks]
        return Draft(passages, context.opening(), blocks=blocks, questions=questions)

    def ask(self, block):
        start = re.match(r"The (\w+)", block.passage.text)
        return Question(
            f'Which word follows the first "The" in "{block.passage.title}"?',
            start[1],
            "text",
            [block.span(*start.span())],
        )

    @classmethod
    def derive(cls, prompt):
        title = prompt.question.split('"')[3]
        return next(document.text.split()[1] for document in prompt.documents if document.title == title)


class OneLongDocument(FirstWords):
    def draft(self, context):
        stage = context.documents
        block = DocumentBlock(stage.corpus.passage(stage.anchor), stretch=True)
        stage.taken.add(stage.anchor)
        return Draft(stage.filler(), context.opening(), blocks=[block], questions=[self.ask(block)])


@pytest.fixture
def generate(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "own_drafts", sys.modules[__name__])
    texts = [" ".join(f"The {babble(WORDS, 9, f'{d}-{n}')}." for n in range(150)) for d in range(20)]
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}

    def run(name, lengths=("2k",), **options):
        tasks, splits = [{"name": f"own_drafts:{name}", **options}], {"train": {"rows": 6, "lengths": list(lengths)}}
        longgen.generate({"tasks": tasks, "splits": splits, "corpus": corpus}, out=tmp_path / "out")
        report = longgen.verify(tmp_path / "out")
        assert report["ok"] and report["resolved"] == 6
        return all_rows(tmp_path / "out")

    return run


@pytest.mark.parametrize("worked", [False, True])
def test_each_of_several_questions_has_its_own_gold_evidence_and_score(generate, tmp_path, worked):
    rows = generate("FirstWords", worked=worked)
    for row in rows:
        one, two, three = json.loads(row["answer"])
        assert row["completion"][0]["content"].endswith(f"Answer 1: {one}\nAnswer 2: {two}\nAnswer 3: {three}")
        assert [question["evidence"] for question in json.loads(row["meta"])["questions"]] == [[0], [1], [2]]
        assert score_row(row, f"1. {one}\n2. nothing\n3. {three}").value == pytest.approx(2 / 3)
        assert score_row(row, f"**Answer 2:** {two}\n\nAnswer 3: {three}", "length").value == pytest.approx(1 / 3)

    replies = tmp_path / "replies.jsonl"
    lines = ({"id": row["id"], "prediction": f"Answer 1: {json.loads(row['answer'])[0]}"} for row in rows)
    replies.write_text("\n".join(map(json.dumps, lines)))
    result = longgen.score(tmp_path / "out", replies)
    different = {(question.text, question.gold.answer) for row in rows for question in Row(row).questions}
    assert (result["rows"], result["questions"], result["statuses"]) == (6, len(different), {"ok": 6, "unparsed": 12})
    assert result["score"] == pytest.approx(1 / 3) and result["high"] > 0.65  # six contexts, not eighteen questions

    tamper(
        tmp_path / "out",
        "train",
        lambda rows: rows[0].update(answer=json.dumps([*json.loads(rows[0]["answer"])[:2], "x"])),
    )
    assert longgen.verify(tmp_path / "out")["failed"] == {"answer": 1, "completion": 1, "spans": 1}


def test_a_block_stretches_to_the_length_before_any_filler_is_used(generate):
    used = {row["target_tokens"]: len(row["doc_ids"]) for row in generate("OneLongDocument", ["1k", "1500", "4k"])}
    assert used[1024] == used[1500] == 1 < used[4096]


def test_fitting_changes_no_block(tokenizer):
    filler = (longgen.Passage.whole(f"T{n}", f"The {babble(WORDS, 20, n)}.") for n in range(200))
    blocks = [longgen.SentenceBlock("Late.", 0.9, evidence=True), longgen.LineBlock("Early.", 0.1)]
    draft = Draft(
        filler, "Read.", blocks=list(blocks), questions=[Question("Where?", lambda at: at.numbers[blocks[0]])]
    )
    before = list(map(repr, copy.copy(blocks)))
    groups = wording_of(FirstWords, load_wording())
    writer, formatter = QuestionWriter(FirstWords, groups, worked=False), Formatter(ChatStyle(), has_reasoning=False)
    fitted = Assembler(tokenizer, writer, Markers(groups), formatter).fit(draft, 1024)
    assert list(map(repr, draft.blocks)) == before
    assert "Late." in fitted.layout.documents[fitted.written.answers[0].answer - 1].text
