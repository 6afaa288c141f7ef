"""How long each query of the catalog that starts from a word or a document takes, on an open driver."""

import statistics
import sys
import time

from muncoda import Workspace
from muncoda.cypher import catalog

CASES = 7


def cases(workspace: Workspace) -> list[dict[str, str]]:
    """The hardest starts: the words with most edges, and the longest documents. Each case has its own."""
    words = workspace.words(sort="degree", limit=CASES + 1)["word"].tolist()
    names = workspace.documents().nlargest(CASES + 1, "words")["name"].tolist()
    return [
        {"word": word, "word1": word, "word2": other, "document": name, "document1": name, "document2": another}
        for word, other, name, another in zip(words, words[1:], names, names[1:], strict=False)
    ]


def medians(workspace: Workspace) -> dict[str, float]:
    """By query, the median wall time in seconds of `Workspace.query`, after one call that warms the server."""
    warming, *starts = cases(workspace)
    with workspace._reading() as (_, state):
        column = "year" if "year" in state.columns else "cluster"
    found = {}
    for query in catalog.queries().values():
        needed = [own.name for own in query.parameters if own.required and own.type in ("word", "document")]
        if not needed:
            continue
        more = {own.name: column for own in query.parameters if own.type == "column"}
        times = []
        for case in (warming, *starts):
            start = time.perf_counter()
            workspace.query(query.name, {name: case[name] for name in needed} | more)
            times.append(time.perf_counter() - start)
        found[query.name] = statistics.median(times[1:])
    return found


if __name__ == "__main__":
    with Workspace(sys.argv[1]) as study:
        for name, seconds in medians(study).items():
            print(f"{name:20} {1000 * seconds:6.0f} ms")
