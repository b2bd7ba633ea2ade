"""Writes the number of a list item or a clause in the style that its document asks for."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_LARGEST_SPELLED = 3999


def _roman(number: int) -> str:
    text = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        text += letters * count
    return text


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("a") + (number - 1) % 26) if number else ""


def list_number(number: int, style: str) -> str:
    """Return a number in a style, which is named by how it writes one: `1`, `01`, `a`, `A`, `i` or `I`."""
    if style.lower() not in ("a", "i") or not 0 < number <= _LARGEST_SPELLED:
        return f"{number:02}" if style == "01" else str(number)
    text = _letters(number) if style.lower() == "a" else _roman(number)
    return text.upper() if style.isupper() else text
