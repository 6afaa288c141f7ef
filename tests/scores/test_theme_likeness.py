import random

import numpy as np
import pytest

import muncoda
from muncoda.network import multiplex_of
from muncoda.scores.themes import nearest_sentences, themes
from tests.answers.towns import SUBJECTS, TEXTS, plan


def odd_corpus(seed):
    """Documents of any length on any subjects, with copies, reordered copies and one-liners among them."""
    rng = random.Random(seed)
    texts = []
    for number in range(rng.choice([2, 6, 7, 12, 20])):
        subjects = rng.sample(list(SUBJECTS), rng.randint(1, len(SUBJECTS)))
        fresh = plan({subject: rng.choice([1, 3, 9]) for subject in subjects}, seed + number)
        earlier = rng.choice(texts or [fresh])
        reordered = "\n\n".join(reversed(earlier.split("\n\n")))
        texts.append(rng.choice([fresh, fresh, fresh, earlier, reordered, "Wells leak.", "The 12 of us."]))
    return {f"text{number}": text for number, text in enumerate([*texts, "Rivers flood towns.", "Wells flood."])}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(12))
def test_any_corpus_has_a_sound_measure_and_sound_themes(seed):
    settings = [{}, {"context": "window"}, {"context": "paragraph", "keep_repeats": True}][seed % 3]
    network = muncoda.build_network(muncoda.read(odd_corpus(seed)), **settings)
    similarity, by_words = (network.similarity(measure).to_numpy() for measure in ("themes", "network"))
    np.testing.assert_array_equal(similarity, similarity.T)
    np.testing.assert_array_equal(np.isnan(similarity), np.isnan(by_words))
    assert np.nanmin(similarity) >= 0 and np.nanmax(similarity) == np.nanmin(similarity.diagonal()) == 1
    found, nearest = themes(multiplex_of(network)), nearest_sentences(multiplex_of(network))
    assert len(set(found.names)) == len(found.names) and found.counts.any(axis=0).all()
    assert found.counts.sum() == found.sentences.nnz and (nearest.nearness[found.counts > 0] > 0).all()


def test_one_text_in_many_orders_is_one_text():
    paragraphs = plan(dict.fromkeys(SUBJECTS, 8), 0).split("\n\n")
    texts = {f"order{n}": "\n\n".join(paragraphs[n:] + paragraphs[:n]) for n in range(8)}
    assert (muncoda.build_network(muncoda.read(texts)).similarity() == 1).all().all()


def test_the_documents_names_do_not_change_their_scores():
    renamed = {f"plan{99 - number}": text for number, text in enumerate(TEXTS.values())}
    one, other = (muncoda.build_network(muncoda.read(texts)).similarity().to_numpy() for texts in (TEXTS, renamed))
    np.testing.assert_allclose(one, other[::-1, ::-1], atol=1e-4)
