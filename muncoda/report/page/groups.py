"""Groups and trends, for the clusters and each metadata column."""

from __future__ import annotations

from muncoda.answers.groups import groups
from muncoda.answers.shared.contrasts import LEVEL
from muncoda.errors import NoAnswerError
from muncoda.report.page.sentences import Citations
from muncoda.report.page.values import Part, rounded, shown_columns, without_folders
from muncoda.runtime.progress import track
from muncoda.scores import Scores

MOST_COLUMNS = 8


def groups_part(network: Scores, citations: Citations) -> list[Part]:
    """The metadata's columns, then the cluster. One that cannot be tested has `why` alone."""
    cluster, *columns = shown_columns(network, citations.quotes)
    found: list[Part] = []
    for column in track(columns, "Testing groups", len(columns)):
        if sum("why" not in own for own in found) < MOST_COLUMNS:
            found.append(_column(network, citations, column))
        else:
            found.append({"name": column, "why": f"The report tests the first {MOST_COLUMNS} columns only."})
    return [*found, _column(network, citations, cluster)]


def _column(network: Scores, citations: Citations, column: str) -> Part:
    try:
        table = groups(network, column)
    except NoAnswerError as error:
        return {"name": column, "why": without_folders(str(error))}
    members: dict[str, Part] = {}
    trends: dict[str, list[tuple]] = {"rising": [], "falling": []}
    for row in table[table["part"] != "test"].to_dict("records"):
        pair, q = citations.spelled(row["word1"], row["word2"]), float(f"{row['q']:.2g}")
        if row["part"] == "pairs":
            about = {"name": without_folders(row["group"]), "size": int(row["group_documents"]), "pairs": []}
            members.setdefault(row["group"], about)["pairs"].append(
                (pair, *rounded([row["share"], row["rest_share"]]), q)
            )
        else:
            trends[row["part"]].append((pair, *rounded([row["late_share"], row["early_share"]]), q))
    notes = [without_folders(note) for note in table.attrs["notes"]]
    return {"name": column, "notes": notes, "level": LEVEL, "groups": list(members.values()), **trends}
