"""Threads, Dask, progress, limits and safe file writing."""
