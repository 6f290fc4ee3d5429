from pathlib import Path

import pytest

from spamsql import SpamFilter
from spamsql.transfer.format import TABLES
from tests.support import scratch
from tests.support.sql import Sql


@pytest.fixture(scope="session")
def transfer_url(server_url):
    """A database for these tests alone, as they export and import all its users."""
    with scratch.migrated_database(server_url, "latin1") as url:
        yield url


@pytest.fixture
def tables(transfer_url):
    with Sql(transfer_url) as sql:
        yield sql


@pytest.fixture
def wipe(tables):
    def wipe():
        for table in ("documents", "spamsql_links", *TABLES.values()):
            tables.query(f"DELETE FROM {table}")

    return wipe


@pytest.fixture
def client(transfer_url, wipe):
    """A filter with no users."""
    wipe()
    with SpamFilter(transfer_url) as client:
        yield client


@pytest.fixture
def fixtures():
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "users.jsonl"
