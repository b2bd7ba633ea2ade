"""Finds credentials: files by their names, tokens by Kingfisher's rules, and passwords by the words before them."""

import re
import string
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from stringzilla import find

from longgen.reading.masking.spans import SensitiveSpan

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

_SETTINGS = r"(?:ya?ml|json|toml|ini|cfg|conf|properties|xml)"
_DATA = rf"(?:{_SETTINGS}|jsonl|txt|[ct]sv|xlsx)"
_CREDENTIAL_FILE = re.compile(
    rf"""(?ix)(?:^|/)(?:
        id_(?:rsa|dsa|ecdsa|ed25519)[^/]* | ssh_host_\w+_key
        | [^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|ovpn|env|tfvars|tfstate|kubeconfig|htpasswd)
        | [^/]*\.env\.(?:local|dev\w*|prod\w*|stag\w*|test|bak|old) | [^/]*\.tfstate\.backup
        | [._]?(?:netrc|pgpass|htpasswd|npmrc|pypirc|git-credentials|kubeconfig|credentials|secrets|passwords)
        | (?:[^/]*[._ -])?(?:credentials|passwords|api[_ -]?keys|access[_ -]?keys)(?:\.\w+)?\.{_DATA}
        | (?:[^/]*[._-])?secrets?(?:\.\w+)?\.{_SETTINGS}
        | (?:secrets?|password|passwd|creds|vault|pgpass)\.{_DATA}
        | (?:client_secret|service[_-]?account)[^/]*\.json
    )(?:\.(?:gz|zst|bz2|xz))?$"""
)

