"""The first pass of indexing: reads and describes the files that the log of parts lacks, on an executor."""

import io
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import IO, Any, NamedTuple

import xxhash

from longgen.core.batches import in_batches
from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint
from longgen.index.building.entries import Described, Describer
from longgen.index.building.eval_set import EvalSet
from longgen.index.building.part_log import PartLog, make_frame
from longgen.models.tokens import Tokenizer
from longgen.reading.account import ReadingAccount
from longgen.reading.document_reader import DocumentReader, Item
from longgen.reading.files.listing import File
from longgen.reading.inputs import Input
from longgen.reading.options import CorpusOptions

_MB = 10**6

_JOB_BYTES = 1024**2
_ITEM_BYTES = 500
"""What a document costs besides its text, as bytes of text."""
_SENT_WHOLE = dict.fromkeys((".pdf", ".docx", ".pptx", ".epub", ".html", ".htm"), 32 * 1024**2)
"""Parsing these is most of the work, so workers are sent even large ones. Other large files are streamed here."""
_BYTES_PER_WORKER = 12 * 1024**2


class Meter:
    """Follows files as they are read, in stored bytes, which gives the time left even inside a compressed file.

    Unless it goes `by_size`, it counts documents. The size of a hub dataset is not known.
    """

    def __init__(self, advance: Callable[[float], object], by_size: bool) -> None:
        self._advance, self._by_size = advance, by_size
        self._stream: IO[bytes] | None = None
        self._start = self._end = self._shown = 0

    def passed(self, size: int) -> None:
        """Note a file that was read whole."""
        self._stream, self._end = None, self._end + size
        self.tick(1)

    def watch(self, file: File) -> File:
        """Return the next file, wrapped so that its read position is followed."""

        def opened() -> IO[bytes]:
            self._stream = file.open()
            return self._stream

        self._stream, self._start, self._end = None, self._end, self._end + file.size
        return replace(file, open=opened)

    def tick(self, documents: int) -> None:
        """Show the progress, after some more documents."""
        is_open = self._stream is not None and not self._stream.closed
        at = max(self._shown, self._start + self._stream.tell() if self._stream and is_open else self._end)
        self._advance((at - self._shown) / _MB if self._by_size else documents)
        self._shown = at


class CorpusFiles(NamedTuple):
    """A corpus's files, and where what they gave is kept.

    Attributes:
        inputs: Its entries.
        evals: The eval sets that its documents may not overlap.
        states: For each of `inputs`, something that changes when its documents could.
        identity: All else that the documents depend on.
        log: The log of parts, which the caller has locked.
    """

    inputs: Sequence[Input]
    evals: Sequence[Input]
    states: Sequence[object]
    identity: object
    log: Path


class CorpusPart(NamedTuple):
    """What is read, and kept in the log, as a whole: one file, or all the files of some entries of the corpus."""

    key: bytes
    entries: Sequence[int]
    file: File | None


def _list_parts(inputs: Sequence[Input], states: Sequence[object], settings: object) -> list[CorpusPart]:
    """Return a corpus's parts in the order of the index. A part's key changes whenever its documents could."""

    def key(*about: object) -> bytes:
        return bytes.fromhex(fingerprint([settings, sys.version_info[:2], about]))  # `marshal` may change with Python

    options = [(entry.source.model_dump(exclude={"weight"}), entry.name, entry.alone, entry.prefix) for entry in inputs]
    tables = [n for n, entry in enumerate(inputs) if entry.source.table]
    parts = []
    for n, entry in enumerate(inputs):
        if entry.source.table:
            continue
        # A thread's posts may lie in several files, and a cleaning function may remember what it has seen.
        if entry.files is None or entry.source.thread_field or entry.source.clean:
            parts.append(CorpusPart(key(options[n], states[n]), [n], None))
            continue
        shared = key(options[n])
        for file in entry.files:
            path = file.name.removeprefix(entry.prefix)
            about = (
                file.name,
                file.label,
                file.stamp,
                entry.folder_of(path) in entry.repositories,
                path in entry.ignored,
                file.name in entry.test_files,
            )
            parts.append(CorpusPart(xxhash.xxh3_128_digest(shared + ascii(about).encode()), [n], file))
    # Rows that join must fall on the same side, so all tables are read together.
    return parts + [CorpusPart(key([(options[n], states[n]) for n in tables]), tables, None)] * bool(tables)


