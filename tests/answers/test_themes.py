import pickle
import random

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

import muncoda
from muncoda.errors import NotFoundError
from muncoda.network import multiplex_of
from muncoda.scores.theme_likeness import theme_likeness, why_not_by_themes
from muncoda.scores.themes import themes
from tests.answers.towns import COASTAL, METADATA, SUBJECTS, TEXTS, plan, towns

FORM = (
    "Quantifiable information on the reference point, including a base year where appropriate.",
    "Domestic institutional arrangements and engagement with stakeholders in a responsive manner.",
)
GERMAN = {
    "Abfall": "Deponie Tonne Kompost Müllwagen Sammlung Wertstoff",
    "Schule": "Lehrer Kinder Klasse Unterricht Prüfung Tafel",
    "Verkehr": "Busse Fahrplan Straßenbahn Pendler Haltestelle Fahrkarte",
}


def build(texts, **settings):
    return muncoda.build_network(muncoda.read(texts), **settings)


def names(texts, **settings):
    return set(build(texts, **settings).themes().theme)


def test_each_subject_is_one_theme_under_its_own_name():
    table = towns().themes().set_index("theme")
    assert sorted(table.index) == sorted(SUBJECTS)
    for subject, terms in table.terms.items():
        assert set(terms.split(", ")) <= {subject, *SUBJECTS[subject].split()}
        assert subject in table.quote[subject]
    assert table.documents["drinking water"] == 16 and table.documents["solid waste"] == 9
    assert table.area.notna().all()


def test_a_themes_sentences_are_those_on_its_subject():
    found = towns().themes("Solid Wastes", part="sentences")
    written = [own for text in TEXTS.values() for own in text.replace("\n\n", " ").split(". ") if "solid waste" in own]
    assert found.quote.str.contains("solid waste").all()
    assert 0.95 * len(written) <= len(found) == towns().themes("landfill").sentences.item()
    assert len(towns().themes(part="sentences", limit=2)) == 2 * len(SUBJECTS)


def test_the_documents_table_has_every_document_and_theme():
    table = towns().themes(part="documents")
    assert len(table) == len(TEXTS) * len(SUBJECTS)
    waste = table[table.theme == "solid waste"].set_index("document")
    assert waste.index[0] == "town00" and waste.sentences["town01"] == 4 and waste.sentences["town02"] == 0
    assert waste.nearness[waste.sentences > 0].min() > 0.8 > 0.4 > waste.nearness[waste.sentences == 0].max()


def test_only_the_chosen_documents_are_counted():
    assert set(towns().themes(among="place=coast").theme) == {*COASTAL, "drinking water", "solid waste"}
    own = towns().themes(document="town00")
    assert own.theme[0] == "solid waste" and set(own.document) == {"town00"} and set(own.documents) == {1}


def test_an_unknown_theme_or_part_is_refused_with_the_nearest():
    with pytest.raises(NotFoundError, match="solar power"):
        towns().themes("solar powder")
    with pytest.raises(NotFoundError, match="sentences"):
        towns().themes(part="sentence")


def test_a_document_that_uses_other_words_is_near_the_theme_that_it_treats():
    texts = {**TEXTS, "town02": TEXTS["town02"] + "\n\nOur garbage and litter will go from the bins to the compost."}
    table = build(texts).themes("solid waste", part="documents").set_index("document")
    assert table.nearness["town02"] > 0.8 > 0.4 > table.nearness["town04"]


def test_a_subject_with_much_of_the_text_is_still_a_theme():
    texts = {name: f"{text}\n\n{plan({'drinking water': 15}, 100 + n)}" for n, (name, text) in enumerate(TEXTS.items())}
    assert names(texts) == set(SUBJECTS)


def test_subjects_are_found_when_no_writer_stays_on_one():
    rng = random.Random(0)
    texts = {f"answer{n}": plan(dict.fromkeys(rng.sample(list(SUBJECTS), 4), 1), n) for n in range(40)}
    assert names(texts) == set(SUBJECTS)


def test_a_shared_form_is_no_theme_and_makes_no_neighbours():
    filled = ["town01", "town02", "town09", "town10"]
    texts = {name: "\n\n".join([text, *FORM]) if name in filled else text for name, text in TEXTS.items()}
    network = build(texts)
    assert set(network.themes().theme) == set(SUBJECTS)
    assert network.similarity().loc["town01", "town09"] == pytest.approx(
        towns().similarity().loc["town01", "town09"], abs=0.03
    )


def test_a_joined_phrase_names_its_theme():
    assert names(TEXTS, phrases=["solid waste", "coral reefs"]) == set(SUBJECTS)


@pytest.mark.parametrize("settings", [{"preset": "paper", "min_tfidf": 0}, {"builtin_stop_words": False}])
def test_other_word_rules_find_the_same_subjects(settings):
    assert len(names(TEXTS, **settings) & set(SUBJECTS)) >= 6


