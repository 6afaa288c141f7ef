"""The analysts' queries: one .cypher file each, beside this module.

A file opens with comments. Those without a mark are its description, and the marks are:

    @param NAME TYPE [= DEFAULT]: MEANING   without a default it must be given; the default is JSON
    @scores                                 it reads what `analyze` writes
    @phrase TEXT                            a search phrase for Bloom, with the parameters that are typed in it
    @action TEXT                            a scene action for Bloom, on the selected words or documents
    @scene CYPHER                           what takes the place of the last RETURN in Bloom, which draws no tables

Cypher has no loop, so the lines from `// repeat NAME` to `// end` are written NAME times. Neo4j 5 scans the store for a
dynamic type, so `$(layer)` is written as the type of the parameter `document`, or without one as PROJECTION.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from muncoda import errors
from muncoda.cypher.schema import PROJECTION, layer_type
from muncoda.data.columns import CENTRALITIES
from muncoda.errors import InputError, NotFoundError, SettingsError

if TYPE_CHECKING:
    import pandas as pd

_TYPES = ("word", "words", "text", "document", "column", "value", "centrality", "integer")
_PARAMETER = re.compile(rf'(\w+) +({"|".join(_TYPES)})(?: *= *("[^"]*"|[^\s:]+))? *(?:: *(.*))?')
_LARGEST = 2**31 - 1
_MOST_REPEATS = 10


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    meaning: str
    required: bool
    default: Any = None

    def __str__(self) -> str:
        default = "" if self.required else " (optional)" if self.default is None else f" = {self.default}"
        return f"{self.name}: {self.type}{default}"

    def converted(self, value: Any) -> Any:
        """A value, or the text that was typed for it, in the declared type."""
        if self.type == "centrality" and value not in CENTRALITIES:
            raise NotFoundError.among("centrality", str(value), CENTRALITIES)
        if self.type != "integer":
            return str(value)
        if not re.fullmatch(r"[0-9]{1,10}", str(value).strip()) or int(value) > _LARGEST:
            raise SettingsError(f"`{self.name}=` must be a whole number from 0 to {_LARGEST:,}, not {value!r}.")
        return int(value)


@dataclass(frozen=True)
class Query:
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    cypher: str
    needs_scores: bool
    phrase: str
    action: str
    scene: str

    @property
    def scene_cypher(self) -> str:
        """The query up to its last RETURN, and then its scene."""
        return self.cypher.rpartition("\nRETURN ")[0] + "\n" + self.scene

    def values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter's value: as given, or its default."""
        declared = {parameter.name: parameter for parameter in self.parameters}
        for name in given:
            if name not in declared:
                raise NotFoundError(f"{self.name}: {NotFoundError.among('parameter', name, declared)}")
        present = {name: declared[name].converted(value) for name, value in given.items() if value is not None}
        if missing := [own for own in self.parameters if own.required and own.name not in present]:
            flags = " ".join(f"`{own.name}={own.type.upper()}`" for own in missing)
            raise SettingsError(f"{self.name} needs {errors.listing([own.name for own in missing])}. Add {flags}.")
        return {name: present.get(name, own.default) for name, own in declared.items()}


@cache
def queries() -> Mapping[str, Query]:
    """The catalog, by name."""
    files = sorted((f for f in resources.files(__package__).iterdir() if f.name.endswith(".cypher")), key=str)
    found = (parsed(file.name.removesuffix(".cypher"), file.read_text(encoding="utf-8")) for file in files)
    return {query.name: query for query in found}


def find(name: str) -> Query:
    try:
        return queries()[name.strip().lower().replace("_", "-")]
    except KeyError:
        raise NotFoundError.among("query", name, queries()) from None


def listing() -> pd.DataFrame:
    """A row per query: name, description, parameters."""
    import pandas as pd

    rows = [(query.name, query.description, ", ".join(map(str, query.parameters))) for query in queries().values()]
    return pd.DataFrame(rows, columns=["name", "description", "parameters"])


def pasteable(name: str, /, **parameters: Any) -> str:
    """A query with its values written in, for Neo4j's own tools. A word is given as it is shown: its Word.text."""
    query = find(name)
    values = query.values(parameters)
    return with_values(query.cypher, values)


def template(name: str | Query) -> str:
    """A query with its defaults written in, and the parameters that it needs left as $parameters."""
    query = find(name) if isinstance(name, str) else name
    return with_values(query.cypher, {own.name: own.default for own in query.parameters if not own.required})


def with_values(cypher: str, values: Mapping[str, Any]) -> str:
    return filled(written_out(cypher, values), {name: literal(value) for name, value in values.items()})


def written_out(cypher: str, values: Mapping[str, Any]) -> str:
    """The text to run for these values: the loop unrolled, and the layer's type in the place of `$(layer)`."""

    def repeated(block: re.Match[str]) -> str:
        if not 1 <= values[block[1]] <= _MOST_REPEATS:
            raise SettingsError(f"`{block[1]}=` must be from 1 to {_MOST_REPEATS}, not {values[block[1]]}.")
        return block[2] * values[block[1]]

    cypher = re.sub(r"// repeat (\w+)\n(.*?)// end\n", repeated, cypher, flags=re.DOTALL)
    if "document" not in values:
        return cypher
    return cypher.replace("$(layer)", PROJECTION.name if values["document"] is None else layer_type(values["document"]))


def filled(cypher: str, expressions: Mapping[str, str]) -> str:
    """Put expressions in the place of parameters. In one pass, so that a $ within a value stays text."""
    return re.sub(r"\$(\w+)", lambda match: expressions.get(match[1], match[0]), cypher)


def literal(value: str | int | None) -> str:
    """A value as Cypher. JSON's escapes are all Cypher's too."""
    return json.dumps(value, ensure_ascii=False)


def parsed(name: str, text: str) -> Query:
    lines = text.strip().splitlines()
    start = next((number for number, line in enumerate(lines) if line.strip()[:2] not in ("//", "")), None)
    if start is None:
        raise InputError("It holds no query. Write one below its comments.")
    marks: dict[str, list[str]] = {mark: [] for mark in ("", "@param", "@scores", "@phrase", "@action", "@scene")}
    for line in (line.strip()[2:].strip() for line in lines[:start]):
        mark, _, rest = line.partition(" ")
        if mark and mark in marks:
            marks[mark].append(rest.strip())
        elif line:
            marks[""].append(line)
    parameters = tuple(map(_parameter, marks["@param"]))
    if any(own.type == "value" for own in parameters) and parameters[0].name != "column":
        raise InputError("A parameter of the type value needs a first one that is named column. Declare that.")
    return Query(
        name,
        " ".join(marks[""]),
        parameters,
        "\n".join(lines[start:]).strip(),
        bool(marks["@scores"]),
        *("\n".join(marks[mark]) for mark in ("@phrase", "@action", "@scene")),
    )


def _parameter(line: str) -> Parameter:
    match = _PARAMETER.fullmatch(line)
    if match:
        name, kind, default, meaning = match.groups()
        with suppress(ValueError):
            return Parameter(name, kind, meaning or "", default is None, json.loads(default or "null"))
    raise InputError(
        f"'@param {line}' cannot be read. Write it like '@param limit integer = 25: The most rows.', with one of the"
        f" types {', '.join(_TYPES)}, and a text's default in double quotes."
    )
