"""`python -m muncoda`."""

from muncoda.cli import main

main(prog_name="muncoda")
