"""A fuzz target for the reader of models' replies."""

from typing import Any

from scripts.fuzz.target import Target, as_text

_CITED = {"value": "3 March 2024", "source": "R-417"}
_BULLETS = [{"text": "Kim Lee paid $1,200 on 3 March 2024.", "keys": ["Kim Lee", "1,200"], "citations": [2]}]
_GOLDS: dict[str, list[Any]] = {
    "text": ["Kim Lee", "AB-123", None],
    "number": [1200, "3.5"],
    "date": ["2024-03-03"],
    "cited": [_CITED],
    "cited_set": [[_CITED]],
    "bullets": [_BULLETS],
    "cited_quotes": [_BULLETS],
    "key_facts": [_BULLETS],
    "document": [2],
    "documents": [[2, 5], None],
    "value": ["-1200.5", "C#"],
    "matching": [["A", "C"]],
}
_TAKE_LISTS = ("set", "sequence", "sentences", "speakers", "values", "value_sequence", "functions", "function_matching")
_REPLIES = (
    "<think>Hm.</think>The answer is \\boxed{\\text{1,200}}. Wait, it's 5k (or maybe twenty-one).<|im_end|>",
    '{"answer": ["Kim Lee", "March 3rd, 2024"]}',
    "Answer 1: Doc 2 and 5\nAnswer 2: **31/01/2024** [R-417]\nSource: R-417\n\nQuestion: Why?\nAnswer: no",
)


def replies() -> Target:
    """The scorer, with each type of answer, and the labelling of a teacher's reply."""
    from longgen.core.rows import Gold
    from longgen.generation.teacher.completing import with_label
    from longgen.scoring.answer_types import ANSWER_TYPES
    from longgen.scoring.score import continued, score_each, score_reply

    settings = {"support": ["Kim Lee paid 1,200"], "most_words": 40}
    cases: list[tuple[Any, dict[str, Any]]] = [
        (gold, {"type": name, **settings})
        for name in ANSWER_TYPES
        for gold in _GOLDS.get(name, [["Kim Lee", "12"]] if name in _TAKE_LISTS else ["the old mill, in 1912"])
    ]
    cases.append(("1200.5", {"type": "value", "labels": {"answer_label": "Antwort"}}))
    completions = [ANSWER_TYPES[scoring["type"]](scoring).completion(gold, "") for gold, scoring in cases]
    cases.append((["Kim Lee", 12], {"type": "numbered", "parts": [{"type": "text"}, {"type": "number"}]}))

    def parse(data: bytes) -> None:
        """The first byte picks the gold, and how the reply started and ended."""
        way, case = divmod(data[0] if data else 0, len(cases))
        (gold, scoring), reply = cases[case], as_text(data[1:])
        if (
            way == 3 and isinstance(gold, str) and scoring["type"] != "date"
        ):  # a gold from the user's text can be anything too
            own, _, reply = reply.partition("\n")
            gold = own.strip()[:200] or gold
        reply, reason = continued("Answer:" if way == 1 else "", reply, gold, "length" if way == 2 else "stop")
        for score in score_each(score_reply, reply, gold, scoring, reason):
            assert 0 <= score.value <= 1
        with_label(reply, Gold("needle", gold, scoring))

    seeds = [bytes([n]) + text.encode() for n, text in enumerate(completions)]
    seeds += [bytes([n]) + text.encode() for text in _REPLIES for n in (0, 3, 5, len(cases) - 1, 3 * len(cases))]
    return Target(parse, seeds, ["scoring/**/*.py", "core/reasoning.py"], ["Answer: ", "\n- ", "Sept", "April"])


TARGETS = {"replies": replies}
