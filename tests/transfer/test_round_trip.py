import bz2
import gzip
import io
import lzma
import os
from datetime import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import create_engine, make_url

from spamsql import Document, SpamFilter
from spamsql.errors import ConfigurationError, InvalidInputError
from spamsql.transfer import snapshot
from spamsql.transfer.report import TransferReport
from tests.support.drivers import INSTALLED, with_driver
from tests.transfer.stored import counts, rows

reusing_fixtures = settings(
    max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def exported(client, uid=None):
    file = io.BytesIO()
    client.export_users(file, uid)
    return file.getvalue()


@pytest.mark.parametrize("driver", INSTALLED)
def test_every_server_reads_format_1_to_the_same_rows(client, transfer_url, fixtures, driver):
    """The file was written from MySQL 8.4."""
    file = fixtures / "format-1.jsonl"
    with SpamFilter(with_driver(transfer_url, driver)) as other:
        report = other.import_users(file)
        assert exported(other) == file.read_bytes()
    words = file.read_bytes().count(b'"type":"word"')
    assert report == TransferReport(users=3, words=words, records=4)
    assert client.stats(1).spam_threshold == 0.95
    assert client.stats(2).categories == {"work": 1, "Почта": 1}
    assert client.stats("a new user").shared_model == "site"


def test_forgetting_after_an_import_spares_a_word_that_was_pruned_and_learned_again(
    client, tables, fixtures
):
    client.import_users(fixtures / "format-1.jsonl")
    assert client.forget(1, "a")
    query = "SELECT spam, ham FROM words WHERE uid = 1 AND word IN ('win', 'cash')"
    assert tables.query(query) == [(0, 1)]
    assert client.forget(1, "б")
    assert rows(tables, 1)["words"] == []


@reusing_fixtures
@given(st.lists(st.text(max_size=60), min_size=2, max_size=4), st.text(min_size=1, max_size=20))
def test_any_text_comes_back_with_the_same_rows_and_scores(client, tables, wipe, path, texts, key):
    wipe()
    long_pair = " ".join(["𐌰" * 30] * 2)
    texts = [Document(f"{text} {long_pair}", {"author": text}) for text in texts]
    for i, text in enumerate(texts):
        client.learn(1, text, ["spam", "ham"][i % 2], doc_id=f"{key}{i}")
    client.add_document(1, [key, "\0'\\\u2028", "x" * 200], is_spam=True)
    client.add_document(f"n{key}", ["named"], is_spam=True)
    tables.query("UPDATE spamsql_learned SET learned_at = %s", datetime(2020, 2, 29, 23, 59, 58))
    before = rows(tables, 1), list(client.check_many(1, texts))

    client.export_users(path)
    wipe()
    client.import_users(path)
    assert (rows(tables, 1), list(client.check_many(1, texts))) == before
    assert client.stats(f"n{key}").total == 1
    assert client.learn(1, texts[0], "spam", doc_id=f"{key}0") == "unchanged"


@reusing_fixtures
@given(st.lists(st.floats(-1e6, 1e6) | st.floats(-1e-3, 1e-3), min_size=10, max_size=10))
def test_weights_keep_every_bit(client, tables, wipe, path, values):
    wipe()
    values = [*values, -0.00012345678901234567, -2.2250738585072014e-308]
    client.add_document(1, [f"w{i:02}" for i in range(len(values))], is_spam=True)
    for i, value in enumerate(values):
        tables.query(f"UPDATE words SET weight = {value:.17e} WHERE word = 'w{i:02}'")
    client.export_users(path, 1)
    client.import_users(path, uid=2)
    assert [row[5] for row in rows(tables, 2)["words"]] == values


def test_zero_is_written_alike_by_every_server(client, tables):
    client.add_document(1, ["a"], is_spam=False)
    tables.query("UPDATE words SET weight = weight * 0")
    assert b'"weight":0.0,' in exported(client)


def test_a_user_who_was_really_pruned_travels_and_merges(client, tables, path):
    for i in range(12):
        client.learn(1, f"common word{i % 4} rare{i}", ["spam", "ham"][i % 2], doc_id=i)
        if i == 8:
            client.prune(1, max_rows=15)
    client.export_users(path, 1)
    client.import_users(path, uid=2)
    client.merge_user(2, 3)
    assert rows(tables, 1) == rows(tables, 2)
    for i in range(12):
        for uid in 1, 3:
            client.forget(uid, i)
        assert counts(tables, 1) == counts(tables, 3)


def test_an_export_is_one_moment_however_small_its_pages(client, fixtures, monkeypatch):
    client.import_users(fixtures / "format-1.jsonl")
    before = exported(client)
    for kind, (key, _) in snapshot.PAGING.items():
        monkeypatch.setitem(snapshot.PAGING, kind, (key, 1))

    class Meddling(io.BytesIO):
        def write(self, data):
            if b'"type":"user"' in data:
                client.learn(1, "more words", "spam")
                client.delete_user(2)
            return super().write(data)

    client.export_users(file := Meddling())
    assert file.getvalue() == before != exported(client)


def test_a_failed_export_keeps_the_good_file(client, path):
    client.add_document(1, [f"w{i}" for i in range(1100)], is_spam=True)
    path.write_text("the good one")

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        client.export_users(path, progress=interrupt)
    with pytest.raises(InvalidInputError, match="no user '2'"):
        client.export_users(path, 2)
    assert path.read_text() == "the good one"
    assert os.listdir(path.parent) == [path.name]


def test_where_an_export_cannot_go(client, tmp_path):
    with pytest.raises(InvalidInputError, match=r"Cannot write .*absent/x: No such file"):
        client.export_users(tmp_path / "absent" / "x")
    with pytest.raises(InvalidInputError, match="Is a directory"):
        client.export_users(tmp_path)
    with pytest.raises(InvalidInputError, match="binary mode"):
        client.export_users(io.StringIO())


@pytest.mark.parametrize(("suffix", "codec"), [("gz", gzip), ("XZ", lzma), ("bz2", bz2)])
def test_a_compressed_export_is_private_and_can_be_imported(client, tmp_path, suffix, codec):
    client.learn(1, "win cash", "spam")
    client.export_users(path := tmp_path / f"users.jsonl.{suffix}")
    assert codec.decompress(path.read_bytes()) == exported(client)
    assert path.stat().st_mode & 0o077 == 0
    client.import_users(path, uid="copy")
    assert client.stats("copy") == client.stats(1)


def test_an_empty_database_makes_a_whole_file(client, path):
    assert client.export_users(path) == client.import_users(path) == TransferReport(0, 0, 0)


def test_a_reading_account_can_export(client, transfer_url, fixtures, make_account):
    client.import_users(fixtures / "format-1.jsonl")
    with SpamFilter(make_account("SELECT, EXECUTE", url=transfer_url)) as reader:
        assert exported(reader, "site") == exported(client, "site")


def test_the_applications_engine_on_another_schema(client, transfer_url, empty_database, fixtures):
    file = fixtures / "format-1.jsonl"
    engine = create_engine(with_driver(empty_database, "pymysql"))
    other = SpamFilter(engine, schema=make_url(transfer_url).database)
    other.import_users(file)
    assert exported(other) == exported(client) == file.read_bytes()
    with engine.connect() as connection, pytest.raises(ConfigurationError, match="cannot join"):
        other.using(connection).import_users(file)
    engine.dispose()
