"""The languages that rows can be asked in, and what finding terms needs to know about a document's language."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import regex
from pydantic import Field

from longgen.core.errors import InputError, nearest
from longgen.core.options import Options
from longgen.wording.clause_patterns import ClausePatterns
from longgen.wording.files import Wording
from longgen.wording.locale import Locale

LANGUAGES = "languages/"
AUTO = "auto"
_SAMPLE_CHARACTERS = 3000
_SHARED_GROUPS = (
    *("header", "dated_header", "end", "quote", "question_heading"),
    *("closing", "closing_lines", "closing_numbered", "closing_worked"),
)
"""English has these groups in `tasks/common`, and every other language in its own file."""


class _ReadingSection(Options):
    """The `reading` section of a language file. docs/languages.md describes the keys."""

    recognised_by: str
    function_words: str
    vague_openers: str = ""
    general_nouns: str = ""
    noun_markers: str = ""
    not_a_subject: str = "(?!)"
    term_pattern: str | None = None
    ending_letters: int = Field(0, ge=0, le=4)
    prefixes: str = ""
    clauses: ClausePatterns | None = None


class Language:
    """One file of `templates/languages/`.

    Attributes:
        code: The file's name, such as `de`.
        locale: Its labels and formats.
        function_words: Words that are never terms, in lower case.
        general_nouns: Nouns that are too general to ask about, in the singular.
        noun_markers: Words after which a capitalised word is likely a common noun, where all nouns have capitals.
        not_a_subject: Matches capitalised words that name nothing, such as adjectives of nationality.
        term_pattern: For a script without capitals, matches the words that could be terms.
        ending_letters: How many of a word's last letters inflection can change.
        prefixes: What can be joined to the front of a word, such as an article.
        clauses: How it writes references, definitions and values, if its file says.
    """

    def __init__(self, code: str, keys: Mapping[str, Any]) -> None:
        self.code = code
        try:
            self.locale = Locale(**keys["locale"])
            reading = _ReadingSection.model_validate(keys["reading"])
            self.recognised_by = regex.compile(reading.recognised_by)
            self.not_a_subject = regex.compile(reading.not_a_subject)
            self.term_pattern = regex.compile(reading.term_pattern) if reading.term_pattern else None
        except (KeyError, TypeError, ValueError, regex.error) as error:
            raise InputError(
                f"{LANGUAGES}{code}.yaml needs `locale` and `reading` sections like those of {LANGUAGES}de.yaml: "
                f"{' '.join(str(error).split())[:200]}"
            ) from None
        dates = (*self.locale.months, *self.locale.weekdays)
        self.function_words = frozenset([*reading.function_words.split(), *(name.lower() for name in dates)])
        self.general_nouns = frozenset(reading.general_nouns.split())
        self.noun_markers = frozenset(reading.noun_markers.split())
        self._vague_openers = reading.vague_openers.split()
        self.ending_letters, self.prefixes = reading.ending_letters, tuple(reading.prefixes.split())
        self.clauses = reading.clauses

    @cached_property
    def _vague(self) -> regex.Pattern[str]:
        openers = "|".join(map(regex.escape, self._vague_openers)) or "(?!)"
        return regex.compile(rf"(?i)(?:{openers})(?:\b|(?<=[\p{{Han}}\p{{Hiragana}}\p{{Thai}}]))")

    def opens_vaguely(self, sentence: str) -> bool:
        """Return whether a sentence's first word makes it depend on the sentence before it."""
        return bool(self._vague.match(sentence))


class Languages:
    """Every language of some wording, packaged or the user's own."""

    def __init__(self, wording: Wording) -> None:
        files = {name.removeprefix(LANGUAGES): keys for name, keys in wording.items() if name.startswith(LANGUAGES)}
        self._files = files
        self.reading_rules = {code: [keys.get("locale"), keys.get("reading")] for code, keys in files.items()}
        """All that bears on how documents are read."""
        self.by_code = {code: Language(code, keys) for code, keys in sorted(files.items())}

    def __getitem__(self, code: str) -> Language:
        if code not in self.by_code:
            raise InputError(
                f"There is no language '{code}'. {nearest(code, [AUTO, *self.by_code])} "
                f"To add one, put {LANGUAGES}{code}.yaml in your templates folder."
            )
        if missing := sorted({*self._files["en"], *_SHARED_GROUPS * (code != "en")} - self._files[code].keys()):
            raise InputError(f"{LANGUAGES}{code}.yaml lacks the groups {', '.join(missing)}. Translate them too.")
        return self.by_code[code]

    @cached_property
    def clauses(self) -> ClausePatterns:
        """The patterns of all the languages together, since a contract may cite or define in more than one."""
        return ClausePatterns.joined([language.clauses for language in self.by_code.values() if language.clauses])

    def of(self, text: str) -> Language:
        """Return the language that a text seems to be in. It is English if no other is recognised better."""
        sample, english = text[:_SAMPLE_CHARACTERS], self.by_code["en"]
        return max([english, *self.by_code.values()], key=lambda language: len(language.recognised_by.findall(sample)))
