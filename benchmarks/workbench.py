"""How long the workbench takes to answer each view, over HTTP: python -m benchmarks.workbench WORKSPACE

The workspace is one that `muncoda run` has made. The goals are added to it as topics.
"""

import statistics
import subprocess
import sys
import time
from functools import partial

import psutil

from tests.workbench.serving import Client

SAMPLES = 5


def views(client, number):
    """The requests behind each view. Each number asks about other documents, so no answer has been given before."""
    corpus = client.read("part/corpus")
    names, themes = corpus["names"], corpus["themes"]["names"]
    document = number * len(names) // (SAMPLES + 1)
    name, other, theme = names[document], names[document - 1], number % len(themes)
    word = client.rows("ask/words", limit=200)[-1 - number]["word"]
    topic = client.read("codebook")["topics"][number]["name"]
    [found] = client.read("ask/evidence", words=word, limit=1)["quotes"][0]["sentences"]
    read, send = partial(partial, client.read), partial(partial, client.send_json)
    asked = {
        "neighbors": {"name": name},
        "compare": {"first": name, "second": other},
        "gaps": {"name": name},
        "distinctive": {"name": name},
        "changes": {"old": name, "new": other},
        "reuse": {"first": name, "limit": 100},
        "summary": {"name": name},
        "common": {},
        "groups": {"column": "cluster"},
        "themes": {"theme": themes[theme], "part": "sentences", "limit": 100},
        "evidence": {"words": word, "limit": 100},
        "topic": {"words": word},
        "words": {"document": name, "limit": 100},
    }
    return {
        "overview": read("part/corpus"),
        "map": read("part/measure/" + client.read("choices")["settings"]["measure"]),
        "document": read(f"part/document/{document}"),
        "theme": read(f"part/theme/{theme}"),
        "pair": read("part/pair", first=name, second=other),
        "search": read("part/search", typed=word),
        "files": read("files"),
        "matrix": read("codebook"),
        "cell": read("codebook/sentences", topic=topic, document=name),
        "verdict": send("codebook/verdict", topic=topic, sentence=found, verdict="accept"),
        "verdict undone": send("codebook/verdict", topic=topic, sentence=found, verdict="undo"),
        "cypher": send("cypher", query="word-users", parameters={"word": word}),
        **{f"ask {question}": read(f"ask/{question}", **values) for question, values in asked.items()},
    }


def wait_until_idle(server):
    while server.cpu_percent(1) > 5:
        pass


def main(workspace):
    command = [sys.executable, "-m", "muncoda", "open", "--no-browser", "--workspace", workspace]
    server, times = psutil.Popen(command, stdout=subprocess.PIPE, text=True), {}
    try:
        with Client(server.stdout.readline().strip()) as client:
            client.send_json("codebook/sdg")
            for number in range(SAMPLES + 1):
                requests = views(client, number)
                wait_until_idle(server)
                for view, request in requests.items():
                    start, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
                    request()
                    times.setdefault(view, []).append((time.perf_counter() - start, sum(server.cpu_times()[:2]) - cpu))
    finally:
        server.terminate()
        server.wait(120)
    print("| View | First time, ms | Later, median ms | Later, median ms of the server's CPU |\n|---|--:|--:|--:|")
    for view, (first, *later) in times.items():
        wall, cpu = (1000 * statistics.median(own) for own in zip(*later, strict=True))
        print(f"| {view} | {1000 * first[0]:,.0f} | {wall:,.0f} | {cpu:,.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
