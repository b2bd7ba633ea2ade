"""Writes docs/reference.md from the parsers, the config's models and the public API: python scripts/reference.py

Signatures are taken from the source text, since their `repr` changes with the versions of Python and NumPy.
"""

import argparse
import ast
import inspect
import json
import re
import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

import longgen
from longgen.cli import COMMANDS, command_function
from longgen.cli.flags import add_arguments
from longgen.core.model import ModelOptions
from longgen.core.row_format import FormatOptions
from longgen.generation.config import Config, MixOptions, SplitOptions
from longgen.reading.options import CorpusOptions, CorpusPath, ReadingOptions, Redaction

HEAD = """# Reference

<!-- fmt:off -->

Every [command](#commands) with its flags, every [config key](#config-keys), and every public [function](#functions) and
[class](#classes). `python scripts/reference.py` generates this page from the code. `longgen tasks` lists each task's
own options."""
CONFIG_SECTIONS: dict[str, type[BaseModel]] = {
    "Top-level keys": Config,
    "Keys of `corpus`": CorpusOptions,
    "Keys of an entry of `corpus.paths`": CorpusPath,
    "Keys of `corpus` or of one path": ReadingOptions,
    "Keys of `corpus.redact`": Redaction,
    "Keys of an entry of `tasks`": longgen.TaskOptions,
    "Keys of a split": SplitOptions,
    "Keys of `format`": FormatOptions,
    "Keys of `model`": ModelOptions,
    "Keys of `mix`": MixOptions,
}
WIDTH = 100
SECTION = re.compile(r"^(Args|Attributes|Returns|Yields|Raises):\n((?:(?: {4}.*)?(?:\n|\Z))+)", re.MULTILINE)


def _escape(text: str) -> str:
    """Escape what Markdown would read as markup, outside code spans."""
    return re.sub(r"(`[^`]*`)|([<*])", lambda match: match[1] or f"\\{match[2]}", text)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _section(match: re.Match[str]) -> str:
    """Return a docstring's section, such as `Args:`, as a Markdown list or paragraph."""
    title, body = match[1], textwrap.dedent(match[2]).strip()
    if title in ("Returns", "Yields"):
        return f"\n{title}: {body}\n\n"
    entries = (_one_line(entry).partition(": ") for entry in re.split(r"\n(?=\S)", body))
    items = "".join(f"- `{name}`: {text}\n" for name, _, text in entries)
    return f"\n{'Arguments' if title == 'Args' else title}:\n\n{items}\n"


def _markdown(docstring: str | None) -> str:
    return re.sub(r"\n{3,}", "\n\n", _escape(SECTION.sub(_section, docstring or ""))).strip()


def _spelling(action: argparse.Action) -> str:
    """Return an argument as it is typed, such as `--out DIR` or `[PATH ...]`."""
    value = str(action.metavar or ("|".join(action.choices) if action.choices else action.dest.upper()))
    value = {0: "", "?": f"[{value}]", "*": f"[{value} ...]", "+": f"{value} ..."}.get(action.nargs, value)
    return " ".join(filter(None, [", ".join(action.option_strings), value]))


def _command(name: str) -> Iterator[str]:
    parser = argparse.ArgumentParser(add_help=False)
    add_arguments(parser, command_function(name))
    actions = [action for action in parser._actions if action.help != argparse.SUPPRESS]
    actions.sort(key=lambda action: bool(action.option_strings))
    needed = [_spelling(action) for action in actions if action.required or not action.option_strings]
    yield f"### `longgen {name}`"
    yield COMMANDS[name][-1]
    yield f"```sh\n{' '.join(['longgen', name, *needed, '[options]'])}\n```"
    rows = ["| Argument | Meaning |", "|---|---|"]
    for action in actions:
        meaning = _escape(_one_line((action.help or "").replace("%%", "%")))
        meaning += " (may be repeated)" * (isinstance(action, argparse._AppendAction) and "repeat" not in meaning)
        cells = (cell.replace("|", "\\|") for cell in (f"`{_spelling(action)}`", meaning))
        rows.append(f"| {' | '.join(cells)} |")
    yield "\n".join(rows)


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    return f"`{json.dumps(field.default)}`" if isinstance(field.default, str | int | float) else ""


def _config_section(title: str, model: type[BaseModel]) -> Iterator[str]:
    """Yield the table of a section's keys, less those that it inherits from a section with a table of its own."""
    bases = [base for base in model.__bases__ if base in CONFIG_SECTIONS.values()]
    rows = ["| Key | Default | Meaning |", "|---|---|---|"]
    for name, field in model.model_fields.items():
        if not any(name in base.model_fields for base in bases):
            meaning = _escape(_one_line(field.description or "A section, whose keys are listed below."))
            rows.append(f"| `{name}` | {_default(field)} | {meaning} |")
    yield f"### {title}"
    yield "\n".join(rows)


def _source(definition: Any) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(definition))).body[0]


def _parameter(parameter: inspect.Parameter, annotation: ast.expr | None) -> str:
    stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
    text = stars + parameter.name + (f": {ast.unparse(annotation)}" if annotation else "")
    return text if parameter.default is parameter.empty else f"{text} = {parameter.default!r}"


