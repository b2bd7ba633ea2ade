"""Says from a file's syntax tree which names its parts call and import, and where readers could differ on that."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from longgen.reading.syntax.languages import text_of
from longgen.reading.syntax.outline import COMMENTS, FUNCTION_VALUES, IMPORTS, REQUIRE, CodePart, named_function

Role = Literal["definition", "call", "mention", "unclear"]

_STRINGS = frozenset(
    ("string", "string_literal", "raw_string_literal", "interpreted_string_literal", "template_string", "regex")
)
_UNREAD = frozenset(("token_tree", "macro_definition", "interpolation", "template_substitution", "decorator", "ERROR"))
"""Nodes in which a reader may see a call where the parser sees none, or the other way round."""
_QUALIFIED = frozenset(
    ("attribute", "member_expression", "selector_expression", "field_expression", "scoped_identifier")
)
_LIKE_A_CALL = re.compile(
    r"(?<![\w$])[A-Za-z_]\w{5,59}+(?=\s*+(?:[(<!`#\\]|/[*/]|::<|\?\.\(|\[[^\]]*\]\(|\.(?:call|apply|bind)\b|\)+\s*\())"
)
_DISTINCTIVE = re.compile(r"(?!__\w+__$)(?=.{6,60}$)(?!\d)\w*(?:[A-Za-z\d]_[A-Za-z]|[a-z][A-Z])\w*", re.ASCII)
_ENDS_AN_IMPORT = re.compile(
    r"""(?m)(?<![\w$])(?!(?:self|super|crate|default|type|import)\b)[A-Za-z_]\w{3,59}(?= ?[,;})"]|$| as | from | = )""",
    re.ASCII,
)
_PARAMETERS = {
    "default_parameter": ("name", "value"),
    "typed_default_parameter": ("name", "value"),
    "assignment_pattern": ("left", "right"),
    "required_parameter": ("pattern", "value"),
}
"""The nodes that can hold a parameter with a default, and the fields of its name and its value."""


@lru_cache(maxsize=65_536)
def is_distinctive(name: str) -> bool:
    """Return whether a name has several words, and so is unlikely to be a library's too, as `get` or `append` is."""
    return bool(_DISTINCTIVE.fullmatch(name))


def _nodes_at(root: Any, start: int, end: int) -> list[Any]:
    """Return the node of some text, and then each that it lies in. Going down is much faster than going up."""
    leaf, nodes = root.descendant_for_byte_range(start, end), [root]
    while nodes[-1] != leaf and (child := nodes[-1].child_with_descendant(leaf)):
        nodes.append(child)
    return nodes[::-1]


def call_like_uses(root: Any, text: str, part: CodePart) -> Iterator[tuple[str, Role]]:
    """Yield each distinctive name in a part that could be taken for a call, with what it is there."""
    for match in _LIKE_A_CALL.finditer(text, part.start, part.end):
        if is_distinctive(match[0]):
            yield match[0], _role(_nodes_at(root, *match.span()), part)


def _role(nodes: list[Any], part: CodePart) -> Role:
    types = {node.type for node in nodes}
    if types & COMMENTS or (types & _STRINGS and not types & _UNREAD):
        return "mention"
    if types & _UNREAD or part.type != "function" or "constructor_declaration" in types:
        return "unclear"
    # A call in a function within a function, or among the parameters, could be put down to either or to none.
    if len(owners := list(filter(None, map(named_function, nodes)))) != 1:
        return "unclear"
    if owners[0][0] == nodes[0]:
        return "definition"
    in_object = "pair" in types and any(
        node.type == "pair" and node.child_by_field_name("value").type in FUNCTION_VALUES for node in nodes
    )
    return "call" if _is_called(nodes) and owners[0][1] in nodes and not in_object else "unclear"


def _is_called(nodes: list[Any]) -> bool:
    """Return whether the first of some nodes, each inside the next, is the name in a call."""
    at = 0
    if nodes[1].type == "method_invocation":
        return bool(nodes[1].child_by_field_name("name") == nodes[0])
    at += nodes[1].type in _QUALIFIED and nodes[1].named_children[-1] == nodes[0]
    at += nodes[at + 1].type == "generic_function"
    return (
        nodes[at + 1].type in ("call", "call_expression") and nodes[at + 1].child_by_field_name("function") == nodes[at]
    )


def imported_names(root: Any, text: str, part: CodePart, language: str) -> Iterator[str]:
    """Yield the last part of each thing that an import statement clearly imports."""
    for match in _ENDS_AN_IMPORT.finditer(text, part.code_start, part.end):
        nodes = _nodes_at(root, *match.span())
        statements = (node for node in nodes if node.type in IMPORTS or REQUIRE.match(text, *node.byte_range))
        if nodes[0].type not in COMMENTS and (statement := next(statements, None)):
            before, after = text[statement.start_byte : match.start()], text[match.end() : statement.end_byte]
            if _is_imported(before, match[0], after, language):
                yield match[0]


def _is_imported(before: str, name: str, after: str, language: str) -> bool:
    """Return whether a word of an import statement is the last part of what it imports, going by its neighbours."""
    if language == "go":
        return before.endswith(('"', "/")) and after.startswith('"')
    if before.startswith("package") or before.split()[-1:] == ["as"] or re.match(r"\s*(?:\.|::|import\b)", after):
        return False
    if language in ("python", "rust", "java"):
        return not before.endswith(("pub(", "pub(in "))
    if before.count("{") > before.count("}"):  # a list of names
        is_listed = re.search(r"[{,]\s*(?:type\s+)?$", before) and re.match(r"\s*(?:[,}]|as\b)", after)
        return bool(is_listed) and before.count("{") == 1
    module = rf"""\s*(?:from\s*|=\s*require\()["'](?:[^"']*/)?{name}(?:\.\w+)?["']\)?;?"""
    return bool(re.fullmatch(r"(?:import|const|let|var)\s+", before) and re.fullmatch(module, after))


def default_values(root: Any, text: str, name: str, start: int) -> Iterator[tuple[str, str]]:
    """Yield each parameter that has a default, with that value, of the function with a name that starts at `start`."""
    line = re.compile(rf"(?m)^(?![ \t]*[@#/*]).*?\b{name}\b[^(]*\(").search(text, text.rfind("\n", 0, start) + 1)
    listed = root.descendant_for_byte_range(line.end() - 1, line.end()).parent if line else None
    for node in listed.named_children if listed and listed.type in ("parameters", "formal_parameters") else ():
        if node.type in _PARAMETERS:
            parameter, value = map(node.child_by_field_name, _PARAMETERS[node.type])
            if value and parameter.type == "identifier":
                yield text_of(parameter, text), text_of(value, text)
