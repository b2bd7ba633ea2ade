"""Reads one value, such as a name, number or date, out of a short answer.

The gold decides only which type of value is looked for, never which of several is taken. So a reply gains nothing by
listing several guesses.
"""

import re
import unicodedata
from decimal import Decimal

import regex

from longgen.scoring.remarks import FALSITY, disowns, look_alike
from longgen.wording.locale import ENGLISH

_MONTH = r"(?P<m>" + "|".join(f"{m[:3]}(?:{m[3:]})?" for m in ENGLISH.months) + r"|Sept)\.?"
_DAY = r"(?P<d>\d{1,2})(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"\b{pattern}\b", re.I)
    for pattern in (
        rf"{_DAY}(?: of |[ -]){_MONTH},?[ -](?P<y>\d{{4}})",
        rf"{_MONTH} (?:the )?{_DAY},? (?P<y>\d{{4}})",
        r"(?P<y>\d{4})[/.](?P<m>\d{1,2})[/.](?P<d>\d{1,2})",
        # 04/10/2023 could be either order, so it is no date.
        r"(?P<d>1[3-9]|[23]\d)[/.](?P<m>\d{1,2})[/.](?P<y>\d{4})",
        r"(?P<m>\d{1,2})/(?P<d>1[3-9]|[23]\d)/(?P<y>\d{4})",
    )
]
_ISO_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_NUMBER = re.compile(
    r"(?<![\w.-])(-?)[$£€]?((?:\d{1,3}(?:,\d{3})+|\d\d?(?:,\d\d)+,\d{3})(?!\d)|\d+)"
    r"(\.\d+)?(k\b| thousand\b| million\b| billion\b)?"
    r"(?!\w|[,.]\d{3}\w)"
)
_SCALES = {"k": 10**3, " thousand": 10**3, " million": 10**6, " billion": 10**9}
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SPELT = {"none": 0, **{w: n for n, w in enumerate(_SMALL)}, **{w: 20 + 10 * n for n, w in enumerate(_TENS)}}
_SPELT_NUMBER = re.compile(rf"\b({'|'.join(_TENS)})[ -]({'|'.join(_SMALL[1:10])})\b|\b({'|'.join(SPELT)})\b")
_CODE = re.compile(r"\b[A-Za-z]+-?\d[\w-]*")
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][\w'-]*"
_NAME = re.compile(rf"\b(?!(?:The|It|In|On|As|Dr|Mr|Ms|Mrs)\b){_CAPITALISED}(?: {_CAPITALISED})+")
_CJK = "\u3040-\u30ff\u3400-\u9fff"
_WORD = regex.compile(rf"[{_CJK}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{_CJK}]]+", regex.V1)  # vowel signs tell words apart
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_TERM = regex.compile(
    r"(?:(?<![\p{L}\p{N}.,)-])-(?=\.?\d))?(?:(?<![\p{L}\p{N}.])\.(?=\d))?"  # a minus sign, or the point of .5
    rf"(?:(?![{_CJK}])[\p{{L}}\p{{M}}\p{{N}}])+(?:(?<=\d)\.\d+)*"
    r"(?:(?<=\p{L})[+#*♯♭]+(?![\p{L}\p{N}])|(?<=\b\p{L}{1,2})-(?![\p{L}\p{N} -]))?"  # C++, A-
    rf"|[{_CJK}]|(?<![-=])[<>≤≥](?= ?\d)|(?<= )[+×÷](?= )"
)
_ANGLED = re.compile(r"<([^<>]{1,500})>")
_DIGIT_GROUPS = re.compile(r"(?<![\w.,-])(-?\d{1,3})((?:[ ']\d{3})+)(?![\w-]|[,:]\d)")
_CURRENCY = regex.compile(r"\p{Sc}")
_OTHER_DIGIT = regex.compile(r"[^\P{Nd}0-9]")
_DASH_AS_MINUS = re.compile(r"(?<![\w)] )(?<![\w)])–(?=\d)|(?<=\bis )–(?=\d)|(?<=\w)–(?=\w)")
_DOCUMENT = re.compile(r"\bdoc(?:ument)?s?\.? #?\d+(?:(?:, | and |, and )\d+(?=[,.)]| and |$))*", re.I)

HEDGE = re.compile(
    r"\b(?:or|either|neither|nor|not|never|maybe|perhaps|possibly|alternatively|unless|except"
    r"|any(?:thing|one|where) but|other than|(?:more|less|fewer) than|at (?:least|most)"
    r"|(?:over|under|up to)(?= \W?\d))\b|n't\b|\?|[<>] ?\d",
    re.I,
)
_ALTERNATIVES = re.compile(r"\b(?:or|either|maybe|perhaps|possibly|probably|alternatively|but)\b", re.I)
_REMARK = re.compile(
    r" \((?=[^()]*(?:\b[a-z]{2}|\b(?:Doc|Source|See|Confidence)|\d ?[+×*÷=] ?\(?\W?\d|\d [-/x] \W?\d))"
    r"|,? (?:because|since)\b|, (?:who|which|as)\b| [-—–] (?=[a-z])|—(?=[a-z]+ [a-z])"
    r"|, according to\b|, not (?!stated|sure|certain)|(?:,| [|—–-]) (?i:confidence)\b| \[(?=Doc)"
)
_TWO_NAMES = re.compile(r"\b[A-Z][a-z]+ (?:and|&) (?:the )?(?!Doc)[A-Z][a-z]")
_SECOND_REASON = re.compile(r"; (?:\S+ ){1,4}because\b")
_LEAD_IN = re.compile(r"^[^;]*(?:\b(?:is|was|are|were)\b:?|:) ")
_PASSIVE_LEAD_IN = re.compile(
    r"^[^;]*\b(?:(?:is|was|are|were|been) (?:\w+ly |now |still )?(?:[a-z]+ (?:after )?)?(?:to|by|with)|belongs to) "
)
# The `not` of `invoices that were not cancelled` says what is counted, and denies no answer.
_DESCRIBING_NOT = re.compile(r"\bthat (?:have|has|had|is|are|was|were) not(?: been)? (?=[a-z]+(?:ed|wn)\b)")
_SAID = "(?:stated|mentioned|given|specified|provided|found)"
_ABSTAINS = re.compile(
    rf"(?:[^;,.]* (?:is|was|are) )?not {_SAID}(?: (?:anywhere )?in [^;,.]*)?|unknown|unanswerable"
    r"|(?:the )?(?:text|documents?|records?|context|sources?) (?:does|do)(?: not|n't) "
    r"(?:say|state|mention|specify|give|provide)[^;,.]*",
    re.I,
)
_PUNCTUATION = str.maketrans("‘’ʼ“”‐‑−", "'''\"\"---")


def _iso(match: re.Match[str]) -> str:
    month = match["m"]
    number = int(month) if month.isdigit() else [m[:3] for m in ENGLISH.months].index(month[:3].title()) + 1
    return f"{match['y']}-{number:02}-{int(match['d']):02}"


def _plain_number(match: re.Match[str]) -> str:
    digits = match[2].replace(",", "")
    if not match[3] and not match[4]:
        return match[1] + digits
    value = Decimal(match[1] + digits + (match[3] or "")) * _SCALES.get(match[4], 1)
    return f"{value.normalize():f}"


def plain_punctuation(text: str) -> str:
    """Return text on one line, with ASCII's digits, quotes and minus signs."""
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).split())
    if text.isascii():
        return text
    return _DASH_AS_MINUS.sub("-", _OTHER_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], 0)), text))


