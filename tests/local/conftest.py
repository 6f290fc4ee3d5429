import shutil

import pytest

from spamsql import local
from spamsql.local import PrivateServer


@pytest.fixture(scope="session")
def initialised_data(tmp_path_factory):
    """A stopped server's data folder. Copying it is quicker than making another."""
    server = PrivateServer(tmp_path_factory.mktemp("template"))
    server.start()
    server.stop()
    yield server.folder / "data"
    shutil.rmtree(server.folder)


@pytest.fixture
def new_server(tmp_path, monkeypatch):
    """The server that `spamsql.local` uses during this test, before its first start."""
    monkeypatch.setenv("SPAMSQL_HOME", str(tmp_path / "home"))
    server = PrivateServer(local.status().folder)
    yield server
    server.kill()
    shutil.rmtree(server.folder, ignore_errors=True)


@pytest.fixture
def server(new_server, initialised_data):
    """The same server, stopped after its first start."""
    shutil.copytree(initialised_data, new_server.folder / "data")
    return new_server
