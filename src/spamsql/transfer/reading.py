"""Reads an export in our own format into a spool, checking every line."""

import codecs
import hashlib
import json
import sqlite3
from functools import partial

from spamsql.connection.statements import literal
from spamsql.readers.files import File
from spamsql.transfer import format
from spamsql.transfer.audit import Audit
from spamsql.transfer.format import FIELDS, TABLES, USER_COLUMNS, Fault, Line, shown
from spamsql.transfer.report import Meter
from spamsql.transfer.server import Server, batches
from spamsql.transfer.spool import Spool, User, damaged

_KEYS = {"category": "category", "word": "word, category", "record": "doc_id"}
# What each kind of line may come after.
_AFTER = {
    "header": ("start",),
    "user": ("header", "user", *TABLES),
    "category": ("user", "category"),
    "word": ("user", "category", "word"),
    "record": ("user", *TABLES),
    "end": ("header", "user", *TABLES),
}


class ExportSpool(Spool):
    def __init__(self, store: sqlite3.Connection, file: File, meter: Meter) -> None:
        super().__init__(store, file.name)
        for kind, key in _KEYS.items():
            store.execute(
                f"CREATE TABLE {kind} (user, {', '.join(FIELDS[kind])}, PRIMARY KEY (user, {key}))"
                + " WITHOUT ROWID" * (kind == "word")
            )
        self._audit: Audit | None = None
        self._read(file, meter)

    def load(self, server: Server, user: User, uid: int, meter: Meter) -> None:
        settings = ", ".join(f"{name} = {literal(user.fields[name])}" for name in USER_COLUMNS)
        server.run(f"UPDATE {server.schema}documents SET {settings} WHERE uid = {uid}")
        for kind, table in TABLES.items():
            columns = ", ".join(FIELDS[kind])
            rows = self._store.execute(
                f"SELECT {columns} FROM {kind} WHERE user = ? ORDER BY {_KEYS[kind]}", [user.key]
            )
            for batch in batches(rows):
                values = ",".join(f"({uid},{','.join(map(literal, row))})" for row in batch)
                server.run(f"INSERT INTO {server.schema}{table} (uid, {columns}) VALUES {values}")
                meter.add(0 if kind == "category" else len(batch))

    def _read(self, file: File, meter: Meter) -> None:
        number, lines, previous, digest = 0, 0, "start", hashlib.sha256()
        with file.open() as stream:
            try:
                for data in iter(partial(stream.readline, format.MAX_LINE_BYTES + 1), b""):
                    number += 1
                    if len(data) > format.MAX_LINE_BYTES:
                        raise Fault(f"the line is longer than {format.MAX_LINE_BYTES} bytes")
                    if not (data := data.removeprefix(codecs.BOM_UTF8).strip()):
                        continue
                    previous, line = _parse(data, previous)
                    self._take(previous, line, number)
                    if previous == "end":
                        _check_end(line, lines, digest.hexdigest())
                    digest.update(data + b"\n")
                    lines += 1
                    meter.add()
                if previous != "end":
                    raise Fault("the file is cut off: its end line is missing", max(number, 1))
            except Fault as fault:
                raise damaged(file.name, number, fault) from None
            except (OSError, EOFError) as error:
                cut = Fault(f"the file is damaged or cut off ({error})")
                raise damaged(file.name, number + 1, cut) from error

    def _take(self, kind: str, line: Line, number: int) -> None:
        if kind in ("user", "end") and self._audit:
            self._audit.finish()
        if kind == "header":
            self.default_shared_model = line["default_shared_model"]
        elif kind == "user":
            user = User(self.users, number, line["id"], line)
            if earlier := self.find(user.id):
                raise Fault(f"user {shown(user.id)} is already on line {earlier.line}")
            self._keep(user)
            self._audit = Audit(self._store, user)
            self.users += 1
        elif kind in TABLES and self._audit:
            if kind == "record":
                line["learned_at"] = line["learned_at"].removesuffix("Z")
            row = [self._audit.user.key, *(line[name] for name in FIELDS[kind])]
            try:
                self._store.execute(f"INSERT INTO {kind} VALUES (?{', ?' * len(line)})", row)
            except sqlite3.IntegrityError:
                raise Fault(f"this user has the {kind} {shown(row[1])} twice") from None
            self._audit.add(kind, line, number)
            self.words += kind == "word"
            self.records += kind == "record"


def _parse(data: bytes, previous: str) -> tuple[str, Line]:
    try:
        line = json.loads(data.decode())
    except UnicodeError:
        raise Fault("the line is not UTF-8") from None
    except (ValueError, RecursionError):
        line = None
    if previous == "start":
        _check_header(line)
    if not isinstance(line, dict):
        raise Fault("the line is not a whole JSON object, so the file is damaged or cut off")

    kind = line.pop("type", None)
    if not isinstance(kind, str) or kind not in FIELDS:
        raise Fault(f"type must be one of {', '.join(FIELDS)}, not {shown(kind)}")
    if previous not in _AFTER[kind]:
        raise Fault(f"a line of type {kind} cannot follow one of type {previous}")
    fields = FIELDS[kind]
    if odd := line.keys() ^ fields.keys():
        name = min(odd)
        raise Fault(f"the field {shown(name)} is {'unknown' if name in line else 'missing'}")
    for name, rule in fields.items():
        format.require(name, line[name], rule)
    return kind, line


def _check_header(line: object) -> None:
    if not isinstance(line, dict) or line.get("format") != format.FORMAT:
        raise Fault(
            "this is not the header of a spamsql export (MongoDB's files have an import of their"
            " own, and messages are learned)"
        )
    if isinstance(version := line.get("version"), int) and version != format.VERSION:
        raise Fault(
            f"the file is in format {version}, and this release reads format"
            f" {format.VERSION}; upgrade spamsql"
        )


def _check_end(line: Line, lines: int, sha256: str) -> None:
    if line["lines"] != lines:
        raise Fault(f"{line['lines']} lines were written before this one, but {lines} are there")
    if line["sha256"] not in (None, sha256):
        raise Fault(
            "the checksum is wrong, so an earlier line was changed; if that was on purpose, set"
            " sha256 to null"
        )
