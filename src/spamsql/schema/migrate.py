"""Runs the migrations from Python, without an alembic.ini."""

import threading

from alembic import command
from alembic.config import Config
from sqlalchemy import Engine

from spamsql.connection.failures import translated
from spamsql.schema.names import source_folder

# Alembic keeps the running migration in module globals.
_alembic = threading.Lock()


def config(**attributes: object) -> Config:
    settings = Config(attributes=attributes)
    folder = str(source_folder("migrations"))
    settings.set_main_option("script_location", folder.replace("%", "%%"))
    return settings


def upgrade(engine: Engine, schema: str | None, *, force: bool) -> None:
    _run(engine, schema, "head", force=force)


def uninstall(engine: Engine, schema: str | None, *, drop_data: bool) -> None:
    _run(engine, schema, "base", drop_data=drop_data)


def _run(engine: Engine, schema: str | None, target: str, **options: bool) -> None:
    move = command.upgrade if target == "head" else command.downgrade
    with _alembic, translated(), engine.connect() as connection:
        try:
            if schema:
                quoted = connection.dialect.identifier_preparer.quote_identifier(schema)
                connection.exec_driver_sql(f"USE {quoted}")
                connection.commit()
            move(config(connection=connection, **options), target)
        finally:
            # Its mode and its database have changed, so it must not return to the pool.
            connection.invalidate()
