"""Bad input gets its own error number, a message that names the argument, and changes nothing."""

import json

import pytest

from spamsql.connection.statements import MAX_TEXT_BYTES
from spamsql.schema.routines import expand

NULL, BAD, LIMIT, LABEL, CONFLICT, UNKNOWN_USER = range(30001, 30007)
UID = object()
GOOD = {"text": "fine", "label": "ham"}

CASES = [
    (("AddDocument", None, "a", 1), NULL, "uid"),
    (("AddDocument", UID, None, 1), NULL, "words"),
    (("AddDocument", UID, "a", None), NULL, "is_spam"),
    (("AddDocument", UID, "a", 2), BAD, "is_spam"),
    (("AddDocument", UID, "a", 0.5), BAD, "is_spam"),
    (("AddDocument", UID, "a", 300), BAD, "is_spam"),
    (("AddDocument", -1, "a", 1), BAD, "uid"),
    (("AddDocument", " ", "a", 1), BAD, "uid"),
    (("AddDocument", "u" * 256, "a", 1), LIMIT, "uid"),
    (("AddDocument", UID, "a," * 1_000_001, 1), LIMIT, "words"),
    (("CheckDocument", None, "a"), NULL, "uid"),
    (("CheckDocument", UID, None), NULL, "words"),
    (("explode", None), NULL, "words"),
    (("IncrementWordStats", UID, None, 1, 1), NULL, "word"),
    (("IncrementWordStats", UID, " ", 1, 1), BAD, "word"),
    (("IncrementWordStats", UID, "a", None, 1), NULL, "spam"),
    (("IncrementWordStats", UID, "a", 1, -1), BAD, "ham"),
    (("IncrementWordStats", UID, "a", 1.5, 1), BAD, "spam"),
    (("LearnText", UID, "id", None, "ham"), NULL, "text"),
    (("LearnText", UID, "id", "a", None), NULL, "label"),
    (("LearnText", UID, "id", "a", "spma"), LABEL, "spma"),
    (("LearnText", UID, "id", "a", "😀" * 500), LABEL, "label"),
    (("LearnText", UID, "", "a", "ham"), BAD, "doc_id"),
    (("LearnText", UID, "é" * 128, "a", "ham"), LIMIT, "doc_id"),
    (("LearnText", UID, "id", "a" * (MAX_TEXT_BYTES + 1), "ham"), LIMIT, "text"),
    (("LearnMessage", UID, "id", "a", "{", "ham"), BAD, "fields"),
    (("LearnMessage", UID, "id", "a", "", "ham"), BAD, "fields"),
    (("LearnMessage", UID, "id", "a", "[]", "ham"), BAD, "fields"),
    (("CheckMessage", UID, "a", '{"a": {"b": 1}}'), BAD, "nested"),
    (("CheckMessage", UID, "a", '{"a b": "c"}'), BAD, "a b"),
    (("CheckMessage", UID, "a", '{"a\\"": "c"}'), BAD, "fields"),
    (("CheckMessage", UID, "a", json.dumps({"n" * 99: "c"})), BAD, "fields"),
    (("CheckMessage", UID, "a", json.dumps(dict.fromkeys(range(33), "c"))), LIMIT, "fields"),
    (("CheckMessage", UID, "a", json.dumps({"a": "c" * 200_000})), LIMIT, "fields"),
    (("CheckText", UID, None), NULL, "text"),
    (("ExplainMessage", UID, "a", None, -1), BAD, "limit"),
    (("ForgetDocument", UID, None), NULL, "doc_id"),
    (("LearnBatch", UID, None), NULL, "messages"),
    (("LearnBatch", UID, "{}"), BAD, "messages"),
    (("LearnBatch", UID, "[oops"), BAD, "messages"),
    (("LearnBatch", UID, json.dumps([GOOD] * 1001)), LIMIT, "messages"),
    (("LearnBatch", UID, json.dumps([GOOD, {"label": "ham"}])), NULL, "item 2: text"),
    (("LearnBatch", UID, json.dumps([GOOD, GOOD | {"label": "x"}])), LABEL, "item 2: label"),
    (("LearnBatch", UID, json.dumps([GOOD | {"doc_id": [1]}])), BAD, "item 1: doc_id"),
    (("LearnBatch", UID, json.dumps([GOOD | {"fields": "x"}])), BAD, "item 1: fields"),
    (("LearnBatch", UID, json.dumps([GOOD | {"id": 1}])), BAD, "item 1"),
    (("CheckBatch", UID, '["a"]'), BAD, "item 1"),
    (("CheckBatch", UID, '[{"text": "a"}, {"text": null}]'), NULL, "item 2: text"),
    (("SetThresholds", UID, 1.5, None), BAD, "spam"),
    (("SetThresholds", UID, 0.4, 0.6), BAD, "ham"),
    (("SetThresholds", UID, 0.1, None), BAD, "ham"),
    (("SetSharedModel", UID, "never trained"), UNKNOWN_USER, "shared_uid"),
    (("AddCategories", UID, " , "), BAD, "names"),
    (("AddCategories", UID, "n" * 65), LIMIT, "names"),
    (("AddCategories", UID, ",".join(map(str, range(1001)))), LIMIT, "names"),
]


@pytest.mark.parametrize(
    ("call", "number", "named"), CASES, ids=[f"{call[0]}-{named}" for call, _, named in CASES]
)
def test_refused(refusal, stored, sql, uid, call, number, named):
    raised, message = refusal(*(uid if argument is UID else argument for argument in call))
    assert raised == number
    assert named in message
    sql.query("COMMIT")  # Would expose anything left in an open transaction.
    assert stored(uid) == {}


def test_the_client_and_the_routines_agree_on_the_limit():
    assert int(expand("$max_text_bytes")) == MAX_TEXT_BYTES
