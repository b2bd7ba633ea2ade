"""Works out which of a record's fields hold the text, the title and the other parts of a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.reading.cleaning import one_line
from longgen.reading.dates import infer_order
from longgen.reading.files.decoding import decode
from longgen.reading.files.field_names import Fields, fold_name, names_text
from longgen.reading.files.limits import Unreadable
from longgen.reading.options import ReadingOptions

_USUAL_NAMES = {
    "id": ("id", "docid", "documentid", "uuid", "metadata.id"),
    "title": ("title", "subject", "headline", "titel", "titre", "título", "标题", "metadata.title"),
    "date": ("date", "createdat", "created", "published", "publishedat", "timestamp", "datum", "metadata.date"),
    "author": ("author", "from", "sender", "speaker", "autor", "metadata.author"),
}
MAIL_NAMES = ("text", "subject", "from", "date", "thread", "message_id", "in_reply_to")
_LONGEST_SHORT = 200
_MOST_SHORT = 50
_SPEAKER_KEYS = ("speaker", "author", "role", "from", "name")
_SPEECH_KEYS = ("text", "content", "body", "value", "utterance")


class AmbiguousField(Unreadable):
    """The text field cannot be determined, so the user has to name it."""


def lookup(row: Any, name: str | None) -> Any:
    """Return a field's value, ignoring case, spaces, dashes and underscores in its name. `a.b` looks inside `a`."""
    if name is None or not isinstance(row, dict):
        return None
    if name in row:
        return row[name]
    wanted = fold_name(name)
    for key, value in row.items():
        if fold_name(str(key)) == wanted:
            return value
    outer, dot, inner = name.partition(".")
    return lookup(lookup(row, outer), inner) if dot else None


def first_of(row: Any, names: Sequence[str]) -> Any:
    """Return the value of the first of these fields that the record has, or None."""
    return next((value for name in names if (value := lookup(row, name)) is not None), None)


def as_text(value: Any) -> str:
    """Return a value as text. A list of strings or of speakers' turns gives one line per item."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        try:
            return decode(value)
        except Unreadable:
            return ""
    if isinstance(value, list):
        return "\n".join(filter(None, (as_text(item) for item in value if not isinstance(item, list))))
    if isinstance(value, dict):
        speaker, speech = first_of(value, _SPEAKER_KEYS), first_of(value, _SPEECH_KEYS)
        if isinstance(speech, list):  # a message in parts
            parts = (first_of(part, _SPEECH_KEYS) if isinstance(part, dict) else part for part in speech)
            speech = "\n".join(part for part in parts if isinstance(part, str))
        if isinstance(speech, str):
            return f"{speaker}: {speech}" if speaker and isinstance(speaker, str) else speech
    return ""


def as_label(value: Any) -> str | None:
    """Return a value that names something, such as an id or a group, as text. 7, 7.0 and "7" give the same."""
    if isinstance(value, float):
        value = None if value != value else int(value) if value.is_integer() else value
    if isinstance(value, dict):
        value = first_of(value, ("name", "login", "id"))
    if isinstance(value, list):
        value = ", ".join(str(item) for item in value if not isinstance(item, list | dict))
    return None if value is None or isinstance(value, dict) else str(value).strip() or None


def short_fields(row: Fields, mapped: set[str]) -> dict[str, str]:
    """Return a record's short single values, apart from those in the fields whose folded names are `mapped`."""
    short = {
        one_line(str(name)): label
        for name, value in islice(row.items(), _MOST_SHORT)
        if fold_name(str(name)) not in mapped and isinstance(value, str | int | float)
        if len(str(value)) <= _LONGEST_SHORT and (label := one_line(as_label(value) or ""))
    }
    return dict(sorted(short.items()))


@dataclass(frozen=True, slots=True)
class FieldMap:
    """The names of the fields that hold each part of a document, and how to read its dates."""

    text: tuple[str, ...]
    id: str | None
    title: str | None
    date: str | None
    author: str | None
    date_order: str | None
    are_logs: bool = False
    """Whether the records are chats of which some call tools."""


