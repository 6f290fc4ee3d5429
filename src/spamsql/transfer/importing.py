"""Commits a spool's users, each in one transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from spamsql.errors import ConflictError, InvalidInputError, SpamSQLError
from spamsql.transfer.format import shown
from spamsql.transfer.report import Meter, Progress, TransferReport
from spamsql.transfer.server import Server
from spamsql.transfer.spool import Spool, User

_log = logging.getLogger("spamsql")


class Import:
    def __init__(self, server: Server, spool: Spool, if_exists: str, rename: str | None) -> None:
        if rename is not None and spool.users != 1:
            raise InvalidInputError(
                f"{spool.name} holds {spool.users} users. Only a file with one user can be imported"
                " under another id."
            )
        self._server = server
        self._spool = spool
        self._if_exists = if_exists
        self._rename = rename
        self._kept = 0
        self._unlinked: dict[str, str] = {}
        self._waiting_links: dict[str, str] = {}

    def run(self, progress: Progress | None) -> TransferReport:
        server, spool = self._server, self._spool
        existing = sum(self._rehearse(user) for user in spool)
        [(all_users,)] = server.run(f"SELECT COUNT(*) FROM {server.schema}documents")
        default, wanted = server.default_shared_model(), spool.default_shared_model
        # The file's default becomes the database's only if that touches nobody outside the file.
        adopts = default is None and all_users == existing and self._brings(wanted)
        server.roll_back()

        meter = Meter(progress, spool.words + spool.records)
        for user in spool:
            with self._naming(user):
                server.begin_writing()
                self._write(user, wanted if adopts else default, meter)
                if adopts and user.id == wanted:
                    server.call("SetDefaultSharedModel", wanted)
                server.commit()
            self._kept += 1

        for name, model in self._waiting_links.items():
            server.begin_writing()
            server.call("SetSharedModel", name, model)
            server.commit()
        if self._unlinked:
            _log.warning(
                "%d imported user(s) now build on no shared model, as %s does not hold theirs.",
                len(self._unlinked),
                spool.name,
            )
        return TransferReport(spool.users, spool.words, spool.records, self._unlinked)

    def _rehearse(self, user: User) -> bool:
        """Raise what would stop the import at this user, before any is kept. True if they exist."""
        with self._naming(user):
            exists = self._server.find_user(self._id(user)) is not None
            self._server.roll_back()
            if exists and self._if_exists == "refuse":
                raise ConflictError(
                    "the user exists already. Choose to replace or to merge (--replace, --merge)"
                )
            # A merge cannot be run again like a replacement, so half an import is hard to finish.
            if exists and self._if_exists == "merge" and self._spool.users > 1:
                self._server.begin_writing()
                self._write(user, None, Meter(None))
                self._server.roll_back()
        return exists

    def _write(self, user: User, default: str | None, meter: Meter) -> None:
        server, name = self._server, self._id(user)
        present = server.find_user(name)
        former_model = None if present is None else server.link_of(present)[1]
        categories = user.fields.get("categories", 0)
        [(uid, load_uid)] = server.call("spamsql_begin_import", name, self._if_exists, categories)
        self._spool.load(server, user, load_uid, meter)
        if load_uid == uid:
            self._link(user, uid, default, former_model)
        else:
            server.call("spamsql_merge", load_uid, uid)
            server.call("spamsql_erase_user", load_uid)

    def _link(self, user: User, uid: int, default: str | None, former_model: str | None) -> None:
        """Keep the user on the model that they built on. A namesake here may be a stranger."""
        name, model = self._id(user), user.fields.get("shared_model")
        if user.fields.get("follows_default", True):
            model = self._spool.default_shared_model
            if model in (None, default, user.id) or user.fields["categories"]:
                return
        if model is not None and model != former_model:
            if not self._brings(model):
                self._unlinked[name], model = model, None
            elif self._server.find_user(model) is None:  # Shared models that build on each other.
                self._waiting_links[name], model = model, None
        self._server.call("spamsql_link", uid, model)

    def _brings(self, model: str | None) -> bool:
        found = self._spool.find(model) if model and self._rename is None else None
        return found is not None and not found.fields["categories"]

    def _id(self, user: User) -> str:
        return user.id if self._rename is None else self._rename

    @contextmanager
    def _naming(self, user: User) -> Iterator[None]:
        try:
            yield
        except SpamSQLError as error:
            kept = f"{self._kept} user(s) before this one" if self._kept else "No other user"
            error.kept = self._kept
            error.args = (
                f"{self._spool.name} line {user.line}, user {shown(self._id(user))}:"
                f" {str(error).rstrip('.')}. {kept} had been imported.",
            )
            raise
