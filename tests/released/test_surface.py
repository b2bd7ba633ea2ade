"""Every command, flag, config key, function and class of the last release is still there."""

import dataclasses
import inspect
import pkgutil
import re
from pathlib import Path
from typing import get_args

import pytest
import yaml
from pydantic import BaseModel

import longgen
from longgen.config import Config, load_config

SURFACE = yaml.safe_load(Path(__file__).with_name("surface.yaml").read_text())
# A section's class is not public, so each is found by a key that leads to it.
SECTIONS = {
    "Config": [],
    "SplitOptions": ["splits"],
    "MixOptions": ["mix"],
    "CorpusOptions": ["corpus"],
    "Source": ["corpus", "paths"],
    "Redaction": ["corpus", "redact"],
    "ModelOptions": ["model"],
    "TaskOptions": ["tasks"],
}
ANSWER_TYPES = {
    "text": ("Kent", "Answer: Kent"),
    "number": (1200, "Answer: 1,200"),
    "date": ("2023-04-10", "Answer: 10 April 2023"),
    "set": (["a1", "b2"], "Answer: b2; a1"),
    "sequence": (["a1", "b2"], "Answer: a1; b2"),
    "cited": ({"value": "7", "source": "B-101"}, "Answer: 7 [B-101]"),
    "cited_set": ([{"value": "7", "source": "B-101"}], "Answer: 7 [B-101]"),
    "bullets": ([{"text": "Rent is 7.", "keys": ["rent", "7"], "citations": [2]}], "- Rent is 7. [2]"),
    "qa": ("at dawn", "Answer: at dawn"),
    "overlap": ("The lock opens at dawn.", "The lock opens at dawn."),
}


def section_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(section_in, get_args(annotation))), None)


@pytest.mark.parametrize("command", SURFACE["commands"])
def test_a_command_keeps_its_flags(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    flags = {word for word in SURFACE["commands"][command].split() if word.startswith("--")}
    assert flags <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


@pytest.mark.parametrize("name", SURFACE["config"])
def test_a_config_section_keeps_its_keys(name):
    section = Config
    for key in SECTIONS[name]:
        section = section_in(section.model_fields[key].annotation)
    assert set(SURFACE["config"][name].split()) <= set(section.model_fields)


def test_the_tasks_keep_their_options():
    listed = {task["name"]: task["options"] for task in longgen.tasks()["tasks"]}
    for name, options in SURFACE["tasks"].items():
        assert set(options.split()) <= set(listed[name]), name


@pytest.mark.parametrize("name", SURFACE["packaged configs"].split())
def test_a_packaged_config_still_loads(name):
    assert load_config(name).tasks


@pytest.mark.parametrize("name", SURFACE["functions"])
def test_a_function_keeps_its_arguments_in_order_and_any_new_one_is_optional(name):
    released = SURFACE["functions"][name].split()
    parameters = inspect.signature(getattr(longgen, name)).parameters
    assert name in longgen.__all__ and [own for own in parameters if own in released] == released
    assert all(p.default is not p.empty for own, p in parameters.items() if own not in released)


@pytest.mark.parametrize("name", SURFACE["classes"])
def test_a_class_keeps_its_members_and_the_order_of_its_fields(name):
    released, cls = SURFACE["classes"][name].split(), getattr(longgen, name)
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    assert name in longgen.__all__ and set(released) <= {*fields, *dir(cls), *PER_INSTANCE.get(name, ())}
    kept = [member for member in released if member in fields]
    assert fields[: len(kept)] == kept


PER_INSTANCE = {"PackedCollator": vars(longgen.PackedCollator())}


def test_datasets_keep_their_columns(tmp_path):
    import datasets

    for form, task in (("chat", "needle"), ("text", "documents")):
        longgen.generate({"tasks": [task], "splits": {"train": {"rows": 1, "lengths": ["1k"]}}}, out=tmp_path / form)
        assert datasets.load_from_disk(tmp_path / form)["train"].column_names == SURFACE["columns"][form].split()


@pytest.mark.parametrize("name", ANSWER_TYPES)
def test_an_answer_type_is_still_scored(name):
    gold, reply = ANSWER_TYPES[name]
    assert longgen.Task.score(reply, gold, {"type": name}, None).value == 1
    assert longgen.Task.score("Answer: 99", gold, {"type": name}, None).value == 0


@pytest.mark.parametrize("name", ["lm_eval_task:LonggenTask", "inspect_task:longgen_task"])
def test_what_exported_files_import_is_still_there(name):
    assert callable(pkgutil.resolve_name(f"longgen.exporters.{name}"))
