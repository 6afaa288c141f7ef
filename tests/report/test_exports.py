"""Each export is read back by something other than what wrote it."""

import csv
import io
import json

import igraph
import numpy as np
import openpyxl
import pandas as pd
import pytest
from lxml import etree
from pyarrow import parquet
from python_calamine import CalamineWorkbook

import muncoda
from muncoda.errors import InputError, MuncodaError, NoAnswerError, NotFoundError, SettingsError
from muncoda.report import spreadsheets
from muncoda.report.exports import FORMATS, graphs, muxviz, tables
from tests.cypher import awkward

LAYERS = [None, "mean", "documents", awkward.NAMES["coast2"]]


@pytest.fixture(scope="module")
def network():
    return muncoda.build_network(awkward.corpus())


def expected(network, layer, by="word"):
    """The weight of each pair of labels, from the basic tables."""
    if layer == "documents":
        return {frozenset(row[:2]): row[2] for row in network.closest().itertuples(index=False)}
    document = None if layer in (None, "mean") else layer
    tf = network.pairs(document).groupby(["stem1", "stem2"])["tf"]
    weights = tf.sum() / len(network.names) if layer == "mean" else tf.max()
    words = network.words(None if by == "corpus's word" else document)
    labels = dict(zip(words["stem"], words["stem" if by == "stem" else "word"], strict=True))
    return {frozenset(map(labels.get, pair)): weight for pair, weight in weights.items()}


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


@pytest.mark.parametrize("layer", LAYERS)
def test_graphml(network, tmp_path, layer):
    path = network.export("graphml", tmp_path / "a.graphml", layer)
    read = igraph.Graph.Read_GraphML(str(path))
    found = {frozenset(read.vs[edge.tuple]["label"]): edge["weight"] for edge in read.es}
    assert found == pytest.approx(expected(network, layer))
    assert not read.is_directed()
    if layer == "documents":
        own = read.vs.find(label="001")
        assert (own["code"], own["year"], own["day"], own["meta_label"]) == ("000", 2020, "1790-01-08", "+own")
        assert own["-a `$note`"] == "=cmd()␍@two\nlines␁ 'and' \"quotes\""
    else:
        assert read.vs["degree"] == pytest.approx([degree / (read.vcount() - 1) for degree in read.degree()])


@pytest.mark.parametrize("layer", LAYERS)
def test_gexf(network, tmp_path, layer):
    root = etree.parse(network.export("gexf", tmp_path / "a.gexf", layer))
    labels = {node.get("id"): node.get("label") for node in root.iter("{*}node")}
    edges = root.iter("{*}edge")
    found = {frozenset((labels[e.get("source")], labels[e.get("target")])): float(e.get("weight")) for e in edges}
    assert found == pytest.approx(expected(network, layer))


@pytest.mark.parametrize("layer", LAYERS)
def test_vosviewer(network, tmp_path, layer):
    wanted = {pair: weight for pair, weight in expected(network, layer).items() if weight > 0}
    folder = network.export("vosviewer", tmp_path / "vos", layer)
    header, *items = rows_of(folder / "map.txt", "\t")
    assert header[:3] == ["id", "label", "cluster"]
    assert all(int(item[2]) >= 1 for item in items)
    labels = {item[0]: item[1] for item in items}
    links = rows_of(folder / "network.txt", "\t")
    assert {frozenset((labels[a], labels[b])): float(weight) for a, b, weight in links} == pytest.approx(wanted)

    whole = json.loads(network.export("vosviewer", tmp_path / "vos.json", layer).read_bytes())["network"]
    labels = {item["id"]: item["label"] for item in whole["items"]}
    found = {frozenset((labels[own["source_id"]], labels[own["target_id"]])): own["strength"] for own in whole["links"]}
    assert found == pytest.approx(wanted)


def test_muxviz(network, tmp_path):
    folder = network.export("muxviz", tmp_path)
    config = rows_of(folder / "config.txt", ";")
    assert [row[1] for row in config] == [name.replace(";", ",") for name in network.names]
    for name, (edges, _, layout) in zip(network.names, config, strict=True):
        header, *nodes = rows_of(folder / layout, " ")
        assert header == ["nodeID", "nodeLabel"]
        assert [int(node[0]) for node in nodes] == list(range(1, len(nodes) + 1))
        found = {frozenset((nodes[int(a) - 1][1], nodes[int(b) - 1][1])): w for a, b, w in np.loadtxt(folder / edges)}
        assert found == pytest.approx(expected(network, name, "corpus's word"))


def test_muxviz_quotes_what_r_would_misread(tmp_path):
    names = ["Côte d'Ivoire", "Kenya", "Plan #2", 'The "plan"']
    muncoda.build_network(muncoda.read(dict.fromkeys(names, "Forests store carbon."))).export("muxviz", tmp_path)
    labels = [line.split(";")[1] for line in (tmp_path / "config.txt").read_text(encoding="utf-8").splitlines()]
    assert labels == ['"Côte d\'Ivoire"', "Kenya", '"Plan #2"', '"The ""plan"""']


