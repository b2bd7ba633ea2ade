"""One class for each type of answer. To add a type, subclass `AnswerType` in one of these modules, with a name."""

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.answer_types.bullets import *  # noqa: F403
from longgen.scoring.answer_types.clauses import *  # noqa: F403
from longgen.scoring.answer_types.figures import *  # noqa: F403
from longgen.scoring.answer_types.free_text import *  # noqa: F403
from longgen.scoring.answer_types.literals import *  # noqa: F403
from longgen.scoring.answer_types.real_text import *  # noqa: F403
from longgen.scoring.answer_types.short import *  # noqa: F403

ANSWER_TYPES: dict[str, type[AnswerType]] = {
    value.name: value
    for value in globals().values()
    if isinstance(value, type) and issubclass(value, AnswerType) and value.name
}
