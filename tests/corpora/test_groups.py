import json
from collections import Counter
from itertools import islice

import pytest
from corpusfiles import prose

from longgen.core.errors import InputError
from longgen.index.building import neighbours

ROWS = [{"text": prose(n, 12, topic=n % 10), "shelf": n % 7} for n in range(160)]


def first(side, n, count):
    return list(islice(side.related(n), count))


@pytest.mark.parametrize("block", [4096, 64])
def test_groups_share_a_topic_and_widen_to_every_document_once(index, save, monkeypatch, block):
    monkeypatch.setattr(neighbours, "_BLOCK", block)
    side = index(save("a.jsonl", ROWS)).side(False)
    members = side.documents.tolist()
    pairs = [(n, other) for n in members for other in first(side, n, 8)[1:]]
    assert sum(n % 10 == other % 10 for n, other in pairs) > 0.85 * len(pairs)
    assert max(Counter(other for _, other in pairs).values()) <= 10
    assert all(sorted(side.related(n)) == members for n in members)


def test_anchors_go_through_every_document_before_any_comes_again(index, save):
    side = index(save("a.jsonl", ROWS)).side(False)
    assert sorted(side.anchor(n, 5) for n in range(len(side.documents))) == side.documents.tolist()


def test_a_named_group_comes_first_and_then_widens(index, save):
    side = index(save("a.jsonl", ROWS), group_by="Shelf", holdout=0).side(False)
    assert sorted(first(side, 3, 23)) == list(range(3, 160, 7))
    assert sorted(side.related(3)) == list(range(160))


@pytest.mark.parametrize(
    ("start", "alphabet", "length", "gap"),
    [(0x4E00, 2039, 2, ""), (0x30A1, 83, 3, ""), (0xE01, 43, 5, ""), (0x628, 19, 5, " "), (0x915, 31, 5, " ")],
    ids=["Han", "kana", "Thai", "Arabic", "Devanagari"],
)
def test_grouping_in_other_scripts(index, save, start, alphabet, length, gap):
    def spelt(word):
        return "".join(chr(start + int(word.strip("."), 36) // alphabet**n % alphabet) for n in range(length))

    rows = [{"text": gap.join(map(spelt, row["text"].split()))} for row in ROWS]
    side = index(save("a.jsonl", rows), holdout=0).side(False)
    assert sum(other % 10 == n % 10 for n in range(160) for other in first(side, n, 4)[1:]) > 0.5 * 480  # chance: 0.1


def test_an_embedding_model_relates_texts_that_share_no_words(index, save):
    texts = [
        *("Physicians treat sick patients.", "Goalkeepers stop penalty kicks.", "Nurses work in hospitals."),
        *("Strikers score during football matches.", "Surgeons cure illness.", "Referees whistle at soccer fouls."),
    ]
    path = save("a.jsonl", [{"text": text} for text in texts])
    side = index(path, holdout=0, embedding_model="sentence-transformers/all-MiniLM-L6-v2").side(False)
    assert [sorted(first(side, n, 3)) for n in (0, 1)] == [[0, 2, 4], [1, 3, 5]]
    with pytest.raises(InputError, match="Cannot load the embedding model"):
        index(path, embedding_model=str(path.parent))


def test_squad_questions_lie_on_their_paragraphs_side(index, save):
    paragraphs = [
        {"context": row["text"], "qas": [{"id": str(n), "question": "Which?", "answers": [{"text": "A"}] * (n > 0)}]}
        for n, row in enumerate(ROWS[:40])
    ]
    corpus = index(save("squad.json", json.dumps({"data": [{"title": "T", "paragraphs": paragraphs}]})), holdout=0.3)
    assert corpus.summary()["questions"]["no_answer"] == 1
    asked = [(side, question) for side in map(corpus.side, (False, True)) for question in side.questions]
    assert len(asked) == 39
    for side, question in asked:
        [gold] = question.documents
        assert corpus.document(gold).text == ROWS[int(question.id)]["text"]
        assert sorted([gold, *side.negatives(question)]) == side.documents.tolist()


def test_hotpot_negatives_start_with_the_distractors_and_hold_no_version_of_the_gold(index, save):
    context = [[title, [ROWS[n]["text"]]] for title, n in (("P0", 0), ("P1", 1), ("R&amp;D", 5))]
    question = {"question": "Which?", "answer": "A", "context": context, "supporting_facts": [["P0", 0], ["P1", 0]]}
    lacking = {**question, "supporting_facts": [["P0", 0], ["P9", 0]]}
    others = save("b.jsonl", [*ROWS[10:], {"text": ROWS[0]["text"] + " One more line."}])
    corpus = index([save("a.json", json.dumps([question, lacking])), others], holdout=0)
    assert corpus.summary()["questions"]["missing_documents"] == 1
    [asked] = corpus.side(False).questions
    negatives = list(corpus.side(False).negatives(asked))
    assert (asked.documents, negatives[0], len(negatives)) == ((0, 1), 2, 151)
    assert corpus.passage(2).title == "R&D"
    assert {(n - 3) % 10 for n in negatives[1:9]} == {0, 1}


def test_plain_questions_name_documents_and_may_straddle(index, save):
    documents = save("docs.jsonl", [{"id": n, "text": row["text"]} for n, row in enumerate(ROWS[:40])])
    train, held = (int(index(documents).side(side).documents[0]) for side in (False, True))
    golds = ([train], [held], [train, held], [99])
    questions = save("qa.jsonl", [{"question": "Which?", "answer": "A", "doc_ids": gold} for gold in golds])
    counts = index([documents, questions]).summary()["questions"]
    assert +Counter(counts) == {"train": 1, "held_out": 1, "straddling": 1, "missing_documents": 1}
