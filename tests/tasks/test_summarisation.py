from making import WORDS, babble, make_rows, write_corpus


def test_a_reference_summary_hides_its_whole_document(tmp_path):
    texts = [" ".join(f"The {babble(WORDS, 9, f'{d}-{n}')}." for n in range(40)) for d in range(30)]
    summaries = [f"Summary number {n}." for n in range(30)]
    path = write_corpus(tmp_path / "c.jsonl", texts, gist=summaries, title=[f"T{n}" for n in range(30)])
    task = {"name": "summarisation", "forms": ["reference"]}
    for row, reading in make_rows(task, 6, corpus={"paths": [path], "holdout": 0, "summary_field": "gist"}):
        n = summaries.index(row["completion"][0]["content"])
        assert reading.body[slice(*reading.place(row["evidence"][0]))] == texts[n]
        assert f'"T{n}"' in reading.question and row["answer_source"] == "reference"
