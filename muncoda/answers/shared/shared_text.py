"""What other answers say of the text that two documents share."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Integers
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.reuse import likeness_from_shared_text, pair_kinds, shares_of

_LEAST_SHARE, _MOSTLY = 0.03, 0.5


def shared_text_warnings(multiplex: Multiplex, document: int, others: Integers) -> dict[int, str]:
    """A sentence for each of the others whose likeness to the document is mostly shared text."""
    shares, names, warnings = shares_of(multiplex, document, np.asarray(others)), multiplex.labels, {}
    kinds = pair_kinds(multiplex, shares)
    for other, own_share, other_share, kind in zip(shares.document2.tolist(), *shares[2:4], kinds, strict=True):
        if kind == "duplicate":
            warnings[other] = f"{names[other]} has the same text as {names[document]}."
        elif max(own_share, other_share) >= _LEAST_SHARE:  # noqa: SIM102
            if likeness_from_shared_text(multiplex, document, other) >= _MOSTLY:
                what = "a template that others have too" if kind == "template" else "passages that few others have"
                warnings[other] = (
                    f"The likeness of {names[document]} and {names[other]} is mostly shared text: {what}"
                    f" ({own_share:.0%} and {other_share:.0%} of their words). `muncoda reuse` shows it."
                )
    return warnings
