"""Ctrl-C at the moment when the pool of processes starts its managing thread."""

import subprocess
import sys

import pytest

PROGRAM = """
import _thread, signal, time
from loky import process_executor
from muncoda.runtime import parallel

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits it as ignored
start = process_executor._ExecutorManagerThread.start

def start_and_interrupt(thread):
    start(thread)
    _thread.interrupt_main()
    time.sleep(0.1)

process_executor._ExecutorManagerThread.start = start_and_interrupt
try:
    with parallel.using(jobs=2):
        list(parallel.processes(abs, range(3)))
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.slow
def test_the_program_still_ends():
    ended = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, timeout=120, check=True)
    assert ended.stdout.strip() == "interrupted"