class _Read(NamedTuple):
    """Some of a part's items. The last of them come with the part's account."""

    key: bytes
    items: list[Item]
    account: dict[str, Any] | None


@dataclass(frozen=True)
class _PartReader:
    """Turns files, and items that were read already, into frames for the log."""

    inputs: Sequence[Input]
    options: CorpusOptions
    describe: Describer

    def __call__(self, job: Sequence[CorpusPart | _Read]) -> list[bytes]:
        reads = [read for piece in job for read in (self.read(piece) if isinstance(piece, CorpusPart) else [piece])]
        described = iter(self.describe([item for read in reads for item in read.items]))
        return [
            make_frame(
                read.key, ([next(described) for _ in read.items], read.account), is_last=read.account is not None
            )
            for read in reads
        ]

    def read(self, part: CorpusPart, watch: Callable[[File], File] = lambda file: file) -> Iterator[_Read]:
        """Yield a part's items, about `_JOB_BYTES` at a time."""
        account = ReadingAccount(self.options.strict)
        entries = [self.inputs[n] for n in part.entries]
        files = [[part.file]] if part.file else [entry.files or [] for entry in entries]
        rules = self.options.redact
        reader = DocumentReader(account, self.options.holdout, read_credentials=not (rules and rules.secrets))
        items: list[Item] = []
        size = 0
        for item in reader.read(entries, [map(watch, listed) for listed in files]):
            items.append(item)
            if (size := size + len(item.text) + _ITEM_BYTES) >= _JOB_BYTES:
                yield _Read(part.key, items, None)
                items, size = [], 0
        yield _Read(part.key, items, account.plain())


def _in_memory(file: File) -> File:
    with file.open() as stream:
        sheets = {place: _in_memory(sheet) for place, sheet in file.style_sheets.items()}
        return replace(file, open=partial(io.BytesIO, stream.read()), style_sheets=sheets)


def _for_worker(file: File) -> File | None:
    """Return a file that a worker should read with its content in it, or None for one that is read here."""
    if not 0 < file.size <= _SENT_WHOLE.get(file.suffix, _JOB_BYTES):
        return None
    try:
        return _in_memory(file)
    except OSError:  # the reader will meet the same error, and say what it means
        return None


def _pieces(parts: Iterable[CorpusPart], reader: _PartReader, meter: Meter) -> Iterator[tuple[CorpusPart | _Read, int]]:
    """Yield the work for the parts, each piece with its size."""
    for part in parts:
        if part.file and (file := _for_worker(part.file)):
            yield part._replace(file=file), file.size + _ITEM_BYTES
            meter.passed(file.size)
            continue
        for read in reader.read(part, meter.watch):
            yield read, sum(len(item.text) + _ITEM_BYTES for item in read.items)
            meter.tick(len(read.items))


def describe_corpus(
    corpus: CorpusFiles, options: CorpusOptions, tokenizer: Tokenizer, account: ReadingAccount, executor: Executor
) -> Iterator[Described]:
    """Read the parts that the log lacks, then yield the items of all the parts in order, and add to `account`."""
    inputs, parts = corpus.inputs, _list_parts(corpus.inputs, corpus.states, corpus.identity)
    with PartLog(corpus.log) as log:
        if new := list({part.key: part for part in parts if part.key not in log}.values()):
            listed = [[part.file] if part.file else inputs[n].files for part in new for n in part.entries]
            size = None if None in listed else sum(file.size for files in listed for file in files or ())
            describe = Describer(options, tokenizer, EvalSet(corpus.evals))
            worker = _PartReader([entry.without_files() for entry in inputs], options, describe)
            with progress("Indexing", size / _MB if size else None, "MB" if size else "documents") as advance:
                pieces = _pieces(new, replace(worker, inputs=inputs), Meter(advance, by_size=bool(size)))
                jobs = ([piece for piece, _ in job] for job in in_batches(pieces, itemgetter(1), _JOB_BYTES))
                useful = math.inf if size is None else 1 + size / _BYTES_PER_WORKER
                for frame in chain.from_iterable(executor.run(worker, jobs, max_useful_workers=useful)):
                    log.append(frame)
        for items, part_account in (frame for part in parts for frame in log.read(part.key)):
            yield from items
            account.add(part_account or {})
        log.close_keeping([part.key for part in parts])
