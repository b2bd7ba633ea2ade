"""Finds the files that a repository's `.gitignore` files leave out, such as builds and secrets."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec


def git_ignored(root: Path, paths: Iterable[str]) -> set[str]:
    """Return those of some paths within a folder that a `.gitignore` in it, at any depth, matches."""

    @cache
    def rules(folder: PurePosixPath) -> GitIgnoreSpec | None:
        file = root / folder / ".gitignore"
        lines = file.read_text("utf-8-sig", "replace").splitlines() if file.is_file() else []
        return GitIgnoreSpec.from_lines(filter(_is_pattern, map(_with_single_stars, lines))) if lines else None

    def is_ignored(path: PurePosixPath) -> bool:
        """The nearest file with a rule for the path decides."""
        verdicts = (
            own.check_file(str(path.relative_to(folder))).include for folder in path.parents if (own := rules(folder))
        )
        return next((verdict for verdict in verdicts if verdict is not None), False)

    return {path for path in paths if is_ignored(PurePosixPath(path))}


def _with_single_stars(line: str) -> str:
    """Write a long run of wildcards with one `*`. Each further one would multiply the time that a match takes."""

    def shortened(run: re.Match[str]) -> str:
        return "?" * run[1].count("?") + "*" if run[1] and "*" in run[1] else run[0]

    return re.sub(r"\\.|([*?]{3,})", shortened, line)


def _is_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
