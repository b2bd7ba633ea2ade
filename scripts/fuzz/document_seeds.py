"""The documents that fuzzing starts from. Their XML has no namespaces, since the readers ignore those."""

PAGES = [
    '<meta charset="gb2312"><title>A</title><header>B</header><main><div class="sidebar"><p>C</div><pre> d\n e</pre>'
    '<ul><li><a hreflang="a">A</a><li><a hreflang="b">B</a><li><a hreflang="c" href="c" rel="next">C</a></ul></main>',
    "<style>/* a */.a,p#b{display:none}@media x{.a{display:block}}.c{vertical-align:super}li:before{content:counter(a)}"
    '</style><p class="a c" id="b">1<span class="c" style="font-size:0">2</span><b style="display:flex"><i>3</i></b>',
    '<table><tfoot><tr><td>0</tfoot><tr><th rowspan="2" colspan="2">1<br>2<td><del>3</del><tr><td><table><td>4</table>',
    '<ol start="3" type="i" reversed><li value="7"><ol style="list-style:lower-alpha"><li>1<sup>3</sup>/<sub>4</sub>'
    '</ol><li>2<sup>nd</sup><sup><a href="#a">1</a></sup>x<sup>n<sub>2</sub>+1</sup>5<img class="math" alt="x"></ol>',
    "<math><mn>1</mn><mfrac><mn>3</mn><msqrt><mi>x</mi></msqrt></mfrac><msubsup><mrow><mi>a</mi><mi>b</mi></mrow>"
    "<mn>1</mn><mn>2</mn></msubsup><mfenced><mtable><mtr><mtd>1</mtd></mtr></mtable></mfenced></math>",
]
TAGS = [f"<{end}{tag}>" for tag in ("table", "tr", "td", "ol", "li", "sup", "sub", "math", "pre") for end in ("", "/")]

BOOKS = [
    {
        "META-INF/container.xml": '<c><r full-path="b/p.opf"/></c>',
        "b/p.opf": '<p><title>T</title><item id="a" href="a%20a.html" media-type="html" properties="x"/>'
        '<item id="b" href="../b/a a.html#x"/><itemref idref="a"/><itemref idref="b"/></p>',
        "b/a a.html": f'<head><title/><link rel="stylesheet" href="s.css"/></head>{page}',
        "b/s.css": "@import x; .a{display:none} p{text-decoration:line-through}",
        "META-INF/encryption.xml": '<e><c URI="b/font"/></e>',
    }
    for page in PAGES[1:4]
]

_RUN = "<r><t>1</t></r>"
_EQUATION = (
    f'<oMathPara><oMath>{_RUN}<f><fPr><type val="bar"/></fPr><num>{_RUN}</num><den>{_RUN}</den></f><rad><deg/><e>{_RUN}'
    f"</e></rad><nary><sub>{_RUN}</sub><e><d><e><m><mr><e>{_RUN}</e></mr></m></e></d></e></nary></oMath></oMathPara>"
)
WORD_FILES = [
    {
        "word/document.xml": '<d><p><pPr><pStyle val="a"/></pPr><r><t>A</t></r></p><p><pPr><numPr><ilvl val="1"/>'
        '<numId val="2"/></numPr><rPr><del/></rPr></pPr><r><rPr><rStyle val="b"/></rPr><t>B</t></r></p></d>',
        "word/styles.xml": '<s><style styleId="a"><basedOn val="b"/><pPr><numPr><numId val="1"/></numPr></pPr></style>'
        '<style styleId="b"><rPr><vanish val="0"/><vertAlign val="superscript"/></rPr></style></s>',
        "word/numbering.xml": '<n><abstractNum abstractNumId="1"><styleLink val="x"/><numStyleLink val="x"/>'
        '<lvl ilvl="0"><start val="1"/><pStyle val="a"/><numFmt val="upperRoman"/><lvlText val="%1."/></lvl>'
        '<lvl ilvl="1"><lvlRestart val="0"/><numFmt val="lowerLetter"/><lvlText val="%1.%2"/></lvl></abstractNum>'
        '<num numId="1"><abstractNumId val="1"/></num><num numId="2"><abstractNumId val="1"/><lvlOverride ilvl="1">'
        '<startOverride val="5"/></lvlOverride></num></n>',
        "word/footnotes.xml": "",
    },
    {
        "word/document.xml": f'<d><tbl><tr><trPr><gridBefore val="1"/></trPr><tc><tcPr><gridSpan val="2"/></tcPr>'
        f"<p>{_RUN}</p></tc></tr><sdt><tr><tc/><tc><tcPr><vMerge/></tcPr></tc><tc><p>{_RUN}</p></tc></tr></sdt></tbl></d>"
    },
    {
        "word/document.xml": '<d><p><r><sym font="Symbol" char="F0B1"/><tab/><t>\uf06d</t><footnoteReference id="1"/>'
        f"<txbxContent><p>{_RUN}</p></txbxContent></r><r><rPr><strike/></rPr><t>2</t></r></p><altChunk/></d>",
        "word/footnotes.xml": f'<f><footnote id="1"><p>{_RUN}</p></footnote></f>',
    },
    {"word/document.xml": f"<d><p>{_EQUATION}</p></d>"},
]

