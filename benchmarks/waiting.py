"""How long a user waits, with default settings and no server kept up."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import muncoda
from benchmarks.commands import TENFOLD, first_run, run_again, timed
from benchmarks.timing import Row, best_of, comparisons, markdown

LIMITS = {"climate75": 3.5, "un2010s": 6, TENFOLD: 6}  # times the import of pandas
# A and B are documents, and X and Y words.
QUESTIONS = (
    *("neighbors {a}", "compare {a} {b}", "changes {a} {b}", "gaps {a}", "distinctive {a}", "evidence {x} {y}"),
    *("themes", "reuse", "common", "groups cluster", "summary", "subjects"),
    *("documents", "words", "pairs", "similarity", "clusters"),
)


def tables(corpora: Path) -> str:
    rows: list[Row] = []
    columns = []
    for corpus, limit in LIMITS.items():
        workspace, first = first_run(corpora, corpus)
        ratios = dict(question_ratios(workspace))
        again = min(run_again(corpora, corpus, workspace).seconds for _ in range(3))
        rows.append(Row(f"An unchanged `run` on {corpus}", again, "The first `run`", first.seconds, "within 0.06x"))
        columns.append([f"{ratio:.1f}" for ratio in ratios.values()])
        missed = [question for question, ratio in ratios.items() if ratio > limit]
        print(f"{corpus}: the target {limit}x is {f'MISSED by {missed}' if missed else 'met'}", file=sys.stderr)
    lines = [[f"`{question.split()[0]}`", *ratios] for question, *ratios in zip(QUESTIONS, *columns, strict=True)]
    return comparisons(rows) + "\n" + markdown(['Times `python -c "import pandas"`', *LIMITS], lines)


def question_ratios(folder: Path) -> Iterator[tuple[str, float]]:
    """The median of three, so that one slow first time, which fills the copy, does not count."""
    with muncoda.Workspace(folder) as workspace:
        names, pair = workspace.network().names, workspace.pairs(limit=1).iloc[0]
    values = {"a": names[len(names) // 2], "b": names[len(names) // 3], "x": pair.word1, "y": pair.word2}
    for question in QUESTIONS:
        bare = best_of(lambda: subprocess.run([sys.executable, "-c", "import pandas"], check=True), 2)
        arguments = [part.format(**values) for part in question.split()]
        times = [timed(*arguments, "-w", folder).seconds for _ in range(3)]
        print(f"{question}: {', '.join(f'{own / bare:.1f}' for own in times)}", file=sys.stderr, flush=True)
        yield question, sorted(times)[1] / bare
