"""Removes the LaTeX and Markdown in which models wrap an answer."""

import re

_DEEPEST_NESTING = 4
_COMMAND = re.compile(
    r"\\(?:boxed|fbox|mbox|underline|emph|operatorname|text(?:bf|it|rm|tt|sf|normal)?|math(?:bf|it|rm|tt|sf))"
    r"\s?\{([^{}]{0,2000})\}"
)
_ESCAPED = re.compile(r"\\([$%&#_])|\{([,.;:-])\}")
_SPACE = re.compile(r"\\(?:[,;: ]|q?quad\b)")
# A pair of dollar signs, unless each starts an amount or a variable, as in `$5; $7`.
_MATHS = re.compile(r"(?<![\\\w])\$(?=\S)((?:\\\$|[^$]){1,2000}?)(?<=[^\s\\])\$(?!\w)")
_DELIMITER = re.compile(r"\$\$|\\[()\[\]!]|\\(?:left|right|displaystyle)\b")
_OPERATORS = {r"\times": "×", r"\approx": "≈", r"\cdot": "×", r"\div": "÷", r"\rightarrow": "→", r"\to ": "→ "}
_EMPHASIS = re.compile(r"(?<![\d*])\*+|\*+(?![\d*])|\*{2,}|`+|</?(?:b|i|em|strong|code)>")
_STRUCK_OUT = re.compile(r"~~[^~]{1,200}~~")
_TIMES = re.compile(r"(?<=[\d)] )\*(?= [\d(])")
_BRACKETS = str.maketrans("【】〔〕", "[][]", "\u200b\ufeff\u00ad\u200e\u200f")
_ANY_BRACKET = re.compile(f"[{''.join(map(chr, _BRACKETS))}]")


def without_latex(text: str) -> str:
    """Return text with boxes, text commands, escapes and the marks around a formula taken out."""
    if "\\" not in text and "$" not in text:
        return text
    text = _MATHS.sub(r"\1", _DELIMITER.sub("", text))
    text = _SPACE.sub(" ", _ESCAPED.sub(lambda match: match[1] or match[2], text))
    for _ in range(_DEEPEST_NESTING):
        text = _COMMAND.sub(r"\1", text)
    for command, sign in _OPERATORS.items():
        text = text.replace(command, sign)
    return text


def plain_brackets(text: str) -> str:
    """Return text with the brackets in which some models cite made square, and without invisible characters."""
    return text.translate(_BRACKETS) if _ANY_BRACKET.search(text) else text


def plain(text: str) -> str:
    """Return one line of an answer as it would read without any markup."""
    text = _STRUCK_OUT.sub("", without_latex(plain_brackets(text)))
    return _EMPHASIS.sub("", _TIMES.sub("×", text)).strip()
