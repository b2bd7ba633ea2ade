import json
import re
from pathlib import Path
from typing import get_args

import pytest
from making import findings_for, make_rows
from real_text import answer_to, form_of, transcripts

from longgen import InputError
from longgen.scoring.score import score_reply
from longgen.tasks.prose.speakers import SpeakersForm
from longgen.tasks.real_text.proof_tools import question_of

DOCUMENTS = [
    (
        "Monday",
        "Ann (Chair): We should start with the budget.\nBob: Yes.\nCy: The Budget is far too small for our plans.",
    ),
    ("Tuesday", "Dee: The budget again.\nBob: That budget, yes."),
    ("Monday", "Cy: My budget stands.\nBob: The budget will do.\nAnn: No more budgets.\nCy: Good."),
]
ON_MONDAY = 'In the transcript "Monday", '


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('as shown, who is the first to say "budget"?', "Ann"),
        ('as shown, who is the last to say "budget"?', "Bob"),
        ('as shown, who says "budget" in the greatest number of turns?', "Cy"),
        ('as shown, who says "budget"? Name everyone, in the order in which they first say it.', ["Ann", "Cy", "Bob"]),
        (
            'someone says: "We should start with the budget." '
            "After that turn, who is the next to speak eight words or more in one turn?",
            "Cy",
        ),
        (
            'as shown, what does "Cy" say in their last turn that has the word "budget"? '
            "Give the whole turn, without its label.",
            "My budget stands.",
        ),
    ],
)
def test_the_proof_reads_each_form_in_the_named_transcript_alone(question, answer):
    assert answer_to("speakers", DOCUMENTS, ON_MONDAY + question) == answer


@pytest.mark.parametrize(("reply", "score"), [("Ann", 1), ("Ann Lee (Chair, North)", 0), ("Ann (Chair, North)", 1)])
def test_a_speaker_may_be_named_with_the_role_in_their_label(reply, score):
    scoring = {"type": "speaker", "long_labels": {"Ann (Chair, North)": "Ann"}}
    assert score_reply(f"Answer: {reply}", "Ann", scoring).value == score


def test_every_form_is_asked_and_proved(tmp_path):
    rows = make_rows({"name": "speakers", "forms": get_args(SpeakersForm)}, 12, ["8k"], corpus=transcripts(tmp_path))
    findings_for(rows)
    assert len({form_of(row) for row, _ in rows}) == 6


def test_prose_is_refused_with_what_would_suit():
    with pytest.raises(InputError, match="speakers needs transcripts, chats or threads"):
        make_rows("speakers", 1, ["4k"])


def test_a_word_that_is_also_used_in_the_possessive_is_not_asked_about(tmp_path):
    corpus = transcripts(tmp_path)
    asked = {json.loads(row["meta"])["subject"] for row, _ in make_rows("speakers", 20, ["4k"], corpus=corpus)}
    file = Path(corpus["paths"][0])
    file.write_text(re.sub(rf"\b({'|'.join(asked)})\.", r"\1's lot.", file.read_text()))
    for row, prompt in make_rows("speakers", 20, ["4k"], corpus=corpus):
        word, title = json.loads(row["meta"])["subject"], question_of(prompt)["title"]
        assert not any(f"{word}'s" in document.text for document in prompt.documents if document.title == title)
