"""Lower case, with a shortcut for long text that has few characters beyond ASCII."""

import unicodedata

import numpy as np
import xxhash

_STRETCH = 1 << 20
_SHORT = 200


def _lower_utf8(text: str) -> bytes:
    data = text.encode()
    if not _SHORT < len(text) < len(data) < 1.1 * len(text) or "Σ" in text:  # whose lower case depends on its place
        return text.lower().encode()
    codes, data = np.frombuffer(data, np.uint8), data.lower()
    for character in set(codes[codes > 127].tobytes().decode()):
        if character != character.lower():
            data = data.replace(character.encode(), character.lower().encode())
    return data


def lower(text: str) -> str:
    """Return `text.lower()`."""
    return text.lower() if text.isascii() else _lower_utf8(text).decode()


def content_key(text: str) -> int:
    """Return a hash that is equal for copies that differ only in spacing, letter case or Unicode form."""
    digest = xxhash.xxh3_64()
    for at in range(0, len(text), _STRETCH):
        stretch = unicodedata.normalize("NFC", text[at : at + _STRETCH]).replace("\xa0", " ")
        digest.update(_lower_utf8(stretch).translate(None, b" \t\n"))
    return digest.intdigest()
