"""What a reader of the page cannot see is left out and counted, and all that they can see is read."""

import json

import pytest
from corpora.test_office import docx, para, run
from corpora.test_pdf import PICTURE, at
from corpora.test_web_pages import epub, mail
from corpusfiles import ROOF, pdf, stream, zipped

import longgen

PRICE, SECRET = at(50, 700, "The price is 900."), at(50, 600, "We would accept 600.")
BOX = "45 596 200 14 re f "
AREA = "/Rect[45 596 245 610]/QuadPoints[45 610 245 610 45 596 245 596]"
LEFT_OUT = "text that cannot be seen was left out, on page 1"
STRIPES = "q 600 0 0 800 0 0 cm BI /W 300 /H 1 /CS /G /BPC 8 ID " + "!~" * 150 + " EI Q "
FORM = "/Subtype/Form/BBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"


def page_with(drawn, annotation=""):
    """A page with the layers `On` and `Off`, some groups that draw the secret or a box, and translucent states."""
    return pdf(
        [drawn],
        annotation=annotation,
        catalog="/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[6 0 R]>>>>",
        resources="/Properties<</On 5 0 R/Off 6 0 R>>/XObject<</Shown 7 0 R/Draft 8 0 R/Box 9 0 R>>"
        "/ExtGState<</Half<</ca 0.5>>/Faint<</ca 0.01>>/Marker<</BM/Multiply>>>>",
        more=[
            *(f"<</Type/OCG/Name({name})>>" for name in ("On", "Off")),
            stream(SECRET, FORM),
            stream(SECRET, FORM + "/OC 6 0 R"),
            stream("45 496 200 14 re f", FORM),
        ],
    )


HIDDEN_IN_PDF = {
    "black box": (SECRET + BOX,),
    "white box": (SECRET + "1 g " + BOX,),
    "box below the tips": (SECRET + "45 597.5 200 8.5 re f",),
    "thick line": (SECRET + "14 w 45 603 m 245 603 l S",),
    "picture": (SECRET + PICTURE.replace("600 0 0 800 0 0", "200 0 0 14 45 596"),),
    "box in a moved group": (SECRET + "1 0 0 1 0 100 cm /Box Do",),
    "text in a group": ("/Shown Do " + BOX,),
    "turned text": ("BT /F 10 Tf 0 1 -1 0 300 300 Tm (We would accept 600.) Tj ET 288 295 16 200 re f",),
    "black on black": (BOX + SECRET,),
    "red on red": ("1 0 0 rg " + BOX + SECRET,),
    "white on white": ("1 g " + BOX + SECRET,),
    "faint": ("/Faint gs " + SECRET,),
    "clipped": ("0 0 20 20 re W n " + SECRET,),
    "clipped group": ("0 0 20 20 re W n /Shown Do",),
    "layer": (f"/OC /Off BDC {SECRET} EMC",),
    "group in a layer": ("/Draft Do",),
    "box on a scan": (STRIPES + at(50, 600, "We would accept 600.", state="3 Tr") + BOX,),
    "redaction": (SECRET, f"<</Subtype/Redact{AREA}>>"),
    "filled square": (SECRET, "<</Subtype/Square/IC[0 0 0]/Rect[45 594 245 612]>>"),
    "black highlight": (SECRET, f"<</Subtype/Highlight/C[0 0 0]{AREA}>>"),
}
SHOWN_IN_PDF = {
    "white on black": (BOX + "1 g " + SECRET,),
    "translucent box": (SECRET + "/Half gs 1 1 0 rg " + BOX,),
    "marker": (SECRET + "/Marker gs 1 1 0 rg " + BOX,),
    "frame": (SECRET + "45 596 200 14 re 40 590 210 26 re f*",),
    "drawn again over its box": (SECRET + "q 0.8 g " + BOX + "Q " + SECRET,),
    "layer": (f"/OC /On BDC {SECRET} EMC",),
    "group": ("/Shown Do",),
    "box in a layer that is off": (f"{SECRET} /OC /Off BDC {BOX} EMC",),
    "highlight": (SECRET, f"<</Subtype/Highlight/C[1 1 0]{AREA}>>"),
}


@pytest.mark.parametrize("case", HIDDEN_IN_PDF)
def test_a_pdfs_hidden_text_is_left_out(shown, case):
    drawn, *annotation = HIDDEN_IN_PDF[case]
    order = (drawn, PRICE) if "scan" in case else (PRICE, drawn)
    assert shown("a.pdf", page_with(" ".join(order), *annotation)) == ("The price is 900.", LEFT_OUT)


