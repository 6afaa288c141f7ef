"""The real corpora, which lie beside the checkout when they are there at all."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("MUNCODA_SHARED", Path(__file__).parents[2] / "shared"))
CORPORA = SHARED / "corpora"

needs_shared = pytest.mark.skipif(not CORPORA.is_dir(), reason="the real corpora are absent (set MUNCODA_SHARED)")
