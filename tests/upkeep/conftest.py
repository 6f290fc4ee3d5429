from contextlib import closing

import pytest

from spamsql import SpamFilter
from spamsql.schema.names import TABLES
from tests.support.scratch import migrated_database
from tests.support.sql import Sql


@pytest.fixture(scope="module")
def database_url(server_url):
    """Each module here has a database of its own, as it damages or dumps the whole of it."""
    with migrated_database(server_url) as url:
        yield url


@pytest.fixture(scope="module")
def spam_filter(database_url):
    with closing(SpamFilter(database_url, timeout=120)) as spam_filter:
        yield spam_filter


@pytest.fixture
def trained(spam_filter, database_url):
    """A spam filter that builds on a shared model, a sorter, and a user with estimated counts."""
    for user in ("site", "ann"):
        spam_filter.learn(user, "Win a FREE phone 💰, call 0800 555", "spam", doc_id="a")
        spam_filter.learn(user, "see you at six, всё хорошо", "ham", doc_id="b")
        spam_filter.learn(user, "免费领取现金红包 free free", "spam")
    spam_filter.set_shared_model("ann", "site")
    spam_filter.add_categories(7, ["work", "home", "unused"])
    spam_filter.learn_many(7, [("the report is due", "work", "a"), ("the milk is off", "home")])
    spam_filter.add_document(8, ["cheap", "cheap", "nul\0", "back\\slash"], is_spam=True)
    spam_filter.increment_word_stats(8, "pills", spam=30, ham=2)
    yield
    with Sql(database_url) as sql:
        for table in TABLES:
            sql.query(f"DELETE FROM {table}")
