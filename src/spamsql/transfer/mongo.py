"""Reads MongoDB's collections `documents` and `words` into a spool, checking every document."""

import json
import sqlite3
from collections.abc import Callable

from spamsql.client.arguments import comma_separated
from spamsql.readers.files import File
from spamsql.transfer.extended_json import documents, plain
from spamsql.transfer.format import (
    ID,
    MAX_COUNT,
    MAX_DOCUMENTS,
    Fault,
    Line,
    Rule,
    require,
    shown,
    whole,
)
from spamsql.transfer.report import Meter
from spamsql.transfer.server import Server, batches
from spamsql.transfer.spool import Spool, User, damaged

_UID: Rule = "a whole number, a string of up to 255 bytes, an ObjectId or a UUID", ID[1]
_WORD: Rule = "a string of up to 65535 bytes", lambda v: type(v) is str and len(v.encode()) < 65536


class MongoSpool(Spool):
    def __init__(self, store: sqlite3.Connection, words: File, totals: File, meter: Meter) -> None:
        super().__init__(store, totals.name)
        # Upserts that race make two documents for one key. They differ in _id, and add up.
        store.execute("CREATE TABLE seen (user, _id, PRIMARY KEY (user, _id)) WITHOUT ROWID")
        store.execute(
            "CREATE TABLE word (user, word, _id, spam, ham, PRIMARY KEY (user, word, _id))"
            " WITHOUT ROWID"
        )
        self._latest: User | None = None
        self._read(totals, self._add_totals, meter)
        self._read(words, self._add_word, meter)
        if not self.words and any(user.fields["spam"] + user.fields["ham"] for user in self):
            fault = Fault("the file holds no counts, as a failed export leaves it")
            raise damaged(words.name, 1, fault)

    def load(self, server: Server, user: User, uid: int, meter: Meter) -> None:
        rows = self._store.execute(
            "SELECT CAST(word AS BLOB), spam, ham FROM word WHERE user = ? AND spam + ham > 0",
            [user.key],
        )
        for batch in batches(rows):
            words = comma_separated(row[0].decode() for row in batch)
            server.call("spamsql_import_counts", uid, words, json.dumps([row[1:] for row in batch]))
            meter.add(len(batch))
        server.call("spamsql_estimate", uid, user.fields["spam"], user.fields["ham"])

    def _read(self, file: File, add: Callable[[Line, int], None], meter: Meter) -> None:
        number = 1
        with file.open() as stream:
            try:
                for number, document in documents(stream):
                    try:
                        add(document, number)
                    except sqlite3.IntegrityError:
                        raise Fault("the file holds this document twice") from None
                    meter.add()
            except Fault as fault:
                raise damaged(file.name, number, fault) from None

    def _add_totals(self, document: Line, number: int) -> None:
        if "total" not in document:
            raise Fault("total is missing, so this may not be the collection `documents`")
        user_id = _uid(document)
        total, spam = (_count(document, name, MAX_DOCUMENTS) for name in ("total", "spam"))
        if spam > total:
            raise Fault("spam is above total")
        self._store.execute("INSERT INTO seen VALUES (?, ?)", (user_id, _key(document)))
        user = self.find(user_id)
        if user is None:
            self.users += 1
            user = User(self.users, number, user_id, {"spam": 0, "ham": 0})
        user.fields["spam"] += spam
        user.fields["ham"] += total - spam
        self._keep(user)

    def _add_word(self, document: Line, number: int) -> None:
        if "word" not in document or not document.keys() & {"spam", "ham"}:
            raise Fault("word, or both spam and ham, is missing; this may not be `words`")
        require("word", document["word"], _WORD)
        user_id = _uid(document)
        spam, ham = (_count(document, name, MAX_COUNT) for name in ("spam", "ham"))
        if self._latest is None or self._latest.id != user_id:
            self._latest = self.find(user_id)
        if self._latest is None:
            raise Fault(f"user {shown(user_id)} is not in {self.name}")
        row = self._latest.key, document["word"], _key(document), spam, ham
        self._store.execute("INSERT INTO word VALUES (?, ?, ?, ?, ?)", row)
        self.words += spam + ham > 0


def _uid(document: Line) -> str:
    uid = plain(document.get("uid"))
    uid = str(uid) if type(uid) is int else uid
    require("uid", uid, _UID)
    return str(uid)


def _count(document: Line, name: str, most: int) -> int:
    # $inc creates only the fields that it adds to.
    count: int = plain(document.get(name, 0))
    require(name, count, whole(most))
    return count


def _key(document: Line) -> str:
    return json.dumps(plain(document.get("_id")))
