"""An installed spamsql as the client sees it: routines to call, at the right revision."""

import time
from threading import Event

from spamsql.connection.channels import Channel, Pool, Rows
from spamsql.connection.failures import NO_SUCH_TABLE, ROUTINE_GAP
from spamsql.connection.statements import Argument, call_statement, literal, qualifier
from spamsql.errors import BusyError, NotMigratedError
from spamsql.schema import version
from spamsql.schema.names import VERSION_TABLE, migration_lock

GAP_WAIT_SECONDS = 10
GAP_PAUSE_SECONDS = 0.01
# More than one, because a migration may have ended just after a call met its gap.
MISSES_WITHOUT_MIGRATION = 10
UPGRADING = "The routines are being replaced. Nothing was written; roll back and try again."


class Database:
    def __init__(self, channel: Channel, schema: str | None, checked: Event) -> None:
        """`checked` is set once the revision is known to be right, and shared between channels."""
        self.channel = channel
        self.schema = schema
        self.checked = checked
        self._qualifier = qualifier(schema)

    def call(
        self, routine: str, *arguments: Argument, repeatable: bool, writes: bool = False
    ) -> Rows:
        """`repeatable`: running it twice has the effect of running it once.

        Such a call is taken for a read unless it says that it `writes`.
        """
        if not self.checked.is_set():
            self.check_revision()
        sql = call_statement(self._qualifier + routine, arguments)
        misses, deadline = 0, time.monotonic() + GAP_WAIT_SECONDS
        while True:
            try:
                return self.channel.run(sql, repeatable=repeatable, writes=writes or not repeatable)
            except NotMigratedError as error:
                # A call that met a missing routine changed nothing, so any may be repeated.
                if error.code not in ROUTINE_GAP:
                    raise
                is_migrating = self._pause_and_see_migration()
                # Inside a transaction, the failed call holds a lock that the migration waits for.
                if not isinstance(self.channel, Pool) or time.monotonic() > deadline:
                    if is_migrating:
                        raise BusyError(UPGRADING, error.code) from error
                    raise
                misses += not is_migrating
                if misses == MISSES_WITHOUT_MIGRATION:
                    raise

    def check_revision(self) -> None:
        try:
            rows = self._read(f"SELECT version_num FROM {self._qualifier}{VERSION_TABLE}")
        except NotMigratedError as error:
            if error.code != NO_SUCH_TABLE:
                raise
            rows = []
        version.require_current(rows[0][0] if rows else None)
        self.checked.set()

    def _pause_and_see_migration(self) -> bool:
        """The server does the sleeping, which suits a thread and an event loop alike."""
        lock = migration_lock(literal(self.schema)) if self.schema else migration_lock()
        return not self._read(f"SELECT IS_FREE_LOCK({lock}), SLEEP({GAP_PAUSE_SECONDS})")[0][0]

    def _read(self, sql: str) -> Rows:
        return self.channel.run(sql, repeatable=True, writes=False)
