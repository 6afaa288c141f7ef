"""Tables as the terminal shows them."""

import click
from hypothesis import given, settings
from hypothesis import strategies as st

from muncoda.answers.shared.frames import frame
from muncoda.cli.layout import laid_out, wrapped
from muncoda.cli.terminal import show

SHORT = "Warning: Kenya is much shorter."


def test_a_row_keeps_its_own_warning_and_the_notes_say_the_common_one_once(capsys):
    rows = [{"theme": "waste", "warning": f"Kenya has a related term. {SHORT}"}, {"theme": "reefs", "warning": SHORT}]
    show(frame(rows, "theme warning", [SHORT]))
    out, err = capsys.readouterr()
    assert out.splitlines()[1:] == ["waste  Kenya has a related term.", "reefs"]
    assert err.strip() == SHORT


def test_no_column_is_shown_for_warnings_that_the_notes_have(capsys):
    show(frame([{"theme": "reefs", "warning": SHORT}], "theme warning", [SHORT]))
    assert capsys.readouterr().out.split() == ["theme", "reefs"]


WORDS = ["a", "sea", "levels", "long-term", "co-", "-", "so--far", "x" * 17, "森林", "", "\xa0"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=14), st.integers(10, 24))
def test_lines_keep_all_the_text_and_fit(words, width):
    lines = wrapped(" ".join(words), width)
    assert "".join("".join(lines).split()) == "".join("".join(words).split())
    assert all(line.startswith("    ") and len(line) <= width for line in lines)


def test_lines_are_filled_with_whole_words():
    assert wrapped("long-term sea levels rise " + "x" * 14, 17) == [
        f"    {line}" for line in ("long-term sea", "levels rise", "x" * 13, "x")
    ]


def test_wide_characters_count_twice_and_long_text_goes_below_its_row():
    cells = {"word": ["森林", "reefs"], "n": ["5", "12"], "quote": ["森" * 23, ""]}
    assert click.unstyle(laid_out(cells, {"n"}, 80)).splitlines()[1:] == ["森林    5  " + "森" * 23, "reefs  12"]
    assert click.unstyle(laid_out(cells, {"n"}, 50)).splitlines()[1:] == ["森林    5", "    " + "森" * 23, "reefs  12"]
