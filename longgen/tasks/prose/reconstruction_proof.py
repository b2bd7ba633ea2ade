"""The proof and the shortcuts of `reconstruction`. The proof needs the source documents."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from stringzilla import contains

from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import flatten, only_one, question_of, word_list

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
        document = only_one([own for own in prompt.documents if contains(own.text, mark)], f"documents with {mark}")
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
        fitting = [letter for letter, text in restored.items() if any(contains(source, text) for source in sources)]
        letters.append(only_one(fitting, "options that restore the source"))
    return letters


def _share(own: Collection[str], around: Set[str]) -> float:
    return len(set(own) & around) / max(len(set(own)), 1)


def _runs(items: Sequence[str], size: int) -> set[str]:
    return {"".join(items[n : n + size]) for n in range(len(items) - size + 1)}


def _figures(text: str) -> list[int]:
    return [int(figure) for figure in re.findall(r"\d{1,9}", text)]


def _cues(gap: _Choice, counts: Mapping[str, int]) -> Iterator[dict[str, float]]:
    """Yield the cues of each option. These are other measures than the generator balances."""
    before, after = word_list(gap.before), word_list(gap.after)
    near, whole, following = {*before[-30:], *after[:30]}, {*before, *after}, set(after[:80])
    pairs, figures = _runs(before + after, 2), _figures(gap.before[-400:] + gap.after[:400])
    threes, fives = _runs(" ".join(before[-30:] + after[:30]), 3), _runs(" ".join(before[-100:] + after[:100]), 5)
    for option in gap.options.values():
        own = word_list(option)
        joints = ["".join(before[-1:] + own[:1]), "".join(own[-1:] + after[:1])]
        yield {
            "overlap/words nearby": _share(own, near),
            "overlap/words after": _share(own, following),
            "overlap/count nearby": len(near.intersection(own)),
            "overlap/document": _share(own, whole),
            "overlap/rare words": len(whole.intersection(word for word in own if counts[word] <= 3)),
            "overlap/word pairs": _share(_runs(own, 2), pairs),
            "overlap/3 characters": _share(_runs(" ".join(own), 3), threes),
            "overlap/5 characters": _share(_runs(" ".join(own), 5), fives),
            "overlap/joints": sum(joint in pairs for joint in joints),
            "numbering": -min((abs(one - other) for one in _figures(option) for other in figures), default=1000),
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
            cues={**cues, "elimination": -uses[option] - contains(prompt.body, option)},
            features={"letter": ord(letter)},
            part=part,
        )
        for part, gap in enumerate(gaps)
        for (letter, option), cues in zip(gap.options.items(), _cues(gap, counts), strict=True)
    ]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return no whole answers: every cheap solver of this task works on one gap at a time."""
    return {}
