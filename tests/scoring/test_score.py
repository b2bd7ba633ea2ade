import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgen.core.errors import InputError
from longgen.scoring.answer_types import ANSWER_TYPES
from longgen.scoring.overlap import rouge_l, token_f1
from longgen.scoring.result import Score
from longgen.scoring.score import find_answer_type, score_reply

CITED = {"value": "41,200", "source": "R-417"}
DISSENT = [{"value": "39,000", "source": "K-112"}, {"value": "44,150", "source": "M-930"}]
ITEMS = ["the Kent audit", "the Kent ledger"]
BULLETS = [
    {"text": "The budget is $41,200.", "keys": ["41,200"], "citations": [2, 5]},
    {"text": "Tom Reed leads the review.", "keys": ["Tom Reed", "review"], "citations": [1, 7]},
    {"text": "The launch is on 10 April 2023.", "keys": ["10 April 2023"], "citations": [3]},
]
GOLDS = [
    ("text", "Tom Reed", "Tom Reed"),
    ("text", "the Kent office", "the Kent office"),
    ("text", "KD-4821", "KD-4821"),
    ("text", "unresolved", "unresolved"),
    ("text", "Not now, or ever?", "Not now, or ever?"),
    ("text", None, "not stated"),
    ("number", 3677, "3,677"),
    ("number", 0, "0"),
    ("number", -12.5, "-12.5"),
    ("date", "2023-04-10", "10 April 2023"),
    ("set", ITEMS, "the Kent audit; the Kent ledger"),
    ("set", ["Black and White, Ltd"], "Black and White, Ltd"),
    ("sequence", ["KD-4821", "7731904", "not stated"], "KD-4821; 7731904; not stated"),
    ("sequence", ["KD-4821", None], "KD-4821; not stated"),
    ("cited", CITED, "41,200 [R-417]"),
    ("cited", {"value": "4 May 1921", "source": "R-417"}, "4 May 1921 [R-417]"),
    ("cited", "unresolved", "unresolved"),
    ("cited", None, "not stated"),
    ("cited_set", DISSENT, "39,000 [K-112]; 44,150 [M-930]"),
    ("bullets", BULLETS[:1], "- The budget is $41,200. [2, 5]"),
    ("bullets", None, "not stated"),
    ("qa", "308", "308"),
    ("qa", "東京", "東京"),
    ("qa", "A", "A"),
    ("qa_exact", "St. Ives, or Oban", "St. Ives, or Oban"),
    ("qa_contains", "not before 1921", "not before 1921"),
    ("value", "C#", "C#"),
    ("value", "175.20", "175.20"),
    ("values", ["St. Ives", "salt, coarse"], "St. Ives; salt, coarse"),
    ("value_sequence", ["find", "_move_", "find"], "find; _move_; find"),
    ("functions", ["__init__", "load"], "__init__; load"),
    ("function_matching", ["_load", "Parse"], "_load; Parse"),
    ("document", 7, "7"),
    ("documents", [2, 11], "2; 11"),
    ("documents", None, "none"),
    ("quotation", "It sailed, or so they said.", "It sailed, or so they said."),
    ("sentences", ["Fees are due.", "Cash is accepted."], "- Fees are due.\n- Cash is accepted."),
    ("matching", ["B", "A", "B"], "B; A; B"),
    ("speaker", "Project Manager", "Project Manager"),
    ("speakers", ["Marketing", "Grad B"], "Marketing; Grad B"),
    ("cited_quotes", BULLETS[2:], "- The launch is on 10 April 2023. [3]"),
    ("key_facts", BULLETS[2:], "- The launch is on 10 April 2023. [3]"),
    ("sections", ["3.2", "IV"], "3.2; IV"),
    ("heading", "Term; Renewal", "Term; Renewal"),
    ("defined_terms", ["Goods", "Net Price"], "Goods; Net Price"),
    ("stated_value", "thirty (30) days", "thirty (30) days"),
    ("section_values", [{"section": "3", "value": "5%"}], '```json\n[\n  {"section": "3", "value": "5%"}\n]\n```'),
    ("figure", -2853.5, "-2,853.5"),
    ("figure_series", [2646, 2853], "2,646; 2,853"),
    ("winner_and_figure", [2017, 207], "2017; 207"),
    ("agreement", "yes", "yes"),
    ("agreement", {"earlier": 2650, "later": 2646}, "2,650; 2,646"),
    ("rubric", "Prices rose.\nAnswer: wages too.", "Prices rose.\nAnswer: wages too."),
    ("overlap", "Prices rose.\nAnswer: wages too.", "Prices rose.\nAnswer: wages too."),
]


