import json
from typing import get_args

import pytest
from layouts import WRITERS, plain_paragraphs, save
from making import findings_for, label_faults, make_rows, score_row
from real_text import answer_to, form_of, read
from reports import COMPANIES, SCALES, blocks, printed, reports

from longgen import InputError
from longgen.core.rows import Row
from longgen.index.annotations.report_tables import ReportTables
from longgen.index.corpus import open_corpus
from longgen.index.line_items import ItemNamer
from longgen.index.period_tables import TableFinder
from longgen.reading.options import CorpusOptions
from longgen.scoring.score import score_reply
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.prose.figures import FiguresForm
from longgen.wording.files import load_wording
from longgen.wording.table_words import TableWords

INCOME = """Consolidated Statements of Income
(amounts in millions, except per share data)
Years ended
September 3,
2017
August 28,
2016
Net sales | $ | 126,172 | $ | 116,073
Membership fees | 2,853 | 2,646
Total revenue | 129,025 | 118,719
Interest expense | (134) | (133)
Net income per share | $ | 6.11 | $ | 5.36"""
EARLIER = INCOME.replace("2016", "2015").replace("2017", "2016").replace("2,853 | 2,646", "2,650 | 2,533")
OTHER = INCOME.replace("millions", "thousands").replace("2,853 |", "2,900,000 |")
DOCUMENTS = [("Other report", OTHER), ("New report", INCOME), ("Old report", EARLIER)]


def items(text, thousands_mark=","):
    """The rows that can be asked about, each as its figures in the base unit and that unit."""
    words = TableWords(load_wording())
    found = ItemNamer(TableFinder(text, words, thousands_mark), words).items()
    return {
        item.label: ({year: float(figure * item.scale) for year, figure in item.figures.items()}, item.unit)
        for item in found
        if item.names
    }


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return reports(tmp_path_factory.mktemp("reports"))


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_printed_figures(tmp_path, tokenizer, suffix):
    folder = save(tmp_path / "one", {"a": blocks("Birch Lines", 2021)}, suffix)
    report = ReportTables.of(open_corpus(CorpusOptions(**folder), tokenizer)).report(0)
    assert len(report.items) == 13 and {(item.unit, item.scale) for item in report.items} == {("$", 1000)}
    for item in (item for item in report.items if not item.label.startswith("Total")):
        assert item.figures == {year: printed("Birch Lines", item.label, year, 2021) for year in item.figures}


def test_a_header_over_several_lines_a_negative_figure_and_an_exception_to_the_scale():
    found = items(INCOME)
    assert found["Membership fees"] == ({2017: 2853e6, 2016: 2646e6}, "$")
    assert found["Interest expense"] == ({2017: -134e6, 2016: -133e6}, "$")
    assert found["Net income per share"] == ({2017: 6.11, 2016: 5.36}, "$")


@pytest.mark.parametrize(
    ("label", "is_outflow"),
    [
        ("Interest expense", True),
        ("Net income attributable to noncontrolling interests", True),
        ("Other income (expense)", False),
    ],
)
def test_a_deduction_that_is_printed_as_negative_may_be_given_as_positive(label, is_outflow):
    words = TableWords(load_wording())
    found = ItemNamer(TableFinder(INCOME.replace("Interest expense", label), words, ","), words).items()
    assert [item.is_outflow for item in found if item.label == label] == [is_outflow]


def test_a_german_table():
    text = "Gewinn- und Verlustrechnung\nin Mio. € | 2021 | 2020\nUmsatzerlöse | 1.234,5 | 1.100,0"
    assert items(text, ".") == {"Umsatzerlöse": ({2021: 1234.5e6, 2020: 1100e6}, "€")}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2,853 | 2,646", "2,853 | 2,466"),
        ("2,853 | 2,646", "2,853 |  | "),
        ("Years ended", "Three months ended"),
        ("September 3,\n2017\nAugust 28,", "January 28,\n2017\nJanuary 30,"),
        ("amounts in millions", "in lakhs"),
        ("Membership fees", "Gains on the sale of\nmembership fees"),
        ("Membership fees", "Membership fees:(1)"),
    ],
    ids=["a total fails", "an empty cell", "quarters", "a doubtful year", "an odd scale", "a wrapped label", "a mark"],
)
def test_what_may_be_misread_is_not_asked(old, new):
    assert not any("embership fees" in label for label in items(INCOME.replace(old, new)))


