import datetime
import io

import numpy as np
import pandas as pd
import pytest

from muncoda.report import spreadsheets

TABLE = pd.DataFrame(
    {
        'a "name", quoted': ["plain", 'say "so"', "a,b", "two\nlines", "", None],
        "float": [0.1 + 0.2, -0.0, 0.0, np.nan, 1e-5, np.inf],
        "single": np.array([0.1, 0.1, np.nan, 1e20, 3, 4], np.float32),
        "whole": [1, -2, 3, 1, 2**62, 0],
        "some": pd.array([1, None, 3, 1, 5, 6], "Int64"),
        "flag": [True, False] * 3,
        "maybe": pd.array([True, None, False] * 2, "boolean"),
        "day": pd.to_datetime(["2020-01-02", None] * 3),
        "time": pd.to_datetime(["2020-01-02 03:04", "2021-01-01 00:00"] * 3),
        "mixed": [1, True, 1.0, "one, two", datetime.date(2020, 1, 2), None],
        "kind": pd.Categorical(["x", "y", None] * 2),
    }
)


@pytest.mark.parametrize("table", [TABLE, TABLE[:0], TABLE.iloc[:, :1], TABLE[["float"]]])
def test_a_csv_file_is_what_pandas_would_write(table, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_ROWS_AT_ONCE", 4)
    spreadsheets.write_csv(table, stream := io.StringIO())
    assert stream.getvalue() == table.to_csv(index=False, lineterminator="\n")
