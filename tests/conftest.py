"""Database tests share one real Neo4j, which they reach as a user's own server is reached.

MUNCODA_TEST_NEO4J names its version; by default it is the one that workspaces run.
"""

import os

import pytest

from muncoda import Workspace
from muncoda.server import LocalServer
from muncoda.server.releases import DEFAULT_VERSION


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "server" in item.fixturenames:
            item.add_marker("shared_server")


@pytest.fixture(autouse=True, scope="session")
def _no_real_database():
    """Tests empty their database, so they must never find the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE", "MUNCODA_WORKSPACE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    local = LocalServer(tmp_path_factory.mktemp("neo4j"), os.environ.get("MUNCODA_TEST_NEO4J", DEFAULT_VERSION))
    local.acquire()
    yield local
    local.release()


def emptied(server, folder):
    """A workspace on the shared server, with nothing in its database."""
    workspace = Workspace(folder, **vars(server.address()))
    workspace._connection().write(("MATCH (n) DETACH DELETE n", {}))
    return workspace


@pytest.fixture
def workspace(server, tmp_path):
    with emptied(server, tmp_path / "workspace") as empty:
        yield empty
