import json

import pytest
from making import findings_for, make_rows
from real_text import answer_to, form_of

from longgen.core.documents import Passage
from longgen.index.names import find_names
from longgen.tasks.real_text.excerpts import Excerpt, lower_case
from longgen.tasks.real_text.terms import Term
from longgen.wording.files import load_wording
from longgen.wording.languages import Languages

ENGLISH = Languages(load_wording())["en"]
DOCUMENTS = [
    ("Ferries (2001-05-01)", "The boat left Oban for Leith."),
    ("Ports (1999-05-01)", "Fog lay over Oban all week, as it did over Mull."),
    ("Trade (2004-05-01)", "Grain comes through Leith, and the Obanites buy it."),
]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('Which documents mention "Oban"?', [1, 2]),
        ('Which documents mention "Skye"?', None),
        ('Which documents mention both "Oban" and "Leith"?', [1]),
        ('Which documents mention "Leith" but not "Oban"?', [3]),
        ('How many of the documents mention "Leith"?', 2),
        ('Of the documents that mention "Oban", which has the oldest date in its header?', 2),
        ('Of the documents that mention "Oban", which has the most recent date in its header?', 1),
        (
            "Put these in the order in which they first appear, reading the documents from the top: "
            '"Mull"; "Leith"; "Oban".',
            ["Oban", "Leith", "Mull"],
        ),
    ],
)
def test_the_proof_reads_each_form(question, answer):
    assert answer_to("mentions", DOCUMENTS, question) == answer


@pytest.mark.parametrize(
    ("text", "sure", "doubtful"),
    [
        ("They met Lincoln in May.", 1, 0),
        ("They met at the Lincoln Memorial in May.", 0, 1),
        ("They met Abraham Lincoln in May.", 0, 1),
        ("They met LINCOLN in May.", 0, 1),
        ("They met the Lincolns in May.", 0, 1),
        ("They met in May.", 0, 0),
    ],
)
def test_a_use_on_which_readers_could_differ_is_doubtful(text, sure, doubtful):
    uses = Term("Lincoln", ENGLISH).uses(Excerpt(Passage.whole("A", text)))
    assert (len(uses.sure), len(uses.doubtful)) == (sure, doubtful)


def test_a_name_with_a_dotted_capital_i_is_found():
    term = Term("İzmir", ENGLISH)
    assert term.uses(Excerpt(Passage.whole("A", "They met in İzmir in May."))) == ([12], [])
    assert term.is_in_title("Port of İzmir")


@pytest.mark.parametrize("rare", ["", "café – 3°", "École", "İ", "ΟΔΟΣ", "\u212a"])
def test_a_long_text_in_lower_case_keeps_its_offsets(rare):
    text = f"The Firth of Forth {rare} " * 30
    assert lower_case(text) == text.replace("İ", "i").lower() and len(lower_case(text)) == len(text)


def test_a_word_that_only_opens_a_sentence_is_no_name():
    found = find_names("Boats left early. Later they reached the Firth of Forth, not Foo.bar.", ENGLISH)
    assert [name for _, name in found] == ["Firth of Forth"]


@pytest.mark.parametrize("form", ["which", "both", "without", "count", "order", "earliest", "latest"])
def test_every_form_is_asked_and_proved(form):
    rows = make_rows({"name": "mentions", "forms": [form]}, 2, ["8k"])
    findings_for(rows)
    assert {form_of(row) for row, _ in rows} == {form}


def test_an_absent_term_is_answered_with_none():
    rows = make_rows({"name": "mentions", "forms": ["which"], "unanswerable": 1}, 3, ["4k"])
    findings_for(rows)
    assert {(json.loads(row["answer"]), row["completion"][0]["content"][-12:]) for row, _ in rows} == {
        (None, "Answer: none")
    }
