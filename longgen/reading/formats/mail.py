"""Reads e-mail: an mbox of messages, or one .eml file."""

import email
import email.policy
import io
import re
from collections.abc import Iterator
from email.errors import MessageError
from email.utils import parseaddr
from typing import Any

from longgen.core.seeding import stable_hash
from longgen.reading.files import limits
from longgen.reading.files.archives import head
from longgen.reading.files.decoding import check_is_text, decode, superset
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import OnSkip, Skip, Unreadable
from longgen.reading.files.listing import File
from longgen.reading.formats.web.pages import read_html

SUFFIXES = (".mbox", ".mbx", ".eml")
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d\d:\d\d.*\s*|From (?:- ?)?\s*")


def _lines(file: File) -> Iterator[bytes]:
    """Yield the lines as bytes, since each message names its own encoding. UTF-16 or UTF-32 becomes UTF-8."""
    whole = check_is_text(head(file, 8192), None) or ""
    wide = whole.startswith(("utf-16", "utf-32"))
    with io.TextIOWrapper(file.open(), whole if wide else "latin-1", "replace") as text:
        while line := text.readline(limits.MIB):
            yield line.encode("utf-8" if wide else "latin-1")


def _split(file: File) -> Iterator[tuple[int, bytes | None]]:
    """Yield each message's first line number and its bytes, which are None if it is over the limit."""
    start, message = 1, bytearray()
    boxed = file.suffix != ".eml"
    for number, line in enumerate(_lines(file), 1):
        if boxed and b"From " in line[:8] and len(line) < 500 and _SEPARATOR.fullmatch(line):
            if message.strip():
                yield start, bytes(message) if len(message) <= limits.MAX_WHOLE_BYTES else None
            start, message = number, bytearray()
        elif len(message) <= limits.MAX_WHOLE_BYTES:
            escaped = boxed and line[:1] == b">" and line.lstrip(b">").startswith(b"From ")
            message += line[1:] if escaped else line
    yield start, bytes(message) if len(message) <= limits.MAX_WHOLE_BYTES else None


def _body(part: Any, file: File) -> str:
    data, charset = part.get_payload(decode=True) or b"", part.get_content_charset()
    try:
        text = data.decode(superset(charset or "ascii"))
    except (LookupError, UnicodeError):  # mail often names no encoding, or the wrong one
        text = decode(data, None, file.guesses)
    if part.get_content_subtype() != "html":
        return text
    return str(read_html(text.encode(), "utf-8", file)["text"])


def _message_name(header: list[str]) -> str | None:
    """Return a name for the message that a header's words point to. Its own id would give away a host or an address."""
    ids = [word for word in header if word.startswith("<")] or header
    return f"message-{stable_hash(ids[0]):016x}" if ids else None


def _fields(data: bytes, file: File) -> dict[str, Any]:
    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    parts = (message.get_body((subtype,)) for subtype in ("plain", "html"))
    name, address = parseaddr(str(message["from"] or ""))
    headers = {key.lower(): str(value) for key, value in message.raw_items()}
    earlier, parent, own_id = (headers.get(key, "").split() for key in ("references", "in-reply-to", "message-id"))
    chain = [*earlier, *parent, *own_id]
    return {
        "text": next((text for part in parts if part is not None and (text := _body(part, file)).strip()), ""),
        "subject": str(message["subject"] or ""),
        "from": name or address,
        "date": headers.get("date"),
        "thread": f"thread-{stable_hash(chain[0]):016x}" if chain else None,
        "message_id": _message_name(own_id),
        "in_reply_to": _message_name(parent or earlier[-1:]),
    }


def read_mail(file: File, on_skip: OnSkip) -> NumberedRecords:
    """Yield each message's `text`, `subject`, `from`, `date`, and its place in a thread. Attachments are not read."""
    for line, data in _split(file):
        try:
            if data is None:
                raise Unreadable(limits.too_large("the message", limits.MAX_WHOLE_BYTES))
            fields = _fields(data, file)
        except Unreadable as error:
            on_skip(Skip(file.label, line, str(error)))
        except (MessageError, ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            on_skip(Skip(file.label, line, f"the message cannot be parsed ({type(error).__name__})"))
        else:
            yield line, fields
