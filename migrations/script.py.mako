"""${message}"""

from sqlalchemy import Connection

revision = ${repr(up_revision)}
down_revision = ${repr(down_revision)}


def upgrade(connection: Connection) -> None:
    ${upgrades if upgrades else "pass"}


def downgrade(connection: Connection) -> None:
    ${downgrades if downgrades else "pass"}