@pytest.mark.parametrize("case", SHOWN_IN_PDF)
def test_a_pdfs_visible_text_is_read(shown, case):
    drawn, *annotation = SHOWN_IN_PDF[case]
    assert shown("a.pdf", page_with(PRICE + drawn, *annotation)) == ("The price is 900.\nWe would accept 600.", "")


def test_only_the_covered_words_of_a_line_are_left_out(shown):
    page = pdf([at(50, 700, "Pay 200 350 now") + "69.5 696 18 14 re f"])
    assert shown("a.pdf", page) == ("Pay 350 now", LEFT_OUT)
    assert (
        shown("b.pdf", page.replace(b"/MediaBox[0 0 600 800]", b"/CropBox[9 9 590 790]/Rotate 90"))[0] == "Pay 350 now"
    )


def test_of_two_layers_in_one_place_only_the_one_that_is_on_is_read(shown):
    drawn = f"/OC /Off BDC {at(50, 700, 'Der Preis ist 400.')} EMC /OC /On BDC {PRICE} EMC"
    assert shown("a.pdf", page_with(drawn))[0] == "The price is 900."


def test_ocr_text_under_its_scan_is_read(shown):
    assert shown("a.pdf", pdf([PRICE + STRIPES])) == ("The price is 900.", "")


HIDING_STYLES = [
    "color:#fff",
    "color:rgb(9,9,9);background:#090909",
    "background-color:black",
    "color:transparent",
    "opacity:0",
    "font-size:1px",
    "font:0/0 a",
    "height:0;overflow:hidden",
    "position:absolute;left:-9999px",
    "position:absolute;clip:rect(0,0,0,0)",
    "text-indent:-999em",
    "transform:scale(0)",
]


@pytest.mark.parametrize(("name", "wrap"), [("a.html", str), ("a.epub", epub), ("a.eml", mail), ("a.md", str)])
@pytest.mark.parametrize("style", HIDING_STYLES)
def test_html_that_a_style_hides_is_left_out(shown, name, wrap, style):
    assert shown(name, wrap(f'{ROOF}\n\n<div style="{style}">We would <b>accept</b> 600.</div>')) == (ROOF, "")


@pytest.mark.parametrize(
    "page",
    [
        "<style>.a .b {display:none}</style><div class=a><p><b class=b>600</b></div><p class=b>900",
        "<style>p + p, [data-old] {display:none}</style><p>900<p>6</p><b data-old>6</b>",
        "<style>#a {display:none} p {display:block}</style><p id=a>600<p>900",
        "<style>i {display:none !important}</style><i style='display:inline'>600</i>900",
        "<style>@media screen {@layer a {.a {.b {display:none}}}}</style><p class=a>900<b class=b>600</b>",
        "<style>div {background:navy} b {color:navy} i {color:white}</style><div><b>600</b><i>900</i></div>",
        "<table bgcolor=000000><tr><td><font color=black>600</font><font color=white>900</font></table>",
        "<div style='visibility:hidden'>600<b style='visibility:visible'>900</b></div>",
        "<div style='font-size:0'><b style='font-size:2em'>600</b><b style='font-size:9pt'>900</b></div>",
    ],
)
def test_style_sheets_cascade_and_are_inherited(shown, page):
    assert shown("a.html", page) == ("900", "")


@pytest.mark.parametrize(
    "page",
    [
        "<div style='background:url(a.png)'><p style='color:white'>900</div>",
        "<div style='position:relative'><img src=a.png><p style='color:white'>900</div>",
        "<div style='background:var(--dark)'><p style='color:white'>900</div>",
        "<p style='color:white;text-shadow:0 0 2px black'>900",
        "<p style='color:transparent;background:red;-webkit-background-clip:text'>900",
        "<p style='color:white'><a href=b.html>900</a>",
        "<link rel=stylesheet href='//localhost/dark.css'><div class=dark><p style='color:white'>900</div>",
        "<style>p {opacity:0;animation:appear 1s forwards}</style><p>900",
        "<style>.a {display:none} @media (min-width:700px) {.b {display:block}}</style><p class='a b'>900",
        "<style>.a p {display:none} .a:hover p {display:block}</style><div class=a><p>900</div>",
        "<style>.a:not(.open) {display:none}</style><p class=a>900",
        "<style>.a > div {display:none}</style><div class=a><div role=tabpanel>900</div></div>",
        "<style>body {visibility:hidden;opacity:0}</style><main>900</main>",
        "<style>p::before {display:none} p:nonsense(1) {display:none}</style><p>900",
        "<style>p | {display:none}</style><p style='background:color()'>900",
        "<div style='height:0;padding-bottom:50%;overflow:hidden'>900</div>",
        "<span style='position:absolute;clip:rect(1px,1px,1px,1px)'><math><mn>900</mn></math></span>",
    ],
)
def test_html_that_may_be_seen_is_read(shown, page):
    assert shown("a.html", page) == ("900", "")


