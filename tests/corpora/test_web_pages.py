import json
from email.message import EmailMessage

import pytest
from corpusfiles import ROOF, zipped

import longgen


def epub(page, css=""):
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="p.opf"/></container>',
            "p.opf": '<package><item id="a" href="text/a.html"/><itemref idref="a"/></package>',
            "text/a.html": f'<head><link rel="stylesheet" href="../a.css"/></head><body>{page}</body>',
            "a.css": css,
        }
    )


def mail(page):
    message = EmailMessage()
    message.set_content(page, subtype="html")
    return message.as_bytes()


MEANINGS = {
    "10<sup>6</sup> and 3 × 10<sup>-4</sup> in 1987<sup>2</sup>": "10^6 and 3 × 10^-4 in 1987^2",
    "2<sup>n+1</sup>, H<sub>2</sub>O, log<sub>2</sub>8, 2<sup>2<sup>3</sup></sup>": "2^(n+1), H_2O, log_2 8, 2^(2^3)",
    "the 21<sup>st</sup> Acme<sup>®</sup>": "the 21st Acme®",
    '1987<sup><a href="#n">2</a></sup> 1988<a href="#n"><sup>[3]</sup></a>': "1987[2] 1988[3]",
    '1987<a class="footnote-reference" href="#n">2</a>': "1987[2]",
    "1<sup>3</sup>⁄<sub>4</sub> or ¾": "1 3/4 or ¾",
    "<math><mn>1</mn><mfrac><mn>3</mn><mn>4</mn></mfrac><mo>+</mo><msqrt><mn>49</mn></msqrt></math>": "1 3/4+√(49)",
    "<math><semantics><msup><mn>10</mn><mn>6</mn></msup><annotation>10^6</annotation></semantics></math>"
    '<span class="katex-html">106</span>': "10^6",
    'x = <img class="mwe-math-fallback-image-inline" alt="\\frac{3}{4}">': "x = \\frac{3}{4}",
    "Pay <del>200</del><ins>350</ins>. Pets are <s>not</s> allowed.": "Pay 350. Pets are allowed.",
    'Pay <span style="text-decoration: line-through">200</span>350': "Pay 350",
    '900<b style="DISPLAY : none">1</b><b style="visibility:hidden">2</b><b style="font-size:0px">3</b>': "900",
    '<div style="font-size:0"><p style="font-size:9pt">900</p></div>': "900",
    '<div style="display:flex"><b>200</b><b>350</b></div>': "200 350",
    '<div style="display:flex"><b>200</b>&#1;<b>350</b></div>': "200 350",
    "long-term main&shy;tenance": "long-term maintenance",
    '<ol start="4"><li>Rent<ol type="a"><li>Due<li value="5">Late</ol><li><p>End</ol>': (
        "4. Rent\n\n  a. Due\n  e. Late\n\n5. End"
    ),
    '<ol reversed style="list-style-type: upper-roman"><li>Two<li>One</ol>': "II. Two\nI. One",
    '<table><tr><td rowspan="2">Quay<td>4<td>6<tr><td>2<td>3<tr><td colspan="2">Agency<td>9</table>': (
        "Quay | 4 | 6\nQuay | 2 | 3\nAgency | | 9"
    ),
    "<table><tfoot><tr><td>Sum<td>9<td>9</tfoot><tr><td><td><s>1</s><td>2<br>3<tr><td style='visibility:hidden'>"
    "0<td>a | b<td>4</table>": "| | 2; 3\n| a \\| b | 4\nSum | 9 | 9",
    '<table><tr><td rowspan="2"><img><th>Tip<tr><td>Use tar.</table>': "Tip\nUse tar.",
    "<table><tr><td><h1>News</h1><p>One<td><table><tr><td>1<td>2</table></table>": "News\n\nOne\n\n1 | 2",
}


@pytest.mark.parametrize(("name", "wrap"), [("a.html", str), ("a.epub", epub), ("a.eml", mail)])
@pytest.mark.parametrize("page", MEANINGS)
def test_html_says_what_a_browser_shows(shown, name, wrap, page):
    assert shown(name, wrap(page)) == (MEANINGS[page], "")


