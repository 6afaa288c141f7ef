import pytest

from muncoda.loader.reading.formats.hyphens import Spellings, join_lines


def joined(wrapped, elsewhere=""):
    return join_lines(wrapped.split("\n"), Spellings(f"{wrapped}\n\n{elsewhere}"))


@pytest.mark.parametrize(
    ("wrapped", "expected"),
    [
        ("climate adapta-\ntion matters", "climate adaptation matters"),
        ("rich biodi-\nversity", "rich biodiversity"),
        ("a well-\nknown risk", "a well-known risk"),
        ("a long-\nterm plan", "a long-term plan"),
        ("a long-\ner plan", "a longer plan"),
        ("community-\nbased work", "community-based work"),
        ("non-\nAnnex parties", "non-Annex parties"),
        ("COVID-\n19 and 2015-\n2020", "COVID-19 and 2015-2020"),
        ("ADAPTA-\nTION", "ADAPTATION"),
        ("short-\nand long-term", "short- and long-term"),
        ("a thous-\nand trees", "a thousand trees"),
        ("emis\u00ad\nsions", "emissions"),
        ("a dash -\nthen more", "a dash - then more"),
        ("and/\nor", "and/or"),
        ("气候\n变化", "气候变化"),
        ("기후\n변화", "기후 변화"),
        ("  one \n\n two\n", "one two"),
        ("-\n-", "- -"),
        ("", ""),
    ],
)
def test_rules(wrapped, expected):
    assert joined(wrapped) == expected


def test_the_documents_own_spelling_decides():
    assert joined("co-\noperation", "We value co-operation.") == "co-operation"
    assert joined("co-\noperation", "We value cooperation.") == "cooperation"
    assert joined("frame-\nworks", "A framework is a frame that works.") == "frameworks"
    assert joined("forest-\ncarbon", "The forest holds carbon.") == "forest-carbon"


def test_a_document_that_only_breaks_at_hyphens_keeps_them():
    elsewhere = "sea-\nice sea-ice land-\nuse land-use off-\ngrid off-grid"
    assert joined("heavy-\nduty", elsewhere) == "heavy-duty"
