"""Finds card, bank account, national identity and phone numbers, and tells them from figures and other identifiers.

A number is taken if the words before it say what it is, or if it has both the layout and the check digits of its kind.
The check digits are python-stdnum's.
"""

import re
from collections.abc import Iterator
from importlib import import_module

import regex

from longgen.reading.masking.spans import SensitiveSpan

GAP = r" \u00a0\u202f\u2010-\u2013\-"
_START, END = r"(?<![0-9A-Za-z_$€£¥+/-])(?<![0-9][.,])", r"(?![0-9A-Za-z_%]|[.,-][0-9])"
_REACH = 60

_NUMBER = r"(?:[ _-]?(?:numbers?|num|no\.?|nr\.?|nummer|#))"
_LINKING_WORD = "is|was|now|at|on|me|us|him|her|them|the|my|ist|lautet|est|es|är|é|unter|au|al"
_BETWEEN = rf"(?:[\W_号码碼是为は]|\b(?:{_LINKING_WORD})\b){{0,12}}"
_IDENTITY_LABEL = (
    r"(?<![a-z])(?:ssn|itin|nino|dni|nie|nif|cpf|curp|bsn|pesel|aadhaa?r|nric|(?-i:SIN)|steuer-?id"
    r"|personnummer|national[ _]id(?:entity)?|снилс|паспорт|(?:personal)?ausweis(?:nummer)?|passnummer"
    r"|(?:steuer|sozialversicherungs)(?:identifikations)?nummer|sécurité sociale|passport|driver'?s?[ _]licen[cs]e"
    rf"|(?:social[ _]security|(?:social|national)[ _]insurance|identity(?: card)?|id card|nhs|ni){_NUMBER}){_NUMBER}?"
    r"|身份证|マイナンバー|個人番号|주민등록번호"
)
_OFTEN_A_PHONE = r"(?<![a-z0-9])(?:ph|mob|cell|mobile?|móvil|celular|portable|handy|call|dial|text me|reach|contact)"
"""These also stand before a segment's revenue, a count of cells or a record's number."""
_PHONE_LABEL = (
    rf"(?:(?<![a-z0-9])(?:tel|fax|whatsapp|тел|телефон)|phone|telefon|téléphone|teléfono|facsimile){_NUMBER}?"
    rf"|{_OFTEN_A_PHONE}{_NUMBER}|\b(?:my|his|her|direct|mi|mon|mein|meu) (?:number|{_OFTEN_A_PHONE})"
    r"|电话|電話(?:番号)?|手机|هاتف|फ़?ोन|โทร"
)
_ACCOUNT_LABEL = (
    rf"(?:account|konto){_NUMBER}|(?:bank[ _]|sort code [0-9-]{{6,8}},? )account"
    rf"|(?<![a-z])(?:acct|routing|a/c){_NUMBER}?"
)
_OTHER_LABEL = (
    r"(?:(?<![a-z])(?:id|isbn|issn|doi|sku|ref|imei|lot)|order|invoice|part|serial|tracking|reference|case|ticket"
    rf"|patent|file|model|item|contract|agreement|section|policy|docket|claim|batch|timestamp|seed){_NUMBER}?"
)
_LABEL = regex.compile(  # it is matched backwards from a number
    rf"(?ir)(?:(?P<identity>{_IDENTITY_LABEL})|(?P<phone>{_PHONE_LABEL})|(?P<often_phone>{_OFTEN_A_PHONE})"
    rf"|(?P<account>{_ACCOUNT_LABEL})|(?P<other>{_OTHER_LABEL})){_BETWEEN}"
)

PHONE = re.compile(
    rf"{_START}(?:(?P<international>(?:\+[1-9]|\(\+[1-9][0-9]{{0,2}}\))(?:[{GAP}.]?\([0-9]{{1,4}}\))?"
    rf"(?:[{GAP}.]?\(?[0-9]\)?){{7,14}})"
    rf"|(?:1[{GAP}.])?(?:\([0-9]{{3}}\)[{GAP}]?|[0-9]{{3}}[{GAP}.])[0-9]{{3}}[{GAP}.][0-9]{{4}}"
    rf"|(?P<national>(?![0-9]{{2}}[./-][0-9]{{2}}[./-](?:19|20)[0-9]{{2}})\(?0[1-9][0-9]{{0,3}}\)?(?:[{GAP}./]?[0-9]){{7,9}})"
    rf"){END}"
)
_LABELLED_PHONE = re.compile(
    rf"(?![0-9]+\.[0-9]+\b(?!\.)|(?:19|20)[0-9]{{2}}[-/.][01]?[0-9][-/.]|[0-9]{{1,2}}[./-][0-9]{{1,2}}[./-](?:19|20))"
    rf"(?:\(?\+?[0-9](?:[{GAP}./()]{{0,3}}[0-9]){{8,14}}|[0-9]{{3,4}}-[0-9]{{4}}|[0-9]{{4}} [0-9]{{4}}){END}"
)
_IN_A_SERIES = re.compile(r"[0-9] #|#[ /][0-9]")
_ONLY_A_PHONE = re.compile(r"([\u2010-\u2013.-])[0-9]{3}\1|\s[0-9]{3}-")
"""What tells a North American number from figures in a row, or from a range and a year."""
_NATIONAL_PLANS = ("GB", "DE", "FR", "AU", "IN", "JP", "CN", "NL", "CH", "TH", "ZA", "KR")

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
    rf"{_START}(?=4|5[1-5]|2[2-7]|3[04-8]|6[0245])(?:[0-9]{{13,19}}"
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
    _START
    + "(?:"
    + "".join(f"(?P<{name.replace('.', '_')}>{layout})|" for name, layout in _IDENTITY_LAYOUTS.items())
    + rf"[A-CEGHJ-TW-Z]{{2}} [0-9]{{2}} [0-9]{{2}} [0-9]{{2}} [A-D]){END}"  # the British one has no check digit
)
_LABELLED_NUMBER = re.compile(rf"[A-Z]{{0,4}} ?[0-9](?:[{GAP}.]?[0-9]){{5,19}}(?:[ -]?[A-Z]\b|[A-Z0-9]*)(?![.,]?[0-9])")
_PREFIX = re.compile(r"(?:(?<![A-Za-z0-9])(?:[A-Z]{2} |[A-Z]{1,4})|\+|\(\+?)\Z")


