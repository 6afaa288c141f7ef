import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muncoda
from muncoda.errors import InputError, NotFoundError, SettingsError
from muncoda.network import multiplex_of
from tests.shared import CORPORA, SHARED, needs_shared

OTHER = "Zebras graze beside quiet rivers."


def network_of(text, **options):
    return muncoda.build_network(muncoda.read({"a": text, "b": OTHER}), **options)


def stems(text, **options):
    """The kept stems of each of the text's sentences."""
    own = multiplex_of(network_of(text, **options)).text
    sentences = np.split(own.tokens, own.offsets[1:-1])[: own.document_offsets[1]]
    return [[own.vocabulary.stems[word] for word in sentence] for sentence in sentences]


def test_stop_words_numbers_and_extreme_lengths_are_dropped():
    text = f"The CO₂ of 2030 is a world system, x and {'y' * 31} won't interest Brazil's e-mail at https://a.org/b."
    assert stems(text) == [["co2", "world", "system", "interest", "brazil", "email"]]


def test_porter_is_the_original_algorithm_and_fragments_stem():
    assert stems("Generously dying skies aing oed.", stemmer="porter") == [["gener", "dy", "ski", "a", "o"]]
    assert stems("Generously dying skies.", stemmer="snowball") == [["generous", "die", "sky"]]
    assert stems("Generously dying skies.", stemmer="none") == [["generously", "dying", "skies"]]


def test_a_stem_shows_its_commonest_spelling_and_lists_the_others():
    network = network_of("Communities thrive. Communities grow. Communication helps.", stemmer="porter")
    assert network.words().set_index("stem").loc["commun", ["word", "spellings", "count"]].tolist() == [
        "communities",
        "communities, communication",
        3,
    ]
    assert stems("Communities need communication.", stemmer="porter", unstemmed=["communication"]) == [
        ["commun", "need", "communication"]
    ]


def test_stop_words_can_be_added_and_overridden(tmp_path):
    (tmp_path / "stop.txt").write_bytes("\ufeffForest; # ours\r\n\r\nsea level\r\n".encode())
    text = "Forests against the sea level rise."
    assert stems(text + " Soils erode.", stop_words=tmp_path / "stop.txt") == [["rise"], ["soil", "erode"]]
    assert stems(text, keep_words=["Against"]) == [["forest", "against", "sea", "level", "rise"]]
    assert "the" in stems(text, builtin_stop_words=False)[0]


def test_phrases_match_every_inflection_but_not_across_punctuation():
    text = "Seas level rises bring losses and damages. The sea, level rise."
    found = stems(text, phrases=["sea level", "sea level rise", "loss and damage"])
    assert found == [["sea level rise", "bring", "loss and damage"], ["sea", "level", "rise"]]


def test_a_thesaurus_merges_and_drops(tmp_path):
    (tmp_path / "t.txt").write_text("label\treplace by\nghg\tgreenhouse gas\nwoods\tforest\nfigure\t\n")
    network = network_of("GHG from woods. Greenhouse gas from forests in figures.", thesaurus=tmp_path / "t.txt")
    assert network.pairs("a")[["word1", "word2", "count"]].values.tolist() == [["forest", "greenhouse gas", 2]]
    assert multiplex_of(network).lookup.word("GHGs") == multiplex_of(network).lookup.word("greenhouse gas")


def test_a_thesaurus_follows_chains_and_refuses_circles():
    assert stems("Oaks grow.", thesaurus={"oak": "tree", "tree": "plant"}) == [["plant", "grow"]]
    with pytest.raises(SettingsError, match="circle"):
        stems("Oaks grow.", thesaurus={"oak": "tree", "tree": "oak"})


def test_collocations_become_single_words():
    places = ["ports", "farms", "roads", "schools", "homes", "wells", "dunes", "reefs"]
    text = " ".join(f"Sea level rise is near the {place} and the {places[-n]}." for n, place in enumerate(places))
    assert [sentence[0] for sentence in stems(text, collocations=True)] == ["sea level rise"] * 8


@pytest.mark.parametrize(
    ("limit", "kept"),
    [
        ({"min_word_count": 2}, {"oak", "pine", "river"}),
        ({"max_word_count": 2}, {"pine", "river", "elm"}),
        ({"max_word_documents": 1}, {"oak", "pine", "elm"}),
        ({"max_local_count": 1}, {"river", "elm"}),
    ],
)
def test_frequency_limits(limit, kept):
    texts = {"a": "Oak pine oak. Oak pine. Elm river.", "b": "Zebras graze by rivers. Zebras graze again."}
    if "max_word_count" in limit or "min_word_count" in limit or "max_word_documents" in limit:
        assert set(muncoda.build_network(muncoda.read(texts), **limit).words("a")["stem"]) == kept
    else:
        assert set(network_of(texts["a"], **limit).words("a")["stem"]) == kept


