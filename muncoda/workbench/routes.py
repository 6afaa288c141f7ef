"""Every address of the workbench. docs/workbench.md lists them."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from muncoda.answers.themes import theme_number
from muncoda.errors import MuncodaError, NotFoundError, SettingsError
from muncoda.loader.reading.rows import TABLES
from muncoda.loader.reading.topics import read_codebook
from muncoda.loader.words.stopwords import stop_words
from muncoda.report.page.assembly import Extension, assemble
from muncoda.scores.themes import theme_edits, themes
from muncoda.scores.verdicts import id_of
from muncoda.settings import ABOUT
from muncoda.workbench import changes, coding, console, downloads, figures, pdf_pages, questions, tables, uploads
from muncoda.workbench.bench import Bench
from muncoda.workbench.downloads import Download
from muncoda.workbench.exchange import Asked, refusal, route

_WORKBOOK_BYTES = 100_000_000


def application(bench: Bench) -> Starlette:
    routes = [
        Route("/", page),
        route("GET", "/status", lambda asked: asked.bench.status()),
        route("GET", "/about", about),
        route("GET", "/choices", lambda asked: questions.choices(asked.edition.multiplex)),
        route("GET", "/part/{name:path}", part),
        # Documents
        route("GET", "/files", lambda asked: changes.what_was_read(asked.edition.multiplex)),
        route("POST", "/drops", begin_drop),
        Route("/drops/{drop}/{kind}", upload, methods=["PUT"]),
        route("POST", "/changes", change),
        route(
            "GET",
            "/stop-words",
            lambda asked: sorted(stop_words(asked.edition.multiplex.settings.language or "english")),
        ),
        route("GET", "/pdf-page", pdf_page),
        route("POST", "/pdf-password", lambda asked: asked.bench.pdf_passwords.insert(0, asked.sent("password", str))),
        # Questions
        route("GET", "/ask/{question}.csv", lambda asked: downloads.table(asked.text("question"), _answer(asked))),
        route("GET", "/ask/{question}", lambda asked: tables.as_json(_answer(asked), asked.edition.multiplex)),
        route("GET", "/figures", lambda asked: [own.as_json() for own in figures.figures().values()]),
        route("GET", "/figures/{kind}.{format}", figure),
        # Topics and themes
        route("GET", "/codebook", lambda asked: coding.matrix(asked.edition.multiplex)),
        route("GET", "/codebook/sentences", coded_sentences),
        route("POST", "/codebook/file", add_topics),
        route("POST", "/codebook/sdg", lambda asked: _code(asked, read_codebook("sdg"))),
        route("POST", "/codebook/theme", add_theme),
        route("POST", "/codebook/topic", edit_topic),
        route("DELETE", "/codebook/topic", delete_topic),
        route("POST", "/codebook/verdict", judge),
        route("POST", "/codebook/verdicts", review, _WORKBOOK_BYTES),
        route("GET", "/themes/edits", lambda asked: [own._asdict() for own in theme_edits(asked.edition.multiplex)]),
        route("POST", "/themes/merge", merge_themes),
        route("POST", "/themes/reset", reset_theme),
        # Cypher
        route("GET", "/catalog", lambda asked: console.catalog(asked.bench.workspace)),
        route("POST", "/cypher", cypher),
        # Downloads
        route("GET", "/download/codebook", lambda asked: downloads.coding(asked.edition.multiplex)),
        route("GET", "/download/report", report),
        route("GET", "/download/brief", lambda asked: downloads.brief(asked.edition.multiplex, asked.text("document"))),
        route("GET", "/download/export", export),
    ]
    app = Starlette(routes=routes, exception_handlers={MuncodaError: refusal, Exception: refusal})
    app.state.bench = bench
    return app


def page(_request: Request) -> Response:
    return HTMLResponse(_shell())


@cache
def _shell() -> str:
    return assemble("MUNCoDA", (), Extension(Path(__file__).with_name("page")))


def about(_asked: Asked) -> dict[str, Any]:
    """What the forms are made from."""
    return {
        "questions": [question.as_json() for question in questions.questions().values()],
        "settings": {name: dict(own) for name, own in ABOUT.items()},
        "tables": TABLES,
    }


def part(asked: Asked) -> bytes:
    arguments = {name: values[-1] for name, values in asked.values.items()}
    return asked.edition.part(asked.request.path_params["name"], arguments)


def begin_drop(asked: Asked) -> dict[str, str]:
    asked.bench.jobs.check_idle()
    return {"drop": asked.bench.uploads.begin().id}


async def upload(request: Request) -> Response:
    bench, kind, name = request.app.state.bench, request.path_params["kind"], request.query_params.get("name", "")
    if kind not in (uploads.DOCUMENTS, uploads.METADATA):
        raise NotFoundError.among("kind of file", kind, (uploads.DOCUMENTS, uploads.METADATA))
    bench.jobs.check_idle()
    uploads.check_size(name, int(request.headers.get("content-length", 0)))
    try:
        await bench.uploads.named(request.path_params["drop"]).receive(kind, name, request.stream())
    except ClientDisconnect:
        return JSONResponse({"error": f"{name} did not arrive whole."}, 400)
    return JSONResponse({})


def change(asked: Asked) -> None:
    sent = asked.sent
    wanted = changes.Wanted(
        sent("drop", str, ""),
        sent("remove", list, []),
        sent("settings", dict, {}),
        sent("replace", bool, False),
        sent("pdf_password", str, ""),
        sent("analyze", bool, False),
        sent("purge", bool, False),
    )
    changes.start(asked.bench, wanted)


def pdf_page(asked: Asked) -> dict[str, Any]:
    bench, page = asked.bench, asked.number("page") if asked.text("page") else None
    sentence = asked.edition.sentence(asked.number("sentence"))
    return pdf_pages.marked_page(bench.workspace.folder, asked.edition.multiplex, sentence, page, bench.pdf_passwords)


def _answer(asked: Asked) -> pd.DataFrame:
    return questions.answer(asked.edition.multiplex, asked.request.path_params["question"], asked.values)


def figure(asked: Asked) -> Download:
    picture = figures.drawn(asked.edition.multiplex, asked.text("kind"), asked.values)
    return downloads.figure(picture, asked.text("kind"), asked.text("format"))


def coded_sentences(asked: Asked) -> dict[str, Any]:
    return coding.sentences(asked.edition.multiplex, asked.text("topic"), asked.text("document") or None)


def add_topics(asked: Asked) -> dict[str, Any]:
    return _code(asked, coding.codebook_in(asked.text("name"), asked.body))


def add_theme(asked: Asked) -> dict[str, Any]:
    return _code(asked, coding.of_theme(asked.edition.multiplex, asked.sent("theme", str)))


def edit_topic(asked: Asked) -> dict[str, Any]:
    fields = [asked.sent(name, str, "") for name in ("terms", "exclusions", "description")]
    return _code(asked, coding.edited(asked.sent("name", str), *fields))


def _code(asked: Asked, codebook: Any) -> dict[str, Any]:
    with asked.changing() as workspace:
        workspace.code(codebook, part="topics")
    return {"topics": [topic.name for topic in codebook]}


def delete_topic(asked: Asked) -> None:
    with asked.changing() as workspace:
        coding.delete(workspace, asked.edition.multiplex, asked.text("topic"))


def judge(asked: Asked) -> None:
    topic, verdict = asked.sent("topic", str), asked.sent("verdict", str)
    sentence = id_of(asked.edition.multiplex, asked.edition.sentence(asked.sent("sentence", int)))
    if verdict not in ("accept", "reject", "undo"):
        raise SettingsError("`verdict=` must be accept, reject or undo.")
    with asked.changing() as workspace:
        (workspace.reject if verdict == "reject" else workspace.accept)(topic, sentence, undo=verdict == "undo")


def review(asked: Asked) -> dict[str, Any]:
    with asked.changing() as workspace:
        return coding.review(workspace, asked.text("name"), asked.body)


def merge_themes(asked: Asked) -> dict[str, str]:
    if not (chosen := asked.sent("themes", list)):
        raise SettingsError("Choose a theme.")
    with asked.changing() as workspace:
        edited = workspace.merge_themes(*chosen, name=asked.sent("name", str))
    return {"theme": edited.themes(" ".join(asked.sent("name", str).split())).theme[0]}


def reset_theme(asked: Asked) -> dict[str, str]:
    multiplex = asked.edition.multiplex
    term = themes(multiplex).terms[theme_number(multiplex, asked.sent("theme", str))][0]
    with asked.changing() as workspace:
        edited = workspace.reset_theme(asked.sent("theme", str))
    return {"theme": edited.themes(term).theme[0]}


def cypher(asked: Asked) -> dict[str, Any]:
    sent, bench = asked.sent, asked.bench
    bench.jobs.check_idle()
    query, parameters = sent("query", str), sent("parameters", dict, {})
    drawing = console.Drawing(sent("expanded", list, []), sent("scene", bool, True))
    return console.run(bench.workspace, query, parameters, sent("write", bool, False), drawing)


def report(asked: Asked) -> Download:
    return downloads.report(asked.bench.workspace, asked.edition.multiplex, asked.text("quotes") != "false")


def export(asked: Asked) -> Download:
    asked.bench.jobs.check_idle()
    return downloads.export(asked.bench.workspace, asked.text("format"), asked.text("layer") or None)
