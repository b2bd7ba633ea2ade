"""Compares what a model wrote with the text that it read."""

import unicodedata

from longgen.scoring.calculation import figures_in
from longgen.scoring.values import words

_LARGEST_OWN_COUNT = 12
"""A model may count things itself, so smaller whole numbers need not be in the text."""
_COPIED_WORDS, _COPIED_CHARACTERS = 7, 14
"""So long a run is copied, in a script with spaces and in one without."""


def plain_words(text: str) -> list[str]:
    """Return a text's words, in one case and one form of each character."""
    return words(unicodedata.normalize("NFKC", text))


def word_line(text: str) -> str:
    """Return a text's plain words with a space around each, so that `in` finds one such line in another."""
    return f" {' '.join(plain_words(text))} "


def contains_phrase(text: str, phrase: str) -> bool:
    """Return whether the phrase's words are consecutive in the text, and its figures are whole figures there."""
    wanted = word_line(phrase)
    return not wanted.isspace() and wanted in word_line(text) and figures_in(phrase).keys() <= figures_in(text).keys()


def has_value(text: str, value: str) -> bool:
    """Return whether a text has all of a value's words and figures, as `five (5) years` has `five years`."""
    wanted = plain_words(value)
    return bool(wanted) and {*wanted} <= {*plain_words(text)} and figures_in(value).keys() <= figures_in(text).keys()


def invented_figures(written: str, source: str) -> list[str]:
    """Return the figures in a model's text that its source does not have."""
    known, readings = {*figures_in(source), *range(_LARGEST_OWN_COUNT + 1)}, figures_in(written)
    sound = {figure for value, figure in readings.items() if value in known}
    return [figure for figure in dict.fromkeys(readings.values()) if figure not in sound]


def copied_run(question: str, quotes: str, titles: str) -> str:
    """Return a long run of words that a question shares with its evidence, apart from titles, or an empty string."""
    asked = plain_words(question)
    size = _COPIED_WORDS if 2 * question.count(" ") >= len(asked) else _COPIED_CHARACTERS
    quoted, named = word_line(quotes), word_line(titles)
    runs = (" ".join(asked[n : n + size]) for n in range(len(asked) - size + 1))
    return next((run for run in runs if f" {run} " in quoted and f" {run} " not in named), "")
