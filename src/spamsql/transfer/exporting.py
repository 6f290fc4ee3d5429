"""Writes users out, in our own format or as MongoDB's two collections."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from spamsql.errors import ConflictError
from spamsql.schema.routines import expand
from spamsql.transfer.format import FORMAT, TABLES, VERSION, Line, encode
from spamsql.transfer.output import Target, writing
from spamsql.transfer.report import Meter, Progress, TransferReport
from spamsql.transfer.server import Server
from spamsql.transfer.snapshot import Snapshot


def export_users(
    server: Server, target: Target, user: str | None, progress: Progress | None
) -> TransferReport:
    written: Counter[str] = Counter()
    meter, digest = Meter(progress), hashlib.sha256()
    with writing(target) as [file]:
        for line in _lines(server, Snapshot(server, user)):
            data = encode(line)
            file.write(data)
            digest.update(data)
            written[line["type"]] += 1
            meter.add()
        file.write(encode({"type": "end", "lines": written.total(), "sha256": digest.hexdigest()}))
    return TransferReport(written["user"], written["word"], written["record"])


def _lines(server: Server, snapshot: Snapshot) -> Iterator[Line]:
    default = server.default_shared_model()
    yield {"type": "header", "format": FORMAT, "version": VERSION, "default_shared_model": default}
    for uid, user in snapshot.users():
        has_link, model = server.link_of(uid)
        yield {"type": "user", **user, "follows_default": not has_link, "shared_model": model}
        for kind in TABLES:
            for line in snapshot.lines(kind, uid):
                yield {"type": kind, **line}


def export_mongo(
    server: Server, words: Target, documents: Target, only: str | None, progress: Progress | None
) -> TransferReport:
    users, rows, skipped, meter = 0, 0, [], Meter(progress)
    with writing(words, documents) as [words_file, documents_file]:
        snapshot = Snapshot(server, only)
        is_plain, first_named = expand("$is_plain(word)"), int(expand("$first_named_uid"))
        for uid, user in snapshot.users():
            if user["categories"]:
                if only is not None:
                    raise ConflictError(
                        f"User {only!r} sorts into categories, and MongoDB's collections hold only"
                        " spam and ham. Export them in spamsql's own format."
                    )
                skipped.append(user["id"])
                continue
            owner = {"uid": uid if uid < first_named else user["id"]}
            documents_file.write(encode(owner | {key: user[key] for key in ("total", "spam")}))
            users += 1
            for row in snapshot.lines("word", uid, is_plain):
                words_file.write(encode(owner | {key: row[key] for key in ("word", "spam", "ham")}))
                rows += 1
                meter.add()
    return TransferReport(users, rows, skipped=tuple(skipped))
