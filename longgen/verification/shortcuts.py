"""Solvers that cheat. Each picks among a question's guesses by one cue, and none sees the gold's values."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from longgen.core.rows import Gold, Row, RowQuestion
from longgen.core.units import power_of_two
from longgen.scoring.answer_types.base import AnswerType, chance_among
from longgen.scoring.bm25 import bm25
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.base.task import Task
from longgen.verification.audit import Attempts, AuditCell
from longgen.verification.features import feature_table
from longgen.verification.prompts import derive, is_same_answer

Cue = Callable[[Guess], Any]


def _cues(prompt: Prompt, guesses: Sequence[Guess], keys: Mapping[int, str]) -> Iterator[tuple[str, Cue, bool]]:
    """Yield a solver's name, its cue, and whether it takes the highest. After `/` comes the name's variant."""
    mentions = Counter(keys[id(guess)] for guess in guesses)
    yield "first_mention/value", lambda guess: guess.start, False
    yield "last_mention/value", lambda guess: guess.start, True
    yield "most_frequent/value", lambda guess: mentions[keys[id(guess)]], True
    if any(guess.date for guess in guesses):
        yield "by_date/latest", lambda guess: guess.date, True
        yield "by_date/latest of another kind", lambda guess: guess.date[::-1], True
        yield "by_date/earliest", lambda guess: guess.date or (math.inf,), False
    own = sorted({name for guess in guesses for name in guess.cues})
    for name in own:
        yield name, partial(_own_cue, name), True
    if "bm25/sentence" not in own:
        matches = bm25(prompt.question, {guess.start: prompt.body[guess.start : guess.end] for guess in guesses})
        yield "bm25/sentence", lambda guess: matches[guess.start], True


def _own_cue(name: str, guess: Guess) -> float:
    return guess.cues.get(name, -math.inf)


def _scores(
    ranked: Sequence[Guess], keys: Mapping[int, str], highest: bool, gold: Any, answer_type: AnswerType
) -> dict[str, float]:
    """Return the scores of answering with the best guesses, by the suffix of the variant's name.

    The solver is told how many items the answer has, and lists them in the rising order of its cue. Where a single
    right item earns its share, it may also give just one. `keys` has each guess's `item_key`, by its `id`.
    """
    values = list({keys[id(guess)]: guess.value for guess in ranked}.values())
    if not answer_type.provable:
        return {"": answer_type.score(answer_type.write(values[0]), gold).value if values else 0.0}
    chosen = values[: len(gold) if isinstance(gold, list) else 1]
    scores = {"": float(answer_type.comparable(chosen[::-1] if highest else chosen) == answer_type.comparable(gold))}
    if isinstance(gold, list) and not answer_type.ordered:
        hit = bool(chosen) and answer_type.item_key(chosen[0]) in map(answer_type.item_key, gold)
        scores["/one item"] = hit / len(gold)
    else:
        scores["/one item"] = scores[""]
    return scores


def at_random(guesses: Iterable[Guess], gold: Any, answer_type: AnswerType) -> float:
    """Return the expected score of a random pick among some guesses: of a whole answer, or if better, of one item."""
    values = [guess.value for guess in guesses]
    if not answer_type.provable:
        return fmean(answer_type.score(answer_type.write(value), gold).value for value in values) if values else 0.0
    is_own = type(answer_type).chance is not AnswerType.chance  # a user's answer type may work it out otherwise
    keys = set() if is_own else set(map(answer_type.item_key, values))
    chance = partial(answer_type.chance, values) if is_own else partial(chance_among, answer_type, keys)
    whole = chance(gold)
    if isinstance(gold, list) and not answer_type.ordered:
        return max(whole, fmean(map(chance, gold)))
    return whole


def try_cues(prompt: Prompt, guesses: Sequence[Guess], gold: Any, answer_type: AnswerType) -> dict[str, float]:
    """Return the score of each solver that picks by one cue. `guesses` are in random order, which breaks ties.

    A variant that ends in `+question` uses the question's words, at least to narrow the guesses down.
    """
    right = {"planted_guess/any": at_random(guesses, gold, answer_type)}
    keys = {id(guess): answer_type.item_key(guess.value) for guess in guesses}
    all_near = all(guess.near for guess in guesses)
    for name, cue, highest in _cues(prompt, guesses, keys) if guesses else ():
        ranked = sorted(guesses, key=cue, reverse=highest)
        scores = _scores(ranked, keys, highest, gold, answer_type)
        near = (
            scores if all_near else _scores([guess for guess in ranked if guess.near], keys, highest, gold, answer_type)
        )
        right |= {name + variant: score for variant, score in scores.items()}
        right |= {f"{name}{variant}+question": score for variant, score in near.items()}
    for name, (low, high) in _tenths(prompt).items():
        right[f"{name}/guess"] = at_random((guess for guess in guesses if low <= guess.start < high), gold, answer_type)
    return right


def _tenths(prompt: Prompt) -> dict[str, tuple[int, int]]:
    tenth = len(prompt.body) // 10
    return {"first_tenth": (0, tenth), "last_tenth": (9 * tenth, len(prompt.body))}


def try_whole_answers(task: type[Task[Any]], prompt: Prompt, gold: Gold) -> dict[str, float]:
    """Return the scores of the task's own cheap solvers, and of solving the task on a tenth of the text."""
    answer_type, right = task.answer_type(gold.scoring), {}
    for name, answer in task.cheap_answers(prompt).items():
        right[name] = task.score(answer_type.completion(answer, ""), gold.answer, gold.scoring, None).value
    # Lone evidence is in a given tenth one time in ten, so solving a tenth is a shortcut only for synthesis.
    for name, place in _tenths(prompt).items() if answer_type.provable and task.kind != "retrieval" else ():
        with suppress(Unsolvable):
            right[f"{name}/solve+question"] = is_same_answer(task, derive(task, prompt.only([place])), gold)
    return right


def audit_question(
    row: Row, split: str, task: type[Task[Any]], prompt: Prompt, question: RowQuestion
) -> list[Attempts]:
    """Try every solver on one question, or on each of its gaps alone. The list is empty if it is not audited."""
    gold, group = question.gold, task.audit_group(question.difficulty)
    if not group or not ((guesses := task.shortcuts(prompt)) or gold.answer is None):
        return []
    Random(row.id).shuffle(guesses)
    answer_type, found = task.answer_type(gold.scoring), []
    is_lookup = task.is_lookup(question.difficulty)
    place = AuditCell(
        split, str(question.difficulty.get("form") or prompt.question_form()), power_of_two(row.target_tokens)
    )
    for part in sorted({guess.part or 0 for guess in guesses} or {0}):
        own = [guess for guess in guesses if (guess.part or 0) == part]
        whole = not own or own[0].part is None
        answer = gold.answer if whole else gold.answer[part]
        right = try_cues(prompt, own, answer, answer_type) | (try_whole_answers(task, prompt, gold) if whole else {})
        table = (
            feature_table(prompt, own, answer, answer_type, use_question=not is_lookup)
            if answer_type.provable
            else None
        )
        attempts = Attempts(
            group=group,
            is_lookup=is_lookup,
            finds_words=is_lookup or task.finds_words,
            place=place,
            context=task.audit_subject(prompt, part) or row.pair_id or row.id,
            row=row.id,
            name=f"{question.text} {part}",
            pair=row.pair_id,
            question=prompt.question_form(),
            answer=answer_type.comparable(answer),
            chance=at_random((guess for guess in own if guess.plausible), answer, answer_type),
            right=right,
            table=table,
        )
        found.append(attempts)
    return found
