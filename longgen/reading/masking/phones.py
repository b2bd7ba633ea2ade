"""Tells phone numbers from figures, dates and identifiers, with libphonenumber's numbering plans."""

import re

from longgen.reading.masking.number_labels import END, GAP, START, label_before

PHONE = re.compile(
    rf"{START}(?:(?P<international>(?:\+[1-9]|\(\+[1-9][0-9]{{0,2}}\))(?:[{GAP}.]?\([0-9]{{1,4}}\))?"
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


def labelled_phone(text: str, start: int, *, is_certain: bool) -> re.Match[str] | None:
    """Return the phone number at `start`. If its label is not `is_certain` to mean one, the number must look it too."""
    import phonenumbers

    if not (match := _LABELLED_PHONE.match(text, start)) or is_certain or re.match(r"[+(]|0[1-9]|.{3}-.{4}$", match[0]):
        return match
    digits, groups = re.sub("[^0-9]", "", match[0]), re.findall("[0-9]+", match[0])
    is_north_american = len(digits) == 10 and phonenumbers.is_valid_number(phonenumbers.parse(digits, "US"))
    return match if is_north_american and list(map(len, groups)) in ([10], [3, 3, 4]) else None


def _is_round(figure: str) -> bool:
    return figure.endswith("0") or int(figure).bit_count() == 1


def is_surely_a_phone(match: re.Match[str]) -> bool:
    """Return whether a number with no label is laid out as only a phone number is."""
    import phonenumbers

    text, number, groups = match.string, match[0], re.findall("[0-9]+", match[0])
    start, end = match.span()
    if label_before(text, start) == "other":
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