def test_vosviewer_needs_three_items(tmp_path):
    network = muncoda.build_network(muncoda.read({"a": "Forests store carbon.", "b": "Soils store carbon."}))
    with pytest.raises(NoAnswerError, match="fewer than 3"):
        network.export("vosviewer", tmp_path / "a.json", "documents")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("layer", LAYERS)
def test_networkx_and_scipy(network, layer):
    wanted = expected(network, layer, "stem")
    made = network.to_networkx(layer)
    assert {frozenset((a, b)): weight for a, b, weight in made.edges(data="weight")} == pytest.approx(wanted)
    matrix, labels = network.to_scipy(layer)
    dense = pd.DataFrame(matrix.toarray(), labels, labels)
    assert {pair: dense.loc[tuple(pair)] for pair in wanted} == pytest.approx(wanted)
    assert dense.equals(dense.T)
    assert matrix.sum() == pytest.approx(2 * sum(wanted.values()))


def test_many_documents_keep_their_nearest(network, monkeypatch):
    monkeypatch.setattr(graphs.schema, "FULL_MATRIX", 5)
    monkeypatch.setattr(graphs.schema, "NEAREST_DOCUMENTS", 2)
    square = network.similarity()
    wanted = {frozenset((name, other)) for name in square for other in square[name].drop(name).nlargest(2).index}
    assert set(map(frozenset, network.to_networkx("documents").edges)) == wanted


def test_csv(network, tmp_path):
    folder = network.export("csv", tmp_path)
    header, *rows = rows_of(folder / "documents.csv")
    assert [row[0] for row in rows] == [f"'{name}" if name[0] == "=" else name for name in network.names]
    assert rows[0][header.index("'-a `$note`")] == "'" + awkward.NOTE.replace("\r", "\n")
    assert [float(row[header.index("x")]) for row in rows] == network.documents()["x"].tolist()
    assert [float(row[6]) for row in rows_of(folder / "pairs.csv")[1:]] == network.pairs()["tf"].tolist()


def test_only_text_is_guarded_in_csv():
    stream = io.StringIO()
    mixed = [-1, "-1", "\tx", " =x", ["=a"], None]
    spreadsheets.write_csv(pd.DataFrame({"@a": mixed, "b": pd.array([-2, None] * 3, dtype="Int64")}), stream)
    rows = list(csv.reader(io.StringIO(stream.getvalue())))
    assert [row[0] for row in rows] == ["'@a", "-1", "'-1", "'\tx", "' =x", '["=a"]', ""]
    assert [row[1] for row in rows] == ["b", *["-2", ""] * 3]


def test_xlsx(network, tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "EXCEL_ROWS", 501)
    path = network.export("xlsx", tmp_path / "a.xlsx")
    book = CalamineWorkbook.from_path(path)
    header, *rows = book.get_sheet_by_name("documents", load_merged_cells=False).to_python()
    assert [row[0] for row in rows] == network.names
    own = dict(zip(header, rows[0], strict=True))
    assert (own["-a `$note`"], own["id"], own["day"], own["year"]) == (awkward.NOTE, "<r>x</r>", "1790-01-08", 2020)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    parts = [sheet.to_python()[1:] for sheet in sheets if sheet.name.startswith("pairs")]
    assert len(parts[0]) == 500
    assert [row[6] for part in parts for row in part] == pytest.approx(network.pairs()["tf"].tolist())
    assert "f" not in {cell.data_type for row in openpyxl.load_workbook(path)["documents"] for cell in row}


def test_parquet(network, tmp_path, monkeypatch):
    folder = network.export("parquet", tmp_path)
    assert parquet.read_table(folder / "pairs.parquet").to_pydict() == network.pairs().to_dict("list")
    own = parquet.read_table(folder / "documents.parquet").to_pylist()[0]
    assert own.items() >= awkward.corpus().files[0].metadata.items()
    monkeypatch.setattr(tables, "find_spec", lambda name: None)
    with pytest.raises(MuncodaError, match=r"muncoda\[parquet\]"):
        network.export("parquet", tmp_path)


@pytest.mark.parametrize("format", FORMATS)
def test_exporting_again_gives_the_same_bytes(network, tmp_path, format):
    def written():
        network.export(format, tmp_path / "out")
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    assert written() == written()


def test_other_files_are_never_overwritten(network, tmp_path):
    theirs = tmp_path / "words.csv"
    theirs.write_text("mine")
    for format, out in (("csv", tmp_path), ("csv", theirs), ("gexf", tmp_path), ("xlsx", tmp_path)):
        with pytest.raises(InputError, match="Give"):
            network.export(format, out)
    assert list(tmp_path.iterdir()) == [theirs]
    assert theirs.read_text() == "mine"


def test_a_failure_leaves_no_half(network, tmp_path, monkeypatch):
    def full(table, path, *_, **__):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(muxviz, "write_delimited", full)
    with pytest.raises(InputError, match="No space"):
        network.export("muxviz", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_mistakes(network, tmp_path):
    with pytest.raises(NotFoundError, match="graphml"):
        network.export("graphlm", tmp_path / "a")
    with pytest.raises(NotFoundError, match="coast3"):
        network.export("gexf", tmp_path / "a", "cost3")
    with pytest.raises(SettingsError, match="`layer="):
        network.export("csv", tmp_path / "a", "001")
    assert list(tmp_path.iterdir()) == []
