"""A config's `model` section, given on the command line instead."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from longgen.core.errors import InputError, nearest
from longgen.core.model import ModelOptions
from longgen.core.overrides import parse_overrides


def model_options(given: Mapping[str, Any], overrides: Sequence[str] | Mapping[str, Any] = ()) -> ModelOptions:
    """Build the `model` section from flags and `KEY=VALUE` settings. Raise `InputError` if one is wrong."""
    if not isinstance(overrides, Mapping):
        flags = [overrides] if isinstance(overrides, str) else overrides
        overrides = parse_overrides([flag.removeprefix("model.") for flag in flags], ModelOptions, "temperature=0.3")
    settings = {
        key: str(value) if isinstance(value, Path) else value for key, value in given.items() if value is not None
    }
    for path, value in overrides.items():
        key, _, inner = path.removeprefix("model.").partition(".")
        if key not in ModelOptions.model_fields:
            raise InputError(f"The model has no setting '{key}'. {nearest(key, ModelOptions.model_fields)}")
        earlier = settings.get(key)
        settings[key] = {**(earlier if isinstance(earlier, dict) else {}), inner: value} if inner else value
    try:
        return ModelOptions.model_validate(settings)
    except ValidationError as error:
        first = error.errors()[0]
        where = f"setting '{first['loc'][0]}' is" if first["loc"] else "settings are"
        raise InputError(f"The model's {where} wrong: {first['msg'].removeprefix('Value error, ')}.") from None
