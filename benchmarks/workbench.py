"""How long the workbench takes to show each view, in Chromium: python -m benchmarks.workbench WORKSPACE

The workspace is one that `muncoda run` has made. The goals are added to it as topics.
"""

import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

import psutil

from tests.report.chromium import DESKTOP, DRAWN, chromium
from tests.workbench.serving import Client

ROUNDS = 4
IDLE_SECONDS = 0.1  # of CPU in one second

# From following an address to the frame that shows its view, and to the server's last answer for it.
_VISIT = """async (address) => {
  const main = document.querySelector("main");
  const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  performance.clearResourceTimings();
  const start = performance.now();
  location.hash = address;
  do await frame(); while (main.ariaBusy === "true");
  const shown = performance.now() - start;
  const asked = performance.getEntriesByType("resource").filter(({ name }) => !name.endsWith("/status"));
  const answered = Math.max(0, ...asked.map(({ responseEnd }) => responseEnd - start));
  while (document.querySelector("[aria-busy=true]")) await frame();
  const failure = main.querySelector(".problem") ?? (main.textContent.startsWith("This cannot") ? main : null);
  return [answered, shown, failure?.textContent];
}"""


class Visit(NamedTuple):
    answered: float  # milliseconds
    shown: float


def addresses(client: Client, number: int) -> dict[str, str]:
    """Each number asks about other documents, themes and words, so that no answer about them has been given before."""
    corpus = client.read("part/corpus")
    names, themes = corpus["names"], corpus["themes"]["names"]
    document = (2 * number + 1) * len(names) // (2 * ROUNDS)
    name, other, theme = names[document], names[document - 1], themes[(number + 1) % len(themes)]
    word, second = (row["word"] for row in client.rows("ask/words", limit=200)[-2 - 2 * number :][:2])
    topic = client.read("codebook")["topics"][number]["name"]
    tabs: dict[str, dict[str, Any]] = {
        **{view: {} for view in ("themes", "common", "alike", "groups", "shared-text", "subjects", "overview")},
        "theme": {"theme": theme},
        "document": {"document": name},
        "compare": {"document": name, "other": other},
        "search": {"for": word},
        "layers": {"document": name},
        "codebook": {},
        "review": {"topic": topic, "of": name},
        "cypher": {"name": "word-users", "asked": "yes", ".word": word},
        "files": {},
    }
    questions: dict[str, dict[str, Any]] = {
        "neighbors": {"name": name},
        "compare": {"first": name, "second": other},
        "gaps": {"name": name},
        "distinctive": {"name": name},
        "changes": {"old": name, "new": other},
        "reuse": {"first": name, "limit": 100},
        "summary": {"name": name},
        "common": {},
        "groups": {"column": "cluster"},
        "themes": {"theme": theme, "part": "sentences", "limit": 100},
        "evidence": {"words": second, "limit": 100},
        "topic": {"words": word},
        "words": {"document": name, "limit": 100},
    }
    found = {view: f"#{view}?{urlencode(choices)}" for view, choices in tabs.items()}
    found["passages"] = f"#shared-text?{urlencode({'document': names[document - 2], 'other': name})}"
    for question, values in questions.items():
        choices = {"question": question, "asked": "yes"} | {f".{field}": value for field, value in values.items()}
        found[f"ask {question}"] = f"#ask?{urlencode(choices)}"
    return found


def verdict(client: Client, number: int) -> Visit:
    """Timed over HTTP: the page shows a verdict before it is stored."""
    topic = client.read("codebook")["topics"][number]["name"]
    client.send_json("codebook/verdict", topic=topic, sentence=number, verdict="undo")
    start = time.perf_counter()
    client.send_json("codebook/verdict", topic=topic, sentence=number, verdict="accept")
    taken = 1000 * (time.perf_counter() - start)
    client.send_json("codebook/verdict", topic=topic, sentence=number, verdict="undo")
    return Visit(taken, taken)


def wait_until_idle(server: psutil.Process) -> None:
    """Its Neo4j too."""

    def used() -> float:
        return sum(sum(own.cpu_times()[:2]) for own in [server, *server.children(recursive=True)])

    before = 0.0
    while (now := used()) - before > IDLE_SECONDS:
        before = now
        time.sleep(1)


def visits(client: Client, server: psutil.Process) -> Iterator[tuple[str, Visit]]:
    """Each round has a new page, which has fetched nothing but the overview."""
    with chromium() as browser:
        for number in range(ROUNDS):
            page, views = browser.new_page(viewport=DESKTOP), addresses(client, number)
            page.goto(client.address)
            page.wait_for_selector(DRAWN)
            wait_until_idle(server)
            for view, address in views.items():
                answered, shown, failure = page.evaluate(_VISIT, address)
                if failure:
                    raise RuntimeError(f"{address}: {failure}")
                yield view, Visit(answered, shown)
            page.close()
            yield "verdict", verdict(client, number)


def main(workspace: str) -> None:
    command = [sys.executable, "-m", "muncoda", "open", "--no-browser", "--workspace", workspace]
    start, times = time.perf_counter(), defaultdict(list)
    server = psutil.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        with Client(server.stdout.readline().strip()) as client:
            client.read("part/corpus")
            print(f"Seconds from the start until the overview's data: {time.perf_counter() - start:.1f}")
            has_topics = client.read("codebook")["topics"]
            wait_until_idle(server)
            print(f"Seconds from the start until it is idle, with Neo4j up: {time.perf_counter() - start:.1f}\n")
            if not has_topics:
                client.send_json("codebook/sdg")
            for view, visit in visits(client, server):
                times[view].append(visit)
    finally:
        server.terminate()
        server.wait(120)
    print("| View, ms | First: answered | First: shown | Later: answered | Later: shown |\n|---|--:|--:|--:|--:|")
    for view, (first, *later) in times.items():
        figures = [*first, *map(statistics.median, zip(*later, strict=True))]
        print(f"| {view} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
