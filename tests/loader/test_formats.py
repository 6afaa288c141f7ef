import random
import textwrap

import pytest

from muncoda.data.corpus import File
from muncoda.errors import InputError, LimitError
from muncoda.loader.reading.files import read_files
from muncoda.loader.reading.formats.extract import Options
from muncoda.loader.reading.parsing import Content, parse_each
from muncoda.runtime import limits
from tests.loader.documents import docx, epub, kinds, odt, parsed, pdf, run, texts, zipped
from tests.shared import CORPORA, needs_shared

PARAGRAPHS = [
    ["Coastal plan"],
    [
        "Rising seas threaten the low-lying farms of the delta, e.g. the rice fields near the capital.",
        "The Government will plant mangroves along 120 km of shore and restore the wetlands drained in 2019.",
        "Farmers say that the water comes earlier each year.",
    ],
    ["Energy"],
    [
        "Solar power supplies 3.5% of the grid, and its share should double if the planned storage is built on time.",
        "Coal plants will close by 2040.",
    ],
]
LINES = [" ".join(sentences) for sentences in PARAGRAPHS]
HTML = "".join(f"<p>{line}</p>" if line.endswith(".") else f"<h2>{line}</h2>" for line in LINES)
SAVED = {
    "lines.txt": "\n".join(LINES).encode(),
    "wrapped.txt": "\r\n\r\n".join(textwrap.fill(line, 47) for line in LINES).encode("utf-16"),
    "close.txt": "\n".join(textwrap.fill(line, 72) for line in LINES).encode(),
    "a.md": "\n\n".join(textwrap.fill(line, 60, break_on_hyphens=False) for line in LINES).encode(),
    "a.html": HTML.encode(),
    "a.docx": docx("".join(f"<w:p>{run(line[:4])}{run(line[4:])}</w:p>" for line in LINES)),
    "a.odt": odt("".join(f"<text:p>{line}</text:p>" for line in LINES)),
    "a.epub": epub([HTML]),
}


@pytest.mark.parametrize("name", [*SAVED, "a.pdf"])
def test_one_text_gives_the_same_sentences_in_every_format(name):
    data = SAVED.get(name) or pdf(HTML)
    assert texts(name[name.index(".") :], data) == [sentence for sentences in PARAGRAPHS for sentence in sentences]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The club’s £15m offer — a naïve one — was refused.", "cp1252"),
        ("Le réchauffement menace les côtes françaises.", "cp1252"),
        ("Изменение климата угрожает сельскому хозяйству страны.", "cp1251"),
        ("気候変動は農業に大きな影響を与えています。", "cp932"),
        ("Forests store carbon near the café.", "utf-16-le"),
        ("Forests store carbon near the café.", "utf-8-sig"),
    ],
)
def test_encodings(text, encoding):
    assert texts(".txt", text.encode(encoding)) == [text]


def test_garbled_text_is_warned_of():
    assert "garbled" in parsed(".txt", "The nation’s café is open.".encode().decode("cp1252")).warnings[0]
    assert "could not be read" in parsed(".txt", "The caf\ufffd is open.").warnings[0]
    assert parsed(".txt", "SÃO TOMÉ and the château are fine.").warnings == []


def test_each_line_without_a_stop_is_its_own_context():
    text = (
        "Plan\nAims ........ 3\nOur aims\nWe have two aims:\n- more trees\n- less coal\nSector\tAim\nLand\tRestore it"
    )
    assert kinds(".txt", text) == [
        ("title", "Plan"),
        ("contents", "Aims ........ 3"),
        ("heading", "Our aims"),
        ("text", "We have two aims:"),
        ("item", "- more trees"),
        ("item", "- less coal"),
        *(("cell", cell) for cell in ("Sector", "Aim", "Land", "Restore it")),
    ]


def test_lines_of_bare_words_are_not_joined():
    lines = ["banana apple carrot grape melon orange", "grape eggplant spinach orange lemon lime"] * 2
    assert texts(".txt", "\n".join(lines)) == lines


def test_a_sentence_is_rejoined_across_page_furniture():
    page = "The delegation thanks the people of the\nregion for their adap-\n\n{}\n"
    page += "\fAnnual report\n\ntation to the floods.\n"
    sentence = "The delegation thanks the people of the region for their adaptation to the floods."
    assert texts(".txt", "".join(page.format(f"11-513 {n}") for n in range(3))) == [sentence] * 3


def test_a_web_page_gives_its_article():
    links = "".join(f"<li><a href='/{n}'>Menu entry</a></li>" for n in range(5))
    page = f"""<title>Database</title><header><ul>{links}</ul></header><div class="cookie-note">We use cookies.</div>
        <div><h1>Floods</h1><section><p>{LINES[1]}<sup><a href="#n">[1]</a></sup></p></section>
        <section><p>{LINES[3]}</p><script>var x;</script><p hidden>Secret.</p></section><ul>{links}</ul></div>
        <div id="comments"><p>What a nice article, thank you.</p></div><footer>All rights reserved.</footer>"""
    file = parsed(".html", page)
    assert (file.title, file.sentences.text) == ("Floods", ["Floods", *PARAGRAPHS[1], *PARAGRAPHS[3]])


