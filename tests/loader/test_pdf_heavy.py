"""Small files with a page that unpacks to gigabytes."""

import json
import subprocess
import sys
import textwrap
import zlib

import pymupdf
import pytest

from muncoda.errors import LimitError
from tests.loader.pdfs import PROSE, column, document, read, texts

PAGE = column(textwrap.wrap(PROSE[0], 80))
GIGABYTE = 2**30


def deflated(unit, size, start=b""):
    """Data that inflates to `start` and about `size` bytes of the unit. One megabyte is packed, and then repeated."""
    packer = zlib.compressobj(9)
    head = packer.compress(start) + packer.flush(zlib.Z_FULL_FLUSH)
    part = packer.compress(unit * (2**20 // len(unit))) + packer.flush(zlib.Z_FULL_FLUSH)
    return head + part * (size // 2**20) + b"\x03\x00"


def add_stream(made, entries, data, packed=True):
    number = made.get_new_xref()
    made.update_object(number, f"<<{entries}>>")
    made.update_stream(number, data, compress=False)
    if packed:
        made.xref_set_key(number, "Filter", "/FlateDecode")
    return f"{number} 0 R"


def heavy(kind):
    """A PDF whose second page is heavy in this way."""
    made = document(PAGE, PAGE)
    page, font = made[1].xref, f"/Font<</F {made[0].get_fonts()[0][0]} 0 R>>"
    form, picture = "/Subtype/Form/BBox[0 0 595 842]", "/Subtype/Image/BitsPerComponent 8/ColorSpace/DeviceGray"
    content, drawn = deflated(b" ", 0, b"595 0 0 842 0 0 cm /X Do"), "null"
    if kind == "shapes":
        content = deflated(b"9 9 5 5 re f\n", 5 * GIGABYTE)
    elif kind == "text":
        content = deflated(b"(" + b"forest " * 20 + b")'\n", GIGABYTE // 10, b"BT /F 1 Tf 9 9 Td (MARKET) Tj ")
    elif kind == "form":
        drawn = add_stream(made, form, deflated(b" ", 5 * GIGABYTE))
    elif kind == "forms within forms":
        drawn = add_stream(made, f"{form}/Resources<<{font}>>", b"BT /F 0.01 Tf 0.5 0.5 Td (forest) Tj ET", False)
        for _ in range(10):
            drawn = add_stream(made, f"{form}/Resources<</XObject<</X {drawn}>>>>", b"/X Do " * 10, False)
    elif kind == "picture":
        drawn = add_stream(made, f"{picture}/Width 70000/Height 70000", deflated(b"\xff", 5 * GIGABYTE))
    elif kind == "mask":
        mask = add_stream(made, f"{picture}/Width 60000/Height 60000", deflated(b"\xff", 4 * GIGABYTE))
        drawn = add_stream(made, f"{picture}/Width 1/Height 1/SMask {mask}", b"\0", False)
    elif kind == "inline picture":
        header = b"595 0 0 842 0 0 cm BI /W 60000 /H 60000 /BPC 8 /CS /G /F /Fl ID "
        content = zlib.compress(header + deflated(b"\xff", 4 * GIGABYTE) + b" EI")
    elif kind == "annotation":
        look = add_stream(made, form, deflated(b" ", 5 * GIGABYTE))
        made.xref_set_key(page, "Annots", f"[<</Subtype/Stamp/Rect[0 0 99 99]/AP<</N {look}>>>>]")
    made.xref_set_key(page, "Contents", add_stream(made, "", content))
    made.xref_set_key(page, "Resources", f"<<{font}/XObject<</X {drawn}>>>>")
    return made.tobytes()


KINDS = ["shapes", "text", "form", "forms within forms", "picture", "mask", "inline picture", "annotation"]
UNDER_A_CAP = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))
import muncoda
corpus = muncoda.read(sys.argv[1], jobs=1)
print(json.dumps([sorted(set(corpus.sentences().document)), {one.name: one.cause for one in corpus.skipped}]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_heavy_pages_are_refused_under_a_cap_and_other_files_go_on(tmp_path):
    for kind in KINDS:
        (tmp_path / f"{kind}.pdf").write_bytes(heavy(kind))
    (tmp_path / "plain.pdf").write_bytes(document(PAGE).tobytes())
    vast = document(PAGE)
    page = vast.new_page(width=14400, height=14400)
    page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 1, 1, b"\xff", False))
    vast.xref_set_key(page.xref, "UserUnit", "75000")
    (tmp_path / "vast.pdf").write_bytes(vast.tobytes())
    done = subprocess.run([sys.executable, "-c", UNDER_A_CAP, tmp_path], capture_output=True, check=True, timeout=300)
    names, causes = json.loads(done.stdout)
    assert names == ["plain", "vast"]
    assert {name: cause[:17] for name, cause in causes.items()} == dict.fromkeys(KINDS, "Page 2 of the PDF")


def test_the_refusal_names_the_page_the_cause_and_the_remedy():
    with pytest.raises(LimitError, match=r"Page 2 .* 4,900,000,000 pixels.* Save a copy without that page"):
        read(heavy("picture"))


def test_a_huge_picture_on_a_page_of_text_is_never_decoded():
    made = pymupdf.open(stream=heavy("picture"))
    made[1].wrap_contents()
    for x, y, text in column(textwrap.wrap(PROSE[1], 80)):
        made[1].insert_text((x, y), text, fontsize=10)
    assert texts(made.tobytes()) == PROSE[:2]
