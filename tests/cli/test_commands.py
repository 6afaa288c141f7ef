import io
import json
import os
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

import muncoda
from muncoda.cli import app, main
from tests.samples import METADATA, TEXTS, write_folder
from tests.shared import CORPORA, needs_shared
from tests.study.graphs import dump


@pytest.fixture
def cli(workspace, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_folder(tmp_path / "plans")
    METADATA.to_csv("plans.csv", index=False)
    login = {"NEO4J_URI": server.address().uri, "NEO4J_PASSWORD": server.address().password}

    def invoke(*arguments, **environment):
        return CliRunner().invoke(main, list(map(str, arguments)), env=login | environment, catch_exceptions=False)

    return invoke


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from muncoda.cli import main\ntry: main(['--help'])\nfinally: print(*sys.modules, file=sys.stderr)"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "Which documents are alike, and why?" in ended.stdout
    assert not {"numpy", "pandas", "scipy", "numba", "neo4j", "pymupdf", "rich", "nltk"} & set(ended.stderr.split())


def test_version_and_completion():
    assert muncoda.__version__ in CliRunner().invoke(main, ["--version"]).output
    asked = {"_MUNCODA_COMPLETE": "bash_complete", "COMP_WORDS": "muncoda nei", "COMP_CWORD": "1"}
    assert "neighbors" in CliRunner().invoke(main, env=asked, prog_name="muncoda").output


def test_run_says_what_it_did_and_the_formats_agree(cli, tmp_path):
    (tmp_path / "plans" / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    ran = cli("run", "plans", "--metadata", "plans.csv")
    assert ran.exit_code == 0 and "old.doc" in ran.stderr
    assert all(part in ran.stdout for part in ("12 documents", "--min-documents 2", "Closest", "report.html"))

    expected = muncoda.build_network(muncoda.read(TEXTS)).closest()
    assert json.loads(cli("similarity", "--format", "json").stdout) == expected.assign(ls_sum=None).to_dict("records")
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(cli("similarity", "--format", "csv").stdout)), expected)
    shown = cli("similarity")
    assert len(shown.stdout.splitlines()) == 41 and "first 40 rows" in shown.stderr and "not agreement" in shown.stderr
    assert json.loads(cli("documents", "--format", "json").stdout)[0]["pages"] is None


def test_no_graph_gives_the_same_report(cli, tmp_path):
    cli("run", "plans", "--metadata", "plans.csv", "-w", "with")
    cli("report", "-w", "restored")
    assert cli("run", "plans", "--metadata", "plans.csv", "-w", "without", "--no-graph", NEO4J_URI="").exit_code == 0
    for name in ("report.html", "tables/similarity.csv", "tables/words.csv", "figures/map.svg"):
        assert len({(tmp_path / folder / name).read_bytes() for folder in ("with", "restored", "without")}) == 1, name
    assert not (tmp_path / "without" / "neo4j").exists()


def test_bad_input_gets_a_remedy_and_changes_nothing(cli, workspace, tmp_path):
    cli("load", "plans")
    before = dump(workspace)
    write_folder(tmp_path / "one", {"a": "Reefs die."})
    write_folder(tmp_path / "two", {"a": "Reefs die.", "b": "Seas rise."})
    cases = [
        (["run", "missing"], {}, "no file or folder"),
        (["run", "one", "--replace"], {}, "Add more documents"),
        (["run", "two"], {}, "--replace"),
        (["load", "--preset", "paper"], {}, "--preset default"),
        (["load", "--stop-words", "absent.txt"], {}, "absent.txt"),
        (["documents"], {"NEO4J_PASSWORD": "not-the-password"}, "NEO4J_PASSWORD"),
        (["documents", "-w", "nowhere"], {"NEO4J_URI": ""}, "`muncoda run FOLDER --workspace nowhere`"),
        (["compare", "land1", "lnad2"], {}, "Nearest: land2"),
        (["clusters", "--k", "13"], {}, "cannot make 13 clusters"),
        (["query", "MATCH (n RETURN n"], {}, "line 1, column"),
        (["figure", "map", "map.svg", "--layer", "land1"], {}, "takes --measure, --color-by"),
    ]
    for arguments, environment, remedy in cases:
        result = cli(*arguments, **environment)
        assert (result.exit_code, result.stdout) == (1, "") and remedy in result.stderr, result.output
    assert dump(workspace) == before and not (tmp_path / "nowhere").exists()


def test_a_server_that_cannot_be_fetched_says_what_to_do(cli, tmp_path):
    (tmp_path / "no jars").mkdir()
    result = cli(
        "run", "plans", NEO4J_URI="", MUNCODA_CACHE=str(tmp_path / "cache"), MUNCODA_JARS=str(tmp_path / "no jars")
    )
    assert result.exit_code == 1 and "--no-graph" in result.stderr and "MUNCODA_JARS" in result.stderr


def test_a_folder_with_other_things_in_it_is_not_taken_over(cli, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    result = cli("run", "plans", "-w", ".")
    assert "Choose another --workspace" in result.stderr and (tmp_path / "report.html").read_text() == "mine"


def test_a_workspace_among_the_documents_is_not_read(cli, tmp_path):
    os.chdir(tmp_path / "plans")
    assert ["12 documents" in cli("run", ".").stdout for _ in range(2)] == [True, True]


def test_an_empty_value_takes_a_setting_back(cli):
    assert "4 documents" in cli("load", "plans", "--metadata", "plans.csv", "--where", "subject=land").stdout
    assert "4 documents" in cli("load", "--top-pairs", "9").stdout
    again = cli("load", "--where", "", "--top-pairs", "").stdout
    assert "12 documents" in again and "--top-pairs 3000" in again


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("name", ["sotu40", "un2019", "bbcsport"])
def test_real_corpora_from_files_to_report(name, tmp_path):
    arguments = ["run", CORPORA / name, "--metadata", CORPORA / f"{name}.csv", "--no-graph", "-w", tmp_path]
    assert CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).exit_code == 0
    documents = pd.read_csv(tmp_path / "tables" / "documents.csv")
    assert len(documents) == len(pd.read_csv(CORPORA / f"{name}.csv")) and documents["coverage"].between(0, 1).all()


def test_on_windows_wildcards_are_expanded_and_cyphers_parameters_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(write_folder(tmp_path, {"a": "One.", "b": "Two."}))
    monkeypatch.setenv("path", "somewhere")
    typed = ["*.txt", "MATCH p = ()-[*2]-() WHERE p = $path RETURN '%path%'"]
    assert app.with_wildcards_expanded(typed) == ["a.txt", "b.txt", typed[1]]
