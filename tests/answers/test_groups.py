import datetime
import random

import pytest

from muncoda.answers.groups import CIRCULAR_NOTE
from muncoda.errors import NoAnswerError, SettingsError
from tests.answers.networks import network_of, notes, sample, words_of
from tests.samples import TEXTS, plan


def coasts(added, sentences=lambda number: 20, **metadata):
    """Forty plans on one subject."""
    return network_of({f"d{n:02}": plan("coast", n, sentences(n)) + added(n) for n in range(40)}, metadata)


HALVES = ["first"] * 20 + ["second"] * 20


def test_the_subject_explains_the_similarities():
    table = sample().groups("subject", within="year", part="test")
    assert list(table.test) == ["subject within year"]
    assert table.p[0] < 0.02
    assert table.r2[0] > 2 * table.chance_r2[0]


def test_a_pair_of_many_members_counts_and_one_repeated_by_a_single_member_does_not():
    def added(number):
        loud = " ".join(f"Ferry tickets cost {n}." for n in range(60)) * (number == 0)
        return f" {loud}" + " Desalination plants open." * (number < 17)

    table = coasts(added, half=HALVES).groups("half", limit=None, part="pairs")
    row = table.iloc[words_of(table).index(["desalination", "plants"])]
    assert (row.group, row.documents, row.share, row.rest_share) == ("first", 17, 0.85, 0)
    assert row.p < row.q < 0.001
    assert "ferry" not in {*table.word1, *table.word2}


def test_a_group_of_long_documents_has_no_pair_for_that_alone():
    table = coasts(lambda n: "", lambda n: 40 if n < 20 else 6, half=HALVES).groups("half", part="pairs")
    assert table.q.min() > 0.05
    assert "No pair passes the correction" in notes(table)


def test_shuffled_labels_seldom_find_anything():
    columns = {f"c{n}": random.Random(n).sample(HALVES, 40) for n in range(30)}
    network = coasts(lambda n: "", **columns)
    tables = [network.groups(column, limit=3, part="pairs") for column in columns]
    assert sum(table.q.min() <= 0.05 for table in tables) <= 3
    assert sum(network.groups(column, permutations=99, part="test").p[0] <= 0.05 for column in columns) <= 4


@pytest.mark.parametrize("when", [lambda n: 1980 + n, lambda n: datetime.date(1980 + n, 5, 1)])
def test_trends_over_a_year_or_a_date(when):
    network = coasts(
        lambda n: " Hydrogen hubs." if n > 22 else " Coal mines." * (n < 15), at=list(map(when, range(40)))
    )
    rising, falling = (network.groups("at", limit=1, part=part) for part in ("rising", "falling"))
    assert words_of(rising) == [["hydrogen", "hubs"]]
    assert words_of(falling) == [["coal", "mines"]]
    assert list(rising.iloc[0][["early_share", "late_share"]]) == [0, 0.85]
    assert "only trends" in notes(network.groups("at", part="pairs"))


def test_the_test_of_clusters_is_called_circular():
    assert CIRCULAR_NOTE in sample(clusters=3).groups("cluster").attrs["notes"]


def test_groups_of_clusters_are_those_just_asked_for():
    network = network_of(TEXTS)
    for k in (2, 3):
        sizes = network.clusters(k).cluster.value_counts()
        table = network.groups("cluster", part="pairs")
        assert dict(zip(table.group, table.group_documents, strict=True)) == {str(c): n for c, n in sizes.items()}


def test_what_cannot_be_said_is_said():
    columns = {"same": ["x"] * 12, "own": list("abcdefghijkl"), "odd": ["x"] * 5 + ["y"] * 5 + ["z", None]}
    network = network_of(TEXTS, columns | {"few": ["x", "x", "y"] + [None] * 9})
    for column, cause in (("same", "no groups"), ("own", "group of one"), ("few", "too few")):
        with pytest.raises(NoAnswerError, match=cause):
            network.groups(column)
    table = network.groups("odd", within="own", part="test")
    assert table.empty
    assert "never varies" in notes(table)
    assert all(said in notes(network.groups("odd", part="pairs")) for said in ("no rows here: z", "with no odd: land4"))
    with pytest.raises(SettingsError, match="`permutations="):
        network.groups("odd", permutations=0)
