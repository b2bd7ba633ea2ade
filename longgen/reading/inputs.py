"""The entries of a corpus, each with its files, in an order that does not depend on how they were given."""

import copy
import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import xxhash

from longgen.core.checksums import hash_of
from longgen.reading.files.limits import OnSkip
from longgen.reading.files.listing import File, list_files, public_url
from longgen.reading.files.locations import is_hub_name, is_url, local_root
from longgen.reading.files.splits import find_test_files, is_named_a_test
from longgen.reading.files.style_sheets import with_style_sheets
from longgen.reading.options import CorpusPath
from longgen.reading.repositories import git_ignored, is_repository


@dataclass(frozen=True)
class Input:
    """One entry of `corpus.paths` with its files, which are None for a hub dataset.

    `alone` means that the user named this one file, and not a folder or a glob.
    """

    source: CorpusPath
    files: list[File] | None
    alone: bool
    prefix: str = ""
    """What was put before each file's name to keep it apart from other entries' files."""
    test_files: frozenset[str] = frozenset()
    """The names of those of its files that are the user's own test or validation sets."""

    def is_test(self, file: File) -> bool:
        """Return whether one of its files, or one in its archives, is a test set. `held_out` overrides that."""
        is_packed = ".zip/" in file.name.lower() and is_named_a_test(file.name)
        return self.source.held_out is None and (file.name in self.test_files or is_packed)

    @cached_property
    def name(self) -> str:
        """The name of the entry's folder or file."""
        root = local_root(self.source.path)
        return Path(os.path.abspath(root) if root else public_url(self.source.path)).name

    def without_files(self) -> "Input":
        """Return a copy for a worker: it knows what the files say about the entry, but lists only a lone one."""
        other = copy.copy(self)
        known = {"name": self.name, "ignored": self.ignored, "repositories": self.repositories}
        vars(other).update(known, files=self.files if self.alone else [], _paths=[])
        return other

    def folder_of(self, path: str) -> str | None:
        """Return the collection that the file at a path within the entry is in, if collections go by folders."""
        if self.source.collection == "folder":
            return path.partition("/")[0] if "/" in path else self.source.name or "."
        return self.name if self.source.collection == "whole" else None

    @cached_property
    def _paths(self) -> list[str]:
        return [file.name.removeprefix(self.prefix) for file in self.files or []]

    @cached_property
    def ignored(self) -> set[str]:
        """The paths that a `.gitignore` matches, if collections go by folders. Only repositories leave them out."""
        root = local_root(self.source.path)
        return git_ignored(root, self._paths) if root and root.is_dir() and self.folder_of("") else set()

    @cached_property
    def repositories(self) -> set[str]:
        """Those of the collections by folder that are repositories."""
        paths = defaultdict(list)
        for path in self._paths:
            if path not in self.ignored:
                paths[self.folder_of(path)].append(path)
        return {folder for folder, members in paths.items() if folder and is_repository(members)}


def _digest(file: File) -> str:
    try:
        with file.open() as stream:
            return hash_of(stream, xxhash.xxh3_64())
    except OSError:  # it is reported when it is read
        return ""


def list_inputs(sources: Sequence[CorpusPath], on_skip: OnSkip) -> list[Input]:
    """List each entry's files. A file that several entries match is kept only in the entry with the fewest files."""
    inputs = []
    for source in sources:
        if is_hub_name(source.path):
            inputs.append(Input(source, None, True))
            continue
        root = local_root(source.path)
        files = list_files(source.path, source.split, on_skip)
        files = files if is_url(source.path) else with_style_sheets(files)
        alone = len(files) == 1 and (root is None or root.is_file())
        prefix = ""
        if len(sources) > 1 and not alone:  # the folder's name keeps its files apart from the others'
            prefix = f"{Path(os.path.abspath(root) if root else public_url(source.path)).name}/"
            files = [replace(file, name=prefix + file.name) for file in files]
        inputs.append(Input(source, files, alone, prefix))

    def names(entry: Input) -> list[str]:
        return [entry.source.path] if entry.files is None else [file.name for file in entry.files]

    def rank(entry: Input) -> tuple[object, ...]:
        twins = len(inputs) > 1 and listings[tuple(names(entry))] > 1
        contents = [_digest(file) for file in entry.files or []] if twins else []
        return len(names(entry)), names(entry), contents, entry.source.model_dump_json(exclude={"path"})

    listings = Counter(tuple(names(entry)) for entry in inputs)
    seen: set[str] = set()
    ordered = []
    for entry in sorted(inputs, key=rank):
        if entry.files is not None:
            places = {f.label if is_url(f.label) else os.path.abspath(f.label): f for f in entry.files}
            entry = replace(entry, files=[file for place, file in places.items() if place not in seen])
            seen |= set(places)
        ordered.append(entry)
    tests = find_test_files([file.label for entry in ordered for file in entry.files or []])
    return [
        replace(entry, test_files=frozenset(file.name for file in entry.files or [] if file.label in tests))
        for entry in ordered
    ]
