import csv
import io
from datetime import date, datetime

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muncoda
from muncoda.data.corpus import File, Sentences
from muncoda.errors import InputError, LimitError, SettingsError
from muncoda.loader.reading.metadata import attach
from muncoda.loader.reading.sheets import parse_sheets, read_sheet
from muncoda.loader.reading.values import typed_column
from tests.loader.documents import xlsx
from tests.loader.workbooks import workbook
from tests.shared import CORPORA, needs_shared

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def parse_sheet(data, extension):
    (sheet,) = parse_sheets(data, extension).values()
    return sheet


def files(*paths):
    return [File(path.rpartition(".")[0], path, "", Sentences()) for path in paths]


def attached(paths, pattern=None, **columns):
    found, warnings = attach(files(*paths), pd.DataFrame(columns), pattern)
    return [file.metadata for file in found], warnings


@pytest.mark.parametrize(
    "data",
    [
        b'file,place,n\n001,"Korea, South",NA\n',
        b"\xef\xbb\xbffile ; place ;n\r\n001;Korea, South;NA\r\n;;\r\n",
        b"sep=|\nfile|place|n\n001|Korea, South|NA",
        b"My table;;;\nSource:;me;;\n;;;\n;file;place;n\n;001;Korea, South;NA\n",
        b'Exported,2024\n\nfile,place,n\n001,"Korea, South",NA\n',
        "file\tplace\tn\r001\tKorea, South\tNA\r".encode("utf-16"),
    ],
)
def test_tables_as_spreadsheets_save_them(data):
    assert parse_sheet(data, ".csv") == (["file", "place", "n"], [["001", "Korea, South", "NA"]])


def test_a_workbook_keeps_its_types():
    data = xlsx([["Title"], [], ["file", None, "year", "signed"], ["001", None, 2019, date(2019, 3, 1)]])
    assert parse_sheet(data, ".xlsx") == (["file", "year", "signed"], [["001", 2019, date(2019, 3, 1)]])


def test_a_merged_cell_holds_for_each_of_its_rows():
    data = xlsx([[], [None, "region", "file"], [None, "Asia", "a"], [None, None, "b"]], merged=["B3:B4"])
    assert parse_sheet(data, ".xlsx").rows == [["Asia", "a"], ["Asia", "b"]]


def test_a_header_may_have_a_gap_and_rows_may_be_short():
    assert parse_sheet(b",year\na,1\nb,2\n", ".csv") == (["column_1", "year"], [["a", "1"], ["b", "2"]])
    assert parse_sheet(b"label\treplace by\nfoo\nbar\n", ".txt").rows == [["foo", None], ["bar", None]]


def test_unusable_tables(tmp_path):
    for data, cause in ((b'a,b\n1,"2\n3,4', "never closed"), (b"a,b\n1,2\n1,2,3\n4,5", "Row 3"), (b"\n", "empty")):
        with pytest.raises(InputError, match=cause):
            parse_sheet(data, ".csv")
    with pytest.raises(LimitError, match="ZZ99999"):
        parse_sheet(xlsx([["a", "b"]], ZZ99999="stray"), ".xlsx")
    with pytest.raises(InputError, match=r"absent\.csv"):
        read_sheet(tmp_path / "absent.csv")


@seeded
@given(
    st.lists(
        st.lists(st.text('ab1é ,;"\n', min_size=1).map(lambda text: f"x{text}x"), min_size=3, max_size=3), max_size=5
    ),
    st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([["a", "b", "c"], *rows])
    assert parse_sheet(buffer.getvalue().encode("utf-8-sig"), ".csv") == (["a", "b", "c"], rows)


@seeded
@given(
    st.binary(max_size=60) | st.text(',;\t"\r\n a1=sep\0', max_size=60).map(str.encode),
    st.sampled_from([".csv", ".xlsx"]),
)
def test_any_bytes_give_a_rectangle_or_a_cause(data, extension):
    try:
        header, rows = parse_sheet(data, extension)
    except InputError as error:
        assert str(error)
    else:
        assert all(len(row) == len(set(header)) for row in rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2019", None, "n/a", "#DIV/0!"], [2019, None, None, None]),
        (["3,5", "1.234,25", "2", "(0,5)"], [3.5, 1234.25, 2.0, -0.5]),
        (["1,234,567", "45,000"], [1234567, 45000]),
        (["0.125", "1.234"], [0.125, 1.234]),
        (["004", "276"], ["004", "276"]),
        (["NA", "DE", "NO"], ["NA", "DE", "NO"]),
        (["Yes", "no"], [True, False]),
        (["9" * 20, "1"], ["9" * 20, "1"]),
        (["25/03/2019", "01/02/2020"], [date(2019, 3, 25), date(2020, 2, 1)]),
        (["March 5, 2019", "2020-02-01", date(2021, 1, 1)], [date(2019, 3, 5), date(2020, 2, 1), date(2021, 1, 1)]),
        (["2019-03-05T12:00+02:00", "2020-02-01"], [datetime(2019, 3, 5, 10), datetime(2020, 2, 1)]),
    ],
)
def test_a_column_has_one_type(cells, values):
    typed, warnings = typed_column("c", cells)
    assert ([repr(value) for value in typed], warnings) == ([repr(value) for value in values], [])


