"""Every question of `Network` as a form, made from its signature and docstring, and a filled form as its call."""

from __future__ import annotations

import inspect
import re
import typing
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from muncoda.answers.basics import PAIR_ORDERS, WORD_ORDERS
from muncoda.data import parts
from muncoda.data.docstrings import DEFINITION, column_definitions
from muncoda.errors import NotFoundError, SettingsError
from muncoda.network import Network
from muncoda.scores.measures import MEASURES
from muncoda.scores.multiplex import Multiplex
from muncoda.workbench.coding import codebook_or_error

# A parameter of any other type, such as a path, is not asked for, so a request can name no file.
_KINDS = {
    "str": "text",
    "int": "integer",
    "float": "number",
    "bool": "flag",
    "Conditions": "conditions",
    "Sequence[str]": "words",
    "str | Sequence[str]": "words",
    "str | Mapping[str, Any]": "text",
    "Topics": "codebook",
}
_FEW = 40  # values of a column, that are each suggested as a condition
_OWN_DETAILS = {
    "clusters": "This changes nothing. To keep a number of clusters, set it among the settings, under Files."
}
# What the page suggests for a text, by the parameter's name.
_LISTS = {
    **dict.fromkeys(("name", "first", "second", "old", "new", "document", "layer"), "documents"),
    **dict.fromkeys(("column", "within", "group", "labels", "date", "color_by"), "columns"),
    "theme": "themes",
}


class Field(NamedTuple):
    name: str
    kind: str
    required: bool
    default: Any
    choices: Sequence[str]  # the values that it takes, if they are few
    suggests: str | None


class Question(NamedTuple):
    name: str
    summary: str
    details: str
    fields: list[Field]
    columns: dict[str, dict[str, str]]  # their meanings, by the docstring's heading

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"fields": [field._asdict() for field in self.fields]}


@cache
def questions() -> dict[str, Question]:
    methods = {name: own for name, own in vars(Network).items() if inspect.isfunction(own) and name[0] != "_"}
    return {
        name: _question(name, method)
        for name, method in methods.items()
        if inspect.signature(method).return_annotation == "pd.DataFrame"
    }


def choices(multiplex: Multiplex) -> dict[str, Any]:
    """What the fields suggest, and the settings in use."""
    values = {column: {str(row[column]) for row in multiplex.metadata if column in row} for column in multiplex.columns}
    conditions = [
        f"{column}={own}" for column in values if len(values[column]) <= _FEW for own in sorted(values[column])
    ]
    columns = list(dict.fromkeys([*multiplex.columns, "cluster"]))
    return {"columns": columns, "conditions": conditions, "settings": multiplex.settings.values()}


def answer(multiplex: Multiplex, name: str, given: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """`given` has the texts that were typed into each field."""
    if name not in questions():
        raise NotFoundError.among("question", name, questions())
    method, keywords = getattr(Network(multiplex), name), keywords_of(multiplex, questions()[name].fields, given)
    loose = [own.name for own in inspect.signature(method).parameters.values() if own.kind is own.VAR_POSITIONAL]
    return method(*(keywords.pop(loose[0], ()) if loose else ()), **keywords)


def keywords_of(multiplex: Multiplex, fields: list[Field], given: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    names = [field.name for field in fields]
    if unknown := next((own for own in given if own not in names), None):
        raise NotFoundError.among("field", unknown, names)
    keywords = {}
    for field in fields:
        texts = [text for text in given.get(field.name, ()) if text.strip()]
        if field.kind == "codebook":
            if field.required or texts == ["true"]:
                keywords[field.name] = codebook_or_error(multiplex)
        elif texts:
            keywords[field.name] = _value(field, texts)
        elif field.required:
            raise SettingsError(f"Fill in `{field.name}=`.")
    return keywords


def fields_of(question: str, function: Callable[..., Any]) -> list[Field]:
    """Its first parameter is the network."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return [field for parameter in parameters if (field := _field(question, parameter))]


def _value(field: Field, texts: list[str]) -> Any:
    if field.kind in ("words", "conditions"):
        return texts
    try:
        convert = {"text": str, "integer": int, "number": float, "flag": {"true": True, "false": False}.__getitem__}
        return convert[field.kind](texts[-1])  # type: ignore[operator]
    except (ValueError, KeyError):
        wanted = {"integer": "a whole number", "number": "a number", "flag": "true or false"}[field.kind]
        raise SettingsError(f"`{field.name}=` must be {wanted}, not {texts[-1]!r}.") from None


def _question(name: str, method: Any) -> Question:
    docstring = inspect.getdoc(method) or ""
    summary, *paragraphs = docstring.split("\n\n")
    prose = [own for own in paragraphs if not DEFINITION.match(own) and not own.partition("\n")[0].endswith(":")]
    fields = fields_of(name, method)
    typed = {field.name for field in fields if field.kind != "codebook"}
    sentences = re.split(r"(?<=\.)\s+", " ".join(prose))
    details = [own for own in sentences if typed.issuperset(re.findall(r"`([^`]*?)=?`", own))]  # the rest is for Python
    columns = {
        heading: {column: _shown(meaning) for names, meaning in defined for column in names.split(", ")}
        for heading, defined in column_definitions(docstring).items()
    }
    return Question(name, _shown(summary), _OWN_DETAILS.get(name) or _shown(" ".join(details)), fields, columns)


def _field(question: str, parameter: inspect.Parameter) -> Field | None:
    annotation, is_loose = str(parameter.annotation).removesuffix(" | None"), parameter.kind is parameter.VAR_POSITIONAL
    allowed = typing.get_args(getattr(parts, annotation, None)) or _choices(question, parameter.name)
    kind = "words" if is_loose else "text" if allowed else _KINDS.get(annotation)
    if kind is None:
        return None
    has_default = parameter.default is not parameter.empty
    default = parameter.default if has_default and parameter.default != () else None
    return Field(parameter.name, kind, not (has_default or is_loose), default, allowed, _LISTS.get(parameter.name))


def _choices(question: str, parameter: str) -> Sequence[str]:
    if parameter == "sort":
        return WORD_ORDERS if question == "words" else PAIR_ORDERS
    if parameter == "method":
        return re.findall(r'^Method "(\w+)":', inspect.getdoc(getattr(Network, question)) or "", re.MULTILINE)
    return list(MEASURES) if parameter == "measure" else ()


def _shown(text: str) -> str:
    return re.sub(r"`([^`]*?)=?`", lambda code: f"“{code[1].replace('_', ' ')}”", " ".join(text.split()))
