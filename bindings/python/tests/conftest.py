import pytest


@pytest.fixture(scope="session", autouse=True)
def _own_tables(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILESTAR_PDB_DIR", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TILESTAR_PDB_DIR", str(tmp_path / "tables"))
    return tmp_path / "tables"
