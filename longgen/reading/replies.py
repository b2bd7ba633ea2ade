"""What shows that messages are one thread: their subjects, and fields that name a thread or another message."""

import re

from longgen.core.documents import Document
from longgen.reading.files.field_names import fold_name

_LIST_TAG = r"\[[^\]]{1,40}\]\s*"
_REPLY_MARK = r"(?:re|fwd?|aw|wg|sv|vs|tr|rv|res|antw|odp|отв|回复|回覆|答复|转发|返信|転送)\s?(?:\[\d+\])?[:：]\s*"
_BEFORE_SUBJECT = re.compile(rf"(?i)(?:{_LIST_TAG}|(?P<reply>{_REPLY_MARK}))*")
_COMPARED_CHARACTERS = 70
"""A long title is shortened, and sooner in a reply, which has more before it."""
_THREAD_FIELDS = {
    **dict.fromkeys(("thread", "threadid", "conversationid"), "thread"),
    **dict.fromkeys(("messageid", "inreplyto"), "message"),
}


def read_subject(title: str) -> tuple[str, bool]:
    """Return a title in lower case without `Re:`, `Fwd:` and a list's tag, and whether it was marked as a reply."""
    before = _BEFORE_SUBJECT.match(title)
    assert before
    return title[before.end() :].lower()[:_COMPARED_CHARACTERS], bool(before["reply"])


def thread_keys(document: Document) -> list[str]:
    """Return names for a document's thread, for itself and for the message that it answers, if it has those fields."""
    fields = document.metadata.items() if document.type == "prose" else ()
    return [f"{kind} {value}" for name, value in fields if (kind := _THREAD_FIELDS.get(fold_name(name)))]


def answers_another(document: Document) -> bool:
    """Return whether a document has a field that names the message which it answers."""
    return any(fold_name(name) == "inreplyto" for name in document.metadata)
