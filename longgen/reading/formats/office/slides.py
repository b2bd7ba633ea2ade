"""Reads what can be seen of a PowerPoint presentation."""

import re
import zipfile
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from typing import Any

from longgen.reading.files.archives import open_zip
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.formats.colours import Colour, from_hex, look_alike
from longgen.reading.formats.equations import from_office
from longgen.reading.formats.grids import GridCell, write_grid
from longgen.reading.formats.list_numbers import list_number
from longgen.reading.formats.markup import integer, tag_of
from longgen.reading.formats.office.package import linked_parts, read_part, title_of, unread_parts
from longgen.reading.notation import Placement, TextRun, from_symbol_font, join_runs, spell_out

_Frame = tuple[int, int, int, int]
"""The left, top, right and bottom of a shape."""

_FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill")
_SHAPES = ("sp", "pic", "grpSp", "graphicFrame", "AlternateContent")
_SMALL_PRINT = ("sldNum", "dt", "ftr")

_MAIN = "ppt/presentation.xml"
_ON_EVERY_SLIDE = {"sldNum", "dt", "ftr", "hdr", "sldImg"}
_TITLES = {"title", "ctrTitle"}
_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
_TRUE = ("1", "true")


def _fill(properties: Any) -> Any:
    return next((child for child in (() if properties is None else properties) if tag_of(child) in _FILLS), None)


def _frame(shape: Any) -> _Frame | None:
    """Return where a shape lies, unless it is turned, is in a group, or takes its place from its layout."""
    place = shape.find("{*}xfrm") if tag_of(shape) == "graphicFrame" else shape.find("*/{*}xfrm")
    if place is None or integer(place.get("rot"), 0) or tag_of(shape.getparent()) != "spTree":
        return None
    corner, size = place.find("{*}off"), place.find("{*}ext")
    if corner is None or size is None:
        return None
    left, top = integer(corner.get("x"), 0), integer(corner.get("y"), 0)
    return left, top, left + integer(size.get("cx"), 0), top + integer(size.get("cy"), 0)


def _may_meet(first: _Frame | None, second: _Frame | None) -> bool:
    if first is None or second is None:
        return True
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def _is_painted(shape: Any) -> bool:
    if tag_of(shape) != "sp":
        return tag_of(shape) in _SHAPES
    fill = _fill(shape.find("{*}spPr"))
    return shape.find("{*}style") is not None if fill is None else tag_of(fill) != "noFill"


