import pytest

from tests.answers.networks import network_of, notes, words_of
from tests.samples import TEXTS


def changed(old, new, part, **settings):
    return network_of({"old": old, "new": new}, **settings).changes("old", "new", None, part=part)


def test_words_and_pairs_come_go_rise_and_fall():
    old = "Coal mines close. " + "Diesel buses run. " * 6 + "Solar farms open. "
    new = "Hydrogen hubs start. " + "Diesel buses run. " + "Solar farms open. " * 6
    expected = {"new": "hydrogen hubs", "dropped": "coal mines", "falling": "diesel buses", "rising": "solar farms"}
    for part, pair in expected.items():
        table = changed(old, new, part, keep_repeats=True)
        assert pair.split() in words_of(table)
        assert pair.split()[:1] in words_of(table)
    solar = table[table.word1 == "solar"].iloc[0]
    assert (solar.old_count, solar.new_count) == (1, 6)
    assert solar.new_rate == pytest.approx(10_000 * 6 / 24)
    assert solar.quote == "Solar farms open."


@pytest.mark.parametrize("part", ["new", "dropped", "rising", "falling", "figures"])
def test_a_text_three_times_as_long_has_not_changed(part):
    table = changed(TEXTS["coast1"], "\n\n".join([TEXTS["coast1"]] * 3), part, keep_repeats=True)
    assert table.empty
    assert notes(table).startswith("No ")
