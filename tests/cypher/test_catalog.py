"""Each query against plain Python on the sentences, with one file a layer and with files grouped."""

from collections import Counter
from itertools import combinations
from math import log10

import pandas as pd
import pytest

from muncoda.cypher import catalog
from muncoda.network import multiplex_of
from tests.conftest import emptied
from tests.cypher import awkward

ALL = 100_000


def as_stored(table):
    """An answer's words as Word.text has them. These documents spell each word in one way."""
    return table.assign(**{name: table[name].str.lower() for name in ("word", "word1", "word2") if name in table})


class Study:
    def __init__(self, workspace, network):
        self.workspace, self.network, self.names = workspace, network, network.names
        text, self.hub = multiplex_of(network).text, as_stored(network.words(sort="degree"))["word"][0]
        self.stem = dict(zip(text.vocabulary.words, text.vocabulary.stems, strict=True))
        held = (
            [text.vocabulary.words[word] for word in text.tokens[a:b]]
            for a, b in zip(text.offsets, text.offsets[1:], strict=False)
        )
        self.sentences = [
            (document.name, file, sentence, next(held))
            for document in text.documents
            for file in document.files
            for sentence in file.sentences.text
        ]
        self.uses, self.pairs = ({name: Counter() for name in self.names} for _ in range(2))
        for name, _, _, words in self.sentences:
            self.uses[name].update(words)
            self.pairs[name].update(map(frozenset, combinations(set(words), 2)))

    def rows(self, name, *columns, **parameters):
        table = self.workspace.query(name, parameters)
        return list(table[list(columns or table.columns)].itertuples(index=False, name=None))

    def users(self, word):
        return [name for name in self.names if self.uses[name][word]]

    def ranked(self, rows):
        """(word, score) rows: the largest first, then by stem."""
        return sorted(rows, key=lambda row: (-row[1], self.stem[row[0]]))


@pytest.fixture(scope="module", params=[None, "subject"])
def study(request, server, tmp_path_factory):
    with emptied(server, tmp_path_factory.mktemp("catalog")) as workspace:
        workspace.load(awkward.corpus(), layer_by=request.param, min_documents=2, top_pairs=60)
        yield Study(workspace, workspace.analyze())


def test_every_query_is_tested(request):
    paths = request.path, request.path.parents[1] / "study" / "test_themes.py"
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    assert [name for name in catalog.queries() if f'"{name}"' not in source] == []


def test_neighbours_and_strongest_pairs(study):
    edges = as_stored(study.network.pairs())
    turned = edges.rename(columns={"word1": "word2", "word2": "word1"})
    near = pd.concat([edges, turned]).query("word1 == @study.hub")
    layers = near.groupby("word2")["tf"].agg(["size", "sum", "max"])
    found = study.rows("word-neighbors", word=study.hub, limit=ALL)
    assert len(found) == len(layers) > 0
    assert [row[1] for row in found] == sorted(layers["size"], reverse=True)
    for word, count, mean, most in found:
        assert (count, mean * len(study.names), most) == pytest.approx(tuple(layers.loc[word]))
    for name in study.names:
        own = near[near["document"] == name]
        expected = study.ranked(zip(own["word2"], own["count"], strict=True))
        assert study.rows("layer-neighbors", "word", "count", word=study.hub, document=name) == expected
    top = as_stored(study.network.pairs(study.names[0], limit=7))[["word1", "word2", "count", "tf", "tfidf"]]
    assert study.rows("strongest-pairs", document=study.names[0], limit=7) == list(top.itertuples(False, None))


def test_close_words(study):
    similarity = study.network.word_similarity()[study.stem[study.hub]].drop(study.stem[study.hub])
    found = study.rows("close-words", "word", "similarity", word=study.hub)
    assert [score for _, score in found] == pytest.approx(similarity[similarity > 0].nlargest(10).tolist())
    assert all(similarity[study.stem[word]] == pytest.approx(score) for word, score in found)


@pytest.mark.parametrize("word", ["reef", "quartz", "climate"])
def test_who_uses_a_word_and_who_does_not(study, word):
    expected = sorted(((name, study.uses[name][word]) for name in study.users(word)), key=lambda row: -row[1])
    assert study.rows("word-users", "document", "count", word=word) == expected
    others = [(name,) for name in study.names if name not in study.users(word)]
    assert study.rows("word-absence", "document", word=word) == others


def test_pairs_that_the_filter_dropped_are_counted(study):
    kept = {frozenset(pair) for pair in as_stored(study.network.pairs())[["word1", "word2"]].itertuples(False, None)}
    holders = Counter(pair for own in study.pairs.values() for pair in own)
    alone = sorted(sorted(pair) for pair, n in holders.items() if n == 1 and pair not in kept)
    dropped = sorted(sorted(pair) for pair, n in holders.items() if n > 1 and pair not in kept)
    assert alone
    for first, second in [alone[0], *dropped[:1], ("climate", "change"), ("reef", "storm"), ("reef", "solar")]:
        counts = [(name, study.pairs[name][frozenset((first, second))]) for name in study.names]
        expected = sorted((row for row in counts if row[1]), key=lambda row: -row[1])
        assert study.rows("pair-users", word1=first, word2=second) == expected
        quotes = [(name, f.path, text) for name, f, text, words in study.sentences if {first, second} <= {*words}]
        columns = "document", "file", "text"
        assert study.rows("pair-sentences", *columns, word1=first, word2=second, limit=ALL) == quotes
        assert study.rows("pair-sentences", *columns, word1=second, word2=first, limit=3) == quotes[:3]


