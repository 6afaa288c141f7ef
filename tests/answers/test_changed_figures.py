import pytest

from tests.answers.networks import network_of
from tests.answers.prose import FISHERIES, FORESTS, HEALTH


def figures(old, new, **settings):
    table = network_of({"old": old, "new": new}, **settings).changes("old", "new", None, part="figures")
    return list(zip(table.old_figures, table.new_figures, table.old_quote, table.new_quote, strict=True))


@pytest.mark.parametrize(
    ("sentence", "old", "new", "expected"),
    [
        ("We will cut national emissions {} by 2030.", "by 30%", "45%", ("30", "45")),
        ("The forest fund holds 5 {} dollars.", "million", "billion", ("5 million", "5 billion")),
        ("The plan builds {} new solar farms.", "three", "seven", ("three", "seven")),
        ("Warming must stay below {}°C this century.", "2", "1.5", ("2", "1.5")),
        ("Our national emissions are {}% of the world total.", "0,017", "17", ("0,017", "17")),
        ("The forest fund holds {} dollars.", "1,000", "1000", None),
        ("Table {} lists forest funds for 2030.", "3", "4", None),
        ("{}.", "The forest fund holds 5 dollars", "Our harbour serves 7 large ships", None),
        # Signs
        ("National emissions change by {} percent.", "-5", "5", ("-5", "5")),
        ("National emissions change by {} percent.", "+5", "−5", ("5", "-5")),
        ("National emissions change by {} percent.", "minus 5", "5", ("-5", "5")),
        ("National emissions change by 2030 {} percent.", "–5", "5", ("-5", "5")),
        ("The national budget balance is {} million.", "-$5", "$5", ("-5 million", "5 million")),
        ("National emissions change by {} percent.", "-5", "−5", None),
        ("National emissions change by {} percent.", "+5", "5", None),
        ("National emissions fall steadily in {}.", "2020-2030", "2020 -2030", None),
        ("National emissions fall by {} percent.", "10-15", "10 to 15", None),
        ("The {} pandemic closed coastal hotels.", "COVID-19", "COVID 19", None),
        # Places
        ("National emissions move from {} tonnes.", "20 to 30", "30 to 20", ("20; 30", "30; 20")),
        ("The grid takes {} power.", "20% solar and 30% wind", "30% solar and 20% wind", ("20; 30", "30; 20")),
        ("The grid takes {} power.", "20% solar and 30% wind", "30% solar and 40% wind", ("20; 30", "30; 40")),
        ("The grid takes {} power.", "20% solar and 30% wind", "30% wind and 20% solar", None),
        ("{}.", "By 2030 we cut national emissions by 30%", "We cut national emissions by 30% by 2030", None),
        ("{}.", "By 2030 we cut national emissions by 30%", "We cut national emissions by 45% by 2030", ("30", "45")),
    ],
)
def test_changed_figures(sentence, old, new, expected):
    old, new = sentence.format(old), sentence.format(new)
    found = figures(f"Reefs shelter fish. {old}", f"{new} Reefs shelter fish.")
    assert found == ([(*expected, old, new)] if expected else [])


def test_sentences_with_the_same_words_are_matched_by_their_figures():
    line = "By {} national emissions fall {}%."
    old, new = [(2030, 20), (2040, 50)], [(2040, 60), (2030, 25)]
    found = figures(*(" ".join(line.format(*row) for row in rows) for rows in (old, new)))
    assert {row[:2] for row in found} == {("20", "25"), ("50", "60")}


@pytest.mark.parametrize("drop_shared", [False, True])
def test_a_passage_tells_the_revision_of_a_sentence_with_few_kept_words(drop_shared):
    text = FORESTS + " It will be {} by then. " + FISHERIES
    old, new = text.format(12) + " " + HEALTH, text.format(15) + " Coal mines close."
    assert [row[:2] for row in figures(old, new, drop_shared=drop_shared)] == [("12", "15")]


def test_a_figure_of_a_joined_sentence_is_not_new():
    old = FORESTS + " The fund plants 300 hectares of pine. Village councils guard 12 old groves. " + FISHERIES
    new = FORESTS + " The fund plants 450 hectares of pine, and village councils guard 12 old groves. " + FISHERIES
    assert [row[:2] for row in figures(old, new)] == [("300", "450")]