def _label_before(text: str, start: int) -> str | None:
    """Return `identity`, `account`, `phone`, `often_phone`, `other` for another kind of identifier, or None."""
    match = _LABEL.match(text, max(start - _REACH, 0), start)
    return match.lastgroup if match else None


def _labelled_phone(text: str, start: int, *, is_certain: bool) -> re.Match[str] | None:
    """Return the phone number at `start`. If its label is not `is_certain` to mean one, the number must look it too."""
    import phonenumbers

    if not (match := _LABELLED_PHONE.match(text, start)) or is_certain or re.match(r"[+(]|0[1-9]|.{3}-.{4}$", match[0]):
        return match
    digits, groups = re.sub("[^0-9]", "", match[0]), re.findall("[0-9]+", match[0])
    is_north_american = len(digits) == 10 and phonenumbers.is_valid_number(phonenumbers.parse(digits, "US"))
    return match if is_north_american and list(map(len, groups)) in ([10], [3, 3, 4]) else None


def _is_round(figure: str) -> bool:
    return figure.endswith("0") or int(figure).bit_count() == 1


def _is_surely_a_phone(match: re.Match[str]) -> bool:
    """Return whether a number with no label is laid out as only a phone number is."""
    import phonenumbers

    text, number, groups = match.string, match[0], re.findall("[0-9]+", match[0])
    start, end = match.span()
    if _label_before(text, start) == "other":
        return False
    if not match["international"] and not match["national"]:  # 250-500-1000 is a series of sizes
        return "(" in number or (bool(_ONLY_A_PHONE.search(number)) and not all(map(_is_round, groups)))
    if match["national"] and _IN_A_SERIES.search(f"{text[max(start - 2, 0) : start]}#{text[end : end + 2]}"):
        return False
    for plan in _NATIONAL_PLANS if match["national"] else [None]:
        try:
            parsed = phonenumbers.parse(number, plan)
        except phonenumbers.NumberParseException:
            continue
        if plan is None:
            is_figure = re.fullmatch(r"\+[0-9]+\.[0-9]+|\+[0-9]{1,3}(?:[ .][0-9]{3})+", number)
            is_possible = len(groups) > 2 and not is_figure and phonenumbers.is_possible_number(parsed)
            return is_possible or (number.count(".") != 1 and phonenumbers.is_valid_number(parsed))
        usual = phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.NATIONAL)
        if len(groups) > 1 and re.findall("[0-9]+", usual) == groups and phonenumbers.is_valid_number(parsed):
            return "." not in number or plan == "FR"
    return False


def _is_valid(kind: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{kind}").is_valid(number))


def _digits(number: str) -> str:
    return re.sub(r"[^0-9]", "", number)


def _is_card(match: re.Match[str], *, in_code: bool) -> bool:
    text, (start, end) = match.string, match.span()
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH // 2]
    is_named = _CARD_WORD.search(before) and _label_before(text, start) != "other"
    if not _is_valid("luhn", digits := _digits(match[0])):
        return bool(match["gap"] and is_named and not _MORE_FIGURES.search(before))  # it may be mistyped
    if is_named or _CARD_WORD.search(after[:20]):
        return True
    # One figure in ten passes the check by chance, so with no word for a card, it must stand alone.
    if match["gap"]:
        return not (_MORE_FIGURES.search(before[-2:]) or _MORE_FIGURES.search(after[:6]) or _label_before(text, start))
    is_literal = before[-1:] in ("'", '"') if in_code else bool(re.search(r"[^\W\d_]:? \Z", before))
    return len(digits) in (15, 16) and is_literal and not _label_before(text, start)


def _by_label(text: str, start: int) -> Iterator[SensitiveSpan]:
    """Yield the number whose digits begin at `start`, if the words before it say what it is."""
    prefix = _PREFIX.search(text, max(start - 4, 0), start)
    for at in (start, prefix.start()) if prefix else (start,):
        label = _label_before(text, at)
        if label in ("phone", "often_phone"):
            if match := _labelled_phone(text, prefix.start() if prefix else at, is_certain=label == "phone"):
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
        if (not kind or _is_valid(kind, match[0])) and _label_before(text, match.start()) != "other":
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
        if every_phone or _is_surely_a_phone(match):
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
