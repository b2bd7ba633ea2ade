"""Resolves the links between a corpus's files, which give their reading order and add to their similarity."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longgen.reading.links import Link, target_of
from longgen.reading.syntax.languages import is_code

_CONTENTS = ("summary", "toc", "contents", "index", "readme")
"""The names of the files that may list a book's parts in order, the likeliest first."""
MOST_LINKS = 500

_FOLDER, _LINKED, _LISTED_TOGETHER, _LISTED_NEAR = 0.15, 0.3, 0.5, 0.5
"""The most that each adds to the similarity of two files, where their words give from -1 to 1."""
_NEAR = 8
_SHORTEST_LIST = 40
"""A page with so many links is an index, in which only those that are near each other have much in common."""
_SCALE = 127**2
"""The similarity of a rounded vector to itself."""


class LinkedFile(NamedTuple):
    """A file, with what it imports or links to."""

    path: str
    links: Sequence[Link]
    next_page: Link | None


class _Targets:
    """Finds the files that a link means, among those of one collection or entry."""

    def __init__(self, files: Mapping[int, LinkedFile]) -> None:
        self._found: dict[str, list[int]] = defaultdict(list)
        packages = {target_of(file.path) for file in files.values() if file.path.endswith("/__init__.py")}
        for n, file in files.items():
            target = target_of(file.path)
            self._found[target].append(n)
            for start in (match.end() for match in re.finditer("/", target)):
                if target[: start - 1] not in packages:  # `import json` does not mean `package/json.py`
                    self._found[target[start:]].append(n)
                if file.path.endswith(".go") and "/" in target[start:] and not file.path.endswith("_test.go"):
                    self._found[posixpath.dirname(target[start:]) + "/"].append(n)

    def of(self, link: Link | None) -> list[int]:
        for target in link or ():
            found = self._found.get(target, [])
            if len(found) == 1 or (found and (target.startswith("/") or target.endswith("/"))):
                return found
        return []


class LinkGraph:
    """Collects the files of a corpus as they are indexed. Call `resolve` once all are there.

    Attributes:
        edges: For each file, the other files that it imports or links to, in order.
        folders: For each file, a name for its folder.
    """

    def __init__(self) -> None:
        self.edges: dict[int, list[int]] = {}
        self.folders: dict[int, str] = {}
        self._files: dict[tuple[str | None, str | None], dict[int, LinkedFile]] = defaultdict(dict)
        self._next: dict[int, int] = {}
        self._paths: dict[str, dict[int, str]] = defaultdict(dict)

    def add(self, n: int, source: str | None, collection: str | None, path: str, file: Sequence[Any] | None) -> None:
        """Note document `n`. `file` has the fields of its `LinkedFile`, unless it is a record."""
        if collection:
            self._paths[collection][n] = path
        if file is not None:
            self._files[source, collection][n] = LinkedFile(*file)
            self.folders[n] = f"{source} {collection} {posixpath.dirname(path)}"

    def resolve(self) -> None:
        """Find the file that each link means."""
        while self._files:
            targets = _Targets(files := self._files.popitem()[1])
            for n, file in files.items():
                self.edges[n] = list(dict.fromkeys(m for link in file.links for m in targets.of(link) if m != n))
                if following := targets.of(file.next_page):
                    self._next[n] = following[0]

    def ranks(self, count: int) -> NDArray[np.int64]:
        """Return each of `count` documents' place in its collection."""
        ranks = np.zeros(count, np.int64)
        for paths in self._paths.values():
            parts = defaultdict(list)  # the records or chapters of one file stay together
            for n in sorted(paths, key=lambda n: _by_value(paths[n])):
                parts[paths[n]].append(n)
            firsts = {documents[0]: path for path, documents in parts.items()}
            prose = {n: path for n, path in firsts.items() if not is_code(path)}
            order = [*self._reading_order(prose), *self._imports_first([n for n in firsts if n not in prose])]
            ranks[[n for first in order for n in parts[firsts[first]]]] = np.arange(len(paths))
        return ranks

    def _imports_first(self, files: Sequence[int]) -> Iterator[int]:
        """Yield each file after those that it imports. Of files that import each other, one has to come first."""
        unseen = set(files)
        pending: list[tuple[int | None, Iterator[int]]] = [(None, iter(files))]
        while pending:
            if (n := next((m for m in pending[-1][1] if m in unseen), None)) is not None:
                unseen.remove(n)
                pending.append((n, iter(self.edges.get(n, ()))))
            elif (done := pending.pop()[0]) is not None:
                yield done

    def _reading_order(self, paths: Mapping[int, str]) -> list[int]:
        """Follow the pages' links to the next page, or else the tables of contents, or else their paths."""
        if following := {n: m for n, m in self._next.items() if n in paths and m in paths}:
            led_to = set(following.values())
            starts = sorted(paths, key=lambda n: (n in led_to or n not in following, paths[n].count("/")))
            leads_to = {n: [m] for n, m in following.items()}
        else:
            names = {n: posixpath.basename(path).partition(".")[0].lower() for n, path in paths.items()}
            tables = [n for n in paths if names[n] in _CONTENTS]
            tables.sort(key=lambda n: (paths[n].count("/"), _CONTENTS.index(names[n])))
            leads_to = {n: self.edges.get(n, []) for n in tables}
            # A page that links to a few parts in passing does not give their order.
            listed = {m for targets in leads_to.values() for m in targets}
            starts, leads_to = ([*tables[:1], *paths], leads_to) if 2 * len(listed) >= len(paths) else (list(paths), {})
        order: dict[int, None] = {}
        pending = starts[::-1]
        while pending:
            if (n := pending.pop()) in paths and n not in order:
                order[n] = None
                pending += reversed(leads_to.get(n, ()))
        return list(order)


