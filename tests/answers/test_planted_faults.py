"""`verify` fails prose that misstates the gold, a quote, a source or a sum."""

import re
from functools import cache

import pytest
from layouts import addresses
from making import findings_for, label_faults, make_rows, tamper, write_corpus
from structured import tables

import longgen
from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.core.rows import Row

PROSE = {"answer": "prose"}


@cache
def made(name, form, language="en", worked=False):
    entry = {"name": name, "forms": [form], "worked": worked} | ({"unanswerable": 0} if name == "mentions" else {})
    return make_rows(entry, 1, ["4k"], format=PROSE, language=language)[0]


def faults_with(row, prompt, pattern, replacement):
    assert not label_faults(row, prompt)
    reply, count = re.subn(pattern, replacement, Row(row).reply, count=1)
    assert count
    faults = label_faults({**row, "completion": [{"role": "assistant", "content": reply}]}, prompt)
    return " ".join(fault for found in faults.values() for fault in found)


def swap_quotes(lines):
    return f"{lines[1]}: {lines[4]}\n{lines[3]}: {lines[2]}"


@pytest.mark.parametrize(
    ("task", "pattern", "replacement", "message"),
    [
        (("quote", "blank"), r"\*\*.+?\*\*", "**Atlantis**", "scores 0.00"),
        (("quote", "blank"), r"\*\*(.+?)\*\*", r"**\1** or **Atlantis**", "scores 0.00"),
        (("quote", "blank"), r"“(.{20})", r"“\1 never", "quotes words that document"),
        (("quote", "blank"), r"\*[^*]+\* \(", "*Another Title* (", "calls document"),
        (("quote", "blank"), r"\(Document \d+", "(Document 999", "which the prompt does not have"),
        (("quote", "blank"), r", \d{4}-", ", 1066-", "dates document"),
        (("quote", "blank", "zh"), r"“(.{20})", r"“\1 never", "quotes words that document"),
        (("quote", "blank", "fr"), r"«(.{20})", r"«\1 never", "quotes words that document"),
        (("quote", "blank", "en", True), r': "(.{20})', r': "\1 never', "its steps quote words"),
        (("mentions", "which"), r"(?m)^(- .*?): (“.*)\n(- .*?): (“.*)$", swap_quotes, "quotes words that document"),
        (("aggregation", "sum"), r"\$(\d+) \+", r"$1\1 +", "a sum that does not hold"),
    ],
)
def test_a_planted_fault_is_found(task, pattern, replacement, message):
    assert message in faults_with(*made(*task), pattern, replacement)


@pytest.mark.parametrize(
    ("form", "pattern", "replacement", "message"),
    [("cell", r": `", ": `Atlantis ", "quotes words that document"), ("mean", r"÷ ", "÷ 1", "a quotient")],
)
def test_a_planted_fault_in_a_tables_answer_is_found(tmp_path, form, pattern, replacement, message):
    ((row, prompt),) = make_rows(
        {"name": "table_qa", "forms": [form]}, 1, ["4k"], format=PROSE, corpus=tables(tmp_path)
    )
    assert message in faults_with(row, prompt, pattern, replacement)


def test_the_command_fails_a_dataset_with_a_false_quote(tmp_path):
    splits = {"train": {"rows": 2, "lengths": ["2k"]}}
    longgen.generate({"tasks": ["needle"], "splits": splits, "format": PROSE}, out=tmp_path)
    assert longgen.verify(tmp_path)["ok"]

    def misquote(rows):
        rows[0]["completion"][0]["content"] = rows[0]["completion"][0]["content"].replace("“", "“Never ")

    tamper(tmp_path, "train", misquote)
    report = longgen.verify(tmp_path)
    assert not report["ok"] and "quotes words that document" in str(report)


def test_a_language_without_wording_for_answers_is_refused(tmp_path):
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages/nl.yaml").write_text(
        packaged("templates", "languages", "de.yaml").read_text("utf-8"), "utf-8"
    )
    with pytest.raises(InputError, match=r"answers/nl\.yaml is missing.*Translate"):
        make_rows("quote", 1, language="nl", templates=str(tmp_path), format=PROSE)


def test_a_title_that_ends_with_a_year_is_no_fault(tmp_path):
    texts = [text[:4000] for text in addresses().values()][:12]
    corpus = write_corpus(
        tmp_path / "c.jsonl", texts, title=[f"Storm {'ABCDEFGHIJKL'[n]} ({1990 + n})" for n in range(12)]
    )
    rows = make_rows("quote", 4, corpus={"paths": [corpus], "holdout": 0}, format={"answer": "prose"})
    assert findings_for(rows) and any(")* (" in row["completion"][0]["content"] for row, _ in rows)
