import mysql.connector
import pytest

from tests.support.messages import EXAMPLES

TABLES = ("documents", "words", "spamsql_categories", "spamsql_learned", "spamsql_links")


@pytest.fixture
def trained(spam_filter, new_uid):
    """A user who has learned ten spam and ten ham messages, with the ids 0 to 19."""
    uid = new_uid()
    spam_filter.learn_many(uid, [(*example, place) for place, example in enumerate(EXAMPLES)])
    return uid


@pytest.fixture
def refusal(sql):
    """`refusal("AddDocument", 1, None, 1)` gives the number and the message of its error."""

    def call(routine, *arguments):
        with pytest.raises(mysql.connector.Error) as raised:
            sql.call(routine, *arguments)
        return raised.value.errno, raised.value.msg

    return call


@pytest.fixture
def stored(sql):
    """`stored(uid)` gives how many rows of that user each table holds."""
    return lambda uid: {
        table: count
        for table in TABLES
        if (count := sql.value(f"SELECT COUNT(*) FROM {table} WHERE uid = %s", uid))
    }