def join_digit_groups(text: str) -> str:
    """Join the groups of a number that is written as `3 140` or `3'140`."""
    return _DIGIT_GROUPS.sub(lambda number: number[1] + re.sub(r"\D", "", number[2]), text)


def with_english_separators(text: str) -> str:
    """Read numbers as many other languages write them: `3.140,5` becomes `3,140.5`."""
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "." if mark[0] == "," else ",", text)


def other_currency(text: str, gold: str) -> bool:
    """Return whether an answer and the gold both have currency signs, and share none."""
    given, wanted = (set(_CURRENCY.findall(unicodedata.normalize("NFKC", side))) for side in (text, gold))
    return bool(given and wanted and not given & wanted)


def canonical(text: str) -> str:
    """Return text with plain punctuation, ISO dates, and numbers without separators or currency signs."""
    text = plain_punctuation(text)
    for pattern in _DATES:
        text = pattern.sub(_iso, text)
    return _NUMBER.sub(_plain_number, text)


def words(text: str) -> list[str]:
    """Return a text's words in lower case. Each Chinese or Japanese character is one word."""
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text.casefold())


def terms(text: str) -> list[str]:
    """Return a text's words with the signs, points and symbols that change their meaning, as in `-3.5` and `C++`."""
    found = _TERM.findall(_ANGLED.sub(r"\1", text).replace("&", " and ").casefold())
    return [term.replace(".", "0.", 1) if term.startswith((".", "-.")) else term for term in found]


