import json
import math
from typing import get_args
from unittest.mock import patch

import pytest
from contracts import blocks, contracts, values
from layouts import WRITERS, plain_paragraphs, save
from making import findings_for, label_faults, make_rows, score_row
from real_text import answer_to, form_of, read

from longgen import InputError
from longgen.core.resources import packaged
from longgen.core.rows import Row
from longgen.index.annotations.clauses import questions
from longgen.index.annotations.clauses.annotation import ClauseCards, read_cards
from longgen.index.corpus import open_corpus
from longgen.reading.options import CorpusOptions
from longgen.scoring.score import score_reply
from longgen.tasks.prose.clauses import ClauseForm
from longgen.wording.files import load_wording
from longgen.wording.languages import Languages

COAL, VALUES = "\n\n".join(blocks("Coal")), values("Coal")
MORE = "The parties have each taken advice on this, and they mean it to bind them and all who follow them."
GERMAN = f"""Wartungsvertrag

§ 1 Begriffe

„Anlage“ bezeichnet die Maschinen, die der Kunde in seinem Werk betreibt und die hier beschrieben sind.

„Störung“ bezeichnet jeden Ausfall der Anlage, der länger dauert und nicht vom Kunden verschuldet ist.

§ 2 Meldung

Der Kunde meldet jede Störung schriftlich, und zwar innerhalb der Frist nach § 4 Abs. 1. {MORE}

§ 3 Vergütung

Der Kunde zahlt 1.200 Euro binnen 14 Tagen, bei Verzug mit Zinsen von 5 Prozent. § 288 BGB bleibt unberührt.

§ 4 Fristen

Meldungen sind binnen drei Werktagen abzugeben, und sie gelten mit ihrem Eingang bei der anderen Seite.

§ 5 Ende

Wer gegen § 2 verstößt, dem kann gekündigt werden. Das ist in § 4 näher geregelt, soweit es darauf ankommt.

§ 6 Schluss

{MORE}
"""
MANUAL = [
    "# Workshop Manual",
    *("## 1. Sharp tools", f"Carry them with care (see Storing the tools). {MORE}"),
    *("## 2. Oil and grease", f"Spills are dealt with as described in Cleaning the floor. {MORE}"),
    *("## 3. Storing the tools", f"Hang each on its hook, and then see Cleaning the floor. {MORE}"),
    *("## 4. Cleaning the floor", MORE, "## 5. Locking up", f"See also Storing the tools. {MORE}"),
    *("## 6. Last words", *plain_paragraphs()[:30]),
]


def golds(text):
    """The gold of each question that a text allows, by its group of wording, its subject and what it wants."""
    with patch.object(questions, "_MOST_CREDIT", math.inf):  # none is left out only to keep the answers varied
        cards = read_cards(text, Languages(load_wording()))[1]
    return {(card.ask, card.subject or card.section, card.wanted): card.gold for card in cards if not card.is_altered()}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return contracts(tmp_path_factory.mktemp("contracts"))


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_questions(tmp_path, tokenizer, suffix):
    index = open_corpus(CorpusOptions(**save(tmp_path / "one", {"a": blocks("Coal")}, suffix)), tokenizer)
    assert index.title(0) == "Coal Supply Agreement" and len(ClauseCards.of(index).table) > 30
    assert golds(index.text(0)) == golds(COAL)


def test_the_golds_are_those_that_a_reader_finds():
    found = golds(COAL)
    assert found["defined_term", "Price", ""] == ["Buyer", "Goods", "Order"]
    assert found["follow_1", "Records", "period"] == VALUES["audit"]
    assert found["follow_3", "Late Payment", "heading"] == "Notices"
    assert found["follow_1", "Invoices", "period"] is None
    assert found["impact", "Invoices", ""] == ["3.2", "4.1", "4.3"]
    assert found["impact", "Late Payment", ""] == ["4.3"], "it lies inside `3.1 through 3.3`"
    assert found["wider_impact", "Notices", ""] == ["2.2", "3.1"]
    assert found["broken", "", ""] is None, "`Section 7 of the Sale of Goods Act` points outside"
    stated = [(item["section"], item["value"]) for item in found["values", "Money", ""]]
    assert stated == [("3.1", VALUES["payment"]), ("3.2", VALUES["interest"]), ("3.3", VALUES["audit"])]


@pytest.mark.parametrize(
    "text",
    [
        "1. Definitions 1\n2. Supply 2\n2.1 Delivery 2\n3. Money 3\n4. Ending 4\n5. General 5\n\n" + COAL,
        f"{COAL}\n\nExhibit A\n\n1. Grades. {MORE}\n\n2. Weights. {MORE}",
        COAL.replace("\n\n2.2", " 2.2").replace("\n\n3.2", " 3.2"),
    ],
    ids=["table of contents", "exhibit", "sections in mid-line"],
)
def test_other_numbers_and_layouts_change_no_gold(text):
    assert golds(text) == golds(COAL)


