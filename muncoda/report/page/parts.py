"""The page's data, in named parts. A report embeds them, and a server hands them out one by one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from muncoda.data.keywords import Topics
from muncoda.errors import NotFoundError
from muncoda.report.page import (
    documents,
    groups,
    layers,
    measures,
    overview,
    search,
    sentences,
    shared_text,
    subjects,
    themes,
    words,
)
from muncoda.runtime import parallel
from muncoda.runtime.memory import giving_back
from muncoda.runtime.progress import track
from muncoda.scores import themes as theme_scores
from muncoda.scores.multiplex import Multiplex


class Parts:
    """A part of a family has its key in its name: "document/3", "measure/ls"."""

    def __init__(self, multiplex: Multiplex, *, quotes: bool = True, topics: Topics | None = None) -> None:
        self._multiplex, self._quotes = multiplex, quotes
        self._makers: dict[str, Callable[[], Any]] = {
            "corpus": partial(overview.corpus_part, multiplex, quotes),
            "common": partial(overview.common_part, multiplex, quotes),
            "profiles": partial(themes.profiles_part, multiplex),
            "subjects": partial(subjects.subjects_part, multiplex),
            "word-map": partial(subjects.word_map_part, multiplex),
            "topics": partial(subjects.topics_part, multiplex, topics),
            "terms": partial(words.terms_part, multiplex),
            "vocabulary": partial(words.vocabulary_part, multiplex),
            "neighbors": partial(words.neighbors_part, multiplex),
            "drawn-pairs": partial(layers.drawn_pairs_part, multiplex),
            "shares": partial(shared_text.shares_part, multiplex),
        }
        each_document = range(len(multiplex.names))
        self._add("measure", measures.measure_part, list(measures.shown_measures(multiplex)))
        self._add("matrix", measures.matrix_part, list(measures.shown_measures(multiplex)))
        self._add("document", partial(documents.document_part, quotes=quotes), each_document)
        self._add("uses", words.uses_part, each_document)
        self._add("layer", layers.layer_part, each_document)
        self._add("theme", partial(themes.theme_part, quotes=quotes), range(len(theme_scores.themes(multiplex).names)))
        self._add(
            "groups", partial(groups.groups_part, quotes=quotes), range(len(groups.testable_columns(multiplex, quotes)))
        )
        if quotes:
            self._add("sentences", sentences.sentences_part, range(sentences.block_count(multiplex)))
            self._makers["contexts"] = partial(search.contexts_part, multiplex)

    def _add(self, family: str, make: Callable[..., Any], keys: Sequence[Any]) -> None:
        self._makers.update({f"{family}/{key}": partial(make, self._multiplex, key) for key in keys})

    @property
    def names(self) -> Collection[str]:
        """Of the parts that take no arguments."""
        return self._makers.keys()

    def get(self, name: str, /, **arguments: str) -> Any:
        """A part for a server. Those with arguments answer what a report holds in part, or works out for itself."""
        multiplex = self._multiplex
        if name == "search" and self._quotes:
            return search.found_part(multiplex, arguments.get("typed", ""))
        if name == "counted" and self._quotes:
            return search.counted_part(multiplex, arguments.get("word", ""))
        if name == "pair":
            first, second = (multiplex.document(arguments.get(side, "")) for side in ("first", "second"))
            return shared_text.pair_part(multiplex, first, second, self._quotes)
        if name not in self._makers:
            raise NotFoundError(f"The page has no part {name!r}.")
        return self._makers[name]()

    def embedded(self) -> Iterator[tuple[str, Any]]:
        """All parts of a report with their names, one by one."""
        multiplex = self._multiplex
        carried = sentences.carried_sentences(multiplex) if self._quotes else np.ones(0, bool)
        is_selection = not carried.all()
        makers = self._makers | {"pairs": partial(shared_text.pairs_part, multiplex, self._quotes)}
        if self._quotes:
            makers["index"] = partial(search.index_part, multiplex, carried)
            makers["ranges"] = partial(shared_text.ranges_part, multiplex)
        made: Iterator[Any] = (map if multiplex.text.is_large else parallel.threads)(giving_back, makers.values())
        for name, part in track(zip(makers, made, strict=True), "Filling the page", len(makers)):
            family, _, key = name.partition("/")
            if is_selection and family == "corpus":
                part["selection"] = sentences.selection_note(carried)
            elif is_selection and family == "sentences":
                sentences.leave_out(part, int(key), carried)
            yield name, part
