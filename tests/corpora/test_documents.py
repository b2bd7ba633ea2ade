"""Documents with their metadata, segments and collections."""

import json

import pytest
from making import WORDS, babble

from longgen import Document
from longgen.index.corpus import open_corpus
from longgen.reading.options import CorpusOptions


def parts(text):
    return [(s.type, s.speaker, text[s.start : s.end]) for s in Document("d", text).segments]


def test_prose_has_headings_and_paragraphs():
    assert parts("# Locks\nThe lock opens\nat dawn.\n\nNote: it may be late.\n\nOpening hours") == [
        ("heading", None, "# Locks"),
        ("paragraph", None, "The lock opens\nat dawn."),
        ("paragraph", None, "Note: it may be late."),
        ("paragraph", None, "Opening hours"),
    ]
    assert [own[0] for own in parts("Opening hours\n\nThe lock opens at dawn.")] == ["heading", "paragraph"]


def test_a_thread_has_turns_that_may_run_over_several_paragraphs():
    assert parts("Ann Lee, 2020-01-02: Hello.\n\nAre you there?\n\nBo, 2020-01-03: Yes.\n\nAnn Lee: Good.") == [
        ("turn", "Ann Lee", "Ann Lee, 2020-01-02: Hello.\n\nAre you there?"),
        ("turn", "Bo", "Bo, 2020-01-03: Yes."),
        ("turn", "Ann Lee", "Ann Lee: Good."),
    ]


def test_a_document_keeps_its_source_path_and_other_fields_with_redaction(tmp_path, tokenizer):
    record = {"id": "a", "text": "The lock opens at dawn.", "owner": "ann@example.org", "floor": 3, "tags": ["x"]}
    (tmp_path / "notes.jsonl").write_text(json.dumps(record))
    options = CorpusOptions(paths=[{"name": "notes", "path": str(tmp_path)}], redact=True)
    document = open_corpus(options, tokenizer).document(0)
    assert (document.source, document.path) == ("notes", "notes.jsonl")
    assert document.metadata == {"floor": "3", "owner": "[EMAIL]"}


@pytest.mark.parametrize("by", ["folder", "book"])
def test_a_collection_keeps_its_order_and_one_side_of_the_holdout(tmp_path, tokenizer, by):
    for book in range(12):
        (tmp_path / f"book{book}/part").mkdir(parents=True)
        for chapter in range(4):
            text = f"---\nbook: book{book}\n---\nThe {babble(WORDS, 40, f'{book}-{chapter}')}."
            (tmp_path / f"book{book}/part/{chapter * 4}.md").write_text(text)
    corpus = open_corpus(CorpusOptions(paths=[str(tmp_path)], collection=by, holdout=0.4), tokenizer)
    train, held_out = ({corpus.document(n).collection for n in corpus.side(s).documents} for s in (False, True))
    assert train and held_out and len(train) + len(held_out) == len(train | held_out) == 12
    assert [corpus.document(n).path for n in corpus.collection(1)] == [f"book0/part/{n * 4}.md" for n in range(4)]
