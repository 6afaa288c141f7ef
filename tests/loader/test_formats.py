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


@pytest.mark.parametrize(
    "middle",
    [
        "\n".join(f"{'  ' * depth}- item" for depth in range(40)),
        "\n".join(f"{'> ' * depth}quote" for depth in range(40)),
        "- " * 30 + "cut here",
        "~~~~~~~~",
        "~~~~~~~~\n\nInner words.\n\n~~~~~~~~",
        "~~~~~~~~\nInner words.\n~~~~~~~~",
        "~~~ Inner words. ~~~",
        "```\nInner words.\n\n```python\nx = 1\n```",
        "An <object> is a tag.\n\nInner words.\n\nIt ends with </object> as a rule.",
        *(
            f"{lead}<{tag}> in prose."
            for tag in ("object", "script", "title", "TEXTAREA", "del")
            for lead in ("", "A ")
        ),
        "<div>\nA <select> in a block.\n</div>",
        "<!-- never closed",
        "<?php never closed",
    ],
)
def test_nothing_in_markdown_swallows_the_rest(middle):
    found = texts(".md", f"First words.\n\n{middle}\n\nLast words.")
    assert (found[0], found[-1]) == ("First words.", "Last words.")
    for part in ("Inner words.", "cut here", "in prose."):
        assert (part in middle) == (part in " ".join(found))
    assert found.count("item") == middle.count("item")


def test_markdown_still_loses_code_comments_and_scripts():
    text = "A b.\n\n~~~\nx = 1\n~~~\n\n- c\n  ```sh\n  - y\n  ```\n\n"
    text += "<!-- z\n\nz -->\n<script>\nz\n</script>\n\n* * *\nD e."
    assert texts(".md", text) == ["A b.", "c", "D e."]


@pytest.mark.parametrize(
    "prose", ["Note: seas rise.", "Note: seas rise.\nFarms flood.", "note: seas rise.\nFarms flood."]
)
def test_prose_between_two_rules_is_no_front_matter(prose):
    assert " ".join(texts(".md", f"---\n{prose}\n---\nLast words.")) == f"{prose} Last words.".replace("\n", " ")


def test_a_link_with_a_superscript_is_read_and_the_mark_of_a_note_is_not():
    page = '<p>Cut <a href="#g">CO<sup>2</sup> from transport</a><a href="#n"><sup>3</sup></a> by <a href="#m"><b>m</b>'
    assert texts(".html", page + "<sup>2</sup></a>.</p>") == ["Cut CO2 from transport by m2."]


HIDDEN = [
    "<del>not </del>",
    "<s>not </s>",
    '<span style="DISPLAY: NONE">not </span>',
    '<span style="color:red; visibility : hidden">not </span>',
    '<span style="text-decoration: line-through">not </span>',
    '<span style="mso-hide:all">not </span>',
    '<span class="gone">not </span>',
]
STYLE = "p::before { display: none } .gone, .back { display: none } p .back { display: inline }"


@pytest.mark.parametrize("hidden", HIDDEN)
def test_hidden_and_deleted_markup_is_not_read(hidden):
    body = f'<p>We <ins>will</ins> {hidden}<span class="back">pay</span>.</p>'
    book = epub([f'<link rel="stylesheet" href="../s.css"/>{body}'], {"s.css": STYLE})
    page = f"<style>{STYLE}</style>\n\n{body}"
    assert texts(".html", page) == texts(".md", page) == texts(".epub", book) == ["We will pay."]


def test_what_a_reader_sees_after_all_is_read():
    assert texts(".md", "We will ~~not~~ pay ~5 or ~7.") == ["We will pay ~5 or ~7."]
    assert texts(".html", '<p style="visibility:hidden">No. <b style="visibility:visible">Yes.</b></p>') == ["Yes."]
    assert texts(".html", "<style>body { display: none }</style><p>Yes.</p>") == ["Yes."]
    assert texts(".html", "<style>@media print { p { display: none } }</style><p>Yes.</p>") == ["Yes."]


@pytest.mark.parametrize("wrapper", ["main", "div"])
@pytest.mark.parametrize(
    "form",
    [
        '<section id="{0}"><h2>{0}</h2><p>{1}</p></section>',
        '<div id="{0}"><h2>{0}</h2><p>{1}</p></div>',
        '<h2 id="{0}">{0}</h2><p id="{0}-text">{1}</p>',
    ],
)
def test_a_section_is_not_dropped_for_its_id(wrapper, form):
    names = ["aims", "market-share", "cookies", "comments", "rights"]
    sections = "".join(form.format(name, f"This part of the notice tells of {name}, at some length.") for name in names)
    banner = '<div id="cookie-banner"><h3>Consent</h3><p>Accept them.</p></div>'
    page = f'<nav><a href="/">Home</a></nav>{banner}<{wrapper}><h1>Notice</h1>{sections}</{wrapper}>'
    found = texts(".html", page)
    assert found[1::2] == names and len(found) == 11


def test_docx_text_that_a_style_hides_is_not_read():
    styles = """<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
        <w:style w:styleId="Hint"><w:basedOn w:val="Secret"/></w:style>"""
    hint, shown = '<w:rStyle w:val="Hint"/>', '<w:vanish w:val="0"/>'
    body = f"""<w:p>{run("We will ")}{run("not ", hint)}{run("never ", "<w:strike/>")}{run("pay.")}</w:p>
        <w:p><w:pPr><w:pStyle w:val="Hint"/></w:pPr>{run("Fill this in.")}{run("Seen.", shown)}</w:p>
        <w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run("Gone")}</w:p></w:tc></w:tr></w:tbl>"""
    assert texts(".docx", docx(body, styles=styles)) == ["We will pay.", "Seen."]


