"""Dropping, adding and removing documents; and the command from its start to Ctrl-C."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pymupdf
import pytest

from tests.answers.towns import TEXTS
from tests.loader.pdfs import as_html, typeset
from tests.workbench.serving import JOB_SECONDS, MANGROVES, SHEET, Client, serving, town_files

pytestmark = pytest.mark.slow


def names(client):
    return [document["name"] for document in client.read("files")["documents"]]


def remedies(notice):
    return [remedy["keyword"] for remedy in notice["remedies"]]


def test_documents_come_and_go_with_their_warnings_and_remedies(workspace):
    with pymupdf.open(stream=typeset(as_html([MANGROVES] * 3))) as document:
        locked = document.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="open sesame")
    files = {f"plans/{name}": data for name, data in (town_files() | {"locked.pdf": locked}).items()}
    with serving(workspace) as client:
        assert client.read("status")["state"] == "empty"
        drop = client.drop(files, {"plans.csv": SHEET})
        assert client.change(drop=drop)["failure"] is None
        assert names(client) == list(TEXTS)
        assert "place" in client.read("choices")["columns"]
        [skipped] = client.read("files")["skipped"]
        assert (skipped["text"], remedies(skipped)) == ("The PDF needs a password.", ["pdf_password"])

        client.change(drop=drop, pdf_password="open sesame")
        assert names(client) == ["locked", *TEXTS]
        assert client.read("pdf-page", sentence=0)["marks"]
        assert not any(b"sesame" in path.read_bytes() for path in workspace.folder.rglob("*") if path.is_file())

        drop = client.drop({"town01.txt": TEXTS["town02"].encode()})
        failure = client.change(drop=drop)["failure"]
        assert "town01" in failure["text"] and "`" not in failure["text"] and remedies(failure) == ["replace"]
        assert client.change(drop=drop, replace=True)["failure"] is None
        assert any("town02" in warning["text"] for warning in client.read("files")["warnings"])

        client.change(remove=["locked", "town00"])
        assert names(client) == list(TEXTS)[1:]
        assert [path.name for path in (workspace.folder / ".uploads").rglob("*") if path.is_file()] == ["plans.csv"]

        client.change(settings={"stop_words": ["landfill"], "clusters": 3})
        assert "landfill" not in {row["word"] for row in client.rows("ask/words")}
        assert len(client.send_json("cypher", query="MATCH (d:Document) RETURN DISTINCT d.cluster")["rows"]) == 3


def test_loose_files_find_rows_that_name_their_folder(workspace):
    files = {f"{name}.txt": TEXTS[name].encode() for name in ("town01", "town09")}
    with serving(workspace) as client:
        client.change(
            drop=client.drop(files, {"a.csv": b"file,place\ntexts/town01.txt,coast\ntexts/town09.txt,inland"})
        )
        assert [row["place"] for row in client.rows("ask/documents")] == ["coast", "inland"]


def test_a_server_of_ones_own_is_not_purged_and_then_nothing_is_removed(workspace):
    with serving(workspace) as client:
        response = client.post("changes", json={"remove": ["town00"], "purge": True})
        assert response.status_code == 400 and "own Neo4j" in response.json()["error"]
        assert client.read("status")["job"] is None and not client.read("status")["can_purge"]


def test_no_data_is_served_while_a_job_runs(workspace):
    workspace.load(dict(list(TEXTS.items())[:4]))
    with serving(workspace) as client:
        client.send_json("changes", drop=client.drop({"town09.txt": TEXTS["town09"].encode()}))
        deadline = time.monotonic() + JOB_SECONDS
        assert client.post("drops").status_code == 409
        while (response := client.get("files")).status_code == 409 and time.monotonic() < deadline:
            time.sleep(0.05)
        assert len(response.json()["documents"]) == 5
        assert "the" in client.read("stop-words")
        assert client.send_json("cypher", query="MATCH (c:Corpus) RETURN c.state")["rows"] == [["analyzed"]]


@pytest.mark.skipif(os.name == "nt", reason="It sends POSIX signals.")
@pytest.mark.parametrize("midway", [True, False])
def test_ctrl_c_leaves_nothing_running_and_the_token_is_told_once(tmp_path, midway):
    """With the workspace's own Neo4j, which is also the only one that can be purged."""
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nprintf %s "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "muncoda", "open", "--workspace", tmp_path / "workspace"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = psutil.Popen(command, env=os.environ | {"BROWSER": str(browser)}, **options)
    try:
        with Client(process.stdout.readline().strip()) as client:
            drop = client.drop(town_files())
            if midway:
                client.send_json("changes", drop=drop)
            else:
                assert client.change(drop=drop)["failure"] is None
                assert client.change(remove=["town00"], purge=True)["failure"] is None
                assert len(client.rows("ask/documents")) == 15
                assert not any(b"ten hectares" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
                assert not list(tmp_path.rglob("*.pdf"))
            deadline = time.monotonic() + JOB_SECONDS
            while not any(child.name().startswith("java") for child in process.children(recursive=True)):
                assert time.monotonic() < deadline
                time.sleep(0.1)
        opened = (tmp_path / "opened").read_text()
        assert opened.startswith("file:") and client.token not in opened
        children = process.children(recursive=True)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=120)
    finally:
        if process.poll() is None:
            process.kill()
    assert (process.returncode, out) == (0, "") and "Traceback" not in err
    alive = psutil.wait_procs(children, timeout=5)[1]
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert client.token not in err
    assert not any(client.token.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
