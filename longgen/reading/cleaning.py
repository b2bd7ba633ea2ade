"""Normalising text."""

import re

_BREAKS = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNWANTED = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_ORDINARY_BYTES = bytes([9, 10, *range(32, 127)])
_ODD_UTF8 = re.compile(
    rb"[\x00-\x7f]|\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]|\xed[\xa0-\xbf]|\xef(?:\xbb\xbf|\xbf[\xbe\xbf])"
)
"""What `normalise` would change, in UTF-8 from which the ordinary bytes have been removed."""
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")

_EMBEDDED_FILE = re.compile(
    r"(data:[\w.+-]{0,40}/?[\w.+-]{0,80}(?:;[\w=.-]{1,40}){0,4},)"
    r"(?:(?<=;base64,)[A-Za-z0-9+/%_-]{40,}+"
    r"(?:\n *+(?:[A-Za-z0-9+/]{60,}+|[A-Za-z0-9+/]++(?=[=)\"'>])))*+=*"  # it may be wrapped over many lines
    r"|%3[Cc][^\s\"'<>)]{80,}+)"  # SVG with its tags escaped
)

_TAG = re.compile(r"</?[A-Za-z][\w:.-]*(?:\s[^<>]{0,2000})?/?>")
_FEWEST_TAGS = 20


def normalise(text: str) -> str:
    """Return text with LF newlines, no control characters or lone surrogates, and no white space at either end."""
    if _ODD_UTF8.search(text.encode("utf-8", "surrogatepass").translate(None, _ORDINARY_BYTES)):
        text = _UNWANTED.sub("", _BREAKS.sub("\n", _TERMINAL_COLOURS.sub("", text)))
    return text.strip()


def without_embedded_files(text: str) -> str:
    """Return text with an ellipsis for the bytes of each picture or other file that a `data:` address holds."""
    return _EMBEDDED_FILE.sub(r"\1…", text) if "data:" in text else text


def one_line(text: str, limit: int | None = None) -> str:
    """Return text on one line, shortened with an ellipsis if it is over `limit` characters."""
    line = " ".join(normalise(text).split())
    return line if limit is None or len(line) <= limit else f"{line[: limit - 1].rstrip()}…"


def is_mostly_markup(text: str) -> bool:
    """Return whether over half of a text's characters lie in HTML or XML tags."""
    return text.count("<") > _FEWEST_TAGS and 2 * len(_TAG.sub("", text)) < len(text)


def title_from_id(name: str) -> str:
    """Make a title from an id: `notes/q3_review.txt` gives `q3 review`, and a bare number gives `Record 7`."""
    path, numbered, number = name.partition("#")
    stem = path.rstrip("/").rpartition("/")[2]
    while "." in stem[1:] and (ending := stem.rpartition(".")[2])[:1].isalpha() and len(ending) <= 8:
        stem = stem.rpartition(".")[0]
    stem = " ".join(stem.replace("_", " ").split())
    if numbered:
        return f"{stem} {number[:12]}".strip() or "Untitled"
    return stem if any(map(str.isalpha, stem)) else f"Record {stem}".strip()
