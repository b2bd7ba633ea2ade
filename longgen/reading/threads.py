"""Rows that share a thread id, joined into one document in date order."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from longgen.reading.read_document import ReadDocument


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