_NON_LATIN_WORDS = (
    *("пароль", "Пароль", "密码", "密碼", "パスワード", "비밀번호"),
    *("รหัสผ่าน", "كلمة المرور", "كلمة السر", "पासवर्ड"),
)
_PASSWORD = (
    r"pass(?:word|wd|wort|phrase|code)|(?<![a-z])pwd?|(?<=_)pass|(?<=mot\ de\ )passe|kennwort|contraseña|senha|"
    + "|".join(map(re.escape, _NON_LATIN_WORDS))
)
"""The word for a password, in the languages that are known."""
_PLACEHOLDER = re.compile(
    rf"""(?ix) \$?[{{(<\[].* | \$[a-z_]+ | %.*[s%] | (.)\1* | .*(?:x{{4}}|\*{{3}}|\.\.\.|…).*
    | (?:your|insert|enter)[ _-].*
    | (?:my|the|a|new|old|test|some|user)?[ _-]?(?:{_PASSWORD}|pass|secret|token|key)s?[:?]?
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

_TOKEN_CHARACTERS = (string.ascii_letters + string.digits + "_+/-").encode()
_AS_RUNS = bytes(ord("x") if byte in _TOKEN_CHARACTERS else ord(" ") for byte in range(256))
_SHORTEST_TOKEN = b"x" * 20
_SWITCH = re.compile(rb"[a-z](?=[A-Z])|[A-Za-z](?=[0-9])|[0-9](?=[A-Za-z])")
_FEWEST_SWITCHES = 4
_CURL_LOGIN = re.compile(rb"\s-(?:H|u|-header|-user)")
_LOGIN = re.compile(rb"://[^\s/@:]{0,200}:[^\s/@]{1,200}@")
_PASSWORD_WITH_AT = re.compile(rb"://[^\s/@:]{1,200}:([^\s/@]{1,200}@[^\s/]{1,200})@")
_PUNCTUATION = b",()[]{}<>*?!|&"
_AS_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_STOP = re.compile(rb"\.(?![\w-])")
_AWS_KEY_ID = re.compile(rb"A(?<![A-Za-z0-9]A)[KS]IA[A-Z0-9]{16}\b")
"""Kingfisher reports one of these only if its secret half is near."""
_NAMES_A_SECRET = re.compile(r"secret|token|password")

_ASCII_STEMS = (
    *(b"pass", b"pw", b"kennwort", b"contrase", b"senha", b"identified by", b"secret", b"token", b"key"),
    *(b"credential", b"bearer", b"authorization", b"pin", b"cvv", b"cvc", b"security code"),
    *(b"sessionid", b"sig=", b"creds", b"login", b"auth=", b"connect", b"mysql", b"redis-cli", b"securestring"),
)
LABEL_WORDS = (*(stem.decode() for stem in _ASCII_STEMS), *_NON_LATIN_WORDS)
"""A text in lower case that has none of these has no labelled secret."""
_LABELLED = re.compile(
    rf"""(?ix)
    (?: (?P<password>{_PASSWORD}|(?-i:IDENTIFIED\ BY))
      | (?P<code>(?<![a-z])(?:pin(?:\ code|\ number)?|cv[vc]2?)|security\ code)
      | (?P<other>secret|token|key(?:-data)?|credentials?|bearer|authorization|sessionid|(?<=[?&])sig
          |(?-i:(?<![^\n"'])pass|(?<=\ \ )pass)) )
    (?P<suffix>_[a-z0-9_]{{1,24}}|[0-9])?
    (?: (?P<assigned>[\\"'*`\]]{{0,3}}[ \t]*(?:=>|:=|={{1,3}}|[:：](?!:)|[>|])\**(?:\ [|>]-?(?=\n))?
                  |["']?\s+value[=:]|\ [-–—]\ |[是为為はは는][:：]?)
      | (?P<said>(?:\ (?:for|to|of|on|at|für|pour|para|d[eoa]|от|для)\ [^\n:;,]{{1,60}}?|\ nueva|\ nova)?
          (?::|\s(?:is|was|will\ be|ist|lautet|est|es|é|है|คือ|هي|(?:(?:has\ been\ |is\ |was\ )?(?:re)?set\ |
                 (?:has\ been\ |was\ )?changed\ )?to)(?:\ now|\ still)?:?(?=\s)))
      | (?=\s) )
    [ \t]*(?P<next_line>(?:\n[ \t>]*){{1,2}})?(?:(?:bearer|basic|token)\ )?
    (?: [bru]?\\?(?P<quote>["'`“‘«「])(?:(?:bearer|basic|token)\ )?(?P<quoted>[^\s,)+][^\n]{{2,200}}?)
          \\?(?:(?P=quote)|[”’»」])
      | (?P<bare>[^\s"'`<>\\“”\u3000-\uffff]{{3,2000}}) )"""
)
_HINT = re.compile(
    rf"""(?ix) (?:{_PASSWORD}|(?<=ssh)pass|credentials|creds)(?![a-z])
    | login[(:] | auth=\( | connect(?:ion)?\( | mysql\w*\ (?=-) | redis-cli | securestring"""
)
"""What makes a strong password on the same line or the next count as one, whatever stands between them."""
_ARGUMENT = re.compile(f"(?:(?<= )-p)?(?P<word>{WORD.pattern})")
_HINT_REACH = 80
_PASSPHRASE = re.compile(r"(?i)pass ?phrase: (?P<words>(?-i:[a-z]+(?: [a-z]+){2,7}))\.?(?:\n|\Z)")
_NEXT_SETTING = re.compile(r"[&;,]\w[\w ]*=|[.,;:)\]}|*?]*$")
_NAMES_A_CREDENTIAL = re.compile(
    r"(?i)(?:(?:api|access|secret|private|auth|refresh|session|admin|bot|signing|encryption|master|app)[ _.-]?"
    r"(?:key|token)|[_.-]secret|clientsecret|(?<![a-z])pass)$"
)
_NAMES_AN_IDENTIFIER = re.compile(
    r"(?i)(?:(?:public|pub|primary|foreign|cache|idempotency|partition|sort|row|object|s3|hash)[ _.-]?key"
    r"|page[ _-]?token|_(?:id|name|url|uri|path|file|type)s?)$"
)
_LINE_END = re.compile(r"[,;]?[ \t]*(?:\n|$|[#|}])|</|;\w|, \"")
_NAMES_ITS_VALUE = re.compile(r"\b(?:is|was|be|lautet|(?:re)?set|changed)\b|:$")
_SENTENCE_END = re.compile(r"[.,;!]?[ \t]*(?:\n|$)|[.;!,)] ")


def is_credential_file(path: str) -> bool:
    """Return whether a name says that its file holds keys or passwords. `secrets.py` and `Trade secrets.txt` do not."""
    return bool(_CREDENTIAL_FILE.search(path))


def _is_placeholder(value: str) -> bool:
    """Return whether a value only stands for a secret, as `<password>`, `$TOKEN` and `xxxx` do."""
    return bool(_PLACEHOLDER.fullmatch(value))


def is_unlike_a_word(value: str) -> bool:
    """Return whether a value mixes letters with digits or symbols, as most passwords do."""
    has_letter, has_digit = any(map(str.isalpha, value)), any(map(str.isdigit, value))
    return len(value) >= 6 and has_letter and (has_digit or bool(_SYMBOL.search(value[:-1])))


def _is_code_or_path(value: str) -> bool:
    """Return whether a value is an expression, a path, a constant's name or a standard's name."""
    return bool(_CODE.fullmatch(value))


def _is_ordinary_word(value: str) -> bool:
    """Return whether an English word is one that a sentence about a password might end with."""
    return bool(_ORDINARY_WORD.fullmatch(value))


def _switches(value: str) -> int:
    """Return how often a value switches between digits, capitals and small letters, other than to start a word."""
    kinds = ["0" if c.isdigit() else "A" if c.isupper() else "a" for c in value if c.isalnum()]
    return sum(one != other and (one, other) != ("A", "a") for one, other in pairwise(kinds))


def _is_random(value: str) -> bool:
    """Return whether a long value switches between kinds of character more often than a name does."""
    value = value[:_LONGEST_JUDGED]
    length = sum(map(str.isalnum, value))
    return length >= 16 and " " not in value and _switches(value) >= length / (4 if re.search("[0-9]", value) else 3)


def _is_strong_password(value: str) -> bool:
    """Return whether a value could hardly be anything but a password, so that a hint near it is enough."""
    if not _STRONG.fullmatch(value) or _is_placeholder(value) or _is_code_or_path(value):
        return False
    return bool(re.search("[!#$@]|[&*].", value)) or (
        len(re.findall(r"[\W_]", value)) <= 1 and not value.islower() and _switches(value) >= 4
    )


@cache
def _scanner() -> "Scanner":
    """Return the offline scanner. Kingfisher's `Validator`, which would send a token to its service, is never used."""
    from kingfisher_sdk import Scanner

    return Scanner(base64=False)


def _may_hold_token(data: bytes) -> bool:
    """Return whether a text has anything for the rules to look at, since loading them takes a while."""
    runs, end = data.translate(_AS_RUNS) + b" ", 0
    while (start := find(runs, _SHORTEST_TOKEN, end)) >= 0:
        if len(_SWITCH.findall(data, start, end := runs.index(b" ", start))) >= _FEWEST_SWITCHES:
            return True
    return bool((find(data, b"curl ") >= 0 and _CURL_LOGIN.search(data)) or (b"@" in data and _LOGIN.search(data)))


def find_tokens(data: bytes) -> Iterator[SensitiveSpan]:
    """Yield the credentials that have a known form. `data` is a text with one ASCII byte for each character."""
    if find(data, b"IA") >= 0:
        yield from (SensitiveSpan(*match.span(), "secrets") for match in _AWS_KEY_ID.finditer(data))
    if not _may_hold_token(data):
        return
    yield from (SensitiveSpan(*match.span(1), "secrets") for match in _PASSWORD_WITH_AT.finditer(data))
    # The rules expect a token to end as it does in code, so they also see the text without a sentence's punctuation.
    for form in (data, _STOP.sub(b" ", data.translate(_AS_SPACES)).replace(b": ", b"  ")):
        for finding in _scanner().scan(form):
            # A finding that is not `visible` is one half of a pair, which may be an account's name or its secret.
            if (finding.visible or _NAMES_A_SECRET.search(finding.rule_id)) and not _is_placeholder(finding.secret):
                yield SensitiveSpan(finding.location["start_offset"], finding.location["end_offset"], "secrets")


def _is_secret(match: re.Match[str], value: str, end: int, *, in_code: bool) -> bool:
    """Return whether a labelled value is a secret. The less the label and the wording say, the more the value must."""
    text, is_quoted, is_stated = match.string, bool(match["quote"]), bool(match["assigned"] or match["said"])
    if match["code"]:
        shortest = 4 if match["code"].lower().startswith("pin") else 3
        is_called = is_stated or match["code"].isupper()
        return value.isdigit() and shortest <= len(value) <= 8 and is_called and not match["suffix"] and not in_code
    name = text[max(match.start() - 16, 0) : max(match.end("password"), match.end("other"), match.end("suffix"))]
    if _is_placeholder(value) or _NAMES_AN_IDENTIFIER.search(name):
        return False
    is_setting = match["assigned"] == "=" and name[-2:].isupper()  # as in a shell script
    if in_code and not is_quoted and not is_setting and value.isidentifier() and not _is_random(value):
        return False
    is_literal = match["password"] and (is_quoted or is_setting) and is_unlike_a_word(value) and "/" not in value
    if _is_code_or_path(value) and not is_literal:
        return False
    if match["suffix"] or not match["password"]:
        if is_stated and _NAMES_A_CREDENTIAL.search(name) and is_unlike_a_word(value) and " " not in value:
            return True
        return _is_random(value) and (is_stated or len(value) >= 20)
    if is_quoted and (is_stated or match["password"] == "IDENTIFIED BY") and not match["next_line"]:
        return not (" " in value and re.search(f"(?i){_PASSWORD}|[.!]$", value))  # that is a message about a password
    if is_unlike_a_word(value):
        return " " not in value and (
            is_stated or not (match["next_line"] or match["password"].lower() in ("pw", "pwd"))
        )
    if (
        not is_stated
        or match["next_line"]
        or (in_code and not is_setting)
        or _is_ordinary_word(value)
        or len(value) < 4
    ):
        return False
    if match["assigned"]:
        return bool(_LINE_END.match(text, end))
    # A plain word could say what the password is like, and only in English are such words known.
    return bool((value.isdigit() or _NAMES_ITS_VALUE.search(match["said"])) and _SENTENCE_END.match(text, end))


def _labelled(text: str, at: int, *, in_code: bool) -> Iterator[SensitiveSpan]:
    if match := _LABELLED.match(text, at):
        start, end = match.span("quoted" if match["quote"] else "bare")
        if match["bare"] and (rest := _NEXT_SETTING.search(text, start, end)):
            end = rest.start()
        if end > start and _is_secret(match, text[start:end], end, in_code=in_code):
            yield SensitiveSpan(start, end, "secrets")
    if not in_code and (phrase := _PASSPHRASE.match(text, at)) and not re.match("the |an? ", phrase["words"]):
        yield SensitiveSpan(*phrase.span("words"), "secrets")


def _hinted(text: str, at: int, *, in_code: bool) -> Iterator[SensitiveSpan]:
    """Yield the strong passwords that follow a hint, as in `login(user, "…")` or the reply to "what's the pw?"."""
    if hint := _HINT.match(text, at):
        reach = hint.end() + len("\n".join(text[hint.end() : hint.end() + _HINT_REACH].split("\n")[:2]))
        for word in takewhile(lambda word: word.start() < reach, _ARGUMENT.finditer(text, hint.end())):
            start, value = word.start("word"), word["word"].rstrip(".?")
            is_name = in_code and value.isidentifier() and not text.endswith(('"', "'", " -p", " -a "), 0, start)
            if _is_strong_password(value) and not is_name:
                yield SensitiveSpan(start, start + len(value), "secrets")


def _label_starts(text: str, data: bytes) -> Iterator[int]:
    lower = data.lower()
    for stem in _ASCII_STEMS:
        at = -1
        while (at := find(lower, stem, at + 1)) >= 0:
            yield at
    for word in () if text.isascii() else _NON_LATIN_WORDS:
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
        yield from _labelled(text, at, in_code=in_code)
        yield from _hinted(text, at, in_code=in_code)
