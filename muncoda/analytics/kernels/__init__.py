"""Compiled loops on plain arrays. They release the GIL and are cached on disk."""
