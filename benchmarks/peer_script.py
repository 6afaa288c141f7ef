"""What a careful user would write with NLTK, py2neo, SciPy and igraph: files to the same graph and the paper's scores.

It stems each distinct word once, counts pairs as a sparse product and writes in bulk. It leaves out what only MUNCoDA
adds: the default measure, word clusters, multiplex measures and the report.
"""

from collections import Counter
from functools import cache
from itertools import combinations, islice
from pathlib import Path

import igraph
import numpy as np
from nltk.stem import PorterStemmer
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from py2neo import Graph
from py2neo.bulk import create_nodes, create_relationships
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from muncoda.loader.words.stopwords import stop_words

BATCH = 10_000
WORD, DOCUMENT = ("Word", "stem"), ("Document", "name")


def sentences_and_stems(folder: Path) -> dict[str, list[tuple[str, list[str]]]]:
    splitter, tokenizer, stop = PunktSentenceTokenizer(), NLTKWordTokenizer(), stop_words("english")
    stemmer = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)

    @cache
    def stem(word: str) -> str | None:
        return stemmer.stem(word) if 2 <= len(word) <= 30 and word not in stop and any(map(str.isalpha, word)) else None

    documents = {}
    for path in sorted(folder.glob("*.txt")):
        lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
        sentences = [s for line in lines for s in splitter.tokenize(line) if any(map(str.isalpha, s))]
        documents[path.stem] = [(s, list(filter(None, map(stem, tokenizer.tokenize(s.lower()))))) for s in sentences]
    return documents


def pair_counts(documents: dict) -> tuple[list[str], dict[str, sparse.coo_array]]:
    stems = sorted({stem for sentences in documents.values() for _, own in sentences for stem in own})
    numbers, counts = {stem: number for number, stem in enumerate(stems)}, {}
    for name, sentences in documents.items():
        rows = [{numbers[stem] for stem in own} for own in dict(sentences).values()]
        columns, offsets = [word for row in rows for word in row], np.cumsum([0, *map(len, rows)])
        holds = sparse.csr_array((np.ones(len(columns), np.int32), columns, offsets), shape=(len(rows), len(stems)))
        counts[name] = sparse.triu(holds.T @ holds, 1, "coo")
    return stems, counts


def write_layers(graph: Graph, layers: dict[str, list]) -> None:
    for name, edges in layers.items():
        _link(graph, edges, f"DOC_{name}", ["document", "count", "tf", "tfidf"], WORD, WORD)


def read_layers(graph: Graph) -> list:
    query = "MATCH (a:Word)-[r]->(b:Word) WHERE r.tf IS NOT NULL RETURN type(r), a.stem, b.stem, r.count, r.tf, r.tfidf"
    return graph.run(query).to_table()


def _link(graph: Graph, rows: object, kind: str, keys: list[str], start: tuple, end: tuple) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, BATCH)):
        create_relationships(graph.auto(), batch, kind, start_node_key=start, end_node_key=end, keys=keys)


