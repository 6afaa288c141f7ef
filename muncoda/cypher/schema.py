"""The stored graph: its labels, relationship types and properties. Whatever else is there belongs to the analysts.

A new kind is a `Kind` with the marker OWN, in NODES or RELATIONSHIPS, and a function for its rows in study/rows.py.
Analysts may have used its name already, and the marker keeps theirs apart. For the same reason, a new property on an
existing kind begins with `muncoda_`.
"""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass

from muncoda.data.columns import CENTRALITIES, DOCUMENT_FACTS, DOCUMENT_SCORES, FILE_FACTS, MULTIPLEX_SCORES

FORMAT = 2
FULL_MATRIX = 500  # up to this many documents, SIMILAR_TO joins every two
NEAREST_DOCUMENTS = 50
CLOSEST_WORDS = 10
LAYER_PREFIX = "DOC_"

OWN = "muncoda"  # a marker that is always true
CELLS = "muncoda_metadata"  # see cypher/metadata.py
READING = "muncoda_reading"  # File.reading
FOLDER = "muncoda_folder"  # File.folder


@dataclass(frozen=True)
class Kind:
    """A label, or with `ends` a relationship type. `load` writes its facts, and `analyze` its scores.

    A kind without facts is all `analyze`'s. Such an element stays, without its scores, while it carries additions.
    """

    name: str
    marker: str | None  # a property that ours always have, unlike what an analyst makes under the same name
    facts: tuple[str, ...] = ()
    scores: tuple[str, ...] = ()
    key: str = ""
    ends: tuple[Kind, Kind] | None = None
    undirected: bool = False  # stored once, from the smaller key

    @property
    def properties(self) -> tuple[str, ...]:
        return self.facts + self.scores

    def is_marked(self, variable: str) -> str:
        """A condition in Cypher that leaves out the analysts' elements, if this kind shares its name with them."""
        return f"{variable}.{OWN} IS NOT NULL" if self.marker == OWN else "true"


DOCUMENT = Kind("Document", "layer", (*DOCUMENT_FACTS, CELLS), DOCUMENT_SCORES, key="name")
FILE = Kind("File", "sha256", (*FILE_FACTS, READING, FOLDER, CELLS), key="name")
SENTENCE = Kind(
    "Sentence", "position", ("position", "page", "page_label", "paragraph", "section", "kind", "text", "stems")
)
WORD = Kind(
    "Word",
    "count",
    ("text", "spellings", "count", "documents"),
    ("cluster", "subject", *CENTRALITIES, *MULTIPLEX_SCORES),
    key="stem",
)

FROM = Kind("FROM", None, ends=(SENTENCE, FILE))
IN = Kind("IN", "offset", ("offset",), ends=(FILE, DOCUMENT))
LAYER = Kind(
    LAYER_PREFIX, "document", ("document", "count", "tf", "tfidf"), ("betweenness",), ends=(WORD, WORD), undirected=True
)
PROJECTION = Kind(
    "PROJECTION", "max", ("mean", "max", "documents"), ("betweenness",), ends=(WORD, WORD), undirected=True
)
USES = Kind("USES", "count", ("count", "sentences"), CENTRALITIES, ends=(DOCUMENT, WORD))
CLOSE_TO = Kind("CLOSE_TO", "similarity", scores=("similarity",), ends=(WORD, WORD))
SIMILAR_TO = Kind(
    "SIMILAR_TO",
    "shared_sentences",
    scores=("similarity", "network", "ls", "ls_sum", "shared_sentences"),
    ends=(DOCUMENT, DOCUMENT),
    undirected=True,
)
SHARES_TEXT = Kind(
    "SHARES_TEXT",
    OWN,
    scores=("share1", "share2", "passages", "words", "borrowed_words", "kind", "earlier"),
    ends=(DOCUMENT, DOCUMENT),
    undirected=True,
)

THEME = Kind("Theme", OWN, scores=("terms", "area", "documents", "sentences"), key="name")
COVERS_THEME = Kind("COVERS", OWN, scores=("sentences", "rate", "numbers"), ends=(DOCUMENT, THEME))
# What `code` writes; see cypher/codings.py.
TOPIC = Kind("Topic", OWN, ("terms", "exclusions", "description", "by_meaning"), key="name")
COVERS_TOPIC = Kind("COVERS", OWN, scores=("status", "score", "sentences", "numbers"), ends=(DOCUMENT, TOPIC))

NODES: tuple[Kind, ...] = (FILE, SENTENCE, DOCUMENT, WORD, THEME, TOPIC)
RELATIONSHIPS: tuple[Kind, ...] = (
    FROM,
    IN,
    LAYER,
    PROJECTION,
    USES,
    CLOSE_TO,
    SIMILAR_TO,
    SHARES_TEXT,
    COVERS_THEME,
    COVERS_TOPIC,
)

INDEXES = {
    "muncoda_corpus": "CREATE CONSTRAINT muncoda_corpus IF NOT EXISTS FOR (n:Corpus) REQUIRE n.format IS UNIQUE",
    "muncoda_file": "CREATE CONSTRAINT muncoda_file IF NOT EXISTS FOR (n:File) REQUIRE n.name IS UNIQUE",
    "muncoda_document": "CREATE CONSTRAINT muncoda_document IF NOT EXISTS FOR (n:Document) REQUIRE n.name IS UNIQUE",
    "muncoda_word": "CREATE CONSTRAINT muncoda_word IF NOT EXISTS FOR (n:Word) REQUIRE n.stem IS UNIQUE",
    "muncoda_word_text": "CREATE INDEX muncoda_word_text IF NOT EXISTS FOR (n:Word) ON (n.text)",
} | {
    # No constraint, which an analyst's own nodes under that label might break.
    f"muncoda_{kind.name}": f"CREATE INDEX muncoda_{kind.name} IF NOT EXISTS FOR (n:{kind.name}) ON (n.{kind.key})"
    for kind in NODES
    if kind.marker == OWN
}


def layer_type(document: str) -> str:
    """A document's relationship type. It follows from that name alone, and never needs backticks."""
    plain = re.sub(r"[^A-Za-z0-9_]+", "_", document)[:100]
    suffix = "" if plain == document else "_" + hashlib.sha256(document.encode()).hexdigest()[:8]
    return LAYER_PREFIX + plain + suffix
