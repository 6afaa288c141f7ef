"""Measured comparisons, and their tables in the docs."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    job: str
    ours: float  # seconds
    peer_name: str
    peer: float
    target: str


def best_of(function: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall time of a few calls, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]], texts: int = 1) -> str:
    """A table whose columns after the first `texts` are aligned right."""
    rule = ["---" if column < texts else "---:" for column in range(len(header))]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def comparisons(rows: Iterable[Row]) -> str:
    """The docs' table. A target, "within Nx" of the peer's time or N times faster, is judged on stderr alone."""
    lines = []
    for job, ours, peer_name, peer, target in rows:
        is_share = target.startswith("within") or (not target and ours > peer)
        ratio = ours / peer if is_share else peer / ours
        measured = f"{ratio:.3g}x its time" if is_share else f"{ratio:.1f}x faster"
        verdict = ""
        if bound := re.search(r"[\d.]+", target):
            is_met = ratio <= float(bound[0]) if is_share else ratio >= float(bound[0])
            verdict = f"; the target {target} is {'met' if is_met else 'MISSED'}"
        print(f"{job}: {ours:.3g} s, beside {peer:.3g} s: {measured}{verdict}", file=sys.stderr, flush=True)
        lines.append([job, peer_name, f"{ours:.3g}", f"{peer:.3g}", measured])
    return markdown(["Job", "Beside", "Ours, s", "That, s", "Measured"], lines, texts=2)


def rewrite(page: Path, marker: str, text: str) -> None:
    before, _, after = re.split(rf"<!-- /?{marker} -->", page.read_text(encoding="utf-8"))
    page.write_text(f"{before}<!-- {marker} -->\n{text}<!-- /{marker} -->{after}", encoding="utf-8")
