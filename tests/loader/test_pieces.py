import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muncoda.loader.words import pieces


@pytest.mark.parametrize("kernel_bytes", [0, 10**9], ids=["kernel", "plain"])
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("ab é語\0 ", max_size=40), max_size=5))
def test_pieces_are_numbered_as_they_first_come(kernel_bytes, texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "KERNEL_BYTES", kernel_bytes)
        patch.setattr(pieces, "_FIRST_ROOM", 2)
        distinct, numbers = pieces.numbered_pieces(texts)
    expected = " ".join(texts).split()
    assert distinct == list(dict.fromkeys(expected))
    assert [distinct[number] for number in numbers] == expected