def score(reply, answer, kind="text", **options):
    return score_reply(reply, answer, {"type": kind, "most_words": 20, "support": ["10 April 2023"]}, **options)


@pytest.mark.parametrize(("kind", "answer", "text"), GOLDS)
def test_gold_scores_one_bare_marked_and_worked(kind, answer, text):
    assert find_answer_type({"type": kind}).render(answer) == text
    assert score(text, answer, kind).value == 1
    if kind not in ("overlap", "rubric"):
        assert score(f"Answer: {text}", answer, kind).value == 1
        assert score(f'- "Ann Lee said 12" [4]\nSo 3 or 4.\nAnswer:\n{text}', answer, kind).value == 1


def test_every_type_is_covered():
    assert {kind for kind, _, _ in GOLDS} == set(ANSWER_TYPES)


@pytest.mark.parametrize(
    ("kind", "answer", "reply"),
    [
        ("number", 3677, "\nAnswer: 3677"),
        ("number", 3677, "**Answer:** 3,677"),
        ("number", 3677, "**Answer**: **3,677**."),
        ("number", 3677, "3,677 people"),
        ("number", 3677, "## Final answer: $3,677.00\r\n"),
        ("number", 3677, "Answer: 3,000 + 677 = 3,677"),
        ("number", 3677, "Answer: \\boxed{3677}"),
        ("number", 3677, "Answer: 12\nNo, I miscounted.\nAnswer: 3677"),
        ("number", 3677, "<think>Answer: 12</think>3677<|im_end|>"),
        ("number", 3677, "maybe 12</think>\n\nI added 12 and 14. Answer: 3677"),
        ("number", 81, "Answer: 81 days (from 19 January to 10 April 2023)"),
        ("number", 23, "Answer: twenty-three"),
        ("number", 41200, "Answer: $41.2k"),
        ("date", "2023-04-10", "Answer: Monday, April 10th, 2023"),
        ("date", "2023-04-10", "It was on 2023-04-10."),
        ("date", "2023-04-19", "19/04/2023"),
        ("text", "Tom Reed", "answer: tom reed."),
        ("text", "Tom Reed", "Tom Reed now holds the Harlow migration."),
        ("text", "Tom Reed", "Answer: Tom Reed (who took over from Ann Lee)"),
        ("text", "Tom Reed", "Answer: Tom Reed\n\nAnn Lee held it before him."),
        ("text", "Tom O'Neil", "Answer: Tom O’Neil"),
        ("text", "KD-4821", "The code for the Harlow migration is KD‑4821."),
        ("text", "7731904", "Answer: 7,731,904"),
        ("text", "the Kent office", "The place is the Kent office."),
        ("text", None, "The text does not say who holds it."),
        ("text", None, "Answer: Not stated in the documents."),
        ("set", ITEMS, "Answer: Kent ledger, and the Kent audit."),
        ("set", ITEMS, "Answer:\n- the Kent ledger\n- the Kent audit\n\nBoth came from Ann Lee."),
        ("sequence", ["KD-1", "KD-2"], "Answer:\n1. KD-1\n2. KD-2"),
        ("sequence", ["KD-1", "KD-2"], "Answer: KD-1 -> KD-2"),
        ("cited", CITED, "Answer: $41200 (source R-417)"),
        ("cited", CITED, "Answer: 41,200, according to R-417."),
        ("cited_set", DISSENT, "Answer: 44150 [M-930], 39000 [K-112]"),
    ],
)
def test_right_answers_as_models_write_them(kind, answer, reply):
    assert score(reply, answer, kind).value == 1


