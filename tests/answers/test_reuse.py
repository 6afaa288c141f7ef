import datetime
import pickle

import numpy as np
import pytest

import muncoda
from muncoda.answers.shared.shared_text import shared_text_warnings
from muncoda.errors import SettingsError
from muncoda.network import multiplex_of
from tests.answers.networks import network_of, notes
from tests.answers.prose import FISHERIES, FORESTS, HEADINGS, HEALTH, around, filler
from tests.shared import CORPORA, needs_shared

WORDS = len(FORESTS.split())
PARTS = ["pairs", "passages", "copies", "documents"]


def borrowing(copy=FORESTS, metadata=None, **settings):
    return network_of({"a": around(FORESTS, 1), "b": around(copy, 2), "c": around(HEALTH, 3)}, metadata, **settings)


def form(seed, mark=""):
    """The headings of a form, each with an answer of its own."""
    return "\n\n".join(f"{heading}{mark}\n\n{filler(f'{seed}{heading}', 20)}" for heading in HEADINGS)


def pairs(table):
    return list(zip(table.document1, table.document2, strict=True))


@pytest.mark.parametrize("settings", [{}, {"stemmer": "none", "min_length": 7}, {"drop_shared": True}])
def test_a_borrowed_passage_and_its_share_whatever_the_settings(settings):
    [row] = borrowing(**settings).reuse().itertuples()
    assert (row.document1, row.document2, row.passages, row.kind) == ("a", "b", 1, "borrowed")
    assert row.words == row.borrowed_words == WORDS
    assert row.share1 == row.share2 == pytest.approx(WORDS / (WORDS + 200))


def test_one_document_comes_first_in_its_own_rows():
    network = network_of({"a": around(FORESTS, 1), "b": f"{FORESTS} {HEALTH}", "c": around(HEALTH, 3)})
    table = network.reuse("b")
    assert sorted(pairs(table)) == [("b", "a"), ("b", "c")]
    assert table.share1.sum() == pytest.approx(1) and (table.share2 < 0.21).all()
    assert len(network.reuse("b", limit=1)) == 1
    assert network.reuse("a", "c").empty and "a and c share no passage" in notes(network.reuse("a", "c"))


def test_the_changed_words_are_marked_on_each_side():
    copy = FORESTS.replace("Ruritania", "Syldavia").replace("a third", "its second dry").replace("native ", "")
    network = borrowing(copy)
    [row] = network.reuse("a", "b").itertuples()
    assert row.quote == FORESTS.replace("Ruritania", "«Ruritania»").replace("a third", "«a third»").replace(
        "native", "«native»"
    )
    assert row.quote2 == copy.replace("Syldavia", "«Syldavia»").replace("its second dry", "«its second dry»")
    assert row.same == pytest.approx((WORDS - 4) / WORDS)
    [turned] = network.reuse("b", "a").itertuples()
    assert (turned.document, turned.quote, turned.quote2) == ("b", row.quote2, row.quote)


@pytest.mark.parametrize(
    "copy",
    [
        FORESTS.upper(),
        FORESTS.replace(". ", "; ").replace(", and", ".\n\nAnd"),
        FORESTS.replace("e", "é"),
        FORESTS.replace("northern", "northem").replace("councils", "counci1s").replace("planted", "plan ted"),
        FORESTS.replace("nurseries,", "nurseries with help from the regional forestry service,"),
    ],
)
def test_a_passage_survives(copy):
    [row] = borrowing(copy).reuse().itertuples()
    assert (row.passages, row.share1) == (1, pytest.approx(WORDS / (WORDS + 200)))


def test_a_passage_is_cited_with_its_file_and_page(tmp_path):
    import pymupdf

    for name, pages in {"a": [filler(1), FORESTS], "b": [filler(2), filler(3), FORESTS]}.items():
        with pymupdf.open() as pdf:
            for text in pages:
                pdf.new_page().insert_textbox((70, 200, 520, 700), text)
            pdf.save(tmp_path / f"{name}.pdf")
    [row] = muncoda.build_network(muncoda.read(tmp_path), language="english").reuse("a", "b").itertuples()
    assert (row.file, row.page, row.file2, row.page2, row.quote2) == ("a.pdf", 2, "b.pdf", 3, FORESTS)


