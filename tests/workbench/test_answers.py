"""Questions, topics, themes, PDF pages and Cypher, through a real client."""

import base64
import io
import zipfile

import openpyxl
import pandas as pd
import pymupdf
import pytest

from muncoda import Workspace
from muncoda.cli import main
from muncoda.network import multiplex_of
from muncoda.report.figures import FIGURES
from muncoda.workbench.coding import edited
from muncoda.workbench.questions import questions
from tests.answers.towns import TEXTS
from tests.workbench.serving import MANGROVES

pytestmark = pytest.mark.slow

FILLED = {
    **dict.fromkeys(("name", "first", "old"), "town00"),
    **dict.fromkeys(("second", "new"), "town09"),
    **{"column": "place", "word1": "landfill", "word2": "compost"},
}
MORE = {"evidence": {"words": "solid waste"}, "topic": {"words": ["landfill", "bins"]}}


@pytest.fixture(scope="module", autouse=True)
def _codebook(client):
    lines = b"Waste: landfill, compost\nReefs: coral reefs\n"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MUNCODA_MODEL", "none")
        assert client.post("codebook/file", params={"name": "mine.txt"}, data=lines).ok


def test_every_question_of_the_command_line_has_a_form():
    assert {command.columns for command in main.commands.values() if hasattr(command, "columns")} <= set(questions())


@pytest.mark.parametrize("name", questions())
def test_every_table_of_a_question_is_answered_with_its_sentences(client, towns, name):
    fields, text = questions()[name].fields, multiplex_of(towns.network()).text
    values = {own.name: FILLED[own.name] for own in fields if own.required and own.kind != "codebook"}
    values |= MORE.get(name, {})
    for part in next((own.choices for own in fields if own.name == "part"), [None]):
        response = client.get(f"ask/{name}", params=values | {"part": part})
        assert response.ok or (part and response.status_code == 400), response.text  # a part may need other fields
        answer = response.json()
        for citation in answer.get("quotes", []):
            quotes = [row[answer["columns"].index(citation["quote"])] for row in answer["rows"]]
            for quote, sentence in zip(quotes, citation["sentences"], strict=True):
                assert quote is None or quote.split()[0].strip("«»") in text.sentences[sentence]


def test_an_answer_is_the_librarys(client, towns):
    expected = towns.network().neighbors("town03", limit=3, among=["place=coast"])
    values = {"name": "town03", "limit": 3, "among": "place=coast"}
    rows = client.rows("ask/neighbors", **values)
    assert [row["neighbor"] for row in rows] == expected.neighbor.tolist()
    assert [row["similarity"] for row in rows] == pytest.approx(expected.similarity.tolist())
    saved = pd.read_csv(io.BytesIO(client.get("ask/neighbors.csv", params=values).content))
    assert saved.reasons.tolist() == expected.reasons.tolist()


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("ask/neighbors?name=town0", 404, "Nearest: town"),
        ("ask/neighbors", 400, "Fill in “name”"),
        ("ask/neighbors?name=town00&limit=few", 400, "whole number"),
        ("ask/code?out=a.csv", 404, "no field 'out'"),
        ("ask/report", 404, "no question"),
        ("pdf-page?sentence=-1", 404, "no sentence"),
        ("pdf-page?sentence=200", 404, "no PDF"),
        ("part/document/99", 404, "no part"),
    ],
)
def test_a_wrong_request_is_told_why(client, path, status, words):
    response = client.get(path)
    assert (response.status_code, words in response.json()["error"]) == (status, True), response.text


def test_asking_for_other_clusters_changes_no_later_answer(client):
    before = client.rows("ask/documents")
    assert len({row["cluster"] for row in client.rows("ask/clusters", k=7)}) == 7
    assert client.rows("ask/documents") == before


