"""Rows that share a thread id, joined into one document in date order."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby

from longgen.core.documents import Document


class Threads:
    """Keeps the rows in a temporary database, since a thread's last row may come at any time."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("create table posts (thread, seconds, text, title, date, author, grouping, summary)")

    def add(self, thread: str, seconds: float | None, post: Document) -> None:
        values = (thread, seconds, post.text, post.title, post.date, post.author, post.group, post.summary)
        self._db.execute("insert into posts values (?, ?, ?, ?, ?, ?, ?, ?)", values)

    def close(self) -> None:
        self._db.close()

    def documents(self) -> Iterator[Document]:
        """Each field but the text comes from the first row that has it. Rows with no date come last."""
        rows = self._db.execute("select * from posts order by thread, seconds is null, seconds, rowid")
        for thread, members in groupby(rows, key=lambda row: row[0]):
            posts = [Document(thread, *row[2:]) for row in members]
            parts = []
            for post in posts:
                heading = ", ".join(filter(None, (post.author, post.date)))
                parts.append(f"{heading}: {post.text}" if heading else post.text)
            firsts = (
                next(filter(None, (getattr(post, name) for post in posts)), None)
                for name in ("title", "date", "author", "group", "summary")
            )
            yield Document(thread, "\n\n".join(parts), *firsts)
