import hashlib
import tomllib

import numpy as np
import pandas as pd
import pytest

import muncoda
from muncoda.cypher import reads
from muncoda.errors import InputError, SettingsError
from muncoda.loader.words import stopwords
from muncoda.network import multiplex_of
from muncoda.study.digests import differing, digests
from muncoda.study.study_file import differences, read_study, write_study
from tests.conftest import emptied
from tests.cypher import awkward
from tests.samples import METADATA, TEXTS, write_folder


def exported(workspace, out):
    with workspace._reading() as (connection, state):
        files = [stored.file for stored in reads.files(connection, state.columns)]
    return write_study(multiplex_of(workspace.network()), files, state, out)


@pytest.fixture(scope="module")
def root(server, tmp_path_factory):
    root = tmp_path_factory.mktemp("study")
    (write_folder(root / "plans") / "broken.pdf").write_bytes(b"no PDF")
    (root / "stop.txt").write_text("budget\n")
    with emptied(server, root / "workspace") as workspace:
        settings = {"stop_words": root / "stop.txt", "where": ["year=2020", "year=2021", "year=2022"], "seed": 3}
        workspace.load(root / "plans", metadata=METADATA, **settings)
        workspace.analyze()
        assert (
            exported(workspace, root / "again.toml").read_bytes() == exported(workspace, root / "s.toml").read_bytes()
        )
    return root


def rerun(path, source, **settings):
    study = read_study(path)
    corpus = study.read(source)
    return differences(study, multiplex_of(muncoda.build_network(corpus, **settings)), corpus.files)


def test_what_a_study_holds(root):
    text = (root / "s.toml").read_text(encoding="utf-8")
    study = tomllib.loads(text)
    assert str(root) not in text
    assert study["files"][0]["sha256"] == hashlib.sha256((root / "plans" / "coast1.txt").read_bytes()).hexdigest()
    assert study["files"][0]["metadata"] == {"subject": "coast", "year": 2020}
    assert [own["path"] for own in study["left_out"]] == ["broken.pdf", "coast4.txt", "energy4.txt", "land4.txt"]
    assert (study["settings"]["stop_words"], study["settings"]["seed"]) == (["budget"], 3)
    assert "the" in study["word_lists"]["builtin_stop_words"]
    assert study["versions"]["numpy"] == np.__version__
    assert all(part in study["methods"] for part in ("9 documents", "Abonyi (2020)", "Lee (2019)", "seed was 3"))


def test_a_rerun_gives_the_same_tables(root):
    assert rerun(root / "s.toml", root / "plans") == []


def test_a_rerun_says_what_differs(root, tmp_path, monkeypatch):
    texts = {name: text for name, text in TEXTS.items() if name != "land1"} | {"coast1": TEXTS["coast2"]}
    monkeypatch.setattr(stopwords, "_ENGLISH", stopwords._ENGLISH + " reef")
    monkeypatch.setattr(muncoda.study.study_file, "__version__", "9.9")
    said = " ".join(rerun(root / "s.toml", write_folder(tmp_path, texts), tf_k=0.4))
    expected = ("table pairs differs", "missing: land1", "changed: coast1", "tf_k 0.4", "new: reef", "muncoda 9.9")
    assert [part for part in expected if part not in said] == []


@pytest.mark.parametrize("settings", [{"layer_by": "subject"}, {"preset": "paper", "min_tfidf": 0, "min_documents": 2}])
def test_awkward_names_and_metadata_repeat(workspace, tmp_path, settings):
    workspace.load(awkward.corpus(), **settings)
    workspace.analyze()
    path = exported(workspace, tmp_path / "s.toml")
    assert read_study(path).metadata == {file.name: file.metadata for file in awkward.corpus().files}
    assert rerun(path, awkward.TEXTS) == []


def test_digests_pass_last_digits_and_catch_one_changed_row():
    rng = np.random.default_rng(0)
    values = rng.random(200_000)
    recorded = digests(pd.DataFrame({"a": values}))
    assert differing(recorded, digests(pd.DataFrame({"a": values * (1 + 1e-6 * rng.standard_normal(200_000))}))) == []
    for changed in (values[7] + 0.01, np.nan):
        assert differing(recorded, digests(pd.DataFrame({"a": np.r_[values[:7], changed, values[8:]]}))) == ["a"]


@pytest.mark.parametrize(
    ("old", "new", "error", "message"),
    [
        ("format = 2", "format = 3", InputError, "Upgrade"),
        ("format = 2", "format = ", InputError, "is no study"),
        ("[versions]", "[other]", InputError, "no 'versions'"),
        ("year = 2020", "year = [1]", InputError, "wrong type"),
        ("sums =", "other =", InputError, "no 'sums'"),
        ("seed = 3", "seed = -3", SettingsError, "`seed="),
    ],
)
def test_a_damaged_study_is_refused(root, tmp_path, old, new, error, message):
    (tmp_path / "s.toml").write_text((root / "s.toml").read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(error, match=message):
        read_study(tmp_path / "s.toml")
