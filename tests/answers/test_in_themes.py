"""Answers speak in themes, with word pairs and quotes as the evidence."""

from tests.answers.networks import network_of, notes
from tests.answers.towns import COASTAL, INLAND, SUBJECTS, TEXTS, subject_of, towns


def subjects(themes):
    return set(map(subject_of, themes))


def test_neighbours_are_alike_because_of_the_themes_that_both_have():
    table = towns().neighbors("town02", 3)
    assert set(table.neighbor) <= set(list(TEXTS)[:8])
    for row in table.itertuples():
        assert subjects(row.reasons.split("; ")[:3]) == set(COASTAL)
        assert " + " in row.pairs


def test_each_shared_theme_has_pairs_and_quotes_of_that_theme_from_both_sides():
    table = towns().compare("town01", "town03")
    assert subjects(table.theme) == {*COASTAL, "drinking water", "solid waste"}
    for row in table.itertuples():
        subject = subject_of(row.theme)
        assert row.quote1 in TEXTS["town01"] and subject in row.quote1
        assert row.quote2 in TEXTS["town03"] and subject in row.quote2
        for pair in row.pairs.split(", "):
            assert set(pair.split(" + ")) <= {*subject.split(), *SUBJECTS[subject].split()}
            assert {"town01", "town03"} <= set(towns().evidence(*pair.split(" + ")).document)


def test_unlike_documents_share_only_what_both_have_and_differ_in_emphasis():
    assert subjects(towns().compare("town02", "town10").theme) == {"drinking water"}
    emphasis = towns().compare("town02", "town10", part="emphasis").groupby("document").theme.agg(subjects)
    assert emphasis.to_dict() == {"town02": set(COASTAL), "town10": set(INLAND)}


def test_common_ground_is_what_more_than_half_have():
    table = towns().common()
    holders = dict(zip(map(subject_of, table.theme), table.documents, strict=True))
    assert list(holders) == ["drinking water", "solid waste"] and holders["solid waste"] == 9
    assert subjects(towns().common(among="place=inland").theme) == {*INLAND, "drinking water"}


def test_a_document_is_distinctive_for_the_theme_that_fills_it():
    row = towns().distinctive("town00").iloc[0]
    assert (subject_of(row.theme), row.documents) == ("solid waste", 9)
    assert row.rate > 5 * row.rest_rate and row.quote in TEXTS["town00"]


def test_groups_and_clusters_are_told_by_their_themes():
    table = towns().groups("place")
    assert table.groupby("group").theme.agg(subjects).to_dict() == {"coast": set(COASTAL), "inland": set(INLAND)}
    assert (table.q < 0.05).all() and (table.documents == 8).all()
    named = towns().clusters().set_index("document").themes
    assert (subjects(named["town02"].split(", ")), subjects(named["town10"].split(", "))) == (set(COASTAL), set(INLAND))


def test_a_theme_that_gains_room_every_year_is_rising():
    row = towns().groups("year", part="trends").iloc[0]
    assert (subject_of(row.theme), row.change) == ("drinking water", "rising")
    assert row.q < 0.05 and row.late_rate > row.early_rate


def test_changes_tell_what_came_went_and_grew():
    table = towns().changes("town00", "town06")
    found = dict(zip(map(subject_of, table.theme), table.change, strict=True))
    assert found == {"drinking water": "rising", "solid waste": "dropped"}


def test_documents_without_themes_get_a_plain_statement_and_their_words():
    network = network_of({"a": "Reefs shelter fish.", "b": "Storms break reefs."})
    for table in (network.common(), network.distinctive("a"), network.changes("a", "b")):
        assert table.empty and "too short" in notes(table)
    assert network.neighbors("a").reasons[0] == "reefs"
    compared = network.compare("a", "b")
    assert compared.theme.isna().all() and compared.pairs.tolist() == ["reefs"]
    assert "share no theme" in notes(compared)
