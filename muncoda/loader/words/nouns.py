"""Which tokens are nouns, by NLTK's English tagger."""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from muncoda.errors import SettingsError
from muncoda.loader.words.tokens import Stream
from muncoda.runtime import parallel
from muncoda.runtime.progress import track

_SENTENCES_A_TASK = 2_000


def are_nouns(stream: Stream, language: str) -> np.ndarray:
    if language != "english":
        raise SettingsError(
            f"`nouns_only=True` knows English alone, and the documents are in {language}. Leave it out."
        )
    forms = np.array(stream.forms, object)[stream.tokens].tolist()
    sentences = [forms[start:stop] for start, stop in pairwise(stream.offsets.tolist())]
    tasks = [sentences[start : start + _SENTENCES_A_TASK] for start in range(0, len(sentences), _SENTENCES_A_TASK)]
    tagged = parallel.processes(_tag, tasks) if len(tasks) > 1 else map(_tag, tasks)
    return np.array([noun for task in track(tagged, "Finding nouns", len(tasks)) for noun in task], bool)


def _tag(sentences: list[list[str]]) -> list[bool]:
    return [tag.startswith("NN") for sentence in sentences for _, tag in _tagger().tag(sentence)]


@cache
def _tagger() -> Any:
    from nltk.tag import PerceptronTagger

    try:
        return PerceptronTagger()
    except LookupError:
        raise SettingsError(
            "`nouns_only=True` needs NLTK's English tagger."
            " Run `python -m nltk.downloader averaged_perceptron_tagger_eng`,"
            " or set NLTK_DATA to a folder that holds it."
        ) from None
