"""The stored graph: its labels, relationship types and properties. Whatever else is there belongs to the analysts."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass

from muncoda.data.columns import CENTRALITIES, DOCUMENT_FACTS, DOCUMENT_SCORES, FILE_FACTS, MULTIPLEX_SCORES

FORMAT = 1
FULL_MATRIX = 500  # up to this many documents, SIMILAR_TO joins every two
NEAREST_DOCUMENTS = 50
CLOSEST_WORDS = 10
LAYER_PREFIX = "DOC_"


@dataclass(frozen=True)
class Kind:
    """A label, or with `ends` a relationship type. `load` writes its facts, and `analyze` its scores."""

    name: str
    marker: str | None  # a property that ours always have, unlike what an analyst makes under the same name
    facts: tuple[str, ...] = ()
    scores: tuple[str, ...] = ()
    key: str = ""
    ends: tuple[Kind, Kind] | None = None

    @property
    def properties(self) -> tuple[str, ...]:
        return self.facts + self.scores


DOCUMENT = Kind("Document", "layer", DOCUMENT_FACTS, DOCUMENT_SCORES, key="name")
FILE = Kind("File", "sha256", FILE_FACTS, key="name")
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
LAYER = Kind(LAYER_PREFIX, "document", ("document", "count", "tf", "tfidf"), ("betweenness",), ends=(WORD, WORD))
PROJECTION = Kind("PROJECTION", "max", ("mean", "max", "documents"), ("betweenness",), ends=(WORD, WORD))
USES = Kind("USES", "count", ("count", "sentences"), CENTRALITIES, ends=(DOCUMENT, WORD))
CLOSE_TO = Kind("CLOSE_TO", "similarity", scores=("similarity",), ends=(WORD, WORD))
SIMILAR_TO = Kind(
    "SIMILAR_TO",
    "shared_sentences",
    scores=("similarity", "network", "ls", "ls_sum", "shared_sentences"),
    ends=(DOCUMENT, DOCUMENT),
)

NODES = (FILE, SENTENCE, DOCUMENT, WORD)
RELATIONSHIPS = (FROM, IN, LAYER, PROJECTION, USES, CLOSE_TO, SIMILAR_TO)

INDEXES = {
    "muncoda_corpus": "CREATE CONSTRAINT muncoda_corpus IF NOT EXISTS FOR (n:Corpus) REQUIRE n.format IS UNIQUE",
    "muncoda_file": "CREATE CONSTRAINT muncoda_file IF NOT EXISTS FOR (n:File) REQUIRE n.name IS UNIQUE",
    "muncoda_document": "CREATE CONSTRAINT muncoda_document IF NOT EXISTS FOR (n:Document) REQUIRE n.name IS UNIQUE",
    "muncoda_word": "CREATE CONSTRAINT muncoda_word IF NOT EXISTS FOR (n:Word) REQUIRE n.stem IS UNIQUE",
    "muncoda_word_text": "CREATE INDEX muncoda_word_text IF NOT EXISTS FOR (n:Word) ON (n.text)",
}


def layer_type(document: str) -> str:
    """A document's relationship type. It follows from that name alone, and never needs backticks."""
    plain = re.sub(r"[^A-Za-z0-9_]+", "_", document)[:100]
    suffix = "" if plain == document else "_" + hashlib.sha256(document.encode()).hexdigest()[:8]
    return LAYER_PREFIX + plain + suffix