def field_names(rows: Sequence[Fields]) -> list[str]:
    """Return the names of the rows' fields, with those one level down as `outer.inner`."""
    names: dict[str, None] = {}
    for row in rows:
        for key, value in row.items():
            names[str(key)] = None
            if isinstance(value, dict) and len(value) <= 50:
                names |= dict.fromkeys(f"{key}.{inner}" for inner in value)
    return list({fold_name(name): name for name in reversed(names)}.values())[::-1]


def unused_field(option: str, name: str, names: Sequence[str]) -> InputError:
    """Return the error for an option whose field has no value in any document. `names` are the documents' fields."""
    if fold_name(name) not in map(fold_name, names):
        hint = nearest(name, names[:60]) if names else "These documents have no fields; remove it."
        return InputError(f"{option} is '{name}', which no document has. {hint}")
    is_mail = fold_name(name) == "thread" and set(MAIL_NAMES) <= set(names)
    why = " A mail's thread comes from its Message-ID, In-Reply-To or References header." if is_mail else ""
    return InputError(f"{option} is '{name}', which is empty in every document.{why} Name another field, or remove it.")


def map_fields(rows: Sequence[Fields], reading: ReadingOptions) -> FieldMap:
    """Choose a file's field mapping from the options and its first rows."""
    names = field_names(rows)
    present = {fold_name(name): name for name in names}
    found = {
        role: getattr(reading, f"{role}_field") or next((present[n] for n in usual if n in present), None)
        for role, usual in _USUAL_NAMES.items()
    }
    text = [reading.text_field] if isinstance(reading.text_field, str) else reading.text_field or []
    for name in text:
        if fold_name(name) not in present and all(lookup(row, name) is None for row in rows):
            raise AmbiguousField(f"it has no field '{name}'. {nearest(name, names[:40]).removesuffix('.')}")
    if not text:
        taken = {
            fold_name(name)
            for name in (*found.values(), reading.summary_field, reading.group_by, reading.label_field)
            if name
        }
        text = [_find_text(rows, [name for name in names if fold_name(name) not in taken] or names)]
    order = reading.date_order or infer_order(lookup(row, found["date"]) for row in rows)
    return FieldMap(tuple(text), found["id"], found["title"], found["date"], found["author"], order)


def _find_text(rows: Sequence[Fields], names: list[str]) -> str:
    """Return the field that holds the text, judged by its name and size, or raise `AmbiguousField`."""
    sizes, prose = {}, []
    for name in names[:200]:
        values = [lookup(row, name) for row in rows]
        texts = [text for value in values if not isinstance(value, dict) and (text := as_text(value).strip())]
        sizes[name] = sum(map(len, texts))
        worded = sum(len(text) >= 20 and (text.count(" ") > 2 or not text.isascii()) for text in texts)
        if worded * 2 > len(texts):
            prose.append(name)
    named = [name for name in sizes if sizes[name] and names_text(name)]
    ranked = sorted(named or prose, key=sizes.__getitem__, reverse=True)
    if not ranked:
        listed = ", ".join(names[:20]) or "none"
        raise AmbiguousField(f"no field looks like text (it has: {listed}); name one or several as text_field")
    for name in named:
        if fold_name(name) == "text" and sizes[name] * 4 > sizes[ranked[0]]:
            return name
    rivals = [name for name in dict.fromkeys([*ranked, *prose]) if sizes[name] * 5 > sizes[ranked[0]]]
    if len(named) == 1:  # a field that is named like text loses only to a far longer one
        rivals = [name for name in rivals if name in named or sizes[name] > 10 * sizes[named[0]]]
    if len(rivals) > 1:
        raise AmbiguousField(
            f"the text could be in {' or '.join(map(repr, rivals))}; "
            "choose with --text-field, or text_field in a config"
        )
    return ranked[0]