def test_german_themes_are_named_by_nouns():
    rng = random.Random(0)
    frames = ("Für {} müssen wir {} und {} mit {} verbinden.", "Ohne {1}, {2} und {3} gibt es keinen Plan für {0}.")
    texts = {
        f"stadt{number}": " ".join(
            rng.choice(frames).format(subject, *rng.sample(GERMAN[subject].split(), 3))
            for subject in rng.sample(list(GERMAN), 2)
            for _ in range(8)
        )
        for number in range(12)
    }
    table = build(texts, language="german").themes()
    assert all(name[0].isupper() for name in table.theme)
    assert set(GERMAN) <= {term for terms in table.terms for term in terms.split(", ")}


@pytest.mark.parametrize("part", ["themes", "documents", "sentences"])
def test_short_texts_get_an_empty_table_and_a_statement(part):
    table = build({"a": "Rivers flood towns.", "b": "Rivers water fields."}).themes(part=part)
    assert table.empty and list(table.columns) == list(towns().themes(part=part).columns)
    assert "No theme was found" in table.attrs["notes"][0]


def test_two_long_documents_have_themes_and_are_compared_by_their_words():
    network = build({name: plan(dict.fromkeys(SUBJECTS, 8), seed) for seed, name in enumerate("ab")})
    assert set(network.themes().theme) == set(SUBJECTS)
    assert "2 different documents" in why_not_by_themes(multiplex_of(network))
    pd.testing.assert_frame_equal(network.similarity(), network.similarity("network"))


def test_documents_with_the_same_themes_are_nearest():
    similarity = towns().similarity()
    assert towns().settings.measure == "themes"
    same_place = np.equal.outer(*2 * [METADATA.place.to_numpy()])
    assert similarity.to_numpy()[same_place].min() > similarity.to_numpy()[~same_place].max()
    assert similarity.loc["town01", "town03"] > similarity.loc["town01", "town02"]  # both have solid waste


def test_the_measure_is_symmetric_one_for_a_copy_and_null_without_a_pair():
    texts = {**TEXTS, "copy": TEXTS["town03"], "foreign": "Quartz erodes granite slowly.", "word": "Landfill."}
    similarity = build(texts).similarity()
    assert similarity.word.isna().all() and similarity.loc["word"].isna().all()
    scored = similarity.drop(index="word", columns="word")
    np.testing.assert_array_equal(scored, scored.T)
    assert (np.diag(scored) == 1).all() and scored.min().min() >= 0 and scored.max().max() <= 1
    assert scored.loc["copy", "town03"] == 1 and (scored["copy"] == scored["town03"]).all()
    assert (scored.foreign.drop("foreign") == 0).all()


def test_a_draft_is_nearest_to_the_text_that_it_became():
    similarity = build({**TEXTS, "draft": TEXTS["town03"].rsplit(". ", 2)[0] + "."}).similarity()
    assert similarity.draft.drop("draft").idxmax() == "town03" and similarity.loc["draft", "town03"] > 0.95


def test_likeness_is_told_by_theme():
    multiplex = multiplex_of(towns())
    found = np.array(themes(multiplex).names)
    near, far, same = (theme_likeness(multiplex, 1, other) for other in (3, 10, 1))
    assert {*COASTAL, "solid waste"} == set(found[near.stressed]) - {"drinking water"}
    assert near.by_theme.sum() > 0 > far.by_theme.sum()
    assert same.by_theme.sum() + same.field == pytest.approx(1)


def test_threads_and_pickling_change_nothing():
    with threadpool_limits(1):
        alone = build(TEXTS)
        expected = alone.similarity(), alone.themes()
    with threadpool_limits(2):
        again = build(TEXTS)
        found = again.similarity(), pickle.loads(pickle.dumps(again)).themes()
    for one, other in zip(expected, found, strict=True):
        pd.testing.assert_frame_equal(one, other, check_exact=True)


def test_a_word_that_does_not_say_what_is_meant_names_no_theme_and_still_counts_in_the_measure():
    texts = {name: text.replace("solid waste", "deal").replace("Solid waste", "Deal") for name, text in TEXTS.items()}
    network = build(texts)
    assert "deal" not in set(network.themes().theme) >= set(SUBJECTS) - {"solid waste"}
    assert network.similarity().loc["town01", "town03"] > network.similarity().loc["town01", "town02"]
    same = theme_likeness(multiplex_of(network), 1, 1)
    assert same.by_theme.sum() + same.field == pytest.approx(1)


def test_a_heading_counts_only_where_it_is_all_that_a_document_has():
    texts = {**TEXTS, **{name: TEXTS[name] + "\n\nOffice of Solid Waste" for name in ("town01", "town02")}}
    sentences = build(texts).themes("solid waste", part="documents").set_index("document").sentences
    assert sentences["town01"] == 4 and sentences["town02"] == 1
