"""Reading saved predictions, and the results folder that `longgen eval` writes."""

import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xxhash

from longgen.core.checksums import is_intact
from longgen.core.errors import InputError
from longgen.core.rows import Row
from longgen.core.seeding import fingerprint
from longgen.reading.files.own_output import PREDICTIONS, RESULTS, local_reader, read_object
from longgen.reading.files.records import Record, read_records

log = logging.getLogger(__name__)

RESULTS_VERSION = 1
PREDICTIONS_CHECKSUM = "predictions_checksum"

_COLUMNS = {"id": ("id", "index"), "prediction": ("prediction", "pred", "response", "reply", "output")}


@dataclass(frozen=True, slots=True)
class Prediction:
    """A model's reply to one row. `error` says why there is none, and `detail` what the server said.

    `prompt_hash` identifies the prompt, and `outputs`, in RULER's predictions, the gold. `verdicts` has a judge's
    verdicts for each question, of which one that code scores has none.
    """

    text: str
    finish_reason: str | None = None
    error: str | None = None
    prompt_hash: str | None = None
    outputs: tuple[str, ...] | None = None
    detail: str = ""
    verdicts: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class Predictions:
    """One run's predictions.

    Attributes:
        by_id: Each row's samples, of which most runs have one. A null prediction is None.
        split: The split, if the source names it.
        no_context: Whether the documents were left out of the prompts, if the source says so.
        indexed: Whether `by_id` has the rows' places in the split for keys, as RULER gives them, and not their ids.
    """

    source: str
    name: str
    by_id: dict[str, list[Prediction | None]]
    split: str | None = None
    no_context: bool | None = None
    indexed: bool = False


def prompt_hash(row: Row) -> str:
    """Return a hash of a row's prompt. Ids are not enough, since two datasets with one seed have the same ids."""
    return "h" + fingerprint(row.prompt)[:15]


def _text(value: Any, where: str) -> str | None:
    """Return a prediction as text. Other tools save a chat message or a list of one reply, so those are accepted."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return None if value != value else str(value)  # pandas writes a missing value as NaN
    if isinstance(value, list) and len(value) == 1:
        return _text(value[0], where)
    if isinstance(value, dict) and value.get("role", "assistant") == "assistant" and "content" in value:
        return _text(value["content"], where)
    raise InputError(f"{where}: the prediction is {json.dumps(value, default=str)[:60]}. Give one reply, as text.")


def _read(record: Record, where: str) -> tuple[str, bool, Prediction | None]:
    """Return a line's id or else its index, whether that is an index, and its prediction."""
    fields = {name.strip().lower(): value for name, value in record.fields.items()}
    found = {}
    for wanted, names in _COLUMNS.items():
        given = [name for name in names if name in fields]
        if not given or (len(given) > 1 and wanted not in given):
            raise InputError(
                f"{where} has no '{wanted}'; its fields are {', '.join(record.fields) or 'none'}. "
                'Write each line as {"id": "...", "prediction": "..."}.'
            )
        found[wanted] = fields[given[0]]
    row_id, text = "" if found["id"] is None else str(found["id"]).strip(), _text(found["prediction"], where)
    if indexed := "id" not in fields:
        if not re.fullmatch(r"[0-9]{1,18}", row_id):
            raise InputError(f"{where} has the index '{row_id[:40]}'. Give the row's `id`, or its place from 0.")
        row_id = str(int(row_id))
    if not row_id:
        raise InputError(f"{where} has an empty id. Give the row's `id` from the dataset.")
    finish, error, digest = (
        str(fields.get(name) or "").strip().lower() or None for name in ("finish_reason", "error", "prompt_hash")
    )
    if text:  # another tool's `error` column may hold anything, such as "none"
        error = None
    detail = str(fields.get("detail") or fields["error"]) if error else ""
    outputs = tuple(map(str, fields["outputs"])) if isinstance(fields.get("outputs"), list) else None
    answers = fields["answers"] if digest and isinstance(fields.get("answers"), list) else []
    verdicts = [answer.get("verdicts") or () for answer in answers if isinstance(answer, dict)]
    prediction = Prediction(text or "", finish, error, digest, outputs, detail, verdicts)
    return row_id, indexed, None if text is None and not error else prediction


