"""`hidden_question`: the question lies at the end of a chain of keys."""

import json
import re
import sys

import pytest
from interleaved import Made, corpus_of
from making import PLANTED, SYNTHESIS
from real_text import ON_STRUCTURE, REAL_TEXT
from structured import STRUCTURED

from longgen import Draft, Question, Task


def links_of(row):
    lines = (line for turn in row.prompt for line in re.findall(r'(?m)^\{"[0-9a-f]{8}": .*\}$', turn["content"]))
    return {key: value for line in lines for key, value in json.loads(line).items()}


def chain_of(row):
    links, chain = links_of(row), re.findall("[0-9a-f]{8}", row.question)
    while chain[-1] in links:
        chain.append(links[chain[-1]])
    return chain


@pytest.fixture(scope="module")
def made():
    return Made({"name": "quote", "hidden_question": True}, rows=12).proved()


@pytest.mark.parametrize("name", [*ON_STRUCTURE, *REAL_TEXT, *STRUCTURED, *PLANTED, *SYNTHESIS])
def test_every_task_can_hide_its_question(name, tmp_path):
    made = Made({"name": name, "hidden_question": True}, corpus_of(name, tmp_path), 3, ["6k"], {"reserve": 512})
    for row in made.rows:
        assert not made.faults(row) and chain_of(row)[-1] == row.questions[0].text and len(chain_of(row)) == 5


@pytest.mark.parametrize("format", [{"question": "first"}, {"chat": False, "system": "Be exact."}, {"answer": "json"}])
def test_it_takes_any_format(format):
    Made({"name": "multi_hop", "hidden_question": True, "worked": True}, rows=3, format=format).proved()


def test_the_real_question_is_one_of_four_and_stands_anywhere_among_them(made):
    ranks = set()
    for row in made.rows:
        questions = [value for value in links_of(row).values() if " " in value]
        assert len(set(questions)) == 4 and row.questions[0].text not in row.question
        ranks.add(questions.index(row.questions[0].text))
    assert len(ranks) > 2


def test_the_proof_follows_the_chain(made):
    row = made.rows[0]
    links, chain, [turn] = links_of(row), chain_of(row), row.prompt
    decoy = next(key for key, value in links.items() if " " in value and key not in chain)
    astray = turn["content"].replace(f'"{chain[1]}": "{chain[2]}"', f'"{chain[1]}": "{decoy}"')
    faults = made.faults(row.updated(prompt=[{**turn, "content": astray}]))
    assert "which is not the question that it answers" in faults["order"][0]


class CountsLetters(Task):
    """A task that asks one question in a row, after the fit."""

    name, kind, sources = "counts_letters", "synthesis", ("corpus",)

    def draft(self, context):
        def ask(documents):
            letter = context.truth.choice("bcdfghkmpvw")
            return [Question(f"How often is there a {letter}?", sum(d.text.count(letter) for d in documents), "number")]

        return Draft(context.stage.filler(), "Read.", questions=ask)

    @classmethod
    def derive(cls, prompt):
        return sum(document.text.count(prompt.question.partition("?")[0][-1]) for document in prompt.documents)


def test_a_users_task_with_one_question_gets_decoys_from_other_draws(monkeypatch):
    monkeypatch.setitem(sys.modules, "own_counting", sys.modules[__name__])
    made = Made({"name": "own_counting:CountsLetters", "hidden_question": True}, rows=3, lengths=["4k"]).proved()
    assert all(len({value for value in links_of(row).values() if " " in value}) > 1 for row in made.rows)
