"""Fetching, from a repository on loopback that holds three small stand-ins for the jars."""

import hashlib
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from muncoda.errors import ServerError
from muncoda.server import LocalServer, fetch, jars
from muncoda.server.releases import Release

FILES = {f"org/example/{name}/1/{name}-1.jar": name.encode() * 1000 for name in "abc"}
JARS = {path.rpartition("/")[2]: content for path, content in FILES.items()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = FILES[urlsplit(self.path).path[1:]]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(self.server.spoil(content))

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    hashes = {path: hashlib.sha256(content).hexdigest() for path, content in FILES.items()}
    monkeypatch.setattr(Release, "jars", lambda self: hashes)
    for name in [name for name in os.environ if name.lower().endswith("_proxy") or name == "MUNCODA_JARS"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MUNCODA_CACHE", str(tmp_path / "cache"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.spoil, server.url = [], bytes, f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("MUNCODA_MAVEN_MIRROR", server.url)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def closed_port():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        yield silent.getsockname()[1]


def held(folder):
    return {jar.name: jar.read_bytes() for jar in folder.glob("*.jar")}


def test_jars_are_fetched_once_however_many_ask_and_are_not_hashed_again(mirror, monkeypatch):
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(lambda _: fetch(), range(4)))
    assert held(folder) == JARS
    monkeypatch.delattr(jars, "_damaged")
    assert fetch() == folder
    assert len(mirror.asked) == 3


def test_only_damaged_and_missing_jars_are_fetched_again(mirror):
    folder = fetch()
    (folder / "a-1.jar").write_bytes(b"cut")
    (folder / "b-1.jar").unlink()
    assert held(fetch()) == JARS
    assert len(mirror.asked) == 5


def test_damage_that_keeps_size_and_date_is_mended():
    jar = fetch() / "a-1.jar"
    stat = jar.stat()
    jar.write_bytes(b"x" * stat.st_size)
    os.utime(jar, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert jars.mend("5.26")
    assert held(jar.parent) == JARS
    assert not jars.mend("5.26")


@pytest.mark.parametrize("spoil", [lambda content: content[:10], bytes.upper], ids=["interrupted", "corrupted"])
def test_a_bad_download_is_never_kept(mirror, tmp_path, spoil):
    mirror.spoil = spoil
    with pytest.raises(ServerError, match=r"-1\.jar"):
        fetch()
    assert not list(tmp_path.rglob("*.jar"))
    mirror.spoil = bytes
    assert held(fetch()) == JARS


def test_a_saved_folder_serves_a_machine_with_no_network(mirror, tmp_path, monkeypatch):
    assert held(fetch(tmp_path / "stick")) == JARS
    monkeypatch.setenv("MUNCODA_CACHE", str(tmp_path / "other"))
    monkeypatch.setenv("MUNCODA_JARS", str(tmp_path / "stick"))
    (tmp_path / "stick" / "a-1.jar").write_bytes(b"cut")
    with pytest.raises(ServerError, match=r"a-1\.jar in .*stick is damaged"):
        fetch()
    (tmp_path / "stick" / "a-1.jar").write_bytes(JARS["a-1.jar"])
    assert held(fetch()) == JARS
    assert len(mirror.asked) == 3


def test_the_proxy_is_used(mirror, closed_port, monkeypatch):
    monkeypatch.setenv("MUNCODA_MAVEN_MIRROR", f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("http_proxy", mirror.url)
    assert held(fetch()) == JARS


def test_no_network_gives_the_remedies_and_no_password(tmp_path, closed_port, monkeypatch):
    monkeypatch.setenv("MUNCODA_MAVEN_MIRROR", f"https://me:secret@127.0.0.1:{closed_port}")
    server = LocalServer(tmp_path / "neo4j")
    server.acquire()
    with pytest.raises(ServerError, match=r"MUNCODA_JARS.*--no-graph") as raised:
        server.address()
    server.release()
    assert "secret" not in str(raised.value)
