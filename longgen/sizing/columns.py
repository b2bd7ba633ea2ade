"""One Arrow schema for rows from several files, in which every row keeps its own columns."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from longgen.core.errors import InputError
from longgen.sizing.sources import Source

_ROWS_AT_ONCE = 32


def _conflict(name: str, source: Source, error: Exception) -> InputError:
    return InputError(
        f"The column '{name}' of {source.label} holds values that do not share a type with the others "
        f"({str(error)[:160]}). Rows keep their columns, so give it one type, or rename it in one dataset."
    )


class Columns:
    """A source's own schema where it has one, else the types of its values."""

    def __init__(self) -> None:
        self._fields: dict[str, pa.Field] = {}
        self._metadata: list[Any] = []
        self._pending: list[Mapping[str, Any]] = []
        self._typed = False

    def begin(self, source: Source) -> None:
        self._flush()
        self._source = source
        schemas = source.arrow_schemas()
        self._typed = bool(schemas)
        self._metadata += [schema.metadata for schema in schemas] or [None]
        for schema in schemas:
            for field in schema:
                self._merge(field.with_nullable(True))

    def add(self, row: Mapping[str, Any]) -> None:
        if not self._typed:
            self._pending.append(row)
            if len(self._pending) >= _ROWS_AT_ONCE:
                self._flush()

    def _flush(self) -> None:
        for name in dict.fromkeys(name for row in self._pending for name in row):
            try:
                self._merge(pa.field(name, pa.array([row.get(name) for row in self._pending]).type))
            except (pa.ArrowException, OverflowError, UnicodeEncodeError) as error:
                raise _conflict(name, self._source, error) from None
        self._pending = []

    def _merge(self, field: pa.Field) -> None:
        both = [pa.schema([self._fields.get(field.name, field)]), pa.schema([field])]
        try:
            self._fields[field.name] = pa.unify_schemas(both, promote_options="permissive").field(0)
        except pa.ArrowException as error:
            raise _conflict(field.name, self._source, error) from None

    def schema(self) -> pa.Schema:
        """It keeps the features that `datasets` stores, such as class names, where all sources agree."""
        self._flush()
        first = self._metadata[0]
        return pa.schema(self._fields.values(), first if all(m == first for m in self._metadata) else None)
