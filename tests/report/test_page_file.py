"""What the report's file holds, and what it never does."""

import base64
import gzip
import json
import re

import pytest

import muncoda
from muncoda.network import multiplex_of
from muncoda.report.page import write_page
from muncoda.report.page.values import colouring, without_folders
from muncoda.runtime import parallel
from tests.samples import METADATA, TEXTS, write_folder


def parts_of(path):
    packed = re.findall(r'id="part-([\w-]+)">([^<]*)', path.read_text("utf-8"))
    return {name: json.loads(gzip.decompress(base64.b64decode(text))) for name, text in packed}


def test_the_same_input_gives_the_same_bytes(tmp_path):
    for jobs in (1, 2):
        with parallel.using(jobs):
            write_page(
                multiplex_of(muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA))), tmp_path / f"{jobs}.html"
            )
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "2.html").read_bytes()


def test_every_pair_of_a_picture_has_a_sentence_with_it(tmp_path):
    write_page(multiplex_of(muncoda.build_network(muncoda.read(TEXTS))), tmp_path / "report.html")
    parts = parts_of(tmp_path / "report.html")
    held = list(map(set, parts["sentences"]["words"]))
    edges = [set(edge) for layer in parts["layers"] for edge in zip(*layer["own"][:2], strict=True)]
    assert edges
    assert all(any(edge <= words for words in held) for edge in edges)


@pytest.mark.parametrize("quotes", [True, False])
def test_sentences_and_titles_only_with_quotes_and_never_a_folder(tmp_path, quotes):
    folder = write_folder(tmp_path / "plans")
    (folder / "secret.md").write_text(f"# Operation Night Heron\n\n{TEXTS['land1']} Herons wait.", encoding="utf-8")
    table = METADATA.assign(
        Title="A title of the plan",
        abstract="It says a great deal. " * 6,
        attachment=str(tmp_path / "my files" / "a.pdf"),
    )
    table.to_csv(tmp_path / "plans.csv", index=False)
    network = muncoda.build_network(muncoda.read(folder, metadata=tmp_path / "plans.csv", pdf_password="opensesame"))
    write_page(multiplex_of(network), tmp_path / "report.html", quotes=quotes)
    everything = json.dumps(parts_of(tmp_path / "report.html")) + (tmp_path / "report.html").read_text("utf-8")
    for text in ("Operation Night Heron", "A title of the plan", "It says a great deal", "threatens national"):
        assert (text in everything) == quotes
    assert quotes or not any(sentence in everything for sentence in set(multiplex_of(network).text.sentences))
    for secret in (tmp_path.name, "my files", "opensesame"):
        assert secret not in everything


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/home/a user/plans/a.pdf", "…/a.pdf"),
        (r"C:\Users\a user\a.pdf; D:/b/c.pdf", "…/a.pdf; …/c.pdf"),
        (r"\\server\share\a.pdf", "…/a.pdf"),
        ("Full Text:/data/store/a.pdf:application/pdf", "Full Text:…/a.pdf:application/pdf"),
        ("file:///data/a.pdf", "…/a.pdf"),
        ("No row in '/data/plans.csv' fits.", "No row in '…/plans.csv' fits."),
        ("https://example.org/plans/a.pdf", None),
        ("athletics/2004/001.txt and / or 3/4/2020", None),
    ],
)
def test_absolute_paths_lose_their_folders(text, shown):
    assert without_folders(text) == (shown or text)


def test_many_numbers_make_a_scale_and_few_make_categories():
    few = colouring("year", [2019, None, 9, 2019])
    assert (few["levels"], few["codes"], few["ordered"]) == (["9", "2019"], [1, -1, 0, 1], False)
    assert colouring("year", range(30))["ordered"]
    assert not colouring("cluster", range(30))["ordered"]
