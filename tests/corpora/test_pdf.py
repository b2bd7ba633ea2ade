import pytest
from corpusfiles import pdf

PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q "


def at(x, y, text, size=10, state=""):
    return f"q BT {state} /F {size} Tf {x} {y} Td ({text}) Tj ET Q "


def rows(top, *lines, lefts=(50, 200, 300, 400)):
    cells = ((x, top - 13 * n, cell) for n, line in enumerate(lines) for x, cell in zip(lefts, line, strict=False))
    return "".join(at(*cell) for cell in cells if cell[2])


def body(page):
    return rows(700, *([f"The {bird} was seen at site {'abcdef'[page]}."] for bird in ("heron", "swan", "crane")))


def test_rows_of_a_table_at_the_edges_of_pages_are_kept(shown):
    years = [[f"{1950 + 8 * page + n} {310 + n} 12.{n}" for n in range(8)] for page in range(4)]
    assert shown("a.pdf", pdf(years)) == ("\n".join(line for page in years for line in page), "")


@pytest.mark.parametrize("last", ["Total 12{}0", "Total due 450.00", "Invoice 100{}", "Paid: $45", "Invoice {}"])
def test_totals_and_invoice_numbers_in_the_margin_are_kept(shown, last):
    text, _ = shown("a.pdf", pdf([body(n) + at(50, 40, last.format(n + 1)) for n in range(4)]))
    assert text.splitlines()[3::4] == [last.format(n + 1) for n in range(4)]


def test_a_tables_heading_is_kept_on_each_page(shown):
    text, _ = shown("a.pdf", pdf([rows(770, ["Year Rate"], *([f"19{n}{m} 7"] for m in range(6))) for n in range(4)]))
    assert text.count("Year Rate") == 4


def test_headers_and_footers_of_two_lines_are_left_out(shown):
    margins = rows(770, ["Marsh Trust"], ["Draft of 2024"]) + at(50, 53, "Printed by the Trust")
    pages = [margins + body(n) + at(50, 40, f"Page {n + 1} of 4") for n in range(4)]
    assert shown("a.pdf", pdf(pages)) == shown("b.pdf", pdf([body(n) for n in range(4)]))


def test_a_header_whose_words_change_is_known_by_its_page_number(shown):
    pages = [at(50, 770, f"Chapter {'ABCD'[n]}") + at(500, 770, 211 + n) + body(n) for n in range(4)]
    assert shown("a.pdf", pdf(pages)) == shown("b.pdf", pdf([body(n) for n in range(4)]))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["A far-off plan for far-", "off days of mainte-", "nance."],
            "A far-off plan for far-off days of maintenance.",
        ),
        (["A lease is a long lease-", "hold, and a leasehold."], "A lease is a long leasehold, and a leasehold."),
        (["The Anglo-", "Saxon state-of-", "the-art COVID-", "19 self-", "test"], None),
        (["up-to no-go by-law up-", "to no-", "go by-", "law re-", "cover"], None),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_if_it_is_the_words_own(shown, lines, expected):
    assert shown("a.pdf", pdf([lines])) == (expected or "".join(lines), "")


def test_a_broken_word_whose_end_is_hidden_keeps_its_hyphen(shown):
    assert shown("a.pdf", pdf([at(50, 700, "mainte-") + at(50, 686, "nance", state="3 Tr")]))[0] == "mainte-"


def test_exponents_indices_and_footnote_marks_stay_apart_from_their_numbers(shown):
    runs = [("10", 10, 0), ("6", 7, 4), (" litres of H", 10, 0), ("2", 7, -2), ("O in 1987", 10, 0), ("2", 10, 4)]
    line = "BT 50 700 Td " + "".join(f"/F {size} Tf {rise} Ts ({text}) Tj " for text, size, rise in runs) + "0 Ts ET "
    note = at(50, 604, "2", 7) + at(54, 600, "1986 by some accounts")
    assert shown("a.pdf", pdf([line + note])) == ("10^6 litres of H_2O in 1987^2\n^2 1986 by some accounts", "")


def test_a_stacked_fraction_is_not_one_number_and_a_total_is_no_fraction(shown):
    stacked = at(50, 700, "Add 1") + at(77, 704, "3", 7) + "77 702.3 4 .4 re f " + at(77, 696, "4", 7)
    total = at(50, 600, "Rent") + at(80, 600, "310") + "80 597 17 .4 re f " + at(80, 586, "950")
    assert shown("a.pdf", pdf([stacked + at(84, 700, "cups") + total]))[0] == "Add 1 3/4 cups\nRent 310\n950"


def test_struck_out_text_is_left_out_but_underlined_text_is_not(shown):
    line = at(50, 700, "Pay 200350 now")
    text, warning = shown("a.pdf", pdf([line + "70 703 16.7 .5 re f 86.7 698.5 16.7 .5 re f"]))
    assert (text, warning) == ("Pay 350 now", "text with a line through it was left out, on page 1")
    marked = "<</Subtype/StrikeOut/Rect[70 697 87 709]/QuadPoints[70 709 86.7 709 70 697 86.7 697]>>"
    assert shown("b.pdf", pdf([line], annotation=marked))[0] == "Pay 350 now"
    assert shown("c.pdf", pdf([line + "0 703 500 .5 re f"])) == ("Pay 200350 now", "")  # a plot's grid line


@pytest.mark.parametrize("hidden", [(600, 10, "3 Tr"), (600, 10, "1 g"), (600, 0.2, ""), (900, 10, "")])
def test_hidden_text_is_left_out(shown, hidden):
    page = at(50, 700, "The price is 900.") + at(50, hidden[0], "We would accept 600.", *hidden[1:])
    assert shown("a.pdf", pdf([page])) == ("The price is 900.", "text that cannot be seen was left out, on page 1")


