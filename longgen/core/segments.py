"""The segments of a text: its headings and paragraphs, or its speakers' turns."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_PARAGRAPH = re.compile(r"\S(?:[^\n]*\S)?(?:[^\S\n]*\n[^\S\n]*\S(?:[^\n]*\S)?)*")
# A thread's posts open with "author, date: ", and a transcript's turns with "speaker: ".
_SPEAKER = re.compile(r"(?P<name>[^\W\d_][^\n:：?!]{0,79}?)(?:, \d{4}(?:-\d\d){0,2})?(?::(?: |$)|：)", re.MULTILINE)
_MOST_NAME_WORDS = 8
_MARKDOWN_HEADING = re.compile(r"^#{1,6} [^\n]+", re.MULTILINE)
_MARKED_HEADING = re.compile(r"#{1,6} [^\n]+|(?:[=~*^#-]{3,}\n)?[^\n]+\n[=~*^#\"-]{3,}")
_BARE_HEADING = re.compile(r"[^\W\d_][^\n]{0,78}(?<![.!?:;,…。！？।؟\"”)])")


@dataclass(frozen=True, slots=True)
class Segment:
    """A heading, a paragraph or a speaker's turn within a text.

    Attributes:
        type: `heading`, `paragraph` or `turn`.
        start: The offset of its first character. A turn includes its speaker's label.
        end: The offset just after its last character.
        speaker: For a turn, the name in that label.
    """

    type: Literal["heading", "paragraph", "turn"]
    start: int
    end: int
    speaker: str | None = None


def find_label(text: str, start: int, end: int) -> str | None:
    """Return the speaker's name that opens the line `text[start:end]`, if one does."""
    label = _SPEAKER.match(text, start, end)
    return label["name"].strip() if label and label["name"].count(" ") < _MOST_NAME_WORDS else None


def find_turns(text: str) -> list[Segment]:
    """Return the turns of a transcript, chat or thread, or none if the text is not a conversation.

    A line that names no speaker belongs to the turn before it. Text before the first turn is in no segment.
    """
    turns: list[Segment] = []
    lines = list(_LINE.finditer(text))
    for line in lines:
        if speaker := find_label(text, *line.span()):
            turns.append(Segment("turn", *line.span(), speaker))
        elif turns:
            turns[-1] = replace(turns[-1], end=line.end())
    speakers = len({turn.speaker for turn in turns})
    # In a glossary or a list of settings, no label comes twice.
    return turns if 2 <= speakers < len(turns) and 4 * len(turns) >= len(lines) else []


def find_paragraphs(text: str) -> list[Segment]:
    """Return a text's headings and paragraphs. In a text with no blank line, each line is one.

    A short line with no stop counts as a heading only in a text that marks none in Markdown or reStructuredText.
    """
    segments, may_have_markdown = [], "# " in text
    for match in (_PARAGRAPH if "\n\n" in text else _LINE).finditer(text):
        # A Markdown heading needs no blank line around it.
        headings = _MARKDOWN_HEADING.finditer(text, *match.span()) if may_have_markdown else ()
        edges = [edge for line in headings for edge in line.span()]
        for start, end in pairwise([match.start(), *edges, match.end()]):
            if part := _PARAGRAPH.search(text, start, end) if edges else match:
                segments.append(
                    Segment("heading" if _MARKED_HEADING.fullmatch(part[0][:400]) else "paragraph", *part.span())
                )
    if any(segment.type == "heading" for segment in segments):
        return segments
    return [replace(s, type="heading") if _is_bare_heading(text[s.start : s.end]) else s for s in segments]


def _is_bare_heading(text: str) -> bool:
    return bool(_BARE_HEADING.fullmatch(text)) and text.count(" ") < 10


def find_segments(text: str) -> list[Segment]:
    """Return the turns of a conversation, and the headings and paragraphs of any other text."""
    return find_turns(text) or find_paragraphs(text)
