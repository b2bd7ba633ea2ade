"""Long-context datasets at exact token lengths, with proved labels. The public names are in `longgen.api`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from longgen.api import *  # noqa: F403
