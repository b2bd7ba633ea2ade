"""Long-context datasets at exact token lengths, with proved labels. The public names are in `longgen.api`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from longgen.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        """Import the API on first use, so that the command line starts at once."""
        if name == "__version__":
            return import_module("importlib.metadata").version("longgen")
        if name == "__all__":
            return sorted(public for public in vars(import_module("longgen.api")) if not public.startswith("_"))
        if not name.startswith("_") and name in __getattr__("__all__"):
            return getattr(import_module("longgen.api"), name)
        raise AttributeError(f"module 'longgen' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
