import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from muncoda.cypher import catalog
from muncoda.errors import InputError, NotFoundError, QueryError, SettingsError, StateError
from muncoda.study.querying import parameters_from
from tests.conftest import emptied
from tests.cypher import awkward

NOWHERE = Path("no-workspace")


@pytest.fixture(scope="module")
def loaded(server, tmp_path_factory):
    """Loaded, and not analyzed."""
    with emptied(server, tmp_path_factory.mktemp("querying")) as workspace:
        workspace.load(awkward.corpus(), thesaurus={"timber": "wood"}, context="paragraph")
        yield workspace


def test_the_listing_describes_every_query():
    table = catalog.listing().set_index("name")
    assert table["description"].str.endswith(".").all()
    assert table.loc["pair-sentences", "parameters"] == (
        "word1: word, word2: word, document: document (optional), limit: integer = 25"
    )


def test_the_docs_hold_every_query(request):
    page = (request.config.rootpath / "docs" / "graph.md").read_text(encoding="utf-8")
    assert [name for name in catalog.queries() if f"| `{name}` |" not in page] == []


def test_light_imports():
    code = (
        "import sys, muncoda.cypher.catalog; assert not {'pandas', 'neo4j'} & set(sys.modules);"
        "import muncoda.study.querying; assert not {'numba', 'sklearn', 'matplotlib'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("typed", "shown"), [("Forests", "forest"), ("fishery", "fisheries"), ("timber", "wood")])
def test_words_are_typed_as_words(loaded, typed, shown):
    assert f'{{text: "{shown}"}}' in loaded.query_text("word-users", {"word": typed})
    assert len(loaded.query("word_users", word=typed)) == 4


@pytest.mark.parametrize("name", awkward.NAMES.values())
def test_names_stay_text(loaded, name):
    values = parameters_from("word-sentences", ["word=climate", f"document={name}", "limit=1"], NOWHERE)
    assert loaded.query("word-sentences", values)["document"].tolist() == [name]
    assert loaded.query(loaded.query_text("word-sentences", values))["document"].tolist() == [name]
    assert len(loaded.query(catalog.pasteable("strongest-pairs", document=name, limit=2))) == 2


def test_columns_and_values_stay_text(loaded):
    values = {"column": "-a `$note`", "value": awkward.NOTE}
    expected = loaded.query("group-pairs", column="subject", value="coast")
    assert len(expected) == 25
    assert loaded.query("group-pairs", values).equals(expected)
    assert loaded.query(catalog.pasteable("group-pairs", **values)).equals(expected)
    assert loaded.query("group-pairs", column="day", value="1790-01-08").equals(expected)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text() | st.text("\\u02257\"'`$\n/*"))
@example('\\u0022 + 1 + \\\\u0022\x00\u2028"')
def test_a_literal_reads_back(loaded, text):
    assert loaded._connection().read(f"RETURN {catalog.literal(text)}")[0][0] == text


@pytest.mark.parametrize(
    ("name", "values", "error", "message"),
    [
        ("pair-user", {}, NotFoundError, "Nearest: pair-users"),
        ("pair-users", {"word1": "sea"}, SettingsError, "word2=WORD"),
        ("word-users", {"wrod": "sea"}, NotFoundError, "Nearest: word"),
        ("word-users", {"word": "mangrovx"}, NotFoundError, "Nearest: mangrove"),
        ("word-users", {"word": "the"}, NotFoundError, "stop word"),
        ("word-users", {"word": "sea", "limit": "-1"}, SettingsError, "whole number"),
        ("unique-words", {"document": "cost3"}, NotFoundError, "Nearest: coast3"),
        ("pair-users", {"word1": "sea", "word2": "seas"}, SettingsError, "two different words"),
        ("strongest-path", {"word1": "sea", "word2": "reef", "steps": 99}, SettingsError, "from 1 to 10"),
        ("word-trend", {"word": "sea", "column": "yaer"}, NotFoundError, "year"),
        ("group-pairs", {"column": "subject", "value": "lnd"}, NotFoundError, "Nearest: land"),
        ("group-pairs", {"column": "cluster", "value": 1}, StateError, "muncoda analyze"),
        ("nearest-documents", {"document": "001"}, StateError, "muncoda analyze"),
        ("MATCH (n RETURN n", {}, QueryError, r"line 1, column \d+"),
        ("CREATE (:Note)", {}, QueryError, "`write="),
    ],
)
def test_mistakes_name_their_remedy(loaded, name, values, error, message):
    with pytest.raises(error, match=message):
        loaded.query(name, values)


def test_a_count_of_sentences_says_when_layers_count_otherwise(loaded):
    assert "paragraph" in loaded.query("pair-users", word1="sea", word2="reef").attrs["notes"][0]


def test_texts_for_free_cypher():
    texts = [
        "a=001",
        "b=7",
        "c=0.5",
        "d=true",
        'e=["x", 1]',
        "f=NaN",
        'g="2019"',
        "h=x=y",
        f"i={2**63}",
        "j=",
        "k=1e999",
    ]
    expected = ["001", 7, 0.5, True, ["x", 1], "NaN", "2019", "x=y", str(2**63), "", "1e999"]
    assert list(parameters_from("RETURN 1", texts, NOWHERE).values()) == expected
    assert parameters_from("unique-words", ["document=2019"], NOWHERE) == {"document": "2019"}
    with pytest.raises(SettingsError, match="NAME=VALUE"):
        parameters_from("RETURN 1", ["word"], NOWHERE)


def save(workspace, name, text, encoding="utf-8"):
    (workspace.folder / "queries" / name).write_bytes(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_query_is_listed_and_run(loaded, encoding):
    text = (
        "// Who uses a word often?\r\n\r\n// @param word word: The word.\r\n"
        "MATCH (d:Document)-[u:USES]->(:Word {text: $word}) WHERE u.count >= $least RETURN count(d) AS n, '$5';\r\n"
    )
    save(loaded, "Heavy users.cypher", text, encoding)
    assert loaded.queries().iloc[0].tolist() == ["heavy-users", "Who uses a word often?", "word: word, least", True]
    values = parameters_from("heavy-users", ["word=Forests", "least=1"], loaded.folder)
    assert loaded.query("heavy-users", values)["n"].tolist() == [4]
    assert loaded.query(loaded.query_text("heavy-users", values))["n"].tolist() == [4]
    with pytest.raises(NotFoundError, match="Nearest: heavy-users"):
        loaded.query("heavy-user")


def test_a_saved_query_is_read_only_and_a_faulty_one_names_its_file(loaded):
    save(loaded, "note.cypher", "CREATE (n:Note) DELETE n")
    save(loaded, "odd.cypher", "// @param n numeral: A number.\nRETURN $n")
    save(loaded, "void.cypher", "// Later.")
    with pytest.raises(QueryError, match="write=True"):
        loaded.query("note")
    assert "nodes created: 1" in loaded.query("note", write=True).attrs["notes"][0]
    with pytest.raises(InputError, match=r"odd\.cypher: '@param n numeral"):
        loaded.query("odd")
    assert "It holds no query" in loaded.queries().set_index("name").loc["void", "description"]
