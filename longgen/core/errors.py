"""Errors that reach the user as one message and an exit status, and the signal that rejects one draw of a row."""

import difflib
from collections.abc import Iterable


class LonggenError(Exception):
    """A run could not finish. The message names the cause and the fix.

    Attributes:
        exit_status: The status that the command line exits with, which is 1.
    """

    exit_status = 1


class InputError(LonggenError):
    """A config, file or argument is wrong. The message names the cause and the fix.

    Attributes:
        exit_status: The status that the command line exits with, which is 2.
    """

    exit_status = 2


def nearest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the choice closest to a misspelt word, or lists all the choices."""
    known = sorted(choices)
    close = difflib.get_close_matches(word, known, n=1)
    if close:
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(known)}." if known else "There is none to choose from."


def first_line(error: BaseException) -> str:
    """Return the first line of a library's error, to quote in one of ours."""
    return (str(error).strip() or type(error).__name__).splitlines()[0]


def missing_extra(what: str, extra: str) -> InputError:
    """Return the error for a feature whose optional dependencies are not installed."""
    return InputError(f"{what} needs the '{extra}' extra. In longgen's folder, run: pip install \".[{extra}]\"")


class Redraw(Exception):
    """Raised to reject one draw of a row. The slot is then drawn again, a limited number of times.

    Args:
        reason: Why the draw was rejected. The manifest counts redraws by this text.
        filler_only: Keep the hidden facts and the question, and draw only the filler again.
    """

    def __init__(self, reason: str, *, filler_only: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.filler_only = filler_only
