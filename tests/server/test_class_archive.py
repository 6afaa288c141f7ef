"""The archive of Neo4j's classes."""

import subprocess

from muncoda.server import jars, java
from muncoda.server.class_archive import archive_options
from muncoda.server.releases import DEFAULT_VERSION, release_of

RELEASE = release_of(DEFAULT_VERSION)


def test_java_takes_the_classes_from_the_archive():
    folder = jars.fetch()
    options = [*archive_options(RELEASE, folder), "-Xlog:class+load"]
    command = [*java.command(folder, options), "org.neo4j.cli.AdminTool"]  # without a home, it ends at once
    said = subprocess.run(command, env=java.environment(), capture_output=True, text=True, check=False).stdout
    assert "org.neo4j.cli.AdminTool source: shared objects file" in said


def test_a_failure_is_not_tried_again_until_the_jars_change(tmp_path, monkeypatch):
    tries = []
    monkeypatch.setattr(java, "run", lambda *arguments: tries.append(arguments) or 1)
    for checked in ("one", "one", "another"):
        (tmp_path / jars.CHECKED).write_text(checked, encoding="utf-8")
        assert archive_options(RELEASE, tmp_path) == []
    assert len(tries) == 2
    assert len(list(tmp_path.glob("classes-*"))) == 1
