"""Invented addresses and phone numbers. Each real one always gets the same, so a person can still be followed."""

import re

from longgen.core.seeding import stable_hash

_SYLLABLES = [consonant + vowel for consonant in "bdfghjklmnprstvz" for vowel in "aeio"]
_SUBSCRIBER_DIGITS = 9
"""So many last digits are the same whether a number is written with its country code, its trunk 0 or neither."""


def _word(text: str) -> str:
    number = stable_hash(text)
    return "".join(_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3))


def stand_in_address(address: str) -> str:
    """Return an address under the reserved `.example`. Addresses that share a domain still do."""
    address = address.lower().replace(" at ", "@").replace("%40", "@")
    return f"{_word(address)}.{_word(f'{address} ')}@{_word(address.rpartition('@')[2])}.example"


def stand_in_phone(number: str) -> str:
    """Return a number under the country code 999, which no country has."""
    digits = f"{stable_hash(re.sub('[^0-9]', '', number)[-_SUBSCRIBER_DIGITS:]) % 10**9:09}"
    return f"+999-{digits[:3]}-{digits[3:6]}-{digits[6:]}"
