import openpyxl
import pytest
from corpusfiles import zipped
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from longgen.reading.files.records import read_records


def docx(body, **parts):
    """The readers ignore namespaces, so one stands for all of Word's."""
    parts = {"document": f"<body>{body}</body>", **parts}
    return zipped({f"word/{name}.xml": f'<root xmlns="w">{xml}</root>' for name, xml in parts.items()})


def run(text, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{text}</t></r>"


def para(text, settings=""):
    return f"<p><pPr>{settings}</pPr>{text if '<' in text else run(text)}</p>"


def item(text, depth, name=1, more=""):
    return para(text, f'<numPr><ilvl val="{depth}"/><numId val="{name}"/></numPr>{more}')


def numbering(*levels):
    """List 1 and list 2 share their levels, and list 2 starts again from 5."""
    own = "".join(
        f'<lvl ilvl="{depth}"><start val="1"/><numFmt val="{style}"/><lvlText val="{label}"/>{"".join(more)}</lvl>'
        for depth, (style, label, *more) in enumerate(levels)
    )
    return f"""<abstractNum abstractNumId="7">{own}</abstractNum><num numId="1"><abstractNumId val="7"/></num>
    <num numId="2"><abstractNumId val="7"/><lvlOverride ilvl="0"><startOverride val="5"/></lvlOverride></num>"""


UP = '<vertAlign val="superscript"/>'
THREE_QUARTERS = f"<f><num>{run(3)}</num><den>{run(4)}</den></f>"


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (run(10) + run("-", UP) + run(4, UP) + run(" of CO") + run(2, '<vertAlign val="subscript"/>'), "10^-4 of CO_2"),
        (run("Pay ") + run(200, "<strike/>") + run("350 ") + run("not", "<dstrike/>") + run(" now"), "Pay 350 now"),
        (run(900) + run(" or 600", "<vanish/>") + run(" net", '<vanish val="0"/>'), "900 net"),
        (run(900) + run(" or 600", '<rStyle val="Secret"/>'), "900"),
        (f"{run(1)}<oMath>{THREE_QUARTERS}</oMath>{run(' cups')}", "1 3/4 cups"),
        (f"<oMath>{THREE_QUARTERS}{run('x')}<rad><deg/><e>{run(4)}{run(9)}</e></rad></oMath>", "(3/4)x√(49)"),
        (f"<oMath><sSup><e><d><e>{run('a+b')}</e></d></e><sup>{run(2)}</sup></sSup></oMath>", "(a+b)^2"),
        (f"<oMath><m><mr><e>{run(1)}</e><e>{run(2)}</e></mr><mr><e>{run(3)}</e></mr></m></oMath>", "1, 2; 3"),
        (f'{run(5)}<r><sym font="Symbol" char="F0B1"/></r>{run(2)}<r><noBreakHyphen/></r>{run(3)}', "5±2-3"),
    ],
)
def test_word_runs_say_what_the_page_shows(shown, runs, expected):
    styles = '<style styleId="Secret"><basedOn val="A"/></style><style styleId="A"><rPr><vanish/></rPr></style>'
    assert shown("a.docx", docx(para(runs), styles=styles)) == (expected, "")


def test_word_clauses_have_their_numbers(shown):
    levels = numbering(
        ("upperRoman", "%1."), ("decimal", "%1.%2", "<isLgl/>"), ("lowerLetter", "(%3)"), ("bullet", "o")
    )
    deleted = item(f"<del>{run('Gone')}</del>", 1, more="<rPr><del/></rPr>")
    heading = para("End", '<pStyle val="Heading"/>')
    body = [item("Pay", 0), item("Rent", 1), deleted, item("Late", 1), item("Fee", 2), item("Note", 3), heading]
    body += [item("Keys", 1), item("Plain", 0, name=0), item("Annex", 0, name=2), item("Plan", 0, name=2)]
    styles = '<style styleId="Heading"><pPr><numPr><numId val="1"/></numPr></pPr></style>'
    assert shown("a.docx", docx("".join(body), numbering=levels, styles=styles))[0].split("\n\n") == [
        *("I. Pay", "1.1 Rent", "1.2 Late", "(a) Fee", "- Note", "II. End", "2.1 Keys", "Plain", "V. Annex", "VI. Plan")
    ]


def test_word_names_what_it_does_not_read(shown):
    parts = {"numbering": numbering(("chineseCounting", "%1")), "charts/chart1": ""}
    text, warnings = shown("a.docx", docx(item("Pay", 0), **parts))
    assert text == "1 Pay" and "chineseCounting" in warnings and "charts" in warnings


def test_word_merged_cells_keep_values_in_their_columns(shown):
    def cell(text, settings=""):
        return f"<tc><tcPr>{settings}</tcPr>{para(text)}</tc>"

    table = [
        cell("Quay", '<vMerge val="restart"/>') + cell("4") + cell("6"),
        cell("", "<vMerge/>") + cell("2") + cell("3"),
        "<trPr><del/></trPr>" + cell("Gone") + cell("0") + cell("0"),
        cell("Agency", '<gridSpan val="2"/>') + cell("9"),
        '<trPr><gridBefore val="2"/></trPr>' + cell("18"),
    ]
    body = f"<tbl>{''.join(f'<tr>{row}</tr>' for row in table)}</tbl>"
    assert shown("a.docx", docx(body)) == ("Quay | 4 | 6\nQuay | 2 | 3\nAgency | | 9\n| | 18", "")


