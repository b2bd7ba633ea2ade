"""Saves a document in each format. It is given as a list of headings (`#`), paragraphs, and tables as lists of rows."""

import functools
import gzip
import html
import json
import textwrap

from corpusfiles import pdf, zipped

from longgen.core.resources import packaged


@functools.cache
def addresses():
    with gzip.open(packaged("data", "state-of-the-union.jsonl.gz"), "rt", encoding="utf-8") as file:
        return {record["id"]: record["text"] for record in map(json.loads, file)}


@functools.cache
def plain_paragraphs():
    """Paragraphs of the starter corpus that have no figure."""
    paragraphs = (p for text in addresses().values() for p in text.split("\n\n") if 300 < len(p) < 500)
    return [p for p in paragraphs if p.isascii() and p.endswith(".") and not any(map(str.isdigit, p))]


def _as_text(parts):
    lines = (part.lstrip("# ") if isinstance(part, str) else "\n".join(map("   ".join, part)) for part in parts)
    return "\n\n".join(lines)


def _as_markdown(parts):
    def table(rows):
        return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])

    return "\n\n".join(part if isinstance(part, str) else table(part) for part in parts)


def _as_html(parts):
    def element(part):
        if isinstance(part, list):
            return f"<table>{''.join('<tr><td>' + '</td><td>'.join(row) + '</td></tr>' for row in part)}</table>"
        tag = f"h{part.count('#')}" if part.startswith("#") else "p"
        return f"<{tag}>{html.escape(part.lstrip('# '))}</{tag}>"

    return f"<html><body>{''.join(map(element, parts))}</body></html>"


def _as_docx(parts):
    def element(part):
        if isinstance(part, list):
            rows = ("".join(f"<tc>{element(cell)}</tc>" for cell in row) for row in part)
            return f"<tbl><tr>{'</tr><tr>'.join(rows)}</tr></tbl>"
        style = f'<pStyle val="Heading{part.count("#")}"/>' if part.startswith("#") else ""
        return f"<p><pPr>{style}</pPr><r><t>{html.escape(part.lstrip('# '))}</t></r></p>"

    return zipped({"word/document.xml": f'<root xmlns="w"><body>{"".join(map(element, parts))}</body></root>'})


def _as_pdf(parts):
    """Each part starts after a gap, and a table's cells stand in columns."""
    pages, height = [""], 750
    for part in parts:
        rows = part if isinstance(part, list) else [[line] for line in textwrap.wrap(part.lstrip("# "), 100)]
        if height - 14 * len(rows) < 60:
            pages, height = [*pages, ""], 750
        for row in rows:
            for left, cell in zip((50, 300, 380, 460), row, strict=False):
                escaped = cell.replace("(", r"\(").replace(")", r"\)")
                pages[-1] += f"BT /F 10 Tf {left} {height} Td ({escaped}) Tj ET "
            height -= 14
        height -= 14
    return pdf(pages, letters={'"': '"', "'": "'"})


WRITERS = {"txt": _as_text, "md": _as_markdown, "html": _as_html, "docx": _as_docx, "pdf": _as_pdf}


def save(folder, documents, suffix="md"):
    """Write some documents, given by their names, into a new folder, and return the `corpus` of a config."""
    folder.mkdir()
    for name, parts in documents.items():
        content = WRITERS[suffix](parts)
        (folder / f"{name}.{suffix}").write_bytes(content.encode() if isinstance(content, str) else content)
    return {"paths": [str(folder)], "holdout": 0}
