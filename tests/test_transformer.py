import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

import muncoda
from muncoda.errors import InputError, NotFoundError, SettingsError
from muncoda.scores.vectors import KINDS
from muncoda.transformer import NetworkVectorizer
from tests.samples import SUBJECTS, TEXTS, plan

TRAINING, LABELS = list(TEXTS.values()), [name[:-1] for name in TEXTS]
UNSEEN = [plan(subject, 99) + " Zebras graze." for subject in SUBJECTS]
each_kind = pytest.mark.parametrize("kind", KINDS)


@each_kind
def test_it_gives_the_vectors_of_the_network(kind):
    expected = muncoda.build_network(muncoda.read(TEXTS)).vectors(kind)
    vectorizer = NetworkVectorizer(kind)
    assert vectorizer.fit_transform(TRAINING).toarray() == pytest.approx(expected.matrix.toarray())
    assert vectorizer.get_feature_names_out().tolist() == expected.features.tolist()


@pytest.mark.parametrize("kind", ["tfidf", "betweenness", "tie-weight"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"collocations": True}, {"min_word_documents": 4, "window": 3}, {"max_word_count": 40, "min_local_count": 2}],
    ids=str,
)
def test_a_texts_vector_does_not_depend_on_the_texts_beside_it(kind, settings):
    vectorizer = NetworkVectorizer(kind, **settings)
    together = vectorizer.fit_transform(TRAINING).toarray()
    assert together.any()
    assert (vectorizer.transform(TRAINING).toarray() == together).all()
    assert (vectorizer.transform(TRAINING[5:6]).toarray() == together[5]).all()


@each_kind
@pytest.mark.parametrize("texts", [[""], ["Zebras graze.", " ... "], ["\n", "It is 12."]])
def test_empty_texts_and_unknown_words_give_zeros(kind, texts):
    vectorizer = NetworkVectorizer(kind).fit(TRAINING[:2])
    matrix = vectorizer.transform(texts)
    assert (matrix.shape, matrix.nnz) == ((len(texts), len(vectorizer.get_feature_names_out())), 0)


def test_one_text_is_enough_and_listed_words_choose_the_pairs():
    vectorizer = NetworkVectorizer("tie-weight", words=["oaks", "elm"]).fit(["Oak elm ash."])
    assert vectorizer.get_feature_names_out().tolist() == ["elm + oak"]
    assert vectorizer.transform(["Elms and oaks. Oak, elm, ash."]).toarray().tolist() == [[2 / 3]]


def test_it_works_in_a_grid_search_and_survives_pickling():
    pipeline = make_pipeline(NetworkVectorizer(stop_words=["policy"]), Normalizer(), LogisticRegression())
    grid = {"networkvectorizer__kind": ["degree", "tie-weight"], "networkvectorizer__min_word_count": [None, 2]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(pd.Series(TRAINING), LABELS)
    best = pickle.loads(pickle.dumps(search.best_estimator_))
    assert best.predict(np.array(UNSEEN)).tolist() == list(SUBJECTS)
    assert "policy" not in best[:-1].get_feature_names_out()


def test_a_clone_has_the_settings_and_is_not_fitted():
    copy = clone(NetworkVectorizer("tf", window=4).fit(TRAINING))
    assert copy.get_params() == {"kind": "tf", "words": None, "window": 4}
    with pytest.raises(NotFittedError):
        copy.transform(UNSEEN)


@pytest.mark.parametrize(
    ("texts", "message"),
    [("Oak elm.", "list of one"), (["Oak.", None], "text 1 is a NoneType"), ([], "no texts"), (["It is."], "no kept")],
)
def test_bad_texts_are_explained(texts, message):
    with pytest.raises(InputError, match=message):
        NetworkVectorizer().fit(texts)


def test_bad_settings_are_explained():
    with pytest.raises(SettingsError, match="Nearest: window"):
        NetworkVectorizer(windows=3)
    with pytest.raises(NotFoundError, match="Nearest: degree"):
        NetworkVectorizer("degrees").fit(TRAINING)
