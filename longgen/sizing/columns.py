"""One Arrow schema for rows from several files, in which every row keeps its own columns."""

import json
from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from longgen.core.errors import InputError
from longgen.sizing.sources import DataSource

_ROWS_AT_ONCE = 32


class Columns:
    """Builds the schema from each source's own schema, or else from the types of its values.

    `mixed` names the columns whose values share no type, as when one source has integer ids and another has strings.
    They are stored as text.
    """

    def __init__(self) -> None:
        self.mixed: set[str] = set()
        self._fields: dict[str, pa.Field] = {}
        self._metadata: list[Any] = []
        self._pending: list[Mapping[str, Any]] = []
        self._typed = False

    def begin(self, source: DataSource) -> None:
        """Start on a source, and merge in its schema if it has one."""
        self._flush()
        self._source = source
        schemas = source.arrow_schemas()
        self._typed = bool(schemas)
        self._metadata += [schema.metadata for schema in schemas] or [None]
        for schema in schemas:
            for field in schema:
                self._merge(field.with_nullable(True))

    def add(self, row: Mapping[str, Any]) -> None:
        """Take account of a row's types, unless its source has a schema."""
        if not self._typed:
            self._pending.append(row)
            if len(self._pending) >= _ROWS_AT_ONCE:
                self._flush()

    def _flush(self) -> None:
        for name in dict.fromkeys(name for row in self._pending for name in row):
            try:
                self._merge(pa.field(name, pa.array([row.get(name) for row in self._pending]).type))
            except (pa.ArrowException, OverflowError):
                self._make_text(name)
            except UnicodeEncodeError:
                raise InputError(
                    f"The column '{name}' of {self._source.label} holds text that is not valid Unicode "
                    "(half of a surrogate pair). Mend or remove it."
                ) from None
        self._pending = []

    def _merge(self, field: pa.Field) -> None:
        both = [pa.schema([self._fields.get(field.name, field)]), pa.schema([field])]
        try:
            self._fields[field.name] = pa.unify_schemas(both, promote_options="permissive").field(0)
        except pa.ArrowException:
            self._make_text(field.name)

    def _make_text(self, name: str) -> None:
        self.mixed.add(name)
        self._fields[name] = pa.field(name, pa.string())

    def schema(self) -> pa.Schema:
        """Return the schema. It keeps the `datasets` features, such as class names, if all sources agree on them."""
        self._flush()
        first = self._metadata[0]
        return pa.schema(self._fields.values(), first if all(m == first for m in self._metadata) else None)

    def stored(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Return a row that fits the schema: in a mixed column, any value that is not text becomes JSON."""
        as_json = {
            name: json.dumps(row[name], ensure_ascii=False, default=str)
            for name in self.mixed
            if not isinstance(row.get(name), str | None)
        }
        return {**row, **as_json}
