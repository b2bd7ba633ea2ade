"""Opens the parts of an Office file, and names those that are not read."""

import posixpath
import re
import zipfile
from typing import Any

from longgen.reading.formats.markup import parse_xml

_UNREAD = {
    "charts": re.compile(r"/charts/chart"),
    "SmartArt diagrams": re.compile(r"/diagrams/data"),
    "embedded objects or old equations": re.compile(r"/embeddings/oleObject"),
}


def read_part(archive: zipfile.ZipFile, name: str) -> Any:
    """Return the root of a part. That of a part which the file lacks is empty."""
    return parse_xml(archive.read(name) if name in archive.NameToInfo else b"<none/>")


def linked_parts(archive: zipfile.ZipFile, name: str, link_type: str) -> dict[str, str]:
    """Return the names of the parts of one type that a part links to, by the id of the link."""
    folder, base = posixpath.split(name)
    return {
        link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        for link in read_part(archive, f"{folder}/_rels/{base}.rels").iterfind("{*}Relationship")
        if link.get("Type", "").endswith(f"/{link_type}")
    }


def title_of(archive: zipfile.ZipFile) -> str | None:
    """Return the file's title. Its creation date and creator are often its template's, so they are not used."""
    title: str | None = read_part(archive, "docProps/core.xml").findtext("{*}title")
    return title


def unread_parts(archive: zipfile.ZipFile) -> set[str]:
    """Return a warning for each type of part that may hold text or figures, and is not read."""
    names = "\n".join(archive.namelist())
    return {
        f"it has {what}, whose text and figures were not read" for what, part in _UNREAD.items() if part.search(names)
    }