def test_a_pdf_page_marks_the_sentence_while_its_file_is_the_same(client, towns):
    [sentence] = client.read("ask/evidence", words="mangroves")["quotes"][0]["sentences"]
    shown, path = client.read("pdf-page", sentence=sentence), towns.folder.parent / "plans" / "town00.pdf"
    assert base64.b64decode(shown["image"].partition(",")[2]).startswith(b"\x89PNG")
    with pymupdf.open(path) as document:
        page = document[shown["page"] - 1]
        boxes = [pymupdf.Rect(mark) * pymupdf.Matrix(page.rect.width, page.rect.height) for mark in shown["marks"]]
        middles = [
            (word[4], pymupdf.Point(word[0] + word[2], word[1] + word[3]) / 2) for word in page.get_text("words")
        ]
    assert " ".join(word for word, middle in middles if any(middle in box for box in boxes)) == MANGROVES

    data = path.read_bytes()
    path.write_bytes(data + b"\n")
    assert "has changed since" in client.get("pdf-page", params={"sentence": sentence}).json()["error"]
    path.unlink()
    assert "no longer where" in client.get("pdf-page", params={"sentence": sentence}).json()["error"]
    path.write_bytes(data)


def test_verdicts_and_terms_change_the_matrix_and_the_workbook(client, towns):
    def count():
        matrix = client.read("codebook")
        assert [topic["name"] for topic in matrix["topics"]] == ["Reefs", "Waste"]
        return matrix["stated"][0][1]

    before, edition = count(), client.read("status")["edition"]
    sentences = client.read("codebook/sentences", topic="Waste", document="town00")["quotes"][0]["sentences"]
    assert before == len(sentences) > 2
    client.send_json("codebook/verdict", topic="Waste", sentence=sentences[0], verdict="reject")
    assert count() == before - 1
    assert len(towns.query("verdicts")) == 1
    book = openpyxl.load_workbook(io.BytesIO(client.get("download/codebook").content))
    assert [cell.value for cell in book["counts"][2]] == ["town00", 12, before - 1]
    client.send_json("codebook/verdict", topic="Waste", sentence=sentences[0], verdict="undo")
    client.send_json("codebook/topic", name="Waste", terms="landfill, compost, mangrove*")
    assert count() == before + 1
    assert client.read("status")["edition"] == edition  # so the page need not be loaded again


def test_a_workbook_is_sent_back_with_verdicts(client, towns):
    book = openpyxl.load_workbook(io.BytesIO(client.get("download/codebook").content))
    sheet = book["sentences"]
    verdict = sheet.cell(2, [cell.value for cell in sheet[1]].index("verdict") + 1)

    def sent(value):
        verdict.value = value
        book.save(saved := io.BytesIO())
        return client.post("codebook/verdicts", params={"name": "mine.xlsx"}, data=saved.getvalue()).json()

    assert sent("perhaps")["error"].startswith("In mine.xlsx, the verdict")
    assert sent("reject")["judged"] == len(towns.query("verdicts")) == 1
    cells = dict(zip([cell.value for cell in sheet[1]], [cell.value for cell in sheet[2]], strict=True))
    towns.reject(cells["topic"], cells["sentence_id"], undo=True)


def test_a_term_in_quotation_marks_keeps_its_comma():
    [topic] = edited("MRV", '"monitoring, reporting"\r\naudit, review\n', '"peer, review"', "")
    assert (topic.terms, topic.exclusions) == (("audit", "review", "monitoring, reporting"), ("peer, review",))


def test_a_theme_becomes_a_topic_that_can_be_deleted(client):
    theme = client.rows("ask/themes")[0]["theme"]
    assert client.send_json("codebook/theme", theme=theme) == {"topics": [theme]}
    assert client.delete("codebook/topic", params={"topic": theme}).ok
    assert len(client.read("codebook")["topics"]) == 2


def test_merged_themes_show_in_the_page_and_in_answers(client):
    found = client.read("part/corpus")["themes"]["names"]
    assert client.send_json("themes/merge", themes=found[:2], name=" Both  of them ") == {"theme": "Both of them"}
    assert client.read("part/corpus")["themes"]["names"] == ["Both of them", *found[2:]]
    assert client.rows("ask/themes")[0]["theme"] == "Both of them"
    assert client.send_json("themes/reset", theme="Both of them") == {"theme": found[0]}
    assert client.read("part/corpus")["themes"]["names"] == found


def test_the_console_only_reads_until_it_is_switched(client, towns):
    query = "CREATE (n:Remark {text: 'mine'}) RETURN n"
    assert "Allow changes" in client.post("cypher", json={"query": query}).json()["error"]
    assert towns.query("MATCH (n:Remark) RETURN n").empty
    assert client.send_json("cypher", query=query, write=True)["rows"] == [["(:Remark mine)"]]
    assert len(towns.query("MATCH (n:Remark) RETURN n")) == 1