def test_markdown_loses_its_marks_and_code():
    text = "---\ntitle: Plan\n---\n# Aims\nPlant **more** [trees](x).[^1]\n```\nx = 1\n```\n- item\n\n[^1]: A note."
    assert kinds(".md", text) == [
        ("title", "Aims"),
        ("text", "Plant more trees."),
        ("item", "item"),
        ("text", "A note."),
    ]


def test_docx_reads_as_with_changes_accepted():
    box = f"<w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent>"
    raised = run("3", '<w:vertAlign w:val="superscript"/>')
    body = f"""<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr>{run("Aims")}</w:p>
        <w:p>{run("Plant ")}<w:del>{run("fewer ")}</w:del><w:ins>{run("more ")}</w:ins>{run("x", "<w:vanish/>")}
        <w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>
        </w:r>{run("trees")}{raised}{run(".")}</w:p><w:tbl><w:tr><w:tc><w:p>{run("Land")}</w:p></w:tc></w:tr></w:tbl>"""
    assert kinds(".docx", docx(body, f"<w:footnote><w:p>{run('Noted.')}</w:p></w:footnote>")) == [
        ("heading", "Aims"),
        ("text", "Plant more trees."),
        ("text", "Boxed."),
        ("cell", "Land"),
        ("note", "Noted."),
    ]


def test_odt_keeps_notes_out_of_their_sentence():
    body = """<text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes><text:h>Aims</text:h>
        <text:p>Plant<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Noted.</text:p>
        </text:note-body></text:note><text:s/>trees.<office:annotation><text:p>Sure?</text:p></office:annotation></text:p>"""
    assert kinds(".odt", odt(body)) == [("heading", "Aims"), ("text", "Plant trees."), ("note", "Noted.")]


def test_epub_follows_its_spine():
    file = parsed(".epub", epub(["<p>First.</p>", "<p>Second.</p>"]))
    assert (file.title, file.sentences.text) == ("A book", ["First.", "Second."])


@pytest.mark.parametrize(
    ("extension", "data", "cause"),
    [
        (".txt", b" \n", "empty"),
        (".txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "binary"),
        (".txt", b"12 34", "no text"),
        (".docx", b"plain words", "damaged"),
        (".docx", b"\xd0\xcf\x11\xe0 and more", "password"),
        (".odt", zipped({"other": "x"}), "content.xml"),
        (".epub", epub(["x"], {"META-INF/encryption.xml": '<e><CipherReference URI="book/c%200.xhtml"/></e>'}), "DRM"),
    ],
    ids=range(7),
)
def test_an_unreadable_file_names_its_cause(extension, data, cause):
    with pytest.raises(InputError, match=cause):
        parsed(extension, data)


@pytest.mark.parametrize(("limit", "name"), [("UNPACKED_BYTES", "a.docx"), ("TEXT_CHARACTERS", "a.html")])
def test_limits(monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(LimitError, match="limit"):
        parsed(name[1:], SAVED[name])


@pytest.mark.parametrize("name", SAVED)
def test_a_mangled_file_gives_storable_text_or_a_cause(name):
    """Only damage to an archive's packing may reach the catch-all for other errors."""
    generator, extension = random.Random(name), name[name.index(".") :]
    for _ in range(150):
        data = bytearray(SAVED[name])
        for _ in range(generator.randint(1, 6)):
            at = generator.randrange(len(data))
            data[at : at + generator.randint(0, 9)] = generator.choice(
                [b"\n", b"\n\n1\n", b"\t", b"<", b")", b"\xff", b"-"]
            )
        (result,) = parse_each([Content("a", name, "", extension, bytes(data))], Options())
        if isinstance(result, File):
            assert all(text.encode() and text == text.strip() for text in result.sentences.text)
        else:
            assert "Error:" not in str(result) or SAVED[name].startswith(b"PK")


@needs_shared
@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("files/wikipedia_article.html", "Mozilla is a free-software community", "Random article"),
        ("files/utf16_datasheet.html", "Charpy impact strength", "\ufffd"),
        ("files/calibre_quick_start.epub", "The central piece is the book list.", "<p"),
        ("files/ndc_essay.md", "Regression Analysis", "!["),
        ("files/odf_spec_part2.odt", "Continue with step 7.", "\ufffd"),
        ("files/tables_footnotes_guinea_indc.docx", "The absence of recent data", "PAGEREF"),
        ("bbcsport/football/105.txt", "£15.8m", "\ufffd"),
        ("un2010s/AFG_65_2010.txt", "security and respect for human dignity.", "55128"),
    ],
)
def test_real_files(name, present, absent):
    (file,) = read_files(CORPORA / name).files
    assert any(present in text for text in file.sentences.text)
    assert not any(absent in text for text in file.sentences.text)
    assert (file.language, file.warnings) == ("english", [])
