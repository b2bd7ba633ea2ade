import json
import random
import re

import pytest
from making import findings_for, make_rows
from real_text import answer_to, form_of, revisions

from longgen.index.revisions import is_minor_change
from longgen.tasks.prose.copies import near_figure
from longgen.tasks.real_text.proof_tools import fills, question_of

FEES = "## Fees\n\nFees are due within {} days. {}\n\n## Law\n\nThe [courts]({}) of Leith decide."
REVISIONS = [
    ("Terms (2015-01-01)", FEES.format("ten", "Late fees are doubled.", "b.html")),
    ("Terms (2011-01-01)", FEES.format("five", "Cash is accepted.", "a.html")),
    ("Rules (2010-01-01)", FEES.format("two", "Late fees are doubled.", "a.html")),
    ("Terms (2019-01-01)", FEES.format("ten", "Late fees are doubled.", "c.html")),
]
AMONG = 'Among the revisions shown under the title "Terms", '
COMPARE = 'compare the section "Fees" in those dated 2011-01-01 and 2015-01-01. Which sentences of the '
COPIES = [
    (f"Pier, copy {n}", f"It was built in {year} by {name} for the town.")
    for n, (year, name) in enumerate([(1880, "Duncan"), (1890, "Moira"), (1880, "Moira")], 1)
]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('which is the earliest to have this exact sentence? "Late fees are doubled."', 1),
        ('which is the latest to have this exact sentence? "Late fees are doubled."', 4),
        (
            'take the one in force on 2014-12-31. How does it complete this sentence? "Fees are due within ____ days."',
            "five",
        ),
        ('which changed the words of the section "Fees"? Compare each with the one before it by date.', [1]),
        ('which changed the words of the section "Law"? Compare each with the one before it by date.', None),
        (COMPARE + "later one are new or reworded?", ["Fees are due within ten days.", "Late fees are doubled."]),
        (COMPARE + "earlier one were removed or reworded?", ["Fees are due within five days.", "Cash is accepted."]),
    ],
)
def test_the_proof_reads_each_form_on_revisions(question, answer):
    assert answer_to("versions", REVISIONS, AMONG + question) == answer


def test_the_proof_reads_each_form_on_copies():
    majority = (
        'Restore these passages of "Pier" by majority among its copies:\n- was built in ____ by\n- by ____ for the\n'
        "Give the word or figure for each blank, in order."
    )
    differences = (
        'Where does copy 2 of "Pier" disagree with the majority of the copies? '
        "List the words and figures that it has in those places."
    )
    assert answer_to("versions", COPIES, majority) == ["1880", "Moira"]
    assert answer_to("versions", COPIES, differences) == ["1890"]


def test_every_form_on_revisions_is_asked_and_proved_and_alters_nothing(tmp_path):
    rows = make_rows("versions", 14, ["4k"], corpus=revisions(tmp_path))
    findings_for(rows)
    forms = {"first_revision", "last_revision", "in_force", "changed", "added", "removed"}
    assert {form_of(row) for row, _ in rows} == forms
    assert not any(json.loads(row["meta"])["altered"] for row, _ in rows)


