"""How a language writes references to sections, definitions and values: `reading.clauses` in its file."""

from collections.abc import Sequence

import regex
from pydantic import ConfigDict, field_validator

from longgen.core.options import Options

_NOTHING = "(?!)"
VALUE_MARK = "\ue000"
"""What `{value}` stands for in `unclear_value`. That pattern is tried on a text with this in place of each value."""


class ClausePatterns(Options):
    """Regular expressions, in which a space stands for any white space. docs/languages.md describes the keys."""

    model_config = ConfigDict(frozen=True)

    section: str
    part: str = _NOTHING
    joiner: str = _NOTHING
    through: str = _NOTHING
    law_after: str = _NOTHING
    law_before: str = _NOTHING
    elsewhere_after: str = _NOTHING
    elsewhere_before: str = _NOTHING
    see: str = _NOTHING
    this: str = _NOTHING
    end_of_body: str = _NOTHING
    means: str = _NOTHING
    means_elsewhere: str = _NOTHING
    before_term: str = _NOTHING
    term_endings: str = _NOTHING
    number: str = _NOTHING
    period: str = _NOTHING
    amount: str = _NOTHING
    percentage: str = _NOTHING
    unclear_value: str = _NOTHING
    time_words: str = "."

    @field_validator("*")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            regex.compile(pattern)
        except regex.error as error:
            raise ValueError(f"not a regular expression: {error}") from None
        return pattern

    @classmethod
    def joined(cls, languages: Sequence["ClausePatterns"]) -> "ClausePatterns":
        """Return patterns that match what any of the languages' do. Each is one group, with its slots filled."""

        def filled(language: ClausePatterns, key: str) -> str:
            pattern: str = getattr(language, key).replace("{number}", f"(?:{language.number})")
            flags, pattern = ("i", pattern[4:]) if pattern.startswith("(?i)") else ("", pattern)
            pattern = pattern if key == "end_of_body" else _with_any_space(pattern)
            return f"(?{flags}:{pattern.replace('{value}', VALUE_MARK)})"

        either = {key: "|".join(filled(language, key) for language in languages) for key in cls.model_fields}
        return cls.model_construct(None, **{key: f"(?:{pattern or _NOTHING})" for key, pattern in either.items()})


def _with_any_space(pattern: str) -> str:
    """Let each space match a line break, a no-break space or several spaces too, also in a set such as `[ -]`."""

    def widened(token: regex.Match[str]) -> str:
        if token[0] == " ":
            return r"(?:\s++)"
        return rf"(?:\s++|{token[0]})" if token[0].startswith("[ ") else token[0]

    return regex.sub(r"\\.|\[(?:\\.|[^\]])+\]| ", widened, pattern)
