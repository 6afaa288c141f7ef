"""Commands that print a table of the whole study."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from muncoda.cli.app import ALIKE, READ, WORDS, command
from muncoda.cli.options import among, document, layer, limit, measure, printed, table_command, together
from muncoda.cli.parts import part
from muncoda.data.parts import ThemesPart

if TYPE_CHECKING:
    from pandas import DataFrame

    from muncoda.workspace import Workspace

_k = click.option("--k", "-k", "--clusters", "k", type=click.IntRange(1), metavar="N", help="The number of groups.")


@command(READ, "documents --format csv", "documents")
@together(among, table_command())
def documents(workspace: Workspace, **options: Any) -> DataFrame:
    """Each document's size, language, warnings, coverage and cluster."""
    return workspace.documents(**options)


@command(READ, "words --sort betweenness", "words")
@click.option("--sort", metavar="COLUMN", help="The column to rank by: count by default.")
@together(document, table_command(long=True))
def words(workspace: Workspace, **options: Any) -> DataFrame:
    """The words, with their spellings, counts and centralities."""
    return workspace.words(**options)


@command(READ, "pairs --document KEN --sort tfidf", "pairs")
@click.option("--sort", metavar="count|tf|tfidf", help="The column to rank by: count by default.")
@together(document, among, table_command(long=True))
def pairs(workspace: Workspace, **options: Any) -> DataFrame:
    """The word pairs that the layers hold."""
    return workspace.pairs(**options)


@command(READ, "stop-words --language french", name="stop-words")
@click.option("--language", default="english", help="English by default.")
@printed()
def stop_words(language: str) -> DataFrame:
    """The built-in stop words. --keep-words and --stop-words change them for a study."""
    from pandas import DataFrame

    from muncoda.loader.reading.languages import language_name
    from muncoda.loader.words.stopwords import stop_words

    return DataFrame({"word": sorted(stop_words(language_name(language)))})


@command(ALIKE, "similarity --measure ls", "closest")
@together(measure, among, table_command(long=True))
def similarity(workspace: Workspace, **options: Any) -> DataFrame:
    """Every two documents, the most alike first."""
    return workspace.closest(**options)


@command(ALIKE, "clusters --k 3", "clusters")
@together(_k, measure, table_command())
def clusters(workspace: Workspace, **options: Any) -> DataFrame:
    """The tree cut into groups, which are stored as Document.cluster."""
    return workspace.clusters(**options)


@command(ALIKE, "vectors --kind degree", "vector_table")
@click.option(
    "--kind", metavar="KIND", help="tf, tfidf (the default), degree, betweenness, closeness, eigenvector or tie-weight."
)
@click.option(
    "--word", "words", multiple=True, help="For tie weights: a word to use, in the place of the commonest tenth."
)
@together(document, table_command(long=True))
def vectors(workspace: Workspace, **options: Any) -> DataFrame:
    """Lee's document vectors, a row for each entry that is not zero."""
    return workspace.network().vector_table(**options)


@command(ALIKE, "evaluate --labels region", "evaluate")
@click.option("--labels", metavar="COLUMN", help="The metadata column with the known groups.")
@click.option(
    "--measure", "-m", "measures", multiple=True, metavar="NAME", help="Only these measures and kinds of vector."
)
@together(_k, table_command())
def evaluate(workspace: Workspace, **options: Any) -> DataFrame:
    """How well each measure and kind of vector separates the documents."""
    return workspace.network().evaluate(**options)


@command(WORDS, "themes --limit 20", "themes")
@together(click.argument("theme", required=False), document, among, limit, part(ThemesPart), table_command())
def themes(workspace: Workspace, **options: Any) -> DataFrame:
    """The subjects that the documents treat, and the sentences on each."""
    return workspace.network().themes(**options)


@command(WORDS, "subjects", "subjects")
@together(layer, limit, table_command())
def subjects(workspace: Workspace, **options: Any) -> DataFrame:
    """The subject areas that the words fall into."""
    return workspace.network().subjects(**options)


@command(WORDS, "keywords --method ngrams", "keywords")
@click.option("--method", type=click.Choice(["keygraph", "ngrams", "lda"]), help="KeyGraph by default.")
@click.option("--length", "n", type=click.IntRange(1), metavar="N", help="The words in an n-gram: 2 by default.")
@together(_k, document, limit, table_command())
def keywords(workspace: Workspace, **options: Any) -> DataFrame:
    """Keywords by KeyGraph, n-grams or LDA topics."""
    return workspace.network().keywords(**options)
