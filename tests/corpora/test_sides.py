"""Duplicates, held-out documents and eval overlap."""

import pytest
from corpusfiles import prose

from longgen.core.errors import InputError
from longgen.index.words import Words

TEXTS = [prose(n) for n in range(300)]


def rows(texts, prefix=""):
    return [{"id": f"{prefix}{n}", "text": text} for n, text in enumerate(texts)]


def edited(text, every):
    return " ".join("changed" if n % every == every // 2 else word for n, word in enumerate(text.split()))


def numbers(corpus, held_out):
    return {int(corpus.doc_id(n).lstrip("v")) for n in corpus.side(held_out).documents}


def test_the_side_follows_the_text_alone(index, save):
    whole = index(save("all.jsonl", rows(TEXTS)))
    held = numbers(whole, True)
    assert 25 < len(held) < 65
    assert numbers(whole, False) == set(range(300)) - held
    for n in range(100):
        path = save(f"other/v{n}", TEXTS[n].upper().replace(". ", ".\r\n"))
    assert numbers(index(path.parent, group_by="folder", redact=True), True) == {n for n in held if n < 100}
    assert numbers(index(save("all.jsonl", rows(TEXTS)), holdout=0.4), True) > held


def test_the_lot_is_the_same_in_every_release():
    words = Words(["One two three four five six seven eight nine ten eleven twelve thirteen fourteen 屋顶"])
    assert words.holdout_hashes([0]) == pytest.approx([0.808588473])


def test_a_light_edit_seldom_changes_side_even_in_another_corpus(index, save):
    first = index(save("a.jsonl", rows(TEXTS)))
    second = index(save("b.jsonl", rows(f"{text} Sent from my phone." for text in TEXTS)))
    assert len(numbers(first, True) ^ numbers(second, True)) <= 6  # a hash of the whole text would move about 76


def test_shared_boilerplate_does_not_pull_documents_to_one_side(index, save):
    corpus = index(save("a.jsonl", rows(f"{prose('licence', 8)} {text}" for text in TEXTS)))
    assert 25 < len(numbers(corpus, True)) < 65


def test_a_family_is_used_once_and_never_against_any_members_own_side(index, save):
    old, new = rows(TEXTS), rows((edited(text, 60) for text in TEXTS), "v")
    both = index(save("both.jsonl", old + new + rows([TEXTS[0].lower()], "vv")))
    duplicates = both.summary()["duplicates"]
    assert (duplicates["exact"], duplicates["near"]) == (1, 300)
    assert duplicates["straddling"] > 0
    assert sum(len(both.side(held).documents) for held in (False, True)) == 300 - duplicates["straddling"]
    for alone in (index(save("old.jsonl", old)), index(save("new.jsonl", new))):
        assert numbers(both, True) <= numbers(alone, True)
        assert numbers(both, False) <= numbers(alone, False)


def test_near_duplicates_in_a_script_without_spaces_and_the_switch(index, save):
    text = "".join(chr(0x4E00 + n * n % 1009) for n in range(500))
    path = save("a.jsonl", rows([text, text[:250] + "改" + text[251:], text[::-1]]))
    assert index(path).summary()["duplicates"]["near"] == 1
    assert index(path, near_duplicates=1).summary()["duplicates"]["near"] == 0


def test_documents_that_overlap_an_eval_set_are_kept_out(index, save):
    quote, echo = (" ".join(TEXTS[n].split()[20 : 20 + words]) for n, words in ((3, 13), (4, 6)))
    evals = save("eval.jsonl", [{"prompt": [{"content": f"Who said “{quote.upper()}”, and who said {echo}?"}]}])
    path = save("a.jsonl", rows(TEXTS[:10]))
    corpus = index(path, exclude=evals)
    assert (len(corpus), corpus.summary()["excluded_ids"]) == (9, ["3"])
    with pytest.raises(InputError, match="holds no text"):
        index(path, exclude=save("short.txt", "Too short."))