def _signature(name: str, function: Any) -> str:
    """Return a function's signature, with the annotations as they are written and the defaults as their values."""
    node = _source(function)
    annotations = {arg.arg: arg.annotation for arg in ast.walk(node.args) if isinstance(arg, ast.arg)}
    parameters = inspect.signature(function).parameters.values()
    parts = [_parameter(parameter, annotations[parameter.name]) for parameter in parameters]
    if node.args.kwonlyargs and not node.args.vararg:
        parts.insert(len(node.args.posonlyargs) + len(node.args.args), "*")
    if node.args.posonlyargs:
        parts.insert(len(node.args.posonlyargs), "/")
    parts = [part for part in parts if part not in ("self", "cls")]
    returns = f" -> {ast.unparse(node.returns)}" if node.returns and node.name != "__init__" else ""
    line = f"{name}({', '.join(parts)}){returns}"
    return line if len(line) <= WIDTH else "\n".join([f"{name}(", *(f"    {part}," for part in parts), f"){returns}"])


def _code(text: str) -> str:
    return f"```python\n{text}\n```"


def _function(name: str) -> Iterator[str]:
    function = inspect.unwrap(getattr(longgen, name))
    yield f"### `{name}`"
    yield _code(_signature(f"longgen.{name}", function))
    yield _markdown(inspect.getdoc(function))


def _fields(node: ast.ClassDef, shown: Collection[str]) -> Iterator[str]:
    """Yield the lines that declare a class's public attributes, but those `shown`, with docstrings as comments."""
    for statement, following in zip(node.body, [*node.body[1:], None], strict=True):
        if not isinstance(statement, ast.AnnAssign | ast.Assign):
            continue
        line = ast.unparse(statement)
        if line == "_: KW_ONLY":
            yield "# The rest are given by keyword."
        elif not line.startswith("_") and line.partition(":")[0] not in shown:
            documented = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            comment = _one_line(following.value.value) if documented else ""
            yield from textwrap.wrap(comment, WIDTH, initial_indent="# ", subsequent_indent="# ")
            yield line


def _parts(cls: type) -> list[type]:
    """Return a class, and those of its bases that only hold its rarely used hooks."""
    return [cls, *(base for base in cls.__bases__ if base.__name__.endswith("Hooks"))]


def _methods(cls: type, owner: str) -> Iterator[str]:
    """Yield the documented public methods and properties that `cls` defines, or has from a base that is not public."""
    for name, member in (item for part in _parts(cls) for item in vars(part).items()):
        function = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
        function = getattr(function, "func", function)  # a cached property
        public = not name.startswith("_") or name == "__call__"
        if public and inspect.isfunction(function) and function.__doc__ and function.__module__.startswith("longgen"):
            if callable(member) or isinstance(member, classmethod):
                signature = _signature(f"{owner}.{name}", function)
            else:
                signature = f"{owner}.{name}: {ast.unparse(_source(function).returns)}"
            yield _code(f"@classmethod\n{signature}" if isinstance(member, classmethod) else signature)
            yield _markdown(inspect.getdoc(function))


def _class(name: str) -> Iterator[str]:
    cls = getattr(longgen, name)
    node = _source(cls)
    bases = ", ".join(map(ast.unparse, node.bases))
    fields = [
        line for part in _parts(cls) for line in _fields(_source(part), () if part is cls else cls.__annotations__)
    ]
    lines = [f"class {name}({bases}):" if bases else f"class {name}:", *(f"    {line}" for line in fields)]
    if len(lines) == 1:
        lines[0] += " ..."
    if any(getattr(statement, "name", "") == "__init__" for statement in node.body):
        lines += ["", _signature(name, cls.__init__)]
    yield f"### `{name}`"
    yield _code("\n".join(lines))
    yield _markdown(ast.get_docstring(node))
    yield from _methods(cls, name)
    # A base that is not public has no entry of its own, so its methods are shown here.
    for base in cls.__bases__:
        if base.__module__.startswith("longgen.") and base.__name__ not in longgen.__all__ and base not in _parts(cls):
            yield from _methods(base, name)


def _links(names: list[str], prefix: str = "") -> str:
    return textwrap.fill(
        ", ".join(f"[`{name}`](#{prefix}{name.lower()})" for name in names), 120, break_on_hyphens=False
    )


def render() -> str:
    """Return the page."""
    classes = sorted(name for name in longgen.__all__ if inspect.isclass(getattr(longgen, name)))
    functions = sorted(set(longgen.__all__) - set(classes))
    parts = [HEAD, "## Commands", _links(list(COMMANDS), "longgen-")]
    parts += [part for name in COMMANDS for part in _command(name)]
    parts += ["## Config keys", *(part for section in CONFIG_SECTIONS.items() for part in _config_section(*section))]
    parts += ["## Functions", *(part for name in functions for part in _function(name))]
    parts += ["## Classes", *(part for name in classes for part in _class(name))]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/reference.md").write_text(render(), "utf-8", newline="\n")
