"""Which files are source code, and the tree-sitter parsers of the languages that have one."""

import posixpath
import re
from functools import cache
from importlib import import_module
from typing import Any

_PARSED = {
    **dict.fromkeys((".py", ".pyi"), "python"),
    **dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), "javascript"),
    **dict.fromkeys((".ts", ".mts", ".cts"), "typescript"),
    ".tsx": "tsx",
    ".go": "go",
    ".rs": "rust",
    ".java": "java",
}
_NOT_PARSED = frozenset(
    (
        *(".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".cu", ".cs", ".kt", ".kts", ".scala", ".swift", ".rb"),
        *(".php", ".pl", ".lua", ".jl", ".hs", ".ml", ".ex", ".exs", ".erl", ".clj", ".dart", ".zig", ".pyx"),
        *(".sh", ".bash", ".ps1", ".sql", ".css", ".scss", ".vue", ".svelte", ".proto"),
    )
)
GRAMMAR_PACKAGES = tuple(f"tree-sitter-{name}" for name in ("python", "javascript", "typescript", "go", "rust", "java"))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def language_of(path: str) -> str | None:
    """Return the language of a file that longgen can parse, or None for any other."""
    return _PARSED.get(posixpath.splitext(path)[1].lower())


def is_code(path: str) -> bool:
    """Return whether a file's name says that it is source code, in any language."""
    return bool(language_of(path)) or posixpath.splitext(path)[1].lower() in _NOT_PARSED


@cache
def grammar(language: str) -> Any:
    """Return a language's tree-sitter grammar."""
    from tree_sitter import Language

    if language in ("typescript", "tsx"):
        return Language(getattr(import_module("tree_sitter_typescript"), f"language_{language}")())
    return Language(import_module(f"tree_sitter_{language}").language())


def parse(text: str, language: str) -> Any:
    """Return the root of a text's syntax tree.

    Each character outside ASCII is parsed as a letter, so a node's byte offsets are character offsets in `text`.
    """
    from tree_sitter import Parser

    return Parser(grammar(language)).parse((text if text.isascii() else _NOT_ASCII.sub("x", text)).encode()).root_node


def text_of(node: Any, text: str) -> str:
    """Return the text of a node of the tree that `parse` made from `text`."""
    return text[node.start_byte : node.end_byte]
