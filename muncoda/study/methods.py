"""A paragraph that says how a network was made, for the methods section of a paper."""

from __future__ import annotations

from muncoda.scores.documents import cluster_labels, measure_name
from muncoda.scores.measures import MEASURES
from muncoda.scores.multiplex import Multiplex
from muncoda.settings import Settings, named
from muncoda.version import __version__

REFERENCES = (
    "Sebestyén, Domokos and Abonyi (2020). Multilayer network based comparative document analysis (MUNCoDA). MethodsX.",
    "Lee (2019). Document vectorization method using network information of words. PLOS ONE.",
)
_TOLD = ("language", "stemmer", "builtin_stop_words", "layer_by", "keep_repeats", "set_aside")
_MEASURES = {
    "themes": "the themes that they treat",
    "ls": "the layer similarity L_s",
    "network": "the measure 'network', of their words and word pairs",
}


def methods(multiplex: Multiplex, left_out: int) -> str:
    settings = multiplex.settings
    parts = [_corpus(multiplex, left_out), _words(settings), _pairs(settings), _filter(settings), _analysis(multiplex)]
    return " ".join(parts)


def _corpus(multiplex: Multiplex, left_out: int) -> str:
    grouped = multiplex.settings.layer_by
    layers = f"{len(multiplex.names):,} layers, one for each {grouped}" if grouped else "one layer each"
    others = f" {left_out:,} more {'was' if left_out == 1 else 'were'} left out." if left_out else ""
    return (
        f"We compared {len(multiplex.text.files):,} documents as a multilayer network of word pairs ({layers}), by the"
        f" method of Sebestyén, Domokos and Abonyi (2020) as implemented in MUNCoDA {__version__}.{others}"
    )


def _words(settings: Settings) -> str:
    stop = f", {str(settings.language).title()} function words were dropped" if settings.builtin_stop_words else ""
    unstemmed = {"none": "not stemmed", "lemma": "reduced to their lemmas"}
    stems = unstemmed.get(str(settings.stemmer), f"stemmed by the {str(settings.stemmer).title()} algorithm")
    values, defaults = settings.values(), Settings().values()
    changed = [
        name if isinstance(values[name], list | dict | bool) else f"{name} = {values[name]}"
        for name in named("documents", "words")
        if name not in _TOLD and values.get(name) != defaults.get(name)
    ]
    more = f" These settings applied too, as the study file gives them: {', '.join(changed)}." if changed else ""
    if settings.set_aside:
        more = f" Own names, references, copyright notices and speakers' labels were set aside where found.{more}"
    return f"Text was lower-cased{stop}, and words were {stems}.{more}"


def _pairs(settings: Settings) -> str:
    contexts = {"window": f"window of {settings.window} kept words", "title": "title or heading"}
    repeats = "each time" if settings.keep_repeats else "once"
    return (
        f"Two words formed a pair when they shared a {contexts.get(settings.context, settings.context)}, and a sentence"
        f" repeated within a file counted {repeats}. A pair's weight in a layer was K + (1 - K) f / max f, with f its"
        f" count and K = {settings.tf_k:g}."
    )


def _filter(settings: Settings) -> str:
    most = f" and at most {settings.max_documents}" if settings.max_documents else ""
    least = "" if settings.min_tfidf is None else f" with a tf-idf of at least {settings.min_tfidf:g}"
    top = f", up to the {settings.top_pairs:,} best by count and rarity" if settings.top_pairs else ""
    return f"Each layer kept the pairs found in at least {settings.min_documents}{most} of the documents{least}{top}."


def _analysis(multiplex: Multiplex) -> str:
    settings, measure = multiplex.settings, measure_name(multiplex)
    compared = _MEASURES.get(measure, f"the measure {measure!r}")
    number = "as set in advance" if settings.clusters else "a number chosen from the data"
    support = f" Support comes from {settings.bootstrap:,} resamplings of the sentences." if settings.bootstrap else ""
    return (
        f"This gave {len(multiplex.layers.tf):,} edges among {len(multiplex.projection.maximum.words):,} words, whose"
        f" centralities follow Lee (2019). Documents were compared by {compared},"
        f" and grouped by {MEASURES[measure].linkage} linkage into {cluster_labels(multiplex).max()} clusters,"
        f" {number}.{support} The random seed was {settings.seed}."
    )
