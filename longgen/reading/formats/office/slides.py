"""Reads a PowerPoint presentation."""

import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from longgen.reading.files.archives import open_zip
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.formats.equations import from_office
from longgen.reading.formats.grids import GridCell, write_grid
from longgen.reading.formats.list_numbers import list_number
from longgen.reading.formats.markup import integer, tag_of
from longgen.reading.formats.office.parts import linked_parts, read_part, title_of, unread_parts
from longgen.reading.formats.office.slide_sight import SlideSight, is_switched_off
from longgen.reading.notation import spell_out
from longgen.reading.text_runs import Placement, TextRun, from_symbol_font, join_runs

_MAIN = "ppt/presentation.xml"
_ON_EVERY_SLIDE = {"sldNum", "dt", "ftr", "hdr", "sldImg"}
_TITLES = {"title", "ctrTitle"}
_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
_TRUE = ("1", "true")


def _placement(properties: Any, holder: Any, sight: SlideSight) -> Placement:
    if properties is None:
        return "plain"
    if properties.get("strike", "noStrike") != "noStrike" or sight.hides_run(properties, holder):
        return "left out"
    height = integer(properties.get("baseline"), 0)
    return "raised" if height > 0 else "lowered" if height < 0 else "plain"


def _runs(paragraph: Any, holder: Any, sight: SlideSight) -> Iterator[TextRun]:
    for child in paragraph:
        tag = tag_of(child)
        if tag in ("r", "fld"):
            text = child.findtext("{*}t") or ""
            is_symbols = not text.isascii() and child.find("{*}rPr/{*}sym[@typeface='Symbol']") is not None
            yield _placement(child.find("{*}rPr"), holder, sight), from_symbol_font(text) if is_symbols else text
        elif tag == "br":
            yield "plain", "\n"
        elif tag in ("oMath", "oMathPara"):
            yield "plain", from_office(child)
        elif tag in ("m", "AlternateContent", "Choice"):
            yield from _runs(child, holder, sight)


def _label(scheme: str, number: int) -> str:
    """Return a number in a scheme such as `alphaLcParenR`."""
    punctuation = next((own for ending, own in _PUNCTUATION.items() if scheme.endswith(ending)), "{}.")
    return punctuation.format(list_number(number, _STYLES.get(scheme[:7], "1")))


def _paragraphs(holder: Any, sight: SlideSight, hidden: list[int]) -> str:
    """Return the text of a shape or a cell, one paragraph per line."""
    lines = []
    counts: dict[int, tuple[tuple[str, int], int]] = {}
    """For each level of indentation, the scheme and first number of its list, and the last number given."""
    body = holder.find("{*}txBody")
    for paragraph in () if body is None else body.iterfind("{*}p"):
        if not (text := join_runs(_runs(paragraph, holder, sight), hidden)):
            continue
        properties = paragraph.find("{*}pPr")
        depth = 0 if properties is None else min(max(integer(properties.get("lvl"), 0), 0), 8)
        bullet = paragraph.find("{*}pPr/{*}buAutoNum")
        if bullet is None and not paragraph.xpath("*/*[local-name()='buNone' or local-name()='buChar']"):
            bullet = body.find(f"{{*}}lstStyle/{{*}}lvl{depth + 1}pPr/{{*}}buAutoNum")
        last = counts.get(depth)
        counts = {other: own for other, own in counts.items() if other < depth}
        if bullet is not None:
            scheme = (bullet.get("type", ""), integer(bullet.get("startAt"), 1))
            counts[depth] = (scheme, last[1] + 1 if last and last[0] == scheme else scheme[1])
            text = f"{_label(scheme[0], counts[depth][1])} {text}"
        lines.append("  " * depth + text)
    return "\n".join(lines)


def _table(table: Any, sight: SlideSight, hidden: list[int]) -> str:
    """Unlike in HTML, the cells that a merged one covers are stored too."""
    return write_grid(
        [
            [
                GridCell(
                    _paragraphs(cell, sight, hidden), integer(cell.get("gridSpan"), 1), integer(cell.get("rowSpan"), 1)
                )
                for cell in row.iterfind("{*}tc")
                if cell.get("hMerge") not in _TRUE and cell.get("vMerge") not in _TRUE
            ]
            for row in table.iterfind("{*}tr")
        ]
    )


def _text_size(element: Any) -> int:
    return sum(len(run.text or "") for run in element.iter("{*}t"))


def _shapes(group: Any, sight: SlideSight, hidden: list[int]) -> Iterator[tuple[str | None, str]]:
    """Yield the type of placeholder and the text of each visible shape, in the order in which screen readers go."""
    for shape in group:
        tag = tag_of(shape)
        if tag in ("cSld", "spTree", "AlternateContent", "Choice"):
            yield from _shapes(shape, sight, hidden)
        elif not (size := _text_size(shape)):
            continue
        elif is_switched_off(shape) or sight.hides_shape(shape):
            hidden.append(size)
        elif tag == "grpSp":
            yield from _shapes(shape, sight, hidden)
        elif tag == "graphicFrame":
            for table in shape.iterfind("{*}graphic/{*}graphicData/{*}tbl"):
                yield None, _table(table, sight, hidden)
        elif tag == "sp":
            placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
            yield None if placeholder is None else placeholder.get("type"), _paragraphs(shape, sight, hidden)


def _slide_text(slide: Any, sight: SlideSight, hidden: list[int]) -> str:
    shapes = sorted(_shapes(slide, sight, hidden), key=lambda shape: shape[0] not in _TITLES)
    return "\n\n".join(text for role, text in shapes if text and role not in _ON_EVERY_SLIDE)


def _slides(archive: zipfile.ZipFile, file: File) -> Iterator[str]:
    read = lru_cache(maxsize=16)(partial(read_part, archive))
    links = linked_parts(archive, _MAIN, "slide")
    size = read(_MAIN).find("{*}sldSz")
    listed = read(_MAIN).xpath("*/*[local-name()='sldId']/@*[local-name()='id' and namespace-uri()]")
    names = [links.get(link, "") for link in listed]
    if not all(name in archive.NameToInfo for name in names):
        raise Unreadable("the presentation lacks one of its slides")
    read_notes: set[str] = set()
    for name in dict.fromkeys(names):
        slide = read(name)
        if slide.get("show") in ("0", "false"):
            file.warnings.add("it has hidden slides, which were left out")
            file.hidden.append(_text_size(slide))
            continue
        yield _slide_text(slide, SlideSight(archive, name, read, size), file.hidden)
        for notes in sorted(set(linked_parts(archive, name, "notesSlide").values()) - read_notes):
            read_notes.add(notes)
            if text := _slide_text(read(notes), SlideSight(archive, notes, read, None), file.hidden):
                yield f"Speaker notes: {text}"


def read_pptx(file: File) -> dict[str, Any]:
    """Return the text of a presentation's slides in order, each followed by its speaker notes."""
    with open_zip(file, whole=True) as archive:
        if _MAIN not in archive.NameToInfo:
            raise Unreadable("not a PowerPoint presentation")
        text = spell_out("\n\n".join(filter(None, _slides(archive, file))))
        file.warnings.update(unread_parts(archive))
        title = title_of(archive)
    return {"text": text, "title": None if re.fullmatch("PowerPoint Presentation|Slide 1", title or "") else title}
