import re

import pymupdf
import pytest

from benchmarks import pdf_text
from muncoda.errors import InputError
from muncoda.loader.reading.formats.extract import LockedError, Options
from muncoda.loader.reading.parsing import Content, parse
from tests.loader.pdfs import read
from tests.shared import CORPORA, SHARED, needs_shared

pytestmark = needs_shared


@pytest.fixture(autouse=True)
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))


def real(prefix, **options):
    return read(path_of(prefix).read_bytes(), **options)


def path_of(prefix):
    return next(SHARED.glob(f"c*/*/{prefix}*.pdf"))


@pytest.mark.parametrize(
    ("prefix", "present", "absent"),
    [
        ("two_column", "differs from traditional retrieval methods", "ﬁ"),
        ("two_column", "multiple datasets, TREC", "mul- "),
        ("hyphenation", "comparability", "com-"),
        ("unmapped", "Gg CO2 equivalent", "\ufffd"),
        ("arabic", "الأمم المتحدة", "األمم"),
        ("chinese", "城镇化快速发展", "快 速"),
        ("french", "émissions", "2/9"),
        ("owner_password", "off-the-shelf", "↵"),
        ("vnr", "Voluntary National Review", "VNR Report 2021"),
        ("COL", "Republic of Colombia", "\r"),
        ("RWA", "mitigation options", "GREEN RWANDA"),
        ("RWA", "\nTOTAL | 2,811 | 2,866 | 5,677\n", "\n5,677\n"),
        ("RWA", "Private Sector, Civil society) | B | 59.3 million USD", "\n59.3 million USD\n"),
        ("TZA", "management of coastal and marine resources and monitoring systems.", "sustainable blue\n"),
        ("UZB", "Data sources used in the benchmark quantitative assessment", "used in The main"),
        ("shuffled", "employment creation, gender equity, social integration", "INDC| 2"),
        ("three_column", "AFM revisions | 1 work-hour", "VerDate"),
        ("three_column", "Airworthiness Directives", "Federal Register / Vol. 85"),
        ("line_numbers", "paper without circumlocution. If you are preparing", "Confidential Review Copy"),
    ],
)
def test_text(prefix, present, absent):
    text = "\n".join(block.text for block in real(prefix).blocks)
    assert present in text
    assert absent not in text


def test_a_rotated_table_gives_rows():
    cells = [block.text for block in real("rotated_table").blocks if block.kind == "cell"]
    assert any(cell.startswith("Alabama | 18,870 | 23,022") and cell.endswith("| 71,137") for cell in cells)


def test_what_cannot_be_trusted_is_named():
    assert "recognised in a scan" in real("scanned_with_ocr").warnings[0]
    assert "wrong letters" in real("arabic").warnings[0]
    assert "unmapped" in real("rotated_pages").warnings[0]
    with pytest.raises(LockedError):
        real("needs_password")
    assert real("needs_password", password="openpassword").blocks[0].text.startswith("Lorem ipsum")


def test_a_broken_font_is_named():
    with pytest.raises(InputError, match="fonts do not say which letters"):
        real("broken_font")


def test_line_numbers_make_no_cells():
    assert real("one-page").blocks == [block._replace(pages=((0, 1),)) for block in real("plain").blocks]
    assert real("restarting").blocks[0].text == real("plain").blocks[0].text
    assert {block.pages[0][1] for block in real("line_numbers").blocks if block.kind == "cell"} == {3, 4}


@pytest.mark.parametrize("prefix", ["RWA", "AGO", "ERI", "MAR"])
def test_decimal_figures_reach_the_sentences(prefix):
    decimal = re.compile(r"\d+[.,]\d+")
    path = path_of(prefix)
    with pymupdf.open(path) as document:
        printed = set(decimal.findall(" ".join(page.get_text() for page in document)))
    sentences = parse(Content(prefix, str(path), "", ".pdf", path.read_bytes()), Options()).sentences.text
    assert len(printed - set(decimal.findall(" ".join(sentences)))) <= 0.02 * len(printed)


@pytest.mark.slow
def test_no_file_loses_lines_in_silence():
    assert pdf_text.main([CORPORA, SHARED / "cases" / "real"]) == 0


@pytest.mark.slow
def test_only_true_scans_are_unread():
    unread = {}
    for path in sorted((CORPORA / "climate-pdf").glob("*.pdf")):
        try:
            unread[path.name[:3]] = read(path.read_bytes()).unread_pages
        except InputError:
            unread[path.name[:3]] = "all"
    scans = {"BLR": "all", "ERI": 2, "MHL": "all", "SDN": "all", "TLS": "all"}
    assert {name: count for name, count in unread.items() if count} == scans
