"""Lower case and Unicode normal form, with a shortcut for text whose few characters beyond ASCII need neither."""

import unicodedata

import xxhash

_STRETCH = 1 << 20
_ASCII = bytes(range(128))
_SPACES = b" \t\n"


def _folds_as_ascii(text: str, data: bytes) -> bool:
    """Return whether lowering a text's ASCII letters is all that lowering and normalising it would do."""
    if len(data) > 1.1 * len(text):
        return False
    rest = data.translate(None, _ASCII).decode()
    return rest == rest.lower() and unicodedata.is_normalized("NFC", rest) and not any(map(unicodedata.combining, rest))


def lower(text: str) -> str:
    """Return `text.lower()`."""
    if text.isascii() or not _folds_as_ascii(text, data := text.encode()):
        return text.lower()
    return data.lower().decode()


def content_key(text: str) -> int:
    """Return a hash that is equal for copies that differ only in spacing, letter case or Unicode form."""
    digest = xxhash.xxh3_64()
    for at in range(0, len(text), _STRETCH):
        stretch = text[at : at + _STRETCH]
        data = stretch.encode()
        if stretch.isascii() or _folds_as_ascii(stretch, data):
            data = data.lower()
        else:
            data = unicodedata.normalize("NFC", stretch).lower().encode()
        digest.update(data.replace(b"\xc2\xa0", b"").translate(None, _SPACES))
    return digest.intdigest()
