"""A language's labels, months, numbers and articles, which come from its file in `templates/languages/`."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from longgen.core.resources import packaged
from longgen.core.yamlfile import read_yaml


@dataclass(frozen=True, slots=True)
class Locale:
    """How answers and dates are written in one language.

    Attributes:
        answer_label: The word that opens the answer's line, without its colon.
        not_stated: The answer to a question that the text does not answer.
        none: The answer to a question that asks for a list, where the list is empty.
        months: The names of the months, from January.
        weekdays: The names of the days, from Monday.
        date_format: A format string with the fields `day`, `month` and `year`.
        thousands_separator: What stands between groups of three digits.
        articles: Words that an answer may begin with or leave out.
    """

    answer_label: str
    not_stated: str
    none: str
    months: Sequence[str]
    weekdays: Sequence[str]
    date_format: str
    thousands_separator: str
    articles: Sequence[str]

    def scoring_settings(self) -> dict[str, Any]:
        """Return what a question's `scoring` must hold for a reply in this language to be read: nothing for English."""
        labels = {name: getattr(self, name) for name in ("answer_label", "not_stated", "none")}
        return {"labels": labels} if any(label != getattr(ENGLISH, name) for name, label in labels.items()) else {}

    def write_date(self, day: datetime.date) -> str:
        """Return a date in words, such as `10 April 2023`."""
        return self.date_format.format(day=day.day, month=self.months[day.month - 1], year=day.year)

    def write_number(self, number: float) -> str:
        """Return a number with its thousands separated."""
        return f"{number:,}".replace(",", self.thousands_separator)


ENGLISH = Locale(**read_yaml(packaged("templates", "languages", "en.yaml"))["locale"])
