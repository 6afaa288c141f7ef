"""Stored metadata follows its tables, and leaves the analyst's values alone."""

import datetime

import pandas as pd
import pytest

from muncoda.errors import ConflictError, InputError
from tests.samples import write_folder
from tests.study.graphs import TINY, dump, edit, empty, names, one

TABLE = "file,region,year\na,North,2020\nb,South,2021\nc,,2022\n"


@pytest.fixture
def plans(tmp_path):
    return write_folder(tmp_path / "plans", TINY)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "plans.csv").write_text(TABLE)
    return tmp_path / "plans.csv"


def values(workspace, column, label="Document"):
    return one(workspace, f"MATCH (n:{label}) WITH n ORDER BY n.name RETURN collect(coalesce(n[$c], '-'))", c=column)


@pytest.mark.parametrize(
    "edited",
    ["file,region,year\na,,\nb,South,2021\n", "file,region\na,\nb,East\nc,West\n", "file,region,year\na,,1\nb,,2\n"],
    ids=["rows", "deleted column", "emptied column"],
)
def test_an_edited_table_gives_the_graph_of_a_fresh_load(workspace, plans, table, edited):
    table.write_text(edited)
    workspace.load(plans, metadata=table)
    wanted = dump(workspace)
    for again in (lambda: workspace.load(metadata=table), lambda: workspace.load(plans), workspace.load):
        empty(workspace)
        table.write_text(TABLE)
        workspace.load(plans, metadata=table)
        table.write_text(edited)
        again()
        assert dump(workspace) == wanted


def test_a_new_version_takes_values_away_and_a_correction_does_not(workspace, plans, table, tmp_path):
    workspace.load(plans, metadata=table)
    (tmp_path / "fix.csv").write_text("file,year\nb,1999\n")
    workspace.load(metadata=tmp_path / "fix.csv")
    assert values(workspace, "year") == [2020, 1999, 2022]
    table.write_text(TABLE.replace("2022", "2023"))
    workspace.load(plans)
    assert values(workspace, "year") == [2020, 1999, 2023]
    workspace.load(metadata=pd.DataFrame({"file": ["a", "b", "c"], "region": [None, None, None], "kind": "plan"}))
    assert values(workspace, "region") == ["-"] * 3
    workspace.load(metadata=pd.DataFrame({"file": ["a", "b"], "kind": "law"}))
    workspace.load(plans)
    assert (values(workspace, "kind"), values(workspace, "region")) == (["law", "law", "-"], ["-"] * 3)


def test_added_files_get_their_rows_and_a_missing_table_loses_nothing(workspace, plans, table, tmp_path):
    table.write_text(TABLE + "d,East,2024\n")
    workspace.load(plans, metadata=table)
    workspace.add(write_folder(tmp_path / "more", {"d": "Tides flood the harbour."}))
    assert values(workspace, "year") == [2020, 2021, 2022, 2024]
    table.write_text("nothing,fits\nx,y\n")
    with pytest.raises(InputError, match=r"plans\.csv"):
        workspace.load()
    table.unlink()
    workspace.load([plans, tmp_path / "more"])
    assert values(workspace, "year") == [2020, 2021, 2022, 2024]


@pytest.mark.parametrize("label", ["Document", "File"])
def test_a_value_that_the_analyst_set_stays_until_its_cell_disagrees(workspace, plans, table, label):
    workspace.load(plans, metadata=table)
    edit(workspace, f"MATCH (c:{label} {{name: 'c'}}), (a:{label} {{name: 'a'}}) SET c.region = 'Mine', a.year = 1")
    for again in (workspace.load, lambda: workspace.load(plans), lambda: workspace.load(plans, metadata=table)):
        again()
        assert values(workspace, "region", label) == ["North", "South", "Mine"]
        assert values(workspace, "year", label) == [1, 2021, 2022]
    table.write_text(TABLE.replace("c,,", "c,West,"))
    with pytest.raises(ConflictError, match="would overwrite: region\n"):
        workspace.load(plans)
    workspace.load(plans, replace=True)
    assert (values(workspace, "region", label)[2], values(workspace, "year", label)[0]) == ("West", 1)


def test_types_survive_the_record_of_cells(workspace):
    row = {"day": datetime.date(2024, 2, 29), "at": datetime.datetime(2024, 2, 29, 10, 30), "yes": True, "share": 0.5}
    workspace.load(TINY, metadata=pd.DataFrame({"file": list(TINY), **row}))
    before = dump(workspace)
    workspace.load()
    assert dump(workspace) == before
    assert names(workspace.remove("c")) == ["a", "b"]


def test_stored_files_take_no_row_of_another_folder(workspace, plans, table):
    workspace.load(plans)
    table.write_text("file,region\ndrafts/a.txt,North\ndrafts/b.txt,North\nplans/b.txt,South\n")
    workspace.load(metadata=table)
    assert values(workspace, "region") == ["-", "South", "-"]