def test_style_sheets_hide_strike_and_raise(shown):
    css = """/* a */ .gone, #x {display: none} span.up {vertical-align: super} .was {text-decoration: line-through}
    @media print {.keep {display: none}} .tab {display: none} .tab.open {display: block}"""
    css += " b {display: block} b {display: inline}"
    page = """<p class="keep">10<span class="up">6</span> at <b class="was">200</b>350<b class="a gone">1</b></p>
    <p id="x">2</p><p class="tab">A tab</p>"""
    expected = ("10^6 at 350\n\nA tab", "")
    assert shown("a.html", f"<style>{css}</style>{page}") == shown("a.epub", epub(page, css)) == expected


def test_a_wikipedia_page_starts_with_its_article(shown):
    page = f"""<a class="mw-jump-link" href="#a">Jump to content</a><main><header><h1>Hall</h1>
    <div id="p-lang-btn" class="vector-dropdown mw-portlet"><label>2 languages</label><ul><li>Eesti<li>Ido</ul></div>
    </header><div class="vector-page-toolbar">Talk</div><div id="siteSub">From Wikipedia</div>
    <p>{ROOF}<sup class="reference"><a href="#cite">[1]</a></sup></p><div id="catlinks">Categories</div></main>"""
    assert shown("a.html", page) == (f"Hall\n\n{ROOF}[1]", "")


def test_any_sites_list_of_languages_is_left_out(shown):
    links = "".join(f'<li><a hreflang="{code}" href="/{code}">{code}</a>' for code in ("de", "fr", "et"))
    assert shown("a.html", f"<ul>{links}</ul><p>{ROOF}</p>") == (ROOF, "")


def test_merged_cells_cannot_make_a_small_page_huge(read, save):
    page = "<table><tr>" + '<td rowspan="0" colspan="1000">x' * 50 + "<tr><td>1" * 2000
    documents, [skip] = read(save("a.html", page))
    assert documents == [] and "merged cells" in skip.reason


def test_a_file_that_may_be_misread_is_named_in_the_notes(save, tmp_path):
    save("in/hidden.html", f"<p>Some words to read.</p><p hidden>{ROOF}</p>")
    save("in/numbered.html", f"<style>h2.c::before {{content: counter(a)}}</style><h2 class='c'>Roof</h2>{ROOF}")
    save("in/plain.md", "---\nwarnings: none of these\n---\nThe gutter is sound.")
    [note] = [note for note in longgen.corpus([str(tmp_path / "in")])["notes"] if "misread" in note]
    assert "hidden.html: most of a page's text is hidden" in note and "numbered.html: its style sheet numbers" in note
    assert "plain.md" not in note


PICTURE = "iVBORw0K+/" * 400


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        (f"[a]: <data:image/png;base64,{PICTURE}==>", "[a]: <data:image/png;base64,…>"),
        (f"![](data:image/png;base64,{PICTURE[:76]}\n{PICTURE[:76]}\nAb)", "![](data:image/png;base64,…)"),
        (f".. image:: data:image/jpeg;base64,{PICTURE}", ".. image:: data:image/jpeg;base64,…"),
        (f"![](data:image/svg+xml,{'%3Cg%3E' * 50})", "![](data:image/svg+xml,…)"),
        ("data:text/plain;base64,SGk=", "data:text/plain;base64,SGk="),
    ],
    ids=range(5),
)
def test_an_embedded_picture_is_not_prose(texts, written, read_as):
    text, notebook = f"{written}\n{ROOF}", {"cells": [{"cell_type": "markdown", "source": f"{written}\n{ROOF}"}]}
    for name, content in {
        "a.md": text,
        "a.rst": text,
        "a.jsonl": [{"text": text}],
        "a.ipynb": json.dumps(notebook),
    }.items():
        assert texts(name, content) == [f"{read_as}\n{ROOF}"]


def test_source_code_keeps_its_embedded_files(texts):
    code = f'ICON = "data:image/png;base64,{PICTURE[:80]}"'
    assert texts("a.py", code) == [code]
