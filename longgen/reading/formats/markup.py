"""What the readers of HTML and of XML share."""

import re
from functools import lru_cache
from typing import Any

from longgen.reading.files.limits import Unreadable

_INTEGER = re.compile(r"\s*[-+]?[0-9]{1,9}")


def parse_xml(data: bytes) -> Any:
    """Parse XML without resolving entities or using the network, and return its root."""
    from lxml import etree

    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"the file is damaged ({error})") from None


@lru_cache(maxsize=1024)
def _local(name: Any) -> str:
    return name.rpartition("}")[2] if isinstance(name, str) else ""


def tag_of(element: Any) -> str:
    """Return an element's tag without its namespace. That of a comment is empty."""
    return _local(element.tag)


def attribute(element: Any, name: str) -> str | None:
    """Return the attribute with this name in any namespace, if there is such an element and it has one."""
    for key, value in () if element is None else element.items():
        if _local(key) == name:
            return str(value)
    return None


def setting(element: Any, path: str) -> str | None:
    """Return the `val` of the element at a path such as `pPr/pStyle`, which is how Office files store a setting."""
    return None if element is None else attribute(element.find("{*}" + path.replace("/", "/{*}")), "val")


def integer(text: str | None, default: int) -> int:
    """Return the whole number that an attribute starts with, or else the default."""
    return int(match[0].strip()) if text and (match := _INTEGER.match(text)) else default
