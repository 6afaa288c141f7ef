import random
import shutil
import subprocess
import sys
import textwrap

import pymupdf
import pytest

from muncoda.errors import InputError, LimitError
from muncoda.loader.reading.formats import pdf
from muncoda.loader.reading.formats.extract import LockedError
from muncoda.loader.reading.formats.pdf.scans import Tesseract
from muncoda.loader.reading.languages import LANGUAGES
from muncoda.runtime import limits
from tests.loader.pdfs import PROSE, add_scan, as_html, column, document, drawn, mapped, read, texts, typeset

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
PAGE = column(textwrap.wrap(PROSE[0], 80))


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))


def test_passwords():
    aes = pymupdf.PDF_ENCRYPT_AES_256
    assert texts(document(PAGE).tobytes(encryption=aes, owner_pw="owner", permissions=0)) == PROSE[:1]
    locked = document(PAGE).tobytes(encryption=aes, owner_pw="owner", user_pw="sésame")
    assert read(locked, password="sésame").blocks[0].text == PROSE[0]
    for password in (None, "mistaken", "\udc80"):
        with pytest.raises(LockedError, match="MUNCODA_PDF_PASSWORD") as caught:
            read(locked, password=password)
        assert "mistaken" not in str(caught.value)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "not a PDF"), (b"<html>Not found</html>", "not a PDF"), (b"%PDF-1.7\nrubbish", "damaged")]
)
def test_what_is_no_pdf(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@pytest.mark.parametrize(("limit", "value"), [("PAGES", 2), ("TEXT_CHARACTERS", 300)])
def test_limits(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(LimitError, match="Split it"):
        read(drawn(PAGE, PAGE, PAGE))


def test_a_cut_file_says_so():
    data = drawn(*(column(textwrap.wrap(text, 80)) for text in PROSE))
    extract = read(data[: data.rindex(b"endstream") - 20])
    assert extract.blocks[0].text == PROSE[0]
    assert any("damaged" in warning for warning in extract.warnings)


def test_blank_pages_and_a_cover_picture_raise_no_alarm(no_tesseract):
    made = document([], PAGE, [])
    noise = random.Random(0).randbytes(6 * 8 * 3)
    made[0].insert_image(made[0].rect, pixmap=pymupdf.Pixmap(pymupdf.csRGB, 6, 8, noise, False))
    extract = read(add_scan(made, drawn([])).tobytes())
    assert (extract.warnings, extract.unread_pages, extract.pages) == ([], 0, 4)
    with pytest.raises(InputError, match="blank"):
        read(drawn([]))


def test_scans_without_tesseract(no_tesseract):
    with pytest.raises(InputError, match=r"no text.*scanned.*apt install tesseract-ocr"):
        read(add_scan(pymupdf.open(), drawn(PAGE)).tobytes())
    extract = read(add_scan(document(PAGE), drawn(PAGE)).tobytes(), language="french")
    assert extract.unread_pages == 1
    assert "1 of 2 pages (50%; p. 2)" in extract.warnings[0]
    assert "tesseract-ocr-fra" in extract.warnings[0]


@needs_tesseract
@pytest.mark.parametrize("angle", [0, 90])
def test_scans_with_tesseract(angle, capfd):
    extract = read(add_scan(document(PAGE), typeset(as_html(PROSE[1:2])), angle).tobytes())
    assert [block.text for block in extract.blocks] == PROSE[:2]
    assert extract.unread_pages == 0
    assert "Tesseract" in extract.warnings[0]
    assert capfd.readouterr() == ("", "")


@needs_tesseract
def test_a_scan_in_two_columns():
    left, right = (textwrap.wrap(" ".join(part), 45) for part in (PROSE[:2], PROSE[2:]))
    scan = add_scan(pymupdf.open(), drawn(column(left, x=60) + column(right, x=310)))
    assert " ".join(texts(scan.tobytes())) == " ".join(PROSE)


def test_an_unmapped_glyph_is_repaired_from_the_documents_words():
    extract = read(mapped([PAGE, column(["Good #shing brings pro#t."])], {"#": "\ue001"}))
    assert (extract.blocks[-1].text, extract.warnings) == ("Good fishing brings profit.", [])


def test_a_lost_glyph_is_shown_and_counted_but_a_bullet_is_not():
    extract = read(mapped([PAGE, column(["* A zig#ag path."])], {"#": "\ue001", "*": "\uf0b7"}))
    assert (extract.blocks[-1].text, extract.blocks[-1].kind) == ("A zig\ufffdag path.", "item")
    assert extract.warnings[0].startswith("1 of 2")
    assert "%; p. 2" in extract.warnings[0]


@pytest.mark.parametrize("shift", [0xE000, -64, -29])
def test_a_page_of_garbage_is_unread(no_tesseract, shift):
    meanings = {chr(code): chr(code + shift) for code in range(97, 123)}
    extract = read(mapped([PAGE, column(textwrap.wrap(" ".join(PROSE), 80))], meanings))
    assert [block.text for block in extract.blocks] == PROSE[:1]
    assert extract.unread_pages == 1
    assert "fonts" in extract.warnings[0]


@pytest.mark.parametrize(
    "meanings",
    [
        {" ": "⇤", **{chr(code): chr(code - 29) for code in range(97, 123)}, "e": "±", "o": "≤"},
        {letter: "ÀÉÎÕÜ"[index] for index, letter in enumerate("etnsr")},
    ],
)
def test_a_font_that_gives_other_characters_is_unread(no_tesseract, meanings):
    extract = read(mapped([PAGE, column(textwrap.wrap(" ".join(PROSE), 80))], meanings))
    assert ([block.text for block in extract.blocks], extract.unread_pages) == (PROSE[:1], 1)


def test_lines_that_the_reader_loses_are_counted_in_a_warning(monkeypatch):
    whole = pdf.paragraphs_of
    monkeypatch.setattr(pdf, "paragraphs_of", lambda page, *rest: whole(page, *rest) if page.number != 2 else [])
    extract = read(drawn(*(column(textwrap.wrap(text, 80)) for text in PROSE)))
    assert [warning.partition(" were")[0] for warning in extract.warnings] == ["3 of its 12 lines of text (25%; p. 2)"]


def test_every_language_has_data_to_install(no_tesseract):
    packages = {name: Tesseract(name).remedy.split("`")[1].split()[-1] for name in LANGUAGES}
    assert [packages[name] for name in ("german", "chinese", "persian", "norwegian", "sesotho")] == [
        "tesseract-ocr" + ending for ending in ("-deu", "-chi-sim", "-fas", "-nor", "")
    ]


def test_mutated_files_give_text_or_an_input_error(no_tesseract, capfd):
    made = document(PAGE, [(72, 80, "Contents", 16), (72, 110, "Coasts ...... 4"), (290, 800, "2")], PAGE)
    made.set_page_labels([{"startpage": 0, "style": "r", "firstpagenum": 3}])
    originals = [made.tobytes(expand=255), made.tobytes(deflate=True, use_objstms=True)]
    chance = random.Random(1)
    outcomes = set()
    for _ in range(400):
        data = bytearray(chance.choice(originals))
        if chance.random() < 0.2:
            del data[chance.randrange(len(data)) :]
        for _ in range(chance.choice([1, 5, 30])):
            at = chance.randrange(len(data) + 1)
            data[at : at + 1] = chance.choice([chance.randbytes(1), b"0", b"-", b"99999999", b"", b" "])
        try:
            extract = read(bytes(data))
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert all(block.text and block.pages[0][0] == 0 for block in extract.blocks)
    assert outcomes == {"read", "refused"}
    assert capfd.readouterr() == ("", "")


def test_scattered_text_is_never_invented_or_fatal():
    chance = random.Random(2)
    words = [
        "forest",
        "Carbon",
        "sea level",
        "1",
        "2.1",
        "(a)",
        "-",
        "well-",
        "...... 4",
        "Contents",
        "iv",
        "end.",
        "A",
    ]
    for _ in range(40):
        pages = [
            [
                (
                    chance.randrange(0, 500, 25),
                    chance.randrange(13, 840, 13),
                    chance.choice(words),
                    chance.choice([5, 10, 30]),
                )
                for _ in range(25)
            ]
            + [(72, 400.5, "Mangroves")]
            for _ in range(2)
        ]
        assert " ".join(texts(drawn(*pages))).count("angroves") == 2


def test_no_layout_model_is_loaded():
    script = (
        "import sys; from muncoda.loader.reading.formats import pdf; assert 'pymupdf' not in sys.modules\n"
        "from muncoda.loader.reading.formats.extract import Options; pdf.read(sys.stdin.buffer.read(), Options())\n"
        "print([name for name in ('onnxruntime', 'pymupdf.layout', 'pymupdf4llm') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", script], input=drawn(PAGE), capture_output=True, check=True)
    assert (done.stdout.strip(), done.stderr) == (b"[]", b"")