PRESENTATIONS = [
    {
        "ppt/presentation.xml": '<p xmlns:r="r"><l><sldId r:id="a"/></l></p>',
        "ppt/_rels/presentation.xml.rels": '<r><Relationship Id="a" Type="/slide" Target="s.xml"/></r>',
        "ppt/s.xml": f'<sld show="1"><spTree>{shapes}</spTree></sld>',
        "ppt/_rels/s.xml.rels": '<r><Relationship Id="a" Type="/notesSlide" Target="/ppt/s.xml"/></r>',
    }
    for shapes in (
        '<sp><nvSpPr><cNvPr hidden="0"/><nvPr><ph type="title"/></nvPr></nvSpPr><txBody><p><pPr lvl="1"><buAutoNum '
        'type="romanLcParenR" startAt="2"/></pPr><r><rPr baseline="30"/><t>é</t></r></p></txBody></sp>',
        f'<graphicFrame><graphic><graphicData><tbl><tr><tc gridSpan="2" rowSpan="2"><txBody><p>{_RUN}<br/></p></txBody>'
        '</tc><tc hMerge="1"/></tr><tr><tc vMerge="1"/><tc/></tr></tbl></graphicData></graphic></graphicFrame>',
        f"<grpSp><sp><txBody><p><m>{_EQUATION}</m></p></txBody></sp></grpSp>",
    )
]


def _at(x: int, y: int, text: str, size: int = 10) -> str:
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n"


DRAWN_PAGES = [
    "\f".join(_at(50, 770, "Survey") + _at(50, 700, f"Birds {n}") + _at(300, 30, f"{n} of 3") for n in (1, 2, 3)),
    "BT /F 10 Tf 12 TL 50 700 Td (a long-term long-) Tj T* (term mainte-) Tj T* (nance 10) Tj /F 7 Tf 4 Ts (6) Tj "
    "-2 Ts (i) Tj 0 Ts 3 Tr (a) Tj 0 Tr 1 g (b) Tj 0 1 -1 0 99 99 Tm 0 g (c) Tj /G 9 Tf (abcda) Tj ET",
    "".join(_at(x, y, "and the ferry leaves the pier") for y in (700, 688, 676, 664) for x in (50, 300)),
    "".join(_at(x, y, "12.5") for y in (700, 688, 676) for x in (50, 100, 150) if x + y != 788),
    _at(50, 700, "to")
    + _at(62, 704, "3", 7)
    + "62 702 4 .4 re f "
    + _at(62, 696, "4", 7)
    + _at(70, 700, "200")
    + "70 703 17 .5 re f q 99 0 0 99 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q",
]


def as_pdf(pages: list[bytes]) -> bytes:
    """Return a PDF whose pages draw these. In its font G, some letters stand for Arabic and for an emoji."""
    letters = b"4 beginbfchar <61> <06440627> <62> <0637> <63> <D83DDE00> <64> <FEFB> endbfchar"
    font = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica%b>>"
    fonts = b"/F" + font % b"" + b"/G" + font % b"/ToUnicode 3 0 R"
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(pages)))
    stream = b"<</Length %d>>stream\n%b\nendstream"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/MediaBox[0 0 600 800]/Resources<</Font<<%b>>>>/Kids[%b]/Count %d>>" % (fonts, kids, len(pages)),
        stream % (len(letters), letters),
    ]
    for page in pages:
        objects += [stream % (len(page), page), b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 1)]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % own for own in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>"
