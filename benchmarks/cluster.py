"""How the work divides between the workers of a Dask cluster on this machine."""

from pathlib import Path

from distributed import Client, get_task_stream

import muncoda
from benchmarks.timing import best_of, markdown
from muncoda.analytics.centrality import all_centralities
from muncoda.analytics.layer_similarity import layer_similarity
from muncoda.loader.layers.pairs import count_pairs
from muncoda.network import multiplex_of
from muncoda.runtime import parallel
from tests.runtime.dask_cluster import cluster


def tables(corpora: Path) -> str:
    network = muncoda.build_network(muncoda.read(corpora / "un2010s"))
    steps = {
        "Reading": lambda: muncoda.read(corpora / "un2010s"),
        "Pair counts": lambda: count_pairs(multiplex_of(network).text, network.settings),
        "Centralities": lambda: list(all_centralities(multiplex_of(network).layers.each)),
        "L_s": lambda: layer_similarity(multiplex_of(network).layers.each),
    }
    lines = []
    with cluster(workers=2) as running, Client(running.address) as client:
        for name, step in steps.items():
            with parallel.using(jobs=1):
                one = best_of(step, 2)
            two = best_of(step, 2)
            with parallel.using(scheduler=running.address):
                step()
                with get_task_stream(client) as stream:
                    spread = best_of(step, 1)
            busy: dict[str, float] = {}
            for task in stream.data:
                seconds = sum(
                    part["stop"] - part["start"] for part in task["startstops"] if part["action"] == "compute"
                )
                busy[task["worker"]] = busy.get(task["worker"], 0) + seconds
            shares = " : ".join(f"{seconds / sum(busy.values()):.0%}" for seconds in sorted(busy.values()))
            lines.append([name, f"{one:.1f}", f"{two:.1f}", f"{spread:.1f}", str(len(stream.data)), shares])
    return markdown(["un2010s, seconds", "One core", "All cores", "Two workers", "Tasks", "Workers' shares"], lines)
