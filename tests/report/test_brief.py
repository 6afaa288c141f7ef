"""The brief, as Word and as Markdown."""

import re
import shutil
import subprocess
import time
from functools import cache

import docx
import pandas as pd
import pymupdf
import pytest
from markdown_it import MarkdownIt

import muncoda
from muncoda.errors import InputError, NoAnswerError, SettingsError
from tests.answers.towns import TEXTS, plan

HEADINGS = ["What it stresses", "Its peers, and why", "What it leaves out", "Caveats"]
OWN = plan({"coral reefs": 40, "malaria control": 12, "drinking water": 4, "solid waste": 4}, 3)
QUOTE = re.compile(r"“(.*)” \((.*), (page|sentence) (\d+)\)$")


@cache
def usual():
    return network_with()


def network_with(texts=None, label="Town {}", added=""):
    texts = texts or TEXTS | {"town03": OWN}
    metadata = pd.DataFrame({"file": list(texts), "town": [label.format(name[-2:]) for name in texts]})
    corpus = muncoda.read(texts, metadata=metadata)
    for file in corpus.files:
        file.sentences.text = [added + sentence for sentence in file.sentences.text]
        file.sentences.page = [number // 5 + 1 for number in range(len(file.sentences))]
    return muncoda.build_network(corpus, label="town"), corpus


def paragraphs(path):
    return [paragraph.text for paragraph in docx.Document(str(path)).paragraphs if paragraph.text]


def test_every_claim_has_a_quote_from_its_page(tmp_path):
    network, corpus = usual()
    path = network.brief("town03", tmp_path / "brief.docx")
    document = docx.Document(str(path))
    assert [own.text for own in document.paragraphs if own.style.name == "Heading 1"] == HEADINGS
    assert len(document.inline_shapes) == 1
    claims = [at for at, own in enumerate(document.paragraphs) if own.runs and own.runs[0].style.name == "Strong"]
    assert len(claims) >= 5
    assert all(QUOTE.search(document.paragraphs[at + 1].text) for at in claims)
    stored = set(corpus.sentences()[["document", "page", "text"]].itertuples(index=False))
    for quote, label, _, page in (found.groups() for found in map(QUOTE.search, paragraphs(path)) if found):
        assert (f"town{label[-2:]}", int(page), quote) in stored


def test_it_agrees_with_the_answers_and_speaks_plainly(tmp_path):
    network, _ = usual()
    text = "\n".join(paragraphs(network.brief("town03", tmp_path / "brief.docx")))
    _, stresses, peers, gaps, _ = re.split("|".join(HEADINGS), text)
    assert stresses.lower().startswith(f"\n{network.distinctive('town03').theme[0]}.")
    nearest = network.neighbors("town03", limit=3).neighbor
    assert re.findall(r"^Town (\d+)\.", peers, re.MULTILINE) == [name[-2:] for name in nearest]
    gap = network.gaps("town03").iloc[0]
    assert gaps.lower().startswith(f"\n{gap.theme}. treated by {gap.documents} of its 10 ")
    assert not re.search(r"town\d|`|--|muncoda", text)


@pytest.mark.parametrize("suffix", [".docx", ".md"])
def test_the_same_brief_is_the_same_bytes_on_another_day(tmp_path, monkeypatch, suffix):
    first = usual()[0].brief("town03", tmp_path / "a" / f"brief{suffix}").parent
    later = time.time() + 100_000
    monkeypatch.setattr(time, "time", lambda: later)
    second = network_with()[0].brief("town03", tmp_path / "b" / f"brief{suffix}").parent
    for path in first.glob("brief*"):
        assert path.read_bytes() == (second / path.name).read_bytes()


@pytest.mark.parametrize(("out", "users"), [("a.docx", "a.docx"), ("a.md", "a.md"), ("a.md", "a-themes.png")])
def test_it_replaces_its_own_files_and_never_a_users(tmp_path, out, users):
    network, _ = usual()
    network.brief("town01", tmp_path / out)
    written = network.brief("town03", tmp_path / out).read_bytes()
    (tmp_path / users).write_text("my notes")
    with pytest.raises(InputError, match="left as it is"):
        network.brief("town05", tmp_path / out)
    assert (tmp_path / users).read_text() == "my notes"
    assert out == users or (tmp_path / out).read_bytes() == written


def test_users_text_stays_text_in_markdown(tmp_path):
    markup = "<b>x</b> *y* [z](w) `v` ~~u~~ &amp; $t$ \\"
    network, _ = network_with(label="1. <i>{}</i>_a_ #", added=f"{markup} \x01")
    assert any(markup in text for text in paragraphs(network.brief("town03", tmp_path / "brief.docx")))
    path = network.brief("town03", tmp_path / "my brief (1).md")
    lines = [own for own in MarkdownIt("gfm-like", {"linkify": False}).parse(path.read_text("utf-8")) if own.children]
    assert {part.type for line in lines for part in line.children} == {"text", "strong_open", "strong_close", "image"}
    shown = ["".join(part.content for part in line.children) for line in lines]
    assert shown[0] == "1. <i>03</i>_a_ #: a brief"
    assert shown[1].startswith("1. <i>03</i>_a_ # is compared")
    assert any(markup in line for line in shown)
    assert lines[2].children[0].attrs["src"] == "my%20brief%20%281%29-themes.png"
    assert (tmp_path / "my brief (1)-themes.png").read_bytes().startswith(b"\x89PNG")


def test_two_short_documents_get_a_brief_of_what_cannot_be_said(tmp_path):
    network = muncoda.build_network(muncoda.read({"a": "Reefs shelter fish.", "b": "Storms break reefs and boats."}))
    text = "\n".join(paragraphs(network.brief("a", tmp_path / "a.docx")))
    assert "This cannot be said" in text
    assert "Two documents cannot tell" in text
    assert "“Storms break reefs and boats.” (b, sentence 1)" in text


def test_bad_requests_write_nothing(tmp_path):
    network = muncoda.build_network(muncoda.read(TEXTS | {"bare": "Reefs."}))
    with pytest.raises(SettingsError, match=r"\.docx or \.md"):
        network.brief("town03", tmp_path / "brief.pdf")
    with pytest.raises(NoAnswerError, match="no pair of words"):
        network.brief("bare", tmp_path / "brief.docx")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice lays the pages out")
@pytest.mark.parametrize("case", [str, str.upper])
def test_the_longest_brief_has_two_pages(tmp_path, case):
    subjects = {"coral reefs": 30, "forest fires": 30, "solid waste": 30}
    theirs = dict.fromkeys(["solar power", "malaria control", "public transport", "primary schools"], 30)
    texts = {f"town{n:02}": plan(theirs | dict.fromkeys(subjects, 3), n) for n in range(14)}
    texts["town03"] = plan(subjects, 3)
    filler = "as it was and as it would have been with all of them " * 6
    texts = {name: case(text.replace(" the ", f" {filler}the ")) for name, text in texts.items()}
    network, corpus = network_with(texts, "The Most Worshipful Municipal Commonwealth of Wolverhampton {}")
    corpus.files[3].unread_pages = 2
    path = network.brief("town03", tmp_path / "brief.docx")
    assert sum(len(text) > 200 and "“" in text for text in paragraphs(path)) == 15
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, path]
    subprocess.run(command, check=True, capture_output=True, timeout=240)
    assert len(pymupdf.open(tmp_path / "brief.pdf")) == 2
