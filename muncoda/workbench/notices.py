"""Warnings and errors for the page: in plain words, with the remedies that it can offer as buttons."""

from __future__ import annotations

import re
from typing import Any

from muncoda.errors import MuncodaError
from muncoda.report.page import wording
from muncoda.report.page.wording import Remedy
from muncoda.scores.multiplex import Multiplex

# Remedies that are no settings, by what a message says of them.
_OTHER_REMEDIES = {
    "`replace=True`": Remedy("replace", True, "Do it anyway"),
    "MUNCODA_PDF_PASSWORD": Remedy("pdf_password", None, "Give the password"),
    "`muncoda analyze`": Remedy("analyze", True, "Score the documents"),
    " of the files have no row in ": Remedy("metadata", None, "Give a sheet that has them"),
}
_ADVICE = re.compile(r" Type it at the prompt, or set MUNCODA_PDF_PASSWORD\.|\nGive `replace=True` .*")
_IN_THE_CONSOLE = {"Add `write=True`": "Tick “Allow changes”", "`budget=N`": "the field “budget”"}


def notice(message: str, multiplex: Multiplex | None = None) -> dict[str, Any]:
    text, remedies = wording.notice(_ADVICE.sub("", message), multiplex)
    remedies = remedies + [remedy for words, remedy in _OTHER_REMEDIES.items() if words in message]
    return {"text": text, "remedies": [remedy._asdict() for remedy in dict.fromkeys(remedies)]}


def failure(error: Exception) -> dict[str, Any]:
    if isinstance(error, MuncodaError):
        return notice(str(error))
    if isinstance(error, MemoryError):
        return notice("This computer has too little memory for that. Use fewer documents.")
    return notice("MUNCoDA failed on this, by a fault of its own. The terminal that runs it has the details.")


def for_a_form(message: str) -> str:
    """A message about a question, whose options are the fields of its form."""
    for typed, words in _IN_THE_CONSOLE.items():
        message = message.replace(typed, words)

    def field(option: re.Match[str]) -> str:
        name, value = option[1].replace("_", " "), option[2].strip("\"'")
        return f"“{name}: {value}”" if value else f"“{name}”"

    message = re.sub(
        r"`(?:muncoda )?(evidence|reuse|keywords|themes|documents|subjects)`", r"the question “\1”", message
    )
    return re.sub(r"`(\w+)=([^`]*)`", field, message)
