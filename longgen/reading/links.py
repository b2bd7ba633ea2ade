"""Finds the other files that a file points to: those that code imports, and those that a page links to.

A target is a path without its suffix. One that starts with `/` is a whole path within the corpus entry, and any other
is the end of a path. One that ends with `/` stands for the files in that folder.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import unquote

from longgen.reading.syntax.languages import language_of

Link = Sequence[str]
"""The targets that one import or link could mean, the likeliest first."""

_FOLDER_FILES = ("__init__", "index", "mod")
_DEEPEST = 32
"""No file lies this many folders deep, so a longer path needs no target."""
_SUFFIX = re.compile(r"(?:\.rst\.txt|\.d\.ts|\.[A-Za-z]\w{0,7})$")
_PYTHON = re.compile(r"^(?:from (\.{0,255}+)([\w.]{0,1000}) import (\([^)]*|.*)|import (.*))", re.MULTILINE)
_JAVASCRIPT = re.compile(r"""(?:\bfrom|\bimport|\brequire\()\s*["'](\.[^"'\n]*)["']""")
_GO = re.compile(r"^import\s+(\([^)]*|.*)", re.MULTILINE)
_RUST = re.compile(r"^(?:pub(?:\(\w+\))? )?(?:mod (\w+);|use (crate|super|self)::([^;]*))", re.MULTILINE)
_JAVA = re.compile(r"^import (?:static )?([\w.]*\w)", re.MULTILINE)
_INCLUDE = re.compile(r'^#\s*include "([^"\n]+)"', re.MULTILINE)
# Markdown's links, reStructuredText's :doc: role, and AsciiDoc's link macros.
_PROSE = re.compile(
    r"\]\(<?([^()\s<>]+)|^\[[^\]\n]+\]: (\S+)|:doc:`(?:[^`<]*<)?([^`<>]+)|\b(?:link\w*|xref):([^\s\[]{1,2000}+)\[",
    re.MULTILINE,
)
_TOCTREE = re.compile(r"^\.\. toctree::\n((?:[ \t]+.*\n?|\n)*)", re.MULTILINE)


def target_of(path: str) -> str:
    """Return the target that means a file. A file such as `index.html` or `__init__.py` stands for its folder."""
    stem = _SUFFIX.sub("", posixpath.normpath(f"/{path.lstrip('/')}"))
    folder, name = posixpath.split(stem)
    return folder if name in _FOLDER_FILES else stem


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(f"/{posixpath.dirname(path)}", relative))


def _python(text: str, path: str) -> Iterator[Link]:
    for dots, module, names, plain in _PYTHON.findall(text):
        base = _beside(path, "../" * (len(dots) - 1) + module.replace(".", "/")) if dots else module.replace(".", "/")
        for name in re.findall(r"(?:^|[(,])\s*([\w.*]+)", re.sub(r"#.*", "", names or plain)):
            yield [name.replace(".", "/")] if plain else [posixpath.join(base, name), base]


def _javascript(text: str, path: str) -> Iterator[Link]:
    return ([_beside(path, name), target_of(_beside(path, name))] for name in _JAVASCRIPT.findall(text))


def _go(text: str, path: str) -> Iterator[Link]:
    for name in re.findall(r'"([^"]+)"', " ".join(_GO.findall(text))):
        parts = name.split("/")[-_DEEPEST:]
        yield ["/".join(parts[n:]) + "/" for n in range(len(parts))]


def _rust(text: str, path: str) -> Iterator[Link]:
    this_module = f"/{posixpath.dirname(path)}" if path.endswith(("lib.rs", "main.rs")) else target_of(path)
    for module, root, rest in _RUST.findall(text):
        base = {"crate": "", "super": posixpath.dirname(this_module)}.get(root, this_module)
        stem, _, listed = rest.partition("{")
        outer = re.findall(r"\w+", stem.partition(" as ")[0])[:_DEEPEST]
        for name in re.findall(r"(?:^|,)\s*([\w:]+)", listed) or [module]:
            parts = [*outer, *re.findall(r"\w+", name)][:_DEEPEST]
            yield [posixpath.join(base, *parts[:n]) for n in range(len(parts), 0, -1)]


def _java(text: str, path: str) -> Iterator[Link]:
    names = (name.replace(".", "/") for name in _JAVA.findall(text))
    return ([name, posixpath.dirname(name)] for name in names)


_IMPORT_READERS: dict[str | None, Callable[[str, str], Iterator[Link]]] = {
    "python": _python,
    **dict.fromkeys(("javascript", "typescript", "tsx"), _javascript),
    "go": _go,
    "rust": _rust,
    "java": _java,
}


def imports_of(text: str, path: str) -> list[Link]:
    """Return what a source file imports at its top level, or includes."""
    if read := _IMPORT_READERS.get(language_of(path)):
        return list(read(text, path))
    return links_to(_INCLUDE.findall(text), path)


def links_to(addresses: Sequence[str], path: str) -> list[Link]:
    """Return the links for some addresses in the file at `path`, each once. Addresses on the web are left out."""
    names = (unquote(re.split(r"[#?]", address)[0]) for address in addresses if not re.match(r"\w+:|//", address))
    return [[target_of(_beside(path, name)), target_of(name).lstrip("/")] for name in dict.fromkeys(names) if name]


def addresses_in(text: str) -> list[str]:
    """Return the addresses that a text links to in Markdown, reStructuredText or AsciiDoc."""
    listed = re.findall(r"^[ \t]++(?:.*<)?([\w./-]+)>?$", "".join(_TOCTREE.findall(text)), re.MULTILINE)
    return listed + ["".join(groups) for groups in _PROSE.findall(text)]
