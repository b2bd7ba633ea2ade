import pytest

from longgen.reading.titles import find_title

BODY = "\n\n" + "The roof was mended in the spring, and the hall opened again. " * 10
COVER = "FORM 10-K\nFor the {} ended {}\nCommission file number 1-2\nHARBOUR MILLS, INC.\n(Exact name of registrant)"
PARTIES = 'between Oban Ferries, Inc., a Delaware corporation ("Oban") and Leith Docks Ltd., a company ("Leith").'


@pytest.mark.parametrize(
    ("opening", "given", "title"),
    [
        ("PEP: 9\nTitle: Mending\n  Roofs\nStatus: Final\n\nAbstract\n========", "Abstract", "PEP 9: Mending Roofs"),
        ("The Project Gutenberg EBook of Rain\n\nIt is free.\n\nTitle: Rain\n\nAuthor: A. Gale", None, "Rain"),
        ("We asked for it.\nTitle: Manager\nName: A. Gale", None, None),
        (COVER.format("fiscal year", "May 3, 2017"), "0001-19-04", "Harbour Mills, Inc. annual report for fiscal 2017"),
        (
            COVER.format("fiscal year", "January 30, 2021"),
            None,
            "Harbour Mills, Inc. annual report for the year ended January 30, 2021",
        ),
        (
            COVER.format("quarterly period", "June 30, 2021"),
            None,
            "Harbour Mills, Inc. quarterly report for the period ended June 30, 2021",
        ),
        (
            f'Exhibit 10.1 SUPPLY AGREEMENT THIS AGREEMENT (the "Agreement") is made {PARTIES}',
            None,
            "Supply Agreement between Oban Ferries and Leith Docks",
        ),
        (
            'This Franchise Agreement ("Agreement") is made between Oban Ferries, Inc. ("we") and ______ ("you").',
            "Microsoft Word - final2.doc",
            "Oban Ferries Franchise Agreement",
        ),
        (f"The Harbour Agreement was signed in 1998 {PARTIES}", None, None),
        ("Roof Repairs\nA report to the council", "scan_04.pdf", "Roof Repairs"),
        ("CONFIDENTIAL\n\nMietvertrag für Wohnraum", None, "Mietvertrag für Wohnraum"),
        ("Harbour Licence\n   Version 2.0, May 2004", None, "Harbour Licence, version 2.0"),
        ("Roof Repairs", "1984", "1984"),
        ("Abstract\n========\n\nRoofs", "Abstract", None),
        ("Dear Ms Gale", None, None),
        ("March 3, 2020", None, None),
        ("Ann Gale: Good Morning", None, None),
        (f"Chapter 1{BODY}\n\nChapter 2", None, None),
    ],
)
def test_the_title_is_one_that_a_person_would_use(opening, given, title):
    assert find_title(opening + BODY, given) == title


def test_pages_name_their_book_and_different_documents_differ(index, save, tmp_path):
    pages = {
        "guide/index.md": "# The Hall Guide",
        "guide/roof.md": "# Roofs",
        "tale/one.md": "# Chapter 1",
        "may.md": "# Minutes",
        "june.md": "# Minutes",
        "a/notes.txt": "It rained.",
        "b/notes.txt": "It snowed.",
    }
    for name, opening in pages.items():
        save(f"all/{name}", f"{opening}\n\nThis is all about {name}, {name[::-1]} and {name.upper()}.")
    save("all/copy/may.md", (tmp_path / "all/may.md").read_text())
    save("all/given.jsonl", [{"title": "Abstract", "text": text} for text in ("The boiler broke.", "Paint is dear.")])
    corpus = index(tmp_path / "all")
    titles = {corpus.doc_id(n): corpus.title(n) for n in range(len(corpus))}
    assert titles == {
        "guide/index.md": "The Hall Guide",
        "guide/roof.md": "The Hall Guide: Roofs",
        "tale/one.md": "tale: Chapter 1",
        "may.md": "Minutes (may)",
        "copy/may.md": "Minutes (may)",
        "june.md": "Minutes (june)",
        "a/notes.txt": "notes (a/notes.txt)",
        "b/notes.txt": "notes (b/notes.txt)",
        "given.jsonl#1": "Abstract",
        "given.jsonl#2": "Abstract",
    }


def test_the_parts_of_a_book_with_a_long_title_differ(index, save):
    text = "".join(f"\n\nChapter {n}{BODY.replace('spring', f'year {n}')}" for n in (1, 2))
    corpus = index(save("a.jsonl", [{"title": "Roofs and " * 20, "text": text}]), chapters=True)
    assert [corpus.title(n)[-12:] for n in (0, 1)] == ["…: Chapter 1", "…: Chapter 2"]
