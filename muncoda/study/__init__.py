"""Directs a run: what changed, what to write and in which order, study files, and the demo."""
