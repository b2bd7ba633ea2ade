"""Reads source code, and tells a repository's own files from ignored, vendored, generated and minified ones."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from longgen.reading.cleaning import normalise
from longgen.reading.files.archives import head, read_whole
from longgen.reading.files.decoding import check_is_text, decode
from longgen.reading.files.limits import MIB
from longgen.reading.files.listing import File
from longgen.reading.options import CorpusPath
from longgen.reading.syntax.languages import is_code

BUILD_FILES = frozenset(
    (
        *("pyproject.toml", "setup.py", "package.json", "go.mod", "cargo.toml", "pom.xml", "build.gradle"),
        *("build.gradle.kts", "cmakelists.txt"),
    )
)
"""The files that stand at the root of a project, in lower case."""

_CODE_SHARE = 0.5
_CODE_SHARE_IF_BUILT = 0.15
_VENDORED = re.compile(r"(?i)(?:^|/)(?:_?vendor(?:ed)?|third[_-]?party|bower_components|(?:site|dist)-packages|venv)/")
_GENERATED_NAME = re.compile(
    r"(?i)(?:^|/)(?:dist|build/(?:lib|generated)[\w.-]*|target/(?:debug|release|classes)|[\w.-]+\.egg-info)/"
    r"|(?:_pb2(?:_grpc)?\.pyi?|\.pb\.(?:go|cc|h)|[._]generated\.\w+|\.(?:js|css|ts)\.map|\.lock|[.-]lock\.(?:json|yaml)"
    r"|(?:^|/)go\.sum)$"
)
_GENERATED_NOTICE = re.compile(
    r"(?im)^\W*(?:@generated\b|code generated .*do not edit|(?:auto-?|automatically )generated (?:file|code|by|from)"
    r"|generated (?:automatically )?by\b|(?:this|the following) (?:source )?(?:file|code|module) (?:is|was|has been) "
    r"(?:auto-?|automatically |mechanically |machine[- ])?generated)"
)
_NOTICE_CHARACTERS = 2000
_MINIFIED_NAME = re.compile(r"(?i)[.-]min\.(?:js|css|mjs)$")
_DATA_NAME = re.compile(r"(?i)\.(?:[ct]sv|jsonl|ndjson|parquet|arrow|xlsx|t?gz|zst|bz2|xz|zip|tar)$")
_SITE_ASSET = re.compile(r"(?:^|/)_(?:static/.*\.(?:js|css|png|svg|woff2?|ttf|eot)|sources/.*\.(?:rst|md|ipynb)\.txt)$")
_MINIFIED_LINE = 1000
_LARGEST_OTHER_FILE = MIB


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
            spec.check_file(str(path.relative_to(folder))).include for folder in path.parents if (spec := rules(folder))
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


def is_site_asset(path: str) -> bool:
    """Return whether a file is one that Sphinx puts beside a manual's pages: a script, or a page's own source."""
    return bool(_SITE_ASSET.search(path))


def is_repository(paths: Iterable[str]) -> bool:
    """Return whether a folder with files at these paths is a repository.

    It is if half its own files are code, or a smaller share if it has a build file such as `pyproject.toml`.
    """
    kept = [path for path in paths if not _VENDORED.search(path)]
    built = any(posixpath.basename(path).lower() in BUILD_FILES for path in kept)
    return bool(kept) and sum(map(is_code, kept)) >= (_CODE_SHARE_IF_BUILT if built else _CODE_SHARE) * len(kept)


def left_out_by_path(path: str) -> str | None:
    """Return `vendored`, `generated` or `minified` if the path of some code says that it is, and otherwise None."""
    patterns = {"vendored": _VENDORED, "minified": _MINIFIED_NAME, "generated": _GENERATED_NAME}
    return next((reason for reason, pattern in patterns.items() if pattern.search(path)), None)


def is_data(path: str) -> bool:
    """Return whether a repository's file is a table, a file of records or an archive."""
    return bool(_DATA_NAME.search(path))


def left_out_by_text(text: str, path: str) -> str | None:
    """Return `generated` if a notice at the top of a file says so, or `minified` if it is mostly very long lines."""
    if _GENERATED_NOTICE.search(text, 0, _NOTICE_CHARACTERS):
        return "generated"
    long_lines = sum(len(line) for line in text.split("\n") if len(line) > _MINIFIED_LINE)
    return "minified" if 2 * long_lines > len(text) and not path.endswith((".md", ".rst", ".txt")) else None


def read_code(file: File, path: str, source: CorpusPath) -> tuple[str, str | None]:
    """Return the text of a source file or of any other file in a repository, or else why it is left out."""
    if file.suffix in (".ipynb", ".pdf", ".docx", ".pptx", ".epub"):
        from longgen.reading.formats import read_document  # slow to import, and listing files needs none of it

        return normalise(read_document(file, source.encoding)["text"]), None
    check_is_text(head(file, 8192), source.encoding)
    if (
        not is_code(path)
        and not source.keep_generated
        and len(head(file, _LARGEST_OTHER_FILE + 1)) > _LARGEST_OTHER_FILE
    ):
        return "", "data"
    text = normalise(decode(read_whole(file), source.encoding, file.guesses))
    return text, None if source.keep_generated else left_out_by_text(text, path)
