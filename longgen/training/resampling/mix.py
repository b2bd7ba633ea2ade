"""`longgen mix`: blends datasets by their shares of the tokens, or of the loss."""

import json
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import mul
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from longgen.core.errors import InputError, check_counts, nearest
from longgen.core.progress import tracked
from longgen.core.units import parse_length
from longgen.storage.shards import CHAT_SCHEMA, TEXT_SCHEMA, TOKEN_FIELDS, batched
from longgen.training.buckets import Lengths, normalised, parse_share
from longgen.training.derived import DerivedDataset, check_columns_used, choose_tokenizer, open_derived, open_inputs
from longgen.training.examples.chats import Chat
from longgen.training.examples.encoding import Encoder, ids_and_labels
from longgen.training.examples.forms import Content, interpret
from longgen.training.examples.sources import DataSource, Example
from longgen.training.resampling.mixed_chats import MOST_SHAPES, ChatColumns, ChatShape, shape_of
from longgen.training.resampling.selection import check_size, largest_total, nearest_prefix, quotas
from longgen.training.spool import reordered

_SOURCE = pa.field("source", pa.string())
_MEASURES = ("tokens", "loss")
SCHEMAS = {
    "chat": CHAT_SCHEMA.append(_SOURCE),
    "text": TEXT_SCHEMA.append(_SOURCE),
    "tokenised": pa.schema(
        [*map(CHAT_SCHEMA.field, ("id", "task", "kind")), *TOKEN_FIELDS, CHAT_SCHEMA.field("n_tokens"), _SOURCE]
    ),
}

_CARD = """\
# Mixed dataset

Made by `longgen mix`: {rows:,} {form} rows and {tokens:,} tokens, of which {supervised_tokens:,} carry loss.
The `source` column names the dataset that a row came from, and `manifest.json` gives each one's share.

TRL cuts rows to 1,024 tokens unless told otherwise, so train with `SFTConfig(max_length=None)`.
"""


@dataclass(frozen=True)
class _SourceCounts:
    """Every usable row of one source. `forms` holds the forms that can store them all, and `shapes` its chats'."""

    numbers: Lengths
    lengths: Lengths
    supervised: Lengths
    eos_added: Lengths
    defused: Lengths
    forms: set[str]
    shapes: set[ChatShape]


