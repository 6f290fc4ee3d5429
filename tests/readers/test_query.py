import tracemalloc

import pytest
from sqlalchemy import create_engine, make_url

from spamsql.errors import FileFormatError, InvalidInputError
from spamsql.readers import ReadOptions, open_query, read_query


@pytest.fixture(params=["mysqlconnector", "pymysql"])
def engine(request, empty_database):
    url = make_url(empty_database).set(drivername=f"mysql+{request.param}")
    engine = create_engine(url, pool_size=1, max_overflow=0)
    run(engine, "CREATE TABLE comments (id INT, body TEXT, is_spam BIT(1), raw BLOB)")
    run(
        engine,
        "INSERT INTO comments VALUES (1, 'Olá 😀', 0, 0xFF), (2, 'win', 1, ''), (3, NULL, 0, '')",
    )
    yield engine
    engine.dispose()


def run(engine, sql):
    with engine.begin() as connection:
        connection.exec_driver_sql(sql)


def test_a_result_is_read_like_a_file_and_outlives_its_rows(engine, read):
    sql = "SELECT body, is_spam FROM comments WHERE id LIKE '%' AND ':a' > '' ORDER BY id"
    with open_query(engine, sql) as source:
        run(engine, "DELETE FROM comments")  # The pool's one connection is free, and can write.
        assert source.validate() == 2
        expected = read("text,label\nOlá 😀,ham\nwin,spam\n")
        assert [(m.label, m.doc_id) for m in source] == [(m.label, m.doc_id) for m in expected]


def test_own_ids(engine):
    sql = "SELECT id, body, is_spam FROM comments WHERE id = 2"
    [message] = read_query(engine, sql, ReadOptions(id_column="id"))
    assert (message.doc_id, message.origin) == ("2", "row 1 of the query")


def test_a_query_cannot_write(engine):
    for sql in ("DELETE FROM comments", "DROP TABLE comments"):
        with pytest.raises(InvalidInputError, match="only read"):
            list(read_query(engine, sql))
    assert len(list(read_query(engine, "SELECT body, is_spam FROM comments"))) == 2


def test_failures_name_their_cause(engine):
    with pytest.raises(InvalidInputError, match=r"query failed.*coments"):
        list(read_query(engine, "SELECT * FROM coments"))
    with pytest.raises(InvalidInputError, match="SELECT"):
        list(read_query(engine, "DO 1"))


def test_bytes_that_are_no_text_matter_only_if_used(engine):
    sql = "SELECT * FROM comments ORDER BY id"
    assert len(list(read_query(engine, sql))) == 2
    with pytest.raises(FileFormatError, match=r"row 1 .* 'raw'"):
        list(read_query(engine, sql, ReadOptions(text_column="raw")))
    options = ReadOptions(text_column="raw", encoding="latin-1")
    assert [m.document.text for m in read_query(engine, sql, options)] == ["ÿ"]


def test_a_result_is_streamed(engine):
    tables = ", ".join(f"comments t{n}" for n in range(7))
    sql = f"SELECT REPEAT('a', 5000) AS text, 'ham' AS label FROM {tables}"
    list(read_query(engine, sql + " LIMIT 1"))  # So that imports are not measured.
    tracemalloc.start()
    count = sum(1 for _ in read_query(engine, sql))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3**7
    assert peak < 4_000_000  # Of 11 MB.
