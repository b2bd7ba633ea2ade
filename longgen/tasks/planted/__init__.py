"""The family of tasks that plant invented sentences in filler.

Their sentences come from phrasings, so a prompt can be read backwards: the grammar finds each planted statement and
the values in its slots, and the task's `solve` works the answer out from those.
"""

from longgen.tasks.planted.prompt import Candidate
from longgen.tasks.planted.task import PlantedTask

__all__ = ["Candidate", "PlantedTask"]
