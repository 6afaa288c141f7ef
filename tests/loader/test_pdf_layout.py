import textwrap

import pymupdf
import pytest

from tests.loader.pdfs import PROSE, as_html, column, document, drawn, read, texts, typeset

TWO = ((50, 60, 290, 300), (305, 60, 545, 300))
THREE = ((40, 60, 200, 300), (215, 60, 375, 300), (390, 60, 550, 300))


@pytest.mark.parametrize("frames", [((60, 60, 535, 250),), TWO, THREE])
@pytest.mark.parametrize("css", ["", "p {margin: 0}", "p {text-align: justify}", "p {margin: 0; text-indent: 2em}"])
def test_flowing_text_comes_back(css, frames):
    paragraphs = PROSE * 3
    found = texts(typeset(as_html(paragraphs), css, frames))
    assert " ".join(found) == " ".join(paragraphs)
    assert all(text.endswith(".") for text in found)


@pytest.mark.parametrize("leading", [12, 18, 24])
def test_wide_line_spacing(leading):
    lines = [line for text in PROSE for line in (*textwrap.wrap(text, 70), "")]
    assert texts(drawn(column(lines, leading=leading))) == PROSE


@pytest.mark.parametrize("order", ["by rows", "right first", "bottom up"])
def test_columns_in_any_drawing_order(order):
    left, right = (textwrap.wrap(" ".join(part), 45) for part in (PROSE[:2], PROSE[2:]))
    lines = column(right, x=310) + column(left, x=60)
    if order != "right first":
        lines.sort(key=lambda line: (line[1], line[0]), reverse=order == "bottom up")
    assert " ".join(texts(drawn(lines))) == " ".join(PROSE)


def test_a_sentence_crosses_a_footnote_a_footer_and_a_header():
    lines = textwrap.wrap(" ".join(PROSE), 80)
    pages = [
        [(72, 60, "Island Climate Plan"), *column(lines[start : start + 4], top=85), (290, 800, f"Page {number}")]
        for number, start in ((11, 0), (12, 4), (13, 8))
    ]
    pages[0] += [(72, 757, "1", 5), (76, 760, "Figures are from the census.", 8)]
    extract = read(drawn(*pages))
    body, note = extract.blocks
    assert body.text == " ".join(PROSE)
    assert [(body.text[offset:].startswith(lines[4 * page - 4]), page) for offset, page in body.pages] == [
        (True, page) for page in (1, 2, 3)
    ]
    assert (note.text, note.kind) == ("Figures are from the census.", "note")
    assert extract.page_labels == {1: "11", 2: "12", 3: "13"}


@pytest.mark.parametrize("top", [50, 72])
@pytest.mark.parametrize("lines", [["Forests store carbon."], ["Forest carbon"], textwrap.wrap(PROSE[0], 70)])
def test_pages_that_repeat_their_body_keep_it(lines, top):
    page = column(lines, top=top)
    assert texts(drawn(page, page, page)) == [" ".join(lines)] * 3


def test_an_opening_sentence_or_a_numbered_heading_is_no_header():
    opening = [[(72, 72, "Forests store carbon."), *column(textwrap.wrap(text, 80), top=110)] for text in PROSE]
    assert texts(drawn(*opening)).count("Forests store carbon.") == 4
    chapters = [[(72, 80, f"Chapter {n}", 16), *page[1:]] for n, page in enumerate(opening, 1)]
    assert {"Chapter 1", "Chapter 4"} <= set(texts(drawn(*chapters)))


def test_a_watermark_is_dropped():
    made = document(*(column(textwrap.wrap(text, 80)) for text in PROSE))
    for page in made:
        page.insert_text((200, 500), "DRAFT", fontsize=60, morph=(pymupdf.Point(200, 500), pymupdf.Matrix(45)))
    assert texts(made.tobytes()) == PROSE


def test_kinds():
    extract = read(
        typeset(
            f"<h1>Island Climate Plan</h1><p>{PROSE[0]}</p><h3>Next steps</h3>"
            "<ul><li>plant mangroves</li><li>raise sea walls</li></ul>"
            "<table><tr><td>Sector</td><td>Main measure</td></tr><tr><td>energy</td><td>solar panels</td></tr>"
            "<tr><td>transport</td><td>electric buses</td></tr></table>",
            "td {padding: 2px 12px}",
        )
    )
    assert extract.title == "Island Climate Plan"
    assert [(block.kind, block.text) for block in extract.blocks] == [
        ("title", "Island Climate Plan"),
        ("text", PROSE[0]),
        ("heading", "Next steps"),
        ("item", "plant mangroves"),
        ("item", "raise sea walls"),
        ("cell", "Sector | Main measure"),
        ("cell", "energy | solar panels"),
        ("cell", "transport | electric buses"),
    ]


def test_cells_of_several_lines_stay_whole_and_in_rows():
    rows = "".join(f"<tr><td>{PROSE[index]}</td><td>{PROSE[index + 1]}</td></tr>" for index in (0, 2))
    assert texts(typeset(f"<table>{rows}</table>", "td {padding: 8px; vertical-align: top}"), "cell") == PROSE


