"""Finds private keys, services' API tokens and passwords in URLs, by Kingfisher's rules."""

import re
import string
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from stringzilla import find

from longgen.reading.masking.spans import SensitiveSpan
from longgen.reading.masking.values import is_placeholder

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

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
            if (finding.visible or _NAMES_A_SECRET.search(finding.rule_id)) and not is_placeholder(finding.secret):
                yield SensitiveSpan(finding.location["start_offset"], finding.location["end_offset"], "secrets")
