"""Finds the names, nouns and figures in a text that are worth asking about."""

from itertools import pairwise

import regex

from longgen.wording.languages import Language

CAPITALISED = r"\p{Lu}[\p{Lu}\p{Ll}\p{M}]+"
JOINERS = ("of the", "of", "de la", "della", "del", "de", "du", "von", "van", "da")
JOINER = f"(?:{'|'.join(JOINERS)})"
# Only in mid-sentence does a capital mark a name. A pattern here opens with a character, which is quick to search for.
_NAME = regex.compile(
    r"\p{Lu}(?<=[\p{Ll},] .|\p{Lo}\p{M}* .)[\p{Lu}\p{Ll}\p{M}]+"
    rf"(?: (?:{JOINER} )?{CAPITALISED})*+(?![\w(/-]|\.\w|[’'][^s ])"
)
_YEAR = regex.compile(r"[12](?<![\d\p{Latin}$£€#/:–-].|\d[.,].)(?:(?<=1)[0-9]|0)[0-9]{2}(?![\d\p{Latin}%/:–-]|[.,]\d)")
_FIGURE = regex.compile(
    r"[1-9](?<![\d\p{Latin}/:–-].|\d[., ].)(?:[0-9]{0,2}(?:,[0-9]{3})+|[0-9]{1,5})(?![\d\p{Latin}/:–-]|[., ]\d)"
)
_WORD_IN_PHRASE = regex.compile(r" (?<=\b(\p{Ll}{1,3}) )(\p{Ll}{5,})(?= ?[,.?!]| (\p{Ll}+)\b)")
_CAPITALISED_OR_FIGURE = regex.compile(
    r"[\p{Lu}0-9](?:(?<=[0-9])[0-9]*(?:[,.][0-9]+)*|(?<![\p{Lu}\p{Ll}\p{M}].)[\p{Lu}\p{Ll}\p{M}]+)"
)
_MOST_NAME_WORDS = 5


def find_names(text: str, language: Language) -> list[tuple[int, str]]:
    """Return the names in a text, each with its offset. A script without capitals uses its language's own pattern."""
    words = language.function_words
    found = [
        (match.start(), name)
        for match in _NAME.finditer(text)
        if len(name := match.group()) > 3 and len(parts := name.lower().split(" ")) <= _MOST_NAME_WORDS
        if parts[0] not in words and parts[-1] not in words
    ]
    if language.term_pattern:
        matches = [match for match in language.term_pattern.finditer(text) if match[0] not in words]
        # Two that stand side by side are parts of one longer name.
        joined = {
            at
            for one, two in pairwise(matches)
            if text[one.end() : two.start()] == " "
            for at in (one.start(), two.start())
        }
        found += [(match.start(), match[0]) for match in matches if match.start() not in joined]
    return found


def name_words(text: str, language: Language) -> list[str]:
    """Return the single words of a text's names, in a script with capitals. It is faster than `find_names`."""
    words = " ".join(_NAME.findall(text)).split()
    return [word for word in words if len(word) > 3 and word.istitle() and word.lower() not in language.function_words]


def find_years(text: str) -> list[tuple[int, str]]:
    """Return what look like years, each with its offset."""
    return [(match.start(), match[0]) for match in _YEAR.finditer(text)]


def find_figures(text: str) -> list[tuple[int, str]]:
    """Return the whole numbers from 10 up that are no part of a range, a time or a code, each with its offset."""
    return [(match.start(), match[0]) for match in _FIGURE.finditer(text)]


def find_nouns(text: str, language: Language) -> list[tuple[int, str]]:
    """Return lower-case words that stand as nouns do: after an article, and before a function word or a stop."""
    words, articles = language.function_words, language.locale.articles
    return [
        (match.start(2), match[2])
        for match in _WORD_IN_PHRASE.finditer(text)
        if match[1] in articles and match[2] not in words and (match[3] is None or match[3] in words)
        if match[2].removesuffix("s") not in language.general_nouns
    ]


def key_facts(sentence: str, subject: str = "") -> list[str]:
    """Return a sentence's figures and capitalised words, apart from its first word and the subject's."""
    found, named = _CAPITALISED_OR_FIGURE.findall(sentence), subject.split()
    if found and not found[0][0].isdigit() and not any(map(str.isalnum, sentence[: sentence.index(found[0])])):
        del found[0]
    return list(dict.fromkeys(fact for fact in found if fact not in named))