@pytest.mark.parametrize(
    ("kind", "answer", "reply"),
    [
        ("number", 3677, "Answer: 3,677 or 3,678"),
        ("number", 3677, "Answer: 3677, 12, 15"),
        ("number", 3677, "Answer: more than 3,677"),
        ("number", 3677, "Answer: -3677"),
        ("number", 3677, "Answer: 3.677"),
        ("number", 3677, "Answer: 13,677"),
        ("number", 3677, "Answer: KD-3677"),
        ("number", 3, "Answer: three hundred"),
        ("number", 3, "Answer: several"),
        ("date", "2023-04-10", "Answer: April 2023"),
        ("date", "2023-04-10", "Answer: 10/04/2023"),
        ("date", "2023-04-10", "Answer: 9 or 10 April 2023"),
        ("date", "2023-04-10", "Answer: 10 April 2023, 11 April 2023"),
        ("text", "Tom Reed", "Answer: Tom"),
        ("text", "Tom Reed", "Answer: Tom Reeder"),
        ("text", "Tom Reed", "Answer: not Tom Reed"),
        ("text", "Tom Reed", "Answer: Tom Reed (or perhaps Ann Lee)"),
        ("text", "Tom Reed", "Answer: Tom Reed\nAnn Lee"),
        ("text", "Tom Reed", "Answer: Tom Reed\n\nOr it could well have been Ann Lee."),
        ("text", "Tom Reed", "Answer: someone on the team"),
        ("text", "Tom Reed", "Answer: not stated"),
        ("text", None, "Answer: not stated, or Tom Reed"),
        ("text", None, "Answer: not stated; Tom Reed"),
        ("text", None, "I am not sure."),
        ("text", None, ""),
        ("set", ITEMS, "Answer: the Kent audit; the Kent ledger; the Ash audit"),
        ("set", ITEMS, "Answer: the Kent audit or the Kent ledger"),
        ("sequence", ["KD-1", "KD-2"], "Answer: KD-2; KD-1"),
        ("sequence", ["KD-1", "KD-2"], "Answer: KD-1; KD-2; KD-3"),
        ("cited", CITED, "Answer: 41,200"),
        ("cited", CITED, "Answer: 41,200 [K-112]"),
        ("cited", CITED, "Answer: 41,200 [R-417, K-112]"),
        ("cited", CITED, "Answer: 41,200 [R-417] [K-112]"),
        ("cited", CITED, "Answer: 41,200 [R-417]; 39,000 [K-112]"),
        ("cited", CITED, "Answer: 41,200 [R-417], unresolved"),
        ("cited", "unresolved", "Answer: 41,200 [R-417]; unresolved"),
        ("cited_set", DISSENT, "Answer: 39,000 [M-930]; 44,150 [K-112]"),
    ],
)
def test_hedges_and_near_misses_score_zero(kind, answer, reply):
    assert score(reply, answer, kind).value == 0


@pytest.mark.parametrize("joint", [", ", "; ", " ", "\n", " and ", " or ", " / ", ". ", "\n- "])
@pytest.mark.parametrize(
    "candidates",
    [
        ["Tom Reed", "Ann Lee", "Raj Shah"],
        ["KD-4821", "KD-4822", "AB-1000"],
        ["the Kent office", "the Ash office", "the Elm depot"],
        ["41,200", "39,000", "7"],
    ],
)
def test_listing_every_candidate_scores_zero_whichever_is_right(candidates, joint):
    for gold in candidates:
        for lead in ("", "Answer: "):
            assert score(lead + joint.join(candidates), gold).value == 0


