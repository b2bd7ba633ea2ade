import sys

import pytest
from making import WORDS, babble

import longgen

MATH = '<m:math><m:mrow><m:mi mathvariant="bold">x</m:mi></m:mrow></m:math> and ' * 10
CLEANERS = """
import dataclasses, re

def strip_tags(document):
    return None if document.id == "d1" else re.sub(r"<[^>]+>", "", document.text)

def retitle(document):
    return dataclasses.replace(document, title=document.id.upper())

def broken(document):
    return 1 / 0

def wrong(document):
    return [document]
"""


@pytest.fixture
def book(save, tmp_path, monkeypatch):
    save("code/cleaners.py", CLEANERS)
    monkeypatch.syspath_prepend(tmp_path / "code")
    monkeypatch.delitem(sys.modules, "cleaners", raising=False)
    return save("book.jsonl", [{"id": f"d{n}", "text": f"{MATH}{babble(WORDS, 30, n)}"} for n in range(30)])


def test_markup_is_warned_of_until_a_function_strips_it(book, cli):
    assert (
        "Mostly HTML or XML tags: 30 of the documents, such as d0"
        in cli("corpus", book, "--near-duplicates", "1").stdout
    )
    result = longgen.corpus(book, clean="cleaners:strip_tags")
    assert result["notes"] == [] and result["cleaned"] == {"changed": 29, "dropped": 1}


def test_a_cleaned_document_keeps_its_side(book, index):
    raw, cleaned = (
        index(book, holdout=0.5, near_duplicates=1, cut_shared=False, clean=name)
        for name in (None, "cleaners:strip_tags")
    )
    assert set(map(raw.doc_id, raw.side(True).documents)) - {"d1"} == set(
        map(cleaned.doc_id, cleaned.side(True).documents)
    )
    assert cleaned.document(0).text.startswith("x and x") and index(book, clean="cleaners:retitle").title(0) == "D0"


def test_editing_the_function_rebuilds_the_index(book, index, save):
    before = index(book, clean="cleaners:strip_tags")
    save("code/cleaners.py", CLEANERS.replace('"d1"', '"none"'))
    del sys.modules["cleaners"]
    assert (len(before), len(index(book, clean="cleaners:strip_tags"))) == (29, 30)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cleaners:broken", "On the document 'd0', cleaners:broken raised ZeroDivisionError"),
        ("cleaners:wrong", "returned a list"),
        ("nowhere:clean", "Cannot import 'nowhere:clean'"),
    ],
)
def test_a_faulty_function_is_named(book, cli, name, message):
    result = cli("corpus", book, "--clean", name)
    assert result.returncode == 2 and message in result.stderr
