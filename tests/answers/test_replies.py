"""Replies in prose and JSON as models write them: the right ones earn full marks, and wrong or hedging ones do not."""

from typing import Any, NamedTuple

import pytest

from longgen.scoring.score import score_each, score_reply


class Case(NamedTuple):
    gold: Any
    answer_type: str
    asked: str
    right: list[str]
    wrong: list[str]


CASES = {
    "a code": Case(
        "KB-9355",
        "text",
        "What is the routing code of the Elephant lithograph?",
        [
            "The routing code is KB-9355.",
            "KB-9355",
            "It's **KB-9355** (Document 3).",
            "The routing code of the Elephant lithograph is KB-9355, according to Document 3.",
            "According to Document 3, the code is `KB-9355`.",
            "Answer: KB-9355",
            "Let me look. Document 3 has a note on it. So the code is KB-9355.",
            "The routing code is **KB-9355**. The Elephant etching has KB-1111, but that is another item.",
            "Sure! The code is KB-9355.",
            "## Answer\n\n**KB-9355**",
            "**Routing code:** KB-9355",
        ],
        [
            "The code is KB-9355 or KB-1111.",
            "It is **KB-9355** or **KB-1111**.",
            "It is **KB-9355**. It could also be KB-1111.",
            "It is not **KB-9355**.",
            "It is **KB-1111**. The text says “KB-9355”.",
            "It is **KB-9355**. It is **KB-1111**.",
            "It is **KB-9355**. Actually, it is **KB-1111**.",
            "It is **KB-9355**. Actually, it is KB-1111.",
            "It is **KB-9355**, KB-1111, KB-2222.",
            "It is **KB-9355** (or KB-1111).",
            "Candidates:\n- **KB-9355**\n- **KB-1111**",
            "Candidates:\n- KB-9355\n- KB-1111",
            "Maybe **KB-9355**.",
            "The documents do not say.",
            "I don't know whether it is **KB-9355**.",
            "**KB-9355** is not the code.",
            "It is either KB-1111 or **KB-9355**.",
            "It is **KB-9355**. Wait, that's wrong.",
            "It is **KB-9355**. The correct code is **KB-1111**.",
            "It is **KB-9355**. Correction: KB-1111.",
            "It is KB-1111, not **KB-9355**.",
            "It is **KB-9355** and also KB-1111.",
            "It might be **KB-9355**, but I am not sure.",
            "",
        ],
    ),
    "no answer": Case(
        None,
        "text",
        "What is the routing code of the Elephant lithograph?",
        [
            "The documents do not give a routing code for the Elephant lithograph.",
            "It is not stated.",
            "I couldn't find it. The Elephant etching has KB-1111, but that's another item.",
            "There is no information about that.",
            "**Not stated.**",
            "No routing code is given for the Elephant lithograph.",
        ],
        [
            "It is **KB-1111**.",
            "The documents do not say. It is probably **KB-1111**.",
            "The documents do not say, but my best guess is KB-1111.",
            "The documents do not say. The answer is KB-1111.",
            "It is KB-1111, or else it is not stated.",
            "It is KB-1111. The documents do not say more.",
            "The code is KB-1111, though the documents do not say why.",
            "The documents do not say. It is **KB-1111**.",
        ],
    ),
    "documents": Case(
        [3, 7],
        "documents",
        'Which documents mention "Apollo 11"? Include the documents\' numbers.',
        [
            "Documents 3 and 7 mention Apollo 11.",
            "It is in Documents **3** and **7**.",
            "**Document 3** and **Document 7**.",
            "Two documents mention it:\n\n- Document 3 (*Moon*)\n- Document 7 (*NASA in 1969*)",
            "Two documents mention it:\n\n- **Document 3**: “in 1969, 2 men”\n- **Document 7**: “Apollo 11”",
            "“Apollo 11” appears in documents 3 and 7. Document 9 only has “Apollo 13”.",
            "**Documents 3 and 7** mention it.",
            "3, 7",
            "**Two** documents mention it: Document 3 and Document 7.",
        ],
        [
            "Documents **3**, **7** and **11**.",
            "Documents 3, 7 and 9.",
            "Documents **3**, **7** and 9.",
            "Documents **3** and **7**, and possibly **9**.",
            "Documents 3 or 7.",
            "Documents 1 to 20.",
            "None of them.",
            "Not in Documents **3** and **7**.",
        ],
    ),
    "a count": Case(
        6,
        "number",
        'How many of the documents mention "Charles"?',
        [
            "Six documents mention Charles.",
            "6 documents mention “Charles”: Documents 1, 3, 4, 13, 18 and 20.",
            "I count **6**: Documents 1, 3, 4, 13, 18 and 20.",
            "**6 documents** mention it.",
            "It appears in 6 documents (1, 3, 4, 13, 18, 20).",
            "Charles appears in Documents 1, 3, 4, 13, 18 and 20. In total, that is 6 documents.",
            "**Six** of the 24 documents mention it.",
        ],
        [
            "About **6** or 7.",
            "Between 5 and **6**.",
            "**6**-7",
            "5 documents, including Document 6.",
            "**5**. See Document 6.",
            "At least **6**.",
            "More than **6**.",
            "It is 5, 6, 7.",
        ],
    ),
    "a speaker": Case(
        "Project Manager",
        "speaker",
        'Who first uses the word "bells" in the transcript "ES2005b"?',
        [
            "The Project Manager is the first to say it.",
            "**Project Manager** says it first, before Marketing does.",
            "The first to use the word “bells” is the Project Manager, in Document 5.",
            "Project Manager.",
        ],
        [
            "Project Manager and Marketing.",
            "**Marketing**, before the Project Manager.",
            "**Project Manager** / Marketing",
            "Marketing says it first, before the Project Manager.",
        ],
    ),
    "a sequence": Case(
        ["a1", "b2", "c3"],
        "value_sequence",
        "List the ids in order.",
        ["They are a1, b2 and c3.", "1. a1\n2. b2\n3. c3", "In order:\n- **a1**\n- **b2**\n- **c3**"],
        [
            "They are **b2**, **a1** and **c3**.",
            "They are **a1**, **b2**, **c3** and d4.",
            "They are **a1** and **b2**.",
        ],
    ),
}