def test_sentences_of_a_word_or_topic(study):
    quotes = [(name, file.path, text) for name, file, text, words in study.sentences if "budget" in words]
    assert study.rows("word-sentences", "document", "file", "text", word="budget", limit=9) == quotes[:9]
    last = study.names[-1]
    found = study.rows("word-sentences", "document", "file", "text", word="budget", document=last, limit=ALL)
    assert found == [quote for quote in quotes if quote[0] == last]
    on_topic = Counter(name for name, *_, words in study.sentences if "soil" in words or {"sea", "level"} <= {*words})
    assert dict(study.rows("topic-users", words="Soils, seas + level")) == on_topic
    for phrases in ("soil, sea level", "Article 6, of the"):
        counted = study.network.topic(phrases).query("sentences > 0").set_index("document").sentences.to_dict()
        assert counted and dict(study.rows("topic-users", words=phrases)) == counted


def test_what_two_documents_share(study):
    one, other = study.names[0], study.names[-1]
    a, b = study.uses[one], study.uses[other]
    found = study.rows("shared-words", document1=other, document2=one, limit=ALL)
    assert {row[:4] for row in found} == {(word, b[word], a[word], len(study.users(word))) for word in a & b}
    weights = [min(a[word], b[word]) * log10(1 + len(study.names) / len(study.users(word))) for word in a & b]
    assert [row[4] for row in found] == pytest.approx(sorted(weights, reverse=True))

    a, b = study.pairs[one], study.pairs[other]
    found = study.rows("shared-pairs", document1=one, document2=other, limit=ALL)
    assert {frozenset(row[:2]): row[2:] for row in found} == {pair: (a[pair], b[pair], True) for pair in a & b}
    assert [min(row[2:4]) for row in found] == sorted((a & b).values(), reverse=True)


def test_what_a_document_alone_has_or_lacks(study):
    assert ("atoll", 2) in study.rows("unique-words", document=study.names[0])
    for name in study.names[:4]:
        own = study.uses[name]
        alone = study.ranked((word, count) for word, count in own.items() if study.users(word) == [name])
        assert study.rows("unique-words", document=name, limit=ALL) == alone
        lacked = study.ranked((word, len(study.users(word))) for word in study.stem if word not in own)
        assert study.rows("missing-words", "word", "documents", document=name, limit=ALL) == lacked
        elsewhere = {pair for other in study.names if other != name for pair in study.pairs[other]}
        found = study.rows("unique-pairs", document=name, limit=ALL)
        expected = {pair: (count, True) for pair, count in study.pairs[name].items() if pair not in elsewhere}
        assert {frozenset(row[:2]): row[2:] for row in found} == expected != {}


def test_a_small_budget_gives_true_rows_and_says_so(study):
    name = study.names[0]
    whole = study.rows("unique-pairs", "word1", "word2", "sentences", document=name, limit=ALL)
    part = study.workspace.query("unique-pairs", document=name, budget=600, limit=ALL)
    assert set() < set(part[["word1", "word2", "sentences"]].itertuples(False, None)) < set(whole)
    assert not part["complete"].any()
    assert "budget" in part.attrs["notes"][0]


def test_pairs_of_a_group(study):
    inside = [
        name
        for name, own in zip(study.names, multiplex_of(study.network).metadata, strict=True)
        if own["subject"] == "land"
    ]
    elsewhere = {pair for name in study.names if name not in inside for pair in study.pairs[name]}
    counts = sum((study.pairs[name] for name in inside), Counter())
    expected = {
        pair: (sum(pair in study.pairs[name] for name in inside), count, True)
        for pair, count in counts.items()
        if pair not in elsewhere
    }
    found = study.rows("group-pairs", column="Subject", value="LAND", limit=ALL)
    assert {frozenset(row[:2]): row[2:] for row in found} == expected != {}


def test_trends_count_by_file(study):
    def expected(wanted):
        for year in range(2020, 2024):
            own = [(f.name, wanted <= {*words}) for _, f, _, words in study.sentences if f.metadata["year"] == year]
            hits = [name for name, hit in own if hit]
            yield year, 3, len(set(hits)), len(hits), pytest.approx(1000 * len(hits) / len(own))

    assert study.rows("word-trend", word="quartz") == list(expected({"quartz"}))
    assert study.rows("word-trend", word="reef") == list(expected({"reef"}))
    assert study.rows("pair-trend", word1="reef", word2="storm") == list(expected({"reef", "storm"}))
    assert study.rows("word-trend", "value", word="reef", column="code") == [(f"00{n}",) for n in range(4)]


