"""The proof and the shortcuts of `reconstruction`. The proof needs the source documents."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from longgen.drafting.prompt import Guess, Prompt
from longgen.families.real_text.proofs.reading import flatten, only_one, question_of, word_list

_OPTION = re.compile(r"([A-Z])\) (.*)")


@dataclass(frozen=True, slots=True)
class _Choice:
    """A gap, with its document's title, the text on each side, and its options by letter."""

    title: str
    start: int
    before: str
    after: str
    options: dict[str, str]


def _choices(prompt: Prompt) -> list[_Choice]:
    listed: dict[str, dict[str, str]] = {}
    for line in question_of(prompt)["text"].split("\n"):
        if option := _OPTION.fullmatch(line):
            listed[next(reversed(listed))][option[1]] = option[2]
        else:
            listed[line] = {}
    choices = []
    for mark, options in listed.items():
        document = only_one([own for own in prompt.documents if mark in own.text], f"documents with {mark}")
        before, after = document.text.split(mark)
        choices.append(_Choice(document.title, document.start + len(before), before, after, options))
    return choices


def gap_titles(prompt: Prompt) -> list[str]:
    """Return the title of each gap's document."""
    return [gap.title for gap in _choices(prompt)]


def derive(prompt: Prompt) -> Any:
    """Return, for each gap, the option with which its document is part of one of the source documents."""
    sources = [flatten(text) for text in prompt.sources]
    letters = []
    for gap in _choices(prompt):
        restored = {letter: flatten(gap.before + option + gap.after) for letter, option in gap.options.items()}
        fitting = [letter for letter, text in restored.items() if any(text in source for source in sources)]
        letters.append(only_one(fitting, "options that restore the source"))
    return letters


def _share(own: Collection[str], around: Collection[str]) -> float:
    return len(set(own) & set(around)) / max(len(set(own)), 1)


def _runs(items: Sequence[str], size: int) -> list[str]:
    return ["".join(items[n : n + size]) for n in range(len(items) - size + 1)]


def _cues(option: str, gap: _Choice, counts: Mapping[str, int]) -> dict[str, float]:
    """These are other measures than the generator balances."""
    own, before, after = word_list(option), word_list(gap.before), word_list(gap.after)
    near, whole = before[-30:] + after[:30], before + after
    rare = [word for word in own if counts[word] <= 3]
    figures = [[int(n) for n in re.findall(r"\d{1,9}", text)] for text in (option, gap.before[-400:] + gap.after[:400])]
    joints = ["".join(before[-1:] + own[:1]), "".join(own[-1:] + after[:1])]
    return {
        "overlap/words nearby": _share(own, near),
        "overlap/words after": _share(own, after[:80]),
        "overlap/count nearby": len(set(own) & set(near)),
        "overlap/document": _share(own, whole),
        "overlap/rare words": len(set(rare) & set(whole)),
        "overlap/word pairs": _share(_runs(own, 2), _runs(whole, 2)),
        "overlap/3 characters": _share(_runs(" ".join(own), 3), _runs(" ".join(near), 3)),
        "overlap/5 characters": _share(_runs(" ".join(own), 5), _runs(" ".join(before[-100:] + after[:100]), 5)),
        "overlap/joints": sum(joint in _runs(whole, 2) for joint in joints),
        "numbering": -min((abs(one - other) for one in figures[0] for other in figures[1]), default=1000),
        "length/longest": len(option),
        "length/shortest": -len(option),
    }


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return each option of each gap, with its overlap, its figures and its length as cues."""
    gaps = _choices(prompt)
    counts = Counter(word_list(" ".join(gap.before + gap.after for gap in gaps)))
    uses = Counter(option for gap in gaps for option in gap.options.values())
    return [
        Guess(
            letter,
            gap.start,
            gap.start,
            cues={**_cues(option, gap, counts), "elimination": -uses[option] - (option in prompt.body)},
            features={"letter": ord(letter)},
            part=part,
        )
        for part, gap in enumerate(gaps)
        for letter, option in gap.options.items()
    ]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return no whole answers: every cheap solver of this task works on one gap at a time."""
    return {}