def test_a_label_with_two_meanings_is_asked_only_with_its_table():
    flows = "Statements of Cash Flows\n(in millions)\n2017 | 2016\nMembership fees | $ | 207 | $ | 113"
    words = TableWords(load_wording())
    found = ItemNamer(TableFinder(f"{INCOME}\n\n{flows}", words, ","), words).items()
    places = [[name.place for name in item.names] for item in found if item.label == "Membership fees"]
    assert places == [["income_statement"], ["cash_flow_statement"]]
    with pytest.raises(Unsolvable):
        answer_to("figures", [("A", f"{INCOME}\n\n{flows}")], 'What does "A" show for membership fees in 2017?')


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('What does "New report" show for membership fees in 2017?', 2853e6),
        ('What does "New report" show for membership fees in 2015?', None),
        ('By what percentage did membership fees change from 2016 to 2017, according to "New report"?', 7.8),
        ('By what amount did membership fees change from 2016 to 2017, according to "New report"?', 207e6),
        ('According to "New report", what share of total revenue did membership fees make up in 2017?', 2.2),
        (
            'Using the latest year in "New report" and "Other report", which company reports more for '
            "membership fees, and how large is the gap?",
            ["Other report", 47e6],
        ),
        (
            'Do "Old report" and "New report" agree on membership fees for 2016? If not, what does each say?',
            {"earlier": 2650e6, "later": 2646e6},
        ),
    ],
)
def test_the_proof_reads_the_named_reports_alone(question, answer):
    assert answer_to("figures", DOCUMENTS, question) == answer


@pytest.mark.parametrize("form", get_args(FiguresForm))
def test_each_form_is_proved_and_a_planted_fault_is_caught(corpus, form):
    rows = make_rows({"name": "figures", "forms": [form], "unanswerable": 0, "worked": True}, 4, ["8k"], corpus=corpus)
    findings_for(rows)
    assert {form_of(row) for row, _ in rows} == {form}
    pairs = [(row, other) for row, _ in rows for other, _ in rows if row["answer"] != other["answer"]]
    assert pairs and all(
        "answer" in label_faults({**row, "answer": other["answer"]}, read(row)) for row, other in pairs
    )


def test_a_value_is_the_printed_figure_in_the_base_unit(corpus):
    checked = 0
    for row, prompt in make_rows({"name": "figures", "forms": ["value"], "unanswerable": 0}, 12, ["4k"], corpus=corpus):
        title, _, label = json.loads(row["meta"])["subject"].partition(": ")
        company, report = title.partition(" Inc.")[0], int(title[-4:])
        if not label.startswith("Total"):
            years = [year for year in range(report - 2, report + 1) if str(year) in prompt.question]
            scale = SCALES[COMPANIES[company][0]]
            assert Row(row).gold.answer == scale * printed(company, label, years[0], report)
            checked += 1
    assert checked > 5


def test_two_reports_agree_as_often_as_they_differ(corpus):
    rows = make_rows({"name": "figures", "forms": ["restated"]}, 12, ["8k"], corpus=corpus)
    assert sum(row["answer"] == '"yes"' for row, _ in rows) == 6


@pytest.mark.parametrize("answer", ["line", "prose", "json"])
def test_an_unanswerable_question_is_shown_no_other_report_of_the_company(corpus, answer):
    entry = {"name": "figures", "forms": ["value"], "unanswerable": 1}
    rows = make_rows(entry, 5, ["4k"], corpus=corpus, format={"answer": answer})
    findings_for(rows)
    absent = [(row, prompt) for row, prompt in rows if row["answer"] == "null"]
    assert len(absent) > 2
    for row, prompt in absent:
        assert sum(shown.title.partition(" Inc.")[0] in prompt.question for shown in prompt.documents) == 1
        assert score_row(row, {"json": '{"answer": "$5 million"}'}.get(answer, "Answer: $5 million")).value == 0


@pytest.mark.parametrize(
    ("kind", "gold", "reply", "score"),
    [
        ("figure", 2853e6, "$2,853 million", 1),
        ("figure", 2853e6, "$2.853 billion", 1),
        ("figure", 2853e6, "2,853", 1),
        ("figure", 2853e6, "$2,853 thousand", 0),
        ("figure", 207e6, "-$207 million", 0),
        ("figure_series", [2646e6, 2853e6], "2016: $2,646 million; 2017: $2,853 million", 1),
        ("figure_series", [2646e6, 2853e6], "$2,853 million; $2,646 million", 0),
        ("winner_and_figure", [2017, 207e6], "2017; $207 million", 1),
        ("winner_and_figure", [2017, 207e6], "2016; $207 million", 0),
        ("agreement", "yes", "Yes", 1),
        ("agreement", {"earlier": 2650e6, "later": 2646e6}, "yes", 0),
        ("agreement", {"earlier": 2650e6, "later": 2646e6}, "No: $2,650 million; $2,646 million", 1),
    ],
)
def test_scoring(kind, gold, reply, score):
    scoring = {"type": kind, "figure": {"unit": "$", "scale": 10**6}}
    assert score_reply(f"Answer: {reply}", gold, scoring).value == score


def test_plain_prose_is_refused_with_what_would_suit(tmp_path):
    speeches = save(tmp_path / "speeches", {n: plain_paragraphs()[n::9][:40] for n in range(4)})
    with pytest.raises(InputError, match="figures needs reports"):
        make_rows("figures", 1, ["4k"], corpus=speeches)


@pytest.mark.parametrize(
    ("kind", "gold", "reply"),
    [
        ("winner_and_figure", [2019, 207], "２０１９； ２０７"),
        ("figure_series", [207, 113], "２０１８： ２０７； ２０１９： １１３"),
    ],
)
def test_full_width_digits_are_read(kind, gold, reply):
    assert score_reply(f"Answer: {reply}", gold, {"type": kind}).value == 1
