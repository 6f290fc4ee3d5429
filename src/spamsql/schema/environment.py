"""What surrounds Alembic's revisions: one run at a time, guards before, routines after."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from alembic.runtime.environment import EnvironmentContext
from alembic.util import CommandError
from sqlalchemy import Connection, inspect

from spamsql.connection.engines import create_own_engine
from spamsql.connection.failures import translated
from spamsql.errors import BusyError, ConfigurationError, MigrationRefusedError, SpamSQLError
from spamsql.schema import guard, routines, version
from spamsql.schema.names import LOCK_WAIT_SECONDS, REVISION, TABLES, VERSION_TABLE, migration_lock

DATA_KEPT = "The learned data is kept. `alembic -x drop_data=true downgrade base` drops it."


def run(context: Any) -> None:
    """For the `alembic` command. `context` is the module that stands in for an object."""
    try:
        _run(context)
    except SpamSQLError as error:
        raise CommandError(str(error)) from error  # Alembic prints it without a traceback.


def _run(context: Any) -> None:
    if context.is_offline_mode():
        raise ConfigurationError("For a script that `mysql` can run, use `spamsql migrate --sql`.")
    options = context.get_x_argument(as_dictionary=True)
    url = (
        options.get("url")
        or context.config.get_main_option("sqlalchemy.url")
        or os.environ.get("SPAMSQL_URL")
    )
    if not url:
        raise ConfigurationError("Name the database in SPAMSQL_URL, or with `-x url=...`.")
    drop_data = options.get("drop_data", "").lower() in ("true", "yes", "1")
    engine = create_own_engine(url, timeout=None, pool_size=1)
    try:
        with translated(), engine.connect() as connection:
            migrate(context, connection, drop_data=drop_data)
            if not inspect(connection).has_table(VERSION_TABLE) and _has_data(connection):
                context.config.print_stdout(DATA_KEPT)
    finally:
        engine.dispose()


def migrate(
    context: EnvironmentContext,
    connection: Connection,
    *,
    force: bool = False,
    drop_data: bool = False,
) -> None:
    # On a connection that commits each statement, the revision is stamped as soon as it is true.
    connection.execution_options(isolation_level="AUTOCOMMIT")
    for statement in routines.SESSION_SETUP:
        connection.exec_driver_sql(statement)
    if (schema := _schema(connection)) is None:
        raise ConfigurationError("No database selected. End the URL with the database's name.")

    with _alone(connection):
        if stranger := connection.exec_driver_sql(guard.stranger_query()).scalar():
            raise MigrationRefusedError(f"The {stranger} {guard.ADVICE}. Nothing was changed.")
        context.configure(
            connection=connection, version_table=VERSION_TABLE, version_table_schema=schema
        )
        migration = context.get_context()
        version.refuse_newer(migration.get_current_revision())
        migration.run_migrations(connection=connection)
        if "destination_rev" not in migration.opts:  # `alembic current` and the like
            return

        revision = migration.get_current_revision()
        if revision == REVISION:
            routines.install(connection, force=force)
        elif revision is None:
            _clear_away(connection, drop_data)


def _clear_away(connection: Connection, drop_data: bool) -> None:
    """Not left to a revision, which would not run again once an earlier run has kept the data."""
    routines.uninstall(connection)
    if drop_data or not _has_data(connection):
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {', '.join(TABLES)}")
    connection.exec_driver_sql(f"DROP TABLE IF EXISTS {VERSION_TABLE}")


def _has_data(connection: Connection) -> bool:
    return any(
        inspect(connection).has_table(table, _schema(connection))
        and connection.exec_driver_sql(f"SELECT 1 FROM {table} LIMIT 1").scalar()
        for table in TABLES
    )


def _schema(connection: Connection) -> str | None:
    """SQLAlchemy itself would look for tables in the URL's database, even after a USE."""
    return connection.exec_driver_sql("SELECT CAST(DATABASE() AS CHAR)").scalar()


@contextmanager
def _alone(connection: Connection) -> Iterator[None]:
    lock = migration_lock()
    if not connection.exec_driver_sql(f"SELECT GET_LOCK({lock}, {LOCK_WAIT_SECONDS})").scalar():
        raise BusyError(f"Another migration has run for over {LOCK_WAIT_SECONDS} s. Try later.")
    try:
        yield
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql(f"DO RELEASE_LOCK({lock})")
