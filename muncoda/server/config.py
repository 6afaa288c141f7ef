"""What the server is started with: its settings, its share of memory and its password."""

import hashlib
import secrets
import socket

from muncoda.runtime.memory import machine_memory
from muncoda.server.home import Home, write_privately
from muncoda.server.releases import Release

HOST = "127.0.0.1"
USERNAME = "neo4j"

_MB = 2**20
_HOSTS = "conf/hosts"  # below the server's folder; Java takes it in the place of DNS
_SETTINGS = {
    "server.default_listen_address": HOST,
    "server.default_advertised_address": HOST,
    "server.http.enabled": "false",
    "server.https.enabled": "false",
    "dbms.security.auth_enabled": "true",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",  # or LOAD CSV could send stored text out in a URL
    "internal.dbms.dump_diagnostics": "false",
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.rotation.size": "16m",  # the file in use is never pruned
}
# For one command on a small store, Java's optimising compiler costs more than it saves.
_SMALL_STORE = 200 * _MB
_OPTIMISE_HOT_CODE = (
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=20000",
    "-XX:Tier4CompileThreshold=200000",
    "-XX:Tier4BackEdgeThreshold=400000",
)


def memory_shares(text_bytes: int, store_bytes: int, machine_bytes: int) -> tuple[int, int]:
    """The ceilings of the heap and of the page cache, in MB. They leave over a third of the machine to Python."""
    store = store_bytes + 20 * text_bytes
    heap = min(2048 * _MB + 2 * store, 0.4 * machine_bytes)
    page_cache = min(512 * _MB + 1.2 * store, 0.2 * machine_bytes)
    return int(heap / _MB), int(page_cache / _MB)


def configure(home: Home, release: Release, port: int, text_bytes: int, is_kept: bool) -> list[str]:
    """Write the settings of the server or the importer, and return Java's options."""
    store_bytes = sum(file.stat().st_size for file in (home.data / "databases").rglob("*"))
    heap, page_cache = memory_shares(text_bytes, store_bytes, machine_memory())
    settings = _SETTINGS | release.settings
    settings |= {"server.bolt.listen_address": f"{HOST}:{port}", "server.memory.pagecache.size": f"{page_cache}m"}
    lines = ["# Written anew at every start.", *(f"{key}={value}" for key, value in settings.items()), ""]
    write_privately(home.folder / "conf" / "neo4j.conf", "\n".join(lines))
    # Neo4j looks a URL's host up before it asks the blocklist, and a host's name can carry text too.
    write_privately(home.folder / _HOSTS, f"{HOST} localhost {socket.gethostname()}\n")
    is_brief = not is_kept and max(store_bytes, 10 * text_bytes) < _SMALL_STORE
    opened = ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
    return [
        *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in opened),
        "-XX:+UseParallelGC",
        f"-Xmx{heap}m",
        f"-Xms{min(heap, 1024)}m",
        "-XX:MetaspaceSize=256m",  # or loading Neo4j's classes sets off several full collections
        "-XX:-UsePerfData",
        *(["-XX:TieredStopAtLevel=1"] if is_brief else _OPTIMISE_HOT_CODE),
        "-Djava.net.preferIPv4Stack=true",
        f"-Djdk.net.hosts.file={_HOSTS}",
        "-Djava.awt.headless=true",
    ]


def set_password(home: Home) -> None:
    """Choose the password that a new system database will take.

    This writes the file that `neo4j-admin dbms set-initial-password` writes, and saves starting Java twice.
    """
    password, salt, rounds = secrets.token_hex(16), secrets.token_bytes(32), 1024
    digest = salt + password.encode()
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    write_privately(home.data / "dbms" / "auth.ini", f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{rounds}:\n")
    write_privately(home.password_file, password)
