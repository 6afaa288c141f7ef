from dataclasses import replace

import pytest

from muncoda.cypher.py2neo_objects import Document, Word, graph
from muncoda.errors import ServerError
from tests.cypher import awkward


def test_objects_read_the_graph(workspace):
    workspace.load(awkward.corpus())
    network = workspace.analyze()
    login = workspace._connection().login
    connected = graph(login)
    document = Document.match(connected, "001").first()
    assert document.coverage == network.documents().set_index("name").loc["001", "coverage"]
    assert {word.stem for word in document.uses} == set(network.words("001")["stem"])
    assert {other.name for other in document.similar} == set(network.names) - {"001"}
    word = Word.match(connected, "reef").first()
    assert len(word.used_by) == word.documents == 4
    assert len(word.closest) == 10
    assert {own.text for own in word.neighbors} == set(workspace.query("word-neighbors", word="reef", limit=99)["word"])
    connected.service.connector.close()
    with pytest.raises(ServerError, match="cannot connect"):
        graph(replace(login, password="wrong"))
