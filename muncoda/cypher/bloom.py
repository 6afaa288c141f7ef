"""A Bloom perspective made for the stored corpus. The format follows files that Bloom 2.21 exported."""

from __future__ import annotations

import colorsys
import uuid
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from muncoda.cypher import scenes
from muncoda.cypher.catalog import Parameter
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import (
    DOCUMENT,
    FILE,
    FROM,
    LAYER,
    NODES,
    OWN,
    RELATIONSHIPS,
    SENTENCE,
    THEME,
    TOPIC,
    WORD,
    Kind,
)
from muncoda.cypher.state import State
from muncoda.data.columns import MATRIX_ROWS
from muncoda.errors import ServerError
from muncoda.runtime.progress import log

Json = dict[str, Any]

SEARCH_INDEX = "muncoda_search"
_SEARCHED = ((WORD.name, DOCUMENT.name, FILE.name), ("text", "name", "title"))
_TIME = 1_577_836_800_000  # Bloom wants dates; a fixed one makes the same graph give the same file
_GREY = "#959AA1"
# By label: colour, size, the caption, the rest of the tooltip, and the score that sets the size.
_LOOKS = {
    WORD.name: ("#D9D9D9", 0.5, "text", ("subject", "count", "documents"), "strength"),
    DOCUMENT.name: ("#FFE081", 1, "name", ("cluster", "coverage", "words"), "coverage"),
    FILE.name: ("#D9C8AE", 0.5, "name", ("title", "pages"), None),
    SENTENCE.name: ("#F4F4F4", 2, "text", ("page",), None),
    THEME.name: ("#8DCC93", 2, "name", ("area", "documents", "sentences"), None),
    TOPIC.name: ("#A5ABFF", 2, "name", ("description",), None),
}
# The share of the nodes that lie below a size, and that size. The largest comes first, as in Bloom's own files.
_SIZES = {WORD.name: ((0.99, 3), (0.9, 2), (0.5, 1)), DOCUMENT.name: ((0.9, 4), (0.5, 3), (0.0, 2))}
_EDGE_CAPTIONS = {LAYER.name: "document", "PROJECTION": "documents", "USES": "count"}
_DATA_TYPES = {"INTEGER": "bigint", "FLOAT": "number", "BOOLEAN": "boolean", "DATE": "Date", "LIST": "array"}
_DATA_TYPES |= {"LOCAL DATETIME": "LocalDateTime", "ZONED DATETIME": "DateTime", "POINT": "Point"}


def make_search_index(connection: Connection) -> None:
    """Bloom ignores case only with a full-text index. Sentences are not in it, or they would swamp every search."""
    labels, properties = "|".join(_SEARCHED[0]), ", ".join(f"n.{name}" for name in _SEARCHED[1])
    statement = f"CREATE FULLTEXT INDEX {SEARCH_INDEX} IF NOT EXISTS FOR (n:{labels}) ON EACH [{properties}]"
    try:
        connection.write((statement, {}))
    except ServerError as error:
        log.warning("Bloom's search will tell upper from lower case, since its index cannot be made. %s", error)


