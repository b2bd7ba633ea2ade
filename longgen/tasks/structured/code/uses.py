"""Finds each place where an excerpt of code has a name, and says from the syntax tree what it is there."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

from stringzilla import contains

from longgen.core.documents import Passage
from longgen.reading.syntax.languages import language_of, parse, text_of
from longgen.reading.syntax.outline import (
    COMMENTS,
    FUNCTION_VALUES,
    IMPORTS,
    REQUIRE,
    CodePart,
    functions_in,
    named_function,
    outline_of,
)
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.real_text.excerpts import Excerpt

Role = Literal["definition", "call", "import", "mention", "other", "unclear call", "unclear import"]

_STRINGS = frozenset(
    ("string", "string_literal", "raw_string_literal", "interpreted_string_literal", "template_string", "regex")
)
_UNREAD = frozenset(("token_tree", "macro_definition", "interpolation", "template_substitution", "decorator", "ERROR"))
"""Nodes in which a reader may see a call where the parser sees none, or the other way round."""
_QUALIFIED = frozenset(
    ("attribute", "member_expression", "selector_expression", "field_expression", "scoped_identifier")
)
_LIKE_A_CALL = re.compile(r"\s*(?:[(<!`]|::<|\?\.\(|\[[^\]]*\]\(|\.(?:call|apply|bind)\b|\)\()")
_LIKE_A_DEFINITION = re.compile(r"\??\s*[:=](?![:=])")
_LIKE_AN_IMPORT = re.compile(r"""\brequire\(|\bimport\b|\bfrom ["']|^\s*(?:pub\S* )?(?:mod|extern crate) """)
_PARAMETERS = {
    "default_parameter": ("name", "value"),
    "typed_default_parameter": ("name", "value"),
    "assignment_pattern": ("left", "right"),
    "required_parameter": ("pattern", "value"),
}
"""The nodes that can hold a parameter with a default, and the fields of its name and its value."""


class NameUse(NamedTuple):
    """One place where a name stands. `function` is the one around it, and `span` its statement if that imports."""

    role: Role
    function: CodePart | None
    span: tuple[int, int] = (0, 0)


def _ancestors(node: Any) -> list[Any]:
    found = [node]
    while parent := found[-1].parent:
        found.append(parent)
    return found


class CodeExcerpt(Excerpt):
    """An excerpt of a file, parsed as it is shown."""

    def __init__(self, passage: Passage) -> None:
        super().__init__(passage)
        self.language = language_of(passage.title) or ""
        self.root = parse(self.text, self.language)
        self._uses: dict[str, list[NameUse]] = {}

    @cached_property
    def functions(self) -> list[CodePart]:
        """Its functions and methods, apart from those inside others."""
        return list(functions_in(outline_of(self.root, self.text)))

    def span(self, start: int, end: int, note: str = "") -> Evidence:
        """Return some lines as evidence, without the indentation of the first."""
        return self.block.span(end - len(self.text[start:end].lstrip()), end, note)

    def uses(self, name: str) -> list[NameUse]:
        """Return what a name is in each place where it stands as a whole word."""
        if name not in self._uses:
            pattern = rf"{re.escape(name)}(?<![\w$].{{{len(name)}}})(?![\w$])"
            matches = re.finditer(pattern, self.text) if contains(self.text, name) else ()
            self._uses[name] = [self._use(*match.span()) for match in matches]
        return self._uses[name]

    def _use(self, start: int, end: int) -> NameUse:
        nodes = _ancestors(self.root.descendant_for_byte_range(start, end))
        types = {node.type for node in nodes}
        function = next((own for own in self.functions if own.start <= start < own.end), None)
        if types & COMMENTS:
            return NameUse("mention", function)
        if statement := next(filter(self._is_import, nodes), None):
            role: Role = "import" if self._is_imported(statement, start, end) else "unclear import"
            return NameUse(role, function, (statement.start_byte, statement.end_byte))
        line = self.text[self.text.rfind("\n", 0, start) + 1 : self.text.find("\n", end) % (len(self.text) + 1)]
        if _LIKE_AN_IMPORT.search(line) or "export_clause" in types:
            return NameUse("unclear import", function)
        if types & _UNREAD:
            return NameUse("unclear call", function)
        return NameUse("mention" if types & _STRINGS else self._role_in_code(nodes, function), function)

    def _is_import(self, node: Any) -> bool:
        is_declaration = node.type in ("lexical_declaration", "variable_declaration")
        return node.type in IMPORTS or (
            is_declaration and bool(REQUIRE.match(self.text, node.start_byte, node.end_byte))
        )

    def _is_imported(self, statement: Any, start: int, end: int) -> bool:
        """Return whether a word of an import statement is the last part of what it imports, going by its neighbours."""
        before, after = self.text[statement.start_byte : start], self.text[end : statement.end_byte]
        if self.language == "go":
            return before.endswith(('"', "/")) and after.startswith('"')
        if before.startswith("package") or re.search(r"\bas\s+$", before) or re.match(r"\s*(?:\.|::|import\b)", after):
            return False
        if self.language in ("python", "rust", "java"):
            return True
        if before.count("{") > before.count("}"):  # a list of names
            return (
                bool(re.search(r"[{,]\s*(?:type\s+)?$", before))
                and before.count("{") == 1
                and bool(re.match(r"\s*(?:[,}]|as\b)", after))
            )
        module = (
            rf"""\s*(?:from\s*|=\s*require\()["'](?:[^"']*/)?{re.escape(self.text[start:end])}(?:\.\w+)?["']\)?;?"""
        )
        return bool(re.fullmatch(r"(?:import|const|let|var)\s+", before) and re.fullmatch(module, after))

    def _role_in_code(self, nodes: list[Any], function: CodePart | None) -> Role:
        name, owners = nodes[0], [(node.type, *own) for node in nodes if (own := named_function(node))]
        is_in_one = bool(function) and len(owners) == 1 and owners[0][0] != "constructor_declaration"
        if owners and owners[0][1] == name:
            return "definition" if is_in_one else "unclear call"
        if not _is_called(nodes):
            is_referred_to = self.text[: name.start_byte].endswith("::") and self.language == "java"
            is_like = any(pattern.match(self.text, name.end_byte) for pattern in (_LIKE_A_CALL, _LIKE_A_DEFINITION))
            return "unclear call" if is_referred_to or is_like else "other"
        # A call in a function within a function, or among the parameters, could be put down to either or to none.
        in_object = any(
            own.type == "pair" and own.child_by_field_name("value").type in FUNCTION_VALUES for own in nodes
        )
        is_clear = (
            is_in_one and owners[0][2] in nodes and not in_object and _LIKE_A_CALL.match(self.text, name.end_byte)
        )
        return "call" if is_clear else "unclear call"

    def defaults(self) -> Iterator[tuple[CodePart, str, str]]:
        """Yield each function with the name and the default value of each parameter that has one."""
        for function in self.functions:
            at = self.text.find("(", self.text.find(function.name, self._name_start(function)))
            listed = self.root.descendant_for_byte_range(at, at + 1).parent if at >= 0 else None
            for node in listed.named_children if listed and listed.type in ("parameters", "formal_parameters") else ():
                name, value = (
                    node.child_by_field_name(field) for field in _PARAMETERS.get(node.type, ("name", "name"))
                )
                if node.type in _PARAMETERS and value and name.type == "identifier":
                    yield function, text_of(name, self.text), text_of(value, self.text)

    def _name_start(self, function: CodePart) -> int:
        """Return where a function's own line starts, below any decorators."""
        line = re.compile(rf"(?m)^(?![ \t]*@).*\b{re.escape(function.name)}\b").search(
            self.text, function.code_start, function.end
        )
        return line.start() if line else function.code_start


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
