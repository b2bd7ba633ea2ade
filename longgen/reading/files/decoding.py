"""Decodes bytes to text, and detects the encoding if none is given."""

import codecs
import io
import re
from collections.abc import Generator, Iterable, Iterator

from longgen.reading.files import limits
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LEGACY = [
    *("cp1252", "gb18030", "cp932", "cp949", "cp950", "euc_jp", "cp1251", "koi8_r"),
    *("cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "mac_roman"),
]
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_CONTROL_BYTES = bytes([*range(8), *range(14, 26), *range(28, 32)])
_UNDECODED = re.compile("[\udc80-\udcff]")
BAD_BYTES = "it has bytes that do not fit the file's encoding; save it as UTF-8, or set `encoding`"


def has_bad_bytes(text: str) -> bool:
    """Return whether a decoded text had bytes that could not be read. They appear in it as lone surrogates."""
    try:
        text.isascii() or text.encode("utf-16-le")  # which refuses any surrogate, far sooner than a search finds none
    except UnicodeEncodeError:
        return _UNDECODED.search(text) is not None
    return False


def check_is_text(data: bytes, given: str | None) -> str | None:
    """Raise `Unreadable` for a binary file. Return the encoding if it is given or the first bytes show it."""
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return encoding
    if given:
        return given
    start = data[:8192]
    if b"\x1b$B" in start and start.isascii():
        return "iso2022_jp"
    if len(start.translate(None, _CONTROL_BYTES)) >= len(start) * 0.98 - 1:
        return None
    for encoding in ("utf-16-le", "utf-16-be"):
        text = start[: len(start) // 2 * 2].decode(encoding, "replace")
        words = "".join(text.split())
        if (" " in text or "\n" in text) and words[:-1].isprintable() and "\ufffd" not in words[:-1]:
            return encoding
    raise Unreadable("a binary file, in no format that longgen reads")


def superset(encoding: str) -> str:
    """Return the codec that browsers use for an encoding, which also has the characters that vendors added to it."""
    name = codecs.lookup(encoding).name
    return _SUPERSETS.get(name, name)


def _guess(data: bytes) -> str:
    """Guess the encoding of bytes that are not all ASCII."""
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(data)
    bad = len(_UNDECODED.findall(text))
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    if good and good >= bad:
        return "utf-8"
    # Only the words around the other bytes say anything about the encoding.
    lines = _near_high_bytes(data)
    sample = b"\n".join(re.findall(rb"(?:[ -~]{0,30}[\x80-\xff])+[ -~]{0,30}", lines))
    if _reads_as_western(lines):
        return "cp1252"
    import charset_normalizer

    best = charset_normalizer.from_bytes(sample, cp_isolation=_LEGACY, preemptive_behaviour=False).best()
    if best is None:
        raise Unreadable("its encoding is not clear; save it as UTF-8, or set `encoding`")
    return best.encoding


def _near_high_bytes(data: bytes) -> bytes:
    lines = [line for line in data.splitlines() if not line.isascii()]
    sample = b"\n".join(lines)[:65536]
    # A cut in the middle of a character would rule out the right encoding.
    whole = re.match(rb"(?s).*[\n ,.]", sample) if len(sample) == 65536 else None
    return whole[0] if whole else sample


_WESTERN_ODDITY = re.compile(
    r"[^\x00-\x7f’”»…\xa0]{4}|[a-z](?<!\bh)[À-ÖØ-Þ]|[^\W\d_][¹³¼½¾¥¯¿±¶ƒ†‡ˆ‰˜‹›¤¦¨¬¸][^\W\d_]|[a-zà-ÿ][ŠŽŸŒ]|\ufffd"
)
_WESTERN_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿ",
    "äöüßé",
    "áéíñóúüç",
    "àáâãçéêíóôõúü",
    "àèéìòùó",
    "åäöæøéü",
    "áðéíóúýþæö",
)


def _reads_as_western(sample: bytes) -> bool:
    """Return whether a sample is plausible as Windows-1252, which detectors often miss in short samples."""
    text = sample.decode("cp1252", "replace")
    if _WESTERN_ODDITY.search(text):
        return False
    letters = [c for c in text.lower() if c >= "ß" and c.isalpha()]
    if len(letters) > 0.3 * sum(map(str.isalpha, text)) + 2:
        return False
    fitting = max(sum(c in alphabet for c in letters) for alphabet in _WESTERN_ALPHABETS)
    # Foreign names add letters from other alphabets, but far fewer than a text in another language has.
    return len(letters) - fitting <= max(0.1 * len(letters), 0.007 * len(text)) or len(letters) < 12


def _decode_chunks(chunks: Iterable[bytes], given: str | None, guesses: set[str]) -> Generator[str, None, None]:
    decoder = None
    try:
        for number, chunk in enumerate(chunks):
            if decoder is None:
                encoding = check_is_text(chunk, given) if number == 0 else None
                if encoding is None and chunk.isascii():  # any encoding may still follow
                    yield chunk.decode("ascii")
                    continue
                if encoding is None:
                    encoding = _guess(chunk)
                    guesses |= {encoding} - {"utf-8"}
                decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
            yield decoder.decode(chunk)
        if decoder is not None:
            yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise Unreadable(BAD_BYTES) from None


def decode(data: bytes, encoding: str | None = None, guesses: set[str] | None = None) -> str:
    """Decode a whole file. An encoding other than UTF-8 that had to be guessed is added to `guesses`."""
    text = "".join(_decode_chunks([data], encoding, set() if guesses is None else guesses))
    if not text.isascii() and (bad := _UNDECODED.search(text)):
        raise Unreadable(BAD_BYTES, text.count("\n", 0, bad.start()) + 1)
    return text


def text_chunks(file: File, encoding: str | None) -> Generator[str, None, None]:
    """Yield a file's text in chunks."""

    def chunks() -> Iterator[bytes]:
        with file.open() as stream:
            while chunk := stream.read(limits.MIB):
                yield chunk if chunk[-256:].isascii() else chunk + stream.read(4096)

    return _decode_chunks(chunks(), encoding, file.guesses)


def _split_lines(text: str) -> list[str]:
    if "\r" in text:
        return io.StringIO(text, newline="").readlines()
    *lines, last = text.split("\n")  # which is several times as fast
    return [line + "\n" for line in lines] + [last] * bool(last)


def text_lines(file: File, encoding: str | None) -> Iterator[str]:
    """Yield a file's lines, each with its own ending: LF, CRLF or CR."""
    held: list[str] = []
    size = count = 0
    for chunk in text_chunks(file, encoding):
        held.append(chunk)
        size += len(chunk)
        if "\n" in chunk or "\r" in chunk:
            *lines, last = _split_lines("".join(held))
            yield from lines
            held, size, count = [last], len(last), count + len(lines)
        if size > limits.MAX_RECORD_CHARS:
            raise Unreadable(limits.too_large("the line", limits.MAX_RECORD_CHARS), count + 1)
    yield from _split_lines("".join(held))