def perspective(connection: Connection, state: State, palette: Sequence[str]) -> Json:
    """Clusters and layers take the palette's colours in turn, and further hues when those run out."""
    state.check_analyzed()
    query = "MATCH (d:Document) WHERE d.layer IS NOT NULL RETURN d.layer ORDER BY d.name"
    layers = [record[0] for record in connection.read(query)]
    types = {kind.name: _data_types(connection, kind, layers[0]) for kind in (*NODES, *RELATIONSHIPS)}
    ids = {label: number for number, label in enumerate(_LOOKS, 1)}
    numbers = count(_TIME)
    categories = [_category(label, ids[label], types[label], _rules(connection, label, palette)) for label in _LOOKS]
    for rule in (rule for category in categories for rule in category["styleRules"]):
        rule["id"] = f"rule:{next(numbers)}"
    links = [(kind.name, kind, _GREY) for kind in RELATIONSHIPS if kind is not LAYER]
    links += [(layer, LAYER, _colour(number, palette)) for number, layer in enumerate(layers)]
    between_words = [name for name, kind, _ in links if kind.ends == (WORD, WORD)]
    return {
        "name": f"MUNCoDA: {len(layers):,} documents",
        "id": _id(state.digest),
        "categories": categories,
        "labels": {label: _properties(label, types[label]) for label in _LOOKS},
        "relationshipTypes": [_relationship(name, kind, colour, types[kind.name]) for name, kind, colour in links],
        "palette": {"colors": list(palette), "currentIndex": 0},
        "createdAt": _TIME,
        "lastEditedAt": _TIME,
        "templates": [_template(phrase, next(numbers)) for phrase in scenes.phrases()],
        "sceneActions": [_action(action, ids, between_words) for action in scenes.actions()],
        "hiddenRelationshipTypes": [FROM.name],
        "hideUncategorisedData": False,  # what analysts add stays in view
        "type": "STANDARD_PERSPECTIVE",
        "maxLimitToastMsgEnabled": False,
        "parentPerspectiveId": None,
        "metadata": {
            "pathSegments": [
                {"source": kind.ends[0].name, "relationshipType": name, "target": kind.ends[1].name}
                for name, kind, _ in links
                if kind.ends
            ],
            "indexes": _indexes(),
        },
        "version": "2.21.0",
    }


def _data_types(connection: Connection, kind: Kind, layer: str) -> dict[str, str]:
    """Bloom's name for the type of each property. Of the numerous kinds, a few thousand elements are enough."""
    pattern = f"(x:{kind.name})" if kind.ends is None else f"()-[x:{layer if kind is LAYER else kind.name}]->()"
    sample = "" if kind.key else "WITH x LIMIT 20000"
    listed = f"WITH * WHERE NOT key STARTS WITH '{OWN}' RETURN key, min(valueType(x[key])) ORDER BY key"
    query = f"MATCH {pattern} {sample} UNWIND keys(x) AS key {listed}"
    return {
        key: next((ours for theirs, ours in _DATA_TYPES.items() if name.startswith(theirs + " ")), "string")
        for key, name in ((key, name.replace("<", " ")) for key, name in connection.read(query))
    }


def _properties(owner: str, types: Mapping[str, str]) -> list[Json]:
    return [{"propertyKey": key, "type": owner, "dataType": data_type} for key, data_type in types.items()]


def _caption(key: str, shown: bool, source: str = "property") -> Json:
    return {"inTooltip": True, "styles": [], "isCaption": shown, "key": key, "type": source}


def _category(label: str, number: int, types: Mapping[str, str], rules: list[Json]) -> Json:
    colour, size, caption, tooltip, _ = _LOOKS[label]
    return {
        "id": number,
        "name": label,
        "labels": [label],
        "properties": [
            {"name": key, "exclude": key in (*MATRIX_ROWS, "stems"), "dataType": data_type}
            for key, data_type in types.items()
        ],
        "createdAt": _TIME,
        "lastEditedAt": _TIME,
        "color": colour,
        "size": size,
        "icon": "no-icon",
        "textSize": 1,
        "textAlign": "center",
        "captions": [_caption(key, key == caption) for key in (caption, *tooltip) if key in types],
        "captionKeys": [caption],
        "styleRules": rules,
    }


def _relationship(name: str, kind: Kind, colour: str, types: Mapping[str, str]) -> Json:
    caption = _EDGE_CAPTIONS.get(kind.name)
    return {
        "id": name,
        "name": name,
        "properties": _properties(name, types),
        "color": colour,
        "size": 1,
        "textSize": 1,
        "textAlign": "top",
        "captions": [_caption(name, not caption, "relationship"), *([_caption(caption, True)] if caption else [])],
        "captionKeys": [caption] if caption else [],
        "styleRules": [],
    }