def _scores(first: np.ndarray, second: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A layer's words, their similarity matrix and their centralities."""
    words, ends = np.unique([first, second], return_inverse=True)
    ends, n = ends.reshape(2, -1), len(words)
    lengths = sparse.csr_array((1e-300 - np.log(weight), tuple(ends)), shape=(n, n))
    graph, weights = igraph.Graph(n, ends.T.tolist()), weight.tolist()
    measures = [graph.degree(), graph.betweenness(), graph.closeness(), graph.eigenvector_centrality()]
    measures += [graph.strength(weights=weights), graph.pagerank(weights=weights)]
    return words, np.exp(-dijkstra(lengths, directed=False)).astype(np.float32), np.array(measures).T


def _ls(a: tuple, b: tuple) -> float:
    _, here, there = np.intersect1d(a[0], b[0], assume_unique=True, return_indices=True)
    left, right = a[1][np.ix_(here, here)], b[1][np.ix_(there, there)]
    low = np.minimum(left, right)
    total = (low / np.maximum(np.maximum(left, right), 1e-38)).sum(dtype=np.float64) - len(here)
    return float(total / (a[3] + b[3] - (np.count_nonzero(low) - len(here))))


def run(folder: Path, graph: Graph) -> None:
    documents = sentences_and_stems(folder)
    stems, counts = pair_counts(documents)
    holders = sum((own > 0).astype(np.int32) for own in counts.values()).tocsr()
    m, layers, scores, weights = len(counts), {}, {}, []
    for name, own in counts.items():
        n = holders[own.row, own.col]
        kept = np.argsort(-np.where(n >= 3, own.data * np.log10(1 + m / n), 0))[: min(3000, (n >= 3).sum())]
        first, second, f = own.row[kept], own.col[kept], own.data[kept]
        tf = 0.5 + 0.5 * f / own.data.max()
        values = zip(first, second, f.tolist(), tf.tolist(), (tf * np.log10(m / n[kept])).tolist(), strict=True)
        layers[name] = [(stems[a], [name, *rest], stems[b]) for a, b, *rest in values]
        weights.append(sparse.csr_array((tf, (first, second)), shape=own.shape))
        scores[name] = _scores(first, second, tf)
    maximum, mean = weights[0], sum(weights) / m
    for own in weights:
        maximum = maximum.maximum(own)
    maximum = maximum.tocoo()
    scores[None] = _scores(maximum.row, maximum.col, maximum.data)
    scores = {name: (*own, np.count_nonzero(own[1]) - len(own[0])) for name, own in scores.items()}
    words, similarity, central, _ = whole = scores.pop(None)

    measures = ["degree", "betweenness", "closeness", "eigenvector", "strength", "pagerank"]
    uses = {name: Counter(stem for _, own in sentences for stem in own) for name, sentences in documents.items()}
    totals, by_word = sum(uses.values(), Counter()), dict(zip(words.tolist(), central.tolist(), strict=True))
    for label, key in (WORD, DOCUMENT, ("File", "name")):
        graph.run(f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:{label}) REQUIRE n.{key} IS UNIQUE")
    rows = [[stem, stem, totals[stem], *by_word.get(word, [None] * 6)] for word, stem in enumerate(stems)]
    create_nodes(graph.auto(), rows, {"Word"}, ["stem", "text", "count", *measures])
    create_nodes(
        graph.auto(), [[name, _ls(own, whole)] for name, own in scores.items()], {"Document"}, ["name", "coverage"]
    )
    for name, sentences in documents.items():
        graph.run(
            "MATCH (d:Document {name: $name}) CREATE (f:File {name: $name})-[:IN]->(d) WITH f UNWIND $rows AS row"
            " CREATE (:Sentence {position: row[0], text: row[1], stems: row[2]})-[:FROM]->(f)",
            name=name,
            rows=[[position, *sentence] for position, sentence in enumerate(sentences)],
        )
        own = {stems[word]: row for word, row in zip(scores[name][0], scores[name][2].tolist(), strict=True)}
        where: dict[str, list[int]] = {}
        for position, (_, held) in enumerate(sentences):
            for stem in set(held):
                where.setdefault(stem, []).append(position)
        rows = [(name, [n, where[stem], *own.get(stem, [None] * 6)], stem) for stem, n in uses[name].items()]
        _link(graph, rows, "USES", ["count", "sentences", *measures], DOCUMENT, WORD)
    write_layers(graph, layers)
    values = zip(maximum.row, maximum.col, mean[maximum.row, maximum.col].tolist(), maximum.data.tolist(), strict=True)
    _link(graph, ((stems[a], rest, stems[b]) for a, b, *rest in values), "PROJECTION", ["mean", "max"], WORD, WORD)
    np.fill_diagonal(similarity, 0)
    closest = enumerate(np.argpartition(-similarity, 10)[:, :10])
    rows = [(stems[words[a]], [float(similarity[a, b])], stems[words[b]]) for a, own in closest for b in own]
    _link(graph, rows, "CLOSE_TO", ["similarity"], WORD, WORD)
    rows = [(a, [_ls(scores[a], scores[b])], b) for a, b in combinations(scores, 2)]
    _link(graph, rows, "SIMILAR_TO", ["ls"], DOCUMENT, DOCUMENT)