@pytest.mark.parametrize("cells", [["01/02/2024", "03/04/2024"], ["1.234", "12"], ["about 3", "1", "2"]])
def test_nothing_is_guessed_in_silence(cells):
    typed, (warning,) = typed_column("c", cells)
    assert typed == cells and cells[0] in warning


@seeded
@given(
    st.lists(
        st.text("0129.,-/: e+T()", max_size=12) | st.integers() | st.floats(allow_nan=False) | st.dates(), max_size=4
    )
)
def test_any_column_can_be_stored(cells):
    values = [value for value in typed_column("c", cells)[0] if value is not None]
    assert len({type(value) for value in values}) <= 1
    assert all(abs(value) < 2**63 for value in values if isinstance(value, int))


@pytest.mark.parametrize(
    "key", ["sub/001.txt", "sub/001", "001.txt", "001", 1, "C:\\data\\sub\\001.TXT", "./sub/001.pdf"]
)
def test_a_row_names_its_file_in_any_usual_way(key):
    assert attached(["sub/001.txt"], n=[5], file=[key]) == ([{"n": 5}], [])


def test_a_row_goes_to_the_file_that_it_names_most_exactly():
    metadata, warnings = attached(["a.txt", "old/a.txt"], file=["a.txt", "b.txt"], n=[1, 2])
    assert metadata == [{"n": 1}, {}]
    assert "b.txt" in warnings[0] and "old/a" in warnings[1]


def test_conflicting_rows_are_an_error():
    assert attached(["a.txt"], file=["a.txt", "a.txt"], n=[1, 1])[0] == [{"n": 1}]
    with pytest.raises(InputError, match=r"a\.txt.* n: 1 or 2"):
        attached(["a.txt"], file=["a.txt", "a.txt"], n=[1, 2])


def test_a_pattern_gives_many_files_one_row():
    paths, table = ["NA_2015.pdf", "x/NA_2020.pdf"], {"country": ["Namibia"], "iso": ["NA"]}
    assert attached(paths, "^([A-Z]+)_", **table) == ([{"country": "Namibia", "iso": "NA"}] * 2, [])
    with pytest.raises(InputError, match="`name_pattern="):
        attached(paths, **table)
    with pytest.raises(SettingsError, match="regular expression"):
        attached(paths, "(", **table)


@needs_shared
def test_countries_onto_the_climate_plans():
    plans = files(*sorted(path.name for path in (CORPORA / "climate-pdf").iterdir()))
    found, _ = attach(plans, CORPORA / "countries.csv", "^[A-Z]{3}")
    assert all(file.metadata["iso3"] == file.name[:3] for file in found if not file.name.startswith("EU"))
    assert (found[0].metadata["country"], found[0].metadata["ldc"]) == ("Afghanistan", 1)


NUMBERED = ["1.txt", "2.txt", "3.txt"]
PARTIES = ["Green", "Red", "Blue"]


@pytest.mark.parametrize(
    "columns",
    [
        {"id": [1, 2, 3], "filename": ["3.txt", "1.txt", "2.txt"]},
        {"id": [1, 2, 3], "speech": ["3.txt", "1.txt", "2.txt"]},
        {"doc_id": [1, 2, 3], "File name": [3, 1, 2]},
        {"Unnamed: 0": [1, 2, 3], "speech": [3, 1, 2]},
        {"rank": [2, 3, 1], "id": [3, 1, 2]},
    ],
)
def test_the_column_that_plainly_names_files_is_the_key(columns):
    for order in (columns, dict(reversed(columns.items()))):
        assert [own["party"] for own in attached(NUMBERED, **order, party=PARTIES)[0]] == ["Red", "Blue", "Green"]


def test_a_row_number_does_not_win_by_fitting_more_files(tmp_path):
    (tmp_path / "m.csv").write_text(",filename,party\n1,3.txt,Green\n2,one.txt,Red\n3,two.txt,Blue\n")
    found, _ = attach(files(*NUMBERED), tmp_path / "m.csv")
    assert [file.metadata.get("party") for file in found] == [None, None, "Green"]
    with pytest.raises(InputError, match="may only number the rows"):
        attached(NUMBERED, id=[1, 2, 3], filename=["a.txt", "b.txt", "c.txt"])


