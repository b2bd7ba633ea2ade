from making import WORDS, babble, make_rows, write_corpus


def test_a_row_is_the_corpus_own_text_with_nothing_added(tmp_path):
    texts = [" ".join(f"The {babble(WORDS, 9, f'{d}-{n}')}." for n in range(40)) for d in range(30)]
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    for row, _ in make_rows({"name": "documents"}, 5, corpus=corpus):
        parts = row["text"].split("\n\n")
        assert len(parts) == len(set(row["doc_ids"])) > 2 and 2048 - 64 <= row["n_tokens"] < 2048
        assert all(texts[int(name[1:])].startswith(part) for name, part in zip(row["doc_ids"], parts, strict=True))