@pytest.mark.parametrize(
    "phrase",
    [
        "We act under the principle of common but differentiated responsibilities and respective capabilities.",
        " ".join(str(year) for year in range(2000, 2030)),
        "Not applicable. " * 40,
    ],
)
def test_a_stock_phrase_or_a_tables_filling_is_no_passage(phrase):
    table = network_of({"a": around(phrase, 1), "b": around(phrase, 2)}).reuse()
    assert table.empty and "No two documents share a passage" in notes(table)


def test_a_form_is_told_from_borrowing_and_its_copies_are_grouped():
    texts = {f"f{n}": form(n, ":" if n % 2 else "") for n in range(6)} | {"other": filler(0)}
    network = network_of(texts | {name: f"{texts[name]}\n\n{FORESTS}" for name in ("f2", "f5")})
    table = network.reuse()
    assert len(table) == 15 and pairs(table)[0] == ("f2", "f5")
    assert table.borrowed_words.tolist() == [WORDS] + [0] * 14
    assert set(table.kind[1:]) == {"template"} and set(table.passages[1:]) == {len(HEADINGS)}

    groups = network.reuse(part="copies").groupby("passage")
    found = {(own.kind.iloc[0], len(own), own.quote.iloc[0]) for _, own in groups}
    assert found == {("borrowed", 2, FORESTS), *(("template", 6, heading) for heading in HEADINGS)}
    assert set(network.reuse("f0", part="copies").kind) == {"template"}

    documents = network.reuse(part="documents").set_index("document")
    assert documents.borrowed["f2"] * documents.words["f2"] == pytest.approx(WORDS)
    assert documents.loc["other", ["borrowed", "template"]].tolist() == [0, 0]


def test_shared_text_is_warned_of_and_can_be_dropped():
    texts = {f"f{n}": form(n, ":" if n % 2 else "") + "\n\nReefs shelter fish." for n in range(2)}
    texts |= {"a": around(FORESTS, 1), "b": around(FORESTS.replace("oak", "ash").replace("third", "dry"), 2)}
    kept = set(network_of(texts, drop_shared=True).words(limit=None).word)
    assert "fish" in kept and not kept & {"oak", "ash", "canopy", "ambitious"}
    assert {"oak", "canopy", "ambitious"} <= set(network_of(texts).words(limit=None).word)


def test_a_likeness_is_said_to_be_shared_text_only_when_it_is():
    shuffled = " ".join(np.random.default_rng(0).permutation(filler(5, 600).split()))
    texts = {"a": around(FORESTS, 1), "b": around(FORESTS, 2), "c": around(HEALTH, 3), "twin": around(FORESTS, 1)}
    multiplex = multiplex_of(network_of(texts | {"x": f"{filler(5, 600)} {FISHERIES}", "y": f"{shuffled} {FISHERIES}"}))
    warnings = shared_text_warnings(multiplex, 0, np.arange(1, 6))
    assert warnings.keys() == {1, 3} and "mostly shared text" in warnings[1] and "same text" in warnings[3]
    assert shared_text_warnings(multiplex, 4, np.array([5])) == {}


@needs_shared
@pytest.mark.slow
def test_the_statement_tells_wording_from_themes():
    texts = {file.name: " ".join(file.sentences.text) for file in muncoda.read(CORPORA / "indc").files}
    network = network_of(texts | {"copy": texts["KEN"].replace("Kenya", "Ruritania")})
    multiplex = multiplex_of(network)

    def said(first, second):
        [warning] = shared_text_warnings(multiplex, multiplex.document(first), [multiplex.document(second)]).values()
        return warning

    assert said("copy", "KEN").endswith("So is their likeness in themes.")
    assert said("MNE", "ALB").endswith("In themes they are alike without it too.")
    assert "mostly shared text" in notes(network.compare("MNE", "ALB")) + notes(network.neighbors("MNE"))


@pytest.mark.parametrize(
    ("metadata", "earlier"),
    [
        ({"year": [2020, 2015, 2010]}, "b"),
        ({"submitted": [datetime.date(2015, 3, day) for day in (1, 2, 3)]}, "a"),
        ({"year": [2015, 2015, 2010]}, None),
        ({"year": [2015, None, 2010]}, None),
        ({"target_year": [2030, 2025, 2050], "pages_read": [2001, 2002, 2003]}, None),
    ],
)
def test_which_came_first(metadata, earlier):
    network = borrowing(metadata=metadata)
    assert network.reuse().earlier.tolist() == network.reuse("b", "a").earlier.tolist() == [earlier]
    assert network.reuse(part="copies").earliest.tolist() == [earlier] * 2


