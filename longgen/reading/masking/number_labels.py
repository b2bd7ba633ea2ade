"""Reads what the words just before a number call it, and has the patterns for a number's gaps and edges."""

import regex

GAP = r" \u00a0\u202f\u2010-\u2013\-"
START, END = r"(?<![0-9A-Za-z_$€£¥+/-])(?<![0-9][.,])", r"(?![0-9A-Za-z_%]|[.,-][0-9])"
REACH = 60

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


def label_before(text: str, start: int) -> str | None:
    """Return `identity`, `account`, `phone`, `often_phone`, `other` for another kind of identifier, or None."""
    match = _LABEL.match(text, max(start - REACH, 0), start)
    return match.lastgroup if match else None
