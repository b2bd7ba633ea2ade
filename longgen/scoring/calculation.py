"""Checks a model's arithmetic: that its figures are in the text, and that the sum gives its answer."""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from longgen.scoring.values import in_digits

MAX_CALCULATION_CHARACTERS = 200

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_WITH_POINT = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")
_SWAPPED = str.maketrans(".,", ",.")
_CONSTANTS = {1, 2, 3, 4, 7, 12, 24, 52, 60, 365, *(10**n for n in range(10))}
"""What a sum may use besides the text's figures: for means, per cent, scales and units of time."""
_OPERATIONS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def _readings(figure: str) -> list[str]:
    """Return a written figure in plain digits. A comma is a decimal sign only where it cannot mark thousands."""
    for written in (figure, figure.translate(_SWAPPED)):
        if _WITH_POINT.fullmatch(written):
            return [written.replace(",", "")]
    return re.split("[.,]", figure)


def figures_in(text: str) -> dict[Fraction, str]:
    """Return the values that a text's figures may have, each with the figure as it is written."""
    found: dict[Fraction, str] = {}
    for figure in _FIGURE.findall(in_digits(text)):
        if len(figure) <= MAX_CALCULATION_CHARACTERS:
            grouped_by_points = re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", figure)
            readings = _readings(figure) + [figure.replace(".", "")] * bool(grouped_by_points)
            found |= dict.fromkeys(map(Fraction, readings), figure)
    return found


def _value(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Fraction(str(number))
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand)
        case ast.BinOp() if type(node.op) in _OPERATIONS:
            return _OPERATIONS[type(node.op)](_value(node.left), _value(node.right))
    raise ValueError("not arithmetic")


def _rounded_figures(answer: str) -> Iterator[tuple[Fraction, Fraction]]:
    """Yield each figure of an answer, with the most that rounding it can have changed it by."""
    for value, written in figures_in(answer).items():
        decimals = len(_readings(written)[0].partition(".")[2])
        yield value, Fraction(1, 2 * 10**decimals)


def calculation_fault(calculation: str, quotes: str, answer: str) -> str | None:
    """Return what is wrong with a sum such as `(120 - 80) / 80 * 100`, or None if it takes the quotes to the answer."""
    try:
        if len(calculation) > MAX_CALCULATION_CHARACTERS:
            raise ValueError("too long")
        tree = ast.parse(calculation.strip(), mode="eval").body
        result = _value(tree)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return f"'{calculation[:MAX_CALCULATION_CHARACTERS]}' is not a sum of plain numbers with + - * /"
    operands, known = [_value(node) for node in ast.walk(tree) if isinstance(node, ast.Constant)], figures_in(quotes)
    if sum(value in known for value in operands) < 2 or not {*operands} <= {*known, *_CONSTANTS}:
        return f"the figures of {calculation} are not those of the quotes"
    given = list(_rounded_figures(answer))
    if not any(abs(abs(result) - value) <= error for value, error in given):
        return f"{calculation} gives {float(result):.10g}, and the answer is {answer}"
    return None
