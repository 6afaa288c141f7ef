"""What differs on Windows, with its code page and its shell stood in for."""

from pathlib import Path

import pytest

from muncoda.errors import ServerError
from muncoda.runtime import shell
from muncoda.server import paths


def test_java_gets_a_path_that_its_code_page_holds(monkeypatch):
    monkeypatch.setattr(paths, "_ARGUMENT_ENCODING", "cp1252")
    assert paths.for_java(Path("C:/Users/Zoë"), "Move it") == Path("C:/Users/Zoë")
    with pytest.raises(ServerError, match=r"Łódź.*code page.*Move it"):
        paths.for_java(Path("C:/Users/Łódź"), "Move it")
    monkeypatch.setattr(paths, "_short_form", lambda _: Path("C:/Users/D5C3~1"))
    assert paths.for_java(Path("C:/Users/Łódź"), "Move it") == Path("C:/Users/D5C3~1")


def test_suggested_commands_are_quoted_for_the_shell_at_hand(monkeypatch):
    words = ["load", r"C:\plans", "C:\\my plans\\", "R&D", "Côte d'Ivoire"]
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        assert shell.command_line(*words) == r'''load C:\plans "C:\my plans\\" "R&D" "Côte d'Ivoire"'''
        patch.setattr("sys.platform", "linux")
        assert shell.command_line("load", "my plans") == "load 'my plans'"
