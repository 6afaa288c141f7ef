import pytest

from tests.answers.networks import network_of, notes, part, words_of
from tests.samples import TEXTS


def changed(old, new, limit=None, **settings):
    return network_of({"old": old, "new": new}, **settings).changes("old", "new", limit)


def test_words_and_pairs_come_go_rise_and_fall():
    old = "Coal mines close. " + "Diesel buses run. " * 6 + "Solar farms open. "
    new = "Hydrogen hubs start. " + "Diesel buses run. " + "Solar farms open. " * 6
    table = changed(old, new, keep_repeats=True)
    expected = {"new": "hydrogen hubs", "dropped": "coal mines", "rising": "solar farms", "falling": "diesel buses"}
    for name, pair in expected.items():
        assert pair.split() in words_of(part(table, name))
        assert pair.split()[:1] in words_of(part(table, name))
    solar = table[table.word1 == "solar"].iloc[0]
    assert (solar.old_count, solar.new_count) == (1, 6)
    assert solar.new_rate == pytest.approx(10_000 * 6 / 24)
    assert solar.new_quote == "Solar farms open."


def test_a_text_three_times_as_long_has_not_changed():
    table = changed(TEXTS["coast1"], "\n\n".join([TEXTS["coast1"]] * 3), keep_repeats=True)
    assert table.empty
    assert "No word, pair or figure changed" in notes(table)


@pytest.mark.parametrize(
    ("old", "new", "figures"),
    [
        ("We will cut national emissions by 30% by 2030.", "We will cut national emissions 45% by 2030.", ("30", "45")),
        (
            "The forest fund holds 5 million dollars.",
            "The forest fund holds 5 billion dollars.",
            ("5 million", "5 billion"),
        ),
        ("The plan builds three new solar farms.", "The plan builds seven new solar farms.", ("three", "seven")),
        ("Warming must stay below 2°C this century.", "Warming must stay below 1.5°C this century.", ("2", "1.5")),
        ("The forest fund holds 1,000 dollars.", "The forest fund holds 1000 dollars.", None),
        ("Table 3 lists forest funds for 2030.", "Table 4 lists forest funds for 2030.", None),
        ("The forest fund holds 5 dollars.", "Our harbour serves 7 large ships.", None),
    ],
)
def test_changed_figures(old, new, figures):
    table = changed(f"Reefs shelter fish. {old}", f"{new} Reefs shelter fish.", part="figures")
    found = list(zip(table.old_figures, table.new_figures, table.old_quote, table.new_quote, strict=True))
    assert found == ([(*figures, old, new)] if figures else [])


def test_sentences_with_the_same_words_are_matched_by_their_figures():
    line = "By {} national emissions fall {}%."
    old, new = [(2030, 20), (2040, 50)], [(2040, 60), (2030, 25)]
    table = changed(*(" ".join(line.format(*row) for row in rows) for rows in (old, new)), part="figures")
    assert set(zip(table.old_figures, table.new_figures, strict=True)) == {("20", "25"), ("50", "60")}
