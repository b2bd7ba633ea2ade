"""Settles the titles that depend on other documents: a page gets its book's name, and a shared title a file's name."""

import posixpath
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from longgen.index import store
from longgen.index.words import Numbers
from longgen.reading.cleaning import one_line, title_from_id
from longgen.reading.titles import LONGEST_TITLE, needs_its_work, title_of_part

_SEPARATORS = (" — ", " | ", " · ")
"""After one of these, a web page's title names its site."""


def settle_titles(folder: Path, documents: Numbers, representatives: Numbers) -> None:
    """Rewrite the titles of some documents in an unfinished index. Copies of one document may keep the same title."""
    if not len(documents):
        return
    rows = np.fromfile(folder / "rows", np.int64).reshape(-1, store.ROW)
    about, edges = (folder / "about").read_bytes(), rows[:, store.ABOUT].tolist()
    ids, titles, dates = {}, {}, {}
    for n in documents.tolist():
        ids[n], titles[n], dates[n] = about[edges[n] : edges[n + 1]].decode().split("\0")
    settled = _with_works(ids, titles)
    for mark in (title_from_id, str):
        settled |= _told_apart(settled, ids, representatives, mark)
    if settled == titles:
        return
    with (folder / "about").open("wb") as file:
        for n in range(len(edges) - 1):
            is_settled = n in settled
            file.write(f"{ids[n]}\0{settled[n]}\0{dates[n]}".encode() if is_settled else about[edges[n] : edges[n + 1]])
            rows[n + 1, store.ABOUT] = file.tell()
    rows.tofile(folder / "rows")


def _with_works(ids: dict[int, str], titles: dict[int, str]) -> dict[int, str]:
    """Put the title of its folder's index page before each title. With none, a bare chapter gets the folder's name."""
    works = {
        posixpath.dirname(name): titles[n].split(_SEPARATORS[0])[0].partition(": ")[0]
        for n, name in ids.items()
        if posixpath.basename(name).startswith("index.") and not needs_its_work(titles[n])
    }
    settled = dict(titles)
    for n, title in titles.items():
        folder = posixpath.dirname(ids[n])
        work = works.get(folder) or (folder and needs_its_work(title) and title_from_id(folder))
        if work and work.lower() not in title.lower() and not any(map(title.__contains__, _SEPARATORS)):
            settled[n] = one_line(title_of_part(work, title), LONGEST_TITLE)
    return settled


def _told_apart(
    titles: dict[int, str], ids: dict[int, str], representatives: Numbers, mark: Callable[[str], str]
) -> dict[int, str]:
    """Return new titles for different documents that share one, where a `mark` made from their ids tells them apart."""
    sharers = defaultdict(list)
    for n, title in titles.items():
        sharers[title.lower()].append(n)
    changed: dict[int, str] = {}
    for members in (members for members in sharers.values() if len(members) > 1):
        marks = {n: mark(ids[n]) for n in members}
        pairs = {(marks[n], representatives[n]) for n in members}
        if len(pairs) == len(set(marks.values())) and len({text for _, text in pairs}) > 1:
            changed |= {n: f"{titles[n]} ({marks[n]})" for n in members if marks[n].lower() != titles[n].lower()}
    return changed
