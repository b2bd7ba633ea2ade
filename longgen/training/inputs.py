"""The arguments that the length commands share: columns, tokenizer and chat template."""

import os
from collections.abc import Sequence
from pathlib import Path

from jinja2 import TemplateError

from longgen.core.errors import InputError
from longgen.models.tokens import Tokenizer, load_tokenizer
from longgen.training.sources import DataSource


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


def check_distinct(sources: Sequence[DataSource]) -> None:
    """Refuse a dataset given twice, and lengthen the short names of any that share one."""
    if not sources:
        raise InputError("Give at least one dataset.")
    places = [os.path.realpath(os.path.expanduser(source.location)) for source in sources]
    names = [source.name for source in sources]
    for source, place in zip(sources, places, strict=True):
        if places.count(place) > 1:
            raise InputError(f"{source.label} is given twice. Give it once; --repeat allows rows to recur.")
        if names.count(source.name) > 1:
            source.name = source.label


def check_seed(seed: int) -> None:
    """Raise `InputError` for a negative seed."""
    if seed < 0:
        raise InputError(f"The seed is {seed}. Give 0 or more.")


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
