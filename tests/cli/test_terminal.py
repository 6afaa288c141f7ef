"""Tables as the terminal shows them."""

from muncoda.answers.shared.frames import frame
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