def test_rankings_of_words(study):
    words = as_stored(study.network.words())
    common = words.sort_values(["documents", "count"], ascending=False, kind="stable")[["word", "documents", "count"]]
    assert study.rows("common-words", limit=12) == list(common[:12].itertuples(False, None))
    bridges = study.ranked((row.word, row.betweenness) for row in words.itertuples() if row.betweenness > 0)
    assert study.rows("bridging-words", "word", "betweenness", limit=ALL) == bridges
    own = as_stored(study.network.words(study.names[0])).dropna()
    central = study.ranked(zip(own["word"], own["closeness"], strict=True))[:25]
    assert study.rows("central-words", "word", "centrality", document=study.names[0], measure="closeness") == central
    given = words.dropna().iloc[0]
    same = words[words["cluster"] == given["cluster"]]
    expected = study.ranked(zip(same["word"], same["strength"], strict=True))
    assert study.rows("subject-words", "word", "strength", word=given["word"], limit=ALL) == expected


def test_documents_that_are_alike(study):
    name = study.names[1]
    nearest = study.network.similarity()[name].drop(name).sort_values(ascending=False, kind="stable")[:4]
    assert study.rows("nearest-documents", "document", "similarity", document=name, limit=4) == list(nearest.items())
    columns = "document1", "document2", "similarity"
    assert study.rows("similar-documents", *columns) == list(
        study.network.closest()[list(columns)].itertuples(False, None)
    )
    clusters = set(study.network.clusters()[["document", "cluster"]].itertuples(False, None))
    assert set(study.rows("cluster-members", "document", "cluster")) == clusters
    assert set(study.rows("cluster-members", "document", "cluster", cluster="2")) == {c for c in clusters if c[1] == 2}


@pytest.mark.parametrize(("steps", "in_layer"), [(1, False), (2, False), (4, False), (3, True)])
def test_strongest_path(study, steps, in_layer):
    document = study.names[0] if in_layer else None
    weights = as_stored(study.network.pairs(document)).groupby(["word1", "word2"])["tf"].max().to_dict()
    weights |= {(b, a): weight for (a, b), weight in weights.items()}
    words = sorted({a for a, _ in weights})
    lengths = set()
    for start in words[::9]:
        best = {start: 1.0}
        for _ in range(steps):
            for (_, b), product in [(edge, best[edge[0]] * w) for edge, w in weights.items() if edge[0] in best]:
                best[b] = max(best.get(b, 0), product)
        for end in set(words[1::4]) - {start}:
            path = study.workspace.query("strongest-path", word1=start, word2=end, steps=steps, document=document)
            lengths.add(len(path))
            assert path.empty == (end not in best)
            if end in best:
                assert [start, *path["word2"]] == [*path["word1"], end]
                assert path["weight"].tolist() == [weights[edge] for edge in path[["word1", "word2"]].itertuples(False)]
                assert path["product"].iloc[-1] == pytest.approx(best[end])
                assert path["complete"].all()
    assert min(steps, 2) <= max(lengths) <= steps


def test_pasted_queries_give_the_same_tables(study):
    given = {"word": "climate", "word1": "climate", "word2": "change", "words": "reef", "column": "subject"}
    given |= {"value": "coast", "document": study.names[-1], "document1": study.names[0], "document2": study.names[1]}
    given |= {"theme": "solar", "topic": "Coral reefs"}
    for query in catalog.queries().values():
        values = {own.name: given[own.name] for own in query.parameters if own.required}
        pasted = study.workspace.query(catalog.pasteable(query.name, **values))
        assert pasted.equals(study.workspace.query(query.name, values)), query.name
        if query.name.startswith("strongest"):
            assert pasted.equals(study.workspace.query(catalog.template(query.name), values))


def test_a_coding_and_its_verdicts(study, monkeypatch):
    monkeypatch.setenv("MUNCODA_MODEL", "none")
    study.workspace.code({"Coral reefs": ["reef"]})
    expected = [(name, sentence) for name, _, sentence, words in study.sentences if "reef" in words]
    assert study.rows("coded-sentences", "document", "text", topic="coral", limit=ALL) == expected
    assert dict(study.rows("coded-documents", "document", "sentences", topic="Coral reefs")) == Counter(
        name for name, _ in expected
    )
    name, sentence = expected[0]
    first = study.workspace.code({"Coral reefs": ["reef"]}, part="sentences").query("quote == @sentence").iloc[0]
    study.workspace.reject("coral", first.sentence_id)
    assert study.rows("verdicts", "document", "verdict", "text") == [(name, "rejected", sentence)]


def test_shared_text(study):
    table = study.network.reuse()
    columns = ["document1", "document2", "share1", "share2", "passages", "words", "borrowed_words", "kind"]
    assert study.rows("shared-text", *columns) == list(table[columns].itertuples(False, None))
    for name in study.names:
        own = study.network.reuse(name)[["document2", "share1", "share2"]]
        found = study.rows("text-partners", "document", "own_share", "its_share", document=name)
        assert found == list(own.itertuples(False, None))
