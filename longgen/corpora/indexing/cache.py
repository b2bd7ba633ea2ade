"""Caches indexes between runs, and locks one while it is built."""

import json
import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from longgen.core.seeding import fingerprint
from longgen.corpora.indexing import store
from longgen.corpora.indexing.build import Skips, build_index
from longgen.corpora.options import CorpusOptions
from longgen.corpora.reading.inputs import Input, list_inputs
from longgen.corpora.reading.own_cleaning import CleaningFunction
from longgen.io import hub
from longgen.resources import cache_dir
from longgen.syntax.languages import GRAMMAR_PACKAGES
from longgen.tokens import Tokenizer

log = logging.getLogger(__name__)

_KEEP_SECONDS = 24 * 3600


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / store.SUMMARY).read_bytes())["sizes"]
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, KeyError):
        return False


def _state(entry: Input) -> object:
    if entry.files is None:
        return hub.revision(entry.source.path)
    return [(file.name, file.stamp) for file in entry.files], sorted(entry.ignored)


def ensure_index(options: CorpusOptions, tokenizer: Tokenizer) -> Path:
    """Return the folder of a finished index, building it first if needed.

    The folder's name is a digest of the files' state, and its parent's name is a digest of the options.
    """
    skips = Skips(options.strict)
    inputs = list_inputs(options.sources(), skips)
    evals = list_inputs(options.exclude, Skips(strict=True))
    settings = options.resolved(Path.cwd()).model_dump(exclude={"max_reuse", "repeat"})
    settings["paths"] = sorted(fingerprint(entry | {"weight": None}) for entry in settings["paths"])
    home = cache_dir("corpora", fingerprint([settings, tokenizer.fingerprint])).absolute()
    states = [_state(entry) for entry in [*inputs, *evals]]
    cleaners = [
        CleaningFunction(name).source() or os.urandom(8).hex()
        for name in sorted({e.source.clean for e in inputs if e.source.clean})
    ]
    libraries = [version(name) for name in ("sentencex", *GRAMMAR_PACKAGES)]
    folder = home / fingerprint([store.VERSION, libraries, cleaners, states, skips.listed])
    if None in states:  # the hub is unreachable, so fall back on the index that was used last
        earlier = (index.parent for index in home.glob(f"[!.]*/{store.SUMMARY}"))
        folder = max(earlier, key=os.path.getmtime, default=folder)
    if not _is_whole(folder):
        home.mkdir(parents=True, exist_ok=True)
        with _locked(home / ".lock"):
            if not _is_whole(folder):
                building = home / ".building"
                _clear(home, building, folder)
                building.mkdir()
                try:
                    build_index(building, inputs, evals, options, tokenizer, skips)
                    building.rename(folder)
                finally:
                    shutil.rmtree(building, ignore_errors=True)
    with suppress(OSError):  # a cache may be shared read-only
        os.utime(folder)
    return folder


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.warning("Waiting for another longgen process to index this corpus.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _clear(home: Path, *unfinished: Path) -> None:
    """Remove what a killed build left, and indexes of older files that no run has opened for a day."""
    for folder in home.iterdir():
        if folder in unfinished or (folder.is_dir() and time.time() - folder.stat().st_mtime > _KEEP_SECONDS):
            shutil.rmtree(folder, ignore_errors=True)
