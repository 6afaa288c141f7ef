from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import muncoda
from muncoda.runtime import dask_tasks as dask_side
from tests.answers import towns
from tests.models import need_model
from tests.runtime.dask_cluster import cluster
from tests.samples import write_folder


def tables(**where):
    with muncoda.using(**where):
        network = muncoda.build_network(muncoda.read("plans"))
        return network.pairs(), network.words("land1"), network.closest("ls"), network.documents()


@pytest.mark.parametrize("kill", [False, True])
def test_a_cluster_gives_the_same_tables(tmp_path, monkeypatch, kill):
    monkeypatch.chdir(tmp_path)
    write_folder(Path("plans"))
    monkeypatch.setattr("muncoda.loader.reading.files.BATCH_BYTES", 1)
    monkeypatch.setattr("muncoda.loader.layers.pairs._OCCURRENCES_A_TASK", 500)
    expected, sent, submitter = tables(jobs=1), [], dask_side.submitter
    with cluster(workers=2) as running:

        def watching(client, runner, function, shared):
            submit = submitter(client, runner, function, shared)

            def watched(item):
                future = submit(item)
                sent.append(function.__module__)
                if kill and sent.count("muncoda.loader.layers.pairs") == 3:
                    running.workers[0].kill()
                return future

            return watched

        monkeypatch.setattr(dask_side, "submitter", watching)
        for found, table in zip(tables(scheduler=running.address), expected, strict=True):
            assert_frame_equal(found, table, check_exact=True)
    steps = {"loader.reading.parsing", "loader.layers.pairs", "analytics.centrality", "analytics.shared_pairs"}
    assert {f"muncoda.{step}" for step in steps} <= set(sent)


def answers(**where):
    """One town has copied from another, and two spell one word differently."""
    texts = towns.TEXTS | {"town15": f"{towns.TEXTS['town15']}\n\n{towns.TEXTS['town00'][:1500]}"}
    texts["town01"] += "\n\nThe policies were organised by neighbours."
    texts["town02"] += "\n\nA neighbor organizes the policy."
    with muncoda.using(**where):
        network = muncoda.build_network(muncoda.read(texts))
        return {
            "lemmas": network.words(),
            "themes": network.themes(),
            "similarity": network.similarity("themes"),
            "reuse": network.reuse(),
            "passages": network.reuse("town15", "town00", part="passages"),
            "coding": network.code(list(network.themes().theme[:3])),
        }


@pytest.mark.slow
def test_lemmas_themes_shared_text_and_coding_are_the_same_on_a_cluster_and_on_any_number_of_cores(monkeypatch):
    need_model()
    monkeypatch.setattr("muncoda.loader.reading.files.BATCH_BYTES", 1)
    monkeypatch.setattr("muncoda.loader.layers.pairs._OCCURRENCES_A_TASK", 500)
    expected = answers(jobs=1)
    assert all(len(table) for table in expected.values())
    assert expected["lemmas"].set_index("stem").loc[["policy", "organize", "neighbor"], "count"].tolist() == [2, 2, 2]
    with cluster(workers=2) as running:
        for where in ({"jobs": 3}, {"scheduler": running.address}):
            for name, table in answers(**where).items():
                assert_frame_equal(table, expected[name], check_exact=True, obj=name)
