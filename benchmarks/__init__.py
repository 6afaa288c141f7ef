"""Speed, memory and quality beside the peers. `python -m benchmarks CORPORA` regenerates the performance page."""
