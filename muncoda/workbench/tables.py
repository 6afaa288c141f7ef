"""An answer's table as JSON, with the sentence behind each of its quotes."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

import pandas as pd

from muncoda.data.corpus import Sentences
from muncoda.data.layers import Integers
from muncoda.data.text import offsets_of
from muncoda.scores.multiplex import Multiplex
from muncoda.workbench.notices import for_a_form

MOST_CELLS = 30_000
_MARKS = str.maketrans("", "", "«»")


def as_json(table: pd.DataFrame, multiplex: Multiplex | None = None) -> dict[str, Any]:
    """`quotes` has, for each column of quotes, the columns of its citation and each row's sentence number."""
    notes, total = [for_a_form(note) for note in table.attrs.get("notes", [])], len(table)
    shown = flat(table.head(max(MOST_CELLS // max(table.shape[1], 1), 1)))
    if len(shown) < total:
        notes.append(f"These are the first {len(shown):,} of {total:,} rows. The CSV file has them all.")
    warnings = [column for column in ("warning", "warnings") if column in shown and multiplex is not None]
    shown = shown.assign(**{column: shown[column].map(for_a_form, na_action="ignore") for column in warnings})
    rows = json.loads(shown.to_json(orient="values", date_format="iso", double_precision=15, default_handler=str))
    answer = {"columns": list(map(str, shown.columns)), "rows": rows, "notes": notes, "total": total}
    return answer if multiplex is None else answer | {"quotes": _quotes(shown, multiplex)}


def flat(table: pd.DataFrame) -> pd.DataFrame:
    """The labels of a square table's rows become its first column."""
    if pd.api.types.is_integer_dtype(table.index):
        return table
    return table.reset_index(names=table.index.name or "", allow_duplicates=True)


def _quotes(table: pd.DataFrame, multiplex: Multiplex) -> list[dict[str, Any]]:
    """A citation's columns are file, page and page_label, all with the affix of their quote: old_file, file2."""
    text, found = multiplex.text, []
    files = {
        own.path: _Places(own.sentences, at) for own, at in zip(text.files, text.file_offsets.tolist(), strict=False)
    }

    def sentence(path: Any, page: Any, quote: Any) -> int | None:
        if not (isinstance(quote, str) and path in files):
            return None
        return files[path].of(quote, None if pd.isna(page) else int(page))

    for label in (str(column) for column in table.columns if "page_label" in str(column)):
        file, page, quote = (label.replace("page_label", name) for name in ("file", "page", "quote"))
        quote = quote if quote in table else "text"
        if {file, page, quote} <= set(table.columns):
            sentences = list(map(sentence, table[file], table[page], table[quote]))
            found.append({"quote": quote, "file": file, "page": page, "page_label": label, "sentences": sentences})
    return found


class _Places:
    """Finds quotes in one file."""

    def __init__(self, sentences: Sentences, first: int) -> None:
        self._sentences, self._first = sentences, first

    def of(self, quote: str, page: int | None) -> int | None:
        """A quote is a sentence, or else a passage that runs over several, which then goes by its first."""
        pages = self._sentences.page
        start = pages.index(page) if page in pages else 0
        with suppress(ValueError):
            return self._first + self._sentences.text.index(quote, start)
        text, offsets = self._running_text
        found = text.find(quote.translate(_MARKS).strip("… ").partition(" […] ")[0].partition(" … ")[0], offsets[start])
        return None if found < 0 else self._first + int(offsets.searchsorted(found, side="right")) - 1

    @cached_property
    def _running_text(self) -> tuple[str, Integers]:
        texts = [own.translate(_MARKS) for own in self._sentences.text]
        return " ".join(texts), offsets_of([len(own) + 1 for own in texts])
