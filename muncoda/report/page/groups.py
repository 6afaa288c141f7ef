"""Groups and trends, for the clusters and each metadata column."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from muncoda.answers.groups import groups
from muncoda.answers.shared.contrasts import LEVEL
from muncoda.errors import NoAnswerError
from muncoda.report.page.sentences import Citations
from muncoda.report.page.values import Part, rounded, shown_columns, without_folders
from muncoda.runtime.progress import track
from muncoda.scores.multiplex import Multiplex

MOST_COLUMNS = 8


def groups_part(multiplex: Multiplex, citations: Citations) -> list[Part]:
    """The metadata's columns, then the cluster. One that cannot be tested has `why` alone."""
    cluster, *columns = shown_columns(multiplex, citations.quotes)
    found: list[Part] = []
    for column in track(columns, "Testing groups", len(columns)):
        if sum("why" not in own for own in found) < MOST_COLUMNS:
            found.append(_column(multiplex, citations, column))
        else:
            found.append({"name": column, "why": f"The report tests the first {MOST_COLUMNS} columns only."})
    return [*found, _column(multiplex, citations, cluster)]


def _column(multiplex: Multiplex, citations: Citations, column: str) -> Part:
    try:
        tables = {part: groups(multiplex, column, part=part) for part in ("test", "pairs", "rising", "falling")}
    except NoAnswerError as error:
        return {"name": column, "why": without_folders(str(error))}

    def listed(row: Mapping[Any, Any], *shares: str) -> tuple[Any, ...]:
        pair = citations.spelled(row["word1"], row["word2"])
        return pair, *rounded([row[share] for share in shares]), float(f"{row['q']:.2g}")

    members: dict[str, Part] = {}
    for row in tables["pairs"].to_dict("records"):
        about = {"name": without_folders(row["group"]), "size": int(row["group_documents"]), "pairs": []}
        members.setdefault(row["group"], about)["pairs"].append(listed(row, "share", "rest_share"))
    trends = {
        part: [listed(row, "late_share", "early_share") for row in tables[part].to_dict("records")]
        for part in ("rising", "falling")
    }
    said = [table.attrs["notes"] for part, table in tables.items() if len(table) or part not in trends]
    notes = list(dict.fromkeys(without_folders(note) for own in said for note in own))
    return {"name": column, "notes": notes, "level": LEVEL, "groups": list(members.values()), **trends}