def _by_value(path: str) -> list[str]:
    """Sorts `ch2` before `ch10`, and a folder's `README` or `index` before its other files."""
    path = re.sub(r"(?i)(?:^|(?<=/))(?:readme|index)\.\w+$", " ", path)
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]


class Ties:
    """The ties among `count` documents.

    Attributes:
        folders: A number for each document's folder, or 0 if it is not a file of its own.
    """

    def __init__(self, graph: LinkGraph, count: int) -> None:
        from scipy import sparse

        numbers = {name: n for n, name in enumerate(dict.fromkeys(graph.folders.values()), 1)}
        self.folders = np.zeros(count, np.int64)
        self.folders[list(graph.folders)] = [numbers[name] for name in graph.folders.values()]
        pairs = np.array([(n, m) for n, targets in sorted(graph.edges.items()) for m in targets], np.int64).reshape(
            -1, 2
        )
        links = sparse.csr_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), (count, count))
        # A link says less the more links its page has, and the more pages link to the same place.
        outgoing, incoming = (sparse.diags_array(np.maximum(links.sum(axis), 1) ** -0.5) for axis in (1, 0))
        self._links = (outgoing @ links @ incoming).tocsr()
        self._cited_by = _unit_rows((outgoing @ links).T.tocsr())
        indexes = [targets for _, targets in sorted(graph.edges.items()) if len(targets) >= _SHORTEST_LIST]
        near = np.array(
            [
                pair
                for targets in indexes
                for step in range(1, _NEAR + 1)
                for pair in zip(targets, targets[step:], strict=False)
            ],
            np.int64,
        ).reshape(-1, 2)
        listed = sparse.csr_array((np.ones(len(near)), (near[:, 0], near[:, 1])), (count, count))
        self._listed_near = (listed + listed.T).minimum(1).tocsr()

    def among(self, members: NDArray[np.int64]) -> NDArray[np.float32] | None:
        """Return what to add to the similarities of some documents, in whole numbers, or None if none is a file."""
        if not (folders := self.folders[members]).any():
            return None
        links, cited_by = self._links[members][:, members], self._cited_by[members]
        ties = (
            (_LINKED * (links + links.T).sqrt() + _LISTED_TOGETHER * (cited_by @ cited_by.T))
            .astype(np.float32)
            .toarray()
        )
        ties += (_LISTED_NEAR * self._listed_near[members][:, members]).astype(np.float32).toarray()
        ties += np.float32(_FOLDER) * ((folders[:, None] == folders) & (folders > 0))
        return np.asarray(np.rint(ties * _SCALE), np.float32)


def _unit_rows(matrix: Any) -> Any:
    from scipy import sparse

    return (sparse.diags_array(np.maximum(matrix.multiply(matrix).sum(1), 1e-9) ** -0.5) @ matrix).tocsr()
