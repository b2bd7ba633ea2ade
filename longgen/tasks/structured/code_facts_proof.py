"""Lists a file's functions, calls and imports for the proof of `code_qa`.

Python is read with the standard library's parser, which the generator's tree-sitter has nothing in common with. The
other languages are read with queries over the whole tree, where the generator climbs from each name.
"""

import ast
import re
import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from longgen.reading.syntax.languages import grammar, language_of, parse, text_of
from longgen.tasks.base.errors import Unsolvable

LITERAL = re.compile(r"""-?\d+(?:\.\d+)?|None|True|False|null|true|false|(["'])\w[\w .:/-]{0,40}(?<![ .])\1""")
"""The default values that are asked about."""

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LEAVES = frozenset((ast.Name, ast.Constant, ast.Load, ast.Store))
_SCRIPT = """
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: (_) @name) @function
(variable_declarator
  name: (identifier) @name value: [(arrow_function) (function_expression) (generator_function)]) @function
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)]) @function
(call_expression function: [(identifier) @call (member_expression property: (_) @call)])
(import_specifier name: (_) @import)
(import_clause (identifier) @import)
(variable_declarator
  name: [(identifier) @import (object_pattern (shorthand_property_identifier_pattern) @import)]
  value: [(call_expression function: (identifier) @by)
    (member_expression object: (call_expression function: (identifier) @by))]
  (#eq? @by "require"))
"""
_TYPED_SCRIPT = _SCRIPT + "(required_parameter pattern: (identifier) @parameter value: (_) @default)"
_QUERIES = {
    "javascript": _SCRIPT
    + "(formal_parameters (assignment_pattern left: (identifier) @parameter right: (_) @default))",
    "typescript": _TYPED_SCRIPT,
    "tsx": _TYPED_SCRIPT,
    "go": """
        (function_declaration name: (_) @name body: (_)) @function
        (method_declaration name: (_) @name body: (_)) @function
        (call_expression function: [(identifier) @call (selector_expression field: (_) @call)])
        (import_spec path: (_) @import)
    """,
    "rust": """
        (function_item name: (_) @name) @function
        (call_expression function: [
          (identifier) @call (field_expression field: (_) @call) (scoped_identifier name: (_) @call)
          (generic_function
            function: [(identifier) @call (field_expression field: (_) @call) (scoped_identifier name: (_) @call)])])
        (use_declaration argument: [(identifier) (scoped_identifier)] @import)
        (use_list [(identifier) (scoped_identifier)] @import)
        (use_as_clause path: (_) @import)
    """,
    "java": """
        (method_declaration name: (_) @name body: (_)) @function
        (constructor_declaration name: (_) @name) @function
        (method_invocation name: (_) @call)
        (import_declaration (scoped_identifier name: (_) @import) . ";")
    """,
}


class Function(NamedTuple):
    """A function that lies in no other, with the names that it calls and the defaults of its parameters."""

    name: str
    start: int
    end: int
    calls: set[str]
    defaults: dict[str, str]


class Facts(NamedTuple):
    """A file's functions, and each name that it imports with the offset of that import."""

    functions: list[Function]
    imports: list[tuple[str, int]]


@lru_cache(maxsize=2048)
def facts_of(path: str, text: str) -> Facts:
    """Return the facts of a file. Raises `Unsolvable` if it is Python with a syntax error."""
    language = language_of(path)
    return _python(text) if language == "python" else _by_query(text, language) if language else Facts([], [])


def _walk(nodes: Sequence[Any], stop: tuple[type, ...] = ()) -> list[Any]:
    """Return some nodes and those below them, but not below one of a type in `stop`. `ast.walk` takes twice as long."""
    found = list(nodes)
    for node in found:
        if type(node) not in _LEAVES and not isinstance(node, stop):
            for child in vars(node).values():
                if type(child) is list:
                    found += [item for item in child if isinstance(item, ast.AST)]
                elif isinstance(child, ast.AST):
                    found.append(child)
    return found


def _python(text: str) -> Facts:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except SyntaxError as error:
        raise Unsolvable(f"a file is not valid Python ({error})") from None
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def span(node: Any) -> tuple[int, int]:
        """The parser counts columns in bytes."""
        edges = ((node.lineno - 1, node.col_offset), (node.end_lineno - 1, node.end_col_offset))
        start, end = (starts[line] + len(lines[line].encode()[:column].decode()) for line, column in edges)
        return start, end

    functions, nodes = [], _walk([tree], _FUNCTIONS)
    for function in sorted((node for node in nodes if isinstance(node, _FUNCTIONS)), key=lambda node: node.lineno):
        nodes += (body := _walk(function.body))
        calls = {
            getattr(node.func, "attr", None) or getattr(node.func, "id", "") for node in body if type(node) is ast.Call
        }
        given, positional = function.args, [*function.args.posonlyargs, *function.args.args]
        pairs = [
            *zip(positional[::-1], given.defaults[::-1], strict=False),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {parameter.arg: text[slice(*span(value))] for parameter, value in pairs if value}
        functions.append(Function(function.name, *span(function), calls, defaults))
    statements = (node for node in nodes if type(node) in (ast.Import, ast.ImportFrom))
    return Facts(
        functions, [(name.name.rpartition(".")[2], span(node)[0]) for node in statements for name in node.names]
    )


@cache
def _query(language: str) -> Any:
    from tree_sitter import Query

    return Query(grammar(language), _QUERIES[language])


def _by_query(text: str, language: str) -> Facts:
    from tree_sitter import QueryCursor

    matches = [
        {name: nodes[0] for name, nodes in captures.items()}
        for _, captures in QueryCursor(_query(language)).matches(parse(text, language))
    ]
    functions: list[Function] = []
    for match in sorted(
        (match for match in matches if "function" in match), key=lambda match: match["function"].start_byte
    ):
        if not functions or match["function"].start_byte >= functions[-1].end:
            functions.append(
                Function(
                    text_of(match["name"], text), match["function"].start_byte, match["function"].end_byte, set(), {}
                )
            )
    for match in matches:
        node = match.get("call") or match.get("parameter")
        if node and (function := next((f for f in functions if f.start <= node.start_byte < f.end), None)):
            if "call" in match:
                function.calls.add(text_of(node, text))
            else:
                function.defaults.setdefault(text_of(node, text), text_of(match["default"], text))
    imported = (match["import"] for match in matches if "import" in match)
    return Facts(
        functions, [(re.split(r"/|::", text_of(node, text).strip('"'))[-1], node.start_byte) for node in imported]
    )