# A document has the values of `section_values`, but never the JSON that a reply must put them in.
@pytest.mark.parametrize(("kind", "answer", "text"), [gold for gold in GOLDS if gold[0] != "section_values"])
def test_an_echoed_prompt_scores_nothing(kind, answer, text):
    filler = "- Nobody spoke about the rota. [9]\n" * 300
    prompt = f'{filler}We heard {text}\n{filler}End with "Answer: <value>", or else "Answer: not stated".'
    assert score(prompt, answer, kind).value < 0.01


def test_two_spellings_of_one_value_are_one_item_of_a_set():
    gold = ["15", "2000", "2,000"]
    assert score("Answer: 15; 2000; 2,000", gold, "set").value == 1
    assert score("Answer: 2000; 2,000", gold, "set").value == 0.5


def test_statuses_tell_failures_from_wrong_answers():
    assert score("Answer: 12", 3677, "number") == Score(0, "ok")
    assert score("", 3677, "number").status == "unparsed"
    assert score("word " * 100 + "3677", 3677, "number").status == "unparsed"
    assert score("<think>Answer: 3677", 3677, "number") == Score(0, "truncated")
    assert score("Answer: 3677", 3677, "number", finish_reason="length") == Score(0, "truncated")
    assert score("Answer: 3677\n\nThat is beca", 3677, "number", finish_reason="length").value == 1
    assert score("Answer: 3677", 3677, "number", finish_reason="error") == Score(0, "error")
    with pytest.raises(InputError, match="number"):
        score("1", 1, "numbr")


@pytest.mark.parametrize("kind", ["text", "qa"])
def test_any_alias_is_right(kind):
    scoring = {"type": kind, "aliases": ["NYC", "Big Apple"]}
    replies = ["New York", "nyc", "the Big Apple", "Boston"]
    assert [score_reply(reply, "New York", scoring).value for reply in replies] == [1, 1, 1, 0]


def test_sets_report_precision_and_recall():
    assert score("the Kent audit; the Kent audit", ITEMS, "set") == Score(0.5, "ok", 1, 0.5)
    assert score("the Kent audit; the Ash audit", ITEMS, "set") == Score(0, "ok", 0.5, 0.5)


def test_bullets_match_on_key_facts_and_citations():
    lines = [
        "* Launch: April 10, 2023 [3]",
        "2. The review is led by **Tom Reed** (Documents 1 and 7)",
        "- They have a budget of 41200 [2][5]",
    ]

    def value(*bullets):
        return score("Summary:\n" + "\n".join(bullets), BULLETS, "bullets").value

    assert value(*lines) == 1
    assert value(*lines[:2]) == pytest.approx(2 / 3)
    assert value(*lines[:2], "- They have a budget of 41200 [2]") == pytest.approx((2 + 2 / 3) / 3)
    assert value(*lines, "- The old budget was $9,000. [4]") == pytest.approx(1 / 4)
    assert value(*lines, "- The old budget was $9,000. [4]", "- Ann Lee leads the review. [6]") == pytest.approx(1 / 16)
    assert value(*[lines[0]] * 3) == pytest.approx(1 / 3 / 16)
    assert value("- The budget is $41,200.") == 0
    assert value("- The budget is $41,200, $9,000. [2, 5]") == 0
    assert value("- The budget is not $41,200. [2, 5]") == 0
    assert value("- ann lee tom reed raj shah review [1, 7]") == 0
    assert value("- Ann Lee, Tom Reed lead the review [1, 7]") == 0


