import json
from email.message import EmailMessage

import pytest
from corpusfiles import BOILER, ROOF, pdf, zipped


def test_html_loses_its_furniture_and_keeps_its_structure(read, save):
    page = f"""<html><head><title>Hall news</title><meta name="author" content="Estates"><style>p {{}}</style></head>
    <body><header>Our site</header><nav><a>Home</a></nav><div class="cookie-banner">Accept all</div>
    <h1>Repairs</h1><p>{ROOF}</p><script>track()</script><p hidden>Secret</p>
    <ul><li>Tiles &amp; <b>nails</b><li>Tar</ul><table><tr><td>Roof</td><td><p>18,400</p></td></tr></table>
    <pre>if x:\n    y()</pre><div id="footer">Imprint</div></body></html>"""
    [document], _ = read(save("news.HTM", page))
    assert document.text == f"Repairs\n\n{ROOF}\n\n- Tiles & nails\n- Tar\n\nRoof | 18,400\n\nif x:\n    y()"
    assert (document.title, document.author) == ("Hall news", "Estates")


def test_html_keeps_a_page_that_is_wrapped_in_a_sidebars_name(texts):
    assert texts("a.html", f'<div class="sidebar"><p>{ROOF} {BOILER}</p></div>') == [f"{ROOF} {BOILER}"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_html_declarations_count_unless_the_page_is_utf8(texts, encoding):
    assert texts("a.html", '<meta charset="gb2312"><p>屋顶</p>'.encode(encoding)) == ["屋顶"]


@pytest.mark.parametrize(
    "front", ["---\ntitle: No\ndate: 2024-03-14\ndraft: false\n---", '+++\ntitle = "No"\ndate = 2024-03-14\n+++']
)
def test_front_matter_becomes_fields(read, save, front):
    [document], _ = read(save("a.md", f"\ufeff{front}\n# Roof\n\n{ROOF}\n".replace("\n", "\r\n")))
    assert (document.text, document.title, document.date) == (f"# Roof\n\n{ROOF}", "No", "2024-03-14")


def test_prose_between_rules_is_not_front_matter(texts):
    assert texts("a.md", f"---\n{ROOF}\n---\nMore.") == [f"---\n{ROOF}\n---\nMore."]


def test_aliases_in_front_matter_are_never_unfolded(read, save):
    levels = "".join(f"k{n + 1}: &k{n + 1} [x{f', *k{n}' * 9}]\n" for n in range(15))
    [document], _ = read(
        save("a.md", f"---\nk0: &k0 x\n{levels}date: *k15\nauthor: {{name: {{a: *k15}}}}\n---\n{ROOF}")
    )
    assert (document.text, document.date, document.author) == (ROOF, None, None)


def test_code_rst_and_notebooks(read, save):
    code = 'def f():\n\treturn "{{ 7 * 7 }}"'
    save("all/a.py", code)
    save("all/b.rst", f"Roof\n====\n\n{ROOF}")
    cells = [{"cell_type": "markdown", "source": [ROOF]}, {"cell_type": "code", "source": ["f()"], "outputs": ["49"]}]
    documents, _ = read(save("all/c.ipynb", json.dumps({"cells": cells})).parent)
    assert [(d.id, d.title, d.text) for d in documents] == [
        ("a.py", "a.py", code),
        ("b.rst", "Roof", f"Roof\n====\n\n{ROOF}"),
        ("c.ipynb", None, f"{ROOF}\n\n```\nf()\n```"),
    ]


def test_pdf_loses_running_footers_and_tells_of_scanned_pages(read, save):
    pages = [[f"Line {letter} of part {part}." for letter in "abcde"] for part in "xyz"]
    [document], [skip] = read(save("a.pdf", pdf([*([*page, f"Page {n}"] for n, page in enumerate(pages)), None])))
    assert document.text.splitlines() == [line for page in pages for line in page]
    assert "picture and no text (4)" in skip.reason


def test_docx_has_its_tables_and_accepts_changes(texts):
    def paragraph(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    changed = "<w:p><w:del><w:r><w:t>Old</w:t></w:r></w:del><w:ins><w:r><w:t>New</w:t></w:r></w:ins></w:p>"
    table = f"<w:tbl><w:tr><w:tc>{paragraph('Roof')}</w:tc><w:tc>{paragraph('18,400')}</w:tc></w:tr></w:tbl>"
    body = f'<w:document xmlns:w="w"><w:body>{paragraph(ROOF)}{table}{changed}</w:body></w:document>'
    assert texts("a.docx", zipped({"word/document.xml": body})) == [f"{ROOF}\n\nRoof | 18,400\n\nNew"]


def test_epub_follows_its_spine(read, save):
    package = """<package><metadata><title>Repairs</title></metadata><manifest><item id="a" href="a%20a.html"/>
    <item id="b" href="b.html"/></manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>"""
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="book/p.opf"/></container>',
        "book/p.opf": package,
        "book/a a.html": f"<html><head><title/></head><body><p>{BOILER}</p></body></html>",
        "book/b.html": f"<p>{ROOF}</p>",
    }
    [document], _ = read(save("a.epub", zipped(book)))
    assert (document.title, document.text) == ("Repairs", f"{ROOF}\n\n{BOILER}")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.vtt",
            "WEBVTT\n\nNOTE a remark\n\nintro\n00:01.000 --> 00:02.000 align:left\n<v Ann>It <i>leaks</i>\n\n"
            "00:02.000 --> 00:03.000\n<v Ann>since\n2019\n\n00:03.000 --> 00:04.000\n<v Bo>R&amp;D knows.\n",
        ),
        (
            "a.srt",
            "1\r\n00:00:01,000 --> 00:00:02,000\r\nAnn: It <i>leaks</i>\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\n"
            "since\r\n2019\r\n\r\n3\r\n00:00:03,000 --> 00:00:04,000\r\nBo: R&D knows.\r\n",
        ),
    ],
)
def test_transcripts_keep_speakers_and_drop_timings(texts, name, content):
    assert texts(name, content) == ["Ann: It leaks since 2019\nBo: R&D knows."]


