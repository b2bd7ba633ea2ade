"""Runs a chat template in Jinja's sandbox, with the settings and helpers that templates expect from transformers."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.runtime import LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace


class _GenerationTag(Extension):
    """`{% generation %}` marks what a model writes, and adds nothing to the text."""

    tags = {"generation"}  # noqa: RUF012 - as Jinja declares it

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        return nodes.Scope(parser.parse_statements(("name:endgeneration",), drop_needle=True), lineno=line)


class _Sandbox(ImmutableSandboxedEnvironment):
    """Skips the checks on the harmless attributes that templates read at every turn. They take most of the time."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is LoopContext and attribute in ("first", "last", "index", "index0"):
            return getattr(obj, attribute)
        if type(obj) is dict and attribute in ("role", "content") and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def _namespace(**values: Any) -> Namespace:
    if any(name.startswith("_") for name in values):
        _refuse("a namespace has a private name")
    return Namespace(**values)


def _to_json(value: Any, ensure_ascii: bool = False, **options: Any) -> str:
    return json.dumps(value, ensure_ascii=ensure_ascii, **options)


@lru_cache(maxsize=16)
def compile_template(source: str) -> Callable[..., str]:
    """Return a function that renders a chat template. A template that needs more than this offers raises an error."""
    sandbox = _Sandbox(trim_blocks=True, lstrip_blocks=True, extensions=[_GenerationTag, loopcontrols])
    sandbox.filters["tojson"] = _to_json
    sandbox.globals.update(raise_exception=_refuse, namespace=_namespace, dict=lambda *a, **k: dict(*a, **k))
    parsed = sandbox.parse(source)
    if any(target.attr.startswith("_") for target in parsed.find_all(nodes.NSRef)):
        _refuse("a namespace has a private name")
    template = sandbox.from_string(parsed)
    template.globals = dict(template.globals)  # a ChainMap is slow to copy
    return template.render