def mix(
    sources: Mapping[str | Path, float | str] | Sequence[str],
    *,
    out: str | Path,
    tokenizer: str | Path | None = None,
    tokens: int | str | None = None,
    by: str = "tokens",
    seed: int = 0,
    repeat: bool = False,
    columns: str | Sequence[str] | None = None,
    chat_template: str | Path | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Shuffle the train splits of several datasets together, each at its share to within one row.

    Args:
        sources: Each dataset's location with its share, such as `0.25` or `25%`, as a mapping or as `DATA=SHARE`
            strings. Shares are scaled to add up to 1.
        out: The folder to write.
        tokenizer: The hub name or folder of the tokenizer. By default the one that a longgen dataset was made with.
        tokens: The size of the mix, such as `50M`. By default the largest that repeats no row.
        by: What the shares are of: all `tokens`, or those that carry `loss`. The size is in all tokens either way.
        seed: The seed for choosing and shuffling rows.
        repeat: Repeat the rows of a dataset that is too small for its share. This needs `tokens`.
        columns: The column of text, messages or ids, or the prompt's column and then the answer's. By default they are
            detected.
        chat_template: A Jinja file to use instead of the tokenizer's chat template.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete.

    Returns:
        A dict with the rows' `form` (`chat`, `text` or `tokenised`), `rows`, `tokens`, `supervised_tokens`, the same
        counts for each dataset under `sources`, `notes` and `out`.
    """
    given = _shares_by_path(sources)
    shares = [share for share in normalised(given.values()) if share]
    size = None if tokens is None else parse_length(tokens)
    check_counts({"--seed": seed}, least=0)
    if by not in _MEASURES:
        raise InputError(f"--by cannot be '{by}'. {nearest(by, _MEASURES)}")
    if repeat and size is None:
        raise InputError("--repeat needs a size to fill. Give --tokens.")
    inputs = open_inputs([path for path, share in given.items() if share], "train", columns)
    encoder = Encoder(choose_tokenizer(tokenizer, chat_template, inputs))
    config: dict[str, Any] = {"shares": list(map(float, shares)), "tokens": size, "seed": seed, "repeat": repeat}
    config |= {"columns": list(inputs[0].columns), "by": by}
    with open_derived(
        "mix", config, inputs, encoder.tokenizer, out, overwrite=overwrite, other_inputs=[chat_template]
    ) as new:
        return new.earlier_result() or _blend(new, encoder, shares, size, repeat, seed, by)


def _shares_by_path(sources: Mapping[str | Path, float | str] | Sequence[str]) -> dict[str | Path, Fraction]:
    if isinstance(sources, Mapping):
        return {path: parse_share(share, str(path)) for path, share in sources.items()}
    shares: dict[str | Path, Fraction] = {}
    for entry in sources:
        path, _, share = entry.rpartition("=")
        if not path:
            raise InputError(f"'{entry}' has no share. Write it as {entry}=0.3.")
        if path in shares:
            raise InputError(f"{path} is given twice. Give it once, with its whole share.")
        shares[path] = parse_share(share, path)
    return shares


def _blend(
    new: DerivedDataset,
    encoder: Encoder,
    shares: Sequence[Fraction],
    size: int | None,
    repeat: bool,
    seed: int,
    by: str,
) -> dict[str, Any]:
    inputs = new.sources
    counted = [_count_source(source, encoder) for source in inputs]
    check_columns_used(inputs)
    form = next(name for name in SCHEMAS if all(name in counts.forms for counts in counted))
    chats = ChatColumns({shape for counts in counted for shape in counts.shapes}, encoder)
    if form == "chat" and not chats.change_no_text():
        form = "tokenised"
    schema = chats.schema.append(_SOURCE) if form == "chat" else SCHEMAS[form]
    if form != "tokenised":  # the trainer adds the EOS, so shares are of what `n_tokens` counts
        counted = [replace(counts, lengths=counts.lengths - counts.eos_added) for counts in counted]
    of_tokens = _shares_of_tokens(counted, shares) if by == "loss" else shares
    largest = largest_total([int(counts.lengths.sum()) for counts in counted], of_tokens)
    rng, picks, report = np.random.default_rng(seed), [], dict[str, dict[str, Any]]()
    for source, counts, share, quota in zip(inputs, counted, shares, quotas(size or largest, of_tokens), strict=True):
        available = int(counts.lengths.sum())
        if not repeat and quota > available + counts.lengths.max():
            raise InputError(
                f"{source.label} has {available:,} tokens, and its share is {quota:,}. "
                f"Give --tokens {largest} or less, lower its share, or allow --repeat."
            )
        sizes = counts.supervised if by == "loss" else counts.lengths
        picks.append(pick := _pick(sizes, quota * int(sizes.sum()) // available, repeat, rng))
        report[source.label] = {
            "share": float(share),
            "quota": quota,
            "rows": len(pick),
            "tokens": int(counts.lengths[pick].sum()),
            "supervised_tokens": int(counts.supervised[pick].sum()),
            "available_tokens": available,
            "repeated": len(pick) - len(np.unique(pick)),
            "special_tokens_defused": int(counts.defused[pick].sum()),
            "held_out_splits": [name for name in source.splits if name != "train"],
            **source.account(),
        }
    firsts = np.cumsum([0, *(len(counts.numbers) for counts in counted)]).tolist()
    order = rng.permutation(np.concatenate([pick + first for pick, first in zip(picks, firsts, strict=False)]))

    def chosen_rows() -> Iterator[tuple[int, dict[str, Any]]]:
        for source, counts, rows, first in zip(inputs, counted, map(np.unique, picks), firsts, strict=False):
            for row, fields in zip(rows.tolist(), source.reread(counts.numbers[rows]), strict=False):
                example = Example(int(counts.numbers[row]), fields, *interpret(fields, source.columns))
                yield first + row, _row(example, source, encoder, form, chats)

    with reordered(chosen_rows(), order, new.writer.run.work) as shuffled:
        receipts = new.writer.write_split("train", schema, batched(_unique_ids(shuffled), schema))
    totals = {key: sum(part[key] for part in report.values()) for key in ("rows", "tokens", "supervised_tokens")}
    result = {
        "form": form,
        **totals,
        "sources": report,
        "notes": [note for source in inputs for note in source.notes()],
    }
    stats = {"train": {name: result[name] for name in ("tokens", "supervised_tokens")}}
    return new.finish(receipts, result, _CARD.format(**result), form=form, splits=stats)


def _shares_of_tokens(counted: Sequence[_SourceCounts], of_loss: Sequence[Fraction]) -> list[Fraction]:
    """Return the shares of all tokens that give some shares of those which carry loss."""
    per_loss = (Fraction(int(counts.lengths.sum()), int(counts.supervised.sum())) for counts in counted)
    return normalised(map(mul, of_loss, per_loss))


def _natural_form(content: Content, encoder: Encoder, shapes: set[ChatShape]) -> str:
    """Return the form in which TRL gives a row the same tokens and loss as `longgen pack`. Add a chat to `shapes`."""
    if isinstance(content, str):
        return "tokenised" if encoder.has_bos(content) else "text"
    if not isinstance(content, Chat) or len(shapes) > MOST_SHAPES or not (shape := shape_of(content, encoder)):
        return "tokenised"
    shapes.add(shape)
    return "chat"


def _count_source(source: DataSource, encoder: Encoder) -> _SourceCounts:
    table = array("q")
    forms, shapes = set(SCHEMAS), set[ChatShape]()
    for example, (marked, *changes) in tracked(source.read(encoder.encode_with_changes), f"Counting {source.name}"):
        table.extend((example.number, len(marked), int(np.count_nonzero(marked >= 0)), *changes))
        forms &= {_natural_form(example.content, encoder, shapes), "tokenised"}
    numbers, lengths, supervised, eos_added, defused = np.asarray(table).reshape(-1, 5).T
    return _SourceCounts(numbers, lengths, supervised, eos_added, defused, forms, shapes)


def _pick(lengths: Lengths, quota: int, repeat: bool, rng: np.random.Generator) -> Lengths:
    """Choose at least one row to meet a quota. No row is used again before all have been used."""
    copies, rest = divmod(quota, int(lengths.sum())) if repeat else (0, quota)
    check_size(copies * len(lengths))
    rows = rng.permutation(len(lengths))
    return np.concatenate([np.tile(rows, copies), rows[: max(nearest_prefix(lengths[rows], rest), not copies)]])


def _row(example: Example, source: DataSource, encoder: Encoder, form: str, chats: ChatColumns) -> dict[str, Any]:
    """Convert an example to the mix's form. A longgen row keeps its columns, and any other becomes `external`."""
    fields, content = example.fields, encoder.defused(example.content)
    ours = all(fields.get(name) for name in ("id", "task", "kind", "n_tokens")) and bool(source.manifest)
    row: dict[str, Any] = {"id": f"{source.name}:{example.id}", "task": source.name, "kind": "external"}
    if ours:
        row = {name: fields.get(name) for name in SCHEMAS[form].names}
    row["source"] = source.name
    if form == "tokenised":
        row["input_ids"], row["labels"] = ids_and_labels(encoder.encode(content))
        return {**row, "n_tokens": len(row["input_ids"])}
    row["n_tokens"] = encoder.count(content)
    if not ours:
        row |= {"target_tokens": row["n_tokens"], "doc_ids": [], "meta": json.dumps({"source": "external"})}
    if not isinstance(content, Chat):
        return {**row, "text": content}
    reply = content.messages[-1]
    if not ours:
        row |= {"answer": json.dumps(reply["content"]), "evidence": [], "answer_source": "reference"}
    elif content is not example.content:
        row["evidence"] = []  # another tokenizer's special tokens were defused, which moved the spans
    return {**row, **chats.row(content)}


def _unique_ids(rows: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    uses: dict[str, int] = {}
    for row in rows:
        given = row["id"]
        while row["id"] in uses:
            uses[given] += 1
            row["id"] = f"{given}#{uses[given]}"
        uses[row["id"]] = 1
        yield row
