"""A graph of format 1 to format 2. Until a command writes, the graph is only read as if it had been upgraded.

Format 2 records the metadata's cells on Files and Documents, and names the settings that were format 1's defaults.
"""

from __future__ import annotations

from muncoda.cypher.connection import Connection
from muncoda.cypher.metadata import NodeMetadata, cells_of, encoded, read_metadata
from muncoda.cypher.schema import CELLS, DOCUMENT, FILE, FORMAT, Kind
from muncoda.cypher.state import State, read_state
from muncoda.cypher.write_lock import Writer
from muncoda.runtime.progress import log

Nodes = dict[Kind, dict[str, NodeMetadata]]  # the metadata of Files and of Documents, by name


def stored_metadata(connection: Connection, state: State) -> Nodes:
    stored = {kind: read_metadata(connection, kind) for kind in (FILE, DOCUMENT)}
    if state.format == 1:
        _infer_cells(connection, state, stored[FILE], stored[DOCUMENT])
    return stored


def upgrade(writer: Writer) -> None:
    """In one transaction. A graph of the current format is left alone."""
    state = read_state(writer.connection)
    if state is None or state.format == FORMAT:
        return
    records = [
        (
            f"UNWIND $rows AS row MATCH (n:{kind.name} {{name: row[0]}}) SET n.{CELLS} = row[1]",
            {"rows": [[name, encoded(node.cells)] for name, node in nodes.items()]},
        )
        for kind, nodes in stored_metadata(writer.connection, state).items()
    ]
    writer.write(
        *records, ("MATCH (c:Corpus {format: 1}) SET c.format = $format", {"format": FORMAT}), state.statement()
    )
    log.info(
        "The graph is now in format %d, which earlier releases cannot open. Its settings stay as they were.", FORMAT
    )


def _infer_cells(
    connection: Connection, state: State, files: dict[str, NodeMetadata], documents: dict[str, NodeMetadata]
) -> None:
    """Format 1 gave a Document the values on which its Files agreed. Whatever departs from that is an analyst's."""
    for file in files.values():
        file.cells = cells_of({name: value for name, value in file.properties.items() if name in state.columns})
    query = "MATCH (f:File)-[link:IN]->(d:Document) WHERE link.offset IS NOT NULL RETURN d.name, collect(f.name)"
    for name, members in connection.read(query):
        document, (first, *rest) = documents[name], [files[member] for member in members]
        agreed = {
            column: cell for column, cell in first.cells.items() if all(f.cells.get(column) == cell for f in rest)
        }
        document.cells = {column: cell for column, cell in agreed.items() if column in document.properties}
        if not rest:
            first.cells = dict(document.cells)
