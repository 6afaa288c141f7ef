"""Sixteen model-written town plans, each on a known choice of subjects, drawn with a fixed seed."""

import random
from functools import cache

import pandas as pd

import muncoda

SUBJECTS = {
    "solid waste": "landfill bins garbage compost recycling litter collection dump",
    "solar power": "panels rooftops inverter sunlight batteries megawatts photovoltaic feeder",
    "coral reefs": "lagoon bleaching divers snorkel lobster anchors polyps atoll",
    "public transport": "buses trams timetable fares commuters depots tickets routes",
    "drinking water": "wells pumps chlorine pipes reservoir taps leaks aquifer",
    "primary schools": "teachers pupils classrooms textbooks lessons playground exams literacy",
    "malaria control": "mosquitoes nets clinics nurses fever larvae spraying vaccine",
    "forest fires": "firebreaks rangers smoke embers lookouts hoses undergrowth sirens",
}
COASTAL = ("coral reefs", "malaria control", "solar power")
INLAND = ("forest fires", "public transport", "primary schools")
FRAMES = (
    "For {}, the {} will go with the {} and with the {}.",
    "Without the {1} and the {2}, {0} would be nothing but {3}.",
    "We will have {} where the {} and the {} are near the {}.",
    "Our {1} and our {2} are what {0} has beside the {3}.",
)


def plan(sentences_by_subject, seed):
    rng = random.Random(seed)
    return "\n\n".join(
        " ".join(rng.choice(FRAMES).format(subject, *rng.sample(SUBJECTS[subject].split(), 3)) for _ in range(count))
        for subject, count in sentences_by_subject.items()
        if count
    )


def _subjects(number):
    """All speak of drinking water, ever more. Solid waste is in every second plan, and fills the first."""
    own = dict.fromkeys(COASTAL if number < 8 else INLAND, 12)
    return own | {"drinking water": 1 + number % 8, "solid waste": 30 if number == 0 else 4 * (number % 2)}


TEXTS = {f"town{number:02}": plan(_subjects(number), number) for number in range(16)}
METADATA = pd.DataFrame(
    {"file": list(TEXTS), "place": ["coast"] * 8 + ["inland"] * 8, "year": [*range(2010, 2018)] * 2}
)


@cache
def towns():
    return muncoda.build_network(muncoda.read(TEXTS, metadata=METADATA), clusters=2)


def subject_of(theme):
    """The subject that a theme's name belongs to."""
    words = set(theme.lower().replace(";", " ").replace(",", " ").split())
    [subject] = [name for name, more in SUBJECTS.items() if words & {*name.split(), *more.split()}]
    return subject