SITE = {
    "site/a/page.html": f"""<link rel=stylesheet href="../my%20site.css?v=2"><link rel=stylesheet href=/top.css>
    <p>{ROOF}<p class=old>600<p class=older>500<p class=oldest>400""",
    "site/my site.css": "@import url(css/more.css); .old {display:none}",
    "site/css/more.css": "@import '../my site.css'; .older {display:none}",
    "site/top.css": ".oldest {display:none}",
}


def test_linked_and_imported_sheets_apply_in_a_folder_and_in_a_zip(read, save, tmp_path):
    for name, content in SITE.items():
        save(name, content)
    for path in (tmp_path / "site", save("site.zip", zipped(SITE))):
        assert [document.text for document in read(path)[0] if document.id.endswith(".html")] == [ROOF]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_page_is_read_again_when_a_sheet_appears_or_changes(save, tmp_path, workers):
    page = save("pages/a.html", f"<link rel=stylesheet href=../a.css><p>{ROOF}<p class=old>600")

    def text():
        longgen.corpus(page, dump=tmp_path / "dump.jsonl", workers=workers)
        return json.loads((tmp_path / "dump.jsonl").read_text("utf-8"))["text"]

    save("a.css", "@import 'b.css';")
    assert text() == f"{ROOF}\n\n600"
    save("b.css", ".old {display:none}")
    assert text() == ROOF
    save("b.css", ".new {display:none}")
    assert text() == f"{ROOF}\n\n600"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Pay <!-- or 600 --> 900.", "Pay 900."),
        ("Pay\n\n<!-- or\n\n```\n600 -->\n\n900.", "Pay\n\n900."),
        ("Pay\n\n[//]: # (or 600)\n[note]: <> (or 500)\n\n900.", "Pay\n\n900."),
        ("Pay ~~600~~ 900 <del>net</del>.", "Pay 900 ."),
        ("Pay\n\n<div hidden>\n\n<div>600</div>\n\n</div>\n\n900.", "Pay\n\n900."),
        ("<!-- a --> `<!-- b -->`<!-- c -->\n\n> d <!-- e -->", "`<!-- b -->`\n\n> d"),
    ],
)
def test_markdown_loses_what_its_page_does_not_show(shown, written, expected):
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": written}]})
    assert shown("a.md", written) == shown("a.ipynb", notebook) == (expected, "")


@pytest.mark.parametrize(
    "text",
    [
        "Write `<!-- a -->`, ``a ` ~~b~~``, \\<!-- c --> or `<b hidden>d</b>`.",
        "- Write\n\n  ```html\n  <!-- a -->\n\n  [//]: # (b)\n  ```",
        "Write\n\n    <!-- a -->",
        "It opens with <!-- and\n\ncloses with -->.",
        'Go to the [top].\n\n[top]: # "Back"',
        "From ~~ 5 to ~~ 9, in <s> and </s>, or {/* so */}.",
        '<table><tr><td bgcolor="black"><b style="color:white">900</b></td></tr></table>',
    ],
)
def test_markdown_keeps_its_code_and_all_that_shows(shown, text):
    assert shown("a.md", text) == (text, "")


def test_an_mdx_comment_is_left_out(shown):
    assert shown("a.mdx", "Pay {/* or 600 */} 900.") == ("Pay 900.", "")


WHITE, DARK = '<color val="FFFFFF"/>', '<shd val="clear" fill="1F3864"/>'
STYLES = f"""<style styleId="Pale"><rPr>{WHITE}</rPr></style>
<style styleId="Banded"><tblStylePr><tcPr>{DARK}</tcPr></tblStylePr></style>"""


def cell(content, of_cell="", of_table=""):
    return f"<tbl><tblPr>{of_table}</tblPr><tr><tc><tcPr>{of_cell}</tcPr>{para(content)}</tc></tr></tbl>"


@pytest.mark.parametrize(
    "hidden",
    [
        para(run(600, WHITE)),
        para(run(600, '<rStyle val="Pale"/>')),
        para(run(600, '<highlight val="black"/>')),
        para(run(600, '<sz val="2"/>')),
        para(run(600, '<color val="1F3864"/><shd val="clear" fill="auto"/>'), DARK),
        cell(run(600, '<color val="1F3864"/>'), DARK),
    ],
)
def test_word_text_that_blends_in_is_left_out(shown, hidden):
    assert shown("a.docx", docx(para("900") + hidden, styles=STYLES)) == ("900", "")


