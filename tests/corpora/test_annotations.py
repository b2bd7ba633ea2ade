import json
import pickle

import numpy as np
import pytest

from longgen.core.executors import Executor
from longgen.index.annotations import base
from longgen.index.annotations.languages import DocumentLanguages
from longgen.index.annotations.leads import Leads
from longgen.index.annotations.quotable import Quotable, can_quote, is_plain
from longgen.index.annotations.terms import DESCRIPTIVE, PROPER, UNFIT, Terms

TEXTS = [
    "The boat left Oban for Leith at dawn, as it did on every day. Then do Step 1 and wait for the Scottish tide.",
    "Fog lay over Oban all week, and it is said that nothing sailed. After that comes Step 2 of the Scottish plan.",
    "Das Schiff fuhr von Bremen nach Hamburg, und der Kapitän war nicht an Bord. Die Fahrt ist in Bremen bekannt.",
]


@pytest.fixture
def indexed(index, tmp_path):
    def make(texts, title="Notes"):
        (tmp_path / "c.jsonl").write_text("\n".join(json.dumps({"title": title, "text": text}) for text in texts))
        return index(tmp_path / "c.jsonl", holdout=0)

    return make


def test_terms_are_listed_by_sentence_and_graded(indexed):
    corpus = indexed(TEXTS)
    terms = Terms.of(corpus)
    first = corpus.sentence_bounds(0)[0]
    assert list(map(terms.text, terms.in_sentences(first, first + 1))) == ["Oban", "Leith"]
    grades = {terms.text(n): grade for n, grade in enumerate(terms.grades)}
    assert [grades[name] for name in ("Oban", "Scottish", "Step", "Leith")] == [PROPER, DESCRIPTIVE, UNFIT, UNFIT]


def test_a_languages_subjects_come_from_its_own_documents(indexed):
    corpus = indexed(TEXTS)
    terms, languages = Terms.of(corpus), DocumentLanguages.of(corpus)
    assert languages.codes.tolist() == ["en", "en", "de"]
    subjects = terms.subjects(corpus.side(False), languages[0], DESCRIPTIVE, False, False)
    assert {terms.text(term) for term in subjects.terms[: subjects.in_at_least(2)]} == {"Oban", "Scottish"}
    assert "Bremen" not in map(terms.text, subjects.terms)


def test_workers_and_small_jobs_give_the_same_arrays(indexed, monkeypatch):
    corpus = indexed(TEXTS)
    whole = {name: values.copy() for name, values in Terms.of(corpus).arrays.items()}
    for file in corpus.folder.glob("annotations/*/index.json"):
        file.unlink()
    monkeypatch.setattr(base, "_JOB_TOKENS", 10)
    again = Terms.of(pickle.loads(pickle.dumps(corpus)), Executor(workers=2)).arrays
    assert whole.keys() == again.keys() and all(np.array_equal(whole[name], again[name]) for name in whole)


def test_a_damaged_annotation_is_built_again(indexed):
    corpus = indexed(TEXTS)
    flags = Quotable.of(corpus).flags.tolist()
    (file,) = corpus.folder.glob("annotations/Quotable-*/flags.npy")
    file.write_bytes(file.read_bytes()[:-1] + bytes([not flags[-1]]))
    assert Quotable.of(pickle.loads(pickle.dumps(corpus))).flags.tolist() == flags


def test_a_corpus_with_no_terms_has_no_subjects(indexed):
    corpus = indexed(["one two three", "four five six"])
    subjects = Terms.of(corpus).subjects(corpus.side(False), DocumentLanguages.of(corpus)[0], PROPER, True, False)
    assert (subjects.in_at_least(1), subjects.most_documents(3)) == (0, 0)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("The pier (built in 1880) is 3.5 metres wide, and it isn't safe.", True),
        ("The pier was built in 1880, and has been\nclosed for many years now.", True),
        ("The pier was built by Dr. Duncan, and has been closed for years.", False),
        ("The pier (built in 1880 has been closed for many years by now.", False),
        ("The pier was called 'the leg' by those who used it every day.", False),
        ("The pier was built in 1880 and closed soon after\nHistory of the port.", False),
        ("Its owners were Duncan Grant, Ross Stuart, Mary Gordon and others.", False),
        ("the pier was built in 1880, and has been closed for many years.", False),
        ("码头建于一八八零年，已经关闭了很多年。", True),
    ],
)
def test_a_plain_sentence_has_no_doubtful_end(text, plain):
    assert is_plain(text) == plain


def test_the_annotation_flags_the_sentences_that_can_be_quoted(indexed):
    corpus = indexed([f"Ports\n{TEXTS[0]}\n\nA list\n\n{TEXTS[1]} It was odd: nobody had ever seen such a thing."])
    text, cuts = corpus.text(0), corpus.pieces(0).cuts.tolist()
    starts = [end - len(text[start:end].lstrip()) for start, end in zip([0, *cuts], cuts, strict=False)]
    expected = [can_quote(text, start, end) for start, end in zip(starts, cuts, strict=True)]
    assert Quotable.of(corpus).flags.tolist() == expected and 0 < sum(expected) < len(expected) - 2


@pytest.mark.parametrize(("year", "found"), [(1880, 1), (1881, 0)])
def test_a_lead_counts_only_if_the_body_has_its_figures(indexed, year, found):
    lead = (
        "The harbour is a sheltered port on the west coast, which was opened in 1880 after many years of work. "
        "It serves the islands with ferries, and lands more fish than any other port of its size in the country."
    )
    body = " ".join(f"In {year} a crew of {n} men began work on the wall." for n in range(20, 50))
    leads = Leads.of(indexed([f"{lead}\n\n## History\n\n{body}\n\n## Today\n\n{body}"], "harbour"))
    assert [leads.summary(n, start, end) for n, _, start, end, *_ in leads.table.tolist()] == [lead] * found
