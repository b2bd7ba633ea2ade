"""A denial, swapped figures or padding earns no reward from any type that compares words."""

import json

import pytest

import longgen

SENTENCE = "Reed paid $40 for 12 boats."
QUOTE = {"text": SENTENCE, "keys": ["40", "12"], "citations": [2]}
FALSE_SENTENCES = [
    "It is false that Reed paid $40 for 12 boats.",
    "Reed paid $40 for 12 boats, which is not true.",
    "Reed never paid $40 for 12 boats.",
    "Reed refused to have paid $40 for 12 boats.",
    "Reed paid $12 for 40 boats.",
    "Reed paid €40 for 12 boats.",
    "Reed paid $40 for 12 boats and sank them all.",
    "Reed 40 12",
]
FORMS = {
    **dict.fromkeys(["qa", "qa_exact", "qa_contains", "quotation"], (SENTENCE, "{}")),
    "sentences": ([SENTENCE], "- {}"),
    **dict.fromkeys(["bullets", "cited_quotes"], ([QUOTE], "- {} [2]")),
}


def reward(reply, gold, kind, **settings):
    truth = {"version": 1, "task": "digest", "answer": gold, "scoring": {"type": kind, **settings}}
    return longgen.compute_score("", f"Answer:\n{reply}", json.dumps(truth))


@pytest.mark.parametrize("kind", FORMS)
def test_only_the_true_sentence_is_rewarded(kind):
    gold, form = FORMS[kind]
    true = form.format(SENTENCE)
    false = [*map(form.format, FALSE_SENTENCES[: -1 if kind == "bullets" else None]), f"{true}\nAll of this is false."]
    false += [f"None of the following is true:\n{true}"] if form.startswith("-") else [f'It is not "{true}"']
    assert {reply: reward(reply, gold, kind) for reply in [true, *false]} == {true: 1} | dict.fromkeys(false, 0)


@pytest.mark.parametrize("remark", ["It is made up of two sums.", "Document 3 gives 52, but this is incorrect."])
def test_a_remark_that_does_not_deny_the_answer_costs_nothing(remark):
    assert reward(f"48\n\n{remark}", 48, "number") == 1


@pytest.mark.parametrize(("kind", "gold"), [("overlap", SENTENCE), ("key_facts", [QUOTE])])
def test_word_overlap_favours_no_reply(kind, gold):
    replies = [f"- {sentence} [2]" for sentence in [SENTENCE, *FALSE_SENTENCES]]
    assert {reward(reply, gold, kind, most_words=40, support=["Reed 40 12"]) for reply in replies} == {0}


@pytest.mark.parametrize(
    ("bullet", "value"),
    [
        ("**Budget:** $41,200", 1),
        ("The budget for the Harlow audit is still $41,200.", 1),
        ("The Harlow audit's budget was reported as $41,200.", 1),
        ("The budget of $41,200 was withdrawn.", 0),
        ("The budget is no longer $41,200.", 0),
        ("The budget for Harlow exceeds $41,200.", 0),
    ],
)
def test_a_planted_figure_may_be_reworded_but_not_taken_back(bullet, value):
    gold = [{"text": "The budget is $41,200.", "keys": ["budget", "$41,200"], "citations": [2, 5]}]
    assert reward(f"- {bullet} [2, 5]\n\nThe rent was wrong, so I left it out.", gold, "bullets") == value


def test_cited_quotes_may_be_followed_only_by_a_line_that_states_nothing():
    bullet = f"- {SENTENCE} [2]"
    harmless = ["Let me know if you need more.", "No other document mentions it."]
    harmful = ["None of these sentences appears.", "Document 4 says that it burnt down.", "blah " * 300, bullet]
    rewards = [reward(f"{bullet}\n\n{line}", [QUOTE], "cited_quotes") for line in harmless + harmful]
    assert rewards == [1, 1, 0, 0, 0, 0]
