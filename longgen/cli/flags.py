"""Makes a command's arguments from the signature and the docstring of its function."""

import argparse
import inspect
import json
import re
from collections.abc import Callable, Sequence
from typing import Any, get_origin

from longgen.core.options import union_members

_PYTHON_WORDS = {"None": None, "True": True, "False": False}
_PLACEHOLDERS = {
    "DIR": "dataset path out subject test against batch",
    "DATA": "data control text",
    "PATH": "paths corpus exclude",
    "FILE": "chat_template plot dump",
    "N": "window tokens max_tokens max_length prompt_tokens rope rope_trained trained to",
    "A[,B]": "columns",
    "KEY=VALUE": "set settings where judge_set",
}
"""What the help calls the values of these parameters. A whole number is `N`, and any other goes by its own name."""


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' has no '='. Write it as weight_decay=0.1.")
    try:
        return name, json.loads(f"0{value}" if value[:1] == "." and value[1:2].isdigit() else value)
    except ValueError:
        return name, _PYTHON_WORDS.get(value, value)


class _TrainerSettings(argparse.Action):
    """Collects repeated `KEY=VALUE` flags in a dict."""

    def __call__(self, parser: Any, namespace: Any, setting: Any, option_string: Any = None) -> None:
        vars(namespace).setdefault(self.dest, {}).update([setting])


_SETTINGS = {"flag": "--set", "action": _TrainerSettings, "type": _setting, "help": "An SFTConfig setting. Repeatable."}
_SPECIAL: dict[str, dict[str, dict[str, Any] | None]] = {
    "init": {"out": {"metavar": "CONFIG"}, "for_": {"metavar": "PURPOSE"}},
    "verify": {"corpus": {"nargs": "*", "action": "extend"}},
    "answer": {"splits": {"flag": "--split"}, "tasks": {"flag": "--task"}},
    "mix": {"sources": {"metavar": "DATA=SHARE"}},
    "check_trainer": {
        "subject": {"help": "A packed dataset."},
        "model": {"required": True},
        "data": None,
        "settings": _SETTINGS,
    },
    "rope": {"out": {"metavar": "PATH"}},
    "ablate": {"test": {"nargs": "+", "action": "extend"}, "settings": _SETTINGS},
    "report": {"out": {"metavar": "FILE"}},
    "export": {"out": {"metavar": "PATH"}},
}
"""By function and parameter, the `flag` and `add_argument` settings that a signature cannot give. None hides one."""

_CORPUS_FLAGS = (
    "text_field id_field title_field date_field author_field summary_field label_field group_by collection version_of "
    "thread_field date_order decimal encoding clean holdout near_duplicates embedding_model table chapters "
    "keep_generated held_out exclude redact strict"
)
"""The keys of a config's `corpus` section that `longgen corpus` takes as flags."""


def add_arguments(parser: argparse.ArgumentParser, function: Callable[..., Any]) -> None:
    """Add an argument for each of a function's parameters, and `--json`. One that is not given stays unset."""
    described = dict(re.findall(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", inspect.getdoc(function) or "", re.MULTILINE))
    for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            _add_corpus_flags(parser)
        elif (special := _SPECIAL.get(function.__name__, {}).get(name, {})) is not None:
            settings = _settings_for(parameter, described.get(name, "")) | special
            parser.add_argument(settings.pop("flag"), **settings)
    parser.add_argument("--json", action="store_true", help="Print one JSON object, and the rest on stderr.")


def _settings_for(parameter: inspect.Parameter, meaning: str) -> dict[str, Any]:
    name, default, types = parameter.name, parameter.default, set(union_members(parameter.annotation))
    required = default is parameter.empty
    takes_several = any(get_origin(one) in (Sequence, list) for one in types) and name not in ("columns", "pass_rate")
    meaning += "" if required or default in (None, ()) or default is False else f" By default {default}."
    settings: dict[str, Any] = {"help": meaning.replace("%", "%%"), "default": argparse.SUPPRESS}
    if types != {bool}:
        placeholder = next((shown for shown, names in _PLACEHOLDERS.items() if name in names.split()), name.upper())
        settings["metavar"] = "N" if types == {int} else placeholder
    if types in ({int}, {float}):
        settings["type"] = next(iter(types))
    if parameter.kind is not parameter.KEYWORD_ONLY:
        return settings | {"flag": name, "nargs": ("+" if required else "*") if takes_several else None}
    action = "store_true" if types == {bool} else "append" if takes_several else "store"
    return settings | {
        "flag": f"--{name.rstrip('_').replace('_', '-')}",
        "dest": name,
        "action": action,
        "required": required,
    }


def _add_corpus_flags(parser: argparse.ArgumentParser) -> None:
    from longgen.reading.options import CorpusOptions

    actions: dict[str, Any] = dict.fromkeys(("text_field", "held_out", "exclude"), "append")
    actions["redact"] = argparse.BooleanOptionalAction
    for name in _CORPUS_FLAGS.split():
        field = CorpusOptions.model_fields[name]
        action = actions.get(name, "store_true" if set(union_members(field.annotation)) == {bool} else "store")
        meaning = (field.description or "").replace("%", "%%")
        parser.add_argument(f"--{name.replace('_', '-')}", action=action, help=meaning, default=argparse.SUPPRESS)