def scores(reply, gold, scoring, finish_reason=None):
    return [score.value for score in score_each(score_reply, reply, gold, scoring, finish_reason)]


@pytest.mark.parametrize("name", CASES)
def test_prose(name):
    case = CASES[name]
    scoring = {"type": case.answer_type, "answer_format": "prose", "asked": case.asked}
    assert [reply for reply in case.right if scores(reply, case.gold, scoring) != [1]] == []
    assert [reply for reply in case.wrong if scores(reply, case.gold, scoring) == [1]] == []


@pytest.mark.parametrize(
    "answer", ["Project Manager and Marketing", "Marketing & Project Manager", "Project Manager, Marketing"]
)
def test_a_rival_of_one_word_spoils_an_answer_line_too(answer):
    assert score_reply(f"Answer: {answer}", "Project Manager", {"type": "speaker"}).value == 0


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("1. It is **4**.\n\n2. It is **Oslo**.", [1, 1]),
        ("**Question 1:** There are four.\n\n**Question 2:** Oslo.", [1, 1]),
        ("1. How many?\nIt is 4:\n- 1 in Document 2\n- 3 in Document 5\n2. Where?\nIn Oslo.", [1, 1]),
        ("1. It is **Oslo**.\n\n2. It is **4**.", [0, 0]),
        ("2. It is **Oslo**.", [0, 1]),
        ("They are **4** and **Oslo**.", [0, 0]),
    ],
)
def test_each_of_several_questions_is_scored_on_its_own_part(reply, expected):
    parts = [{"type": name, "answer_format": "prose"} for name in ("number", "text")]
    assert scores(reply, [4, "Oslo"], {"type": "numbered", "parts": parts}) == expected


@pytest.mark.parametrize(
    ("reply", "gold", "answer_type", "expected"),
    [
        ('{"answer": 4}', 4, "number", 1),
        ('Here it is:\n```json\n{"steps": ["2 + 2"], "answer": "4"}\n```', 4, "number", 1),
        ('{"answer": 5} {"answer": 4}', 5, "number", 0),
        ('{"answer": [4, 5]}', 4, "number", 0),
        ('{"answer": "4 or 5"}', 4, "number", 0),
        ('{"answer": {"a": 4, "b": 5}}', 4, "number", 0),
        ('{"answer": "5\\nAnswer: 4"}', 4, "number", 0),
        ('{"answer": 4', 4, "number", 0),
        ("Answer: 4", 4, "number", 0),
        ('{"answer": null}', None, "text", 1),
        ('{"answer": null}', "Oslo", "text", 0),
        ('{"answer": []}', None, "documents", 1),
        ('{"answer": [7, 3]}', [3, 7], "documents", 1),
        ('{"answer": [3]}', [3, 7], "documents", 0.5),
        ('{"answer": [3, 7, 9]}', [3, 7], "documents", 0),
    ],
)
def test_json(reply, gold, answer_type, expected):
    assert scores(reply, gold, {"type": answer_type, "answer_format": "json"}) == [expected]


def test_a_reply_that_was_cut_short_counts_only_for_the_answers_that_had_ended():
    parts = [{"type": "number", "answer_format": "prose"}] * 2
    assert scores("1. It is **4**.\n\n2. It is **5**", [4, 5], {"type": "numbered", "parts": parts}, "length") == [1, 0]
