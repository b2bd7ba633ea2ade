"""Finds e-mail addresses, and tells them from the other things that are written with an @."""

import re
from collections.abc import Iterator

from longgen.reading.masking.spans import SensitiveSpan, is_in_quotes

_DOMAIN = r"(?P<domain>(?:[A-Za-z0-9À-ɏ-]{1,63}\.){1,8}[A-Za-z]{2,24})(?![A-Za-z0-9_])"
_AFTER_NAME = re.compile(f"@{_DOMAIN}")
_IN_A_URL = re.compile(f"%40{_DOMAIN}")
_SPELT_OUT = re.compile(rf" at {_DOMAIN}(?= \(|>| +[A-Z][a-z]{{2}} [A-Z])")
"""The form in which the archives of mailing lists give a sender."""
_NAME = re.compile(r"(?:\\[nrt])?(?P<name>[A-Za-z0-9_À-ɏ](?:[A-Za-z0-9_.+%À-ɏ-]|(?<=\b[OoDd])')*)\Z")
_LONGEST_NAME = 80
_LOGIN = re.compile(r"://(?:[^\s/:]*:)?\Z")
_NO_DOMAIN = re.compile(
    r"(?i)(?:self|this|np|torch)\..*|.*\.(?:png|jpe?g|gif|svg|webp|ico|js|css|json|html|txt|service|socket|timer|git)"
)


def find_addresses(text: str, *, in_code: bool) -> Iterator[SensitiveSpan]:
    """Yield the addresses, but not `git@host.org`, `https://user@host.org`, `logo@2x.png` or `q@k.transpose()`."""
    has_sender = text.startswith("From") or "\nFrom: " in text
    for pattern in (
        [_AFTER_NAME] * ("@" in text) + [_IN_A_URL] * ("%" in text and "%40" in text) + [_SPELT_OUT] * has_sender
    ):
        for match in pattern.finditer(text):
            if not (name := _NAME.search(text, max(match.start() - _LONGEST_NAME, 0), match.start())):
                continue
            start, end = name.start("name"), match.end()
            is_product = text.startswith(("()", "(-", "(0", "(1"), end)  # of two matrices
            is_product |= in_code and len(name["name"]) <= 2 and not is_in_quotes(text, start)
            is_login = name["name"] == "git" or _LOGIN.search(text, max(start - _LONGEST_NAME, 0), start)
            if not (is_product or is_login or _NO_DOMAIN.fullmatch(match["domain"])):
                yield SensitiveSpan(start, end, "emails")
