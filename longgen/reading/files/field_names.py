"""The names of a record's fields, which files spell in many ways."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

Fields = dict[str, Any]
_TEXT_NAMES = (
    *("text", "content", "contents", "body", "pagecontent", "fulltext", "bodytext", "rawtext", "document"),
    *("article", "transcript", "passage", "markdown", "inhalt", "texte", "texto", "contenu", "正文", "本文", "内容"),
)


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    """Return a field's name without case, spaces, dashes or underscores, for comparing names."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def names_text(name: str) -> bool:
    """Whether a field's name is one of the usual ones for text."""
    return fold_name(name.rpartition(".")[2]) in _TEXT_NAMES
