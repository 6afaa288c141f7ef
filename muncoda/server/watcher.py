"""The process beside each server that stops it when its users were killed, or its folder was moved or deleted."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from muncoda.server.home import Home, end_process

GRACE_SECONDS = 10  # in which the next command can adopt the server


def watch(token: str) -> None:
    folder = Path.cwd()
    home = Home(Path())  # relative, so it follows the folder when that is moved
    with home.guard():  # the command that starts the server holds it until Java runs
        found = [home.process(pid, token) for pid in psutil.pids()]
        server = next((process for process in found if process and process.name().startswith("java")), None)
    last_used = time.monotonic()
    while server and server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.5)
        if not home.is_at(folder):
            end_process(server, gently=False)
            return
        with suppress(OSError), home.guard():  # a full disk must not end the watch
            run = home.last_run()
            if run and run.token == token and (run.kept or home.users()):
                last_used = time.monotonic()
            elif time.monotonic() - last_used > GRACE_SECONDS:
                end_process(server, gently=True)


if __name__ == "__main__":
    watch(sys.argv[-1])
