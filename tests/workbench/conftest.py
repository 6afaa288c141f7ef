import pytest

from tests.conftest import emptied
from tests.workbench.serving import SHEET, serving, town_files


@pytest.fixture(scope="module")
def towns(server, tmp_path_factory):
    """A workspace that a command made from the folder `plans` beside it."""
    folder = tmp_path_factory.mktemp("study")
    (folder / "plans").mkdir()
    for name, data in town_files().items():
        (folder / "plans" / name).write_bytes(data)
    (folder / "plans.csv").write_bytes(SHEET)
    with emptied(server, folder / "workspace") as workspace:
        workspace.load(folder / "plans", metadata=folder / "plans.csv")
        workspace.analyze()
        yield workspace


@pytest.fixture(scope="module")
def client(towns):
    with serving(towns) as own:
        yield own


@pytest.fixture(autouse=True)
def _by_words_alone(monkeypatch):
    monkeypatch.setenv("MUNCODA_MODEL", "none")
