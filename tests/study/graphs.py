"""A whole graph as comparable Python values."""

from contextlib import contextmanager
from itertools import count
from unittest.mock import patch

from muncoda.cypher.connection import Connection

_KEY = "[labels({0})[0], coalesce({0}.name, {0}.stem), {0}.position, head([({0}:Sentence)-[:FROM]->(f) | f.name])]"
TINY = {  # model-written
    "a": "Storms flood the harbour. Reefs shelter the harbour.",
    "b": "Storms damage reefs. Fishers mend the harbour.",
    "c": "Droughts damage crops. Farmers store water.",
}


def names(network):
    return network.documents()["name"].tolist()


def dump(workspace):
    read = workspace._connection().read
    nodes = read(f"MATCH (n) RETURN {_KEY.format('n')}, labels(n), properties(n)")
    links = read(f"MATCH (a)-[r]->(b) RETURN {_KEY.format('a')}, type(r), {_KEY.format('b')}, properties(r)")
    return sorted(repr([*row[:-1], sorted(row[-1].items())]) for row in map(list, (*nodes, *links)))


def one(workspace, query, **parameters):
    return workspace._connection().read(query, **parameters)[0][0]


def edit(workspace, query):
    workspace._connection().write((query, {}))


def empty(workspace):
    edit(workspace, "MATCH (n) DETACH DELETE n")


class Cut(BaseException):
    pass


@contextmanager
def cut_after(writes):
    """Inside the block, every write after this many raises `Cut`."""
    write, numbers = Connection.write, count(1)

    def cut(*arguments):
        if next(numbers) > writes:
            raise Cut
        write(*arguments)

    with patch.object(Connection, "write", cut):
        yield
