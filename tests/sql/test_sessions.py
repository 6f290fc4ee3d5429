"""Nothing that a caller has set on its connection changes a result."""

import json

import pytest
from mysql.connector import ClientFlag, connect
from sqlalchemy import make_url

from tests.support.messages import EXAMPLES
from tests.support.sql import Sql

SETTINGS = [
    "sql_mode = ''",
    "sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,NO_UNSIGNED_SUBTRACTION,PAD_CHAR_TO_FULL_LENGTH'",
    "sql_mode = 'TRADITIONAL,ONLY_FULL_GROUP_BY'",
    "NAMES utf8mb4 COLLATE utf8mb4_general_ci",
    "NAMES utf8mb4 COLLATE utf8mb4_turkish_ci",
    "div_precision_increment = 0",
    "group_concat_max_len = 4",
    "max_sort_length = 64",
    "sql_auto_is_null = 1",
    "time_zone = '+09:00'",
    "optimizer_switch = 'derived_merge=off'",
]
TEXT = "ＦＲＥＥ mоney, INVOICE 😀 ВСЁ 100% " + "long " * 300 + "claim your prize"


def results(sql, uid, sorter):
    for place, (text, label) in enumerate(EXAMPLES):
        sql.call("LearnText", uid, place, text, label)
    sql.call("AddDocument", uid, "free,INVOICE,😀,всё,free", 1)
    sql.call("AddDocument", uid, "free,💰,все", 0)
    sql.call("IncrementWordStats", uid, "free", 2, 1)
    sql.call("LearnText", uid, 0, TEXT, "ham")
    sql.call("AddCategories", sorter, "INBOX,😀,💰")
    batch = [{"text": "a b", "label": "inbox", "doc_id": 1}, {"text": "b c", "label": "💰"}]
    return [
        sql.call("LearnBatch", sorter, json.dumps(batch, ensure_ascii=False)),
        sql.call("ClassifyText", sorter, "a c c"),
        sql.call("ForgetDocument", sorter, 1),
        sql.call("ForgetDocument", uid, 3),
        sql.call("ForgetDocument", uid, "unknown"),
        sql.call("CheckDocument", uid, "free,😀,всё,new"),
        sql.call("CheckMessage", uid, TEXT, '{"author": "I"}'),
        sql.call("CheckBatch", uid, '[{"text": "free prize"}, {"text": "see you"}]'),
        sql.call("ExplainText", uid, TEXT),
        sql.call("ShowFeatures", TEXT, None),
        sql.call("UserStats", uid),
        sql.call("DeleteUser", uid),
    ]


@pytest.fixture(scope="module")
def expected(database_url, new_uid):
    with Sql(database_url) as sql:
        return results(sql, new_uid(), new_uid())


@pytest.mark.parametrize("setting", SETTINGS)
def test_session_settings(sql, new_uid, expected, setting):
    sql.query(f"SET {setting}")
    assert results(sql, new_uid(), new_uid()) == expected


def test_found_rows(sql, database_url, new_uid, expected):
    url = make_url(database_url)
    sql.close()
    sql.connection = connect(
        **url.translate_connect_args(username="user") | dict(url.query),
        autocommit=True,
        client_flags=[ClientFlag.FOUND_ROWS],
    )
    assert results(sql, new_uid(), new_uid()) == expected