@pytest.mark.parametrize(
    "body",
    [
        para(run(900, WHITE), DARK),
        para(run(900, WHITE + '<highlight val="black"/>')),
        para(run(900, '<shd val="clear" fill="000000"/>')),
        cell(run(900, WHITE), DARK),
        cell(run(900, WHITE), of_table='<tblStyle val="Banded"/>'),
        para(f"<r><txbxContent>{para(run(900, WHITE))}</txbxContent></r>"),
        para('<r><anchor behindDoc="1"/></r>' + run(900, WHITE)),
    ],
)
def test_word_text_on_another_colour_is_read(shown, body):
    assert shown("a.docx", docx(body, styles=STYLES)) == ("900", "")


def fill(colour):
    return f'<solidFill><{"schemeClr" if len(colour) == 3 else "srgbClr"} val="{colour}"/></solidFill>'


def shape(text="", of_run="", of_shape="", left=0):
    place = f'<xfrm><off x="{left}" y="0"/><ext cx="100" cy="100"/></xfrm><prstGeom prst="rect"/>'
    return f"<sp><spPr>{place}{of_shape}</spPr><txBody><p><r><rPr>{of_run}</rPr><t>{text}</t></r></p></txBody></sp>"


def deck(shapes):
    def link(kind):
        return f'<r><Relationship Id="a" Type="/{kind}" Target="{kind}.xml"/></r>'

    chain = {"presentation": "slide", "slide": "slideLayout", "slideLayout": "slideMaster", "slideMaster": "theme"}
    parts = {
        "presentation": '<sldIdLst><sldId xmlns:r="r" r:id="a"/></sldIdLst><sldSz cx="1000" cy="1000"/>',
        "slide": f"<cSld><spTree>{shapes}</spTree></cSld>",
        "slideMaster": '<cSld><bg><bgRef idx="1001"><schemeClr val="bg1"/></bgRef></bg></cSld>'
        f'<clrMap bg1="lt1" tx1="dk1"/><txStyles><defRPr>{fill("tx1")}</defRPr></txStyles>',
        "theme": '<a><clrScheme><dk1><srgbClr val="000000"/></dk1><lt1><sysClr lastClr="FFFFFF"/></lt1>'
        "</clrScheme></a>",
    }
    links = {f"ppt/_rels/{name}.xml.rels": link(kind) for name, kind in chain.items()}
    return zipped({f"ppt/{name}.xml": f"<root>{xml}</root>" for name, xml in parts.items()} | links)


@pytest.mark.parametrize(
    "hidden",
    [
        shape(600, fill("FFFFFF")),
        shape(600, fill("tx1"), fill("000000")),
        shape(600, '<highlight><srgbClr val="000000"/></highlight>'),
        shape(600, "<noFill/>"),
        shape(600, left=2000),
        shape(600) + shape(of_shape=fill("tx1")),
    ],
)
def test_a_slides_hidden_text_is_left_out(shown, hidden):
    assert shown("a.pptx", deck(shape(900, left=500) + hidden)) == ("900", "")


@pytest.mark.parametrize(
    "shapes",
    [
        shape(900, fill("bg1"), fill("tx1")),
        shape(of_shape=fill("tx1")) + shape(900, fill("bg1")),
        "<pic/>" + shape(900, fill("bg1")),
        shape(900) + shape(of_shape='<solidFill><srgbClr val="FFFF00"><alpha val="30000"/></srgbClr></solidFill>'),
    ],
)
def test_a_slides_visible_text_is_read(shown, shapes):
    assert shown("a.pptx", deck(shapes)) == ("900", "")


def test_what_was_left_out_is_counted_and_noted(save, tmp_path):
    save("in/a.pdf", page_with(PRICE + at(50, 600, "600") + BOX))
    save("in/b.html", f"{ROOF}<p style='color:white'>6000")
    save("in/c.md", "The gutter is sound. <!--600-->")
    save("in/d.docx", docx(para("The pump runs.") + para(run(60, WHITE))))
    save("in/e.pptx", deck(shape("The hall is shut.") + shape(6, left=2000)))
    result = longgen.corpus(tmp_path / "in")
    assert list(result["hidden_text"].pop("most").values()) == [10, 4, 3, 2, 1]
    assert result["hidden_text"] == {"files": 5, "characters": 20}
    assert any(note.startswith("Left out 20 characters") and "c.md" in note for note in result["notes"])
