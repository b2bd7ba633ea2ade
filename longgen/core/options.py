"""The base of every config section."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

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

    _levelled: tuple[str, ...] = ()

    def as_level_of(self, names: Iterable[str], **update: Any) -> Self:
        """Return a copy, with any new values, that stands for one level of the options with these names."""
        copy = self.model_copy(update=update)
        copy._levelled = tuple(names)
        return copy

    def chosen_level(self) -> dict[str, Any]:
        """Return this copy's value of each option that the config gave a list of levels."""
        return {name: getattr(self, name) for name in self._levelled}
