"""Outputs without quotes hold none of the documents' wording, in any file."""

import base64
import gzip
import re

import pandas as pd
import pytest

import muncoda
from muncoda.errors import SettingsError
from tests.samples import TEXTS

COUNT = len(TEXTS)
SECRETS = {
    "TI": [f"Zebra merger {n}" for n in "abcdefghijkl"],
    "about": [f"We plan to buy the okapi works in lot {n} before spring." for n in range(COUNT)],
    "source": [f"/home/analyst/clients/ibex/{n}.pdf" for n in range(COUNT)],
    "folder": ["C:\\Users\\analyst\\tapir"] * COUNT,
    "remark": ["Ask the lemur first."] * COUNT,
    "budget": [*map(str, range(COUNT - 1)), "quokka owes us far more"],
}
WORDS = "zebra|okapi|ibex|tapir|lemur|quokka|analyst.clients"


def everything_in(folder):
    texts = [path.read_bytes().decode("latin-1") for path in folder.rglob("*") if path.suffix not in ("", ".png")]
    packed = re.findall(r'type="application/gzip"[^>]*>([^<]*)', (folder / "report.html").read_text("utf-8"))
    assert packed
    texts = [re.sub(r"[\w+/]{200,}", "", text) for text in texts]  # base64 spells short words by chance
    return "\n".join(texts + [gzip.decompress(base64.b64decode(own)).decode() for own in packed])


@pytest.fixture(scope="module")
def network():
    table = pd.DataFrame({"file": list(TEXTS), "subject": [name[:-1] for name in TEXTS], **SECRETS})
    return muncoda.build_network(
        muncoda.read(TEXTS, metadata=table), where={"remark": "Ask the lemur first."}, label="TI"
    )


def test_no_file_holds_titles_prose_paths_or_cited_values(network, tmp_path):
    network.report(tmp_path / "open")
    assert {"zebra", "okapi", "lemur", "quokka"} <= set(re.findall(WORDS, everything_in(tmp_path / "open").lower()))

    network.report(tmp_path / "closed", quotes=False, color_by="subject")
    written = everything_in(tmp_path / "closed")
    assert not re.findall(WORDS, written.lower())
    assert "Climate change threatens" not in written
    assert pd.read_csv(tmp_path / "closed" / "tables" / "documents.csv").subject.nunique() == 3
    assert "TI" in network.documents()


def test_a_hidden_column_cannot_colour_a_figure(network, tmp_path):
    with pytest.raises(SettingsError, match="titles, prose or paths"):
        network.report(tmp_path, quotes=False, color_by="about")
    assert not list(tmp_path.iterdir())
