"""Finds secrets that have no form of their own, by the words before them: `api_key = "…"`, or "my password is …"."""

import re
from collections.abc import Iterator
from itertools import takewhile

from stringzilla import find

from longgen.reading.masking.spans import SensitiveSpan
from longgen.reading.masking.values import (
    NON_LATIN_WORDS,
    PASSWORD,
    WORD,
    is_code_or_path,
    is_ordinary_word,
    is_placeholder,
    is_random,
    is_strong_password,
    is_unlike_a_word,
)

_ASCII_STEMS = (
    *(b"pass", b"pw", b"kennwort", b"contrase", b"senha", b"identified by", b"secret", b"token", b"key"),
    *(b"credential", b"bearer", b"authorization", b"pin", b"cvv", b"cvc", b"security code"),
    *(b"sessionid", b"sig=", b"creds", b"login", b"auth=", b"connect", b"mysql", b"redis-cli", b"securestring"),
)
LABEL_WORDS = (*(stem.decode() for stem in _ASCII_STEMS), *NON_LATIN_WORDS)
"""A text in lower case that has none of these has no labelled secret."""
_LABELLED = re.compile(
    rf"""(?ix)
    (?: (?P<password>{PASSWORD}|(?-i:IDENTIFIED\ BY))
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
    rf"""(?ix) (?:{PASSWORD}|(?<=ssh)pass|credentials|creds)(?![a-z])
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
    if in_code and not is_quoted and not is_setting and value.isidentifier() and not is_random(value):
        return False
    is_literal = match["password"] and (is_quoted or is_setting) and is_unlike_a_word(value) and "/" not in value
    if is_code_or_path(value) and not is_literal:
        return False
    if match["suffix"] or not match["password"]:
        if is_stated and _NAMES_A_CREDENTIAL.search(name) and is_unlike_a_word(value) and " " not in value:
            return True
        return is_random(value) and (is_stated or len(value) >= 20)
    if is_quoted and (is_stated or match["password"] == "IDENTIFIED BY") and not match["next_line"]:
        return not (" " in value and re.search(f"(?i){PASSWORD}|[.!]$", value))  # that is a message about a password
    if is_unlike_a_word(value):
        return " " not in value and (
            is_stated or not (match["next_line"] or match["password"].lower() in ("pw", "pwd"))
        )
    if not is_stated or match["next_line"] or (in_code and not is_setting) or is_ordinary_word(value) or len(value) < 4:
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
            if is_strong_password(value) and not is_name:
                yield SensitiveSpan(start, start + len(value), "secrets")


def _label_starts(text: str, data: bytes) -> Iterator[int]:
    lower = data.lower()
    for stem in _ASCII_STEMS:
        at = -1
        while (at := find(lower, stem, at + 1)) >= 0:
            yield at
    for word in () if text.isascii() else NON_LATIN_WORDS:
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
