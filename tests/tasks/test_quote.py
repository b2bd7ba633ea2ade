import json
from dataclasses import replace

import numpy as np
import pytest
from making import findings_for, label_faults, make_rows, write_corpus
from real_text import answer_to, form_of

from longgen.core.documents import Passage
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.real_text.excerpts import Excerpt
from longgen.tasks.real_text.proof_tools import fills

DOCUMENTS = [
    ("Ferries", "The boat left Oban at dawn. It carried twelve crates. The crew was hired in Leith last spring."),
    ("Ports", "Fog lay over Oban all week. Nothing sailed. The Obanites stayed at home."),
    ("Trade", "Grain comes through Leith by rail. The mill was built by Duncan in May."),
    ("People", "Few remember Duncan now."),
]
CHAIN = (
    'Find the name that fills the blank in this sentence: "The crew was hired in ____ last spring." '
    "Exactly one other document uses that name. Go to it. "
)
HOP = 'There, take the name that comes right after "built by", and go to the only other document that uses it. '


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('One of the documents has this sentence: "The boat left ____ at dawn." What fills the blank?', "Oban"),
        ('Which document contains this sentence? "Nothing sailed."', 2),
        (
            'Go to mention number 2 of "Oban", counting through the documents from the top. '
            "What does the next sentence say?",
            "Nothing sailed.",
        ),
        (CHAIN + "Which document have you reached?", 3),
        (CHAIN + HOP + "Which document have you reached?", 4),
    ],
)
def test_the_proof_reads_each_form(question, answer):
    assert answer_to("quote", DOCUMENTS, question) == answer


def test_a_sentence_that_two_documents_have_has_no_source():
    with pytest.raises(Unsolvable, match="2 documents"):
        answer_to("quote", [*DOCUMENTS, DOCUMENTS[1]], 'Which document contains this sentence? "Nothing sailed."')


def test_a_blank_starts_at_the_nearest_of_several_short_openings():
    assert fills("The ____ sailed at dawn.", "The tide turned. The Hebrides sailed at dawn.") == ["Hebrides"]


def test_every_form_is_asked_and_proved():
    rows = make_rows("quote", 8, ["4k"])
    findings_for(rows)
    assert {form_of(row) for row, _ in rows} == {"blank", "source", "following", "chain"}


def test_a_chain_has_as_many_hops_as_asked():
    rows = make_rows({"name": "quote", "forms": ["chain"], "hops": 2}, 2, ["8k"])
    findings_for(rows)
    for row, prompt in rows:
        assert json.loads(row["meta"])["difficulty"]["hops"] == 2 and prompt.question.count("There, take") == 1


def test_evidence_holds_a_whole_name_although_the_text_was_cut_inside_it():
    text = "Home Secretary * George Goschen, Chancellor of the Exchequer * Lord Privy Seal"
    excerpt = Excerpt(replace(Passage.whole("Cabinet", text), cuts=np.array([14, 46, len(text)])))
    name = "Chancellor of the Exchequer"
    assert name not in excerpt.sentence_at(33).text and name in excerpt.quotation_at(33, name).text


def test_a_sentence_with_a_dotted_capital_i_is_asked_about_unless_another_document_has_it(tmp_path):
    def text(n):
        own = f"In the spring of that year, ferry number {n} was sold to İzmir for a very small sum."
        return f"{own} The harbour master then wrote to İstanbul about the state of the quay."

    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", map(text, range(300)))], "holdout": 0, "near_duplicates": 1}
    for row, prompt in make_rows({"name": "quote", "forms": ["source"]}, 4, ["2k"], corpus=corpus):
        assert "İzmir" in prompt.question and not label_faults(row, prompt)
