"""The headline claims, on the real corpora."""

from functools import cache

import numpy as np
import pytest

from benchmarks import quality
from muncoda.analytics.network_similarity import centred_cosines
from muncoda.network import multiplex_of
from muncoda.scores.documents import cluster_labels, similarity_matrix
from tests.shared import CORPORA, needs_shared

pytestmark = [needs_shared, pytest.mark.slow]


@cache
def network(name):
    return quality.load(CORPORA, name)


def multiplex(name):
    return multiplex_of(network(name))


def test_the_default_measure_agrees_with_experts_better_than_its_peers():
    plans = multiplex("indc")
    rho = {
        title: quality.expert_agreement(plans, measure(plans), CORPORA / "indc-coded.csv")
        for title, measure in quality.MEASURES.items()
    }
    ours = rho.pop("**`themes` (default)**")
    del rho["`themes`, the profiles alone"]
    assert ours >= 0.48 and ours > max(rho.values()) + 0.03


@pytest.mark.parametrize(("name", "least"), [("bbcsport", 0.95), ("sotu40", 0.92)])
@pytest.mark.parametrize("measure", ["themes", "network"])
def test_documents_of_one_label_come_first(name, least, measure):
    own = multiplex(name)
    assert quality.precision(own, similarity_matrix(own, measure), quality.LABELS[name]) >= least


@pytest.mark.parametrize("name", quality.LABELS)
def test_the_measure_network_beats_centred_tfidf(name):
    own, column = multiplex(name), quality.LABELS[name]
    peer = quality.precision(own, centred_cosines(quality.text_tfidf(own)), column)
    assert quality.precision(own, similarity_matrix(own, "network"), column) > peer


@pytest.mark.parametrize("measure", ["themes", "network"])
def test_five_clusters_of_bbcsport_beat_the_published_agreement(measure):
    assert quality.cluster_agreement(multiplex("bbcsport"), "sport", measure) > 0.894


@pytest.mark.parametrize("name", quality.LABELS)
def test_the_chosen_clusters_are_few_and_none_swallows_the_rest(name):
    sizes = np.bincount(cluster_labels(multiplex(name)))[1:]
    assert 2 <= len(sizes) <= 12 and sizes[0] < 0.6 * sizes.sum()


SUBJECTS = {
    "indc": ["solid waste", "mangroves", "loss and damage", "tourism", "irrigation", "energy efficiency", "health"],
    "un2019": ["terrorism", "nuclear weapons", "migration", "gender equality", "corruption", "education"],
    "sotu40": ["Social Security", "deficit", "minimum wage", "crime", "child care"],
    "bbcsport": ["drugs test", "injury", "marathon", "Champions League", "tsunami"],
}
FILLER = {"percent", "important", "activities", "table", "not applicable", "taken into account", "year", "said"}


@pytest.mark.parametrize("name", SUBJECTS)
def test_themes_are_few_and_hold_the_known_subjects_and_no_filler(name):
    table = network(name).themes()
    terms = {term.lower() for own in table.terms for term in own.split(", ")}
    assert 30 <= len(table) <= 100 and table.theme.str.lower().is_unique
    assert {subject.lower() for subject in SUBJECTS[name]} <= terms
    assert not terms & FILLER


@pytest.mark.parametrize("name", ["indc", "climate75"])
def test_no_theme_is_named_after_an_author_or_a_heading_of_the_form(name):
    names = set(network(name).themes().theme)
    assert not names & set(network(name).documents().country)
    assert not {own.lower() for own in names} & {"planning processes", "time frame", "scope and coverage"}
