"""Cells to typed values. A column has one type, and nothing ambiguous is guessed."""

import datetime
import math
import re
from collections.abc import Callable, Sequence

from muncoda.data.corpus import Value
from muncoda.loader.reading.cleaning import clean

Reader = Callable[[str], Value]

_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False}
# These count as empty only among numbers, dates and booleans: among text, NA is Namibia.
_MISSING = frozenset(
    {"na", "n/a", "#n/a", "n.a.", "nan", "null", "none", "-", "–", "—", "..", "...", "?"}
    | {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:n]: number for number, name in enumerate(_MONTHS.split(), 1) for n in (3, 4, 9)}
_DATE = re.compile(
    r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]{1,2}(\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]{1,2}(\d{1,4})\.?"
    r"(?:,? (\d{1,2}):(\d\d)(?::(\d\d))? ?([ap]m)?)?"
)
_ACCOUNTING = re.compile(r"^\((\d+[.,][\d.,]+)\)$|^(\d+[.,][\d.,]+)-$")  # a loss, as accounts write it
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def typed_column(name: str, cells: Sequence[Value | None]) -> tuple[list[Value | None], list[str]]:
    """The column as booleans, numbers or dates if all of it reads as one of them, or else as text; and warnings."""
    texts = {cell: clean(cell) for cell in cells if isinstance(cell, str)}
    present = {cell: text for cell, text in texts.items() if text and text.lower() not in _MISSING}
    native = [cell for cell in cells if cell is not None and not isinstance(cell, str)]
    warnings = []
    if code := _section_number(list(present.values())):
        warnings.append(
            f"Column {name!r} is kept as text, because {code!r} is not {float(code)} if it numbers a section or a "
            "version. If these are amounts, give them all the same number of decimals."
        )
    # Alone, NO is as likely Norway.
    only_no = not native and {text.lower() for text in present.values()} == {"no"}
    may_be_typed = (present or native) and not (code or only_no)
    for readers, remedy in _KINDS if may_be_typed else ():
        readings = [reading for reader in readers if (reading := _read_all(reader, present)) is not None]
        if not readings:
            continue
        unsure = next((cell for cell in present if readings[0][cell] != readings[-1][cell]), None)
        if unsure is not None:
            warnings.append(
                f"Column {name!r} is kept as text, because {unsure!r} could be {readings[0][unsure]} or "
                f"{readings[-1][unsure]}. {remedy}"
            )
            break
        values = _of_one_type([readings[0].get(cell) if isinstance(cell, str) else cell for cell in cells])
        if values is not None:
            return values, []
    else:
        warnings = warnings or _nearly_typed(name, list(present.values()), len(native))
    return [None if cell is None else as_text(cell) or None for cell in cells], warnings


def as_text(cell: Value) -> str:
    """A cell as the text that it shows."""
    return clean(cell if isinstance(cell, str) else str(cell))


def _section_number(texts: list[str]) -> str | None:
    """A cell such as 6.10 beside one such as 6.1 or 6.9. Amounts keep their last zeros in every cell or in none."""
    if all(re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,3})?", text) for text in texts) and any(
        re.search(r"\.[0-9]$", text) for text in texts
    ):
        return next((text for text in texts if re.search(r"\.[1-9][0-9]?0$", text)), None)
    return None


def _read_all(reader: Reader, texts: dict[str, str]) -> dict[str, Value] | None:
    try:
        return {cell: reader(text.lower()) for cell, text in texts.items()}
    except (KeyError, ValueError, OverflowError):
        return None


def _of_one_type(values: list[Value | None]) -> list[Value | None] | None:
    types = {type(value) for value in values if value is not None}
    if types <= {int, float}:
        if any(
            isinstance(v, int | float) and not (abs(v) < 2**63 or (type(v) is float and math.isfinite(v)))
            for v in values
        ):
            return None
        return [float(v) if float in types and isinstance(v, int) else v for v in values]
    if datetime.datetime in types and types <= {datetime.date, datetime.datetime}:
        return [None if value is None else _as_datetime(value) for value in values]
    return values if len(types) == 1 else None


def _as_datetime(value: Value) -> Value:
    """Times with a zone become UTC, so that any two can be compared."""
    if isinstance(value, datetime.datetime):
        return value.astimezone(datetime.UTC).replace(tzinfo=None) if value.tzinfo else value
    return datetime.datetime.combine(value, datetime.time()) if isinstance(value, datetime.date) else value


def _nearly_typed(name: str, texts: list[str], native: int) -> list[str]:
    """A warning when a few cells keep a column of numbers or dates from being typed."""
    for readers, kind in ((_NUMBER_READERS, "number"), (_DATE_READERS, "date")):
        odd = [text for text in texts[:1000] if not any(_read_all(reader, {text: text}) for reader in readers)]
        if odd and not any(text.isdigit() for text in odd) and 3 * len(odd) <= len(texts[:1000]) + native:
            return [f"Column {name!r} is kept as text, because {odd[0]!r} is not a {kind}. Correct or empty that cell."]
    return []


def _boolean(text: str) -> Value:
    return _BOOLEANS[text]


def _number_reader(point: str, groups: str) -> Reader:
    # A leading zero marks a code, and "12e3" is more often one too.
    whole = rf"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{3}})+"
    pattern = re.compile(rf"([-+−]?)({whole}|(?=[{point}][0-9]))(?:[{point}]([0-9]+))?(e[-+][0-9]+)?")

    def read(text: str) -> Value:
        match = pattern.fullmatch(_ACCOUNTING.sub(r"-\1\2", text) if text[-1:] in ")-" else text)
        if match is None:
            raise ValueError(text)
        sign, digits, fraction, exponent = match.groups()
        number = sign.replace("−", "-") + re.sub(r"\D", "", digits)
        return float(f"{number}.{fraction or 0}{exponent or ''}") if fraction or exponent else int(number)

    return read


def _date_reader(day_first: bool) -> Reader:
    def read(text: str) -> Value:
        if _ISO_DATE.match(text) and not text.endswith("m"):
            moment = datetime.datetime.fromisoformat(text.upper())
        elif match := _DATE.fullmatch(text):
            first, second, third, hour, minute, seconds, half = match.groups()
            if len(first) == 4 and first.isdigit():
                year, month, day = first, second, third
            elif len(third) != 4:
                raise ValueError(text)  # "1.2.10" may be a version, and "01/02/03" is anyone's guess
            elif second.isalpha() or (day_first and first.isdigit()):
                day, month, year = first, second, third
            else:
                month, day, year = first, second, third
            hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour or 0)
            months = int(month) if month.isdigit() else _MONTH[month]
            moment = datetime.datetime(int(year), months, int(day), hours, int(minute or 0), int(seconds or 0))
        else:
            raise ValueError(text)
        return moment.date() if moment.time() == datetime.time() and moment.tzinfo is None else moment

    return read


_NUMBER_READERS = [_number_reader(".", ", '’"), _number_reader(",", ". '’")]
_DATE_READERS = [_date_reader(day_first=True), _date_reader(day_first=False)]
_KINDS: list[tuple[list[Reader], str]] = [
    ([_boolean], ""),
    (_NUMBER_READERS, "Save the table as XLSX, or write the number in a way that has one meaning: 1234 or 1.2340."),
    (_DATE_READERS, "Save the table as XLSX, or write its dates as 2024-03-31."),
]
