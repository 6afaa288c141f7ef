"""Fetches, configures, starts and stops a workspace's own Neo4j."""

from muncoda.server.jars import fetch
from muncoda.server.local import Address, LocalServer, Status

__all__ = ["Address", "LocalServer", "Status", "fetch"]
