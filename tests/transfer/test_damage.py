"""A damaged file changes nothing, and the error names the line."""

import gzip
import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spamsql.errors import FileFormatError
from spamsql.schema.routines import expand
from spamsql.transfer.audit import spelling

reusing_fixtures = settings(
    max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.fixture
def good(fixtures):
    return (fixtures / "format-1.jsonl").read_bytes()


@pytest.fixture
def refusal(client, tables, path):
    def refusal(data):
        path.write_bytes(data)
        with pytest.raises(FileFormatError) as raised:
            client.import_users(path)
        assert tables.value("SELECT COUNT(*) FROM documents") == 0
        line, reason = re.search(r"line (\d+): (.*)", str(raised.value)).groups()
        return int(line), reason

    return refusal


def place(lines, mark):
    return next(i for i, line in enumerate(lines) if mark.encode() in line)


@pytest.mark.parametrize(
    ("mark", "change", "reason"),
    [
        ('"header"', {"version": 2}, "in format 2"),
        ('"header"', {"format": "other"}, "not the header"),
        ('"id":"1"', {"id": ""}, "id must be"),
        ('"id":"1"', {"id": "\ud800"}, "id must be"),
        ('"id":"2"', {"id": "1"}, "already on line 2"),
        ('"id":"1"', {"spam": 3}, "above total"),
        ('"id":"1"', {"vocabulary": 9}, "vocabulary is 9, but the user's lines add up to 3"),
        ('"id":"1"', {"ham_presences": 9}, "ham_presences is 9"),
        ('"id":"1"', {"ham_threshold": 0.99}, "above spam_threshold"),
        ('"id":"1"', {"shared_model": "1"}, "their own shared model"),
        ('"id":"2"', {"total": 3}, "total is 3"),
        ('"id":"2"', {"categories": 3}, "categories is 3"),
        ('"name":"Почта"', {"name": "WORK"}, "twice"),
        ('"name":"Почта"', {"category": 3}, "numbered from 1"),
        ('"name":"Почта"', {"occurrences": 1}, "occurrences is 1"),
        ('"word":"win"', {"word": "cash"}, "has the word 'cash' twice"),
        ('"word":"win"', {"spam": -1}, "spam must be a whole number"),
        ('"word":"win"', {"spam": True}, "spam must be a whole number"),
        ('"word":"win"', {"spam": 0}, "both 0"),
        ('"word":"win"', {"spam_documents": 2}, "is above spam"),
        ('"word":"win"', {"spam": 2, "spam_documents": 2}, "above the documents"),
        ('"word":"win"', {"weight": float("nan")}, "weight must be a number"),
        ('"word":"win"', {"category": 1}, "no category 1"),
        ('"word":"win"', {"generation": 2}, "later than the user's"),
        ('"word":"win"', {"colour": 1}, "'colour' is unknown"),
        ('"word":"win"', {"type": ["word"]}, "type must be one of"),
        ('"word":"A:memo"', {"ham": 5}, "not the sum of its categories"),
        ('"doc_id":"a"', {"words": '"win","win"'}, "claim more than the words hold"),
        ('"doc_id":"a"', {"generation": 1}, "claim more than the words hold"),
        ('"doc_id":"a"', {"words": '"win"],["x"'}, "words must be"),
        ('"doc_id":"a"', {"words": '["win"]'}, "words must be"),
        ('"doc_id":"a"', {"derived": ""}, "derived must be"),
        ('"doc_id":"a"', {"learned_at": "2026-02-30T00:00:00Z"}, "learned_at must be"),
        ('"doc_id":"б"', {"doc_id": "a"}, "has the record 'a' twice"),
        ('"doc_id":"б"', {"is_spam": True}, "more records with this label"),
        ('"doc_id":"б"', {"words": '"absent"'}, "a word that has no line"),
        ('"doc_id":"m"', {"category": 0}, "has a category"),
        ('"type":"end"', {"lines": 3}, "3 lines were written"),
    ],
)
def test_a_wrong_value(good, refusal, mark, change, reason):
    lines = good.splitlines()
    index = place(lines, mark)
    lines[index] = json.dumps(json.loads(lines[index]) | change).encode()
    line, said = refusal(b"\n".join(lines))
    assert reason in said
    assert line == index + 1


@reusing_fixtures
@given(st.data())
def test_a_file_cut_anywhere(good, refusal, data):
    ends = [match.end() for match in re.finditer(b"\n", good[:-1])]
    size = data.draw(st.integers(0, len(good) - 2) | st.sampled_from(ends))
    assert refusal(good[:size])[0] == max(1, len(good[:size].splitlines()))


@reusing_fixtures
@given(st.data())
def test_any_changed_byte(good, refusal, data):
    index = data.draw(st.integers(0, len(good) - 1))
    byte = data.draw(st.integers(33, 255).filter(lambda byte: byte != good[index]))
    assert refusal(good[:index] + bytes([byte]) + good[index + 1 :])[0] > 0


def test_other_shapes_of_damage(good, refusal):
    header, _, rest = good.partition(b"\n")
    last = good.count(b"\n")
    assert "cannot follow one of type end" in refusal(good + good)[1]
    assert refusal(header + b"\n" + b"[" * 100_000)[0] == 2
    assert "longer than" in refusal(header + b"\n" + b"x" * 3_000_000)[1]
    assert "not the header" in refusal(rest)[1]
    assert "cut off" in refusal(gzip.compress(good)[:-40])[1]
    line, reason = refusal(good.replace(b'"spam_threshold":0.95', b'"spam_threshold":0.85'))
    assert (line, "checksum" in reason) == (last, True)


def test_what_windows_does_to_a_file_is_no_damage(client, good, path):
    path.write_bytes(b"\xef\xbb\xbf" + good.replace(b"\n", b"\r\n") + b"\r\n")
    assert client.import_users(path).users == 3


def test_a_file_may_be_edited_on_purpose(client, good, path):
    path.write_bytes(re.sub(rb'"sha256":"\w+"', b'"sha256":null', good).replace(b"site", b"all"))
    client.import_users(path)
    assert client.stats(1).shared_model == "all"


@pytest.mark.parametrize("item", [" a ", "\ta", "я" * 80, "я" * 81, " P:" + "𐌰" * 60])
def test_the_audit_finds_the_row_that_the_database_would(tables, item):
    query = f"SELECT {expand('$spelling(item)')} FROM (SELECT %s AS item) AS given"
    assert tables.value(query, item).decode() == spelling(item)
