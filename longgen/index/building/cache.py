"""Caches indexes between runs, notices a damaged one, and locks one while it is built."""

import logging
import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from longgen.core.executors import Executor
from longgen.core.resources import cache_dir
from longgen.core.seeding import fingerprint
from longgen.index import store
from longgen.models.tokens import Tokenizer
from longgen.reading.account import ReadingAccount
from longgen.reading.files.locations import hub_revision
from longgen.reading.inputs import Input, list_inputs
from longgen.reading.options import CorpusOptions
from longgen.reading.postprocessing import CleaningFunction
from longgen.reading.syntax.languages import GRAMMAR_PACKAGES

log = logging.getLogger(__name__)

_KEEP_SECONDS = 24 * 3600
_MASKING_PACKAGES = ("kingfisher-secret-scanner", "phonenumberslite", "python-stdnum")


def _state(entry: Input) -> object:
    """Return something that changes when an entry's documents could, or None if the hub cannot be asked."""
    if entry.files is None:
        state: object = hub_revision(entry.source.path)
    else:
        state = [(file.name, file.stamp) for file in entry.files], sorted(entry.ignored), sorted(entry.test_files)
    if state is None or not entry.source.clean:
        return state
    return state, CleaningFunction(entry.source.clean).source() or os.urandom(8).hex()


@cache
def _libraries() -> list[str]:
    return [version(name) for name in ("sentencex", *_MASKING_PACKAGES, *GRAMMAR_PACKAGES)]


def _part_log(options: CorpusOptions, settings: object) -> Path:
    """Return the log of parts for a corpus. Lists of files in the same folders share one, so that a list can grow."""
    paths = [source.path for source in options.resolved(Path.cwd()).sources()]
    folders = sorted({os.path.dirname(path) if os.path.isfile(path) else path for path in paths})
    return cache_dir("parts", f"{fingerprint([settings, folders])}.log").absolute()


def ensure_index(options: CorpusOptions, tokenizer: Tokenizer, executor: Executor) -> Path:
    """Return the folder of a finished and sound index, building it first if needed.

    The folder's name is a digest of the files' state, and its parent's name is a digest of the options.
    """
    account = ReadingAccount(options.strict)
    inputs, evals = (
        list_inputs(options.sources(), account.skip),
        list_inputs(options.exclude, ReadingAccount(True).skip),
    )
    settings: dict[str, Any] = options.resolved(Path.cwd()).model_dump(exclude={"max_reuse", "repeat"})
    paths = sorted(fingerprint(entry | {"weight": None}) for entry in settings.pop("paths"))
    settings["tokenizer"] = tokenizer.fingerprint
    home = cache_dir("corpora", fingerprint([settings, paths])).absolute()
    states = [_state(entry) for entry in [*inputs, *evals]]
    folder = home / fingerprint([store.VERSION, _libraries(), states, account.skipped])
    if None in states:  # the hub is unreachable, so fall back on the index that was used last
        earlier = (index.parent for index in home.glob(f"[!.]*/{store.SUMMARY}"))
        folder = max(earlier, key=os.path.getmtime, default=folder)
        states = [state or os.urandom(8).hex() for state in states]
    if store.damaged_file(folder):
        with store.locked(home / ".lock"):
            if damaged := store.damaged_file(folder):
                from longgen.index.building.build import build_index  # the readers are slow to import
                from longgen.index.building.first_pass import CorpusFiles

                if folder.exists():
                    log.warning("%s is damaged, so the corpus is indexed again.", folder / damaged)
                identity = [store.VERSION, _libraries(), settings, states[len(inputs) :]]
                files = CorpusFiles(inputs, evals, states, identity, _part_log(options, settings))
                with _building(home, folder) as building, store.locked(files.log.with_suffix(".lock")):
                    build_index(building, files, options, tokenizer, account, executor)
    with suppress(OSError):  # a cache may be shared read-only
        os.utime(folder)
    return folder


@contextmanager
def _building(home: Path, folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which becomes `folder` if the block ends well."""
    building = home / ".building"
    _clear(home, [building, folder])
    building.mkdir()
    try:
        yield building
        building.rename(folder)
    finally:
        shutil.rmtree(building, ignore_errors=True)


def _clear(home: Path, unfinished: Sequence[Path]) -> None:
    """Remove what a killed build left, and indexes of older files that no run has opened for a day."""
    for folder in home.iterdir():
        if folder in unfinished or (folder.is_dir() and time.time() - folder.stat().st_mtime > _KEEP_SECONDS):
            shutil.rmtree(folder, ignore_errors=True)
