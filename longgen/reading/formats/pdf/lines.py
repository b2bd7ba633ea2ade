"""Joins a page's spans into lines of cells, with their exponents, indices and fractions marked."""

import re
from collections.abc import Iterator
from dataclasses import replace

from longgen.reading import notation
from longgen.reading.formats.pdf.drawings import Drawings
from longgen.reading.formats.pdf.shapes import BROKEN_WORD, CELL_GAP, PageBox, PageLine, PageText

_NUMBER = re.compile(r"[-+−]?\d{1,3}\s*")
_MOST_SPANS_IN_FRACTION = 60


def _script_mark(span: PageText, base: PageText) -> str | None:
    """Return the mark for a superscript or a subscript, if a span is placed and sized as one to another."""
    rise, scale = (span.baseline - base.baseline) / base.size, span.size / base.size
    if 0.45 < scale < 0.92 and -0.5 < rise < 0.8 and not (span.text == "A" and base.text.endswith("L")):  # LaTeX's logo
        return notation.RAISED if rise > 0.15 else notation.LOWERED if rise < -0.07 else None
    is_raised_number = scale < 1.02 and 0.25 < rise < 0.6 and _NUMBER.fullmatch(span.text)
    return notation.RAISED if is_raised_number and abs(span.left - base.right) < 0.15 * base.size else None


def _joined(spans: list[PageText]) -> str:
    """Return the text of the spans of one cell."""
    parts: list[str] = []
    levels = [spans[0]]
    """The last span on the baseline, and that of each script which is open."""
    if len(spans) > 1 and _script_mark(spans[0], spans[1]) == notation.RAISED:  # the number that opens a footnote
        parts, levels, spans = [notation.raised(spans[0].text.strip())], [spans[1]], spans[1:]
    space, right = "", spans[0].right
    for span in spans:
        depth, mark = len(levels) - 1, None
        if depth or span.baseline != levels[0].baseline:
            on_level = [at for at, base in enumerate(levels) if abs(span.baseline - base.baseline) < 0.07 * base.size]
            marks = [(at, found) for at, base in enumerate(levels) if (found := _script_mark(span, base))]
            depth, mark = (on_level[0], None) if on_level else marks[-1] if marks else (0, None)
            if mark and span.left - right < 0.2 * levels[0].size:
                space = ""
            elif not (mark or on_level) and parts[-1][-1].isdigit() and span.text[0].isdigit():
                space = " "
        parts += [notation.END * (len(levels) - 1 - depth), space, mark or "", words := span.text.strip()]
        levels[depth + bool(mark) :] = [span]
        space, right = " " * (not span.text.endswith(words)), span.right
    return "".join(parts) + notation.END * (len(levels) - 1)


def _beside(spans: list[PageText], indices: range, bar: PageBox, side: int) -> list[PageText]:
    """Return the spans at some indices for as long as they lie above a bar (side 1) or below it (side -1)."""
    found = []
    for span in map(spans.__getitem__, indices[:_MOST_SPANS_IN_FRACTION]):
        is_within = bar.left - 1.5 < span.left and span.right < bar.right + 1.5
        if not (is_within and 0 < (span.baseline - bar.top) * side < 2.5 * span.size):
            break
        found.append(span)
    return found


def _fraction(spans: list[PageText], at: int, first: int, bar: PageBox) -> tuple[int, int, PageText] | None:
    """Return the range of spans that make a fraction whose denominator starts at `at`, and one span to replace them."""
    top = _beside(spans, range(at - 1, first - 1, -1), bar, 1)[::-1]
    bottom = _beside(spans, range(at, len(spans)), bar, -1)
    if not top or not bottom:
        return None
    start, end = at - len(top), at + len(bottom)
    width = max(half[-1].right - half[0].left for half in (top, bottom))
    # A bar is level with the middle of the text beside it, unlike the line above a total.
    for other in [*spans[max(start - 1, 0) : start], *spans[end : end + 1]]:
        is_near = max(bar.left - other.right, other.left - bar.right) < 1.5 * other.size
        if (
            is_near
            and 0.1 < (bar.top - other.baseline) / other.size < 0.45
            and bar.right - bar.left < width + other.size
        ):
            text = notation.fraction(_joined(top), _joined(bottom)) + ("\n" if bottom[-1].text[-1].isspace() else "")
            return start, end, replace(other, text=text, left=bar.left, right=bar.right)
    return None


def _with_fractions(spans: list[PageText], drawings: Drawings) -> Iterator[PageText]:
    done = 0
    for at in range(1, len(spans) if drawings.rules else 0):
        if at > done and spans[at].baseline < spans[at - 1].baseline and not spans[at].turns:
            bars = drawings.rules_between(spans[at].baseline, spans[at - 1].baseline)
            if found := next(filter(None, (_fraction(spans, at, done, bar) for bar in bars)), None):
                yield from spans[done : found[0]]
                yield found[2]
                done = found[1]
    yield from spans[done:]


def _not_blank(spans: list[PageText]) -> list[PageText]:
    """Leave out the spans that were erased, and give their white space and their room to the span before."""
    kept: list[PageText] = []
    for span in spans:
        if kept and span.text[:1].isspace():
            kept[-1].text += span.text[: len(span.text) - len(span.text.lstrip())]
        if span.text.strip():
            kept.append(span)
        elif kept and abs(span.baseline - kept[-1].baseline) < 1 and span.left - kept[-1].right < CELL_GAP * span.size:
            kept[-1].right = max(kept[-1].right, span.right)
    return kept


def _cell(spans: list[PageText]) -> PageText:
    if len(spans) == 1:
        spans[0].text = spans[0].text.strip()
        return spans[0]
    main = max(spans, key=lambda span: span.size)
    left, right = min(span.left for span in spans), max(span.right for span in spans)
    return PageText(_joined(spans), left, right, main.baseline, main.size, main.turns)


def find_lines(spans: list[PageText], drawings: Drawings) -> list[PageLine]:
    """Return a page's lines in the order in which they are drawn."""
    lines: list[list[list[PageText]]] = []
    last = main = None
    for span in _with_fractions(_not_blank(spans), drawings):
        if last is None or main is None:
            goes_on, gap = False, 0.0
        else:
            size = max(main.size, span.size)
            gap = max(span.left - last.right, last.left - span.right) / size
            goes_on = span.turns == last.turns and BROKEN_WORD not in last.text
            rise = abs(span.baseline - main.baseline) / size
            if rise > 0.9 and gap > CELL_GAP:  # PDFium misses the end of some rows with short cells
                goes_on = False
            elif goes_on and "\n" in last.text:  # and it breaks a line at some scripts and fractions
                reached = last.left if last.size < 0.92 * main.size else last.right  # two scripts may be stacked
                goes_on = rise < (0.7 if gap < CELL_GAP else 0.1) and span.left > reached - 0.5 * size
                if goes_on and span.left - last.right < 0.12 * size:
                    last.text = last.text.rstrip()
        if not goes_on:
            lines.append([[span]])
        elif gap > CELL_GAP:
            lines[-1].append([span])
        else:
            lines[-1][-1].append(span)
        if main is None or not goes_on or gap > CELL_GAP or span.size >= main.size:
            main = span
        last = span
    return [[_cell(cell) for cell in line] for line in lines]
