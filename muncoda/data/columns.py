"""The names of our properties and columns, which metadata must not take."""

from collections.abc import Mapping

from muncoda.data.corpus import Value

CENTRALITIES = ("degree", "betweenness", "closeness", "eigenvector", "strength", "pagerank")
MULTIPLEX_SCORES = ("participation", "multiplex_pagerank", "community")
FILE_FACTS = ("path", "sha256", "title", "pages", "unread_pages", "language", "warnings")
DOCUMENT_FACTS = ("layer", "files", "pages", "sentences", "words", "pairs", "language", "duplicate_of", "warnings")
MATRIX_ROWS = ("similarity_row", "network_row", "ls_row", "ls_sum_row")
DOCUMENT_SCORES = ("coverage", "cluster", "x", "y", "cluster_support", "neighbor_support", *MATRIX_ROWS)
OUR_PROPERTIES = frozenset({"name", *FILE_FACTS, *DOCUMENT_FACTS, *DOCUMENT_SCORES})


def unclashed(metadata: Mapping[str, Value]) -> dict[str, Value]:
    """The metadata, with the prefix meta_ on each column that has the name of one of our properties."""
    renamed = {}
    for column, value in metadata.items():
        name = column
        while name in OUR_PROPERTIES or (name != column and name in metadata):
            name = "meta_" + name
        renamed[name] = value
    return renamed