def test_of_two_columns_of_dates_the_user_chooses():
    days = [datetime.date(2015, 3, day) for day in (1, 2, 3)]
    network = borrowing(metadata={"drafted": days, "filed": days[::-1], "party": list("xyz")})
    assert network.reuse().earlier.isna().all() and "drafted" in notes(network.reuse())
    assert network.reuse(date="filed").earlier.tolist() == ["b"]
    with pytest.raises(SettingsError, match="holds no dates"):
        network.reuse(date="party")


def test_exact_duplicates_give_all_their_words_once():
    network = network_of({"a": around(FORESTS, 1), "a2": around(FORESTS, 1), "b": around(FORESTS, 2)})
    table = network.reuse()
    assert pairs(table) == [("a", "a2"), ("a", "b")]
    assert table.loc[0, ["share1", "share2", "passages", "kind"]].tolist() == [1, 1, 1, "duplicate"]
    assert pairs(network.reuse("a2")) == [("a2", "a"), ("a2", "b")]
    assert network.reuse("a", "a2").same.tolist() == [1]
    [row] = network.reuse("b", "a2").itertuples()
    assert row.quote2 == FORESTS and row.file2.startswith("a2")


def test_a_long_unchanged_stretch_is_abridged():
    network = network_of({"a": filler(1, 2000), "b": filler(1, 2000) + " Reefs shelter fish."})
    [row] = network.reuse("a", "b").itertuples()
    assert row.words == 2000 and "[…]" in row.quote and len(row.quote.split()) == 101


@pytest.mark.parametrize("part", PARTS)
def test_a_document_too_short_says_so(part):
    network = network_of({"a": around(FORESTS, 1), "tiny": "Village councils run nurseries."})
    for names in ([], ["tiny"], ["a", "tiny"]):
        assert "Too short to hold a passage, which has 20 words or more: tiny." in notes(
            network.reuse(*names, part=part)
        )


@pytest.mark.parametrize("part", PARTS)
def test_without_quotes_there_is_no_text(part):
    table = borrowing().reuse("a", "b", part=part, quotes=False)
    assert len(table) and "councils" not in table.to_csv() + notes(table)


def test_the_same_document_twice_is_refused():
    with pytest.raises(SettingsError, match="two different documents"):
        borrowing().reuse("a", "A")


def test_a_script_without_spaces():
    pytest.importorskip("rjieba")
    passage = "我们将在北部水库上方的山坡种植本地橡树和松树,由村委会管理苗圃,"
    passage += "每棵存活三年的树苗都可获得补贴,牧民在封山期间领取饲料。"
    texts = {
        "a": "近海渔获量在一代人之内减少了一半。" + passage,
        "b": passage.replace("北部", "东南") + "夏季高温使医院住满老人。",
    }
    [row] = network_of(texts).reuse("a", "b").itertuples()
    assert row.quote == passage.replace("北部", "«北部»") and row.words == 28


def test_many_copies_of_a_template_are_not_all_paired_and_each_pair_can_be_asked_for():
    texts = {f"d{n:03}": f"{filler(n, 20)} {HEALTH} {filler(n + 1000, 20)}" for n in range(400)}
    network = network_of(texts | {name: f"{FORESTS} {texts[name]}" for name in ("d300", "d399")})
    table = network.reuse()
    assert len(table) < 400 * 30 and {*table.document1, *table.document2} == set(texts) and "left out" in notes(table)
    assert pairs(table)[0] == ("d300", "d399") and table.words[0] == WORDS + len(HEALTH.split())
    assert ("d200", "d201") not in pairs(table) and network.reuse("d200", "d201").quote.tolist() == [HEALTH]
    assert len(network.reuse("d200")) == 399
    assert network.reuse(part="copies").groupby("passage").size().tolist() == [400, 2]


def test_the_result_is_the_same_on_any_number_of_threads_and_after_pickling():
    corpus = muncoda.read({f"f{n}": f"{form(n)} {FORESTS}" for n in range(6)})
    one, two = (muncoda.build_network(corpus, jobs=jobs) for jobs in (1, 2))
    assert one.reuse(part="passages").equals(pickle.loads(pickle.dumps(two)).reuse(part="passages"))


@needs_shared
@pytest.mark.slow
def test_real_plans():
    network = muncoda.build_network(muncoda.read(CORPORA / "indc"))
    nearest = network.reuse("MNE").iloc[0]
    assert (nearest.document2, nearest.kind) == ("ALB", "borrowed") and 0.44 < nearest.share1 < 0.6
    assert network.reuse(part="passages").same.min() > 0.55
