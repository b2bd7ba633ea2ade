"""The related documents, whole, for the tasks that cut a row's excerpts around the places where a name is used."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import regex
from stringzilla import contains

from longgen.core.sampling import shuffled
from longgen.index.names import find_names
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.excerpts import Excerpt
from longgen.tasks.real_text.material import Material
from longgen.tasks.real_text.search import TextSearch
from longgen.tasks.real_text.terms import offsets

_SEARCHED_TOKENS = 8192
_DOCUMENTS_WITH_SUBJECTS = 8
_NEXT_WORD = regex.compile(r" (\p{Ll}+)")
_NUMBER = re.compile(r"\d{1,3}\b")


def _is_numbered(name: str, text: str) -> bool:
    """Return whether a small number ever follows a name, as in `Apollo 11`."""
    return any(_NUMBER.match(text, at + len(name) + 1) for at in offsets(text, f"{name} "))


class Library(Material):
    """Material with the nearest `searched` documents to choose from.

    Attributes:
        documents: Those documents, or a long excerpt of each, nearest first.
    """

    def __init__(self, context: Context, budget: int, searched: int) -> None:
        super().__init__(context, budget)
        self._holders: dict[str, list[Excerpt]] = {}
        size = max(_SEARCHED_TOKENS, 2 * self.excerpt_tokens)
        self.documents = [Excerpt(self.stage.excerpt(n, size)) for n in islice(self.stage.related(), searched)]

    def subjects(self) -> Iterator[str]:
        """Yield names from the nearest documents, each once and in random order. None is in any document's title."""
        language, seen = self.language, set()
        titles = "\n".join(excerpt.passage.title for excerpt in self.documents).lower()
        for excerpt in shuffled(self.rng, self.documents[:_DOCUMENTS_WITH_SUBJECTS]):
            names = []
            for at, name in find_names(excerpt.text, language):
                # A name that is followed by another noun may be an adjective.
                following = _NEXT_WORD.match(excerpt.text, at + len(name))
                if name not in seen and (not following or following[1] in language.function_words):
                    seen.add(name)
                    names.append(name)
            for name in shuffled(self.rng, names):
                if not language.not_a_subject.search(name) and name.lower() not in titles:
                    yield name

    def is_common_word(self, name: str) -> bool:
        """Return whether the documents use a one-word name as an ordinary word, or as the start of numbered names."""
        if " " in name or not name.istitle():
            return False
        markers = [f" {marker} {name} " for marker in self.language.noun_markers]
        return f" {name.lower()} " in self._search or any(
            _is_numbered(name, own.text) or any(contains(own.text, use) for use in markers)
            for own in self._having(name)
        )

    @cached_property
    def _search(self) -> TextSearch:
        return TextSearch(excerpt.text for excerpt in self.documents)

    def _having(self, name: str) -> list[Excerpt]:
        if name not in self._holders:
            self._holders[name] = [self.documents[n] for n in self._search.having(name)]
        return self._holders[name]

    def having(self, name: str, wanted: int) -> list[Excerpt]:
        """Return the documents that have a name. If far more than `wanted` do, most calls return none.

        Otherwise a name that nearly every document has would be asked about too often.
        """
        found = self._having(name)
        return found if self.rng.random() * len(found) ** 2 < (3 * wanted) ** 2 else []
