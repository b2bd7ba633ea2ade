"""BM25 on arrays gives what its formula gives."""

import math
import re

import numpy as np
import pytest
from making import WORDS, babble

from longgen.index.bm25 import bm25, bm25_of_spans


def by_the_formula(question, passages):
    words = [re.findall(r"\w+", passage.lower()) for passage in passages]
    mean, scores = sum(map(len, words)) / len(words), [0.0] * len(words)
    for term in set(re.findall(r"\w+", question.lower())):
        holders = sum(term in passage for passage in words)
        rarity = math.log(1 + (len(words) - holders + 0.5) / (holders + 0.5))
        for n, passage in enumerate(words):
            count = passage.count(term)
            scores[n] += rarity * count * 2.5 / (count + 1.5 * (0.25 + 0.75 * len(passage) / mean))
    return pytest.approx(scores)


def test_passages_and_overlapping_spans_of_a_long_text():
    passages = ["", "Größe, GRÖßE!", *(babble(WORDS, 3 + 7 * n, n) for n in range(60))]
    question = f"Which größe has {babble(WORDS, 4, 'asked').upper()} unicorn?"
    assert list(bm25(question, dict(enumerate(passages))).values()) == by_the_formula(question, passages)
    text = " ".join(passages)
    spaces = np.array([space.start() for space in re.finditer(" ", text)])
    starts, ends = spaces[:-500:300], spaces[500::300]
    spans = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    assert len(text) > 2**16 and bm25_of_spans(question, text, starts, ends).tolist() == by_the_formula(question, spans)


@pytest.mark.parametrize(("question", "passage"), [("?", "river"), ("river", "..."), ("river", "stone"), ("river", "")])
def test_no_shared_word_scores_nothing(question, passage):
    assert bm25(question, {7: passage}) == {7: 0}
