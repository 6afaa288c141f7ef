import numpy as np
import openpyxl
import pandas as pd
import pytest

import muncoda
from muncoda.data.codebook import Verdict
from muncoda.errors import InputError, NoAnswerError, NotFoundError, SettingsError
from muncoda.runtime.sentence_model import SentenceModel
from tests.answers.coded import REPORTS
from tests.answers.networks import network_of, notes
from tests.loader.pdfs import as_html, typeset
from tests.models import need_model
from tests.samples import plan

BANKS = {"Banks": {"terms": "bank", "exclusions": "river bank"}}


@pytest.fixture
def with_model():
    need_model()
    return network_of(REPORTS)


@pytest.fixture
def without_model(monkeypatch):
    monkeypatch.setenv("MUNCODA_MODEL", "none")
    return network_of(REPORTS)


@pytest.fixture(params=["with_model", "without_model"])
def network(request):
    return request.getfixturevalue(request.param)


def statuses(table):
    return {row.document: row.status for row in table.itertuples() if row.status != "none"}


def test_a_topic_is_stated_by_its_words_and_likely_by_its_meaning(with_model):
    table = with_model.code(["solar power", "cricket"]).set_index(["topic", "document"], drop=False)
    assert len(table) == 8 and statuses(table.loc["cricket"]) == {}
    solar = table.loc["solar power"]
    assert statuses(solar) == {"hill": "stated", "harbour": "likely"}
    assert (solar.sentences["hill"], solar.forms["hill"].lower()) == (2, "solar power")
    assert "panels" in solar.quote["harbour"] and pd.isna(solar.forms["harbour"])
    assert solar.score.nlargest(2).index.tolist() == ["hill", "harbour"] and solar.score.between(0, 1).all()
    assert solar.sentences["valley"] == 0 and pd.isna(solar.quote["valley"])


def test_without_the_model_it_answers_by_words_and_says_so(without_model):
    table = without_model.code(["solar power", "traffic management"])
    assert statuses(table) == {"hill": "stated", "market": "likely"}
    assert "words alone" in notes(table) and "MUNCODA_MODEL=none" in notes(table)


def test_an_exclusion_rules_a_sentence_out(network):
    table = network.code(BANKS)
    assert statuses(table) == {"hill": "stated", "market": "stated"}
    assert table.forms.dropna().tolist() == ["bank", "banks"]
    assert statuses(network.code({"Banks": "bank"}))["harbour"] == "stated"


def test_a_star_stands_for_any_ending_and_a_plus_joins_terms(network):
    table = network.code({"Dirt": ["pollut*"], "Storm damage": ["wind + power line"]}).query("status == 'stated'")
    assert table[["document", "forms"]].values.tolist() == [
        ["hill", "Pollution, polluters"],
        ["valley", "wind, power line"],
    ]


def test_the_parts_agree(network):
    topics = ["solar power", "council", "bank"]
    cells, sentences = network.code(topics), network.code(topics, part="sentences")
    counted = cells[cells.sentences > 0].set_index(["document", "topic"]).sort_index()
    by_cell = sentences.groupby(["document", "topic"])
    assert by_cell.size().tolist() == counted.sentences.tolist()
    assert by_cell.quote.first().tolist() == counted.quote.tolist()
    assert all(row.quote in REPORTS[row.document] for row in sentences.itertuples())
    assert network.code(topics, part="topics").stated.tolist() == [1, 4, 3]
    one = network.code(topics, document="hill", topic="SOLAR", part="sentences")
    assert one.quote.tolist() == sentences.query("document == 'hill' and topic == 'solar power'").quote.tolist()
    with pytest.raises(NotFoundError, match="no topic 'wind'"):
        network.code(topics, topic="wind")


def test_a_quote_has_its_file_and_page(monkeypatch, tmp_path):
    monkeypatch.setenv("MUNCODA_MODEL", "none")
    (tmp_path / "a.pdf").write_bytes(
        typeset(as_html([*plan("land", 1, 300).split("\n\n"), "We shall ban plastic bags."]))
    )
    (tmp_path / "b.txt").write_text(plan("land", 2))
    network = muncoda.build_network(muncoda.read(tmp_path))
    cell = network.code(["plastic bag"]).iloc[0]
    assert (cell.file, cell.page, cell.forms) == ("a.pdf", network.documents().pages[0], "plastic bags")
    assert cell.page > 1


def test_a_topic_does_not_depend_on_the_others_or_on_the_threads(with_model):
    with muncoda.using(jobs=1):
        alone = with_model.code(["solar power"])
    among_others = network_of(REPORTS).code(["fishing", "solar power", "schools"], topic="solar power")
    pd.testing.assert_frame_equal(alone, among_others)


def test_the_model_reads_a_few_sentences_of_each_document_once(with_model, monkeypatch):
    read, embed = [], SentenceModel.embed
    monkeypatch.setattr(SentenceModel, "embed", lambda self, texts: read.extend(texts) or embed(self, texts))
    network = network_of({f"plan{n}": plan("energy", n, 600) for n in range(4)})
    network.code(["solar power"])
    assert len([text for text in read if text.endswith(".")]) < 2400 / 4
    read.clear()
    network.code({"solar power": []}, part="sentences")
    assert read == []


