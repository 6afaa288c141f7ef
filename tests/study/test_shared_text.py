import pytest

import muncoda
from muncoda.scores.reuse import STORED_PARTNERS
from tests.answers.prose import FORESTS, HEALTH, around

COPIES = 30


@pytest.mark.slow
def test_the_graph_holds_who_borrowed_and_a_few_partners_for_each_copy_of_a_template(workspace):
    texts = {f"d{n:02}": around(HEALTH, n) for n in range(COPIES)} | {"x": around(FORESTS, "x"), "y": FORESTS}
    corpus = muncoda.read(texts)
    for year, file in enumerate(reversed(corpus.files), 1990):
        file.metadata = {"year": year}
    workspace.load(corpus, language="english")
    table = workspace.analyze().reuse()
    stored = workspace.query("shared-text", limit=1000)
    assert stored.iloc[0].tolist() == table.iloc[0].tolist()
    assert stored.loc[0, ["document1", "document2", "share2", "kind", "earlier"]].tolist() == [
        "x",
        "y",
        1,
        "borrowed",
        "y",
    ]
    assert {*stored.document1, *stored.document2} == set(texts) and len(stored) <= 1 + COPIES * STORED_PARTNERS < len(
        table
    )
    [row] = workspace.query("text-partners", document="y").itertuples()
    assert (row.document, row.own_share, row.its_share) == ("x", 1, table.share1[0])
