"""The words by which the tables of reports are read, from the `table_words` section of each language's file."""

import re
from functools import lru_cache

from longgen.core.errors import InputError
from longgen.wording.files import Wording
from longgen.wording.languages import LANGUAGES

_FOLDER = "tasks/figures/"
_LETTER = "[a-zß-ÿа-яё]"
"""A letter of the scripts in which a word may not start or end in the middle of another."""
SCALES = {"thousands": 10**3, "millions": 10**6, "billions": 10**9}
CURRENCIES = {"dollars": "$", "euros": "€", "pounds": "£", "yen": "¥"}
LONGEST_QUALIFIER = 4
"""The most words that a question puts before a label, as in `North America net sales`."""
STATEMENTS = ("balance_sheet", "income_statement", "cash_flow_statement")


class TableWords:
    """Patterns that match the words of every language at once, since a report need not be in the question's.

    Args:
        wording: All the loaded wording files.
        language: A language's code, to match only its words.

    Attributes:
        sources: Each key's alternatives, as one regular expression.
        months: The number of each month, by its name and its first three letters, in lower case.
    """

    def __init__(self, wording: Wording, language: str = "") -> None:
        alternatives: dict[str, list[str]] = {}
        for file in sorted(name for name in wording if name.startswith(_FOLDER + language)):
            for key, pattern in (wording[file].get("table_words") or {}).items():
                try:
                    alternatives.setdefault(key, []).append(re.compile(re.sub(r"\|\s+", "|", pattern)).pattern)
                except (TypeError, re.error) as error:
                    raise InputError(f"{file}.yaml: table_words.{key} must be a regular expression: {error}.") from None
        self.sources = {key: "|".join(patterns) for key, patterns in alternatives.items()}
        names = (keys["locale"]["months"] for name, keys in sorted(wording.items()) if name.startswith(LANGUAGES))
        self.months = {name.lower(): n for months in names for n, name in enumerate(months, 1)}
        english = wording[f"{LANGUAGES}en"]["locale"]["months"]
        self.months |= {name.lower()[:size]: n for n, name in enumerate(english, 1) for size in (3, 4)}
        self.sources["month"] = "|".join(map(re.escape, sorted(self.months, key=len, reverse=True)))

    def __getitem__(self, key: str) -> re.Pattern[str]:
        """Return the pattern of a key, which matches whole words in any letter case."""
        if key not in self.sources:
            raise InputError(f"No file in {_FOLDER} has table_words.{key}. Copy it from the packaged en.yaml.")
        return _whole_words(self.sources[key])

    def company_and_year(self, title: str) -> tuple[str, int] | None:
        """Return `("Acme", 2021)` for a title such as `Acme, Inc. annual report for fiscal 2021`, or else None."""
        if not self["annual_report"].search(title) or len(years := re.findall(r"\d+", title.replace("10-K", ""))) != 1:
            return None
        company = self["annual_report"].split(title)[0].replace(years[0], "").strip(" ,:–—-")
        short, _, last_word = company.rpartition(" ")
        if not short or len(years[0]) != 4 or not self["company"].fullmatch(last_word):
            return None
        return short.rstrip(",") if self["legal_form"].fullmatch(last_word) else company, int(years[0])


@lru_cache(maxsize=256)
def _whole_words(source: str) -> re.Pattern[str]:
    edge = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    return re.compile(f"{edge}(?:{source}){edge}", re.IGNORECASE)
