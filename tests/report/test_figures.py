import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import muncoda
from muncoda.errors import NotFoundError, SettingsError
from muncoda.report.figures import FIGURES
from muncoda.report.figures.canvas import grouped
from muncoda.report.figures.maps import draw_map
from tests.samples import METADATA, TEXTS


@pytest.fixture(scope="module")
def network():
    return muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA), bootstrap=5)


def texts(picture, tmp_path):
    root = ElementTree.parse(picture.save(tmp_path / "figure.svg")).getroot()
    return [element.text for element in root.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("kind", FIGURES)
def test_every_figure_is_drawn_the_same_each_time_also_for_two_documents(network, kind, tmp_path):
    saved = [network.figure(kind).save(tmp_path / f"{n}.svg").read_bytes() for n in range(2)]
    assert saved[0] == saved[1]
    two = muncoda.build_network(muncoda.read({"a": "Old reefs die.", "b": "Reefs die. Seas rise."}))
    assert two.figure(kind)._repr_png_().startswith(b"\x89PNG")


def test_the_tree_shows_names_groups_and_support(network, tmp_path):
    shown = texts(network.figure("dendrogram", color_by="subject"), tmp_path)
    leaves = [text[:-1] for text in shown if text in TEXTS]
    assert len(leaves) == 12 and sum(a != b for a, b in pairwise(leaves)) == 2
    assert {"subject", "coast", "energy", "land"} <= set(shown) and sum(
        bool(re.fullmatch(r"\d+%", t)) for t in shown
    ) == 10


def test_the_heat_map_counts_sentences(network, tmp_path):
    counts = network.topic("reef").dropna(subset="document")["sentences"].astype(str)
    assert sorted(
        text for text in texts(network.figure("topics", words=["reef"]), tmp_path) if text.isdigit()
    ) == sorted(counts)


def test_labels_of_crowded_points_do_not_overlap():
    xy = np.random.default_rng(0).normal(size=(75, 2)) * np.repeat([1, 0.05, 0], [50, 20, 5])[:, None]
    picture, axes, _ = draw_map("", "", xy, [f"Name {n}" for n in range(75)], grouped("cluster", [1] * 75))
    renderer = FigureCanvasAgg(picture).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in axes.texts]
    assert len(boxes) == 75 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))


@pytest.mark.filterwarnings("ignore:Glyph")
def test_names_stay_text(tmp_path):
    names = ["$x^$ and $y$", "<b>&amp;", "_hidden", "中文"]
    metadata = METADATA[:4].assign(file=names, subject=names)
    odd = muncoda.build_network(muncoda.read(dict(zip(names, TEXTS.values(), strict=False)), metadata=metadata))
    shown = texts(odd.figure("map", color_by="subject"), tmp_path)
    assert [shown.count(name) for name in names] == [2] * 4
    assert "<b>" not in odd._repr_html_() and "&lt;b&gt;" in odd._repr_html_()


def test_what_cannot_be_drawn_says_why(network, tmp_path):
    with pytest.raises(NotFoundError, match="Nearest: dendrogram"):
        network.figure("dendogram")
    with pytest.raises(SettingsError, match="svg"):
        network.figure("map").save(tmp_path / "map.bmp")
