"""Finds card, bank account, national identity and phone numbers, and tells them from figures and other identifiers.

A number is taken if the words before it say what it is, or if it has both the layout and the check digits of its kind.
The check digits are python-stdnum's.
"""

import re
from collections.abc import Iterator
from importlib import import_module

from longgen.reading.masking.number_labels import END, GAP, REACH, START, label_before
from longgen.reading.masking.phones import PHONE, is_surely_a_phone, labelled_phone
from longgen.reading.masking.spans import SensitiveSpan

_DIGITS = re.compile(
    r"[0-9](?![0-9]{3}(?:-[01][0-9]-[0-3][0-9]|[-–][12][0-9]{3}|[-–][0-9]{2})(?![0-9 -]?[0-9]))"  # a date, or years
    rf"(?:[{GAP}./()]{{0,3}}[0-9]){{5,}}"
)
_AS_SHAPE = bytes(
    ord("0" if chr(byte) in "0123456789" else "-" if chr(byte) in " -./()?" else "x") for byte in range(256)
)
_SHAPE = re.compile(rb"0(?:-{0,3}+0){5,}")
"""Where `_DIGITS` could match. A search for one literal byte is several times faster."""
_FEWEST_DIGITS_ALONE = 9
_SHORTEST_ACCOUNT = 8
"""The accounts of a ledger have shorter numbers than a bank's."""

_CARD_WORD = re.compile(
    r"(?i)card|visa|amex|american express|discover|(?<![a-z])(?:ccn?|pan|cv[vc]|exp)(?![a-z])"
    r"|karte|carte|tarjeta|карт|卡|カード"
)

_CARD_GAP = rf"(?:[{GAP}]|\n[> ]*)"
_CARD = re.compile(
    rf"{START}(?=4|5[1-5]|2[2-7]|3[04-8]|6[0245])(?:[0-9]{{13,19}}"
    rf"|[0-9]{{4}}(?P<gap>{_CARD_GAP})(?:[0-9]{{6}}{_CARD_GAP}[0-9]{{4,5}}|(?:[0-9]{{4}}{_CARD_GAP}){{2}}[0-9]{{4}})){END}"
)
_MORE_FIGURES = re.compile(r"[0-9] \Z|^ [0-9]{4}(?![0-9/])")
_IBAN = re.compile(r"(?i)\b[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b")
_IDENTITY_LAYOUTS = {
    "us.ssn": r"[0-9]{3}[\u2010-\u2013-][0-9]{2}[\u2010-\u2013-][0-9]{4}",
    "br.cpf": r"[0-9]{3}\.[0-9]{3}\.[0-9]{3}-[0-9]{2}",
    "ch.ssn": r"756\.[0-9]{4}\.[0-9]{4}\.[0-9]{2}",
    "cn.ric": r"[1-8][0-9]{5}(?:19|20)[0-9]{9}[0-9X]",
    "es.dni": r"[0-9]{8}-?[A-Z]",
    "es.nie": r"[XYZ]-?[0-9]{7}-?[A-Z]",
    "fr.nir": r"[12] [0-9]{2} [01][0-9] [0-9][0-9AB] [0-9]{3} [0-9]{3} [0-9]{2}",
    "kr.rrn": r"[0-9]{6}-[1-4][0-9]{6}",
    "th.pin": r"[1-8]-[0-9]{4}-[0-9]{5}-[0-9]{2}-[0-9]",
}
"""The numbers whose layout is their own, by their modules in python-stdnum."""
_IDENTITY = re.compile(
    START
    + "(?:"
    + "".join(f"(?P<{name.replace('.', '_')}>{layout})|" for name, layout in _IDENTITY_LAYOUTS.items())
    + rf"[A-CEGHJ-TW-Z]{{2}} [0-9]{{2}} [0-9]{{2}} [0-9]{{2}} [A-D]){END}"  # the British one has no check digit
)
_LABELLED_NUMBER = re.compile(rf"[A-Z]{{0,4}} ?[0-9](?:[{GAP}.]?[0-9]){{5,19}}(?:[ -]?[A-Z]\b|[A-Z0-9]*)(?![.,]?[0-9])")
_PREFIX = re.compile(r"(?:(?<![A-Za-z0-9])(?:[A-Z]{2} |[A-Z]{1,4})|\+|\(\+?)\Z")


