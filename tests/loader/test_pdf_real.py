import pytest

from muncoda.errors import InputError
from muncoda.loader.reading.formats.extract import LockedError
from tests.loader.pdfs import read
from tests.shared import CORPORA, needs_shared

pytestmark = needs_shared


@pytest.fixture(autouse=True)
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))


def real(prefix, **options):
    return read(next(CORPORA.glob(f"*/{prefix}*.pdf")).read_bytes(), **options)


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


def test_only_true_scans_are_unread():
    unread = {}
    for path in sorted((CORPORA / "climate-pdf").glob("*.pdf")):
        try:
            unread[path.name[:3]] = read(path.read_bytes()).unread_pages
        except InputError:
            unread[path.name[:3]] = "all"
    scans = {"BLR": "all", "ERI": 2, "MHL": "all", "SDN": "all", "TLS": "all"}
    assert {name: count for name, count in unread.items() if count} == scans
