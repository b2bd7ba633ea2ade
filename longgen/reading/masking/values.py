"""Judges by its own characters whether a value could be a secret."""

import re
from itertools import pairwise

NON_LATIN_WORDS = (
    *("пароль", "Пароль", "密码", "密碼", "パスワード", "비밀번호"),
    *("รหัสผ่าน", "كلمة المرور", "كلمة السر", "पासवर्ड"),
)
PASSWORD = (
    r"pass(?:word|wd|wort|phrase|code)|(?<![a-z])pwd?|(?<=_)pass|(?<=mot\ de\ )passe|kennwort|contraseña|senha|"
    + "|".join(map(re.escape, NON_LATIN_WORDS))
)
"""The word for a password, in the languages that are known."""
_PLACEHOLDER = re.compile(
    rf"""(?ix) \$?[{{(<\[].* | \$[a-z_]+ | %.*[s%] | (.)\1* | .*(?:x{{4}}|\*{{3}}|\.\.\.|…).*
    | (?:your|insert|enter)[ _-].*
    | (?:my|the|a|new|old|test|some|user)?[ _-]?(?:{PASSWORD}|pass|secret|token|key)s?[:?]?
    | none|null|nil|true|false|str|string|text|bytes|char|int|bool|boolean|any|object|undefined|n/a"""
)
_CODE = re.compile(
    r"""(?x) [&*!@:-]{0,2}[A-Za-z_][\w-]*(?:[(\[{].*|=[^=].*|(?:(?:\.|::|->)[A-Za-z_]+)+|(?:\.\w+)+[(\[].*)
    | (?:[.~]{0,2}/|\w+://).*
    | [A-Z]+(?:_[A-Z]+)+ | --.* | 0x[0-9a-f]{1,8} | \d+-[a-z]+
    | (?i:(?:sha|md|utf|base|rfc|aes|pbkdf|argon|ipv|x|v|u?int|float|win|pkcs|oauth)[-\#]?\d[\w.-]{0,12})"""
)
_ORDINARY_WORD = re.compile(
    r"""(?ix) [a-z]+(?:-[a-z]+)?(?:ed|ing|ly|[ai]ble|ive|ous|al|ory|ary|less) | [a-z]+-[a-z]+
    | wrong|right|(?:in)?correct|(?:in)?valid|empty|blank|weak|strong|short|long|(?:in)?secure|safe|good|bad|fine|okay
    | (?:un)?known|(?:un)?set|reset|sent|given|shown|hidden|kept|lost|stolen|forgotten|found|present|absent|different
    | same|unique|private|public|here|there|below|above|ready|simple|easy|hard|that|this|them
    | what|again|use|login|yes"""
)
WORD = re.compile(r"""[^\s"'`“”,;:=()\[\]<>|/\\]+""")
"""A stretch of text that could be one password."""
_LONGEST_JUDGED = 100
_STRONG = re.compile(r"(?=.*[a-z])(?=.*[0-9])(?!.*@.+\.)[A-Za-z0-9][\w!#$%^&*@?+~.-]{7,31}")
_SYMBOL = re.compile(r"[!@#$%^&*+~?]")


def is_placeholder(value: str) -> bool:
    """Return whether a value only stands for a secret, as `<password>`, `$TOKEN` and `xxxx` do."""
    return bool(_PLACEHOLDER.fullmatch(value))


def is_unlike_a_word(value: str) -> bool:
    """Return whether a value mixes letters with digits or symbols, as most passwords do."""
    has_letter, has_digit = any(map(str.isalpha, value)), any(map(str.isdigit, value))
    return len(value) >= 6 and has_letter and (has_digit or bool(_SYMBOL.search(value[:-1])))


def is_code_or_path(value: str) -> bool:
    """Return whether a value is an expression, a path, a constant's name or a standard's name."""
    return bool(_CODE.fullmatch(value))


def is_ordinary_word(value: str) -> bool:
    """Return whether an English word is one that a sentence about a password might end with."""
    return bool(_ORDINARY_WORD.fullmatch(value))


def _switches(value: str) -> int:
    """Return how often a value switches between digits, capitals and small letters, other than to start a word."""
    kinds = ["0" if c.isdigit() else "A" if c.isupper() else "a" for c in value if c.isalnum()]
    return sum(one != other and (one, other) != ("A", "a") for one, other in pairwise(kinds))


def is_random(value: str) -> bool:
    """Return whether a long value switches between kinds of character more often than a name does."""
    value = value[:_LONGEST_JUDGED]
    length = sum(map(str.isalnum, value))
    return length >= 16 and " " not in value and _switches(value) >= length / (4 if re.search("[0-9]", value) else 3)


def is_strong_password(value: str) -> bool:
    """Return whether a value could hardly be anything but a password, so that a hint near it is enough."""
    if not _STRONG.fullmatch(value) or is_placeholder(value) or is_code_or_path(value):
        return False
    return bool(re.search("[!#$@]|[&*].", value)) or (
        len(re.findall(r"[\W_]", value)) <= 1 and not value.islower() and _switches(value) >= 4
    )
