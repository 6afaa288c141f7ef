import math
import random
from collections import Counter
from itertools import combinations

import pandas as pd
import pytest

import muncoda
from muncoda.errors import InputError, LimitError, NotFoundError, SettingsError
from muncoda.network import multiplex_of
from muncoda.runtime import limits
from tests.samples import METADATA, TEXTS
from tests.shared import CORPORA, needs_shared

WORDS = [f"w{a}{b}x" for a in "abcdefghijkl" for b in "abcdefghijkl"]


def random_documents(seed, count):
    """Documents of paragraphs of sentences of words."""
    rng = random.Random(seed)

    def sentence():
        return rng.choices(WORDS, [1 / (1 + rank) for rank in range(len(WORDS))], k=rng.randint(2, 9))

    return {f"d{n:02}": [[sentence() for _ in range(rng.randint(1, 4))] for _ in range(8)] for n in range(count)}


def built(documents, **settings):
    texts = {
        name: "\n\n".join(" ".join(" ".join(words).capitalize() + "." for words in own) for own in paragraphs)
        for name, paragraphs in documents.items()
    }
    return muncoda.build_network(muncoda.read(texts), keep_repeats=True, language="english", **settings)


def counted(paragraphs, context="sentence"):
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    contexts = {
        "sentence": sentences,
        "paragraph": [[word for sentence in paragraph for word in sentence] for paragraph in paragraphs],
        "window": [words[at : at + 3] for words in sentences for at in range(max(1, len(words) - 2))],
    }[context]
    return Counter(pair for words in contexts for pair in combinations(sorted(set(words)), 2))


def edges(network, column="count"):
    return {(row.document, row.stem1, row.stem2): getattr(row, column) for row in network.pairs().itertuples()}


@pytest.mark.parametrize("context", ["sentence", "paragraph", "window"])
def test_counts_follow_the_definition(context, monkeypatch):
    monkeypatch.setattr("muncoda.loader.layers.pairs._OCCURRENCES_A_TASK", 100)
    documents = random_documents(1, 4)
    expected = {(name, *pair): n for name, own in documents.items() for pair, n in counted(own, context).items()}
    assert edges(built(documents, context=context, window=3)) == expected


def test_sections_and_titles(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.md").write_text(
            "# Solar plan\n\nWind blows.\n\nRain falls.\n\n## Coal exit\n\nMines close."
        )
    corpus = muncoda.read(tmp_path)
    titles = muncoda.build_network(corpus, context="title").pairs("a")
    assert set(zip(titles.word1, titles.word2, strict=True)) == {("plan", "solar"), ("coal", "exit")}
    assert len(muncoda.build_network(corpus, context="section").pairs("a")) == math.comb(6, 2) + math.comb(4, 2)


@pytest.mark.parametrize("k", [0, 0.5])
def test_the_papers_filter_and_weights(k):
    documents = random_documents(2, 12)
    counts = {name: counted(own) for name, own in documents.items()}
    holders = Counter(pair for own in counts.values() for pair in own)
    tf = {(name, *pair): k + (1 - k) * f / max(own.values()) for name, own in counts.items() for pair, f in own.items()}
    tfidf = {key: weight * math.log10(12 / holders[key[1:]]) for key, weight in tf.items()}
    kept = [key for key in tf if 2 <= holders[key[1:]] <= 6 and tfidf[key] >= 0.11]
    network = built(documents, min_documents=2, max_documents=6, min_tfidf=0.11, tf_k=k)
    assert kept and edges(network, "tf") == pytest.approx({key: tf[key] for key in kept})
    assert edges(network, "tfidf") == pytest.approx({key: tfidf[key] for key in kept})

    mean, maximum, _ = multiplex_of(network).projection
    stems = multiplex_of(network).text.vocabulary.stems
    for a, b, average, largest in zip(mean.first, mean.second, mean.weight, maximum.weight, strict=True):
        own = [tf[key] for key in kept if key[1:] == (stems[a], stems[b])]
        assert (average, largest) == pytest.approx((sum(own) / 12, max(own)))


def test_the_default_filter_keeps_the_top_pairs():
    documents = random_documents(3, 20)
    counts = {name: counted(own) for name, own in documents.items()}
    holders = Counter(pair for own in counts.values() for pair in own)
    network = built(documents, top_pairs=25)
    assert network.settings.min_documents == 3
    for name, own in counts.items():
        score = {pair: f * math.log10(1 + 20 / holders[pair]) for pair, f in own.items() if holders[pair] >= 3}
        kept = [score[key[1:]] for key in edges(network) if key[0] == name]
        assert sorted(kept) == pytest.approx(sorted(score.values())[-25:])


def test_ties_do_not_make_early_words_into_hubs():
    network = built({"a": [[WORDS[:100]]], "b": [[WORDS[:100]]]}, top_pairs=500)
    degree = Counter(stem for _, *pair in edges(network) for stem in pair)
    assert max(degree.values()) < 60 and network.similarity("ls").loc["a", "b"] == 1


