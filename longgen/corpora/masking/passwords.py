"""Finds secrets that have no form of their own, by the words before them: `api_key = "…"`, or "my password is …"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from stringzilla import find

from longgen.corpora.masking.spans import SensitiveSpan

_ASCII_STEMS = (
    *(b"pass", b"pw", b"kennwort", b"contrase", b"senha", b"identified by", b"secret", b"token", b"key"),
    *(b"credential", b"bearer", b"authorization", b"pin", b"cvv", b"cvc", b"security code"),
)
_OTHER_WORDS = (
    *("пароль", "Пароль", "密码", "密碼", "パスワード", "비밀번호"),
    *("รหัสผ่าน", "كلمة المرور", "كلمة السر", "पासवर्ड"),
)
_PASSWORD = (
    r"pass(?:word|wd|wort|phrase|code)|(?<![a-z])pwd?|(?<=_)pass|(?<=mot\ de\ )passe|kennwort|contraseña|senha|"
    + "|".join(map(re.escape, _OTHER_WORDS))
)
_LABELLED = re.compile(
    rf"""(?ix)
    (?: (?P<password>{_PASSWORD}|(?-i:IDENTIFIED\ BY))
      | (?P<code>(?<![a-z])(?:pin(?:\ code|\ number)?|cv[vc]2?)|security\ code)
      | (?P<other>secret|token|key|credentials?|bearer|authorization|(?<![a-z])pass) )
    (?P<suffix>_[a-z0-9_]{{1,24}}|[0-9])?
    (?: (?P<assigned>[\\"'*`\]]{{0,3}}[ \t]*(?:=>|:=|={{1,3}}|[:：](?!:)|[>|])\**|\ [-–—]\ |[是为為はは는][:：]?)
      | (?P<said>(?:\ (?:for|to|of|on|at|für|pour|para|de|от|для)\ [^\n:;,]{{1,60}}?)?
          (?::|\s(?:is|was|will\ be|ist|lautet|est|es|é|है|คือ|هي|(?:(?:has\ been\ |is\ |was\ )?(?:re)?set\ |
                 (?:has\ been\ |was\ )?changed\ )?to)(?:\ now|\ still)?:?(?=\s)))
      | (?=\s) )
    [ \t]*(?P<next_line>(?:\n[ \t>]*){{1,2}})?(?:(?:bearer|basic|token)\ )?
    (?: [bru]?\\?(?P<quote>["'`“‘«「])(?:(?:bearer|basic|token)\ )?(?P<quoted>[^\s,)+][^\n]{{2,200}}?)
          \\?(?:(?P=quote)|[”’»」])
      | (?P<bare>[^\s"'`<>\\“”\u3000-\uffff]{{3,2000}}) )"""
)
_NEXT_SETTING = re.compile(r"[&;,][\w ]+(?:=|$)|[.,;:)\]}|*?]*$")
_PLACEHOLDER = re.compile(
    rf"""(?ix) \$?[{{(<\[].* | \$[a-z_]+ | %.*[s%] | (.)\1* | .*(?:x{{4}}|\*{{3}}|\.\.\.|…).*
    | (?:your|insert|enter)[ _-].*
    | (?:my|the|a|new|old|test|some|user)?[ _-]?(?:{_PASSWORD}|pass|secret|token|key)s?[:?]?
    | none|null|nil|true|false|str|string|text|bytes|char|int|bool|boolean|any|object|undefined|n/a"""
)
_CODE = re.compile(
    r"""(?x) [&*!@:-]{0,2}[A-Za-z_][\w-]*(?:[(\[{=].*|(?:(?:\.|::|->)[A-Za-z_]+)+|(?:\.\w+)+[(\[].*)
    | (?:[.~]{0,2}/|\w+://).*
    | [A-Z]+(?:_[A-Z]+)+ | --.* | 0x[0-9a-f]{1,8} | \d+-[a-z]+
    | (?i:(?:sha|md|utf|base|rfc|aes|pbkdf|argon|ipv|x|v|u?int|float|win|pkcs|oauth)[-\#]?\d[\w.-]{0,12})"""
)
"""An expression, a path, a constant's name or a standard's name."""
_NAMES_A_CREDENTIAL = re.compile(
    r"(?i)(?:(?:api|access|secret|private|auth|refresh|session|admin|bot|signing|encryption|master|app)[ _.-]?"
    r"(?:key|token)|[_.-]secret|clientsecret|(?<![a-z])pass)$"
)
_NAMES_AN_IDENTIFIER = re.compile(
    r"(?i)(?:(?:public|pub|primary|foreign|cache|idempotency|partition|sort|row|object|s3|hash)[ _.-]?key"
    r"|page[ _-]?token|_(?:id|name|url|uri|path|file|type)s?)$"
)
_ORDINARY_WORD = re.compile(
    r"""(?ix) [a-z]+(?:-[a-z]+)?(?:ed|ing|ly|[ai]ble|ive|ous|al|ory|ary|less) | [a-z]+-[a-z]+
    | wrong|right|(?:in)?correct|(?:in)?valid|empty|blank|weak|strong|short|long|(?:in)?secure|safe|good|bad|fine|okay
    | (?:un)?known|(?:un)?set|reset|sent|given|shown|hidden|kept|lost|stolen|forgotten|found|present|absent|different
    | same|unique|private|public|here|there|below|above|ready|simple|easy|hard|that|this|them
    | what|again|use|login|yes"""
)
_LINE_END = re.compile(r"[,;]?[ \t]*(?:\n|$|[#|])|</|;\w")
_SENTENCE_END = re.compile(r"[.,;!]?[ \t]*(?:\n|$)|[.;!,)] ")
_SYMBOL = re.compile(r"[!@#$%^&*+~?]")


def is_placeholder(value: str) -> bool:
    """Return whether a value only stands for a secret, as `<password>`, `$TOKEN` and `xxxx` do."""
    return bool(_PLACEHOLDER.fullmatch(value))


def is_unlike_a_word(value: str) -> bool:
    """Return whether a value mixes letters with digits or symbols, as most passwords do."""
    has_letter, has_digit = any(map(str.isalpha, value)), any(map(str.isdigit, value))
    return len(value) >= 6 and has_letter and (has_digit or bool(_SYMBOL.search(value[:-1])))


def _is_random(value: str) -> bool:
    """Return whether a long value switches between digits, capitals and small letters more often than a name does."""
    kinds = ["0" if c.isdigit() else "A" if c.isupper() else "a" for c in value if c.isalnum()]
    switches = sum(one != other and (one, other) != ("A", "a") for one, other in pairwise(kinds))
    return len(kinds) >= 16 and " " not in value and switches >= len(kinds) / (4 if "0" in kinds else 3)


def _is_secret(match: re.Match[str], value: str, end: int, *, in_code: bool) -> bool:
    """Return whether a labelled value is a secret. The less the label and the wording say, the more the value must."""
    text, is_quoted, is_stated = match.string, bool(match["quote"]), bool(match["assigned"] or match["said"])
    if match["code"]:
        shortest = 4 if match["code"].lower().startswith("pin") else 3
        is_called = is_stated or match["code"].isupper()
        return value.isdigit() and shortest <= len(value) <= 8 and is_called and not match["suffix"] and not in_code
    name = text[max(match.start() - 16, 0) : max(match.end("password"), match.end("other"), match.end("suffix"))]
    if is_placeholder(value) or _NAMES_AN_IDENTIFIER.search(name):
        return False
    is_setting = match["assigned"] == "=" and name[-2:].isupper()  # as in a shell script
    if in_code and not is_quoted and not is_setting and value.isidentifier() and not _is_random(value):
        return False
    if _CODE.fullmatch(value) and not (
        match["password"] and is_quoted and is_unlike_a_word(value) and "/" not in value
    ):
        return False
    if match["suffix"] or not match["password"]:
        if is_stated and _NAMES_A_CREDENTIAL.search(name) and is_unlike_a_word(value) and " " not in value:
            return True
        return _is_random(value) and (is_stated or len(value) >= 20)
    if is_quoted and (is_stated or match["password"] == "IDENTIFIED BY") and not match["next_line"]:
        return not (" " in value and re.search(f"(?i){_PASSWORD}", value))  # that is a message about a password
    if is_unlike_a_word(value):
        return " " not in value and (
            is_stated or not (match["next_line"] or match["password"].lower() in ("pw", "pwd"))
        )
    if not is_stated or match["next_line"] or (in_code and not is_setting) or _ORDINARY_WORD.fullmatch(value):
        return False
    if match["said"] and match["said"].endswith("to") and not re.search("set|changed", match["said"]):
        return False  # as in "a password to continue"
    return len(value) >= 4 and bool((_LINE_END if match["assigned"] else _SENTENCE_END).match(text, end))


def _label_starts(text: str, data: bytes) -> Iterator[int]:
    lower = data.lower()
    for stem in _ASCII_STEMS:
        at = -1
        while (at := find(lower, stem, at + 1)) >= 0:
            yield at
    for word in () if text.isascii() else _OTHER_WORDS:
        at = -1
        while word[0] in text and (at := text.find(word, at + 1)) >= 0:
            yield at


def find_passwords(text: str, data: bytes, *, in_code: bool) -> Iterator[SensitiveSpan]:
    """Yield the values that a label calls a password, a key, a token or a PIN.

    Args:
        text: The text.
        data: The same, with one ASCII byte for each character.
        in_code: Whether it is source code, where a value without quotes is usually a variable's name.
    """
    for at in _label_starts(text, data):
        if match := _LABELLED.match(text, at):
            start, end = match.span("quoted" if match["quote"] else "bare")
            if match["bare"] and (rest := _NEXT_SETTING.search(text, start, end)):
                end = rest.start()
            if end > start and _is_secret(match, text[start:end], end, in_code=in_code):
                yield SensitiveSpan(start, end, "secrets")
