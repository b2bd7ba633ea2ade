"""The task API, and the packaged tasks by their material: `prose`, `structured`, `planted` and `taught`."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


class _CallablePackage(ModuleType):
    """`longgen.tasks` names both this package and the command that lists the tasks, so calling it runs the command."""

    @property
    def __wrapped__(self) -> Callable[[], dict[str, Any]]:
        from longgen.tasks.registry import tasks

        return tasks

    def __call__(self) -> dict[str, Any]:
        return self.__wrapped__()


sys.modules[__name__].__class__ = _CallablePackage