def test_the_goals_find_what_a_text_is_about(with_model):
    texts = {
        "4": "Many pupils leave without learning to read. Their lessons are dull, and few have textbooks.",
        "7": "Villages far from the grid now get electricity from panels on their roofs.",
        "14": "Trawlers have emptied the sea of cod, and the reefs along the coast are dying.",
        "16": "Judges take bribes, and the police arrest the government's critics without charge.",
        "none": "The orchestra played two symphonies, and the violinist bowed to the audience.",
    }
    table = network_of(texts).code("sdg")
    best = table.loc[table.groupby("document").score.idxmax()].set_index("document")
    assert statuses(table[table.document == "none"]) == {}
    assert all(best.topic[goal].startswith(f"SDG {goal} ") and best.status[goal] != "none" for goal in list(texts)[:4])


def test_verdicts_outrank_terms_and_the_model(network):
    found = network.code(["solar power", "choir"], part="sentences")
    choir = found[found.topic == "choir"].sentence_id.iloc[0]
    verdicts = [Verdict("Solar Power", own, False) for own in found[found.topic == "solar power"].sentence_id]
    verdicts.append(Verdict("solar power", choir, True))
    table = network.code(["solar power"], verdicts=verdicts).set_index("document", drop=False)
    assert statuses(table) == {"valley": "stated"}
    assert (table.score["valley"], table.verdict["valley"], table.sentences["hill"]) == (1, "accepted", 0)
    assert table.score["hill"] < network.code(["solar power"]).set_index("document").score["hill"]
    listed = network.code(["solar power"], verdicts=verdicts, document="hill", part="sentences")
    assert listed.verdict.tolist() == ["rejected"] * 2 and set(listed.status) == {"none"}


def test_a_verdict_outlasts_other_settings_and_edits_around_its_sentence(without_model):
    reviewed = without_model.code(BANKS, part="sentences").assign(verdict=["Reject", None])
    edited = {"aaa": "A new report on tea.", **REPORTS, "hill": "A preface was added. " + REPORTS["hill"]}
    assert statuses(network_of(edited, stemmer="porter").code(BANKS, verdicts=reviewed)) == {"market": "stated"}
    del edited["hill"]
    assert "no document has now: 1" in notes(network_of(edited).code(BANKS, verdicts=reviewed))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"verdict": "maybe"}, "Write accept or reject"), ({"verdict": "yes", "sentence_id": 7}, "lacks its topic or")],
)
def test_an_unclear_verdict_is_refused(without_model, change, message):
    with pytest.raises(InputError, match=message):
        without_model.code(BANKS, verdicts=without_model.code(BANKS, part="sentences").assign(**change))


def test_the_files_hold_the_same_coding_and_the_workbook_takes_verdicts(network, tmp_path):
    topics = {"=Banks": BANKS["Banks"], "document": ["solar power"]}
    table = network.code(topics, out=[tmp_path / "c.xlsx", tmp_path / "c.csv"])
    assert pd.read_csv(tmp_path / "c.csv").status.tolist() == table.status.tolist()
    book = openpyxl.load_workbook(tmp_path / "c.xlsx")
    header, *rows = book["status"].values
    assert header == ("document", "=Banks", "document") and book["status"]["B1"].data_type == "s"
    assert [cell for row in rows for cell in row[1:]] == table.status.tolist()
    assert book["quotes"]["B3"].value == "stated: “The bank refused a loan for the new school.”"
    header, *rows = book["sentences"].rows
    for row in rows:
        if row[0].value == "hill":
            row[[cell.value for cell in header].index("verdict")].value = "reject"
    book.save(tmp_path / "c.xlsx")
    assert "hill" not in statuses(network.code(topics, verdicts=tmp_path / "c.xlsx"))
    with pytest.raises(InputError, match="left as it is"):
        network.code(topics, out=tmp_path / "c.xlsx")
    with pytest.raises(SettingsError, match=r"End its name in \.xlsx"):
        network.code(topics, out=tmp_path / "c.doc")


def test_the_heat_maps_colours_follow_its_numbers(with_model):
    topics = ["solar power", "council", "bank"]
    axes = with_model.figure("codebook", topics=topics).axes[0]
    image, names = axes.images[0], [label.get_text() for label in axes.get_yticklabels()]
    cells = with_model.code(topics).set_index(["document", "topic"])
    darkness = {}
    for text in axes.texts:
        column, row = map(int, text.get_position())
        cell = cells.loc[names[row], topics[column]]
        assert text.get_text() == (f"({cell.sentences})" if cell.status == "likely" else str(cell.sentences))
        darkness[cell.sentences] = -sum(image.to_rgba(image.get_array())[row, column])
    assert len(darkness) > 2 and sorted(darkness, key=darkness.get) == sorted(darkness)


def test_what_cannot_be_said_is_said(network):
    with pytest.raises(InputError, match="empty"):
        network.code([])
    with pytest.raises(NoAnswerError, match="only small words"):
        network.code(["of the"])
    table = network.code({"The rest": ["of the", "and"], "Rivers": ["river", "the"], "pêche côtière": [], "水": []})
    assert statuses(table) == {"harbour": "stated"} and np.isnan(table[table.topic == "The rest"].score).all()
    assert "Nothing can be said of 'The rest'" in notes(table) and "are not sought: 'the'" in notes(table)
    assert "any word of 'pêche côtière', '水'" in notes(table) and "language" in notes(table)


def test_two_very_short_documents(network):
    table = network_of({"a": "Solar power works.", "b": "Cats sleep."}).code(["solar power"])
    assert statuses(table) == {"a": "stated"} and "very short: a, b" in notes(table)


def test_documents_in_another_language_are_coded_by_words():
    texts = {"a": "Les forêts protègent les sols du pays.", "b": "Le marché ouvre le matin dans la ville."}
    french = network_of(texts, language="french")
    table = french.code(["forêt"])
    assert statuses(table) == {"a": "stated"} and "English only" in notes(table)
    assert "translate" in notes(french.code("sdg"))
