from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import muncoda
from muncoda.runtime import dask_tasks as dask_side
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
    steps = {"loader.parsing", "loader.pairs", "analytics.centrality", "analytics.shared_pairs"}
    assert {f"muncoda.{step}" for step in steps} <= set(sent)