def _rules(connection: Connection, label: str, palette: Sequence[str]) -> list[Json]:
    """Size by a score, and colour by cluster."""
    score = _LOOKS[label][-1]
    if score is None:
        return []
    query = f"MATCH (n:{label}) RETURN collect(n.{score}), collect(DISTINCT n.cluster)"
    values, clusters = map(sorted, connection.read(query)[0])
    sizes = [(values[int(share * len(values))], size) for share, size in _SIZES[label] if values]
    rules = [
        _rule(f"{score}_number", "greater-than-or-equal-to", f"{least:.6f}") | {"size": size, "applySize": True}
        for least, size in sizes
    ]
    return rules + [
        _rule("cluster_bigint", "equals", str(cluster)) | {"color": _colour(cluster - 1, palette), "applyColor": True}
        for cluster in clusters
    ]


def _rule(based_on: str, condition: str, value: str) -> Json:
    """A rule that changes nothing yet. Bloom stores the fields of every kind of rule in each."""
    return {
        "type": "single",
        "basedOn": based_on,
        "condition": condition,
        "conditionValue": value,
        "rangeValue": None,
        **dict.fromkeys(("applyColor", "applySize", "applyCaption", "isTimeZoneConvertEnabled"), False),
        **dict.fromkeys(("color", "minColor", "midColor", "maxColor"), _GREY),
        **dict.fromkeys(("size", "minSize", "maxSize", "textSize"), 1),
        **dict.fromkeys(("minPoint", "maxPoint"), "unprocessed"),
        **dict.fromkeys(("minColorValue", "maxColorValue", "minSizeValue", "maxSizeValue"), ""),
        **{name: [] for name in ("captions", "valuesMapper", "existingValues")},
        "textAlign": "center",
        "selectedTimeZone": "Z",
    }


def _colour(number: int, palette: Sequence[str]) -> str:
    if number < len(palette):
        return palette[number]
    # Steps of the golden ratio never repeat, and keep neighbours far apart.
    channels = colorsys.hls_to_rgb(number * 0.618034 % 1, 0.35 + 0.3 * (number * 0.414214 % 1), 0.65)
    return "#" + bytes(round(255 * channel) for channel in channels).hex().upper()


def _id(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"muncoda {name}"))


def _runs(cypher: str) -> Json:
    flags = dict.fromkeys(("isUpdateQuery", "isWriteTransactionChecked", "hasCypherErrors"), False)
    return {"createdAt": _TIME, "cypher": cypher, **flags}


def _template(phrase: scenes.Phrase, number: int) -> Json:
    parameters = list(map(_parameter, phrase.parameters))
    names = {"name": phrase.description, "id": f"tmpl:{number}", "text": phrase.text}
    return names | {"params": parameters} | _runs(phrase.cypher)


def _parameter(parameter: Parameter) -> Json:
    label, key = scenes.SHOWN_BY.get(parameter.type, (None, None))
    return {
        "name": f"${parameter.name}",
        "dataType": "Integer" if parameter.type == "integer" else "String",
        "cypher": None,
        "suggestionLabel": label,
        "suggestionProp": key,
        "suggestionBoolean": False,
        "collapsed": False,
    }


def _action(action: scenes.Action, ids: Mapping[str, int], between_words: list[str]) -> Json:
    return {
        "name": action.name,
        "id": _id(action.name),
        "categories": [ids[action.label]] if action.label else None,
        "relationshipTypes": None if action.label else between_words,
        **_runs(action.cypher),
    }


def _indexes() -> list[Json]:
    keys = {WORD.name: ("stem", "text"), DOCUMENT.name: ("name",), FILE.name: ("name",)}
    native = [
        {"label": label, "type": "native", "propertyKeys": [{"key": key, "metadataProp": False} for key in own]}
        for label, own in keys.items()
    ]
    full_text = {"type": "full-text", "state": "ONLINE", "entityType": "NODE", "name": SEARCH_INDEX}
    return [*native, full_text | {"tokenNames": list(_SEARCHED[0]), "propertyNames": list(_SEARCHED[1])}]
