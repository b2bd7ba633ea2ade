"""Phrasings: Jinja2 templates of plain text and `{{ slots }}`, each one way to say something.

Jinja2 parses a phrasing once. It is then filled by string formatting, which is ten times as fast as a render and never
treats a value as a template. Phrasings hold no logic, so the re-solver can parse them back out of a text.
"""

from dataclasses import dataclass
from functools import cache

from jinja2 import TemplateSyntaxError, nodes
from jinja2.sandbox import SandboxedEnvironment

from longgen.core.errors import InputError

MAX_SLOTS = 32
_ENVIRONMENT = SandboxedEnvironment(keep_trailing_newline=True)


@dataclass(frozen=True, slots=True)
class Phrasing:
    """A parsed template: `literals[0] slots[0] literals[1] ... literals[-1]`, or as a format string, `pattern`."""

    source: str
    literals: tuple[str, ...]
    slots: tuple[str, ...]
    pattern: str


@cache
def parse_phrasing(source: str, where: str) -> Phrasing:
    """Parse a template. `where` names its file and group in errors."""
    try:
        body = _ENVIRONMENT.parse(source).body
    except TemplateSyntaxError as error:
        raise InputError(f"{where}: {error.message} in {source!r}. Write slots as {{{{ name }}}}.") from None
    except (RecursionError, ValueError):  # brackets that nest without end, or a number of thousands of digits
        raise InputError(f"{where}: {source!r:.60} cannot be parsed. Write slots as {{{{ name }}}}.") from None
    literals, slots = [""], []
    for node in (part for n in body for part in (n.nodes if isinstance(n, nodes.Output) else [n])):
        if isinstance(node, nodes.TemplateData):
            literals[-1] += node.data
        elif isinstance(node, nodes.Name):
            slots.append(node.name)
            literals.append("")
        else:
            raise InputError(
                f"{where}: {source!r} holds a filter, expression or tag. Use only text and {{{{ slots }}}}."
            )
    if len(slots) > MAX_SLOTS:
        raise InputError(f"{where}: {source!r:.60} has over {MAX_SLOTS} slots. Split it into several phrasings.")
    escaped = [literal.replace("{", "{{").replace("}", "}}") for literal in literals]
    pattern = escaped[0] + "".join(f"{{{slot}}}{text}" for slot, text in zip(slots, escaped[1:], strict=True))
    return Phrasing(source, tuple(literals), tuple(slots), pattern)


def sentence_case(text: str) -> str:
    """Return text with its first letter in upper case."""
    return text[:1].upper() + text[1:]
