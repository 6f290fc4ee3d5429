"""One connection of our own, held for transactions that span many statements."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from spamsql.connection.channels import Borrowed, Rows
from spamsql.connection.database import Database
from spamsql.connection.failures import translated
from spamsql.connection.statements import Argument, literal, qualifier
from spamsql.errors import OutcomeUnknownError, ServerUnreachableError
from spamsql.schema.routines import expand

_BATCH_BYTES = 500_000


class Server:
    def __init__(self, channel: Borrowed, database: Database) -> None:
        self._channel = channel
        self._routines = Database(channel, database.schema, database.checked)
        self.schema = qualifier(database.schema)

    def run(self, sql: str) -> Rows:
        # A broken connection rolls its transaction back, so only COMMIT can leave any doubt.
        return self._channel.run(sql, repeatable=True, writes=False)

    def call(self, routine: str, *arguments: Argument) -> Rows:
        return self._routines.call(routine, *arguments, repeatable=True)

    def commit(self) -> None:
        try:
            self.run("COMMIT AND NO CHAIN NO RELEASE")
        except ServerUnreachableError as error:
            raise OutcomeUnknownError(
                "The connection broke while committing, so the user is imported whole or not at"
                " all. Their stats tell which.",
                error.code,
            ) from error

    def roll_back(self) -> None:
        self.run("ROLLBACK AND NO CHAIN NO RELEASE")

    def begin_writing(self) -> None:
        self.run("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        self.run("START TRANSACTION")

    def begin_snapshot(self) -> None:
        self.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        self.run("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY")

    def find_user(self, user: str) -> int | None:
        """The uid of a user who exists."""
        self.run(f"CALL {self.schema}spamsql_find_user({literal(user)}, @spamsql_uid)")
        rows = self.run(f"SELECT uid FROM {self.schema}documents WHERE uid = @spamsql_uid")
        return int(rows[0][0]) if rows else None

    def link_of(self, uid: int | str) -> tuple[bool, str | None]:
        """Whether a user has a link of their own, and the id of the shared model that it names."""
        rows = self.run(
            f"SELECT shared.name, shared.uid FROM {self.schema}spamsql_links AS link"
            f" LEFT JOIN {self.schema}documents AS shared ON shared.uid = link.shared_uid"
            f" WHERE link.uid = {uid}"
        )
        return bool(rows), user_id(*rows[0]) if rows and rows[0][1] is not None else None

    def default_shared_model(self) -> str | None:
        return self.link_of(expand("$everyone"))[1]


def user_id(name: bytes | None, uid: int) -> str:
    return str(uid) if name is None else name.decode()


@contextmanager
def connect(database: Database) -> Iterator[Server]:
    engine = database.channel.engine
    database.check_revision()  # Which also rids the pool of dropped connections.
    with translated(), engine.connect() as connection:
        server = Server(Borrowed(connection), database)
        try:
            yield server
            server.roll_back()
        except BaseException:
            # Closing is the sure way to end a transaction, whatever interrupted it.
            connection.invalidate()
            raise


def batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    """Lists of rows that each make a statement well inside any server's packet limit."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += 200 + sum(len(value) for value in row if isinstance(value, str | bytes))
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
