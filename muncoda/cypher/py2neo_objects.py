"""The graph through py2neo, for those who have code written for it. py2neo is no longer maintained."""

from __future__ import annotations

from muncoda.cypher.connection import Login
from muncoda.errors import MuncodaError, ServerError

try:
    from py2neo import Graph, errors
    from py2neo.ogm import Model, Property, Related, RelatedFrom, RelatedTo
except ImportError as error:
    raise MuncodaError("This needs py2neo. Install it with: pip install 'muncoda[py2neo]'") from error


class Word(Model):
    __primarykey__ = "stem"

    stem = Property()
    text = Property()
    spellings = Property()
    count = Property()
    documents = Property()
    cluster = Property()
    subject = Property()
    degree = Property()
    betweenness = Property()
    closeness = Property()
    eigenvector = Property()
    strength = Property()
    pagerank = Property()

    neighbors = Related("Word", "PROJECTION")
    closest = RelatedTo("Word", "CLOSE_TO")
    used_by = RelatedFrom("Document", "USES")


class Document(Model):
    __primarykey__ = "name"

    name = Property()
    layer = Property()
    sentences = Property()
    words = Property()
    pairs = Property()
    language = Property()
    coverage = Property()
    cluster = Property()
    x = Property()
    y = Property()

    uses = RelatedTo(Word, "USES")
    similar = Related("Document", "SIMILAR_TO")


def graph(login: Login) -> Graph:
    """A connected py2neo Graph. Unlike `Workspace.query`, it may write, and it does not check `Corpus.state`."""
    try:
        return Graph(login.uri, auth=(login.username, login.password or ""), name=login.database)
    except (errors.ConnectionUnavailable, errors.ServiceUnavailable, errors.Neo4jError, ValueError) as error:
        raise ServerError(f"py2neo cannot connect to {login.uri}: {error}. Check the address and login.") from error