@pytest.mark.parametrize(
    ("old", "new", "dropped"),
    [
        (VALUES["audit"], "[***] days", ("follow_1", "Records", "period")),
        (VALUES["audit"], "two to three weeks", ("values", "Money", "")),
        (VALUES["audit"], "10 days, and again within 10 days", ("values", "Money", "")),
        (VALUES["audit"], "10 days of the two most recently ended fiscal years", ("values", "Money", "")),
        ("4.1 Breach.", "4.1 Breach. These sections bind heirs: 1 and 3.", ("impact", "Late Payment", "")),
        ("4.1 Breach.", "4.1 Breach. Sections 2.1 (as it may be) and 3 bind heirs.", ("impact", "Late Payment", "")),
        ("without the consent", "save as 3.3 allows, without the consent", ("impact", "Audit", "")),
        ("Section 3.3 allows", "Section 3.3 of the Haulage Agreement allows", ("follow_1", "Records", "heading")),
        ("as Section 5.1 requires", "as Sections 5.1 and 3.3 require", ("follow_1", "Inspection", "period")),
        ("5.2 Assignment", "5.2 Audit", ("impact", "Audit", "")),
        ("without any tax", "without any Carriage Tax, Carriage Fee or Carriage Duty", ("defined_term", "Price", "")),
    ],
)
def test_what_two_readers_could_read_differently_is_not_asked(old, new, dropped):
    assert dropped in golds(COAL) and dropped not in golds(COAL.replace(old, new))


@pytest.mark.parametrize(("words", "is_asked"), [("in writing", True), ("in $ alone", False), ("by a Sellr", False)])
def test_a_definition_with_a_defined_sign_or_a_misspelt_term_is_not_asked(words, is_asked):
    order = next(part for part in blocks("Coal") if '"Order" means' in part)
    text = COAL.replace(order, f"{order[:-1]} {words}.") + ' "$" is the dollar.'
    assert (("defined_term", "Order", "") in golds(text)) == is_asked


def test_a_percentage_in_words_is_given_as_written():
    text = COAL.replace(VALUES["interest"], "five percent (5%)")
    assert golds(text)["values", "Money", ""][1]["value"] == "five percent (5%)"


def test_a_reference_that_is_really_broken_is_found():
    assert golds(COAL.replace("Section 3.3 allows", "Section 3.4 allows"))["broken", "", ""] == ["3.4"]


def test_a_copy_lacks_one_cited_section_and_nothing_else():
    copies = [card for card in read_cards(COAL, Languages(load_wording()))[1] if card.is_altered()]
    assert len(copies) > 1 and ["3.2"] not in [card.gold for card in copies], "it lies inside `3.1 through 3.3`"
    for card in copies:
        (number,), shown = card.gold, card.shown(COAL)
        assert set(COAL.split("\n\n")) - set(shown.split("\n\n")) == {p for p in blocks("Coal") if p.startswith(number)}
        assert all(number in shown[step.start : step.end] for step in card.steps)


def test_no_section_answers_most_questions_on_impact():
    clauses = [f"{n}. Rule {name}{name}. {MORE}" for n, name in enumerate("ABCDEFG", 1)]
    ending = [f"8. Survival. Sections 1, 2, 3, 4, 5 and 6 survive. {MORE}", f"9. Copies. {MORE}", f"10. End. {MORE}"]
    text = "\n\n".join([*clauses, *ending])
    assert list(golds(text).values()).count(["8"]) == 6
    assert [card.gold for card in read_cards(text, Languages(load_wording()))[1]].count(["8"]) == 1


def test_a_reference_under_a_number_that_is_oddly_written_is_not_missed():
    def citing(opening):
        first = f"{opening} The fee is as described in Section 3. {MORE}"
        rest = [f"{n}. {name}. See Section 3 too. {MORE}" for n, name in ((2, "Use"), (4, "Term"))]
        rest += [f"3. Money. {MORE}", f"5. Law. Section 4 applies, and Section 2. {MORE}", f"6. End. {MORE}"]
        text = "\n\n".join([first, *sorted(rest)])
        proved = answer_to(
            "clauses",
            [("Terms", text)],
            'Where else in "Terms" is the "Money" clause cited? I need to check those sections before we change it.',
        )
        return golds(text).get(("impact", "Money", "")), proved

    assert citing("### 1.Definitions.") == citing("1. Definitions.") == (["1", "2", "4"], ["1", "2", "4"])
    assert citing("One: Definitions.")[0] is None


