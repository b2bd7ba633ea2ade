"""The base of every config section."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

from longgen.core.errors import InputError
from longgen.core.units import parse_length


def _length(value: object) -> int:
    try:
        return 0 if value == 0 and value is not False else parse_length(value)
    except InputError as error:
        raise ValueError(str(error)) from None


Length = Annotated[int, BeforeValidator(_length)]
"""A number of tokens, written as `4096` or `4k`. Zero is accepted unless the field sets a bound."""


class Options(BaseModel):
    """The base of every config section. Unknown keys are errors, and a field's docstring is its help text."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)
