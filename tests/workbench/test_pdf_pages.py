"""The mark lies on its sentence: on a turned page, on a scan, and where the sentence runs over two pages."""

import pymupdf
import pytest

import muncoda
from muncoda.loader.reading.formats.pdf.scans import Tesseract
from muncoda.network import multiplex_of
from muncoda.study.originals import remember_places
from muncoda.workbench.pdf_pages import marked_page
from tests.answers.towns import TEXTS
from tests.loader.pdfs import document

FIRST = "The council keeps the harbour open in all seasons."
SECOND = "Mangroves shelter the fishing boats from winter storms."


def marks(folder, made, words, page=None):
    """The middle of each mark, from 0 to 1 across and down."""
    made.save(folder / "plan.pdf")
    (folder / "other.txt").write_text(TEXTS["town01"] + FIRST)
    remember_places(folder, [folder])
    multiplex = multiplex_of(muncoda.build_network(muncoda.read(folder, jobs=1)))
    [sentence] = [number for number, own in enumerate(multiplex.text.sentences) if words in own]
    found = marked_page(folder, multiplex, sentence, page, [])["marks"]
    return [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in found]


def two_lines():
    return document([(72, 100, FIRST, 14), (72, 425, SECOND, 14)])


def test_a_turned_page(tmp_path):
    made = two_lines()
    made[0].set_rotation(90)
    [(across, down)] = marks(tmp_path, made, "Mangroves")
    assert across == pytest.approx(0.5, abs=0.02) and 0.3 < down < 0.5


@pytest.mark.slow
def test_a_scan(tmp_path):
    if not Tesseract("english").installed:
        pytest.skip("It needs Tesseract.")
    scan = pymupdf.open()
    page = scan.new_page()
    page.insert_image(page.rect, pixmap=two_lines()[0].get_pixmap(dpi=200))
    [(_, down)] = marks(tmp_path, scan, "Mangroves")
    assert down == pytest.approx(0.5, abs=0.02)


def test_a_sentence_over_two_pages(tmp_path):
    lines = ["Mangroves shelter the fishing boats from the storms of winter and of", "spring along the northern shore."]
    made = document([(72, 740, FIRST + " It is dredged every year."), (72, 753, lines[0])], [(72, 100, lines[1])])
    [(_, at_the_foot)], [(_, at_the_head)] = (marks(tmp_path, made, " ".join(lines), page) for page in (None, 2))
    assert at_the_head < 0.15 and at_the_foot > 0.85
