"""A copy of the graph's network and of its scores in the workspace's cache, so that a question needs no server."""
