"""Merging, exporting and importing users. The file work is imported on use, to start quickly."""

import os
from typing import IO, Literal, get_args

from spamsql.client.arguments import UserId, identifier, optional_identifier, wrong_type
from spamsql.client.base import Base
from spamsql.errors import InvalidInputError
from spamsql.transfer.report import Meter, Progress, TransferReport

IfExists = Literal["refuse", "replace", "merge"]
FilePath = str | os.PathLike[str]


class TransferCalls(Base):
    def merge_user(self, from_uid: UserId, into_uid: UserId) -> None:
        """Add one user's training to another's, all or nothing. The first stays as it is."""
        users = identifier(from_uid, "from_uid"), identifier(into_uid, "into_uid")
        self._bulk.call("MergeUser", *users, repeatable=False)

    def export_users(
        self,
        file_or_path: FilePath | IO[bytes],
        uid: UserId | None = None,
        progress: Progress | None = None,
    ) -> TransferReport:
        """Write one user, or all, as they are at one moment, to a path or a binary file.

        `progress(done, total)` is told of the rows now and then; `total` is None while unknown.
        """
        from spamsql.transfer import exporting, server

        user = optional_identifier(uid, "uid")
        with server.connect(self._bulk) as connected:
            return exporting.export_users(connected, file_or_path, user, progress)

    def import_users(
        self,
        path: FilePath,
        *,
        if_exists: IfExists = "refuse",
        uid: UserId | None = None,
        progress: Progress | None = None,
    ) -> TransferReport:
        """Check a whole export, then commit it user by user. The path "-" is standard input.

        `uid` gives the file's only user another id. `progress` counts the rows twice: with no
        total while they are checked, then with one while they are written.
        """
        from spamsql.readers.files import open_file
        from spamsql.transfer import importing, reading, server, spool

        user = self._check_import(if_exists, uid)
        with open_file(_path(path)) as file, spool.temporary_store() as store:
            checked = reading.ExportSpool(store, file, Meter(progress))
            with server.connect(self._bulk) as connected:
                return importing.Import(connected, checked, if_exists, user).run(progress)

    def export_mongo(
        self,
        words: FilePath | IO[bytes],
        documents: FilePath | IO[bytes],
        uid: UserId | None = None,
        progress: Progress | None = None,
    ) -> TransferReport:
        """Write spam filters' plain counts as two files for `mongoimport`, one a collection."""
        from spamsql.transfer import exporting, server

        user = optional_identifier(uid, "uid")
        with server.connect(self._bulk) as connected:
            return exporting.export_mongo(connected, words, documents, user, progress)

    def import_mongo(
        self,
        words: FilePath,
        documents: FilePath,
        *,
        if_exists: IfExists = "refuse",
        uid: UserId | None = None,
        progress: Progress | None = None,
    ) -> TransferReport:
        """As `import_users`, from what `mongoexport` wrote for the two collections."""
        from spamsql.readers.files import open_file
        from spamsql.transfer import importing, mongo, server, spool

        user = self._check_import(if_exists, uid)
        with (
            open_file(_path(words)) as words_file,
            open_file(_path(documents)) as documents_file,
            spool.temporary_store() as store,
        ):
            checked = mongo.MongoSpool(store, words_file, documents_file, Meter(progress))
            with server.connect(self._bulk) as connected:
                return importing.Import(connected, checked, if_exists, user).run(progress)

    def _check_import(self, if_exists: str, uid: UserId | None) -> str | None:
        if if_exists not in get_args(IfExists):
            raise InvalidInputError(
                f"if_exists must be one of {', '.join(get_args(IfExists))}, not {if_exists!r}"
            )
        self._bulk.check_revision()  # Before a long file is read in vain.
        return optional_identifier(uid, "uid")


def _path(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", path, "a str or a Path")
    return os.fsdecode(path)
