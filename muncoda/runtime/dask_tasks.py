"""Runs the tasks of `muncoda.runtime.parallel` on a Dask cluster."""

from __future__ import annotations

import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from muncoda.errors import MuncodaError, SettingsError, listing
from muncoda.version import __version__

if TYPE_CHECKING:
    from distributed import Client, Future

CONNECT_SECONDS = 10  # for the scheduler to answer, and again for a first worker to join
REJOIN_SECONDS = 60  # for a worker to come back when all are gone


@contextmanager
def connected(address: str) -> Iterator[Client]:
    """A client of that scheduler, which has workers, all with this version of muncoda."""
    try:
        from distributed import Client
    except ImportError as error:
        raise SettingsError("`scheduler=` needs Dask. Install it with: pip install 'muncoda[dask]'") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise SettingsError(
            f"Cannot reach a Dask scheduler at {address}: {error}. "
            "Give `scheduler=` the address that `dask scheduler` prints, such as tcp://HOST:8786."
        ) from error
    try:
        _await_worker(client, CONNECT_SECONDS)
        _check_versions(client)
        yield client
    finally:
        client.close()


def submitter(
    client: Client, runner: Callable[..., Any], function: Callable[..., Any], shared: tuple[Any, ...]
) -> Callable[[Any], Task]:
    """`submit(item)`, which starts `runner(function, item, *shared)` on a worker. `shared` is sent once."""

    def send(work: Callable[..., Any], *arguments: Any) -> Future:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # its advice is to scatter
            return client.submit(work, *arguments, pure=False)

    # The scheduler keeps a task's arguments, and so can make its result again. Scattered data dies with its worker.
    common = send(_hold, _Parcel((partial(runner, function), shared)))
    return lambda item: Task(client, send(_run, common, _Parcel(item)))


@dataclass(frozen=True)
class Task:
    """Work that was submitted. Dask gives it to another worker if its own dies."""

    client: Client
    future: Future

    def result(self) -> Any:
        from distributed import KilledWorker

        try:
            parcel = self._wait()
        except KilledWorker as error:
            raise MuncodaError(
                "One task ended several Dask workers, most likely by running out of memory. "
                "Raise their --memory-limit, or run without `scheduler=`."
            ) from error
        except CancelledError as error:
            raise MuncodaError("The Dask scheduler was lost or dropped the work. Check it, and run again.") from error
        if parcel.error is not None:
            raise parcel.error
        return parcel.content

    def cancel(self) -> None:
        self.future.release()

    def _wait(self) -> _Parcel:
        from distributed import wait

        with self.client.as_current():
            while not self.future.done():
                try:
                    wait(self.future, timeout=2)
                except TimeoutError:  # Dask would wait for ever on a cluster that has lost all its workers
                    _await_worker(self.client, REJOIN_SECONDS)
        return self.future.result()


class _Parcel:
    """Travels as one opaque pickle.

    Dask looks inside lists, tuples and dicts, and delivers arrays unaligned, which changes the last bits of their sums.
    """

    def __init__(self, content: Any, error: MuncodaError | None = None) -> None:
        self.content = content
        self.error = error

    def __getstate__(self) -> bytes:
        return pickle.dumps((self.content, self.error))

    def __setstate__(self, state: bytes) -> None:
        self.content, self.error = pickle.loads(state)


def _hold(parcel: _Parcel) -> _Parcel:
    return parcel


def _run(common: _Parcel, item: _Parcel) -> _Parcel:
    work, shared = common.content
    try:
        return _Parcel(work(item.content, *shared))
    except MuncodaError as error:  # Dask would cut a long message short, and log it as a crash
        return _Parcel(None, error)


def _await_worker(client: Client, seconds: float) -> None:
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError as error:
        raise MuncodaError(
            "The Dask scheduler has no workers. Start some with `dask worker ADDRESS --nworkers auto --nthreads 1`."
        ) from error


def _check_versions(client: Client) -> None:
    # A lambda is sent as code, so it also runs on a worker that has no muncoda to import it from.
    found = client.run(lambda: import_module("muncoda").__version__, on_error="return")
    others = [
        f"{worker} ({version if isinstance(version, str) else 'none'})"
        for worker, version in sorted(found.items())
        if version != __version__
    ]
    if others:
        raise SettingsError(
            f"This is muncoda {__version__}, but some Dask workers have another version: {listing(others)}. "
            f"Run `pip install 'muncoda[dask]=={__version__}'` there, and restart them."
        )
