import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muncoda
from muncoda.errors import MuncodaError, SettingsError
from muncoda.loader import options
from muncoda.loader.reading import word_lists
from muncoda.settings import ABOUT, Settings
from tests.samples import METADATA, TEXTS

seeded = settings(derandomize=True, max_examples=150, deadline=None)
words = st.text("abcéß ", min_size=1, max_size=8).map(lambda text: " ".join(text.split())).filter(bool)


def test_recorded_settings_repeat_a_network(tmp_path):
    corpus = muncoda.read(TEXTS, metadata=METADATA)
    first = muncoda.build_network(corpus, window=3, thesaurus={"reef": "coral"}, where={"year": [2020, 2021]})
    (tmp_path / "s.toml").write_text(first.settings.toml(), encoding="utf-8")
    second = muncoda.build_network(corpus, settings=tmp_path / "s.toml")
    assert second.settings == first.settings and first.settings.context == "window"
    pd.testing.assert_frame_equal(first.pairs(), second.pairs())


def test_keywords_win_over_the_file_whose_paths_are_its_own(tmp_path):
    (tmp_path / "stop.txt").write_text("Reef\n")
    (tmp_path / "s.toml").write_text('min-documents = 4\ntop_pairs = 9\nStop_Words = "stop.txt"', encoding="utf-8-sig")
    given = options.checked({"settings": tmp_path / "s.toml", "top_pairs": 7})
    assert options.merged({"context": "title"}, given) == {"stop_words": ["reef"], "min_documents": 4, "top_pairs": 7}


def test_settings_stay_until_a_preset_or_none_takes_them_back():
    stored = {"min_tfidf": 0.0, "layer_by": "year", "tf_k": 0.0}
    assert options.merged(stored, {"seed": 1}) == stored | {"seed": 1}
    assert options.merged(stored, {"preset": "paper", "layer_by": None}) == {"preset": "paper", "tf_k": 0}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"min_document": 2}, "Nearest: min_documents"),
        ({"min_documents": 1.5}, "`min_documents=` must be a whole number"),
        ({"tf_k": float("nan")}, "`tf_k=` must be a number from 0 to 1"),
        ({"context": "page"}, "one of sentence, paragraph"),
        ({"min_length": 9, "max_length": 3}, "is above `max_length="),
        ({"where": "region"}, "COLUMN=VALUE"),
        ({"drop_shared": "no"}, "true or false"),
    ],
)
def test_a_bad_setting_is_named(given, message):
    with pytest.raises(SettingsError, match=message):
        Settings.of(options.merged({}, options.checked(given)))


@seeded
@given(
    st.dictionaries(
        st.sampled_from(list(ABOUT)),
        st.sampled_from(
            ["1", "-1", "0.5", "nan", "true", '"x"', '["a"]', "[1]", "{a = 1}", "2024-01-01", "", '"\\u0000"']
        ),
    )
)
def test_any_file_gives_settings_or_a_clear_error(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_text("\n".join(f"{name} = {value}" for name, value in lines.items()))
    try:
        read = Settings.of(options.merged({}, options.checked({"settings": path})))
    except MuncodaError as error:
        assert len(str(error)) > 20
    else:
        path.write_text(read.toml())
        assert Settings.of(options.merged({}, options.checked({"settings": path}))) == read


@seeded
@given(
    st.dictionaries(words, words | st.just(""), min_size=1, max_size=6),
    st.sampled_from("\t;,"),
    st.sampled_from(["label{}replace by", "Label{}Replace By", "My thesaurus\n\nlabel{}replace_by"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8-sig", "utf-16"]),
)
def test_a_thesaurus_reads_the_same_however_it_was_saved(tmp_path_factory, rows, separator, header, newline, encoding):
    path = tmp_path_factory.getbasetemp() / "thesaurus.txt"
    lines = [header.format(separator), *(separator.join(row) for row in rows.items())]
    path.write_text("\n".join(lines), encoding=encoding, newline=newline)
    assert word_lists.read_thesaurus(path) == rows
