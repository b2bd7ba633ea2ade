"""Fuzz targets for the small parsers of plain text, and for masking."""

import tempfile
from pathlib import Path

from longgen.core.segments import find_segments
from longgen.reading.chapters import split_chapters
from longgen.reading.dates import infer_order, parse_date
from longgen.reading.links import addresses_in, imports_of, links_to
from longgen.reading.masking.masker import Masker
from longgen.reading.options import Redaction
from longgen.reading.repositories import git_ignored, left_out_by_path, left_out_by_text
from longgen.reading.tables.numbers import MARKS, read_number
from scripts.fuzz.target import Target, as_text

_SEEDS = (
    *("2024-01-31T10:00:00+02:00", "31/01/24 5:30 PM", "Tue, 3 March 2024 10:00 EST", "2024年1月2日", "1700000000.5"),
    *("(1,234.50 €)", "-$1.5e-3", "12 345,6%", "1,23,456"),
    "Chapter 1\n" + "a " * 260 + "\nChapter II. On\n" + "b " * 260,
    "# One\n```\n# no\n```\nTitle\n=====\n\nKim, 2024-01-02: Hello.\nLee: Hi.\nKim: Bye.\n",
    "from ..a.b import (c, d)  # e\nimport f.g\nimport x from './y.js'\nimport (\n\"a/b\"\n)\n",
    'pub mod a;\nuse crate::b::{c, d as e};\nimport static a.B;\n#include "a.h"\n// Code generated. DO NOT EDIT\n',
    "[a](../b.md#c)\n[d]: e%20f\n:doc:`g <h>`\nxref:i[j]\n.. toctree::\n   K <l>\n   m\n",
    "#ignore\n*.log\n!/keep/**/a?.log\nbuild/\n[a-c]*\n\\#x\n",
)


def text() -> Target:
    """Dates, the numbers of tables, chapters, imports and links, speakers' turns, and `.gitignore` files."""
    folder = tempfile.TemporaryDirectory()

    def parse(data: bytes) -> None:
        own = as_text(data)
        if own.startswith("#ignore"):
            Path(folder.name, ".gitignore").write_bytes(data)
            git_ignored(Path(folder.name), ["a.log", "keep/x/ab.log", "build/lib/source/a_long_name_of_a_file.py"])
            return
        for order in {None, "mdy", infer_order([own])}:
            parse_date(own, order)
        for mark in MARKS:
            read_number(own, mark)
        split_chapters(own)
        find_segments(own)
        links_to(addresses_in(own), "a/b.md")
        for suffix in ("py", "js", "go", "rs", "java", "c"):
            imports_of(own, f"a/b.{suffix}")
        left_out_by_path(own[:255])
        left_out_by_text(own, "a.py")

    sources = ["corpora/reading/[dcl][ahi]*.py", "corpora/reading/tables/numbers.py"]
    return Target(parse, _SEEDS, sources, ["UTC", "+99:99", "am", "Sept", "0001", "9999", "h", "m"])


_SENSITIVE_SEEDS = (
    'The password for the shop is "open sesame". login(u, "Autumn2024!")\nDB_PASS=a1b2c3d4&x=1',
    "Card 4111 1111\n> 1111 1111, SSN: 536-22-8145, DE89 3704 0044 0532 0130 00, tel. (+44) 20 7946 0958",
    "From: bo at acme.com (Bo)\nmysql://a:p@ss@db.io ann%40acme.com\n| Name | Phone |\n| Bo | 2025550143 |",
)


def masking() -> Target:
    """The finders of secrets, personal numbers and addresses."""

    def parse(data: bytes) -> None:
        for stand_ins in (False, True):
            masker = Masker(Redaction(stand_ins=stand_ins))
            masker.text(as_text(data), in_code=stand_ins)
            masker.field(*as_text(data).partition(":")[::2])

    return Target(parse, _SENSITIVE_SEEDS, ["corpora/masking/*.py"])


TARGETS = {"text": text, "masking": masking}
