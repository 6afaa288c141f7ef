import textwrap

import pymupdf
import pytest

import muncoda
from tests.loader.pdfs import PROSE, column, document, drawn, read, rule, table, texts

COSTS = [
    ("Measure", "2025", "2030"),
    ("Solar panels", "1,824", "2.5%"),
    ("Electric buses", "506", "-0.75"),
    ("Mangrove planting", "59.3", "12"),
    ("TOTAL", "5,677", "14.25"),
]
ROWS = [" | ".join(row) for row in COSTS]
LEFTS = (72, 250, 350)
XS, YS = (68, 246, 346, 440), [87 + 18 * index for index in range(6)]


@pytest.mark.parametrize("by_columns", [False, True])
@pytest.mark.parametrize("rules", [None, (XS, YS), (XS, [YS[0], YS[1], YS[-1]]), (XS[::3], YS)])
def test_a_row_is_one_block(rules, by_columns):
    made = document(table(COSTS, LEFTS, by_columns=by_columns))
    if rules:
        rule(made[0], *rules)
    assert texts(made.tobytes(), "cell") == ROWS


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_table(angle):
    made, turned = document(table(COSTS, LEFTS, by_columns=True)), pymupdf.open()
    rule(made[0], XS, YS)
    page = turned.new_page(width=842, height=842)
    page.show_pdf_page(page.rect, made, rotate=angle)
    assert texts(turned.tobytes()) == ROWS


def test_cells_of_several_lines_and_cells_that_span_rows():
    made = document(
        column(["Coast"], top=140)
        + column(["Plant mangroves along", "the northern shore"], x=150, top=105)
        + column(["Raise the walls of", "every harbour"], x=150, top=155)
        + column(["20 million USD", "3 million USD"], x=330, top=112, leading=50)
    )
    rule(made[0], (68, 146, 326, 440), (90, 190))
    made[0].draw_line((146, 135), (440, 135))
    made[0].draw_line((150, 107), (200, 107))  # an underline
    assert texts(made.tobytes()) == [
        "Coast | Plant mangroves along the northern shore | 20 million USD",
        "Raise the walls of every harbour | 3 million USD",
    ]


def test_a_row_of_sentences_keeps_its_figures_and_they_are_found(tmp_path):
    rows = [("Plant trees. Water them.", "5,677", "2.5"), ("Raise sea walls.", "310", "7.25"), ("", "1.5", "9.75")]
    (tmp_path / "plan.pdf").write_bytes(drawn(table(rows, LEFTS)))
    found = muncoda.read(tmp_path, jobs=1).sentences()
    assert found.text.tolist() == [" | ".join(filter(None, row)) for row in rows]


def test_a_wide_table_is_not_cut_at_the_gutter_below_it():
    left, right = (textwrap.wrap(" ".join(part), 45) for part in (PROSE[:2], PROSE[2:]))
    found = texts(drawn(table(COSTS, (60, 220, 450)) + column(left, 60, 250) + column(right, 310, 250)))
    assert (found[:5], " ".join(found[5:])) == (ROWS, " ".join(PROSE))


def test_a_row_that_a_page_break_cuts_is_rejoined():
    lefts = (72, 230, 400)
    made = document(
        table(
            [("Solar panels", "Fit them on schools", "12"), ("Walls for the", "Raise them in each", "7.5")], lefts, 740
        ),
        table([("northern harbours", "fishing town", ""), ("Electric buses", "Buy a new fleet", "30")], lefts),
    )
    rule(made[0], (68, 226, 396, 450), (727, 745, 763))
    rule(made[1], (68, 226, 396, 450), YS[:3])
    assert texts(made.tobytes()) == [
        "Solar panels | Fit them on schools | 12",
        "Walls for the northern harbours | Raise them in each fishing town | 7.5",
        "Electric buses | Buy a new fleet | 30",
    ]


def test_a_forms_paragraphs_stay_paragraphs():
    made = document([(72, 100, "Coasts"), *column(textwrap.wrap(PROSE[0], 60), x=180)])
    rule(made[0], (68, 176, 520), (87, 170))
    assert texts(made.tobytes()) == ["Coasts", PROSE[0]]


@pytest.mark.parametrize("first", [1, 2011])
def test_a_column_that_counts_up_is_not_taken_for_line_numbers(first):
    rows = [
        (str(first + index), f"Harbour of district {letter}", f"{index}.5")
        for index, letter in enumerate("ABCDEFGHIJKL")
    ]
    assert texts(drawn(table(rows, (72, 130, 350), height=14))) == [" | ".join(row) for row in rows]


def test_a_wide_space_in_a_line_of_prose_makes_no_cells():
    start = "Strengthening the management of coastal"
    end = 72 + pymupdf.get_text_length(start, fontsize=10)
    blocks = read(
        drawn([(72, 100, start), (end + 9, 100, "and marine resources and"), (72, 117, "monitoring systems.")])
    ).blocks
    assert [(block.kind, block.text) for block in blocks] == [
        ("text", f"{start} and marine resources and monitoring systems.")
    ]


def test_a_row_too_long_for_a_sentence_keeps_its_label_with_its_figures():
    description = " ".join(PROSE * 2)
    made = document(
        [(72, 100, "Coasts"), *column(textwrap.wrap(description, 60), x=130), (440, 100, "Up to 5.5 million")]
    )
    rule(made[0], (68, 126, 436, 540), (87, 600))
    label, *rest = texts(made.tobytes())
    assert (label, " ".join(rest)) == ("Coasts | Up to 5.5 million", description)


def test_a_charts_figures_are_kept_but_not_pinned_on_a_label():
    labels = [(100, 100, "Energy"), (200, 150, "42.1%"), (300, 200, "Farming"), (400, 250, "13.0%")]
    assert texts(drawn(labels)) == ["Energy", "42.1% | 13.0%", "Farming"]
