"""What a user's editor, type checker and programs see of the package."""

import inspect
import re
import subprocess
import sys
import typing
from pathlib import Path

import pandas as pd
import pytest

import muncoda
from muncoda.data.docstrings import column_definitions
from muncoda.data.keywords import AnalysisKeywords, SettingKeywords
from muncoda.errors import SettingsError
from muncoda.settings import ABOUT, named
from scripts import write_reference
from tests.answers.networks import sample
from tests.samples import TEXTS

ROOT = Path(__file__).parents[1]
CLASSES = [own for name in muncoda.__all__ if inspect.isclass(own := getattr(muncoda, name))]
FUNCTIONS = {
    **{name: own for name in muncoda.__all__ if inspect.isfunction(own := getattr(muncoda, name))},
    **{
        f"{kind.__name__}.{name}": getattr(member, "fget", member)
        for kind in CLASSES
        for name, member in write_reference.public_members(kind).items()
    },
}
# For each question, calls that differ in their arguments.
CALLS = {
    "documents": [{}, {"among": "subject=land"}],
    "words": [{}, {"document": "coast1", "sort": "pagerank"}],
    "pairs": [{}, {"document": "coast1", "limit": 2}],
    "closest": [{}, {"measure": "ls"}],
    "clusters": [{}, {"k": 2, "measure": "ls"}],
    "pair_betweenness": [{}, {"layer": "coast1"}],
    "neighbors": [{"name": "coast1"}, {"name": "coast1", "topic": "reef"}, {"name": "land1", "measure": "ls"}],
    "compare": [{"first": "coast1", "second": "coast2"}, {"first": "coast1", "second": "land1", "limit": None}],
    "groups": [{"column": "subject", "permutations": 9}, {"column": "year", "permutations": 9}],
    "common": [{}, {"among": "subject=land"}],
    "gaps": [{"name": "coast1"}, {"name": "coast1", "group": "year"}],
    "distinctive": [{"name": "coast1"}, {"name": "coast1", "among": "subject=land"}],
    "changes": [{"old": "coast1", "new": "coast2"}, {"old": "coast1", "new": "land1"}],
    "reuse": [{}, {"first": "coast1"}, {"first": "coast1", "second": "land1"}],
    "summary": [{}, {"name": "coast1"}],
    "subjects": [{}, {"layer": "coast1"}],
    "word_map": [{}, {"layer": "coast1"}],
    "topic": [{}, {"topics": {"Sea": ["reef"]}, "layer": "coast1"}],
    "code": [{"topics": ["reef"]}, {"topics": {"Sea": ["tide"]}, "document": "land1"}],
    "path": [{"word1": "reef", "word2": "coal"}, {"word1": "reef", "word2": "tide", "layer": "coast1"}],
    "vector_table": [{}, {"kind": "tie-weight"}],
    "evaluate": [{"measures": "tf"}, {"measures": "ls", "labels": "subject"}],
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_is_documented_and_its_types_resolve(name):
    function = FUNCTIONS[name]
    hints = typing.get_type_hints(function, include_extras=True)
    assert inspect.getdoc(function)
    for parameter in inspect.signature(function).parameters.values():
        assert parameter.name in hints or parameter.name == "self"
        if parameter.kind is parameter.VAR_KEYWORD and not name.startswith(("Workspace.query", "NetworkVectorizer")):
            assert typing.get_origin(hints[parameter.name]) is typing.Unpack


def test_the_reference_is_current_and_has_every_public_name():
    text = write_reference.PATH.read_text(encoding="utf-8")
    assert text == write_reference.reference(), "run: python -m scripts.write_reference"
    for made in (sample(), muncoda.Workspace("unused")):
        kind = type(made).__name__
        assert not [name for name in dir(made) if not name.startswith("_") and f"### {kind}.{name}\n" not in text]


def test_the_typed_keywords_are_the_settings():
    assert set(SettingKeywords.__annotations__) == {*ABOUT, "settings"}
    assert set(AnalysisKeywords.__annotations__) == set(named("analysis"))


@pytest.mark.slow
def test_mypy_tells_wrong_calls_from_right_ones(tmp_path):
    pytest.importorskip("mypy")
    right = [
        "import muncoda",
        'c = muncoda.read("plans", metadata="plans.csv", language="french")',
        'n = muncoda.build_network(c, drop_own="country", window=5, stop_words=["plan"])',
        'n.compare("a", "b", part="scores").head()',
        'muncoda.Workspace().run("plans", quotes=False, top_pairs=None).figure("map", color_by="x").save("m.svg")',
    ]
    wrong = [
        "muncoda.Netwrok",
        'muncoda.build_network(c, drop_onw="x")',
        'muncoda.build_network(c, window="five")',
        'n.compare("a", "b", part="score")',
        'n.figure("map", colour="x")',
        "muncoda.Workspace().analyze(window=5)",
    ]
    (tmp_path / "program.py").write_text("\n".join(right + wrong))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "program.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600, check=False).stdout
    lines = {int(line) for line in re.findall(r"program.py:(\d+): error", said)}
    assert lines == set(range(len(right) + 1, len(right + wrong) + 1)), said


@pytest.mark.parametrize("name", CALLS)
def test_columns_are_documented_and_do_not_change_with_the_arguments(name):
    method = getattr(sample(), name)
    parts = re.findall(r"'(.+?)'", str(typing.get_type_hints(method).get("part")))
    definitions = column_definitions(inspect.getdoc(method))
    documented = " ".join(f"{names} {meaning}" for own in definitions.values() for names, meaning in own)
    for more in [{"part": part} for part in parts] or [{}]:
        first, *others = (method(**arguments, **more) for arguments in CALLS[name])
        assert all(list(other.columns) == list(first.columns) for other in others)
        assert "part" not in first
        ours = [column for column in first if column not in ("subject", "year")]
        assert not [column for column in ours if re.sub(r"^(old|new)_|[12]$", "", column) not in documented]


@pytest.mark.parametrize("name", ["words", "pairs", "closest", "common"])
@pytest.mark.parametrize("limit", [2.5, 0, "3", True])
def test_a_wrong_limit_names_the_keyword(name, limit):
    with pytest.raises(SettingsError, match="`limit=` must be a whole number"):
        getattr(sample(), name)(limit=limit)


def test_no_message_outside_the_command_line_names_a_flag():
    sources = [path for path in (ROOT / "muncoda").rglob("*.py") if not {"cli", "server"} & set(path.parts[-2:])]
    flags = "|".join(name.replace("_", "-") for name in (*ABOUT, "among", "limit", "metadata", "replace", "strict"))
    for path in sources:
        prose = re.sub(r'`(muncoda|dask|--)[^`]*`|"--[\w-]+"|"#.*|"muncoda .*?"', "", path.read_text(encoding="utf-8"))
        assert not re.findall(rf" --(?:{flags})\b", prose), path


def test_a_warning_stays_with_its_rows_when_tables_are_joined():
    corpus = muncoda.read(TEXTS)
    corpus.files[0].unread_pages = 3
    network = muncoda.build_network(corpus)
    tables = [network.compare(name, "land1", part="peculiar") for name in ("coast1", "coast2")]
    joined = pd.concat(tables, keys=["coast1", "coast2"])
    lacking = joined[joined.document == "land1"]
    assert len(lacking) and lacking.warning["coast1"].str.contains("3 unread pages").all()
    assert lacking.warning["coast2"].isna().all()
