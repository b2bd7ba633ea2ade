"""What the commands share that read any dataset: their arguments, and the output of `balance`, `mix` and `pack`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import TemplateError

from longgen.core.errors import InputError
from longgen.core.seeding import fingerprint
from longgen.models.tokens import Tokenizer, load_tokenizer
from longgen.reading.files.own_output import WORDING
from longgen.storage.dataset import describe_tokenizer
from longgen.storage.life_cycle import open_run
from longgen.storage.writer import DatasetWriter, Receipt, dataset_files, library_versions
from longgen.training.examples.sources import DataSource


def column_names(columns: str | Sequence[str] | None) -> tuple[str, ...]:
    """Return the names given to `--columns`, from a list or from comma-separated text."""
    names = columns.split(",") if isinstance(columns, str) else columns or ()
    return tuple(name.strip() for name in names if name.strip())


def check_columns_used(sources: Sequence[DataSource]) -> None:
    """Raise `InputError` if no source has the named columns. Some may lack them, and are read by their format."""
    if sources[0].columns and not any(source.used_columns for source in sources):
        raise InputError(
            f"No row has the columns {', '.join(sources[0].columns)}. "
            f"{sources[0].label} has: {', '.join(sources[0].keys)}. Correct --columns."
        )


def open_inputs(
    locations: Iterable[str | Path], split: str | None, columns: str | Sequence[str] | None
) -> list[DataSource]:
    """Open one split of each dataset. Refuse one that is given twice, and name by their paths any that share a name."""
    sources = [DataSource(location, split, column_names(columns)) for location in locations]
    if not sources:
        raise InputError("Give at least one dataset.")
    places = [os.path.realpath(os.path.expanduser(source.location)) for source in sources]
    names = [source.name for source in sources]
    for source, place in zip(sources, places, strict=True):
        if places.count(place) > 1:
            raise InputError(f"{source.label} is given twice. Give it once; --repeat allows rows to recur.")
        if names.count(source.name) > 1:
            source.name = source.label
    return sources


def choose_tokenizer(
    name: str | Path | None, chat_template: str | Path | None, sources: Sequence[DataSource]
) -> Tokenizer:
    """Load the named tokenizer, or the one that made the sources, with the chat template that counted them."""
    ours = [(source, source.manifest["tokenizer"]) for source in sources if source.manifest.get("tokenizer")]
    if name is None and len({saved["fingerprint"] for _, saved in ours}) != 1:
        raise InputError("Name the tokenizer to count with: --tokenizer takes a hub name or a folder.")
    name = str(ours[0][1]["name"] if name is None else name)
    tokenizer = load_tokenizer(name)
    templates = set()
    for source, saved in ours:
        form = source.manifest.get("form")
        if saved["fingerprint"] == tokenizer.fingerprint:
            templates |= {saved["chat_template"]} if form != "text" else set()
        elif form in ("tokenised", "packed"):
            raise InputError(
                f"{source.label} holds the ids of '{saved['name']}', which is not '{name}'. "
                "Give that tokenizer, or make the dataset again with this one."
            )
    if chat_template is not None:
        return _with_template(name, Path(chat_template))
    if len(templates) > 1:
        raise InputError("The datasets were counted with different chat templates. Choose one with --chat-template.")
    template = templates.pop() if templates else tokenizer.chat_template
    return tokenizer if template == tokenizer.chat_template else load_tokenizer(name, template)


def _with_template(name: str, file: Path) -> Tokenizer:
    try:
        tokenizer = load_tokenizer(name, file.expanduser().read_text("utf-8-sig"))
        tokenizer.apply_template([{"role": "user", "content": "a"}])
    except (OSError, UnicodeDecodeError, TemplateError) as error:
        raise InputError(f"Cannot use the chat template {file}: {error}. Give a Jinja file in UTF-8.") from None
    return tokenizer


@dataclass(frozen=True)
class DerivedDataset:
    """A dataset that is being made from `sources`. `manifest` holds the command, its settings and its inputs."""

    writer: DatasetWriter
    sources: Sequence[DataSource]
    manifest: Mapping[str, Any]
    out: Path

    def earlier_result(self) -> dict[str, Any] | None:
        """Return the result of this same run if it has already finished there, else None."""
        manifest = self.writer.finished_manifest()
        return manifest and {**manifest["result"], "out": str(self.out)}

    def finish(self, receipts: Sequence[Receipt], result: dict[str, Any], card: str, **manifest: Any) -> dict[str, Any]:
        """Publish the dataset with `result` and any further keys in its manifest, and return the command's result."""
        run = self.writer.run
        files = (source.root / WORDING for source in self.sources if source.root)
        wordings = {file.read_text("utf-8") for file in files if file.is_file()}
        if len(wordings) == 1 and manifest.get("form") not in ("packed", "tokenised"):
            run.stage(WORDING, wordings.pop())  # so that `verify` can still read the generated rows
        if configs := [config for source in self.sources for config in source.generating_configs]:
            manifest = {"generated_with": configs, **manifest}  # so that `balance` can plan more rows like them
        self.writer.finish(receipts, {**self.manifest, **manifest, "result": result}, card)
        return {**result, "notes": result["notes"] + run.notes, "out": str(self.out)}


@contextmanager
def open_derived(
    command: str,
    config: Mapping[str, Any],
    sources: Sequence[DataSource],
    tokenizer: Tokenizer,
    out: str | Path,
    *,
    overwrite: bool,
    other_inputs: Sequence[str | Path | None] = (),
) -> Iterator[DerivedDataset]:
    """Open the run of `command` in `out`. `config` holds the settings that its rows depend on."""
    manifest = {
        "command": command,
        "config": dict(config),
        "inputs": [{"source": s.label, "split": s.split, "fingerprint": s.fingerprint()} for s in sources],
        "tokenizer": describe_tokenizer(tokenizer),
    }
    inputs = [*(source.location for source in sources), tokenizer.name, *filter(None, other_inputs)]
    writes = dataset_files(source.split for source in sources)
    identity = fingerprint([manifest, library_versions()])
    with open_run(out, identity, writes=writes, inputs=inputs, overwrite=overwrite) as run:
        yield DerivedDataset(DatasetWriter(run), sources, manifest, Path(out).expanduser())
