"""The user's own queries: .cypher files in the workspace's queries/ folder, written as the catalog's are."""

from __future__ import annotations

import re
from pathlib import Path

import pandas as pd

from muncoda.cypher import catalog
from muncoda.errors import InputError, MuncodaError, NotFoundError
from muncoda.loader.reading.word_lists import text_of
from muncoda.runtime.folders import QUERIES, QUERY_EXTENSIONS


def find(workspace: Path, name: str) -> tuple[catalog.Query, bool]:
    """The query, and whether it is a saved one. A saved query takes the place of the catalog's of the same name."""
    files, wanted = _files(workspace), _name(name)
    if wanted in files:
        return _read(wanted, files[wanted]), True
    if wanted not in catalog.queries():
        raise NotFoundError.among("query", name, [*files, *catalog.queries()])
    return catalog.find(wanted), False


def listing(workspace: Path) -> pd.DataFrame:
    """The saved queries, then the catalog. One that cannot be read has the cause in the place of its description."""
    rows = []
    for name, path in _files(workspace).items():
        try:
            query = _read(name, path)
        except MuncodaError as error:
            rows.append((name, str(error), ""))
        else:
            rows.append((name, query.description, ", ".join([*map(str, query.parameters), *undeclared(query)])))
    saved, built_in = pd.DataFrame(rows, columns=["name", "description", "parameters"]), catalog.listing()
    built_in = built_in[~built_in["name"].isin(saved["name"])].assign(saved=False)
    return pd.concat([saved.assign(saved=True), built_in] if rows else [built_in], ignore_index=True)


def undeclared(query: catalog.Query) -> list[str]:
    """The $parameters that have no @param line."""
    declared = {parameter.name for parameter in query.parameters}
    code = re.sub(r"""//.*|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""", "", query.cypher)
    return [name for name in dict.fromkeys(re.findall(r"\$(\w+)", code)) if name not in declared]


def _files(workspace: Path) -> dict[str, Path]:
    paths = sorted(path for path in (workspace / QUERIES).glob("[!.]*") if path.suffix.lower() in QUERY_EXTENSIONS)
    return {_name(path.stem): path for path in paths}


def _name(typed: str) -> str:
    return re.sub(r"[\W_]+", "-", typed.strip().lower())


def _read(name: str, path: Path) -> catalog.Query:
    text = text_of(path)
    try:
        return catalog.parsed(name, text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