def test_german():
    found = golds(GERMAN)
    assert found["defined_term", "Störung", ""] == ["Anlage"]
    assert [item["value"] for item in found["values", "Vergütung", ""]] == ["1.200 Euro", "14 Tagen", "5 Prozent"]
    found = golds(GERMAN.replace(" Abs. 1", ""))
    assert found["follow_1", "Meldung", "period"] == "drei Werktagen"


def test_a_manual_cites_sections_by_their_titles(tmp_path):
    expected = {("impact_by_title", "Storing the tools", ""): ["1", "5"]}
    assert golds("\n\n".join(MANUAL)) == expected | {("impact_by_title", "Cleaning the floor", ""): ["2", "3"]}
    for doubt in ("Cleaning the floor takes time.", "Then see cleaning the floor.", "\n\n[1] See Cleaning the floor."):
        assert golds("\n\n".join(MANUAL).replace("Carry them", f"{doubt} Carry them", 1)).keys() <= expected.keys()
    manual = save(tmp_path / "manual", {"a": MANUAL}, "html")
    for entry, answer in (({"worked": True}, "line"), ({}, "prose")):
        findings_for(make_rows({"name": "clauses", **entry}, 2, ["2k"], corpus=manual, format={"answer": answer}))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('What does "Order" mean in "C", and which other defined terms does that definition use?', ["Goods"]),
        ('What does "Royalty" mean in "C", and which other defined terms does that definition use?', None),
        ('In "C", the clause "Records" refers to another section. Which clause is that? I need its heading.', "Audit"),
        ('We are amending the "Audit" clause of "C". Which other sections refer to it?', ["2.3", "4.3"]),
        ('Check the cross-references in "C". Do any point to a section that does not exist?', None),
    ],
)
def test_the_proof_reads_the_named_document_alone(question, answer):
    other = COAL.replace("Section 3.3 allows", "Section 3.9 allows").replace("request for Goods", "request")
    assert answer_to("clauses", [("B", other), ("C", COAL)], question) == answer


@pytest.mark.parametrize("form", get_args(ClauseForm))
def test_each_form_is_proved_and_a_planted_fault_is_caught(corpus, form):
    rows = make_rows({"name": "clauses", "forms": [form], "unanswerable": 0, "worked": True}, 6, ["4k"], corpus=corpus)
    findings_for(rows)
    assert {form_of(row) for row, _ in rows} == {form}
    pairs = [(row, other) for row, _ in rows for other, _ in rows if row["answer"] != other["answer"]]
    assert pairs and all(
        "answer" in label_faults({**row, "answer": other["answer"]}, read(row)) for row, other in pairs
    )


def test_only_a_row_that_lacks_a_section_is_marked_altered(corpus):
    for row, prompt in make_rows("clauses", 15, ["4k"], corpus=corpus):
        is_changed = any(shown.text not in "\n\n".join(blocks(shown.title.split()[0])) for shown in prompt.documents)
        assert is_changed == (form_of(row) == "broken" and row["answer"] != "null")
        assert is_changed == bool(json.loads(row["meta"]).get("altered"))


@pytest.mark.parametrize("answer", ["line", "prose", "json"])
def test_unanswerable_questions(corpus, answer):
    entry = {"name": "clauses", "forms": ["follow", "impact", "broken"], "unanswerable": 1}
    rows = make_rows(entry, 6, ["4k"], corpus=corpus, format={"answer": answer})
    findings_for(rows)
    for row, _ in rows:
        assert row["answer"] == "null" and score_row(row, Row(row).reply).value == 1
        assert score_row(row, {"json": '{"answer": ["3.1"]}'}.get(answer, "Answer: 3.1")).value == 0


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("In *Lease* (Document 1), **Section XIX** and **Section 3.2** refer to it.", 1),
        ("Sections XIX and 3.2 of Document 1 refer to it.", 1),
        ("It is cited in Sections XIX and 3.2 of Document 1.", 1),
        ("**Section XIX**, **Section 3.2** and **Section V** refer to it.", 0),
    ],
)
def test_sections_in_prose_are_not_taken_for_documents(reply, score):
    assert score_reply(reply, ["3.2", "XIX"], {"type": "sections", "answer_format": "prose"}).value == score


@pytest.mark.parametrize("owner", ["their respective", "its", "the Charter's", "Exhibit B,"])
def test_another_documents_section_is_not_taken_for_this_ones(owner):
    def citing(words):
        text = COAL.replace("4.1 Breach.", f"4.1 Breach. Other papers apply, as set out in {words} Section 3.2.")
        return golds(text).get(("impact", "Late Payment", ""))

    assert citing("full in") == ["4.1", "4.3"] and citing(owner) is None


