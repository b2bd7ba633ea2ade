"""Reads a corpus's files as a stream of documents and questions."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import Any

from longgen.core.documents import DocumentType
from longgen.core.errors import InputError
from longgen.core.seeding import stable_hash
from longgen.reading.account import ReadingAccount
from longgen.reading.agent_runs import has_tool_calls, write_log
from longgen.reading.cleaning import normalise, one_line, without_embedded_files
from longgen.reading.dates import ParsedDate, parse_date
from longgen.reading.fields import (
    MAIL_NAMES,
    AmbiguousField,
    FieldMap,
    as_label,
    as_text,
    field_names,
    first_of,
    lookup,
    map_fields,
    short_fields,
    unused_field,
)
from longgen.reading.files.archives import read_each
from longgen.reading.files.field_names import Fields, fold_name
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import MIB, Skip, Unreadable
from longgen.reading.files.listing import File
from longgen.reading.files.records import read_hub, read_rows, record_format
from longgen.reading.files.splits import is_test_split
from longgen.reading.files.spreadsheets import read_sheets, sheet_label
from longgen.reading.formats import mail, read_document
from longgen.reading.inputs import Input
from longgen.reading.links import addresses_in, imports_of, links_to
from longgen.reading.masking.credentials import is_credential_file
from longgen.reading.postprocessing import Finisher, check_held_out
from longgen.reading.qa_records import AskedQuestion, holds_questions, read_question
from longgen.reading.read_document import ReadDocument
from longgen.reading.repositories import is_data, is_site_asset, left_out_by_path, left_out_by_text, read_code
from longgen.reading.syntax.languages import is_code
from longgen.reading.tables.blocks import Tables
from longgen.reading.threads import Threads
from longgen.reading.titles import find_title

Item = ReadDocument | AskedQuestion

_NAMED_FIELDS = (
    "id_field",
    "title_field",
    "date_field",
    "author_field",
    "summary_field",
    "group_by",
    "collection",
    "version_of",
    "thread_field",
    "label_field",
)
_PATH_FIELDS = ("path", "file_path", "filename")
_FILE_FIELDS = FieldMap(("text",), None, "title", "date", "author", None)
_MAIL_FIELDS = FieldMap(("text",), None, "subject", "date", "from", None)


def _label(value: Any) -> str | None:
    return None if value is None else one_line(as_label(value) or "") or None


def _peek(rows: NumberedRecords) -> tuple[list[Fields], NumberedRecords]:
    """Return a file's first rows, and an iterator over all its rows. An early read error is deferred to that."""
    first: list[tuple[int, Fields]] = []
    size = 0
    try:
        for line, row in rows:
            first.append((line, row))
            size += sum(len(value) for value in row.values() if isinstance(value, str))
            if len(first) == 500 or size > 16 * MIB:
                break
    except (Unreadable, OSError, EOFError) as error:
        rows = _failing(error)
    return [row for _, row in first], chain(first, rows)


def _failing(error: Exception) -> NumberedRecords:
    yield from ()
    raise error


def _as_code(document: ReadDocument, path: str) -> ReadDocument:
    return replace(document, title=path, path=path, type="code", links=imports_of(document.text, path))


def _as_page(document: ReadDocument, fields: Fields) -> ReadDocument:
    """Return a file of prose with its links to other files."""
    path = document.path or ""
    addresses = fields["hrefs"] if "next_href" in fields else addresses_in(document.text)
    following = links_to(fields.get("next_href") or (), path)
    own_type: DocumentType = "labelled" if document.label else "prose"
    return replace(document, type=own_type, links=links_to(addresses, path), next_page=next(iter(following), None))


def check_options(inputs: Sequence[Input], account: ReadingAccount) -> None:
    """Once a whole corpus is read, raise `InputError` if an option names a field or a collection that it lacks."""
    for entry in inputs if account.counts["read"] else []:
        for option in () if entry.source.table else _NAMED_FIELDS:
            if (name := getattr(entry.source, option)) and (option, name) not in account.found_fields:
                special = {"group_by": {"folder"}, "collection": {"folder", "whole"}}.get(option, set())
                raise unused_field(option, name, sorted(account.field_names | special))
        check_held_out(entry.source, account.collections)


