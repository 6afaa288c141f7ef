import sys
import threading

import numpy  # noqa: F401  # loads BLAS
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from muncoda.runtime import parallel


def place():
    return threading.current_thread(), parallel.jobs()


def test_the_work_gets_the_other_cores_and_the_last_one_when_it_is_waited_for():
    usual, started, all_three = sys.getswitchinterval(), threading.Semaphore(0), threading.Barrier(3, timeout=60)

    def task(_):
        started.release()
        return all_three.wait()

    with parallel.using(jobs=3), parallel.beside(lambda: list(parallel.threads(task, range(3)))) as result:
        assert [started.acquire(timeout=seconds) for seconds in (60, 60, 0.1)] == [True, True, False]
        assert sorted(result()) == [0, 1, 2]
    assert sys.getswitchinterval() == usual


def test_on_one_core_it_runs_once_when_called_for():
    calls = []
    with parallel.using(jobs=1), parallel.beside(lambda: calls.append(place())) as result:
        assert not calls
        result(), result()
    assert calls == [(threading.current_thread(), 1)]


@pytest.mark.parametrize("jobs", [1, 2])
def test_its_error_comes_to_the_caller(jobs):
    with parallel.using(jobs=jobs), parallel.beside(lambda: 1 / 0) as result, pytest.raises(ZeroDivisionError):
        result()


def test_blas_keeps_to_one_thread_until_the_last_user_leaves():
    def blas_threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before, first, second = blas_threads(), parallel.one_blas_thread(), parallel.one_blas_thread()
        first.__enter__(), second.__enter__()
        first.__exit__(None, None, None)
        assert blas_threads() <= {1}
        second.__exit__(None, None, None)
        assert blas_threads() == before
