"""A server of the user's own, which may be unfit, unreliable or shared."""

import select
import socket
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from muncoda import Workspace
from muncoda.cypher.write_lock import writing
from muncoda.errors import ConflictError, ServerError, StateError
from muncoda.network import multiplex_of
from muncoda.server import LocalServer, config
from tests.samples import TEXTS, plan
from tests.study.graphs import TINY, dump, edit, empty, one


@pytest.mark.slow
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
            ({"uri": f"http://127.0.0.1:{unused.getsockname()[1]}"}, "Bolt address"),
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
def dropping(uri, after=float("inf"), idle=None):
    """A way to the server that closes for good `after` so many bytes, and closes connections `idle` for so long."""
    listener, sockets, sent = socket.create_server(("127.0.0.1", 0)), [], [0]

    def close():
        for own in (listener, *sockets):
            with suppress(OSError):
                own.shutdown(socket.SHUT_RDWR)
            own.close()

    def pump(client, upstream):
        with suppress(OSError, ValueError), client, upstream:
            while ready := select.select([client, upstream], [], [], idle)[0]:
                if not (data := ready[0].recv(4096)):
                    return
                if ready[0] is client:
                    sent[0] += len(data)
                if sent[0] >= after:
                    close()
                    return
                (upstream if ready[0] is client else client).sendall(data)

    def serve():
        with suppress(OSError):
            while True:
                client, upstream = listener.accept()[0], socket.create_connection(("127.0.0.1", uri.rpartition(":")[2]))
                sockets.extend((client, upstream))
                threading.Thread(target=pump, args=[client, upstream], daemon=True).start()

    threading.Thread(target=serve, daemon=True).start()
    try:
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        close()


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_lock_and_the_pool_outlast_a_proxy_with_an_idle_limit(workspace, server, tmp_path):
    workspace.load(TINY)
    address = server.address()
    with dropping(address.uri, idle=4) as uri, Workspace(tmp_path / "far", uri=uri, password=address.password) as far:
        with writing(far._connection()) as writer:
            time.sleep(6)
            writer.write(("CREATE (:Note)", {}))
        time.sleep(6)
        assert one(far, "RETURN COUNT { (:Note) }") == 1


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


@pytest.mark.slow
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
