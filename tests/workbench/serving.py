"""A workbench on a port of this machine, a client of it, and files to drop on it."""

import threading
import time
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import requests

from muncoda.workbench.server import Server
from tests.answers.towns import METADATA, TEXTS
from tests.loader.pdfs import as_html, typeset

JOB_SECONDS = 300
MANGROVES = "Mangroves shelter the harbour from storms, and the council will plant ten hectares of them."
SHEET = METADATA.to_csv(index=False).encode()


def town_files():
    """The towns as text, but the first as a PDF that ends in a sentence of its own."""
    files = {f"{name}.txt": text.encode() for name, text in TEXTS.items() if name != "town00"}
    return {"town00.pdf": typeset(as_html([*TEXTS["town00"].split("\n\n"), MANGROVES]))} | files


class Client(requests.Session):
    def __init__(self, address):
        super().__init__()
        parts = urlsplit(address)
        self.address, self.origin = address, f"http://{parts.netloc}"
        [self.token] = parse_qs(parts.query)["token"]
        self.headers["Authorization"] = f"Bearer {self.token}"
        self.trust_env = False

    def request(self, method, path, **options):
        return super().request(method, f"{self.origin}/{path}", **{"timeout": JOB_SECONDS} | options)

    def read(self, path, /, **values):
        return _json(self.get(path, params=values))

    def send_json(self, path, /, **body):
        return _json(self.post(path, json=body))

    def rows(self, path, /, **values):
        answer = self.read(path, **values)
        return [dict(zip(answer["columns"], row, strict=True)) for row in answer["rows"]]

    def drop(self, documents=(), sheets=()):
        drop = self.send_json("drops")["drop"]
        for kind, files in {"documents": dict(documents), "metadata": dict(sheets)}.items():
            for name, data in files.items():
                _json(self.put(f"drops/{drop}/{kind}", params={"name": name}, data=data))
        return drop

    def change(self, **wanted):
        """The job, once it has ended."""
        self.send_json("changes", **wanted)
        deadline = time.monotonic() + JOB_SECONDS
        while (job := self.read("status")["job"])["running"]:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return job


def _json(response):
    assert response.ok, response.text
    return response.json()


@contextmanager
def serving(workspace):
    server = Server(workspace)
    worker = threading.Thread(target=server.work, daemon=True)
    with server.running(), Client(server.address) as client:
        worker.start()
        yield client
    worker.join(JOB_SECONDS)