def test_a_work_keeps_all_its_revisions_on_one_side_of_the_holdout(tmp_path):
    corpus = revisions(tmp_path, works=16, holdout=0.5)
    train, test = (
        {name for row, _ in make_rows("versions", 8, ["4k"], split, corpus=corpus) for name in row["doc_ids"]}
        for split in ("train", "test")
    )
    works = [{int(name[1:]) // 7 for name in side} for side in (train, test)]
    assert works[0].isdisjoint(works[1]) and len(train) > 3 * len(works[0])


def test_copies_differ_only_in_a_few_figures():
    rows = make_rows("versions", 4, ["4k"])
    findings_for(rows)
    assert {form_of(row) for row, _ in rows} == {"majority", "differences"}
    for row, prompt in rows:
        copies = [document.text.split() for document in prompt.documents if ", copy " in document.title]
        disputed = [words for words in zip(*copies, strict=True) if len(set(words)) > 1]
        assert len(copies) == 7 and 0 < len(disputed) < len(copies[0]) / 10 and json.loads(row["meta"])["altered"]
        assert all(re.search(r"\d", word) for words in disputed for word in words)


@pytest.mark.parametrize(
    ("figure", "rivals"),
    [
        ("1887", {"1884", "1885", "1886", "1888", "1889", "1890"}),
        ("28", {"25", "26", "27"}),
        ("98", {"95", "96", "97", "99"}),
        ("25,000", {"24,000", "26,000"}),
        ("100", {None}),
    ],
)
def test_a_rival_figure_is_as_plausible_as_the_original(figure, rivals):
    rng = random.Random(0)
    assert {near_figure(rng, figure) for _ in range(200)} == rivals


def test_evidence_on_revisions_reaches_the_middle_of_a_long_row(tmp_path):
    fifths = [0] * 5
    for row, prompt in make_rows("versions", 24, ["16k"], corpus=revisions(tmp_path)):
        for span in row["evidence"]:
            fifths[5 * span["start"] // len(prompt.body)] += 1
    assert min(fifths) > sum(fifths) / 10


@pytest.mark.parametrize(
    ("one", "other", "minor"),
    [
        ("any modication of the terms", "any modification of the terms", True),
        ("send an e mail", "send an email", True),
        ("See Section T for details.", "See Section R.2 for details.", True),
        ("by (i) post, or (ii) hand", "by (i) post or (iii) hand", True),
        ("within 1000 days", "within 10000 days", False),
        ("you may cancel", "you may not cancel", False),
        ("you may cancel", "you must cancel", False),
    ],
)
def test_a_corrected_typo_or_reference_is_told_from_a_change_of_wording(one, other, minor):
    assert is_minor_change(one, other) == minor


def test_a_sentence_that_only_moved_to_another_section_is_not_asked_about(tmp_path):
    corpus, moved = revisions(tmp_path), "Every tax that falls due on a payment is withheld from that payment."
    file = tmp_path / "revisions.jsonl"
    records = [json.loads(line) for line in file.read_text().splitlines()]
    for record in records:
        first, rest = record["text"].split("\n\n## ", 1)
        gap = " " if record["date"] < "2014" else "\n\n### Taxes\n\n"
        record["text"] = f"{first}{gap}{moved}\n\n## {rest}"
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    rows = make_rows({"name": "versions", "forms": ["removed", "last_revision"]}, 24, ["4k"], corpus=corpus)
    assert all(moved in prompt.body and moved not in prompt.question + row["answer"] for row, prompt in rows)


def test_a_section_with_subsections_is_not_asked_about(tmp_path):
    corpus, file = revisions(tmp_path), tmp_path / "revisions.jsonl"
    records = [json.loads(line) for line in file.read_text().splitlines()]
    parents = {record["work"]: record["text"][3:].partition("\n")[0] for record in records}
    for record in records:
        record["text"] = record["text"].replace("\n\n## ", "\n\n### Notes\n\nNone.\n\n## ", 1)
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    for _, prompt in make_rows({"name": "versions", "forms": ["added", "changed"]}, 30, ["4k"], corpus=corpus):
        assert parents[question_of(prompt)["title"]] != question_of(prompt)["heading"]


def test_a_blank_follows_the_nearest_of_two_openings_that_touch():
    assert fills("Old mills ____ - Leith", "Old mills Old mills Oban - Leith") == ["Oban"]
    assert fills("Drop sets ____ sets do not end", "Drop sets Drop sets do not end") == ["Drop"]


def test_a_blank_is_read_whenever_one_of_its_sides_stands_only_there():
    rng, read = random.Random(0), 0
    for _ in range(3000):
        words, at = rng.choices(["Ash", "Elm", "Oak"], k=12), rng.randrange(3, 9)
        before = " ".join(words[at - rng.randint(1, 3) : at]) + " "
        after, text = " " + " ".join(words[at + 1 : at + rng.randint(2, 4)]), " ".join(words)
        if any(len(re.findall(f"(?={side})", text)) == 1 for side in (before, after)):
            assert fills(f"{before}____{after}", text) == [words[at]]
            read += 1
    assert read > 500