class SlideSight:
    """What can be seen on one slide. Whatever is not sure to be hidden is taken to show.

    Args:
        archive: The presentation.
        name: The slide's part.
        read: Returns the root of a part.
        size: The presentation's `sldSz` element, if it has one.
    """

    def __init__(self, archive: zipfile.ZipFile, name: str, read: Callable[[str], Any], size: Any) -> None:
        self._archive, self._name, self._read = archive, name, read
        self._whole = None if size is None else (0, 0, integer(size.get("cx"), 0), integer(size.get("cy"), 0))

    @cached_property
    def _parts(self) -> list[Any]:
        """The slide, its layout, its master and its theme. Those that the file lacks are empty."""
        names = [self._name]
        for link in ("slideLayout", "slideMaster", "theme"):
            names.append(next(iter(linked_parts(self._archive, names[-1], link).values()), ""))
        return list(map(self._read, names))

    def _colour(self, holder: Any) -> Colour | None:
        """Return the colour in an element such as `solidFill`, unless it is tinted, translucent or not one colour."""
        if holder is None or len(holder) != 1 or len(colour := holder[0]):
            return None
        if tag_of(colour) != "schemeClr":
            return from_hex(colour.get("lastClr") or colour.get("val"))
        maps = (part.find(path) for part in self._parts for path in ("*/{*}overrideClrMapping", "{*}clrMap"))
        name = next((names for names in maps if names is not None), {}).get(colour.get("val", ""), colour.get("val"))
        entry = next((e for e in self._parts[-1].iterfind("*/{*}clrScheme/*") if tag_of(e) == name), None)
        return None if entry is None or entry.find("{*}schemeClr") is not None else self._colour(entry)

    @cached_property
    def _background(self) -> Colour | None:
        for background in (part.find("{*}cSld/{*}bg") for part in self._parts):
            if background is not None:  # the theme's first background is its plain one
                plain = background.find("{*}bgRef[@idx='1001']")
                return self._colour(_fill(background.find("{*}bgPr")) if plain is None else plain)
        return None

    @cached_property
    def _usual_colour(self) -> Colour | None:
        """The colour of text that names none, if the layout and the master agree on one."""
        colours = set()
        for part in self._parts[1:3]:
            for properties in part.iter("{*}defRPr"):
                roles = properties.xpath("ancestor::*[local-name()='sp']//*[local-name()='ph']/@type")
                if (fill := _fill(properties)) is not None and not set(roles) & set(_SMALL_PRINT):
                    colours.add(self._colour(fill))
        return colours.pop() if len(colours) == 1 else None

    def _beneath(self, shape: Any) -> Iterator[Any]:
        yield from shape.itersiblings(preceding=True)
        for part in self._parts[1:3]:
            yield from part.iterfind("{*}cSld/{*}spTree/*")

    def _behind(self, holder: Any) -> Colour | None:
        is_cell = tag_of(holder) == "tc"
        fill = _fill(holder.find("{*}tcPr" if is_cell else "{*}spPr"))
        if fill is not None and tag_of(fill) != "noFill":
            return self._colour(fill)
        if is_cell or _is_painted(holder) or tag_of(holder.getparent()) != "spTree":
            return None
        frame = _frame(holder)
        is_alone = not any(_is_painted(other) and _may_meet(frame, _frame(other)) for other in self._beneath(holder))
        return self._background if is_alone else None

    def hides_run(self, properties: Any, holder: Any) -> bool:
        """Return whether a run with these properties, in a shape or a cell, is transparent or blends in."""
        fill, highlight = _fill(properties), properties.find("{*}highlight")
        if fill is None and highlight is None:
            return False
        if properties.find("{*}ln/{*}solidFill") is not None or properties.find("{*}effectLst/*") is not None:
            return False
        if fill is None:
            has_style = tag_of(holder) == "tc" or holder.xpath(
                "*[local-name()='style'] | */*[local-name()='lstStyle']/*"
            )
            return not has_style and look_alike(self._usual_colour, self._colour(highlight))
        if tag_of(fill) == "noFill" or (len(fill) == 1 and fill.find("*/{*}alpha[@val='0']") is not None):
            return properties.find("{*}ln") is None or properties.find("{*}ln/{*}noFill") is not None
        return look_alike(self._colour(fill), self._behind(holder) if highlight is None else self._colour(highlight))

    def hides_shape(self, shape: Any) -> bool:
        """Return whether a shape is off the slide, or wholly under an opaque rectangle. Animations may show either."""
        frame = _frame(shape)
        if frame is None or shape.getroottree().find("{*}timing//{*}spTgt") is not None:
            return False
        if frame[0] < frame[2] and frame[1] < frame[3] and not _may_meet(frame, self._whole):
            return True
        return any(self._covers(other, frame) for other in shape.itersiblings("{*}sp"))

    def _covers(self, shape: Any, frame: _Frame) -> bool:
        outer = _frame(shape) if shape.find("{*}spPr/{*}prstGeom[@prst='rect']") is not None else None
        if not outer or outer[0] > frame[0] or outer[1] > frame[1] or outer[2] < frame[2] or outer[3] < frame[3]:
            return False
        fill = shape.find("{*}spPr/{*}solidFill")
        return fill is not None and fill.find("*/{*}alpha") is None and not _is_switched_off(shape)


def _is_switched_off(shape: Any) -> bool:
    """Return whether a shape is marked as hidden."""
    about = shape.find("*/{*}cNvPr")
    return about is not None and about.get("hidden") in ("1", "true")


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
    punctuation = next((form for ending, form in _PUNCTUATION.items() if scheme.endswith(ending)), "{}.")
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
        counts = {other: count for other, count in counts.items() if other < depth}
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
        elif _is_switched_off(shape) or sight.hides_shape(shape):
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
