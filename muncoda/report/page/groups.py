"""Groups and trends, for the clusters and each metadata column."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, get_args

from muncoda.answers.groups import groups
from muncoda.answers.shared.contrasts import LEVEL
from muncoda.data.parts import GroupsPart
from muncoda.errors import NoAnswerError
from muncoda.report.page.sentences import sentence_number
from muncoda.report.page.values import Part, shown_columns, without_folders
from muncoda.report.page.wording import plain, plain_notes
from muncoda.scores.matching import spelling_uses
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import themes

MOST_COLUMNS = 8
_HALF = re.compile("The later half")  # the note that says where it begins
ROWS, FEWER_ROWS, MANY_GROUPS = 8, 3, 30  # each of many groups gets fewer themes


def testable_columns(multiplex: Multiplex, quotes: bool) -> list[str]:
    """The clusters and the metadata columns whose values can form groups or an order."""
    cluster, *columns = shown_columns(multiplex, quotes)

    def is_testable(column: str) -> bool:
        values = [row[column] for row in multiplex.metadata if column in row]
        distinct = set(values)
        return len(distinct) > 1 and (len(distinct) < len(values) or not any(isinstance(own, str) for own in distinct))

    return [*islice(filter(is_testable, columns), MOST_COLUMNS), cluster]


def groups_part(multiplex: Multiplex, place: int, quotes: bool) -> Part:
    """For one of `testable_columns`. If it cannot be tested after all, the part has `why` alone."""
    column = testable_columns(multiplex, quotes)[place]
    limits = dict.fromkeys(get_args(GroupsPart), ROWS)
    if len(set(column_values(multiplex, column))) > MANY_GROUPS:
        limits["themes"] = FEWER_ROWS
    try:
        tables = {part: groups(multiplex, column, limit=limit, part=part) for part, limit in limits.items()}
    except NoAnswerError as error:
        return {"why": plain(str(error))}
    words, names = spelling_uses(multiplex).words(), themes(multiplex).names

    def pair(row: Mapping[Any, Any], share: str, other: str) -> Part:
        both = words[row["word1"]], words[row["word2"]]
        return {"words": both, "share": row[share], "other": row[other], "q": row["q"]}

    def theme(row: Mapping[Any, Any], rate: str, other: str) -> Part:
        quote = sentence_number(multiplex, row["document"], row["quote"]) if quotes else None
        return {
            "theme": names.index(row["theme"]),
            "rate": row[rate],
            "other": row[other],
            "q": row["q"],
            "quote": quote,
        }

    rows = {part: table.to_dict("records") for part, table in tables.items()}
    members = {
        group: {
            "name": without_folders(group),
            "themes": [theme(row, "rate", "rest_rate") for row in rows["themes"] if row["group"] == group],
            "pairs": [pair(row, "share", "rest_share") for row in rows["pairs"] if row["group"] == group],
        }
        for group in dict.fromkeys(row["group"] for row in rows["themes"] + rows["pairs"])
    }
    trends = {
        change: {
            "themes": [theme(row, "late_rate", "early_rate") for row in rows["trends"] if row["change"] == change],
            "pairs": [pair(row, "late_share", "early_share") for row in rows[change]],
        }
        for change in ("rising", "falling")
    }
    verdict = list(dict.fromkeys([*plain_notes(tables["test"]), *filter(_HALF.match, plain_notes(tables["trends"]))]))
    said = [note for part in tables if part == "themes" or rows[part] for note in plain_notes(tables[part])]
    notes = [note for note in dict.fromkeys(said) if note not in verdict]
    return {"verdict": verdict, "notes": notes, "level": LEVEL, "groups": list(members.values()), **trends}