def test_overlap_metrics_have_their_textbook_values():
    assert token_f1("the Denver Broncos!", "Broncos") == pytest.approx(2 / 3)
    assert rouge_l("police kill the gunman", "police killed the gunman") == 0.75
    rng = random.Random(0)
    for _ in range(100):
        a, b = ([rng.choice("wxyz") for _ in range(rng.randint(1, 90))] for _ in range(2))
        row = [0] * (len(b) + 1)
        for word in a:
            above = row[:]
            for n, other in enumerate(b):
                row[n + 1] = above[n] + 1 if word == other else max(above[n + 1], row[n])
        assert rouge_l(" ".join(a), " ".join(b)) == pytest.approx(2 * row[-1] / (len(a) + len(b)))


@given(st.lists(st.text(max_size=8) | st.sampled_from(["Answer:", "\n- ", "[3]", "٣", "31 ſep 2020", ";"])))
def test_no_reply_raises(parts):
    for kind, answer, _ in GOLDS:
        result = score(" ".join(parts), answer, kind)
        assert 0 <= result.value <= 1
        assert result.status == "ok" or result.value == 0


@pytest.mark.parametrize(
    ("kind", "answer", "reply", "value"),
    [
        ("document", 7, "Document 7", 1),
        ("document", 7, "7 or 8", 0),
        ("document", 7, "7; 8", 0),
        ("documents", [2, 3, 4], "Documents 2-4", 1),
        ("documents", [2, 3, 4], "4, 2 and 3", 1),
        ("documents", [2, 11], "11", 0.5),
        ("documents", [2, 11], "1-20", 0),
        ("documents", [2, 11], "none", 0),
        ("documents", None, "2", 0),
        ("quotation", "Port Ellen", 'The blank is "Port Ellen".', 1),
        ("quotation", "Port Ellen", "Port Ellen, Oban", 0),
        ("quotation", "Port Ellen", "Ellen", 0),
        ("sentences", ["Fees are due.", "Cash is fine."], "\n* Cash is fine.", 0.5),
        ("sentences", ["Fees are due."], "\n- Fees are due.\n- Cash is fine.", 0),
        ("matching", ["B", "A", "D"], "Gap 1: B, Gap 2: A, Gap 3: D", 1),
        ("matching", ["B", "A", "D", "C"], "B; A; A; A", 0.5),
        ("matching", ["B", "A"], "A; B; C; D", 0),
    ],
)
def test_answers_that_point_into_real_text(kind, answer, reply, value):
    assert score(f"Answer: {reply}", answer, kind).value == value


@pytest.mark.parametrize(
    ("kind", "answer", "reply", "value"),
    [
        ("value", "C#", "Answer: C++", 0),
        ("value", "175.20", "**Answer:** 175.2", 1),
        ("value", "-3.5", "Answer: 3.5", 0),
        ("value", "1234", "Answer: 1,234 tonnes", 1),
        ("value", "007", "Answer: 7", 0),
        ("value", '"sha1"', "Answer: `sha1`.", 1),
        ("value", "2021-03-01", "Answer: 1 March 2021", 1),
        ("value", "Oban", "Answer: Oban or Hull", 0),
        ("values", ["Oban", "Hull"], "Answer: hull, and Oban", 1),
        ("values", ["Oban", "Hull"], "Answer: Oban", 0),
        ("value_sequence", ["a", "b", "a"], "Answer:\n1. a\n2. b\n3. a", 1),
        ("value_sequence", ["a", "b", "a"], "Answer: a; b", 0),
        ("functions", ["_load", "Parse"], "Answer: `Yard._load()`; ast::Parse", 1),
        ("functions", ["_load", "Parse"], "Answer: _load", 0.5),
        ("functions", ["_load", "Parse"], "Answer: load; Parse", 0),
        ("functions", ["_load", "Parse"], "Answer: _load; parse", 0),
        ("function_matching", ["a", "b"], "Answer: 1. a; 2. c", 0.5),
    ],
)
def test_values_from_tables_and_code_keep_their_symbols(kind, answer, reply, value):
    assert score(reply, answer, kind).value == value