@pytest.mark.parametrize(("behind", "state"), [(PICTURE, "3 Tr"), ("40 690 200 30 re f ", "1 g"), ("", "")])
def test_ocr_text_white_on_black_and_an_overlong_line_are_read(shown, behind, state):
    page = behind + at(50, 700, "The price is", state=state) + at(610, 700, "900.")
    assert shown("a.pdf", pdf([page])) == ("The price is 900.", "")


@pytest.mark.parametrize(("count", "drop"), [(2, 0), (3, 0), (2, 5)])
def test_columns_that_are_drawn_across_are_read_down(shown, count, drop):
    columns = [
        [f"and the {boat} leaves the {word} pier" for word in ("north", "south", "east", "west")] for boat in "xyz"
    ]
    cells = [(30 + 190 * c, 700 - 13 * n - drop * c, columns[c][n]) for n in range(4) for c in range(count)]
    text, warning = shown("a.pdf", pdf(["".join(at(*cell) for cell in cells)]))
    assert text.splitlines() == [line for column in columns[:count] for line in column]
    assert "order of the columns" in warning


def test_a_table_of_sentences_is_not_read_as_columns(shown):
    table = [[f"Replace the tiles of hall {name}.", f"The owner of hall {name} pays for it."] for name in "ABCD"]
    assert shown("a.pdf", pdf([rows(700, *table, lefts=(50, 300))])) == ("\n".join(map(" ".join, table)), "")


def test_values_stay_in_their_columns_after_an_empty_cell(shown):
    page = rows(700, ["Item", "Debit", "Credit"], ["Rent", "310", ""], ["Refund", "", "45"], ["", "2", "3"])
    assert shown("a.pdf", pdf([page])) == ("Item | Debit | Credit\nRent | 310\nRefund | | 45\n| 2 | 3", "")


def test_a_cell_that_is_merged_downwards_does_not_end_its_table(shown):
    page = rows(700, ["Depot", "Vans", "Drivers"]) + at(50, 680, "Quay") + rows(687, ["", "4", "6"], ["", "2", "3"])
    assert shown("a.pdf", pdf([page])) == ("Depot | Vans | Drivers\nQuay\n| 4 | 6\n| 2 | 3", "")


def test_two_cells_that_are_only_a_space_apart_are_told_apart(shown):
    page = rows(700, ["May", "9", "8"], ["June", "8", "7"], ["October 10", "", "6"], lefts=(50, 93, 150))
    assert shown("a.pdf", pdf([page])) == ("May | 9 | 8\nJune | 8 | 7\nOctober | 10 | 6", "")


def test_a_table_with_unclear_columns_is_named(shown):
    page = rows(700, ["a", "1", "2"], ["b", "3"]) + rows(674, ["c", "5", "6"], lefts=(50, 80, 110))
    assert shown("a.pdf", pdf([page])) == (
        "a 1 2\nb 3\nc 5 6",
        "a table's values may be under the wrong column, on page 1",
    )


@pytest.mark.parametrize("ligature", ["لا", "\ufefb"])
def test_arabic_ligatures_keep_their_order(shown, ligature):
    letters = {"a": "ا", "l": "ل", "t": "ط", "x": ligature, "b": "ب"}
    text, warning = shown("a.pdf", pdf([["bxtla"]], letters))
    assert text == "الطلاب" and "right-to-left" in warning


def test_arabic_that_is_drawn_letter_by_letter_is_not_backwards(shown):
    page = "".join(
        f"/Span<</ActualText<FEFF{code}>>>BDC {at(x, 700, 'n')}EMC " for x, code in ((50, "0646"), (56, "0645"))
    )
    assert shown("a.pdf", pdf([page]))[0] == "من"


def test_a_glyph_with_no_name_does_not_join_two_numbers(shown):
    text, warning = shown("a.pdf", pdf([["The nrst ran 1950x1957 z"]], {"x": "\x15", "n": "\x1c", "z": "😀"}))
    assert text.startswith("The first") and text.endswith("1950\ufffd1957 😀") and "symbols" in warning


def test_a_prime_from_tex_is_not_an_exponent_of_zero(shown):
    page = pdf([at(50, 700, "2") + at(55.6, 704, "0", 7)])
    assert shown("a.pdf", page)[0] == "2^0"
    assert shown("b.pdf", page.replace(b"Helvetica", b"AB+CMSY10"))[0] == "2′"


def test_a_page_of_many_drawings_and_letters_is_read_whole(shown):
    drawn = "1 1 5 5 re f " * 20000 + "0 690 600 30 re f BT 1 g /F 2 Tf 20 700 Td " + "(ab) Tj " * 5000 + "ET"
    assert shown("a.pdf", pdf([drawn]))[0] == "ab" * 5000


def test_a_filled_in_form_is_named(shown):
    field = "<</Subtype/Widget/FT/Tx/T(sum)/V(450)/Rect[100 690 200 710]>>"
    assert "typed into a form" in shown("a.pdf", pdf([["Sum:"]], annotation=field))[1]


def test_a_page_that_is_set_sideways_keeps_its_exponents(shown):
    page = "0 1 -1 0 600 0 cm BT 50 500 Td /F 10 Tf (It holds 10) Tj /F 7 Tf 4 Ts (6) Tj ET"
    assert shown("a.pdf", pdf([page])) == ("It holds 10^6", "")
