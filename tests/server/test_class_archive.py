"""The archive of Neo4j's classes."""

import subprocess
from zipfile import ZipFile

import pytest

from muncoda.server import jars, java
from muncoda.server.class_archive import class_options
from muncoda.server.releases import DEFAULT_VERSION, release_of
from muncoda.server.unsigned import unsigned_jar

RELEASE = release_of(DEFAULT_VERSION)


@pytest.fixture
def folder(tmp_path):
    for name, entries in {"plain one": ["a.class"], "signed": ["b.class", "META-INF/B.SF", "META-INF/B.RSA"]}.items():
        with ZipFile(tmp_path / f"{name}.jar", "w") as jar:
            for entry in entries:
                jar.writestr(entry, entry)
    (tmp_path / jars.CHECKED).write_text("one", encoding="utf-8")
    return tmp_path


def test_java_takes_the_classes_from_the_archive():
    options = [*class_options(RELEASE, jars.fetch()), "-Xlog:class+load"]
    command = [*java.command(options), "org.neo4j.cli.AdminTool"]  # without a home, it ends at once
    said = subprocess.run(command, env=java.environment(), capture_output=True, text=True, check=False).stdout
    assert "org.neo4j.cli.AdminTool source: shared objects file" in said


def test_a_failure_is_not_tried_again_until_the_jars_change(folder, monkeypatch):
    tries = []
    monkeypatch.setattr(java, "run", lambda *arguments: tries.append(arguments) or 1)
    for checked in ("one", "one", "another"):
        (folder / jars.CHECKED).write_text(checked, encoding="utf-8")
        assert class_options(RELEASE, folder) == ["-cp", str(unsigned_jar(folder))]
    assert len(tries) == 2
    assert len(list(folder.glob("classes-*"))) == len(list(folder.glob("unsigned-*"))) == 1


def test_the_unsigned_jar_names_the_others_and_is_made_again_when_damaged(folder):
    unsigned_jar(folder).write_bytes(b"cut")
    with ZipFile(unsigned_jar(folder)) as jar:
        assert jar.namelist() == ["b.class", "META-INF/MANIFEST.MF"]
        assert jar.read("META-INF/MANIFEST.MF").split()[-2:] == [b"Class-Path:", b"plain%20one.jar"]


def test_a_damaged_jar_is_left_for_the_start_to_find(folder):
    (folder / "signed.jar").write_bytes(b"cut")
    assert class_options(RELEASE, folder) == ["-cp", str(folder / "*")]