def quoted_terms(text: str) -> tuple[str, ...]:
    """Return what two copies of a quotation share: their terms, and then their currency and per cent signs."""
    text = plain_punctuation(text)
    return (*terms(text), *_CURRENCY.findall(text), *re.findall("[%‰]", text))


def key(text: str) -> str:
    """Return a comparison key that is equal for different spellings of one canonical value."""
    if _NUMBER.fullmatch(text):
        return text
    found = terms(text)
    return " ".join(found[1:] if len(found) > 1 and found[0] in ENGLISH.articles else found) or text


def shape_of(value: str) -> str:
    """Return the type of a canonical value: `date`, `number`, `code`, `name` or `phrase`."""
    shapes = {"date": _ISO_DATE, "number": _NUMBER, "code": _CODE, "name": _NAME}
    return next((name for name, pattern in shapes.items() if pattern.fullmatch(value)), "phrase")


def mentions(text: str, shape: str) -> set[str]:
    """Return the keys of all the values of one shape in canonical text."""
    if shape == "number":
        return {match[0] for match in _NUMBER.finditer(_ISO_DATE.sub("", text))}
    pattern = {"date": _ISO_DATE, "code": _CODE, "name": _NAME}.get(shape)
    return {key(found.removesuffix("'s")) for found in pattern.findall(text)} if pattern else set()


def _spelt_numbers(text: str) -> set[str]:
    if re.search(r"\b(?:hundred|thousand|million|dozen)", text):
        return set()
    return {str(sum(SPELT[w] for w in found if w)) for found in _SPELT_NUMBER.findall(text)}


def in_digits(text: str) -> str:
    """Return text with the numbers up to 99 that it spells out written in digits."""

    def digits(number: re.Match[str]) -> str:
        return number[0] if number[0].lower() == "none" else str(sum(SPELT[w.lower()] for w in number.groups() if w))

    return re.sub(_SPELT_NUMBER.pattern, digits, text, flags=re.I | re.A)


def without_remark(text: str) -> str:
    """Drop a trailing remark, as in `Tom Reed (who took over in May)`, unless it denies or offers another answer."""
    if not (match := _REMARK.search(text)):
        return text
    answer, remark = text[: match.start()], text[match.start() :]
    rival = remark.startswith(" (") and look_alike(answer, remark)
    spoils = rival or disowns(remark) or _ALTERNATIVES.search(remark) or _SECOND_REASON.search(remark)
    return text if spoils else answer


def without_last_remark(text: str) -> str:
    """Drop a remark from the last item of a list."""
    items, mark, last = text.rpartition(";")
    return items + mark + without_remark(last)


def is_in_doubt(text: str) -> bool:
    """Return whether a text hedges or denies."""
    return bool(HEDGE.search(text) or FALSITY.search(text))


def abstains(text: str) -> bool:
    """Return whether an answer says only that the text does not state it."""
    claim = without_remark(text).strip(" .\"'")
    return bool(_ABSTAINS.fullmatch(claim)) and not _ALTERNATIVES.search(claim)


def read_value(text: str, gold: str) -> str | None:
    """Return the key of the one value of `gold`'s type in canonical text, or None for a hedge, a list or nothing."""
    if key(text) == key(gold):
        return key(gold)
    if abstains(text):
        return ENGLISH.not_stated
    claim = re.sub(r" ?\[[^\[\]]*\]", "", without_remark(text)).strip(" .\"'") or text.strip("[]. ")
    claim = _ANGLED.sub(r"\1", claim)
    if HEDGE.search(_DESCRIBING_NOT.sub("", claim)):
        return None
    shape = shape_of(gold)
    if shape == "number":
        claim = join_digit_groups(_DOCUMENT.sub("", claim))
    # Of an equation, the side that is a single value counts.
    sides = [mentions(side, shape) for side in (claim.rpartition("=")[2], claim.partition("=")[0])]
    found = next((side for side in sides if len(side) == 1), sides[0])
    if shape == "number" and not found:
        found = _spelt_numbers(claim.lower())
    if len(found) > 1 or (shape != "number" and re.search(r";| / ", claim)):
        return None
    if shape == "name" and _TWO_NAMES.search(claim):  # a name of one word is a rival too
        return None
    if found:
        return None if ENGLISH.not_stated in claim.lower() or "unresolved" in claim.lower() else found.pop()
    if shape in ("number", "date") and key(claim) != "unresolved":
        return None
    if key(gold) in (key(claim), key(_PASSIVE_LEAD_IN.sub("", claim))):
        return key(gold)
    return key(_LEAD_IN.sub("", claim))
