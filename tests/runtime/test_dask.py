import os
import socket
import sys
import time
from dataclasses import dataclass

import numpy as np
import psutil
import pytest

import muncoda
from muncoda.errors import InputError, MuncodaError, SettingsError
from muncoda.runtime import dask_tasks as remote
from muncoda.runtime import parallel
from tests.runtime.dask_cluster import cluster


@dataclass
class Table:
    values: np.ndarray


def row_sum(row, table):
    time.sleep(0.1 if row % 3 == 0 else 0.01)
    return table.values[row].sum(), os.getpid()


def echo(item, *shared):
    return item, shared, parallel.jobs()


def fail(error):
    raise error


@pytest.fixture(scope="module")
def two_workers():
    with cluster() as running:
        yield running


@pytest.fixture
def table():
    return Table(np.random.default_rng(0).random((30, 50_000)))


def test_results_come_in_order_from_both_workers(two_workers, table, recwarn):
    with parallel.using(scheduler=two_workers.address):
        assert parallel.workers() == 2
        sums, pids = zip(*parallel.spread(row_sum, range(30), table), strict=True)
    assert list(sums) == [row.sum() for row in table.values]
    assert set(pids) == {worker.pid for worker in two_workers.workers}
    assert not [warning for warning in recwarn if "large graph" in str(warning.message)]


def test_the_test_cluster_listens_on_loopback_only(two_workers):
    processes = [psutil.Process(), *(psutil.Process(worker.pid) for worker in two_workers.workers)]
    sockets = [link for process in processes for link in process.net_connections() if link.status == "LISTEN"]
    assert {link.laddr.ip for link in sockets} == {"127.0.0.1"}


def test_values_that_look_like_tasks_arrive_as_they_are(two_workers):
    items = [(len, "abc"), [1, [2, (3,)]], {"a": [1], 2: {3}}, b"bytes", None, "same", "same"]
    shared = ([(max, 1, 2)], {"k": (1, [2])})
    with parallel.using(scheduler=two_workers.address):
        assert list(parallel.processes(echo, items, *shared)) == [(item, shared, 1) for item in items]


@pytest.mark.parametrize("error", [InputError("a.pdf is damaged. " * 1000), KeyError("stem"), TimeoutError("slow")])
def test_errors_pass_through(two_workers, error):
    with parallel.using(scheduler=two_workers.address), pytest.raises(type(error)) as raised:
        list(parallel.spread(fail, [error]))
    assert raised.value.args == error.args


def test_workers_of_another_version_are_refused(two_workers, monkeypatch):
    theirs = muncoda.__version__
    monkeypatch.setattr(remote, "__version__", "99.0")
    with pytest.raises(SettingsError, match=rf"another version.*\({theirs}\)"), remote.connected(two_workers.address):
        pass


@pytest.mark.slow
def test_work_survives_the_worker_that_holds_the_shared_data(table, monkeypatch):
    monkeypatch.setattr(remote, "REJOIN_SECONDS", 0.2)
    with cluster() as running, remote.connected(running.address) as client:
        submit = remote.submitter(client, parallel._alone, row_sum, (table,))
        _, holder = submit(0).result()
        tasks = [submit(row) for row in range(30)]
        psutil.Process(holder).kill()
        sums, pids = zip(*(task.result() for task in tasks), strict=True)
        assert list(sums) == [row.sum() for row in table.values]
        assert set(pids) - {holder}

        for worker in running.workers:
            worker.kill()
        with pytest.raises(MuncodaError, match="no workers"):
            submit(0).result()


def test_a_scheduler_without_workers_is_refused(monkeypatch):
    monkeypatch.setattr(remote, "CONNECT_SECONDS", 2)
    with cluster(0) as empty, pytest.raises(MuncodaError, match="dask worker"), remote.connected(empty.address):
        pass


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", "127.0.0.1:port"])
def test_an_unreachable_scheduler_is_named(form, monkeypatch):
    monkeypatch.setattr(remote, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = form.format(silent.getsockname()[1])
        with pytest.raises(SettingsError, match="Cannot reach a Dask scheduler"), remote.connected(address):
            pass


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SettingsError, match=r"muncoda\[dask\]"), remote.connected("127.0.0.1:1"):
        pass
