"""The outline of a source file: its imports, functions and classes, as runs of whole lines, and where to cut it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal

from longgen.reading.syntax.languages import language_of, parse, text_of

FUNCTIONS = frozenset(
    (
        *("function_definition", "function_declaration", "generator_function_declaration", "method_definition"),
        *("method_declaration", "constructor_declaration", "function_item"),
    )
)
"""The types of node that define a named function, in all the grammars."""
FUNCTION_VALUES = frozenset(("arrow_function", "function_expression", "generator_function"))
_CLASSES = frozenset(
    (
        *("class_definition", "class_declaration", "abstract_class_declaration", "interface_declaration"),
        *("record_declaration", "impl_item", "trait_item", "mod_item"),
    )
)
IMPORTS = frozenset(
    (
        *("import_statement", "import_from_statement", "future_import_statement", "import_declaration"),
        *("use_declaration", "package_clause", "package_declaration"),
    )
)
COMMENTS = frozenset(("comment", "line_comment", "block_comment"))
_STATEMENTS = frozenset(("lexical_declaration", "variable_declaration", "expression_statement"))
_PREFIXES = frozenset(("attribute_item", "decorator"))
REQUIRE = re.compile(r"(?:const|let|var)\s[^=]+=\s*require\(")
_DEEPEST = 8

LONGEST_DEFINITION = 12_000
"""A definition with more characters than this can also be cut between its lines."""

_BEFORE_UNINDENTED = re.compile(r"\S(?=[ \t]*\n\s*\n[^\s})\]])")
_LINE_END = re.compile(r"\S(?=[ \t]*\n)")


@dataclass(frozen=True, slots=True, eq=False)
class CodePart:
    """One statement of a file or of a class's body, with the comments and attributes just above it.

    Attributes:
        type: A `class` is anything that holds definitions, such as an interface or one of Rust's `impl` blocks.
        start: The offset at which its first line starts.
        end: The offset just after its last character.
        code_start: The offset at which its first line starts, if the comments above it are left out.
        name: A function's name.
        documentation: Where a function's docstring or leading comment lies.
        members: A class's parts.
    """

    type: Literal["function", "class", "import", "comment", "other"]
    start: int
    end: int
    code_start: int = 0
    name: str = ""
    documentation: tuple[int, int] | None = None
    members: Sequence["CodePart"] = ()


def outline(text: str, language: str) -> list[CodePart]:
    """Return the top-level parts of a file, in order."""
    return outline_of(parse(text, language), text)


def outline_of(root: Any, text: str, depth: int = 0) -> list[CodePart]:
    """Return the parts directly under a node: the root of a file's tree, or the body of a class."""
    parts: list[CodePart] = []
    above: list[Any] = []
    for node in root.named_children:
        if parts and not above and "\n" not in text[parts[-1].end : node.start_byte]:  # it shares the last one's line
            kept = parts[-1] if node.type in COMMENTS else CodePart("other", parts[-1].start, 0, parts[-1].start)
            parts[-1] = replace(kept, end=_end(node, text))
            continue
        only_comments = above and all(prefix.type in COMMENTS for prefix in above)
        if only_comments and text.count("\n", _end(above[-1], text), node.start_byte) > 1:
            parts.append(CodePart("comment", _line_start(above[0], text), _end(above[-1], text)))
            above = []
        if node.type in COMMENTS or node.type in _PREFIXES:
            above.append(node)
        else:
            parts.append(_part(node, above, text, depth))
            above = []
    return parts + ([CodePart("comment", _line_start(above[0], text), _end(above[-1], text))] if above else [])


def functions_in(parts: Sequence[CodePart]) -> Iterator[CodePart]:
    """Yield the functions among some parts and in their classes, in order."""
    for part in parts:
        yield from [part] if part.type == "function" else functions_in(part.members)


def _line_start(node: Any, text: str) -> int:
    return text.rfind("\n", 0, node.start_byte) + 1


def _end(node: Any, text: str) -> int:
    """Return where a node ends, with any semicolon or comma after it and without white space."""
    end: int = node.end_byte
    while end > node.start_byte + 1 and text[end - 1].isspace():
        end -= 1
    return end + (text[end : end + 1] in (";", ","))


def _part(node: Any, above: Sequence[Any], text: str, depth: int) -> CodePart:
    start, end = _line_start(above[0] if above else node, text), _end(node, text)
    code_start = _line_start(next((prefix for prefix in above if prefix.type in _PREFIXES), node), text)
    inner = node.child_by_field_name("definition") or node.child_by_field_name("declaration") or node
    if inner.type in IMPORTS or REQUIRE.match(text, inner.start_byte, inner.end_byte):
        return CodePart("import", start, end, code_start)
    is_wrapped = inner.type in _STATEMENTS and inner.named_child_count == 1
    if function := named_function(inner.named_children[0] if is_wrapped else inner):
        return CodePart(
            "function", start, end, code_start, text_of(function[0], text), _documentation(inner, above, text)
        )
    body = inner.child_by_field_name("body") if inner.type in _CLASSES and depth < _DEEPEST else None
    members = outline_of(body, text, depth + 1) if body else []
    if members and members[0].start > inner.start_byte:
        return CodePart("class", start, end, code_start, members=members)
    return CodePart("other", start, end, code_start)


def named_function(node: Any) -> tuple[Any, Any] | None:
    """Return the nodes of a function's name and body, if a node defines one or assigns one to a name."""
    field = node.child_by_field_name
    if node.type in FUNCTIONS:
        return (field("name"), field("body")) if field("body") else None
    if node.type in ("variable_declarator", "assignment_expression"):  # `name = () => ...`, or `exports.name = ...`
        name, value = field("name") or field("left").child_by_field_name("property"), field("value") or field("right")
        return (name, value.child_by_field_name("body")) if name and value and value.type in FUNCTION_VALUES else None
    return None


def _documentation(function: Any, above: Sequence[Any], text: str) -> tuple[int, int] | None:
    if function.type == "function_definition":  # Python's, whose docstring is its first statement
        first, *rest = function.child_by_field_name("body").named_children or [function]
        is_docstring = first.type == "expression_statement" and first.named_children[0].type == "string"
        return (first.start_byte, first.end_byte) if is_docstring and any(n.type != "comment" for n in rest) else None
    comments = list(takewhile(lambda node: node.type in COMMENTS, above))
    return (comments[0].start_byte, _end(comments[-1], text)) if comments else None


def _ends(parts: Sequence[CodePart]) -> Iterator[int]:
    for part in parts:
        yield from _ends(part.members[:-1])
        yield part.end


def code_cuts(text: str, path: str) -> list[int]:
    """Return the increasing offsets at which a file's definitions end. The last is `len(text)`.

    In a language with no parser, a definition ends at a blank line that an unindented line follows.
    """
    if language := language_of(path):
        ends = {end for end in _ends(outline(text, language)) if text[end : end + 1].isspace()}
    else:
        ends = {match.end() for match in _BEFORE_UNINDENTED.finditer(text)}
    cuts = [0]
    for end in sorted({*ends, len(text)}):
        if end - cuts[-1] > LONGEST_DEFINITION:
            cuts += [match.end() for match in _LINE_END.finditer(text, cuts[-1], end)]
        cuts.append(end)
    return cuts[1:]
