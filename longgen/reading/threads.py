"""Threads: what shows that messages are one, and how posts that share a thread id are joined into one document."""

import json
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from longgen.core.documents import Document
from longgen.reading.files.field_names import fold_name
from longgen.reading.read_document import ReadDocument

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


class Threads:
    """Keeps the rows in a temporary database, since a thread's last row may come at any time."""

    @cached_property
    def _db(self) -> sqlite3.Connection:
        db = sqlite3.connect("")
        db.execute("create table posts (thread, seconds, post)")
        return db

    def add(self, thread: str, seconds: float | None, post: ReadDocument) -> None:
        """Add a post to a thread. `seconds` is its time, if it has one."""
        self._db.execute("insert into posts values (?, ?, ?)", (thread, seconds, json.dumps(asdict(post))))

    def close(self) -> None:
        """Delete the temporary database."""
        if "_db" in vars(self):
            self._db.close()

    def documents(self) -> Iterator[ReadDocument]:
        """Yield one document per thread, with undated posts last.

        Each field but the text comes from the first post that has it.
        """
        if "_db" not in vars(self):
            return
        rows = self._db.execute("select * from posts order by thread, seconds is null, seconds, rowid")
        for thread, members in groupby(rows, key=lambda row: row[0]):
            posts = [ReadDocument(**json.loads(row[2])) for row in members]
            parts = []
            for post in posts:
                heading = ", ".join(filter(None, (post.author, post.date)))
                parts.append(f"{heading}: {post.text}" if heading else post.text)
            firsts: dict[str, Any] = {
                name: next(filter(None, (getattr(post, name) for post in posts)), None)
                for name in ("title", "date", "author", "group", "summary", "collection")
            }
            yield replace(posts[0], id=thread, text="\n\n".join(parts), metadata={}, **firsts)
