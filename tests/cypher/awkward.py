"""The sample plans under names and metadata that break careless quoting."""

import datetime

import muncoda
from tests import samples
from tests.answers.prose import HEALTH

NAMES = {
    "coast1": "001",
    "coast2": 'it\'s "q" `b` $limit \\u0022 \\',
    "energy1": "=1+1; #x <&>",
    "land1": "Ελλάδα 日本 😀",
}
TEXTS = {NAMES.get(name, name): text for name, text in samples.TEXTS.items()}
TEXTS["001"] += "\n\nThe lagoon shelters one atoll, and the atoll shelters the reef."  # words that no other plan has
for name in ("001", NAMES["coast2"]):  # a shared passage
    TEXTS[name] += "\n\n" + HEALTH
NOTE = "=cmd()\r@two\nlines\x01 'and' \"quotes\""


def corpus():
    made = muncoda.read(TEXTS)
    rows = {NAMES.get(row.file, row.file): row for row in samples.METADATA.itertuples()}
    for file in made.files:
        row = rows[file.name]
        file.metadata = {"subject": row.subject, "year": row.year, "code": f"00{row.year % 10}"}
        if row.subject == "coast":
            file.metadata |= {"-a `$note`": NOTE, "id": "<r>x</r>", "label": "+own", "day": datetime.date(1790, 1, 8)}
    return made
