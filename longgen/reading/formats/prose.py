"""Markdown, reStructuredText, notebooks and subtitles. Markup that is shown is kept, since models read it as it is."""

import html
import json
import re
import tomllib
from typing import Any

import yaml

from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.formats.markdown_hidden import without_hidden

_MOST_BRACKETS = 200
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r"#{1,2}[ \t]+([^\n]+)|([^\n]+)\n={3,}[ \t]*$", re.MULTILINE)
_UNDERLINED = re.compile(r"^(\w.*|[:`*].*\w.*)\n([=~#*^-])\2{2,}[ \t]*$", re.MULTILINE)
_GUTENBERG_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")
_GUTENBERG_END = re.compile(r"(?im)^(?:\*\*\* ?END OF TH(?:E|IS)|End of(?: the)?) Project Gutenberg")

_TIMING = re.compile(r"\s*(?:\d+:)?\d+:\d+(?:[.,:]\d+)?\s*-->")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^>\n]*)>")
_TAG = re.compile(r"</?(?:[vcibu]|font|lang|ruby|rt)(?:[. ][^<>\n]*)?>|<\d[\d:.]*>|\{\\[^{}\n]*\}", re.IGNORECASE)
_NEW_TURN = re.compile(r"- |>>|[^\W\d][^:：,?!\n]{0,40}(?:\([^\n:]{0,80}\))?(?::\s|：)")


def _front_matter(fence: str, block: str) -> dict[str, Any] | None:
    """Parse front matter. Return None if the block is only prose between two horizontal rules."""
    try:
        if block.count("[") + block.count("{") > _MOST_BRACKETS:  # PyYAML takes seconds on deep nesting
            raise ValueError
        # Everything stays a string, so a title such as "No" or "1.10" is not changed.
        fields = yaml.load(block, yaml.BaseLoader) if fence == "---" else tomllib.loads(block)
    except (yaml.YAMLError, ValueError, RecursionError):
        pairs = [re.fullmatch(r"([\w-]+) ?[:=] *(.*)", line) for line in block.splitlines() if line[:1].strip()]
        return {pair[1]: pair[2] for pair in pairs if pair} if all(pairs) else None
    return fields if isinstance(fields, dict) else None if block.strip() else {}


def read_markdown(text: str, file: File) -> dict[str, Any]:
    """Return Markdown's text and front-matter fields. The title defaults to an opening heading."""
    fields: dict[str, Any] = {}
    if (match := _FRONT_MATTER.match(text)) and (front := _front_matter(match[1], match[2])) is not None:
        fields, text = {str(key).lower(): value for key, value in front.items()}, text[match.end() :]
    text = without_hidden(text, file.hidden, is_mdx=file.suffix == ".mdx")
    if not fields.get("title") and (heading := _HEADING.match(text.lstrip()[:2000])):
        fields["title"] = re.sub(r"\s+#+\s*$", "", heading[1] or heading[2])
    return {**fields, "text": text}


def read_restructured(text: str) -> dict[str, Any]:
    """Return reStructuredText as it is, with its first heading as the title."""
    heading = _UNDERLINED.search(text[:2000])
    return {"text": text, "title": re.sub(r":\w+:`!?|`", "", heading[1]) if heading else None}


def read_plain_text(text: str) -> dict[str, Any]:
    """Return text as it is, but a book from Project Gutenberg without the notices and the licence around it."""
    if not (start := _GUTENBERG_START.search(text, 0, 10_000)):
        return {"text": text}
    end, header = _GUTENBERG_END.search(text, start.end()), text[: start.start()]
    fields = {name.lower(): value for name, value in re.findall(r"(?m)^(Title|Author): +(.+(?:\n +\S.*)*)", header)}
    return {**fields, "text": text[start.end() : end and end.start()]}


def _fenced(code: str) -> str:
    """Return code between fences that nothing in it can close."""
    fence = max(["``", *re.findall(r"^ {0,3}(`{3,})", code, re.MULTILINE)], key=len) + "`"
    return f"{fence}\n{code}\n{fence}"


def read_notebook(text: str, file: File) -> dict[str, Any]:
    """Return a Jupyter notebook's prose and code as Markdown, without the outputs."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in json.loads(text)["cells"]]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Unreadable("not a Jupyter notebook of version 4") from None
    parts = (_fenced(source) if cell_type == "code" else source for cell_type, source in cells if source)
    return read_markdown("\n\n".join(parts), file)


def _cues(text: str) -> list[list[str]]:
    cues: list[list[str]] = []
    in_cue = False
    for line in map(str.strip, text.split("\n")):
        if _TIMING.match(line):
            if in_cue and cues[-1] and cues[-1][-1].isdigit():  # a cue's number, with no blank line above
                cues[-1].pop()
            cues.append([])
            in_cue = True
        elif not line:
            in_cue = in_cue and not cues[-1]
        elif in_cue:
            cues[-1].append(line)
    return cues


def read_subtitles(text: str) -> dict[str, Any]:
    """Return subtitles as text with one line per speaker's turn, and no timings."""
    rolling = "<c>" in text  # automatic captions show each line again above the next
    turns: list[list[str]] = []
    speaker = last = None
    for cue in _cues(text):
        for line in cue:
            parts = _VOICE.split(line)
            for voice, part in zip([None, *parts[1::2]], parts[::2], strict=True):
                words = html.unescape(_TAG.sub("", part)).strip()
                if voice is not None and voice != speaker:
                    speaker = voice
                    turns.append([f"{html.unescape(voice).strip()}:"])
                elif words and (not turns or (speaker is None and _NEW_TURN.match(words))):
                    turns.append([])
                if words and not (rolling and words == last):
                    turns[-1].append(last := words)
    return {"text": "\n".join(" ".join(turn) for turn in turns if turn)}