class DocumentReader:
    """Reads documents, which come out normalised and not empty, though their ids may still clash.

    Args:
        account: Takes what is counted and skipped.
        holdout: The share of collections and of tables' rows to hold out.
        read_credentials: Read key and credential files too.
    """

    def __init__(self, account: ReadingAccount, holdout: float = 0, *, read_credentials: bool = False) -> None:
        self._account, self._skip, self._read_credentials = account, account.skip, read_credentials
        self._is_test = False
        self._finisher, self._tables = Finisher(account, holdout), Tables(holdout, account.skip)
        self._paragraphs: set[int] = set()

    def read(self, inputs: Sequence[Input], files: Sequence[Iterable[File]] | None = None) -> Iterator[Item]:
        """Yield the inputs' documents and questions. `files` says which of each one's files to read, if not all."""
        finish = self._finisher.finish
        with closing(self._tables):
            for entry, entry_files in zip(inputs, files or [entry.files or [] for entry in inputs], strict=True):
                for item in self._read_entry(entry, entry_files):
                    yield from [item] if isinstance(item, AskedQuestion) else finish(item, entry.source)
            for source, block in self._tables.documents():
                yield from finish(block, source)
        self._account.tables += self._tables.summary()

    def _read_entry(self, entry: Input, files: Iterable[File]) -> Iterator[Item]:
        with closing(Threads()) as self._threads:
            self._entry, self._source = entry, entry.source
            self._named_fields = [option for option in _NAMED_FIELDS if getattr(entry.source, option)]
            if entry.files is None:
                name, self._is_test = self._source.path, False
                yield from self._records(name, name, read_hub(name, self._source.subset, self._source.split))
            for file in files:
                if reason := self._left_out(file.name.removeprefix(entry.prefix)):
                    self._account.left_out[reason] += 1
                elif file.size or not self._is_code(file):  # an empty `__init__.py` is no fault
                    yield from read_each(file, self._file, self._skip)
            yield from self._threads.documents()

    def _left_out(self, path: str) -> str | None:
        """Return why a file is not read, if its path and its place in a repository or a book are reason enough."""
        folder = self._entry.folder_of(path)
        if self._source.keep_generated:
            return None
        if folder in self._entry.repositories:
            return left_out_by_path(path) or (
                "ignored" if path in self._entry.ignored else "data" if is_data(path) else None
            )
        if is_site_asset(path) or (folder and path.lower().endswith((".css", ".js"))):  # they come with web pages
            return "assets"
        return left_out_by_path(path) if is_code(path) else None

    def _is_code(self, file: File) -> bool:
        path = file.name.removeprefix(self._entry.prefix)
        return is_code(path) or self._entry.folder_of(path) in self._entry.repositories

    def _file(self, file: File) -> Iterator[Item]:
        encoding, path = self._source.encoding, file.name.removeprefix(self._entry.prefix)
        if is_credential_file(path) and not self._read_credentials:
            self._account.credential_files.append(file.name)
            return
        self._is_test = not self._is_code(file) and self._entry.is_test(file)
        self._account.test_files += [file.name] * self._is_test
        if self._is_code(file):
            text, reason = read_code(file, path, self._source)
            self._account.left_out.update([reason] if reason else [])
            if text and not reason:
                yield from self._mapped(file.name, file.label, iter([(0, {"text": text})]), _FILE_FIELDS, code=True)
        elif (file_format := record_format(file)) == "workbook" and self._source.table:
            for sheet, records in read_sheets(file, self._skip):
                self._tables.add(path, sheet, sheet_label(file, sheet), self._source, records, is_test=self._is_test)
        elif file_format:
            yield from self._records(file.name, file.label, read_rows(file, file_format, encoding, self._skip))
        elif file.suffix in mail.SUFFIXES or file.name.lower().rpartition("/")[2] == "mbox":
            self._account.field_names.update(MAIL_NAMES)
            yield from self._mapped(file.name, file.label, mail.read_mail(file, self._skip), _MAIL_FIELDS)
        else:
            fields = read_document(file, encoding)
            if file.suffix == ".pdf" and fields["unread"]:
                self._skip(Skip(file.label, None, fields["unread"]))
            named = {role: getattr(self._source, f"{role}_field") for role in ("id", "title", "date", "author")}
            present = {role: name for role, name in named.items() if lookup(fields, name) is not None}
            mapping = replace(_FILE_FIELDS, date_order=self._source.date_order, **present)
            self._account.field_names.update(fields.keys() - {"hrefs", "next_href"})
            yield from self._mapped(file.name, file.label, iter([(0, fields)]), mapping)
        self._account.warnings += [Skip(file.label, None, reason) for reason in sorted(file.warnings)]
        self._account.hidden += [(file.label, sum(file.hidden))] if any(file.hidden) else []
        self._account.guessed += [(guess, file.label) for guess in sorted(file.guesses)]

    def _records(self, name: str, label: str, rows: NumberedRecords) -> Iterator[Item]:
        if self._source.table:
            self._tables.add(
                name.removeprefix(self._entry.prefix), None, label, self._source, rows, is_test=self._is_test
            )
            return
        sample, rows = _peek(rows)
        if not sample:
            yield from self._mapped(name, label, rows, _FILE_FIELDS)
            return
        self._account.field_names.update(field_names(sample)[:60])
        named_text = any(lookup(row, field) is not None for row in sample for field in self._text_fields())
        if holds_questions(sample) and not named_text:
            yield from self._questions(name, label, rows)
            return
        try:
            mapping = map_fields(sample, self._source)
        except AmbiguousField as error:
            if self._entry.alone and label in [file.label for file in self._entry.files or []] + [name]:
                raise InputError(f"{label}: {error}{'' if str(error).endswith('?') else '.'}") from None
            raise
        are_logs = len(mapping.text) == 1 and any(has_tool_calls(lookup(row, mapping.text[0])) for row in sample)
        yield from self._mapped(name, label, rows, replace(mapping, are_logs=are_logs))

    def _text_fields(self) -> list[str]:
        fields = self._source.text_field
        return [fields] if isinstance(fields, str) else fields or []

    def _questions(self, name: str, label: str, rows: NumberedRecords) -> Iterator[Item]:
        for line, row in rows:
            group, is_test = _label(self._named(row, "group_by")), self._is_test_record(short_fields(row, set()))
            for item in read_question(row, f"{name}#{line}"):
                if isinstance(item, AskedQuestion):
                    if item.text:
                        yield replace(item, is_test=is_test)
                    else:
                        self._skip(Skip(label, line, "the row has no question"))
                elif (key := stable_hash(f"{item.id} {is_test}")) not in self._paragraphs:
                    self._paragraphs.add(key)
                    self._account.counts["read"] += 1
                    path = name.removeprefix(self._entry.prefix)
                    yield ReadDocument(
                        item.id,
                        item.text,
                        item.title,
                        group=group,
                        source=self._source.name,
                        path=path,
                        held_out=is_test or None,
                        is_paragraph=True,
                        is_test=is_test,
                    )

    def _is_test_record(self, fields: Mapping[str, str]) -> bool:
        """Return whether a record is in a test file, or its field `split` says that it is for testing."""
        is_marked = self._source.follows_split_field and is_test_split(fields.get("split") or fields.get("Split"))
        self._account.counts["test_records"] += is_marked
        return self._is_test or is_marked

    def _named(self, row: Fields, option: str) -> Any:
        """Return the value of the field that an option names."""
        name = getattr(self._source, option)
        value = lookup(row, name)
        if value is not None:
            self._account.found_fields.add((option, name))
        return value

    def _mapped(
        self, name: str, label: str, rows: NumberedRecords, mapping: FieldMap, *, code: bool = False
    ) -> Iterator[ReadDocument]:
        """Yield a document for each record, using a field mapping. Line 0 means a whole file."""
        path = name.removeprefix(self._entry.prefix)
        used = (*mapping.text, mapping.id, mapping.title, mapping.date, mapping.author, self._source.summary_field)
        mapped = {fold_name(field) for field in used if field}
        for number, (line, row) in enumerate(rows, 1):
            if len(mapping.text) == 1:
                text = normalise(as_text(lookup(row, mapping.text[0])))
            else:
                values = (lookup(row, field) for field in mapping.text)
                text = "\n\n".join(filter(None, (normalise(as_text(v) or as_label(v) or "") for v in values)))
            text = text if code and is_code(path) else without_embedded_files(text)
            if not text:
                empty = f"no text in {' or '.join(map(repr, mapping.text))}" if line else "the file has no text"
                self._skip(Skip(label, line or None, empty))
                continue
            named = dict.fromkeys(_NAMED_FIELDS) | {option: self._named(row, option) for option in self._named_fields}
            if self._source.group_by == "folder" and named["group_by"] is None:
                named["group_by"] = posixpath.dirname(name) or "."
                self._account.found_fields.add(("group_by", "folder"))
            if named["collection"] is None and (folder := self._entry.folder_of(path)):
                named["collection"] = folder
                self._account.found_fields.add(("collection", self._source.collection or ""))
            thread = _label(named["thread_field"])
            when = self._date(lookup(row, mapping.date), mapping, Skip(label, line, "") if thread else None)
            is_test = self._is_test_record(metadata := short_fields(row, mapped))
            document = ReadDocument(
                _label(lookup(row, mapping.id)) or (f"{name}#{number}" if line else name),
                text,
                _label(lookup(row, mapping.title)),
                when and when.day,
                _label(lookup(row, mapping.author)),
                _label(named["group_by"]),
                None if named["summary_field"] is None else normalise(as_text(named["summary_field"])) or None,
                self._source.name,
                path,
                _label(named["version_of"]) or _label(named["collection"]),
                metadata,
                bool(_label(named["version_of"])),
                label=_label(named["label_field"]),
                held_out=is_test or None,
                is_test=is_test,
            )
            self._account.counts["read"] += 1
            if thread:
                self._threads.add(thread, when and when.seconds, document)
            elif typed := self._typed(document, row, mapping, code) if line or code else _as_page(document, row):
                is_given = mapping is _MAIL_FIELDS or (typed.title and (line or self._source.title_field))
                if typed.type == "prose" and not (is_given or typed.is_revision):
                    typed = replace(typed, title=find_title(text, typed.title), can_retitle=True)
                yield typed

    def _typed(self, document: ReadDocument, row: Fields, mapping: FieldMap, is_file: bool) -> ReadDocument | None:
        """Return a file of code or a record as what it is: code, a log, a labelled item or prose."""
        if is_file:
            folder = f"{self._entry.name}/" if self._source.collection == "whole" and not self._entry.alone else ""
            return _as_code(document, f"{folder}{document.path}")
        if document.label:
            return replace(document, type="labelled")
        if is_code(path := _label(first_of(row, _PATH_FIELDS)) or "") and not document.is_revision:
            reason = left_out_by_path(path) or left_out_by_text(document.text, path)
            if reason and not self._source.keep_generated:
                self._account.left_out[reason] += 1
                return None
            return _as_code(document, path)
        messages = lookup(row, mapping.text[0])
        if len(mapping.text) == 1 and (mapping.are_logs or has_tool_calls(messages)) and (log := write_log(messages)):
            # Its side follows the text that it has as a plain chat. A system prompt would make all runs look alike.
            compared = write_log(messages, with_system=False)
            return replace(document, text=log, type="log", side_text=document.text, compared_text=compared)
        return document

    def _date(self, value: Any, mapping: FieldMap, in_thread: Skip | None) -> ParsedDate | None:
        if (written := as_label(value)) is None:
            return None
        when = parse_date(written, mapping.date_order)
        if when is None and in_thread:
            reason = f"the date '{written}' is unclear, and a thread is put in order by it"
            raise InputError(f"{replace(in_thread, reason=reason)}. Set date_order, or write it as 2024-01-31.")
        self._account.counts["unclear_dates"] += when is None
        return when
