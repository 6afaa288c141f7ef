"""Bibliographic records as RIS, PubMed and Web of Science export them: a document of each title and abstract."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rispy.parser import RisParser, WokParser

from muncoda.data.corpus import Value
from muncoda.errors import InputError, listing
from muncoda.loader.reading.cleaning import clean
from muncoda.loader.reading.formats.decoding import decode
from muncoda.loader.reading.rows import Columns, Row, check_count, chosen_column
from muncoda.loader.reading.sheets import text_sheet

RECORDS = (".ris", ".nbib", ".ciw")
HEAD_BYTES = 4096

Tagged = dict[str, list[str]]  # a record's lines by their tag

_RUNNING_TEXT = ("title", "abstract", "journal")  # their lines are parts of one text, not a list
_NUMBERS = {"year": re.compile(r"\b[12][0-9]{3}\b"), "citations": re.compile(r"^[0-9]{1,9}$")}
_TITLE_WORDS = 5  # in a name


class _MedlineParser(RisParser):
    """PubMed's tags have up to four letters."""

    START_TAG = "PMID"

    def parse_line(self, line: str) -> tuple[str, str] | tuple[None, str]:
        tagged = re.match(r"([A-Z][A-Z0-9]{1,3}) *-", line)
        return (tagged[1], line[tagged.end() :].strip()) if tagged else (None, line.strip())


def _tagged(parser: type[RisParser], start: str, text: str) -> list[Tagged]:
    # Every record is closed, since rispy drops or merges one that is not, and PubMed closes none.
    closed = re.sub(rf"(?m)^(?={start})", "ER  -\n", text) + "\nER  -"
    lines = [line for line in closed.split("\n") if line.strip()]
    tags = {tag: tag for tag, _ in map(parser().parse_line, lines) if tag}
    # As lists, so that no repeated tag is dropped. The tag that opens a record has no further lines.
    reader = parser(mapping=tags | {None: ""}, list_tags=[*tags, None], delimiter_tags_mapping={})
    return [
        {tag: [own] if isinstance(own, str) else own for tag, own in record.items() if tag}
        for record in reader.parse_lines(iter(lines))
    ]


def _tabbed(text: str) -> list[Tagged]:
    header, rows = text_sheet(text)
    return [{tag: [str(cell)] for tag, cell in zip(header, row, strict=True) if cell is not None} for row in rows]


class Kind(NamedTuple):
    """A format of records."""

    opening: re.Pattern[str]  # what a file of it starts with
    parse: Callable[[str], list[Tagged]]
    fields: dict[str, str]  # our name of a field, and its tags, the best first. Other fields keep their tags
    left_out: str  # reference lists, and the paths of attached files


_PREAMBLE = r"\s*+(?:[^\n]{1,120}+\n\s*+){0,8}?"  # some databases first name themselves, or number the record
_WOS_FIELDS = {
    "title": "TI", "abstract": "AB", "authors": "AU CA", "year": "PY EY", "journal": "SO", "keywords": "DE",
    "type": "DT", "language": "LA", "doi": "DI", "accession": "UT", "pmid": "PM", "citations": "TC",
}  # fmt: skip
TABBED = Kind(re.compile(r'\s*"?PT"?(?:\t"?[A-Z][A-Z0-9]"?){2,}[\t ]*\n'), _tabbed, _WOS_FIELDS, "CR")
KINDS = [
    Kind(
        re.compile(_PREAMBLE + r"TY  -.{0,40}\n\s*[A-Z][A-Z0-9]  -"),
        lambda text: _tagged(RisParser, "TY  -", text),
        {
            "title": "TI T1", "abstract": "AB N2", "authors": "AU A1", "year": "PY Y1 DA", "journal": "JF T2 JO JA",
            "keywords": "KW", "type": "TY", "language": "LA", "doi": "DO", "accession": "AN",
        },
        "CR L1 L2 L4 N2 T1",
    ),
    Kind(
        re.compile(_PREAMBLE + r"PMID- ?[0-9]+ *\n\s*[A-Z][A-Z ]{3}-"),
        lambda text: _tagged(_MedlineParser, "PMID-", re.sub(r" *\n[ \t]+(?=\S)", " ", text)),
        {
            "title": "TI BTI", "abstract": "AB OAB", "authors": "FAU AU CN", "year": "DP", "journal": "JT TA",
            "keywords": "OT", "mesh": "MH", "type": "PT", "language": "LA", "doi": "AID LID", "pmid": "PMID",
        },
        "OAB",
    ),
    Kind(
        re.compile(r"\s*(?:FN .*\n\s*VR .*\n\s*PT .*|PT [A-Z] *)\n\s*[A-Z][A-Z0-9] "),
        lambda text: _tagged(WokParser, "PT ", text),
        _WOS_FIELDS,
        "CR",
    ),
    TABBED,
]  # fmt: skip


