"""What the report's file holds, and what it never does."""

import base64
import gzip
import json
import re

import pytest

import muncoda
from muncoda.network import multiplex_of
from muncoda.report.page import sentences, write_page
from muncoda.report.page.values import colouring, without_folders
from muncoda.report.page.wording import Remedy, notice
from muncoda.runtime import parallel
from tests.report.plans import plans
from tests.samples import METADATA, TEXTS, write_folder


def parts_of(path):
    packed = re.findall(r'id="part-([\w/-]+)">([^<]*)', path.read_text("utf-8"))
    return {name: json.loads(gzip.decompress(base64.b64decode(text))) for name, text in packed}


def test_the_same_input_gives_the_same_bytes(tmp_path):
    for jobs in (1, 2):
        with parallel.using(jobs):
            write_page(
                multiplex_of(muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA))), tmp_path / f"{jobs}.html"
            )
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "2.html").read_bytes()


def carried(path):
    blocks = [own for name, own in parts_of(path).items() if name.startswith("sentences/")]
    return [sentence for block in blocks for sentence in block["text"]]


def test_it_carries_every_sentence_up_to_a_limit_and_above_that_says_so(tmp_path, monkeypatch):
    multiplex, path = multiplex_of(plans()), tmp_path / "report.html"
    write_page(multiplex, path)
    assert carried(path) == multiplex.text.sentences
    assert "selection" not in parts_of(path)["corpus"]

    monkeypatch.setattr(sentences, "MOST_CHARACTERS", 20_000)
    write_page(multiplex, path)
    assert 15_000 < sum(map(len, carried(path))) <= 20_000
    assert f"It carries {sum(map(bool, carried(path)))} of their" in parts_of(path)["corpus"]["selection"]


@pytest.mark.parametrize(
    ("message", "text", "remedies"),
    [
        (
            "One word dominates the top pairs of town00 ('bins'), town15 ('nets'). If so, use `drop_own=COLUMN`.",
            "One word stands in nearly all the most telling word pairs of Ashford ('bins'), Weywick ('nets').",
            [Remedy("drop_own", None, "Choose the column with each document's own name")],
        ),
        (
            "Shared text makes documents alike: town01. `muncoda reuse` shows it; `drop_shared=True` leaves it out.",
            "Some documents have passages in common, which makes them look more alike. Among them: ",
            [Remedy("drop_shared", True, "Leave shared text out")],
        ),
        (
            "It is mostly shared (4% of their words; see `muncoda reuse`).",
            "It is mostly shared (4% of their words).",
            [],
        ),
        ("Set aside, but still found by `evidence`: 3 lists.", "Set aside, but still found by a search: 3 lists.", []),
    ],
)
def test_a_warning_comes_in_plain_words_with_its_remedy_as_data(message, text, remedies):
    found = notice(message, multiplex_of(plans()))
    assert found.text.startswith(text)
    assert "`" not in found.text
    assert found.remedies == remedies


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
