"""Tables with a document in each row. The texts are model-written."""

import csv
import io
import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muncoda
from muncoda.errors import InputError, LimitError
from muncoda.loader.layers import pairs
from muncoda.loader.reading.sheets import text_sheet
from muncoda.runtime import limits
from tests.loader.workbooks import workbook


@pytest.fixture
def read(tmp_path):
    def read(name, data, **options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return muncoda.read(tmp_path / name, jobs=1, **options)

    return read


def texts(corpus):
    return [" ".join(file.sentences.text) for file in corpus.files]


@pytest.mark.parametrize("header", ["text", "My survey\n\nText"])
@pytest.mark.parametrize(
    "answers",
    [
        ["Buses are late.", "The park is clean; the pond is not."],
        ["Buses are late; trams are full", "Parks are clean; roads are bad"],
        ["Buses, trams and ferries", "Parks, ponds and paths", "Rain | snow"],
        ['"Late" is no word for it', "Fares are high", 'They said "soon"'],
    ],
)
def test_a_header_of_one_cell_means_one_column(read, header, answers):
    corpus = read("t.csv", "\n".join([header, *answers]))
    assert texts(corpus) == answers and not any(file.metadata for file in corpus.files)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.text('ab ,;|\t"\n', min_size=1).map(lambda text: f"x{text}x"), min_size=1, max_size=5))
def test_one_column_is_read_back_as_it_was_written(cells):
    csv.writer(buffer := io.StringIO()).writerows([cell] for cell in ["text", *cells])
    assert text_sheet(buffer.getvalue(), "text") == (["text"], [[cell] for cell in cells])


def test_one_column_is_named_when_it_is_not_called_text(read):
    with pytest.raises(InputError, match=r": answer\.$"):
        read("t.csv", "answer\nBuses are late; trams are full.\nParks are clean; roads are bad.\n")


@pytest.mark.parametrize("last", ["Ferries cost too much", 'The screen is 12"', '"Ferries cost too much'])
@pytest.mark.parametrize("row", ["{n}\t{text}", "{text}\t{n}", "{n}\t{text}\t{n}"])
def test_a_stray_quotation_mark_merges_no_rows_of_a_tsv(read, row, last):
    answers = ['"Buses are late', "Trams are full", last]
    lines = [row.format(n=n, text=text) for n, text in enumerate(["text", *answers])]
    assert texts(read("t.tsv", "\n".join(lines))) == answers


def test_a_tsv_may_have_both_stray_marks_and_quoted_cells(read):
    data = 'n\ttext\n1\t"Buses are late.\nTrams are ""full""."\n2\t"Fares are high\n3\tParks are clean\n'
    assert texts(read("t.tsv", data)) == ['Buses are late. Trams are "full".', '"Fares are high', "Parks are clean"]


def test_an_open_quotation_mark_in_a_csv_is_refused_with_its_line(read):
    with pytest.raises(InputError, match="line 3 is never closed"):
        read("t.csv", 'n,text\n1,Parks\n2,"Buses are late\n3,Trams\n4,"Fares, too"\n')


def test_every_sheet_with_the_text_column_is_read(read):
    notes = [["column", "meaning"], ["answer", "What was said"]]
    sheets = {"Notes": notes, "May": [["answer", "n"], ["Buses.", 1]], "June": [["Answer"], ["Trams."]]}
    corpus = read("t.xlsx", workbook(sheets), text_column="answer")
    assert [(file.name, file.metadata) for file in corpus.files] == [
        ("t/1", {"sheet": "May", "n": 1}),
        ("t/June/1", {"sheet": "June"}),
    ]
    assert corpus.warnings[0].endswith("no column answer: Notes.")


QUALTRICS = "StartDate,Duration (in seconds),Q1\nStart Date,Duration (in seconds),What should change?\n"
CODES = '"{""ImportId"":""startDate""}","{""ImportId"":""duration""}","{""ImportId"":""QID1_TEXT""}"\n'


@pytest.mark.parametrize("header", [QUALTRICS + CODES, QUALTRICS])
def test_the_header_rows_of_qualtrics(read, header):
    (file,) = read("t.csv", header + "2024-03-01 09:00:00,40,Later buses.\n", text_column="Q1").files
    assert file.metadata == {"StartDate": datetime(2024, 3, 1, 9), "Duration (in seconds)": 40}


def test_the_header_rows_of_surveymonkey(read):
    data = "Respondent ID,Why?,Which?,,,,\n,Open-Ended Response,Bus,Tram,Boat,Car,Bike\n"
    data += "7,It is late.,a,b,c,d,e\n8,It is full.,a,b,c,d,e\n"
    corpus = read("t.csv", data, text_column="Why?")
    assert texts(corpus) == ["It is late.", "It is full."] and corpus.files[0].metadata["Tram"] == "b"


@pytest.mark.parametrize("separator", "\t,;")
def test_a_text_file_with_the_text_column_is_a_table(read, tmp_path, separator):
    (tmp_path / "essay.txt").write_text("Answer\n\nThey ask, answer, and leave.\n")
    data = "n|answer\n1|Buses are late.\n2|Trams are full.\n".replace("|", separator).encode("utf-16")
    assert texts(read("t.txt", data, text_column="answer")) == ["Buses are late.", "Trams are full."]
    assert [file.name for file in muncoda.read(tmp_path, text_column="answer").files] == ["essay", "t/1", "t/2"]
    assert "No file is a table with the column anser" in read("t.txt", data, text_column="anser").warnings[0]


def test_rows_with_keys_of_their_own_meet_the_limit_on_columns(read):
    with pytest.raises(LimitError, match="1,000 columns"):
        read("t.jsonl", "\n".join(json.dumps({"text": "Buses.", f"key{n}": 1}) for n in range(3000)))


def test_a_name_past_the_limit_is_refused(read):
    corpus = read("t.csv", f"who,text\n{'x' * 9000},Buses are late.\nb,Trams are full.\n", name_column="who")
    with pytest.raises(LimitError, match="9,000 characters"):
        muncoda.build_network(corpus)


def test_distinct_pairs_past_the_limit_are_refused(monkeypatch):
    corpus = muncoda.read({"a": "Forests store carbon. Carbon fills forests.", "b": "Soils store carbon."})
    monkeypatch.setattr(limits, "DISTINCT_PAIRS", 7)
    assert len(muncoda.build_network(corpus).pairs()) == 8
    monkeypatch.setattr(limits, "DISTINCT_PAIRS", 6)
    with pytest.raises(LimitError, match="6 distinct word pairs"):
        muncoda.build_network(corpus)
    monkeypatch.undo()
    monkeypatch.setattr(pairs, "process_memory", lambda: 1000)
    with pytest.raises(LimitError, match="GB of memory"):
        muncoda.build_network(corpus)


def test_ticked_options_are_no_header(read):
    corpus = read("t.csv", "id,text,Bus,Tram\n1,It is late.,Bus,Tram\n2,It is full.,Bus,\n")
    assert texts(corpus) == ["It is late.", "It is full."]
