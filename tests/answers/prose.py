"""Model-written paragraphs that have no phrase in common, and filler that repeats none."""

import random

FORESTS = (
    "Ruritania will restore the degraded slopes above its northern reservoirs with native oak and pine. Village"
    " councils are to run the nurseries, and will be paid for every seedling that survives a third summer. Grazing"
    " stays closed on planted land until the canopy has formed, and herders receive fodder in return."
)
FISHERIES = (
    "Inshore catches have halved within a generation, mainly because trawlers work the spawning grounds at night."
    " Each licensed vessel must therefore carry a transponder, whose signals go straight to the harbour master. A boat"
    " found twice inside a closed zone loses its permit for one whole season."
)
HEALTH = (
    "Longer heat waves now fill the city hospitals with elderly patients every August. Clinics shall keep a register"
    " of people who live alone, so that nurses can telephone them when a warning is issued. Libraries and schools"
    " stay open late as cool shelters, with free drinking water at their doors."
)
HEADINGS = (
    "Information on the sources of data used in setting the reference point",
    "Circumstances under which the authority may update its published indicators",
    "Sectors, gases and categories that are covered by this contribution",
    "Domestic arrangements for public participation and engagement with local communities",
    "How economic and social consequences of each measure were considered",
    "Assumptions and methods applied when accounting for emissions or removals",
    "Why the party regards its target as fair and ambitious",
)


def filler(seed, words=200):
    """Sentences of made-up words."""
    rng = random.Random(seed)
    made = ["".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3)) for _ in range(words)]
    return " ".join(" ".join(made[at : at + 10]).capitalize() + "." for at in range(0, words, 10))


def around(passage, seed):
    return f"{filler(f'{seed} before', 100)}\n\n{passage}\n\n{filler(f'{seed} after', 100)}"
