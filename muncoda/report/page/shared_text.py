"""Shared text: who shares how much, the passages side by side, and the likenesses that are mostly owed to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from muncoda.answers.reuse import reuse
from muncoda.answers.shared.shared_text import shared_text_warnings
from muncoda.report.page.sentences import page_name
from muncoda.report.page.values import Part, steps
from muncoda.report.page.wording import plain, plain_notes
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.reuse import listed_shares

MARKED_PASSAGES = 1_000  # that a report holds with their changed words marked; of the rest it shows the sentences
# Whether a likeness is mostly shared text takes a pass over all words, so a larger report says it of fewer pairs.
JUDGING_WORDS, FEWEST_JUDGED, MOST_JUDGED = 25_000_000, 10, 100
NOTABLE_SHARE = 0.03


def shares_part(multiplex: Multiplex) -> Part:
    """`Network.reuse`, as columns, with the documents' numbers."""
    table, numbers = reuse(multiplex), {name: number for number, name in enumerate(multiplex.names)}
    earlier = (
        dict(zip(multiplex.labels, range(len(numbers)), strict=True)) if multiplex.labelling.asked_for else numbers
    )
    return {
        "first": table["document1"].map(numbers).tolist(),
        "second": table["document2"].map(numbers).tolist(),
        "earlier": [earlier.get(name) for name in table["earlier"]],
        # Cut, not rounded, so that the page's percentages are those of the exact shares.
        **{name: (np.floor(table[name] * 1e5) / 1e5).tolist() for name in ("share1", "share2")},
        **{name: table[name].tolist() for name in ("passages", "words", "borrowed_words", "kind")},
        "notable": NOTABLE_SHARE,
        "complete": multiplex.passages.shared_text.has_all_pairs,
        "notes": [note.partition(" Name a document")[0] for note in plain_notes(table)],
    }


def pair_part(multiplex: Multiplex, first: int, second: int, quotes: bool) -> Part:
    """The warning and the marked passages of any two documents."""
    table = reuse(multiplex, multiplex.names[first], multiplex.names[second])
    passages = list(map(_passage, table.to_dict("records"))) if quotes else []
    return {"warning": _warning(multiplex, first, second), "passages": passages}


def pairs_part(multiplex: Multiplex, quotes: bool) -> dict[str, Part]:
    """`pair_part` by "a b", where a < b, for the pairs that borrow most and those that share most."""
    pairs: dict[str, Part] = defaultdict(dict)
    shares = listed_shares(multiplex)
    largest = np.maximum(shares.share1, shares.share2)
    affordable = np.clip(JUDGING_WORDS // len(multiplex.passages.shared_text.holders), FEWEST_JUDGED, MOST_JUDGED)
    judged = np.argsort(-largest, kind="stable")[: min(affordable, np.count_nonzero(largest >= NOTABLE_SHARE))]
    for first, second in np.column_stack([shares.document1, shares.document2])[judged].tolist():
        pairs[f"{first} {second}"]["warning"] = _warning(multiplex, first, second)
    whole_pairs = np.cumsum(shares.passages) <= MARKED_PASSAGES
    if quotes and whole_pairs.any():
        numbers = {name: number for number, name in enumerate(multiplex.names)}
        table = reuse(multiplex, limit=int(shares.passages[whole_pairs].sum()), part="passages")
        for row in table.to_dict("records"):
            own = pairs[f"{numbers[row['document']]} {numbers[row['document2']]}"]
            own.setdefault("passages", []).append(_passage(row))
    return pairs


def ranges_part(multiplex: Multiplex) -> Part:
    """Every passage as columns: its first sentence on each side, and how many more it runs into."""
    shared = multiplex.passages.shared_text
    matches = shared.matches.facing(np.minimum(shared.matches.document1, shared.matches.document2))
    matches = matches.take(np.lexsort((matches.start2, matches.start1)))
    first1, last1, first2, last2 = (
        np.searchsorted(shared.words.sentence_offsets, words, side="right") - 1
        for words in (matches.start1, matches.stop1 - 1, matches.start2, matches.stop2 - 1)
    )
    more = {"more1": (last1 - first1).tolist(), "more2": (last2 - first2).tolist()}
    return {"first1": steps(first1), "first2": first2.tolist(), **more}


def _warning(multiplex: Multiplex, first: int, second: int) -> str | None:
    warning = shared_text_warnings(multiplex, first, np.array([second])).get(second)
    return plain(warning) if warning else None


def _passage(row: Mapping[Any, Any]) -> Part:
    def side(ending: str) -> Part:
        page, label = (None if pd.isna(row[name + ending]) else row[name + ending] for name in ("page", "page_label"))
        return {"text": row[f"quote{ending}"], "file": row[f"file{ending}"], "page": page_name(page, label)}

    return {"kind": row["kind"], "words": row["words"], "same": row["same"], "sides": [side(""), side("2")]}
