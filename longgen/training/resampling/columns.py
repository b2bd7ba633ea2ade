"""One Arrow schema for rows from several files, in which every row keeps its own columns."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pyarrow as pa

from longgen.storage.shards import batched
from longgen.training.examples.sources import DataSource

_ROWS_AT_ONCE = 32
_TOOL_KEYS = {"tool_calls", "function_call", "function", "parameters", "input"}
_JSON_LIST = pa.list_(pa.json_())


def _has_tools(value: Any) -> bool:
    """Return whether a value is a list of turns with tool calls, or of tools, whose keys differ from row to row."""
    items = [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
    return any(item.get(key) for item in items for key in _TOOL_KEYS) or any(
        _has_tools(item.get("content")) for item in items
    )


def _as_json(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


class Columns:
    """Builds the schema from each source's own schema, or else from the types of its values.

    `mixed` names the columns whose values share no type, as when one source has integer ids and another has strings.
    They are stored as text. Turns with tool calls, and tools, are stored as JSON items, since an Arrow struct would
    give every call the arguments of all the others.
    """

    def __init__(self) -> None:
        self.mixed: set[str] = set()
        self._with_tools: set[str] = set()
        self._not_lists: set[str] = set()
        self._fields: dict[str, pa.Field] = {}
        self._metadata: list[Any] = []
        self._pending: list[Mapping[str, Any]] = []
        self._typed = False

    def begin(self, source: DataSource) -> None:
        """Start on a source, and merge in its schema if it has one."""
        self._flush()
        schemas = source.arrow_schemas()
        self._typed = bool(schemas)
        self._metadata += [schema.metadata for schema in schemas] or [None]
        for schema in schemas:
            for field in schema:
                self._with_tools.update([field.name] if field.type == _JSON_LIST else ())
                self._merge(field.with_nullable(True))

    def add(self, row: Mapping[str, Any]) -> None:
        """Take account of a row's types, unless its source has a schema."""
        self._not_lists.update(name for name, value in row.items() if not isinstance(value, list | None))
        if not self._typed:
            self._with_tools.update(name for name, value in row.items() if _has_tools(value))
            self._pending.append(row)
            if len(self._pending) >= _ROWS_AT_ONCE:
                self._flush()

    def _flush(self) -> None:
        for name in dict.fromkeys(name for row in self._pending for name in row):
            try:
                self._merge(pa.field(name, pa.array([row.get(name) for row in self._pending]).type))
            except (pa.ArrowException, OverflowError):
                self._make_text(name)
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
        self._with_tools -= self._not_lists
        self.mixed -= self._with_tools
        self._fields |= {name: pa.field(name, _JSON_LIST) for name in self._with_tools}
        first = self._metadata[0]
        return pa.schema(self._fields.values(), first if all(m == first for m in self._metadata) else None)

    def batches(self, rows: Iterable[Mapping[str, Any]], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        """Yield rows as record batches of the `schema`."""
        if not self._with_tools:
            return batched(map(self._stored, rows), schema)
        as_text = [
            field.with_type(pa.list_(pa.string())) if field.name in self._with_tools else field for field in schema
        ]
        return (batch.cast(schema) for batch in batched(map(self._stored, rows), pa.schema(as_text)))

    def _stored(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Return a row that fits the schema: in a mixed column, any value that is not text becomes JSON."""
        mixed = {name: _as_json(row[name]) for name in self.mixed if row.get(name) is not None}
        items = {name: list(map(_as_json, row[name])) for name in self._with_tools if row.get(name) is not None}
        return {**row, **mixed, **items}