def test_docx_drop_caps_prompts_and_deleted_breaks():
    def field(text, properties):
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{text}</w:sdtContent></w:sdt>"

    prompt = field(run("Click here to enter text."), "<w:showingPlcHdr/>")
    body = f"""<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("R")}</w:p>
        <w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run("ivers ")}</w:p><w:p>{field(run("flood."), "")}{prompt}</w:p>
        {field(f"<w:p>{run('Choose an item.')}</w:p>", "<w:showingPlcHdr/>")}"""
    assert texts(".docx", docx(body)) == ["Rivers flood."]


@pytest.mark.parametrize(
    ("element", "name", "part"),
    [
        ('<w:altChunk r:id="x"/>', "a.html", "<p>Seas rise.</p>"),
        ('<w:altChunk r:id="x"/>', "a.txt", "Seas rise."),
        ('<w:altChunk r:id="x"/>', "a.docx", docx(f"<w:p>{run('Seas rise.')}</w:p>")),
        (
            '<w:altChunk r:id="x"/>',
            "a.mht",
            "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>Se=\nas rise.",
        ),
        ('<w:p><w:r><relIds r:dm="x"/></w:r></w:p>', "d/data1.xml", "<m><t><p><r><t>Seas rise.</t></r></p></t></m>"),
    ],
    ids=["html", "text", "docx", "mht", "smartart"],
)
def test_docx_embedded_text_is_read_in_its_place(element, name, part):
    body = f"<w:p>{run('First.')}</w:p>{element}<w:p>{run('Last.')}</w:p>"
    assert texts(".docx", docx(body, linked=(name, part))) == ["First.", "Seas rise.", "Last."]


def test_docx_embedded_text_that_cannot_be_read_is_warned_of():
    data = docx(f'<w:p>{run("First.")}</w:p><w:altChunk r:id="x"/>', linked=("a.rtf", r"{\rtf1 Seas rise.}"))
    assert "word/a.rtf was not read" in parsed(".docx", data).warnings[0]


def test_odt_hidden_text_is_not_read():
    styles = """<style name="Secret"><text-properties display="none"/></style>
        <style name="T1" parent-style-name="Secret"/>
        <style name="T2"><text-properties text-line-through-style="solid"/></style>"""
    body = """<text:p>We will <text:span text:style-name="T1">not </text:span><text:span text:style-name="T2">never
        </text:span><text:placeholder>name</text:placeholder>pay.</text:p><text:p text:style-name="T1">Hint.</text:p>
        <text:section text:display="none"><text:p>Draft.</text:p></text:section>
        <text:p><text:hidden-paragraph text:is-hidden="true"/>Unused.</text:p>"""
    assert texts(".odt", odt(body, styles)) == ["We will pay."]


SRT = """1
00:00:01,000 --> 00:00:03,000
{\\an8}<i>The river flooded</i>

2
00:00:03,000 --> 00:00:05,000
our fields
last spring.

3
00:00:05,000 --> 00:00:07,000
- Was it bad
- It was.
"""
VTT = """WEBVTT

NOTE Checked twice

ab12-7/3-0
00:01.000 --> 00:03.000 align:start
<v Ann Lee>The river flooded</v>

00:03.000 --> 00:05.000
<v Ann Lee>our fields last spring. Was it bad</v>

00:05.000 --> 00:07.000
<v Bob Roy>It was.</v>
"""


@pytest.mark.parametrize(
    ("extension", "text"), [(".srt", SRT), (".vtt", VTT), (".txt", SRT), (".txt", VTT)], ids=range(4)
)
def test_subtitles_run_on_from_cue_to_cue(extension, text):
    for data in (text.encode(), text.replace("\n", "\r\n").encode("utf-16")):
        file = parsed(extension, data)
        assert file.sentences.text == ["The river flooded our fields last spring.", "Was it bad", "It was."]
        assert file.warnings == []


def test_automatic_captions_are_read_once_and_cut_short():
    lines = [f"line {n} of the talk" for n in range(10, 20)]
    cues = [f"00:{n + 10}.000 --> 00:{n + 11}.000\n" + "\n".join(lines[max(0, n - 1) : n + 1]) for n in range(10)]
    assert texts(".vtt", "\n\n".join(["WEBVTT", *cues])) == [" ".join(lines[:5]), " ".join(lines[5:])]


@pytest.mark.parametrize(
    ("extension", "text", "parts"),
    [
        (".txt", "a\n" * 200, "lines"),
        (".txt", "a\r" * 200, "lines"),
        (".txt", ("a\t" * 100 + "a\n") * 2, "cells"),
        (".txt", "Ab. " * 200, "sentences"),
        (".md", "a\n" * 200, "lines and cells"),
        (".html", "<p>a" * 200, "tags"),
    ],
    ids=range(6),
)
def test_countless_tiny_parts_are_refused(monkeypatch, extension, text, parts):
    for limit in ("LINES", "MARKDOWN_LINES", "TAGS"):
        monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(LimitError, match=f"{parts}, and the limit is 100"):
        parsed(extension, text)


def test_lack_of_memory_is_not_called_damage(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("muncoda.loader.reading.formats.read", exhausted)
    (error,) = parse_each([Content("a", "a.txt", "", ".txt", b"Words.")], Options())
    assert isinstance(error, LimitError) and "not enough memory" in str(error)
