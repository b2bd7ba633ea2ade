"""The proof and the shortcuts of `speakers`."""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import find_words, flatten, only_one, question_of, word_list

_LABEL = re.compile(r"([^:：]{1,100}?)(?: \([^:：]*)?(?:, \d{4}[\d-]*)?(?::(?: |$)|：)")
_LEAST_WORDS = 8


@dataclass(slots=True)
class _Said:
    speaker: str
    speech: str
    start: int


def _transcript(prompt: Prompt) -> list[_Said]:
    """Return the turns in all the documents with the title that the question names."""
    turns: list[_Said] = []
    for document in prompt.documents:
        lines = re.finditer(r"\S.*", document.text) if document.title == question_of(prompt)["title"] else ()
        for line in lines:
            if label := _LABEL.match(line[0]):
                turns.append(_Said(label[1].strip(), flatten(line[0][label.end() :]), document.start + line.start()))
            elif turns:
                turns[-1].speech = flatten(f"{turns[-1].speech} {line[0]}")
    return turns


def _with_term(turns: Sequence[_Said], term: str) -> list[_Said]:
    return [turn for turn in turns if find_words(turn.speech.lower(), term.lower())]


def _remark(turns: Sequence[_Said], text: str) -> int:
    return only_one([n for n, turn in enumerate(turns) if text in turn.speech], "turns with the remark")


def derive(prompt: Prompt) -> Any:
    """Return the answer that the prompt's text gives."""
    question, turns = question_of(prompt), _transcript(prompt)
    if question.form == "next_speaker":
        later = turns[_remark(turns, question["text"]) + 1 :]
        return [turn.speaker for turn in later if len(word_list(turn.speech)) >= _LEAST_WORDS][0]  # noqa: RUF015
    using = _with_term(turns, question["term"])
    if question.form == "last_turn":
        return [turn.speech for turn in using if turn.speaker == question["speaker"]][-1]
    speakers = [turn.speaker for turn in using]
    if question.form == "top_speaker":
        return only_one(statistics.multimode(speakers), "speakers who use the word most")
    if question.form == "all_speakers":
        return sorted(set(speakers), key=speakers.index)
    return speakers[0 if question.form == "first_speaker" else -1]


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return a guess for each turn of the named transcript: its speaker, or its text."""
    turns = _transcript(prompt)
    if question_of(prompt).form == "last_turn":
        return [Guess(turn.speech, turn.start, turn.start + len(turn.speech)) for turn in turns if turn.speech]
    spoken, asking = Counter[str](), Counter[str]()
    for turn in turns:
        spoken[turn.speaker] += len(turn.speech)
        asking[turn.speaker] += turn.speech.count("?")
    return [
        Guess(
            t.speaker,
            t.start,
            t.start + len(t.speech),
            cues={"most_words": spoken[t.speaker], "chair": asking[t.speaker]},
        )
        for t in turns
    ]


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that assume that speakers alternate, or that drop one condition."""
    question, turns = question_of(prompt), _transcript(prompt)
    if question.form == "next_speaker":
        n = _remark(turns, question["text"])
        around = {"alternation/before": n - 1, "alternation/same": n, "condition_dropped/length": n + 1}
        return {name: turns[k].speaker for name, k in around.items()}
    if question.form == "last_turn":
        own = [turn.speech for turn in turns if turn.speaker == question["speaker"]]
        return {
            "condition_dropped/term": own[-1],
            "condition_dropped/speaker": _with_term(turns, question["term"])[-1].speech,
        }
    return {}
