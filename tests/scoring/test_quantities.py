"""Quantities are compared by value, unit and rounding, and a near miss earns nothing."""

import json

import pytest
from making import WORDS, babble, make_rows, score_row

from longgen.scoring.score import score_reply

QA_TYPES = ("qa", "qa_exact", "qa_contains")


def value(said, gold, kind, **scoring):
    return score_reply(f"Answer: {said}", gold, {"type": kind, **scoring}).value


@pytest.mark.parametrize(
    ("gold", "right", "wrong"),
    [
        (
            "93.86",
            ["93.86 days", "93.857", "about 93.9 days", "It was 93.86 days in FY2019.", "365 * 9 / 35 = 93.86"],
            ["93.87 days", "94", "-93.86 days", "(93.86)", "93.86 M", "93.86 Million", "more than 93.86"],
        ),
        (
            "$15.4 million",
            ["$15.4M", "US$15.4m", "15.4 mn", "USD 15,400,000", "15,400 thousand dollars", "$15,412,000", "1.54e7"],
            ["$15.4B", "$15.4", "$15.4 thousand", "€15.4M", "15.4 million euros", "15.4%", "$15.5M", "$15M"],
        ),
        (
            "-12.6 million",
            [
                "$(12.6) million",
                "($12.6M)",
                "(12.6)m",
                "$-12.6m",
                "−12.6 million",
                "minus 12.6 million",
                "a fall of $12.6M",
            ],
            ["$12.6 million", "an increase of 12.6 million", "(12.6) billion", "-12.6 (in billions)"],
        ),
        (
            "12.6 million",
            ["up 12.6 million", "12.6 (in millions)", "12,600 thousand (12.6 million)", "1260万"],
            ["Sales fell by 12.6 million", "12.6 million (decrease)", "The decrease was 12.6 million"],
        ),
        ("1.5x", ["1.5", "1.5 times", "$\\approx 1.5$", "In Q4 2019, 3M had 1.5"], ["1.5%"]),
        ("250 mg", ["250mg", "250 milligrams", "0.25 g"], ["250 g", "250 mg (false)"]),
        ("450 MW", ["450MW", "450 megawatts", "0.45 GW"], ["450 kW", "450 MWh"]),
        ("$40 per hour", ["$40/hour", "$40/hr", "$40 an hour"], ["$41/hour"]),
        ("2.5 km", ["2.5 km long", "The tunnel is 2.5 km long."], ["2.5 m long"]),
        ("(168)", ["-168", "negative 168"], ["168"]),
        ("36%", ["36", "36 per cent", "0.36", "36.2%", "3,600 basis points"], ["$36", "0.36%", "36 days", "37%"]),
        ("25 days", ["25", "twenty-five days", "600 hours"], ["25 years", "25 apples", "25 days is wrong"]),
        ("5 km", ["5,000 m", "5000m", "five kilometres"], ["5 m", "5 miles"]),
        ("5 m", ["5 metres", "5m"], ["5 mm", "5 km"]),
        ("US$7", ["$7", "7 dollars", "700 cents"], ["S$7", "$7 CAD", "7 cents"]),
        ("1 million people", ["1,000,000", "1M people"], ["600,000 people", "1 million sheep", "1 billion people"]),
        ("3", ["three", "3 segments"], ["3.2", "3 hundred", "3 or 4"]),
    ],
)
@pytest.mark.parametrize("kind", QA_TYPES)
def test_a_quantity_is_right_in_any_spelling_and_a_near_miss_earns_nothing(kind, gold, right, wrong):
    expected = dict.fromkeys([gold, *right], 1) | dict.fromkeys(wrong, 0)
    assert {said: value(said, gold, kind) for said in expected} == expected