def test_lines_without_stops_are_not_one_sentence():
    lines = ["Coastal protection", "Water supply and sanitation", "Public health", "Renewable energy"]
    assert texts(drawn(column(lines))) == lines


@pytest.mark.parametrize("leader", [" " + "." * 40 + " ", " . . . . . . . ", " ", None])
def test_contents(leader):
    entries = {"Introduction": 1, "Coastal protection": 4, "Energy and transport": 9, "Finance": 15}
    lines = [(72, 80, "Contents", 16)]
    for index, (title, number) in enumerate(entries.items()):
        y = 110 + 13 * index
        lines += [(72, y, f"{title}{leader}{number}")] if leader else [(72, y, title), (500, y, str(number))]
    assert texts(drawn(lines), "contents") == list(entries)


def test_footnote_marks_go_and_subscripts_and_powers_stay():
    body = "<p>Use<sup>12</sup> of CO<sub>2</sub> per km<sup>2</sup> fell in the 21<sup>st</sup> year.<sup>3</sup></p>"
    assert texts(typeset(body)) == ["Use of CO2 per km2 fell in the 21st year."]


def test_hyphens_and_ligatures():
    lines = [
        "The plan gives e\ufb03cient help with climate adapta-",
        "tion to the farmers, and sets out a long-",
        "term goal.",
    ]
    assert texts(typeset("<p>" + "<br>".join(lines) + "</p>")) == [
        "The plan gives efficient help with climate adaptation to the farmers, and sets out a long-term goal."
    ]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_rotated_pages_and_rotated_text(angle):
    upright = pymupdf.open(stream=typeset(as_html(PROSE)))
    turned = pymupdf.open()
    page = turned.new_page(width=842, height=842)
    page.show_pdf_page(page.rect, upright, rotate=angle)
    upright[0].set_rotation(angle)
    assert texts(turned.tobytes()) == texts(upright.tobytes()) == PROSE


def test_right_to_left_lines_are_in_reading_order():
    sentence = "שינוי האקלים משפיע על החקלאות ועל מקורות המים בשנת 2030 בכל רחבי הארץ " * 3 + "היום"
    assert texts(typeset(f'<p dir="rtl">{sentence}</p>')) == [sentence]


def test_chinese_lines_join_without_a_space():
    sentence = "气候变化对农业和水资源的影响越来越大因此各地都在制定适应计划" * 3 + "。"
    assert texts(typeset(f"<p>{sentence}</p>")) == [sentence]


def test_stated_labels_and_title():
    made = document(*(column(textwrap.wrap(text, 80)) for text in PROSE))
    made.set_page_labels(
        [
            {"startpage": 0, "style": "r", "firstpagenum": 1},
            {"startpage": 2, "style": "D", "firstpagenum": 3},
            {"startpage": 3, "style": "D", "prefix": "A-", "firstpagenum": 1},
        ]
    )
    made.set_metadata({"title": "Island Plan"})
    extract = read(made.tobytes())
    assert (extract.page_labels, extract.title, extract.pages) == ({1: "i", 2: "ii", 4: "A-1"}, "Island Plan", 4)
    made.set_metadata({"title": "Microsoft Word - plan3.doc"})
    assert read(made.tobytes()).title is None


@pytest.mark.parametrize(("x", "restart", "every"), [(45, False, 1), (45, True, 1), (545, False, 1), (45, False, 5)])
@pytest.mark.parametrize("numbers_first", [False, True])
def test_line_numbers_leave_no_trace(x, restart, every, numbers_first):
    lines = textwrap.wrap(" ".join(PROSE * 3), 62)
    plain, numbered = [], []
    for start in range(0, len(lines), 19):
        page = column(lines[start : start + 19], top=80, leading=26)
        counted = enumerate(page, 1 if restart else start + 1)
        numbers = [(x, y, str(number), 9) for number, (_, y, _) in counted if number % every == 0]
        plain.append(page)
        numbered.append(numbers + page if numbers_first else sorted(numbers + page, key=lambda line: line[1::-1]))
    assert " ".join(texts(drawn(*numbered), "text")) == " ".join(PROSE * 3)
    assert read(drawn(*numbered)) == read(drawn(*plain))


@pytest.mark.parametrize("twice", [False, True])
def test_lines_that_are_drawn_in_vertical_strips(twice):
    """With `twice`, the letter on each seam is in both strips."""
    lines = column([line for text in PROSE for line in (*textwrap.wrap(text, 90), "")])
    strips = [
        (x + pymupdf.get_text_length(text[:start], fontsize=10), y, text[start : start + 30 + twice])
        for start in (0, 30, 60)
        for x, y, text in lines
        if text[start:]
    ]
    assert texts(drawn(strips), "text") == PROSE


def test_a_header_with_a_long_number_and_a_printers_slug_of_many_parts():
    pages = [
        [(72, 40, "Island Gazette"), (500, 40, str(47698 + index)), *column(textwrap.wrap(text, 80))]
        + [(25 + 55 * place, 820, f"{label} {index}", 6) for place, label in enumerate(["Form", "Job", "Plate"] * 3)]
        for index, text in enumerate(PROSE)
    ]
    extract = read(drawn(*pages))
    assert ([block.text for block in extract.blocks], extract.page_labels[2]) == (PROSE, "47699")
