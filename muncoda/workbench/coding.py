"""The workspace's topics: the matrix of documents by topics, a cell's sentences, and changes of the codebook."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from muncoda.answers.themes import theme_number
from muncoda.data.codebook import Codebook, Topic, topic_key
from muncoda.errors import InputError, NoAnswerError, NotFoundError
from muncoda.loader.reading.topics import read_codebook
from muncoda.loader.reading.verdicts import read_verdicts
from muncoda.network import Network
from muncoda.report.page.wording import plain
from muncoda.scores.coding import coding
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import themes
from muncoda.study.codings import stored_topics
from muncoda.workbench.tables import as_json
from muncoda.workspace import Workspace

_QUOTED_LINE = re.compile(r'^ *["“] *(\w[^"“”\n]*?) *["”] *\r?$', re.MULTILINE)


def stored_codebook(multiplex: Multiplex) -> Codebook:
    """In the order of their names, with "SDG 2" before "SDG 10"."""

    def order(topic: Topic) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), topic.name.casefold())

    return tuple(sorted((own.topic for own in stored_topics(multiplex).values()), key=order))


def codebook_or_error(multiplex: Multiplex) -> Codebook:
    if codebook := stored_codebook(multiplex):
        return codebook
    raise NoAnswerError("The workspace has no topics yet. Add some under Codebook.")


def matrix(multiplex: Multiplex) -> dict[str, Any]:
    """`stated` and `likely` count sentences, for documents by topics."""
    codebook = stored_codebook(multiplex)
    if not codebook:
        return {"topics": [], "documents": multiplex.names, "stated": [], "likely": [], "notes": []}
    found = coding(multiplex, codebook)
    return {
        "topics": [
            vars(own) | {"unused": list(fit.stated.lacking)} for own, fit in zip(codebook, found.fits, strict=True)
        ],
        "documents": multiplex.names,
        "stated": found.stated.tolist(),
        "likely": found.likely.tolist(),
        "notes": [plain(note) for note in found.notes],
    }


def sentences(multiplex: Multiplex, topic: str, document: str | None) -> dict[str, Any]:
    table = Network(multiplex).code((_stored(multiplex, topic),), document=document, part="sentences")
    return as_json(table, multiplex)


def codebook_in(name: str, data: bytes) -> Codebook:
    """From an uploaded file, or from typed lines."""
    with _as_file(name, data) as path:
        return read_codebook(path)


def review(workspace: Workspace, name: str, data: bytes) -> dict[str, Any]:
    """Store the verdicts of an uploaded workbook or CSV file."""
    with _as_file(name, data) as path:
        verdicts = read_verdicts(path)
    judged = workspace.review(verdicts)
    return {"judged": len(judged), "notes": [plain(note) for note in judged.attrs.get("notes", [])]}


@contextmanager
def _as_file(name: str, data: bytes) -> Iterator[Path]:
    """Of the name only the extension is used, and errors speak of the name."""
    extension = re.search(r"\.\w{1,8}$", name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sent" + (extension[0] if extension else ".txt"))
        path.write_bytes(data)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name).replace(path.name, name)) from None


def edited(name: str, terms: str, exclusions: str, description: str) -> Codebook:
    """Lines and commas part the terms, as in a codebook's file, but a line in quotation marks is one term."""

    def parted(text: str) -> list[str]:
        return _QUOTED_LINE.sub("", text).splitlines()

    def with_quoted(read: tuple[str, ...], text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*read, *_QUOTED_LINE.findall(text)]))

    fields = {"terms": parted(terms), "exclusions": parted(exclusions), "description": description}
    [topic] = read_codebook({name: fields})
    whole = with_quoted(topic.terms, terms), with_quoted(topic.exclusions, exclusions)
    return (Topic(topic.name, *whole, topic.description),)


def of_theme(multiplex: Multiplex, typed: str) -> Codebook:
    """A topic with the theme's name and terms; or the stored one of that name, which may have been edited."""
    found, theme = themes(multiplex), theme_number(multiplex, typed)
    stored = stored_topics(multiplex).get(topic_key(found.names[theme]))
    return (stored.topic if stored else Topic(found.names[theme], tuple(found.terms[theme])),)


def delete(workspace: Workspace, multiplex: Multiplex, topic: str) -> None:
    """With its verdicts."""
    query = "MATCH (t:Topic {name: $name, muncoda: true}) DETACH DELETE t"
    workspace.query(query, {"name": _stored(multiplex, topic).name}, write=True)


def _stored(multiplex: Multiplex, name: str) -> Topic:
    topics = {topic.name: topic for topic in stored_codebook(multiplex)}
    if name not in topics:
        raise NotFoundError.among("topic", name, topics)
    return topics[name]