def test_a_node_expands(client):
    query = "MATCH (d:Document {name: 'town00'}) RETURN d, 0.0 / 0.0 AS odd, date('2020-01-02') AS day"
    result = client.send_json("cypher", query=query)
    assert result["rows"] == [["(:Document town00)", None, "2020-01-02"]]
    [node] = result["network"]["nodes"]
    network = client.send_json("cypher", query=query, expanded=[node["id"]])["network"]
    assert {"Document", "File", "Word", "Theme"} <= {own["kind"] for own in network["nodes"]}
    assert all(0 in link["ends"] for link in network["links"])


def test_a_large_result_is_cut_and_says_so(client):
    result = client.send_json("cypher", query="MATCH (a:Sentence), (b:Word) RETURN a, b")
    assert len(result["rows"]) == 1000 and "first 1,000 rows" in result["notes"][0]


def test_a_query_of_the_catalog_gives_its_table_and_its_network(client, towns):
    assert [own["name"] for own in client.read("catalog")] == towns.queries().name.tolist()
    result = client.send_json("cypher", query="word-users", parameters={"word": "landfills"})
    users = {name for name, text in TEXTS.items() if "landfill" in text}
    assert {row[0] for row in result["rows"]} == users
    assert {node["caption"] for node in result["network"]["nodes"]} == {"landfill", *users}


def test_downloads_are_the_librarys_files(client):
    brief = client.get("download/brief", params={"document": "town00"})
    assert brief.headers["Content-Disposition"].endswith("town00-brief.docx")
    assert b"town00" in zipfile.ZipFile(io.BytesIO(brief.content)).read("word/document.xml")
    assert "documents.csv" in zipfile.ZipFile(io.BytesIO(client.get("download/export?format=csv").content)).namelist()
    assert b'content="MUNCoDA ' in client.get("download/report").content


def test_a_report_can_be_had_without_quotes_and_a_study_as_its_file(client):
    sizes = [len(client.get("download/report", params={"quotes": own}).content) for own in ("false", "true")]
    assert sizes[0] < sizes[1]
    study = client.get("download/export?format=study")
    assert study.headers["Content-Disposition"].endswith("study.toml") and "town00.pdf" in study.text


def test_every_figure_has_a_form_and_is_drawn(client):
    assert [kind["name"] for kind in client.read("figures") if kind["summary"]] == list(FIGURES)
    for kind, values in {"map": {"color_by": "place"}, "network": {"layer": "town00"}, "codebook": {}}.items():
        drawn = client.get(f"figures/{kind}.svg", params=values).text
        assert "<svg" in drawn and "town00" in drawn
    assert client.get("figures/topics.pdf?words=landfill").content.startswith(b"%PDF")
    for path in ("figures/map.exe", "figures/pie.svg", "figures/topics.svg?topics=a.txt"):
        assert client.get(path).status_code == 404


def test_word_similarity_is_cut_to_the_strongest_words(client, towns):
    rows = pd.DataFrame(client.rows("ask/word_similarity", layer="town00", limit=4)).set_index("stem")
    whole = towns.network().word_similarity("town00")
    assert rows.shape == (4, 4)
    assert rows.to_numpy() == pytest.approx(whole.loc[rows.index, rows.columns].to_numpy())


def test_another_commands_change_is_never_hidden(client, towns, server):
    edition = {"Muncoda-Edition": client.read("status")["edition"]}
    with Workspace(towns.folder, **vars(server.address())) as other:
        other.remove("town15")
        assert len(client.rows("ask/documents")) == 15
        assert client.get("part/document/0", headers=edition).status_code == 409

        other.query("MATCH (c:Corpus) SET c.state = 'loading', c.resume = 'muncoda load'", write=True)
        assert client.read("status")["state"] == "blocked"
        for response in (client.get("part/corpus"), client.post("cypher", json={"query": "RETURN 1"})):
            assert response.status_code == 409 and "half written" in response.json()["error"]
    assert client.change()["failure"] is None
    assert client.read("status")["state"] == "ready"