def test_columns_that_fit_and_disagree_need_a_key():
    table = pd.DataFrame({"id": [1, 2, 3], "speech": [3, 1, 2], "party": PARTIES})
    with pytest.raises(InputError, match=r"id and speech .* `key=`"):
        attach(files(*NUMBERED), table)
    corpus = muncoda.read(dict.fromkeys("123", "Forests store carbon."), metadata=table, key="Speech")
    assert [file.metadata["party"] for file in corpus.files] == ["Red", "Blue", "Green"]
    with pytest.raises(InputError, match="no column 'speach'"):
        attach(files(*NUMBERED), table, key="speach")


def test_a_column_that_names_other_files_is_no_rival():
    metadata, _ = attached(["KEN.txt", "UGA.txt", "TZA.txt"], ally=["UGA", "KEN", "KEN"], iso=["KEN", "UGA", "TZA"])
    assert metadata == [{"ally": "UGA"}, {"ally": "KEN"}, {"ally": "KEN"}]


@pytest.mark.parametrize("above", ["", "plans/", "C:\\plans\\", "/home/plans/"])
def test_a_row_for_another_folder_is_not_this_files(tmp_path, above):
    (tmp_path / "2020").mkdir()
    for name in ("KEN", "UGA", "TZA"):
        (tmp_path / "2020" / f"{name}.txt").write_text("Forests store carbon.")
    paths = [above + path for path in ("2015/KEN.txt", "2015/UGA.txt", "2020/UGA.txt", "2020/TZA.txt")]
    table = pd.DataFrame({"file": paths, "year": [2015, 2015, 2020, 2020]})
    for source in (tmp_path / "2020", list((tmp_path / "2020").iterdir()), tmp_path):
        assert [file.metadata.get("year") for file in muncoda.read(source, metadata=table).files] == [None, 2020, 2020]
    with pytest.raises(InputError, match="in the folder 2020"):
        muncoda.read(tmp_path / "2020", metadata=table[:2])


def test_files_that_were_moved_keep_their_rows(tmp_path):
    (tmp_path / "a.txt").write_text("Forests store carbon.")
    table = pd.DataFrame({"attachment": ["C:\\Zotero\\storage\\ABCD\\a.pdf"], "year": [2015]})
    assert muncoda.read(tmp_path, metadata=table).files[0].metadata == {"year": 2015}


@pytest.mark.parametrize("cells", [["6.1", "6.10", "7"], ["6.9", "6.10"], ["NO", "NA"], ["no", "no"]])
def test_codes_stay_as_they_are_written(cells):
    assert typed_column("c", cells)[0] == cells


def test_amounts_and_answers_are_still_typed():
    assert typed_column("c", ["6.10", "6.25", "7"]) == ([6.1, 6.25, 7.0], [])
    assert typed_column("c", ["1.0", "2.25"]) == ([1.0, 2.25], [])
    assert typed_column("c", ["YES", "NO", "NA"]) == ([True, False, None], [])


def test_metadata_on_later_sheets(tmp_path):
    sheets = {"About": [["column", "meaning"], ["n", "a number"]], "Old": [["file", "n"], ["a", 1]]}
    (tmp_path / "m.xlsx").write_bytes(workbook(sheets | {"New": [["file", "n"], ["b", 2]]}))
    found, (warning,) = attach(files("a.txt", "b.txt"), tmp_path / "m.xlsx")
    assert [file.metadata for file in found] == [{"n": 1}, {"n": 2}] and warning.endswith(": About.")


def test_a_long_cell_is_kept_and_a_wide_table_is_refused():
    assert attached(["a.txt"], file=["a"], note=["x/" * 60_000]) == ([{"note": "x/" * 60_000}], [])
    with pytest.raises(LimitError, match="1,000 columns"):
        parse_sheet((",".join(map(str, range(8000))) + "\n").encode() * 2, ".csv")


@pytest.mark.parametrize("header", ["cluster", "Cluster"])
def test_a_cluster_column_of_the_users_is_the_one_that_is_meant(header):
    subjects = {"a": "Forests store carbon near rivers.", "b": "Buses carry workers to factories."}
    texts = {f"{name}{n}": f"{text} Item{n} counts." for name, text in subjects.items() for n in range(3)}
    table = pd.DataFrame({"file": list(texts), header: ["north", "south"] * 3})
    network = muncoda.build_network(muncoda.read(texts, metadata=table), clusters=2)
    assert network.documents(among="cluster=north")["name"].tolist() == ["a0", "a2", "b1"]
    assert network.documents(among="found_cluster=1")["name"].tolist() == ["a0", "a1", "a2"]
    assert set(network.summary(cluster=1)["document"]) <= {"a0", "a1", "a2"}
    assert network.groups("cluster").attrs["notes"] != network.groups("found_cluster").attrs["notes"]
    for color_by, names in (("cluster", ["north", "south"]), (None, ["1", "2"])):
        legend = network.figure("map", color_by=color_by).legends[0]
        assert [text.get_text() for text in legend.get_texts()] == names
