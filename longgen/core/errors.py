"""Errors that reach the user as one message and an exit status, and the signal that rejects one draw of a row."""

import difflib
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path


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


class RepliesAwaited(LonggenError):
    """A batch of requests is written, and waits for its replies. Repeat the call once they are in its folder.

    Attributes:
        files: The request files that have no replies yet.
        exit_status: The status that the command line exits with, which is 3.
    """

    exit_status = 3

    def __init__(self) -> None:
        super().__init__()
        self.files: list[Path] = []

    def __str__(self) -> str:
        return (
            "These files wait for replies:"
            + "".join(f"\n  {file}" for file in self.files)
            + "\nRun each with a batch API or `vllm run-batch`, and save its replies in the same folder under any "
            "other name that ends with .jsonl. Then repeat the command without --overwrite."
        )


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


def check_counts(counts: Mapping[str, object], least: int = 1) -> None:
    """Raise `InputError` unless the value of each of these flags is None, or a whole number that is large enough."""
    for flag, count in counts.items():
        if count is not None and (not isinstance(count, Integral) or int(count) < least):
            raise InputError(f"{flag} is {count}. Give {least} or more, as a whole number.")


def cause_of(error: BaseException) -> str:
    """Return the start of a library's error on one line, to quote in one of ours."""
    return " ".join(str(error).split())[:400] or type(error).__name__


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
