"""Every command on every size of corpus, and how `run` grows."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import muncoda
from benchmarks import catalog, page
from benchmarks.commands import TENFOLD, TWO, Cost, first_run, run, run_again, timed
from benchmarks.timing import Row, best_of, comparisons, markdown
from muncoda.network import multiplex_of

CORPORA = (TWO, "climate75", "climate-pdf", "un2010s", TENFOLD)
CHANGED = (TWO, "climate75")  # a change of the others takes minutes
# Each command, and the same call on a Network that is already in memory. A and B are documents, and X and Y words.
CALLS = {
    "documents": lambda n, a, b, x, y: n.documents(),
    "words": lambda n, a, b, x, y: n.words(),
    "pairs": lambda n, a, b, x, y: n.pairs(),
    "similarity": lambda n, a, b, x, y: n.similarity(),
    "clusters": lambda n, a, b, x, y: n.clusters(),
    "neighbors {a}": lambda n, a, b, x, y: n.neighbors(a),
    "compare {a} {b}": lambda n, a, b, x, y: n.compare(a, b),
    "changes {a} {b}": lambda n, a, b, x, y: n.changes(a, b),
    "common": lambda n, a, b, x, y: n.common(),
    "gaps {a}": lambda n, a, b, x, y: n.gaps(a),
    "distinctive {a}": lambda n, a, b, x, y: n.distinctive(a),
    "groups cluster": lambda n, a, b, x, y: n.groups("cluster"),
    "summary": lambda n, a, b, x, y: n.summary(),
    "themes": lambda n, a, b, x, y: n.themes(),
    "reuse": lambda n, a, b, x, y: n.reuse(),
    "reuse {a} {b}": lambda n, a, b, x, y: n.reuse(a, b),
    "subjects": lambda n, a, b, x, y: n.subjects(),
    "topic {x}": lambda n, a, b, x, y: n.topic(x),
    "path {x} {y}": lambda n, a, b, x, y: n.path(x, y),
    "evidence {x} {y}": lambda n, a, b, x, y: n.evidence(x, y),
    "keywords": lambda n, a, b, x, y: n.keywords(),
    "vectors": lambda n, a, b, x, y: n.vectors(),
    "evaluate -m network -m tfidf": lambda n, a, b, x, y: n.evaluate(measures=["network", "tfidf"]),
}


def tables(corpora: Path) -> str:
    runs, columns = {}, {}
    for corpus in CORPORA:
        workspace, runs[corpus] = first_run(corpora, corpus)
        column = {"`run`": f"{runs[corpus].seconds:.1f}", "`run`, Python's MB": f"{runs[corpus].megabytes:,}"}
        if corpus != "climate-pdf":  # reading is most of its time
            with TemporaryDirectory() as name:
                seconds, megabytes = run_again(corpora, corpus, Path(name) / "bare", "--no-graph")
            column |= {"`run --no-graph`": f"{seconds:.1f}", "`run --no-graph`, MB": f"{megabytes:,}"}
        columns[corpus] = column | _column(workspace, corpus)
        print(corpus, columns[corpus], file=sys.stderr, flush=True)
    with TemporaryDirectory() as name:
        cold = {"MUNCODA_CACHE": f"{name}/jars", "NUMBA_CACHE_DIR": f"{name}/kernels"}
        ratios = list(_growth(runs, run(corpora, "climate75", Path(name) / "first", **cold)))
    names = list(dict.fromkeys(name for column in columns.values() for name in column))
    lines = [[name, *(column.get(name, "") for column in columns.values())] for name in names]
    return comparisons(ratios) + "\n" + markdown(["Seconds", *columns], lines)


def _growth(runs: dict[str, Cost], first: Cost) -> Iterator[Row]:
    usual = runs["climate75"].seconds
    yield Row("`run` on un2010s", runs["un2010s"].seconds, "`run` on climate75", usual, "within 6x")
    yield Row("`run` on ten times the words", runs[TENFOLD].seconds, "`run` on climate75", usual, "within 12x")
    yield Row("The very first `run`: download and compilation too", first.seconds, "`run` on climate75", usual, "")


def _column(folder: Path, corpus: str) -> dict[str, str]:
    column = {}
    with muncoda.Workspace(folder) as workspace:
        pair = workspace.pairs(limit=1).iloc[0]
        networks = []
        column["`Workspace.network()`"] = f"{best_of(lambda: networks.append(workspace.network()), 1):.1f}"
        values = {"a": networks[0].names[0], "b": networks[0].names[1], "x": pair.word1, "y": pair.word2}
        for line, call in CALLS.items():
            name = line.replace("{a} {b}", "A B").partition(" {")[0].partition(" -")[0]
            try:
                python = best_of(lambda call=call: call(networks[0], *values.values()), 1)
            except muncoda.MuncodaError:  # two documents have no groups
                continue
            cli = timed(*(part.format(**values) for part in line.split()), "-w", folder).seconds
            column[f"`{name}`"] = f"{cli:.1f} / {python:.2f}"
        if corpus in ("climate75", "un2010s"):
            medians = catalog.medians(workspace)
            column["Slowest catalog query, median"] = f"{max(medians.values()):.3f}"
            print(medians, file=sys.stderr)
            column |= {
                f"Report: {name}": f"{value:.2f}" for name, value in page.figures(folder / "report.html").items()
            }
        last = multiplex_of(networks[0]).text.files[-1]
        text = folder / "extra" / "extra.txt"
        text.parent.mkdir()
        text.write_text("\n\n".join(last.sentences.text[::2]), encoding="utf-8")
    changes = [
        ("brief", values["a"], folder / "brief.docx"),
        ("load",),
        ("analyze", "--clusters", "2"),  # with no new setting it has nothing to do
        ("report",),
        ("export", "csv", folder / "csv"),
        ("add", text),
        ("remove", "extra"),
    ]
    for arguments in changes if corpus in CHANGED else ():
        column[f"`{arguments[0]}`"] = f"{timed(*arguments, '-w', folder).seconds:.1f}"
    return column
