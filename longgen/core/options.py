"""The base of every config section."""

from collections.abc import Iterable, Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Self, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from longgen.core.errors import InputError
from longgen.core.units import parse_length

MAX_WEIGHT = 1e18
"""Sums and ratios of weights from the inverse of this up to this neither overflow nor round to zero."""


def check_weight(weight: float) -> float:
    """Return a weight or share, or raise `ValueError` if it is too large or too small to calculate with."""
    if not 1 / MAX_WEIGHT <= weight <= MAX_WEIGHT:
        raise ValueError(f"a weight must lie from {1 / MAX_WEIGHT:g} to {MAX_WEIGHT:g}; only the weights' ratios count")
    return weight


Weight = Annotated[float, AfterValidator(check_weight)]
"""A share, relative to the others of its list."""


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


def union_members(annotation: Any) -> Iterator[Any]:
    """Yield the types that an annotation allows, apart from None."""
    if get_origin(annotation) is Annotated:
        yield from union_members(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        yield from (member for inner in get_args(annotation) for member in union_members(inner))
    elif annotation is not NoneType:
        yield annotation