def test_pairs_in_every_document_stay_with_idf_zero():
    network = muncoda.build_network(muncoda.read({"a": "Reefs die.", "b": "Reefs die. Seas rise."}))
    assert network.pairs("a")["tfidf"].tolist() == [0] and network.similarity().notna().all(axis=None)


def test_a_layer_that_would_be_empty_keeps_its_own_pairs():
    network = muncoda.build_network(muncoda.read(TEXTS | {"odd": "Zebras graze.", "none": "Of the."}))
    documents = network.documents().set_index("name")
    assert documents.loc["odd", "pairs"] == 1 and "its own best pairs" in documents.loc["odd", "warnings"]
    assert multiplex_of(network).usable == 13 and pd.isna(documents.loc["none", "coverage"])
    assert (
        network.similarity("ls").loc["none"].isna().all() and "none" not in network.clusters().dropna().document.values
    )


def test_layers_by_column_and_from_a_subset():
    corpus = muncoda.read(TEXTS, metadata=METADATA)
    grouped = muncoda.build_network(corpus, layer_by="Subject", where=["year=2020", "year=2021"])
    assert grouped.documents()[["name", "files"]].values.tolist() == [["coast", 2], ["energy", 2], ["land", 2]]
    with pytest.raises(NotFoundError, match="Nearest: coast"):
        muncoda.build_network(corpus, where={"subject": "cost"})


def test_a_column_with_one_of_our_names_gets_a_prefix():
    metadata = METADATA.rename(columns={"subject": "cluster", "year": "pages"})
    network = muncoda.build_network(muncoda.read(TEXTS, metadata=metadata), where="pages=2020")
    assert network.documents()["meta_cluster"].tolist() == ["coast", "energy", "land"]


def test_duplicates_are_named_and_keep_their_text_when_shared_passages_go():
    network = muncoda.build_network(muncoda.read(TEXTS | {"twin": TEXTS["land1"]}), drop_shared=True)
    documents = network.documents().set_index("name")
    assert documents["duplicate_of"].dropna().to_dict() == {"twin": "land1"} and documents.loc["twin", "pairs"] > 100


@pytest.mark.parametrize(
    ("texts", "settings", "error", "message"),
    [
        ({"a": "Reefs die."}, {}, InputError, "two usable documents, and only a"),
        ({"a": "Reefs die.", "b": "Of the."}, {}, InputError, "two usable documents, and only a"),
        (TEXTS, {"preset": "paper"}, SettingsError, "keeps no pair"),
        (TEXTS, {"min_documents": 13}, SettingsError, "keeps no pair"),
    ],
)
def test_what_cannot_be_compared_says_why(texts, settings, error, message):
    with pytest.raises(error, match=message):
        muncoda.build_network(muncoda.read(texts), **settings)


@pytest.mark.parametrize(
    ("limit", "settings"), [("CONTEXT_WORDS", {"context": "section"}), ("PAIR_OCCURRENCES", {}), ("VOCABULARY", {})]
)
def test_limits_are_refused(limit, settings, monkeypatch):
    monkeypatch.setattr(limits, limit, 20)
    with pytest.raises(LimitError, match="the limit is 20"):
        muncoda.build_network(muncoda.read(TEXTS), **settings)


def test_a_text_with_no_full_stop_makes_pairs_in_proportion():
    rng = random.Random(0)
    words = ["".join(rng.choices("bcdfghklmnp", k=5)) for _ in range(60_000)]
    network = muncoda.build_network(muncoda.read({"a": " ".join(words), "b": "Zebras graze."}))
    assert len(words) < multiplex_of(network).counts.matrix.nnz < 50 * len(words)


def test_the_number_of_jobs_changes_nothing():
    corpus = muncoda.read(TEXTS)
    pd.testing.assert_frame_equal(*(muncoda.build_network(corpus, jobs=jobs).pairs() for jobs in (1, 3)))


@needs_shared
def test_absence_from_a_layer_proves_nothing():
    network = muncoda.build_network(muncoda.read(CORPORA / "climate75"))
    pair = multiplex_of(network).counts.find(
        multiplex_of(network).lookup.word("sea"), multiplex_of(network).lookup.word("level")
    )
    assert (
        multiplex_of(network).counts.documents[pair]
        > 55
        > len(network.pairs().query("stem1 == 'level' and stem2 == 'sea'"))
    )


def test_a_document_may_be_named_by_its_first_words():
    network = muncoda.build_network(
        muncoda.read({"KEN_2020": "Reefs die.", "TZA_1": "Seas rise.", "TZA_2": "Ice melts."})
    )
    assert [multiplex_of(network).document(name) for name in ("ken", "tza_2")] == [0, 2]
    for unclear in ("TZA", "KE"):
        with pytest.raises(NotFoundError, match="Nearest"):
            multiplex_of(network).document(unclear)