def test_a_heading_that_sounds_like_a_hedge_is_none(tmp_path):
    renamed = [part.replace("Breach.", "Alternative Remedy.") for part in blocks("Coal")]
    entry, one = (
        {"name": "clauses", "forms": ["impact"]},
        save(tmp_path / "one", {"a": renamed, "b": plain_paragraphs()[:40]}),
    )
    rows = make_rows(entry, 10, ["2k"], corpus=one, format={"answer": "prose"})
    findings_for(rows)
    assert any("Alternative Remedy" in Row(row).reply for row, _ in rows)


def test_a_part_is_misread_where_an_exhibit_outweighs_what_it_has_of_the_body(tmp_path, tokenizer):
    exhibit = [f"{n}. Grade. {MORE}" for n in range(1, 60)]
    body = [f"{n}. Recital. {text}" for n, text in enumerate(plain_paragraphs()[:70], 1)]
    ending = [f"71. Fees. They are $500 and 3%. {MORE}", f"72. Law. {MORE}", f"73. End. {MORE}", "Exhibit A", *exhibit]
    one = save(tmp_path / "one", {"a": ["# Lease", *body, *ending]})
    index = open_corpus(CorpusOptions(**one), tokenizer)
    text, misread = index.text(0), ClauseCards.of(index).misread_places
    fees, body_end = text.index("71. Fees"), text.index("Exhibit A")
    assert not misread(0, 0, len(text), len(text)) and not misread(0, fees, body_end, body_end)
    assert fees in misread(0, fees, len(text), len(text))
    assert fees in misread(0, fees, body_end, len(text))  # the row may have room for the exhibit


@pytest.mark.parametrize("worked", [False, True])
def test_a_long_answer_has_room_in_a_short_row(tmp_path, worked):
    fees = " ".join(f"{MORE[:-1]}, and {MORE[4:-1]}, for a fee of ${n}00." for n in range(1, 11))
    body = [f"{n}. Recital. {text}" for n, text in enumerate(plain_paragraphs()[:40], 3)]
    one = save(tmp_path / "one", {"a": ["# Lease", f"1. Scope. {MORE}", f"2. Fees. {fees}", *body]})
    entry = {"name": "clauses", "forms": ["terms"], "worked": worked}
    rows = make_rows(entry, 4, ["3k"], corpus=one, format={"answer": "prose"})
    findings_for(rows)
    assert all(len(json.loads(row["answer"])) == 10 for row, _ in rows)


@pytest.mark.parametrize(("recitals", "is_part"), [(0, False), (80, True)])
def test_an_answer_on_impact_says_if_it_rests_on_a_part(tmp_path, recitals, is_part):
    ending = [f"{n}. Recital. {text}" for n, text in enumerate(plain_paragraphs()[:recitals], 6)]
    two = save(tmp_path / "two", {"a": [*blocks("Coal"), *ending], "b": plain_paragraphs()[100:160]})
    rows = make_rows({"name": "clauses", "forms": ["impact"]}, 6, ["3k"], corpus=two, format={"answer": "prose"})
    findings_for(rows)
    assert {"a part of that document" in Row(row).reply for row, _ in rows} == {is_part}


def test_real_licences_are_proved_whole_and_in_part():
    licences = {"paths": [str(packaged("data", "open-licences.jsonl.gz"))], "holdout": 0}
    findings_for(make_rows("clauses", 40, ["2k", "8k"], corpus=licences, format={"answer": "prose"}))


@pytest.mark.parametrize(
    ("kind", "gold", "reply", "score"),
    [
        ("sections", ["3.2", "4.1"], "Sections 4.1(b) and 3.2 (Late Payment)", 1),
        ("sections", ["3.2", "4.1"], "3.2; 4.1; 4.3", 0),
        ("sections", ["3.2"], "3.2 or 3.3", 0),
        ("heading", "Late Payment", "Section 3.2 Late Payment", 1),
        ("heading", "Late Payment", "Payment", 0),
        ("stated_value", "thirty (30) days", "30 days", 1),
        ("stated_value", "thirty (30) days", "30 months", 0),
        ("defined_terms", ["Order", "Party"], "Party; Orders", 1),
        ("section_values", [{"section": "3.2", "value": "5%"}], '[{"section": "3.2", "value": "5 percent"}]', 1),
        ("section_values", [{"section": "3.2", "value": "5%"}], '[{"section": "3.1", "value": "5%"}]', 0),
    ],
)
def test_scoring(kind, gold, reply, score):
    assert score_reply(f"Answer: {reply}", gold, {"type": kind}).value == score


def test_plain_prose_is_refused_with_what_would_suit(tmp_path):
    speeches = save(tmp_path / "speeches", {n: plain_paragraphs()[n::9][:40] for n in range(4)})
    with pytest.raises(InputError, match="clauses needs documents with numbered sections"):
        make_rows("clauses", 1, ["4k"], corpus=speeches)