def test_a_repeated_sentence_counts_once_except_in_the_paper():
    text = "Progress narrative.\n\n" * 200 + "Reefs die. Reefs may die."
    assert network_of(text).pairs("a")[["word1", "count"]].values.tolist() == [["die", 2], ["narrative", 1]]
    assert network_of(text, keep_repeats=True).pairs("a")["count"].max() == 200


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Brazil", "Brazil's forests feed Brazilian rivers near Peru.", "forest feed river peru"),
        ("France", "French farms cover France.", "farm cover"),
        ("South Africa", "South African mines lie south.", "mine lie south"),
        ("Solomon Islands", "The Solomon Islands hold small islands.", "hold small island"),
        ("Bolivia (Plurinational State of)", "Bolivians love Bolivia as a state.", "love state"),
        ("Viet Nam", "Vietnam and Viet Nam grow Vietnamese rice well known.", "grow rice know"),
        ("United Arab Emirates", "The UAE builds Emirati units.", "build unit"),
        ("Côte d'Ivoire", "Cote d’Ivoire sells Ivorian cocoa.", "sell cocoa"),
        ("Shell", "Shell found a shell.", "find shell"),
    ],
)
def test_own_names_are_dropped(name, text, left):
    metadata = pd.DataFrame({"file": ["a", "b"], "owner": [name, "Chad"]})
    network = muncoda.build_network(muncoda.read({"a": text, "b": OTHER}, metadata=metadata), drop_own="owner")
    assert set(network.words("a")["stem"]) == set(left.split())


def test_another_language_is_stemmed_as_itself_and_named():
    french = "Les forêts de la région sont menacées par les incendies et par la sécheresse qui revient chaque été. " * 3
    english = "The forests of the region are threatened by fires and by the drought that comes back every summer. " * 3
    network = muncoda.build_network(muncoda.read({"a": french, "b": french + "Les villes aussi.", "c": english}))
    assert (network.settings.language, network.settings.stemmer) == ("french", "lemma")
    assert {"forêt", "incendie"} <= set(network.words("a")["stem"]) and "les" not in set(network.words("a")["word"])
    assert "Written in English" in network.documents().set_index("name").loc["c", "warnings"]


def test_a_language_that_has_no_stemmer_is_read_with_a_warning():
    korean = "정부는 기후 변화에 대응하기 위하여 온실가스 배출을 줄이고 재생 에너지를 확대할 계획입니다. "
    network = muncoda.build_network(muncoda.read({"a": korean * 3, "b": korean + "숲을 보호합니다."}))
    assert (network.settings.language, network.settings.stemmer) == ("other", "none")
    assert (
        "stop words for Korean" in multiplex_of(network).cautions.overall[0]
        and len(multiplex_of(network).cautions.overall) == 1
    )


def test_chinese_is_segmented():
    texts = {"a": "中国积极应对气候变化。", "b": "气候变化影响农业生产。"}
    assert {"气候变化", "影响"} <= set(muncoda.build_network(muncoda.read(texts), language="zh").words("b")["word"])


def test_typed_words_find_their_stem_or_the_nearest():
    network = network_of("Forests protect communities.")
    assert {multiplex_of(network).lookup.word(typed) for typed in ("forest", "FORESTS", "forested")} == {
        multiplex_of(network).lookup.word("forest")
    }
    with pytest.raises(NotFoundError, match="Nearest: forests"):
        multiplex_of(network).lookup.word("forrests")
    with pytest.raises(NotFoundError, match="stop word"):
        multiplex_of(network).lookup.word("the")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=80), st.dictionaries(st.text("abc ", max_size=5), st.text("abc ", max_size=5), max_size=4))
def test_any_text_and_thesaurus_give_words_or_a_clear_error(text, thesaurus):
    try:
        network = network_of(f"Apples ab cab ripen. {text}", thesaurus=thesaurus, collocations=True)
    except (SettingsError, InputError):
        return
    vocabulary = multiplex_of(network).text.vocabulary
    assert vocabulary.stems == sorted(set(vocabulary.stems)) and all(vocabulary.stems) and all(vocabulary.words)
    assert multiplex_of(network).text.word_counts.sum(axis=0).min() >= 1


@needs_shared
def test_nouns_only(monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(SHARED / "nltk_data")])
    assert stems("The farmers quickly planted tall trees.", nouns_only=True) == [["farmer", "tree"]]


@needs_shared
@pytest.mark.slow
def test_what_passes_for_content_in_the_climate_plans():
    corpus = muncoda.read(CORPORA / "climate75", metadata=CORPORA / "climate75.csv")
    plain = muncoda.build_network(corpus, set_aside=False)
    warnings = dict(zip(plain.names, map(" ".join, multiplex_of(plain).cautions.by_document), strict=True))
    assert "'brazil' dominates" in warnings["BRA"] and "sentences with PLW" in warnings["SLB"]
    assert "narrative" not in plain.pairs("VUT", limit=1)[["word1", "word2"]].values

    cleaned = multiplex_of(muncoda.build_network(corpus, drop_own="country", drop_shared=True))
    used = cleaned.text.word_counts
    assert used[cleaned.document("BRA"), cleaned.lookup.word("brazil")] == 0
    whole = multiplex_of(plain).counts.matrix[[cleaned.document("SLB")]].sum()
    assert cleaned.counts.matrix[[cleaned.document("SLB")]].sum() < whole
