"""The Neo4j releases that can be started. Each has a list of jars here, made by scripts/list_jars.py."""

from dataclasses import dataclass
from pathlib import Path

from muncoda.errors import NotFoundError

DEFAULT_VERSION = "5.26"


@dataclass(frozen=True)
class Release:
    version: str
    main_class: str
    settings: dict[str, str]  # those that other releases do not know: an unknown key stops start-up

    @property
    def class_list(self) -> Path:
        """The classes that a command loads, from scripts/list_classes.py. Only the default release has such a file."""
        return Path(__file__).with_name(f"{self.version}.classes.xz")

    def jars(self) -> dict[str, str]:
        """The SHA-256 hash of each jar, by its path in a Maven repository."""
        lines = Path(__file__).with_name(f"{self.version}.txt").read_text(encoding="utf-8").splitlines()
        return {path: digest for digest, path in map(str.split, lines)}


_RELEASES = [
    Release(
        "5.26",
        "org.neo4j.server.CommunityEntryPoint",
        {"internal.dbms.bolt.netty_server_shutdown_quiet_period": "0"},
    ),
    Release(
        "2026.08.1",
        "org.neo4j.server.Neo4jCommunity",
        {
            "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
            "db.query.default_language": "CYPHER_25",  # as on a newly installed server
            "dbms.fleet_manager.enabled": "false",
            "server.fleet_discovery.enabled": "false",
        },
    ),
]


def release_of(version: str) -> Release:
    for release in _RELEASES:
        if release.version == version:
            return release
    raise NotFoundError.among("Neo4j release", version, [release.version for release in _RELEASES])