def test_word_footnotes_are_tied_to_their_marks(shown):
    mark = '<r><footnoteReference id="{}"/></r>'.format
    notes = f'<footnote id="3">{para("Gone")}</footnote><footnote id="8">{para("Or 1986.")}</footnote>'
    body = para(f"<del>{mark(3)}</del>{run('In 1987')}{mark(8)}")
    assert shown("a.docx", docx(body, footnotes=notes)) == ("In 1987[1]\n\n[1] Or 1986.", "")


def shape(paragraphs, role="body", hidden=0):
    about = f'<nvSpPr><cNvPr hidden="{hidden}"/><nvPr><ph type="{role}"/></nvPr></nvSpPr>'
    return f"<sp>{about}<txBody>{paragraphs if '<' in paragraphs else para(paragraphs)}</txBody></sp>"


def pptx(*slides, notes="", hidden=()):
    """The slides' files are numbered backwards, and the notes belong to the first slide."""

    def slide(shapes, show=1):
        return f'<sld xmlns="p" show="{show}"><cSld><spTree>{shapes}</spTree></cSld></sld>'

    numbers = range(len(slides), 0, -1)
    ids = "".join(f'<sldId id="{n}" r:id="s{n}"/>' for n in numbers)
    links = "".join(f'<Relationship Id="s{n}" Type="a/slide" Target="slides/{n}.xml"/>' for n in numbers)
    return zipped(
        {
            "ppt/presentation.xml": f'<presentation xmlns:r="r"><sldIdLst>{ids}</sldIdLst></presentation>',
            "ppt/_rels/presentation.xml.rels": f"<a>{links}</a>",
            **{
                f"ppt/slides/{n}.xml": slide(own, int(own not in hidden))
                for n, own in zip(numbers, slides, strict=True)
            },
            f"ppt/slides/_rels/{len(slides)}.xml.rels": '<a><Relationship Type="a/notesSlide" Target="../n.xml"/></a>',
            "ppt/n.xml": slide(notes),
        }
    )


def test_slides_come_in_order_with_their_titles_first_and_nothing_hidden(shown):
    first = shape("It leaks.") + shape("Roof", "title") + shape("7", "sldNum") + shape("Accept 600", hidden=1)
    spare, last = shape("Spare"), f"<grpSp>{shape('The end')}</grpSp>"
    assert shown("a.pptx", pptx(first, spare, last, notes=shape("Speak up."), hidden=[spare])) == (
        "Roof\n\nIt leaks.\n\nSpeaker notes: Speak up.\n\nThe end",
        "it has hidden slides, which were left out",
    )


def test_slides_keep_exponents_fractions_numbers_and_columns(shown):
    runs = run(10) + '<r><rPr baseline="30000"/><t>6</t></r><r><rPr strike="sngStrike"/><t>200</t></r>' + run(" or ")
    formula = f"<p>{runs}<m><oMath>{THREE_QUARTERS}</oMath></m></p>"
    items = "".join(
        f'<p><pPr lvl="{depth}"><buAutoNum type="{scheme}"/></pPr>{run("x")}</p>'
        for depth, scheme in ((0, "arabicPeriod"), (1, "alphaLcParenR"), (0, "arabicPeriod"))
    )
    table = [
        [('rowSpan="2"', "Quay"), ("", "4"), ("", "6")],
        [('vMerge="1"', ""), ("", "2"), ("", "3")],
        [('gridSpan="2"', "Agency"), ('hMerge="1"', ""), ("", "9")],
    ]
    cells = ("".join(f"<tc {merge}><txBody>{para(text)}</txBody></tc>" for merge, text in row) for row in table)
    rows = "".join(f"<tr>{row}</tr>" for row in cells)
    frame = f"<graphicFrame><graphic><graphicData><tbl>{rows}</tbl></graphicData></graphic></graphicFrame>"
    expected = "10^6 or 3/4\n1. x\n  a) x\n2. x\n\nQuay | 4 | 6\nQuay | 2 | 3\nAgency | | 9"
    assert shown("a.pptx", pptx(shape(formula + items) + frame)) == (expected, "")


def test_a_sheet_is_read_without_its_hidden_and_struck_out_cells(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for row in (["item", "price", "floor"], ["tar", 900, 600], ["old", 1, 1], ["slate", 200, 150]):
        sheet.append(row)
    sheet.column_dimensions["C"].hidden = sheet.row_dimensions[3].hidden = True
    sheet["B4"].font = Font(strike=True)
    raised, struck = TextBlock(InlineFont(vertAlign="superscript"), "6"), TextBlock(InlineFont(strike=True), "200")
    sheet.append([CellRichText("10", raised, struck), 5, 4])
    book.save(tmp_path / "a.xlsx")
    skips = []
    records = read_records(tmp_path / "a.xlsx", on_skip=skips.append)
    assert [list(filter(None, record.fields.values())) for record in records] == [["tar", 900], ["slate"], ["10^6", 5]]
    assert [skip.reason.split(" are ")[0] for skip in skips] == [
        *("its hidden columns", "its hidden rows", "its struck-out cells")
    ]
