"""A server of the user's own, which may be unfit, unreliable or shared."""

import socket
import threading
from contextlib import contextmanager, suppress

import pytest

from muncoda import Workspace
from muncoda.cypher.write_lock import writing
from muncoda.errors import ConflictError, ServerError, StateError
from muncoda.network import multiplex_of
from muncoda.server import LocalServer, config
from tests.samples import TEXTS, plan
from tests.study.graphs import dump, edit, empty, one


def test_other_peoples_data_is_never_touched(workspace):
    edit(workspace, "CREATE (:Person {n: 1})-[:USES {count: 1}]->(:Tool)-[:DOC_land1 {tf: 1}]->(:Part)-[:IN]->(:Box)")
    theirs = dump(workspace)
    workspace.run(TEXTS)
    workspace.remove("land1")
    workspace.load({"a": "Reefs die.", "b": "Seas rise."}, replace=True)
    assert set(theirs) < set(dump(workspace))


@pytest.mark.parametrize("label", ["Word", "Document", "File", "Sentence", "Corpus"])
def test_a_database_that_uses_our_labels_is_refused(workspace, label):
    edit(workspace, f"CREATE (:{label} {{title: 'theirs'}})")
    before = dump(workspace)
    with pytest.raises(ConflictError, match=f"other data with the label {label}"):
        workspace.load(TEXTS, replace=True)
    assert dump(workspace) == before


def test_a_newer_format_is_refused_untouched(workspace):
    workspace.load(TEXTS)
    edit(workspace, "MATCH (c:Corpus) SET c.format = 99")
    before = dump(workspace)
    for attempt in (
        workspace.documents,
        workspace.analyze,
        workspace.network,
        lambda: workspace.load(TEXTS, replace=True),
    ):
        with pytest.raises(StateError, match=r"format 99.*Upgrade"):
            attempt()
    assert dump(workspace) == before


def test_a_second_writer_waits_and_then_gives_up(workspace, server, tmp_path, monkeypatch):
    workspace.load(TEXTS)
    monkeypatch.setattr("muncoda.cypher.write_lock.WAIT_SECONDS", 0.5)
    with Workspace(tmp_path / "other", **vars(server.address())) as other:
        with writing(workspace._connection()):
            with pytest.raises(StateError, match="Another command is writing"):
                other.remove("land1")
            assert len(other.documents()) == len(TEXTS)
        assert len(other.remove("land1").names) == len(TEXTS) - 1


def test_a_read_that_a_writer_overtakes_is_void(workspace):
    workspace.load(TEXTS)
    with pytest.raises(StateError, match="changed the graph while"), workspace._reading():
        workspace.remove("land1")


def test_a_wrong_login_or_old_server_says_so(server, tmp_path, monkeypatch):
    address = vars(server.address())
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        cases = [
            ({"password": "not-the-password"}, "NEO4J_PASSWORD"),
            ({"database": "absent"}, "no database 'absent'"),
            ({"uri": f"bolt://127.0.0.1:{unused.getsockname()[1]}"}, "cannot be reached"),
            ({"uri": "127.0.0.1:7687"}, "not a Neo4j URI"),
            ({"uri": "bolt://neo4j:not-the-password@127.0.0.1"}, "must not hold"),
        ]
        for change, message in cases:
            with (
                pytest.raises(ServerError, match=message) as caught,
                Workspace(tmp_path, **address | change) as workspace,
            ):
                workspace.load(TEXTS)
            assert "not-the-password" not in str(caught.value)
    monkeypatch.setattr("muncoda.cypher.connection.OLDEST", (9999, 0))
    with pytest.raises(ServerError, match=r"9999\.0 or later is needed"), Workspace(tmp_path, **address) as workspace:
        workspace.load(TEXTS)


@contextmanager
def dropping(uri, after):
    """A way to the server that closes for good once this many bytes have been sent along it."""
    listener, sockets, sent = socket.create_server(("127.0.0.1", 0)), [], [0]

    def close():
        for own in (listener, *sockets):
            with suppress(OSError):
                own.shutdown(socket.SHUT_RDWR)
            own.close()

    def pump(source, target, counts):
        with suppress(OSError):
            while data := source.recv(4096):
                sent[0] += len(data) * counts
                target.sendall(data) if sent[0] < after else close()

    def serve():
        with suppress(OSError):
            while True:
                client, upstream = listener.accept()[0], socket.create_connection(("127.0.0.1", uri.rpartition(":")[2]))
                sockets.extend((client, upstream))
                for ends in ((client, upstream, True), (upstream, client, False)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    threading.Thread(target=serve, daemon=True).start()
    try:
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        close()


def test_a_dropped_connection_is_mended_by_running_again(workspace, server, tmp_path):
    workspace.load(TEXTS)
    whole, address = dump(workspace), server.address()
    empty(workspace)
    with (
        dropping(address.uri, 80_000) as uri,
        pytest.raises(ServerError, match="the command again"),
        Workspace(tmp_path / "far", uri=uri, password=address.password) as far,
    ):
        far.load(TEXTS)
    with pytest.raises(StateError, match="half written"):
        workspace.pairs()
    workspace.load(TEXTS)
    assert dump(workspace) == whole


@contextmanager
def configured(folder, settings):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(config, "_SETTINGS", config._SETTINGS | settings)
        local = LocalServer(folder / "server")
        try:
            with Workspace(folder / "workspace", **vars(local.address())) as workspace:
                yield workspace
        finally:
            local.release()


def test_a_server_short_of_memory_takes_smaller_batches_and_a_read_only_one_still_answers(tmp_path):
    texts = {f"plan{seed}": plan("land", seed, 200) for seed in range(60)}
    with configured(tmp_path, {"db.memory.transaction.max": "6m"}) as workspace:
        network = workspace.load(texts)
        assert (
            one(workspace, "RETURN COUNT { ()-[r]->() WHERE r.tf IS NOT NULL }")
            == len(multiplex_of(network).layers.tf)
            > 10_000
        )
        with pytest.raises(ServerError, match="short of memory"):
            workspace.add({"long": " ".join(f"Zebra {n} grazes here." for n in range(20_000))})
        workspace.load(replace=True)
    with configured(tmp_path, {"server.databases.read_only": "neo4j"}) as workspace:
        assert len(workspace.documents()) == len(texts)
        with pytest.raises(ServerError, match="read-only"):
            workspace.remove("plan1")
