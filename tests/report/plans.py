"""The model-written town plans with names for people, and a passage that one town took from another."""

from functools import cache

import muncoda
from tests.answers import towns

LABELS = [f"{first}{last}" for first in ("Ash", "Cam", "Nor", "Wey") for last in ("ford", "mouth", "ton", "wick")]
PASSAGE = (
    "The council will open a ferry between the old harbour and the northern quay before {}, and will lease two"
    " electric boats for it. Residents over seventy shall ride free of charge on weekdays, while visitors pay a small"
    " toll at the gate. An auditor chosen by lot will publish the accounts of the service every autumn."
)
TEXTS = towns.TEXTS | {
    "town01": f"{towns.TEXTS['town01']}\n\n{PASSAGE.format('Easter')}",
    "town12": f"{towns.TEXTS['town12']}\n\n{PASSAGE.format('winter')}",
}
METADATA = towns.METADATA.assign(city=LABELS)
TOPICS = {"schooling": ["teachers", "primary schools"], "sea": ["lagoon", "ferry + harbour"]}


@cache
def plans():
    return muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA), clusters=2)


def label(name):
    return LABELS[list(TEXTS).index(name)]