def mailbox():
    first, reply = EmailMessage(), EmailMessage()
    for message, who, day in ((first, "Zoë <z@example.org>", 3), (reply, "bo@example.org", 4)):
        message["From"], message["Subject"], message["Date"] = who, "Café roof", f"{day} Feb 2024 10:00:00 +0000"
    first["Message-ID"] = reply["In-Reply-To"] = "<1@example.org>"
    first.set_content(ROOF, charset="iso-8859-1", cte="quoted-printable")
    first.add_attachment(b"\0\1", maintype="image", subtype="png")
    reply.set_content(f"<p>{BOILER}</p>", subtype="html", cte="base64")
    return "".join(f"From x Sat Feb  3 10:00:00 2024\n{message.as_string()}\n" for message in (reply, first))


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "ascii"), ("\r\n", "utf-16"), ("\r", "utf-8-sig")])
def test_mbox_gives_a_document_a_message(read, save, newline, encoding):
    documents, skips = read(save("a.mbox", mailbox().replace("\n", newline).encode(encoding)))
    assert [(d.text, d.title, d.author, d.date) for d in documents] == [
        (BOILER, "Café roof", "bo@example.org", "2024-02-04"),
        (ROOF, "Café roof", "Zoë", "2024-02-03"),
    ]
    assert skips == []


def test_mail_joins_into_threads(texts):
    joined = f"Zoë, 2024-02-03: {ROOF}\n\nbo@example.org, 2024-02-04: {BOILER}"
    assert texts("a.mbox", mailbox(), thread_field="thread") == [joined]


def test_a_sender_that_pythons_parser_fails_on_loses_only_its_own_message(read, save):
    box = "".join(f"From a@b Sat Feb  3 10:00:00 2024\nFrom: {who}\n\nHello.\n" for who in ("g: a, .b;", "Ann <a@b>"))
    documents, skips = read(save("a.mbox", box))
    assert documents[-1].author == "Ann" and len(documents) + len(skips) == 2


def test_a_book_from_project_gutenberg_loses_the_notices_around_it(read, save):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK RAIN ***"
    header = "The Project Gutenberg eBook of Rain\r\n\r\nTitle: Rain on\r\n  the Roof\r\n\r\nAuthor: A. Gale\r\n"
    [document], _ = read(save("7.txt", f"{header}{mark.format('START')}\n{ROOF}\n{mark.format('END')}\n1.A. By using"))
    assert (document.text, document.title, document.author) == (ROOF, "Rain on the Roof", "A. Gale")