@pytest.mark.parametrize(
    ("question", "columns", "gold", "right", "wrong"),
    [
        (
            "What were the FY2019 assets (in USD millions)?",
            {},
            "$59268.00",
            ["$59,268 million", "59,268", "$59.268B", "$59.3 billion", "$59,268,000,000"],
            ["$59,268 billion", "$59,268 thousand", "$59.268 million", "-$59,268 million", "$59 billion", "59.268"],
        ),
        ("What were the sales?", {"scale": "thousand"}, 592, ["$592K", "592,000", "0.592 million"], ["592 million"]),
        ("What is the margin?", {"unit": "percent"}, 2.5, ["2.5%", "0.025"], ["$2.5", "250%"]),
        ("How many days did it take?", {}, 12, ["12 days"], ["12 years"]),
        ("What is the ratio? Round to two decimal places.", {}, 2.1, ["2.10", "2.104 times"], ["2.14"]),
        ("What is the ratio, to one decimal place?", {}, 2.14, ["2.1"], ["2.2", "2"]),
        (
            "By how much did sales fall, in $m?",
            {},
            4.5,
            ["They fell by $4.5 million"],
            ["-4.5", "$4.5 billion", "up 4.5"],
        ),
        ("What is the change in days sales outstanding?", {}, 4.5, ["4.5%"], ["a fall of 4.5%", "4.5 million"]),
    ],
)
def test_a_users_question_or_record_states_the_scale_and_rounding(tmp_path, question, columns, gold, right, wrong):
    documents = [{"id": f"d{n}", "text": f"{babble(WORDS, 200, n)}."} for n in range(12)]
    (tmp_path / "d.jsonl").write_text("\n".join(map(json.dumps, documents)))
    (tmp_path / "q.jsonl").write_text(json.dumps({"question": question, "answer": gold, "doc_id": "d1", **columns}))
    corpus = {"paths": [str(tmp_path / "d.jsonl"), str(tmp_path / "q.jsonl")], "holdout": 0}
    [(row, _)] = make_rows({"name": "document_qa"}, 1, ["1k"], corpus=corpus)
    expected = dict.fromkeys([gold, *right], 1) | dict.fromkeys(wrong, 0)
    assert {said: score_row(row, f"Answer: {said}").value for said in expected} == expected


@pytest.mark.parametrize("kind", ["number", "text", "value"])
def test_a_programs_number_takes_scales_and_signs_but_no_rounding(kind):
    expected = dict.fromkeys(["$1.25M", "1.25 Million", "The total is 1,250K."], 1) | dict.fromkeys(
        ["1.3M", "1,250,000 Million", "1,250,000 bn", "minus 1,250,000", "(1,250,000)"], 0
    )
    gold = 1250000 if kind == "number" else "1250000"
    assert {said: value(said, gold, kind) for said in expected} == expected


@pytest.mark.parametrize("comma", ["，", "、", "،", "؛"])
@pytest.mark.parametrize(
    ("kind", "gold"),
    [
        *[(kind, ["张伟", "Ann Lee"]) for kind in ("set", "sequence", "speakers", "values", "matching")],
        *[(kind, ["120", "450"]) for kind in ("set", "sequence", "value_sequence", "matching")],
        ("documents", [2, 115]),
    ],
)
def test_a_list_may_be_joined_by_any_scripts_comma(kind, gold, comma):
    assert value(comma.join(map(str, gold)), gold, kind) == 1
    assert value(comma.join(map(str, [*gold, 777])), gold, kind) == 0


def test_a_comma_with_no_space_joins_a_list_or_a_numbers_digits():
    assert value("Oban,Perth", ["Perth", "Oban"], "set") == value("７，２５０", 7250, "number") == 1
    assert value("7，250", 7, "number") == 0


@pytest.mark.parametrize(
    "token", ["<｜end▁of▁sentence｜>", "<|END_OF_TURN_TOKEN|>", "[|endofturn|]", "<eos>", "<|eom_id|>", "<|user|>"]
)
@pytest.mark.parametrize("kind", ["text", "quotation", "value", *QA_TYPES])
def test_an_answer_ends_with_the_models_turn(kind, token):
    assert value(f"the old mill{token}", "the old mill", kind) == 1
    assert value(f"the old mill{token}\nAnswer: the pier", "the old mill", kind) == 1
    assert value(f"it writes {token} last", f"it writes {token} last", kind) == 1
