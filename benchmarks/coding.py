"""python -m benchmarks.coding CORPORA [--times]: `code` against experts and simpler ways; or how long it takes."""

import logging
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from sklearn.metrics import matthews_corrcoef, roc_auc_score

import muncoda
from benchmarks.timing import markdown, rewrite
from muncoda.loader.reading.topics import read_codebook
from muncoda.network import multiplex_of
from muncoda.runtime.sentence_model import sentence_model
from muncoda.scores.embedding import embeddings
from muncoda.scores.meaning import word_vectors

Tables = tuple[pd.DataFrame, pd.DataFrame]  # documents by topics: the scores, and whether each cell is a yes


def by_code(network: muncoda.Network, topics: object, yes: tuple[str, ...] = ("stated", "likely")) -> Tables:
    cells = network.code(topics).pivot(index="document", columns="topic")
    return cells["score"].astype(float), cells["status"].isin(yes)


def by_words_alone(network: muncoda.Network, topics: object) -> Tables:
    with mock.patch.dict(os.environ, MUNCODA_MODEL="none"):
        return by_code(network, topics)


def without_pairs(network: muncoda.Network, topics: object) -> Tables:
    """Every word's vector from the word pairs is taken away."""
    multiplex = multiplex_of(network)
    bare = type(multiplex)(multiplex.settings, multiplex.text, multiplex.layers, multiplex.cautions, multiplex.usable)
    word_vectors.remember(np.zeros_like(word_vectors(multiplex)), bare)
    embeddings.remember(embeddings(multiplex), bare)
    return by_code(muncoda.Network(bare), topics)


def by_topic(network: muncoda.Network, topics: object) -> Tables:
    """As the first release's `topic` counted: the sentences with all the words of a term, in any order."""
    lookup = multiplex_of(network).lookup
    joined = {
        topic.name: ["+".join(lookup.kept_parts(term)) or term for term in topic.sought]
        for topic in read_codebook(topics)
    }
    counts = network.topic(topics=joined).pivot(index="document", columns="topic", values="sentences")
    return counts, counts > 0


def by_keywords(network: muncoda.Network, topics: object) -> Tables:
    """A search for each term's letters at the start of a word, as in a text editor."""
    documents = multiplex_of(network).text.documents
    texts = [" ".join(sentence for file in own.files for sentence in file.sentences.text).lower() for own in documents]
    counts = pd.DataFrame(index=network.names)
    for topic in read_codebook(topics):
        pattern = re.compile(rf"\b(?:{'|'.join(re.escape(term.lower()) for term in topic.sought)})")
        counts[topic.name] = [len(pattern.findall(text)) for text in texts]
    return counts, counts > 0


WAYS: dict[str, Callable[[muncoda.Network, object], Tables]] = {
    "`code`": by_code,
    "Without the word pairs' vectors": without_pairs,
    "Without the sentence model": by_words_alone,
    "`topic`, with a term's words in any order": by_topic,
    "A plain search for the terms": by_keywords,
}


def agreement(tables: Tables, truth: pd.DataFrame) -> list[float]:
    scores, yes = (table.loc[truth.index, truth.columns] for table in tables)
    auc = np.mean([roc_auc_score(truth[topic], scores[topic]) for topic in truth])
    return [auc, matthews_corrcoef(truth.to_numpy().ravel(), yes.to_numpy().ravel())]


def goal_accuracy(tables: Tables, snippets: pd.DataFrame) -> float:
    yes = tables[1].rename(columns=lambda name: int(name.split()[1]))
    right = [yes.loc[name, row.sdg] == row.label for name, row in snippets.iterrows()]
    return pd.Series(right, snippets.sdg).groupby(level=0).mean().mean()


def expert_coding(corpora: Path) -> pd.DataFrame:
    return pd.read_csv(corpora / "indc-coded.csv", index_col=0, keep_default_na=False).astype(bool)


def tables(corpora: Path) -> str:
    sentence_model()  # without it, the first rows would not be what they say
    snippets = pd.read_csv(corpora / "sdg" / "snippets.csv").rename(index="text{:03}".format)
    plans, news, goals = (
        muncoda.build_network(muncoda.read(source))
        for source in (corpora / "indc", corpora / "bbcsport", snippets.text.to_dict())
    )
    subjects = expert_coding(corpora)
    sports = pd.get_dummies(pd.Series([name.split("/")[0] for name in news.names], news.names))
    rows = []
    for name, way in WAYS.items():
        figures = [
            *agreement(way(plans, list(subjects)), subjects),
            *agreement(way(news, list(sports)), sports),
            goal_accuracy(way(goals, "sdg"), snippets),
        ]
        rows.append([name, *(f"{figure:.3f}" for figure in figures)])
    return markdown(["", "`indc`, AUC", "`indc`, MCC", "`bbcsport`, AUC", "`bbcsport`, MCC", "SDG, accuracy"], rows)


def times(corpora: Path) -> Iterator[tuple[str, float, float]]:
    """Wall and CPU seconds of this process, which leave out Neo4j's CPU and the start of Python."""
    topics = list(expert_coding(corpora))
    with tempfile.TemporaryDirectory() as folder:
        steps = {
            "run": lambda workspace: workspace.run(corpora / "indc"),
            "code": lambda workspace: workspace.code(topics),
            "code again": lambda workspace: workspace.code(topics),
        }
        for name, step in steps.items():
            wall, cpu = time.perf_counter(), time.process_time()
            with muncoda.Workspace(Path(folder, "workspace")) as workspace:
                step(workspace)
            yield name, time.perf_counter() - wall, time.process_time() - cpu


if __name__ == "__main__":
    logging.getLogger("muncoda").setLevel(logging.ERROR)
    if "--times" in sys.argv:
        for step, wall, cpu in times(Path(sys.argv[1])):
            print(f"{step}: {wall:.1f} s, and {cpu:.1f} s of CPU", flush=True)
    else:
        print(text := tables(Path(sys.argv[1])))
        rewrite(Path(__file__).parents[1] / "docs" / "codebooks.md", "coding", text)
