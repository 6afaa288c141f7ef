"""The sentence model for tests. It is fetched once at most; without it, the tests that need it are skipped."""

from functools import cache

import pytest

from muncoda.runtime.sentence_model import NoModelError, sentence_model


@cache
def _lack():
    try:
        sentence_model()
    except NoModelError as error:
        return str(error)
    return None


def need_model():
    """Call this in a test or a fixture."""
    if lack := _lack():
        pytest.skip(lack)
    return sentence_model()
