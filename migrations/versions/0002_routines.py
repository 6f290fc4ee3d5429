"""The routines in sql/. They have no history, so this revision stays after every table change."""

from sqlalchemy import Connection

from spamsql.schema import routines

revision = "0002"
down_revision = "0001"


def upgrade(connection: Connection) -> None:
    routines.install(connection)


def downgrade(connection: Connection) -> None:
    routines.uninstall(connection)
