"""What a model is given for each question of a test row."""

import pytest

import longgen
from longgen.evaluation.ablation.question_sets import QuestionSet
from longgen.tasks.grading import gold_text
from longgen.training.examples.encoding import Encoder


def posed_rows(folder, tokenizer, task, **config):
    splits = {"test": {"rows": 3, "lengths": ["4k"], "reserve": "1k"}}
    longgen.generate({"tokenizer": tokenizer, "tasks": [task], "splits": splits, **config}, out=folder)
    test = QuestionSet(folder, None, None)
    encoder = Encoder(test.dataset.tokenizer())
    return [(row, test.pose(row, encoder)) for row in test.rows()], lambda ids: encoder.tokenizer.hf.decode(
        ids.tolist()
    )


@pytest.mark.parametrize(
    ("template", "config", "lead"),
    [
        ("llama3_2", {}, "Answer:"),
        ("qwen3", {"format": {"question": "both", "system": "Be brief."}}, "Answer:"),
        ("gptoss", {}, "<|channel|>final<|message|>Answer:"),
        ("mistral", {"format": {"chat": False}}, ""),
    ],
)
def test_each_question_is_asked_alone_and_only_its_answer_counts(tmp_path, tokenizer_of, template, config, lead):
    task = {"name": "needle", "source": "world", "per_context": 3, "unanswerable": 0}
    rows, text = posed_rows(tmp_path, str(tokenizer_of(template)), task, **config)
    for row, posed in rows:
        for stored, question in zip(row.questions, posed.questions, strict=True):
            prompt, (reply, label) = text(question.whole.prompt), (question.whole.reply, question.whole.label)
            assert [own.text in prompt for own in row.questions] == [own is stored for own in row.questions]
            assert "Answer 1" not in prompt and 'End with a line "Answer: <your answer>".' in prompt
            assert (text(reply[:label]), text(reply[label:])) == (lead, f" {stored.gold.answer}")
            assert stored.gold.answer in prompt and stored.gold.answer not in text(question.replaced.prompt)
            assert len(text(question.replaced.prompt)) == len(prompt)


def test_worked_steps_do_not_give_the_answer_away(tmp_path, model):
    rows, text = posed_rows(tmp_path, model, {"name": "multi_hop", "source": "world", "worked": True})
    assert all(text(own.questions[0].whole.reply) == f"Answer: {gold_text(row.gold)}" for row, own in rows)
    assert all(len(row.reply) > 100 for row, _ in rows)


def test_a_question_with_no_evidence_has_no_context_gain(tmp_path, model):
    rows, _ = posed_rows(tmp_path, model, {"name": "needle", "source": "world", "unanswerable": 1})
    assert [own.questions[0].replaced for _, own in rows] == [None] * 3
