"""An analysis carried out: the graph's layers scored, and the scores written back."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from muncoda.cypher.commits import Watch, make_names
from muncoda.cypher.schema import CLOSEST_WORDS
from muncoda.cypher.state import State, whole_state
from muncoda.cypher.upgrading import upgrade
from muncoda.cypher.write_lock import writing
from muncoda.errors import SettingsError, StateError, listing
from muncoda.loader import options
from muncoda.runtime import parallel
from muncoda.runtime.folders import SETTINGS
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import check_analysis, map_positions
from muncoda.scores.layers import layer_scores
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import theme_edits
from muncoda.scores.words import closest_words, compute_word_scores, layer_centralities
from muncoda.settings import Settings, keyword, named
from muncoda.study import settings_file
from muncoda.study.local_copy.keeper import LocalCopy, Snapshot
from muncoda.study.local_copy.stamps import graph_stamp
from muncoda.study.local_copy.warming import warm
from muncoda.study.restoring import digest, restore
from muncoda.study.saving import save_scores


def analyze(copy: LocalCopy, settings: Mapping[str, Any]) -> tuple[Multiplex, Watch | None]:
    """If the local copy is current, its layers are scored while the server starts, and the graph's are not read.

    There is no watch if the graph has these very scores already. The server is not started then.
    """
    database, given = copy.database, options.checked(settings)
    if others := [keyword(name) for name in given if name not in named("analysis")]:
        raise SettingsError(f"{', '.join(others)} would change the layers. Give it to `muncoda load`, then analyze.")
    held = copy.at_hand()
    given = _edits(database.folder, held.state if held else whole_state(database.connect())) | given
    if held and held.is_scored and held.is_untouched and _with_settings(held.state, given) == held.state:
        return held.multiplex, None
    database.start()

    def begun(multiplex: Multiplex) -> Multiplex:
        check_analysis(multiplex)
        threads.enter_context(parallel.meanwhile(lambda: _compute_all(multiplex)))
        return multiplex

    with ExitStack() as threads:
        multiplex = begun(_unscored(held, _with_settings(held.state, given))) if held else None
        with writing(connection := database.connect()) as writer:
            watch, before = Watch(connection), whole_state(connection)
            state = _with_settings(before, given)
            if multiplex is None or held is None or held.stamp != graph_stamp(database):
                multiplex = begun(restore(connection, state, with_scores=False))
            make_names(connection)
            upgrade(writer)
            state = replace(state, digest=digest(multiplex.layers))
            save_scores(writer, multiplex, before, state, links_are_scored=False)
    return multiplex, watch


def compute_scores(multiplex: Multiplex) -> None:
    """In the order in which they are written. An error comes again when the score is asked for."""
    layer_centralities(multiplex)
    compute_word_scores(multiplex)
    parallel.check_wanted()
    closest_words(multiplex, CLOSEST_WORDS)
    for score in (map_positions, bootstrap_support, layer_scores):
        parallel.check_wanted()
        score(multiplex)


def _compute_all(multiplex: Multiplex) -> None:
    compute_scores(multiplex)
    warm(multiplex)


def _edits(workspace: Path, state: State) -> dict[str, Any]:
    edits = settings_file.edits(workspace, state.settings)
    if others := [name for name in edits if name not in named("analysis")]:
        raise StateError(f"Your edit of {listing(others)} in {SETTINGS} changes the layers. Run `muncoda load` first.")
    return edits


def _with_settings(state: State, given: Mapping[str, Any]) -> State:
    resolved = Settings.of(options.merged(state.settings, given)).with_preset()
    return replace(state, settings=resolved.values(), chosen=options.merged(state.chosen, given))


def _unscored(held: Snapshot, state: State) -> Multiplex:
    """The copy's network without its results, which may rest on other settings or on scores that were edited."""
    old = held.multiplex
    if not held.is_scored and state.settings == held.state.settings:
        return old
    new = Multiplex(Settings.of(state.settings), old.text, old.layers, old.cautions, old.usable)
    theme_edits.remember(theme_edits(old), new)
    return new
