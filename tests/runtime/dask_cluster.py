"""A real Dask scheduler and worker processes on loopback."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent


@dataclass
class Cluster:
    address: str
    workers: list[subprocess.Popen]  # they have no nanny, so one that is killed stays dead


@contextmanager
def cluster(workers=2):
    """The workers run in an empty folder, so a relative path of the client's means nothing to them."""
    from distributed import Client, LocalCluster

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        scheduler = stack.enter_context(
            LocalCluster(
                n_workers=0,
                host="127.0.0.1",
                protocol="tcp://",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
            )
        )
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host=127.0.0.1", "--nthreads=1"]
        command += ["--no-nanny", "--no-dashboard", "--dashboard-address=127.0.0.1:0", f"--local-directory={folder}"]
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        processes = []
        for _ in range(workers):
            process = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            processes.append(process)
        if workers:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=120)
        yield Cluster(address, processes)
