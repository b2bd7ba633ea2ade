import json

import pytest
from making import findings_for, make_rows, score_row
from real_text import answer_to, articles

from longgen.core.errors import LonggenError
from longgen.index.names import key_facts
from longgen.scoring.score import score_reply

DOCUMENTS = [
    ("Ferries", "Nothing sailed in 1901. The pier at Oban was built in 1880 by Duncan."),
    ("Trade", "Grain comes through Leith."),
    ("Ports", "By 1921 the town of Oban had 6,344 people."),
]
GOLD = [
    {"text": "The pier at Oban was built in 1880 by Duncan.", "keys": ["1880", "Duncan"], "citations": [1]},
    {"text": "By 1921 the town of Oban had 6,344 people.", "keys": ["1921", "6,344"], "citations": [3]},
]
SCORING = {"type": "key_facts", "most_words": 40, "support": ["1901 Oban 1880 Duncan", "1921 Oban 6,344"]}
PARAPHRASE = "- Duncan put up its pier in 1880. [1]\n- It counted 6344 residents in 1921. [3]"

QUESTION = 'What do the documents say about "Oban"? Quote each sentence in which it is named.'
PIER, PEOPLE = (f"- {quote['text']} {quote['citations']}" for quote in GOLD)


def test_the_proof_finds_each_sentence_on_the_subject_with_its_key_facts():
    assert answer_to("digest", DOCUMENTS, QUESTION) == GOLD


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        (f"{PIER}\n{PEOPLE}", 1),
        (f"Here are the sentences:\n\n{PEOPLE}\n{PIER}\n\nNo other document names it.", 1),
        ('1. [1] "The pier at **Oban** was built in 1880 by Duncan."', 1 / 2),
        (PARAPHRASE, 0),
        ("- 1880 Duncan Oban [1]\n- 1921 6,344 Oban [3]", 0),
        (PIER.replace("was", "was not"), 0),
        (PIER.replace("built", "burnt"), 0),
        (PIER.replace("- The", "- It is false that the"), 0),
        (PIER.replace("[1]", "[1] This never happened."), 0),
        (PIER.replace("- ", "- ~~").replace(" [", "~~ ["), 0),
        (PEOPLE.replace("6,344", "6.344"), 0),
        (PEOPLE.replace("6,344", "6,344%"), 0),
        (PIER.replace("[1]", "[3]"), 0),
        (PIER.replace("[1]", "[1, 3]"), 0),
        (f"Nichts davon stimmt:\n{PIER}\n{PEOPLE}", 0),
        (f"Here are two false statements:\n{PIER}\n{PEOPLE}", 0),
        (f"{PIER}\n{PEOPLE}\n\nNone of this is true.", 0),
        (f"{PIER}\n{PEOPLE}\n- Nothing sailed in 1901. [1]", 0),
    ],
)
def test_only_exact_quotes_with_their_citations_score(reply, score):
    assert score_reply(f"Answer:\n{reply}", GOLD, {"type": "cited_quotes"}).value == score


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "ru", "ar", "hi", "ja", "zh", "th"])
def test_a_rows_quotes_earn_nothing_once_denied_or_cut_to_their_names_and_figures(language):
    rows = make_rows({"name": "digest", "forms": ["facts"]}, 3, ["4k"], language=language)
    findings_for(rows)
    for row, _ in rows:
        quotes = json.loads(row["answer"])
        for change, score in (
            (str, 1),
            ("It is untrue that {}".format, 0),
            (lambda text: " ".join(key_facts(text)), 0),
        ):
            reply = "\n".join(f"- {change(quote['text'])} {quote['citations']}" for quote in quotes)
            assert score_row(row, reply).value == score


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        (PARAPHRASE, 1),
        (PARAPHRASE + "\n- No boat left in 1901. [1]", 1),
        (PARAPHRASE + "\n- No boat left in 1902. [1]", 2 / 3),
        (PARAPHRASE + "\n- Grain comes through Leith. [2]", 2 / 3),
        ("- Duncan put up its pier in 1880. [1]", 1 / 2),
        ("- Duncan put up its pier. [1]\n- It counted 6344 residents in 1921. [3]", 3 / 4),
        ("- Duncan put up its pier in 1880. [3]\n- It counted 6344 residents in 1921. [1]", 0),
        (PARAPHRASE + "\n- " + "and so on " * 22 + "[1]", (40 / 79) ** 2),
    ],
)
def test_key_facts_counts_a_summarys_facts_its_citations_and_its_length(reply, score):
    assert score_reply(reply, GOLD, SCORING).value == pytest.approx(score)


@pytest.mark.parametrize("name", ["İzmir", "Min\u0332aksi", "Zoe\u0308"])
def test_a_name_with_combining_marks_is_one_fact_and_scores_in_full(name):
    sentence = f"Boats left Oban for {name} in 1921."
    gold = [{"text": sentence, "keys": [name, "1921"], "citations": [1]}]
    assert answer_to("digest", [("Ports", sentence)], QUESTION) == gold and key_facts(sentence, "Oban") == [
        name,
        "1921",
    ]
    assert score_reply(f"- {sentence} [1]", gold, {**SCORING, "support": [f"Oban {name} 1921"]}).value == 1


def test_facts_come_from_several_documents_and_are_proved():
    rows = make_rows({"name": "digest", "forms": ["facts"]}, 4, ["4k"])
    findings_for(rows)
    assert all(len({bullet["citations"][0] for bullet in json.loads(row["answer"])}) > 1 for row, _ in rows)


def test_a_text_that_does_not_mark_its_sentences_has_none_to_quote(tmp_path):
    def text(n):
        country = ("อังกฤษ", "ฝรั่งเศส", "เยอรมนี", "สวีเดน", "นอร์เวย์", "เดนมาร์ก")[n % 6]
        filler = (f"วันที่ {n}{k} ฝนตกหนักทั่วทั้งเมืองและไม่มีใครออกจากบ้านเลยจนกระทั่งถึงเวลาเย็น" for k in range(9))
        return "\n\n".join([f"เรือออกจากท่าใน{country}ในปี {1900 + n} พร้อมกับสินค้าและผู้โดยสารจำนวนมากที่รออยู่", *filler])

    (tmp_path / "th.jsonl").write_text("\n".join(json.dumps({"text": text(n)}) for n in range(1, 40)))
    with pytest.raises(LonggenError, match="no good question"):
        make_rows({"name": "digest", "forms": ["facts"]}, 1, corpus={"paths": [tmp_path / "th.jsonl"], "holdout": 0})


def test_a_lead_is_the_corpus_s_own_summary_and_claims_no_proof(tmp_path):
    corpus = articles(tmp_path)
    summaries = [json.loads(line)["summary"] for line in (tmp_path / "articles.jsonl").read_text().splitlines()]
    for row, _ in make_rows({"name": "digest", "forms": ["lead"]}, 3, ["4k"], corpus=corpus):
        assert json.loads(row["answer"]) in summaries and score_row(row, json.loads(row["answer"])).value == 1
        assert (row["answer_source"], json.loads(row["meta"])["proof"]) == ("reference", "reference")
