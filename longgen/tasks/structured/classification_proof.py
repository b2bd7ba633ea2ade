"""The checks and the shortcuts of `classification`. Its labels are a person's, so no code can derive them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import lines_of, question_of, word_list

ARROW = " => "


class _ItemLine(NamedTuple):
    text: str
    code: str | None
    start: int
    end: int


def _lines(prompt: Prompt) -> tuple[list[_ItemLine], list[_ItemLine]]:
    """Return the examples, and the unlabelled items."""
    return _read(tuple(prompt.documents), prompt.groups.texts("labelled_title")[0])


@lru_cache(maxsize=2)
def _read(documents: tuple[ShownDocument, ...], labelled_title: str) -> tuple[list[_ItemLine], list[_ItemLine]]:
    examples, items = [], []
    for document in documents:
        for line, start, end in lines_of(document):
            text, _, code = line.rpartition(ARROW)
            if document.title == labelled_title:
                examples.append(_ItemLine(text, code, start, end))
            else:
                items.append(_ItemLine(line, None, start, end))
    return examples, items


@lru_cache(maxsize=32_768)
def _words(text: str) -> tuple[str, ...]:
    return tuple(word_list(text))


def _named_codes(prompt: Prompt) -> list[str]:
    slots = question_of(prompt).slots
    return re.findall(r"[A-Z]\d\d", slots.get("term") or slots.get("terms") or "")


def derive(prompt: Prompt) -> Any:
    """Raise `Unsolvable`."""
    raise Unsolvable("the label is a person's")


def faults(prompt: Prompt, answer: Any, evidence: Sequence[tuple[int, int]]) -> Iterator[str]:
    """Yield what is wrong with a question, as far as the prompt shows without knowing the classes."""
    question, (examples, items) = question_of(prompt), _lines(prompt)
    lines = {(item.start, item.end): item for item in (examples if question.form == "label" else items)}
    asked = _named_codes(prompt) if question.form != "label" else [answer]
    if missing := set(asked) - {item.code for item in examples}:
        yield f"no example has the label {min(missing)}"
    new = [question["text"]] if question.form == "label" else [item.text for item in items]
    if not set(map(_words, new)).isdisjoint(_words(item.text) for item in examples):
        yield "an item that is to be labelled is also an example"
    if not all(place in lines for place in evidence):
        yield "its evidence is not a set of the right items' lines"
    elif question.form == "label" and {lines[place].code for place in evidence} != {answer}:
        yield f"its evidence is not a set of examples of {answer}"
    elif question.form == "label_count" and len(evidence) != answer:
        yield f"its evidence has {len(evidence)} items, and its answer is {answer}"
    elif question.form == "commonest_label" and answer not in asked:
        yield f"{answer} is not among the labels that it compares"


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return each example's label, or every possible count."""
    question, (examples, items) = question_of(prompt), _lines(prompt)
    if question.form == "label_count":
        return [Guess(count, 0, 0, features={"count": count}) for count in range(len(items) + 1)]
    listed = _named_codes(prompt)
    return [
        Guess(item.code, item.start, item.end, cues={"as_listed": -listed.index(item.code or "")} if listed else {})
        for item in examples
        if not listed or item.code in listed
    ]


def _nearest_labels(examples: Sequence[_ItemLine], texts: Sequence[str]) -> list[str | None]:
    """Return the label of the example that is nearest to each text by TF-IDF."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectors = TfidfVectorizer(analyzer=_words, sublinear_tf=True).fit_transform(
        [*(item.text for item in examples), *texts]
    )
    nearest = (vectors[len(examples) :] @ vectors[: len(examples)].T).toarray().argmax(axis=1)
    return [examples[n].code for n in nearest]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answer of a solver that gives each item the label of its nearest example."""
    question, (examples, items) = question_of(prompt), _lines(prompt)
    if question.form == "label":
        return {"nearest_neighbour": _nearest_labels(examples, [question["text"]])[0]}
    counts, codes = (
        Counter(_nearest_labels(examples, [item.text for item in items]) if items else ()),
        _named_codes(prompt),
    )
    return {
        "nearest_neighbour": counts[codes[0]] if question.form == "label_count" else max(codes, key=counts.__getitem__)
    }
