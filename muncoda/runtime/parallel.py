"""Where work runs: on this machine's cores, or on a Dask cluster. Results come in the order of the items."""

from __future__ import annotations

import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from functools import cache
from typing import Any, TypeVar

from muncoda.errors import SettingsError

Result = TypeVar("Result")

_SWITCH_SECONDS = 0.0002

_jobs: ContextVar[int | None] = ContextVar("jobs", default=None)
_client: ContextVar[Any] = ContextVar("client", default=None)
_unwanted: ContextVar[threading.Event | None] = ContextVar("unwanted", default=None)
_spare_cores: ContextVar[threading.Semaphore | None] = ContextVar("spare_cores", default=None)
_blas_turn, _blas_limits = threading.Lock(), ExitStack()
_blas_users: list[int] = []


@contextmanager
def using(jobs: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Limit the cores, or send work to a Dask scheduler, inside this block. None keeps what is in force."""
    with ExitStack() as stack:
        if jobs is not None:
            if jobs < 1:
                raise SettingsError(f"`jobs=` must be 1 or more, not {jobs}.")
            stack.callback(_jobs.reset, _jobs.set(jobs))
        if scheduler is not None and not on_cluster():
            from muncoda.runtime.dask_tasks import connected

            stack.callback(_client.reset, _client.set(stack.enter_context(connected(scheduler))))
        yield


def jobs() -> int:
    """The number of local cores to use."""
    import loky

    return _jobs.get() or int(loky.cpu_count())


def on_cluster() -> bool:
    return _client.get() is not None


def workers() -> int:
    """The number of tasks that `spread` runs at once."""
    client = _client.get()
    return max(1, sum(client.nthreads().values())) if client else jobs()


def threads(function: Callable[..., Result], items: Iterable[Any], *shared: Any) -> Generator[Result, None, None]:
    """function(item, *shared) on local threads, for kernels that release the GIL."""
    if jobs() == 1:
        for item in items:
            check_wanted()
            yield function(item, *shared)
        return
    core = _spare_cores.get() or nullcontext()

    def task(item: Any) -> Result:
        with core:
            return _alone(function, item, *shared)

    with ThreadPoolExecutor(jobs()) as pool:
        yield from _in_order(lambda item: pool.submit(task, item), items, 4 * jobs())


def spread(function: Callable[..., Result], items: Iterable[Any], *shared: Any) -> Iterator[Result]:
    """As `threads`, or on the cluster when there is one. The function must be importable."""
    client = _client.get()
    if client is None:
        return threads(function, items, *shared)
    from muncoda.runtime.dask_tasks import submitter

    return _in_order(submitter(client, _alone, function, shared), items, 4 * workers())


def processes(function: Callable[..., Result], items: Iterable[Any], *shared: Any) -> Iterator[Result]:
    """As `spread`, on processes, for work that holds the GIL. Items are taken only a few ahead of the results."""
    if on_cluster() or jobs() == 1:
        return spread(function, items, *shared)
    import loky

    # OCR keeps memory from page to page, and loky rightly starts such a worker afresh. That needs no remark.
    warnings.filterwarnings("ignore", "A worker was restarted|A worker stopped", module="loky")
    pool = loky.get_reusable_executor(jobs())

    def submit(item: Any) -> Any:
        # Ctrl-C strikes only the main thread. A pool left half started would keep the program from ending.
        with meanwhile(lambda: pool.submit(function, item, *shared)) as submitted:
            return submitted.result()

    return _in_order(submit, items, 3 * jobs())


@contextmanager
def meanwhile(function: Callable[[], Result]) -> Iterator[Future[Result]]:
    """Run the function on a thread of its own during the block. The thread has ended when the block has.

    If the block fails, the function is given up at its next `check_wanted`.
    """
    future: Future[Result] = Future()
    unwanted = threading.Event()

    def work() -> None:
        _unwanted.set(unwanted)
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    # A daemon, so that a second Ctrl-C ends the program at once.
    thread = threading.Thread(target=copy_context().run, args=[work], daemon=True)
    thread.start()
    try:
        yield future
        wait([future])  # before Python 3.13, a join that Ctrl-C breaks takes the thread for ended
    finally:
        unwanted.set()
        thread.join()


@contextmanager
def beside(function: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """As `meanwhile`, for work in kernels beside a block of Python: it gets the other cores. Call for its result.

    It gets the block's own core too while the block waits for it. With one core, it runs only when it is called for.
    """
    if jobs() == 1:
        yield cache(function)
        return
    cores = threading.Semaphore(jobs() - 1)

    def work() -> Result:
        _spare_cores.set(cores)
        return function()

    def result() -> Result:
        if not future.done():
            cores.release()
        return future.result()

    # After each kernel a thread waits this long for the interpreter. Python's own 5 ms would leave it idle.
    usual = sys.getswitchinterval()
    with ExitStack() as stack:
        if usual > 2 * _SWITCH_SECONDS:
            sys.setswitchinterval(_SWITCH_SECONDS)
            stack.callback(sys.setswitchinterval, usual)
        future = stack.enter_context(meanwhile(work))
        yield result


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS rounds differently on another number of threads.

    Its limit holds for the whole process, so the last thread to leave lifts it.
    """
    from threadpoolctl import threadpool_limits

    with _blas_turn:
        _blas_limits.enter_context(threadpool_limits(1, "blas"))  # again each time: a library may be new
        _blas_users.append(threading.get_ident())
    try:
        yield
    finally:
        with _blas_turn:
            _blas_users.remove(threading.get_ident())
            if not _blas_users:
                _blas_limits.close()


def check_wanted() -> None:
    """Between two steps of long work: end it, if it runs `meanwhile` and the block that began it has failed."""
    unwanted = _unwanted.get()
    if unwanted is not None and unwanted.is_set():
        raise CancelledError


def _alone(function: Callable[..., Result], item: Any, *shared: Any) -> Result:
    """A task that spreads work of its own keeps it on its one core."""
    with using(jobs=1):
        return function(item, *shared)


def _in_order(submit: Callable[[Any], Any], items: Iterable[Any], ahead: int) -> Iterator[Any]:
    waiting: deque[Any] = deque()
    try:
        for item in items:
            check_wanted()
            waiting.append(submit(item))
            if len(waiting) >= ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
