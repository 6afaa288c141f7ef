"""What other answers say of the text that two documents share."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Integers
from muncoda.scores.documents import measure_name
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.reuse import pair_kinds, shares_of
from muncoda.scores.shared_likeness import themes_from_shared_text, wording_from_shared_text

_LEAST_SHARE, _MOSTLY = 0.03, 0.5


def shared_text_warnings(multiplex: Multiplex, document: int, others: Integers) -> dict[int, str]:
    """A statement for each of the others whose likeness to the document is mostly shared text."""
    shares, names, warnings = shares_of(multiplex, document, np.asarray(others)), multiplex.labels, {}
    kinds = pair_kinds(multiplex, shares)
    for other, own, its, kind in zip(shares.document2.tolist(), shares.share1, shares.share2, kinds, strict=True):
        if kind == "duplicate":
            warnings[other] = f"{names[other]} has the same text as {names[document]}."
        elif max(own, its) >= _LEAST_SHARE and wording_from_shared_text(multiplex, document, other) >= _MOSTLY:
            what = "a template that others have too" if kind == "template" else "passages that few others have"
            warnings[other] = (
                f"In wording, the likeness of {names[document]} and {names[other]} is mostly shared text: {what}"
                f" ({own:.0%} and {its:.0%} of their words; see `muncoda reuse`)."
            ) + _in_themes(multiplex, document, other)
    return warnings


def _in_themes(multiplex: Multiplex, document: int, other: int) -> str:
    """Two documents may copy a form or a chapter, and treat the same themes in all the rest."""
    part = themes_from_shared_text(multiplex, document, other) if measure_name(multiplex) == "themes" else None
    if part is None:
        return ""
    return " So is their likeness in themes." if part >= _MOSTLY else " In themes they are alike without it too."
