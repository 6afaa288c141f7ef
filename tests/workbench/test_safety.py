"""Who is answered, and where an upload may land. No test here needs a graph."""

import http.client
import socket
from urllib.parse import urlsplit

import pytest

from muncoda import Workspace
from muncoda.errors import ServerError
from muncoda.runtime import limits
from muncoda.workbench import questions, uploads
from muncoda.workbench.routes import application
from muncoda.workbench.server import Server
from tests.workbench.serving import serving

ROUTES = [
    (min(route.methods), route.path_format[1:].format_map(dict.fromkeys(route.param_convertors, "x")))
    for route in application(None).routes
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("home") / "workspace"


@pytest.fixture(scope="module")
def client(folder):
    with Workspace(folder) as workspace, serving(workspace) as own:
        yield own


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_listens_on_loopback_and_names_a_taken_port(client, folder):
    address = urlsplit(client.address)
    assert address.hostname == "127.0.0.1"
    with pytest.raises(ServerError, match=f"cannot use the port {address.port}"):
        Server(Workspace(folder), address.port)


@pytest.mark.parametrize("authorization", [None, "Bearer wrong", "Bearer é"])
def test_all_but_the_empty_page_needs_the_token(client, authorization):
    for method, path in ROUTES:
        response = client.request(method, path, headers={"Authorization": authorization})
        assert response.status_code == (401 if path else 200), path
        assert client.token not in response.text
        assert "set-cookie" not in response.headers


def test_the_token_may_stand_in_the_address(client):
    response = client.get("status", params={"token": client.token}, headers={"Authorization": None})
    assert response.json()["state"] == "empty"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "example.org"},
        {"Host": "127.0.0.1.example.org"},
    ],
)
def test_another_site_is_refused_even_with_the_token(client, headers):
    for method, path in [("OPTIONS", "cypher"), *(route for route in ROUTES if route[1])]:
        response = client.request(method, path, headers=headers)
        assert response.status_code == 403, path
        assert not any(name.lower().startswith("access-control") for name in response.headers)


def test_the_page_cannot_be_framed_or_opened_by_another_site(client):
    page = client.get("")
    assert page.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    assert "default-src 'none'" in page.text and "connect-src 'self'" in page.text
    linked = {"Sec-Fetch-Site": "cross-site", "Authorization": None}
    assert client.get("", headers=linked).status_code == 403
    assert client.get("", params={"token": client.token}, headers=linked).status_code == 200


@pytest.mark.parametrize("kind", ["documents", "metadata"])
@pytest.mark.parametrize(
    "name",
    [
        "../a.txt",
        "a/../../../../settings.toml",
        "{home}/a.txt",
        "..\\a.txt",
        "C:/a.txt",
        "",
        ".",
        "a//b",
        "a\0",
        "x" * 300,
    ],
)
def test_an_upload_cannot_name_a_place_outside_its_drop(client, folder, kind, name):
    drop = client.drop()
    before = files_in(folder.parent)
    response = client.put(f"drops/{drop}/{kind}", params={"name": name.format(home=folder.parent)}, data=b"text")
    assert response.status_code == 400
    assert "cannot be the name" in response.json()["error"]
    assert files_in(folder.parent) == before


def test_an_upload_replaces_nothing(client, folder):
    drop = client.drop({"settings.toml": b"first", "neo4j/conf/neo4j.conf": b"first"})
    assert not (folder / "settings.toml").exists() and not (folder / "neo4j").exists()
    before = files_in(folder)
    for name in ("settings.toml", "neo4j", "settings.toml/a.txt"):
        assert client.put(f"drops/{drop}/documents", params={"name": name}, data=b"second").status_code == 400
    assert client.put("drops/other/documents", params={"name": "a.txt"}, data=b"second").status_code == 400
    assert files_in(folder) == before


def test_sizes_are_bounded(client, folder, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    monkeypatch.setattr(uploads, "DROP_FILES", 2)
    path, before = f"drops/{client.drop()}/documents", files_in(folder)
    for data in (b"x" * 1001, iter([b"x" * 600] * 2)):  # with its length declared, and without
        assert client.put(path, params={"name": "a.txt"}, data=data).status_code == 413
    assert files_in(folder) == before
    assert [client.put(path, params={"name": name}, data=b"x").status_code for name in "bc"] == [200, 413]
    assert client.post("cypher", data=b" " * 5_000_001).status_code == 413


def test_an_upload_that_breaks_off_is_not_kept(client, folder):
    address, drop = urlsplit(client.address), client.drop()
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=10)
    headers = {"Authorization": client.headers["Authorization"], "Content-Length": "100"}
    connection.request("PUT", f"/drops/{drop}/documents?name=cut.txt", b"half", headers)
    connection.sock.shutdown(socket.SHUT_WR)
    connection.sock.recv(1)
    connection.close()
    assert client.read("status")["state"] == "empty"
    assert not list(folder.rglob("cut.txt"))


@pytest.mark.parametrize(
    "settings", [{"settings": "a.toml"}, {"stop_words": "a.txt"}, {"thesaurus": "a.csv"}, {"metadata": "a"}]
)
def test_no_setting_can_name_a_file(client, settings):
    assert client.post("changes", json={"settings": settings}).status_code == 400
    assert client.read("status")["job"] is None


def test_no_field_of_a_question_can_name_a_file():
    fields = {(field.name, field.kind) for question in questions.questions().values() for field in question.fields}
    assert {kind for name, kind in fields if name in ("topics", "out", "verdicts", "folder")} == {"codebook"}


@pytest.mark.parametrize("body", [b"[]", b"{", b'{"query": 3}', b'{"query": "RETURN 1", "write": "no"}'])
def test_a_malformed_request_is_refused(client, body):
    assert client.post("cypher", data=body).status_code == 400