def lines_checksum(file: Path) -> str:
    """Return a checksum of a file's lines, whatever their endings."""
    digest = xxhash.xxh3_128()
    with file.open("rb") as lines:
        for line in lines:
            digest.update(line.removeprefix(b"\xef\xbb\xbf").strip())
    return digest.hexdigest()


def _warn_if_changed(predictions: Path) -> None:
    """Name a file of a results folder that is not as `eval` wrote it. Its owner may have meant that, so it is read."""
    saved = read_object(local_reader(predictions.parent), RESULTS)
    warning = "%s has changed since `eval` wrote it. Unless you edited it, it is damaged: repeat `eval`."
    if not is_intact(saved):
        log.warning(warning, predictions.with_name(RESULTS))
    elif PREDICTIONS_CHECKSUM in saved and saved[PREDICTIONS_CHECKSUM] != lines_checksum(predictions):
        log.warning(warning, predictions)


def _run_of(folder: Path) -> tuple[str, str, bool]:
    """Return the name and split of the run in a results folder, and whether it left the documents out."""
    file = folder / RESULTS
    if not file.is_file():
        raise InputError(
            f"{folder} has no {RESULTS}. Give a predictions file, or the folder of a finished `longgen eval`; "
            "if one was interrupted there, repeat its command."
        )
    try:
        saved = json.loads(file.read_text("utf-8-sig"))
        newer, name, split = saved["format_version"] > RESULTS_VERSION, str(saved["name"]), str(saved["split"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{file} is not a longgen result ({error!r}). Repeat `longgen eval`.") from None
    if newer:
        raise InputError(f"{file} has format version {saved['format_version']}. Upgrade longgen to read it.")
    return name, split, bool(saved.get("no_context"))


def read_predictions(source: str | Path) -> Predictions:
    """Read a file of `id` and `prediction` (JSONL, JSON, CSV or Parquet), or a results folder.

    RULER's `index` may stand for the id. An id may be on several lines only if each has its own `sample` number.
    """
    file = Path(source).expanduser()
    if not file.exists():
        raise InputError(f"{source} does not exist. Give a predictions file, or the folder of a `longgen eval`.")
    name, split, no_context = file.name.rsplit(".", 1)[0], None, None
    if file.is_file() and file.name == RESULTS:
        file = file.parent
    if file.is_dir():
        (name, split, no_context), file = _run_of(file), file / PREDICTIONS
    if file.name == PREDICTIONS and file.is_file():
        _warn_if_changed(file)
    by_id: dict[str, list[Prediction | None]] = {}
    lines: dict[tuple[str, str], int] = {}
    keyed_by_index: set[bool] = set()
    for record in read_records(file.absolute()):
        where = f"{file}, line {record.line}"
        row_id, indexed, prediction = _read(record, where)
        keyed_by_index.add(indexed)
        if len(keyed_by_index) > 1:
            raise InputError(f"{where}: some lines have an `id` and some only an `index`. Give every line its id.")
        sample = str(record.fields.get("sample") or 0)
        if (row_id, sample) in lines:
            raise InputError(
                f"{where} repeats the id '{row_id}' of line {lines[row_id, sample]}. "
                'Keep one prediction a row, or number them in a "sample" field.'
            )
        lines[row_id, sample] = record.line
        by_id.setdefault(row_id, []).append(prediction)
    if not by_id:
        raise InputError(f"{file} holds no predictions. Write one line for each row.")
    return Predictions(str(file), name, by_id, split, no_context, indexed=True in keyed_by_index)
