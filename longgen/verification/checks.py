"""What must hold for one row. Each check yields a sentence for every fault that it finds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from longgen.core.units import allowed_shortfall
from longgen.drafting.task import Unsolvable
from longgen.registry import score_row
from longgen.tokens import Tokenizer
from longgen.verification.reading import Reading, comparable
from longgen.wording.grammar import Statement

Row = Mapping[str, Any]


def _recount(tokenizer: Tokenizer, messages: Sequence[Any], *, generation_prompt: bool = False) -> int:
    """By transformers alone: the fast counter that fitted the row has no part in this."""
    encoded = tokenizer.hf.apply_chat_template(
        messages, add_generation_prompt=generation_prompt, return_dict=True, tokenizer_kwargs={"verbose": False}
    )
    return len(encoded["input_ids"])


def check_length(row: Row, tokenizer: Tokenizer, reserve: int | None) -> Iterator[str]:
    """With a `reserve` of None, the dataset is one to which the length rule does not apply."""
    if row.get("input_ids"):
        counted = len(row["input_ids"])
        if len(row.get("labels") or row["input_ids"]) != counted or sum(row.get("seq_lengths") or [counted]) != counted:
            yield "its labels or seq_lengths do not cover its input_ids"
    elif reserve is None and not (row.get("kind") and row.get("n_tokens")):
        return  # someone else's row, which `balance` kept as it was
    elif row.get("text"):
        counted = len(tokenizer.hf(row["text"], verbose=False)["input_ids"])
    else:
        counted = _recount(tokenizer, row["prompt"] + row["completion"])
    if row.get("n_tokens") not in (None, counted):
        yield f"n_tokens is {row['n_tokens']:,}, and transformers counts {counted:,}"
    if reserve is None:
        return
    target = row["target_tokens"]
    ruled = _recount(tokenizer, row["prompt"], generation_prompt=True) if reserve else counted
    answered_later = not reserve and row.get("answer_source", "").startswith("model")
    if ruled > target - reserve or counted > target:
        yield f"{counted:,} tokens, {ruled:,} of them under the rule, overrun {target:,} with a reserve of {reserve}"
    elif ruled < target - reserve - allowed_shortfall(target) and not answered_later:
        yield f"{ruled:,} tokens fall too far short of {target - reserve:,}"


def check_answer(reading: Reading, gold: Any, kind: str) -> Iterator[str]:
    try:
        if (solved := comparable(reading.solve(), kind)) != comparable(gold, kind):
            yield f"the text gives {solved}, and the stored answer is {comparable(gold, kind)}"
    except Unsolvable as error:
        yield f"the text gives no single answer: {error}"


def check_completion(row: Row, kind: str) -> Iterator[str]:
    if row["answer_source"].startswith("model") and kind in ("qa", "overlap"):
        return  # free text is accepted short of a perfect score
    try:
        if (score := score_row(row, row["completion"][-1]["content"]).value) != 1:
            yield f"its completion scores {score:.2f} against its answer"
    except (LookupError, ValueError, TypeError):
        yield f"its answer is not of the type '{kind}'"


def _fills(body: str, start: int, end: int, inside: Sequence[Statement]) -> bool:
    """Whether a span is these statements, whole, with only white space between them."""
    if not inside or (inside[0].start, inside[-1].end) != (start, end):
        return False
    return all(not body[one.end : two.start].strip() for one, two in pairwise(inside))


def check_spans(row: Row, reading: Reading, gold: Any, kind: str, *, solvable: bool) -> Iterator[str]:
    """Spans are whole statements that give the answer by themselves, or else whole documents."""
    prompt = row["prompt"]
    for n, span in enumerate(row["evidence"]):
        text = prompt[span["message"]]["content"] if 0 <= span["message"] < len(prompt) else ""
        if not 0 <= span["start"] < span["end"] <= len(text):
            yield f"evidence {n} lies outside the prompt"
            return
    places = [reading.place(span) for span in row["evidence"]]
    if len(set(places)) < len(places):
        yield "a piece of evidence is listed twice"
    if solvable:
        inside = [[s for s in reading.told if start <= s.start and s.end <= end] for start, end in places]
        if broken := [n for n, place in enumerate(places) if not _fills(reading.body, *place, inside[n])]:
            yield f"evidence {broken[0]} does not start and end with a whole statement"
            return
        try:
            alone = comparable(reading.solve(sorted((s for own in inside for s in own), key=lambda s: s.start)), kind)
        except Unsolvable as error:
            alone = f"no answer ({error})"
        if alone != comparable(gold, kind):
            yield f"the evidence alone gives {alone}, and the stored answer is {comparable(gold, kind)}"
    elif row["answer_source"] == "reference":
        # A document may itself hold a line that looks like a header, so starts and ends are matched apart.
        starts, ends = map(set, zip(*reading.documents(), strict=True)) if reading.headers else (set(), set())
        if not places or not all(start in starts and end in ends for start, end in places):
            yield "its evidence is not a set of whole documents"
    elif any((text := reading.body[start:end]) != text.strip() for start, end in places):
        yield "a piece of evidence starts or ends with white space"