def _is_valid(kind: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{kind}").is_valid(number))


def _digits(number: str) -> str:
    return re.sub(r"[^0-9]", "", number)


def _is_card(match: re.Match[str], *, in_code: bool) -> bool:
    text, (start, end) = match.string, match.span()
    before, after = text[max(start - REACH, 0) : start], text[end : end + REACH // 2]
    is_named = _CARD_WORD.search(before) and label_before(text, start) != "other"
    if not _is_valid("luhn", digits := _digits(match[0])):
        return bool(match["gap"] and is_named and not _MORE_FIGURES.search(before))  # it may be mistyped
    if is_named or _CARD_WORD.search(after[:20]):
        return True
    # One figure in ten passes the check by chance, so with no word for a card, it must stand alone.
    if match["gap"]:
        return not (_MORE_FIGURES.search(before[-2:]) or _MORE_FIGURES.search(after[:6]) or label_before(text, start))
    is_literal = before[-1:] in ("'", '"') if in_code else bool(re.search(r"[^\W\d_]:? \Z", before))
    return len(digits) in (15, 16) and is_literal and not label_before(text, start)


def _by_label(text: str, start: int) -> Iterator[SensitiveSpan]:
    """Yield the number whose digits begin at `start`, if the words before it say what it is."""
    prefix = _PREFIX.search(text, max(start - 4, 0), start)
    for at in (start, prefix.start()) if prefix else (start,):
        label = label_before(text, at)
        if label in ("phone", "often_phone"):
            if match := labelled_phone(text, prefix.start() if prefix else at, is_certain=label == "phone"):
                yield SensitiveSpan(*match.span(), "phones")
        elif label in ("identity", "account") and (match := _LABELLED_NUMBER.match(text, at)):
            if label == "identity":
                yield SensitiveSpan(*match.span(), "identity_numbers")
            elif len(_digits(match[0])) >= _SHORTEST_ACCOUNT:
                yield SensitiveSpan(*match.span(), "accounts")


def _by_layout(text: str, start: int, end: int, *, in_code: bool, every_phone: bool) -> Iterator[SensitiveSpan]:
    """Yield the numbers around one run of digits that are known by their layout."""

    def matches(pattern: re.Pattern[str], lead: int = 4) -> Iterator[re.Match[str]]:
        return (match for match in pattern.finditer(text, max(start - lead, 0), end + 24) if match.start() < end)

    is_short = end - start < _FEWEST_DIGITS_ALONE
    if is_short and not text[end : end + 2].isupper():  # the short identity numbers end with a letter
        return
    for match in matches(_IDENTITY):
        kind = (match.lastgroup or "").replace("_", ".")
        if (not kind or _is_valid(kind, match[0])) and label_before(text, match.start()) != "other":
            yield SensitiveSpan(*match.span(), "identity_numbers")
    if is_short:
        return
    for match in matches(_IBAN, lead=12):
        shorter = (match[0].rsplit(" ", words)[0] for words in range(4))  # short words may follow it
        if number := next((number for number in shorter if _is_valid("iban", number)), None):
            yield SensitiveSpan(match.start(), match.start() + len(number), "accounts")
    for match in matches(_CARD):
        if _is_card(match, in_code=in_code):
            yield SensitiveSpan(*match.span(), "cards")
    for match in matches(PHONE):
        if every_phone or is_surely_a_phone(match):
            yield SensitiveSpan(*match.span(), "phones")


def find_numbers(text: str, data: bytes, *, in_code: bool, every_phone: bool) -> Iterator[SensitiveSpan]:
    """Yield the personal numbers in a text. They may overlap.

    Args:
        text: The text.
        data: The same, with one ASCII byte for each character.
        in_code: Whether it is source code, where a long number without quotes is a constant.
        every_phone: Also take what only might be a phone number, such as any ten digits that start with 0.
    """
    shapes = _SHAPE.finditer(data.translate(_AS_SHAPE))
    for run in (run for shape in shapes for run in _DIGITS.finditer(text, *shape.span())):
        yield from _by_layout(text, *run.span(), in_code=in_code, every_phone=every_phone)
        yield from _by_label(text, run.start())
