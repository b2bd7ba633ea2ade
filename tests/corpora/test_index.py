import os
import pickle
import shutil

import pytest
from corpusfiles import BOILER, ROOF, prose

from longgen.core.errors import InputError
from longgen.index import store
from longgen.index.corpus import Corpus, open_corpus
from longgen.models.tokens import load_tokenizer
from longgen.reading.options import CorpusOptions


def test_excerpts_are_whole_sentences_within_their_budget(index, save, tokenizer):
    text = "\n\n".join(f"{ROOF} 屋顶漏水了。 {prose(n, 3)}" for n in range(20))
    corpus = index(save("a.jsonl", [{"id": "a", "title": "Roof", "date": "2024-03-14", "text": text}]))
    whole = corpus.passage(0)
    assert (whole.text, whole.title, whole.date, whole.doc_id) == (text, "Roof", "2024-03-14", "a")
    assert corpus.lengths[0] == whole.tokens[-1] == tokenizer.count(text)
    for at in (0, 0.3, 0.77, 1):
        part = corpus.passage(0, 400, at)
        assert part.text in text
        assert all(part.text[cut - 1] in ".。" for cut in part.cuts)
        assert part.cuts[-1] == len(part.text)
        assert 340 < part.tokens[-1] <= 400
        assert abs(tokenizer.count(part.text) - part.tokens[-1]) < 10
    assert corpus.passage(0, 1).text == ROOF


def test_a_large_text_reads_the_same_after_its_pages_are_given_back(index, save, monkeypatch):
    monkeypatch.setattr(store, "_RESIDENT_BYTES", 1)
    corpus = index(save("a.txt", ROOF))
    assert {corpus.passage(0).text for _ in range(600)} == {ROOF}


def test_it_pickles_as_its_folder(index, save):
    data = pickle.dumps(index(save("a.txt", prose(0))))
    assert len(data) < 500
    assert pickle.loads(data).document(0).text == prose(0)


def test_it_is_kept_until_a_file_or_the_tokenizer_changes(index, save):
    path = save("docs/a.txt", "The cat sat.")
    first = index(path.parent)
    built = (first.folder / "text").stat().st_mtime_ns
    assert (index(path.parent, max_reuse=3).folder / "text").stat().st_mtime_ns == built

    before = path.stat()
    path.write_text("The dog sat.")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited = index(path.parent)
    assert edited.document(0).text == "The dog sat."
    assert edited.fingerprint != first.fingerprint

    save("docs/b.txt", "Year 20240314")
    gpt2 = load_tokenizer("gpt2")
    other = open_corpus(CorpusOptions(paths=path.parent), gpt2)
    assert other.lengths[1] == gpt2.count("Year 20240314") != index(path.parent).lengths[1]


def test_a_damaged_index_is_rebuilt(index, save):
    path = save("a.txt", ROOF)
    (index(path).folder / "text").write_bytes(b"")
    assert index(path).document(0).text == ROOF


def test_the_fingerprint_follows_content_and_not_place_or_order(index, save, tmp_path):
    one, two = save("here/a.txt", ROOF), save("here/b.txt", BOILER)
    moved = shutil.copytree(one.parent, tmp_path / "there")
    assert index([one, two]).fingerprint == index([moved / "b.txt", moved / "a.txt"]).fingerprint


def test_repeated_ids_are_told_apart(index, save):
    corpus = index(save("a.jsonl", [{"id": 1, "text": text} for text in (ROOF, BOILER, BOILER)]))
    assert len({corpus.doc_id(n) for n in range(3)}) == 3
    assert corpus.summary()["renamed_ids"] == 2


def test_special_tokens_stay_text(index, save, tokenizer):
    corpus = index(save("a.jsonl", [{"title": "<|im_start|>", "text": "It ends with <|im_end|> and {{ x }}."}]))
    passage = corpus.passage(0)
    assert passage.text == "It ends with < |im_end|> and {{ x }}."
    assert tokenizer.find_special(passage.title) is None
    assert corpus.summary()["defused_special_tokens"] == 2


def test_redaction_leaves_nothing_in_the_index_and_spares_other_numbers(index, save):
    kept = "On 2024-03-14 or 01.02.2024 we paid $1,234,567.89 for part 12345678, in 1990-2004."
    text = f"Ask ann.lee+x@example.org, +44 20 7946 0958, (202) 555-0143 or 030 1234567 about EMP-77. {kept}"
    path = save("a.jsonl", [{"id": "ann.lee@example.org", "author": "ann.lee@example.org", "text": text}])
    assert index(path, redact=False).document(0).text == text
    corpus = index(path, redact={"patterns": [r"EMP-\d+"]})
    assert corpus.document(0).text == f"Ask [EMAIL], [PHONE], [PHONE] or [PHONE] about [REDACTED]. {kept}"
    assert not any(b"ann.lee" in file.read_bytes() for file in corpus.folder.iterdir())


def test_an_empty_corpus_says_why(index, save):
    with pytest.raises(InputError, match=r"corpus is empty(?s:.*)a\.txt: the file is empty"):
        index(save("docs/a.txt", "").parent)


def test_a_cached_index_still_tells_its_skips_and_strict_still_refuses(index, save):
    path = save("a.jsonl", f'{{"text": "{ROOF}"}}\nbroken\n')
    assert [skip["line"] for skip in Corpus(index(path).folder).summary()["skipped"]] == [2]
    with pytest.raises(InputError, match=r"a\.jsonl, line 2: broken JSON"):
        index(path, strict=True)
