"""How often related documents share a chapter, beside TF-IDF's neighbours, on Python's manual and on git's.

    python benchmarks/manual_groups.py --python /usr/share/doc/python3.11/html --git /usr/share/doc/git-doc

Those are the folders of Debian's `python3.11-doc` and `git-doc`. A page of Python's library reference has the chapter
whose table of contents lists it, and any other page its top folder. A page of git's has its category in the command
list. The labels only score the groups. `text only` gives longgen the same texts as records, with no folders or links.
"""

import argparse
import json
import re
import shutil
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
from corpus_groups import SIZES, report, report_tfidf

from longgen.index.corpus import Corpus, open_corpus
from longgen.index.survey import DEFAULT_TOKENIZER
from longgen.models.tokens import load_tokenizer
from longgen.reading.options import CorpusOptions


def python_chapters(root: Path) -> dict[str, str]:
    pages = [page.relative_to(root) for page in root.glob("[!_]*/*.html")]
    chapters = {page.as_posix(): page.parts[0] for page in pages}
    for page in (name for name, folder in chapters.items() if folder == "library"):
        trail = re.findall(r'nav-item-2"><a href="([^"]+)"', (root / page).read_text("utf-8"))
        chapters[page] = f"library/{trail[0]}" if trail else page
    return chapters


def git_chapters(root: Path) -> dict[str, str]:
    listed = (
        (name, own.stem)
        for own in sorted(root.glob("cmds-*.txt"))
        for name in re.findall(r"(?m)^linkgit:([\w-]+)", own.read_text())
    )
    return {f"{name}.html": category for name, category in listed if (root / f"{name}.html").is_file()}


def index(path: Path) -> Corpus:
    return open_corpus(CorpusOptions(paths=path, holdout=0, near_duplicates=1), load_tokenizer(DEFAULT_TOKENIZER))


def measure(root: Path, chapters: dict[str, str], others: list[str]) -> bool:
    """Print the table for one manual. `others` are pages with no label, which are read and left out of the groups."""
    with tempfile.TemporaryDirectory() as folder:
        for name in [*chapters, *others]:
            Path(folder, "pages", name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / name, Path(folder, "pages", name))
        pages = index(Path(folder, "pages"))
        documents = [own for own in map(pages.document, pages.side(False).documents) if own.id in chapters]
        Path(folder, "texts.jsonl").write_text(
            "".join(json.dumps({"id": own.id, "text": own.text}) + "\n" for own in documents)
        )
        labels, places = (
            np.array([chapters[own.id] for own in documents]),
            {own.id: n for n, own in enumerate(documents)},
        )
        print(f"{len(documents)} pages in {len(set(labels))} chapters")
        baseline = report_tfidf([own.text for own in documents], labels)
        for name, corpus in (("longgen, text only", index(Path(folder, "texts.jsonl"))), ("longgen", pages)):
            side = corpus.side(False)
            related = (map(corpus.doc_id, side.related(n)) for n in side.documents if corpus.doc_id(n) in places)
            groups = [list(islice((places[own] for own in names if own in places), max(SIZES))) for names in related]
            score = report(name, np.array(groups), labels)
    return score > baseline


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, required=True)
    parser.add_argument("--git", type=Path, required=True)
    args = parser.parse_args()
    git = git_chapters(args.git)
    others = [page.name for page in args.git.glob("*.html") if page.name not in git]
    return int(not all([measure(args.python, python_chapters(args.python), []), measure(args.git, git, others)]))


if __name__ == "__main__":
    raise SystemExit(main())