def kind_of(head: bytes) -> Kind | None:
    """The format that a file's first bytes show. Tags are ASCII, so they can be seen in any encoding."""
    text = _plain(head.replace(b"\0", b"").decode("ascii", "ignore"))
    return next((kind for kind in KINDS if kind.opening.match(text)), None)


def records_in(data: bytes, kind: Kind | None, columns: Columns) -> list[Row]:
    """A row for each record. With a text column, that field alone is the text."""
    if not data.strip():
        raise InputError("It is empty.")
    if kind is None:
        raise InputError("It does not start as RIS, PubMed or Web of Science records do. Export them again.")
    tagged = kind.parse(_plain(decode(data)))
    if not tagged:
        raise InputError("It holds no records.")
    check_count(len(tagged))
    records = [_fields(record, kind) for record in tagged]
    names = {tag: name for name, tags in kind.fields.items() for tag in tags.split()}
    known = list(dict.fromkeys([*kind.fields, *(field for record in records for field in record)]))
    text, name = (own and chosen_column(names.get(own.upper(), own), known) for own in columns)
    rows = []
    for fields in records:
        own_name = str(fields.get(name, "")) if name else ""
        title = "" if text else str(fields.get("title", ""))
        metadata = {field: value for field, value in fields.items() if field != (text or "abstract")}
        rows.append(Row(own_name or _name(fields), str(fields.get(text or "abstract", "")), metadata, title))
    return rows


def distinct(rows: Iterable[Row]) -> tuple[list[Row], list[str]]:
    """Each record once, however many exports hold it, and warnings. Others that share a name get a mark each."""
    kept: dict[tuple[str, str], Row] = {}
    repeated = []
    for row in rows:
        identities = [(row.name.casefold(), own) for own in (row.title + row.text, _doi(row)) if own]
        if any(identity in kept for identity in identities):
            repeated.append(row.name)
        else:
            kept |= dict.fromkeys(identities or [(row.name.casefold(), "")], row)
    once = list({id(row): row for row in kept.values()}.values())
    uses = Counter(row.name for row in once)
    marked = [row._replace(name=f"{row.name} ({_mark(row)})") if uses[row.name] > 1 else row for row in once]
    warning = f"Records that come more than once are read once: {listing(list(dict.fromkeys(repeated)))}."
    return marked, [warning] if repeated else []


def _doi(row: Row) -> str:
    return str(row.metadata.get("doi", "")).casefold()


def _mark(row: Row) -> str:
    return hashlib.sha256((_doi(row) or row.title + row.text).encode()).hexdigest()[:6]


def _plain(text: str) -> str:
    """With tags as the formats define them. Joining files, or pasting from a page, leaves other marks and spaces."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\xa0", " ")
    text = re.sub(r"(?m)^([A-Z][A-Z0-9 ]{3})[–—]", r"\1-", text)
    return re.sub(r"(?m)^([A-Z][A-Z0-9]) -", r"\1  -", text) if re.search(r"(?m)^TY - ", text) else text


def _fields(record: Tagged, kind: Kind) -> dict[str, Value]:
    rest = {tag: lines for tag, own in record.items() if (lines := [line for line in map(clean, own) if line])}
    fields: dict[str, Value] = {}
    for name, tags in kind.fields.items():
        if tag := next((tag for tag in tags.split() if tag in rest), None):
            fields[name] = _joined(rest.pop(tag), name in _RUNNING_TEXT)
    for name, pattern in _NUMBERS.items():
        if number := pattern.search(str(fields.pop(name, ""))):
            fields[name] = int(number[0])
    if doi := re.search(r"\b10\.[0-9]{4,9}/\S+(?<!;)", str(fields.pop("doi", ""))):
        fields["doi"] = doi[0]
    return fields | {tag: _joined(lines, False) for tag, lines in rest.items() if tag not in kind.left_out.split()}


def _joined(lines: list[str], running: bool) -> str:
    """Web of Science parts a list by lines, or else by semicolons, and then wraps it anywhere."""
    return " ".join(lines) if running or any("; " in line or line.endswith(";") for line in lines) else "; ".join(lines)


def _name(fields: dict[str, Value]) -> str:
    """Such as "Okafor 2020 Bees in orchards". It depends neither on the export's name nor on the record's place."""
    surname = re.split(r"[,;]", str(fields.get("authors", "")))[0]
    title = re.sub(r"<[^<>]{0,100}>|&\w+;", "", str(fields.get("title") or fields.get("abstract", "")))
    words = re.findall(r"\w+(?:['’-]\w+)*", title)[:_TITLE_WORDS]
    return (
        " ".join([surname[:40], str(fields.get("year", "")), " ".join(words)[:60]]).replace("  ", " ").strip()
        or "record"
    )
