"""The routines in sql/. They have no history, so this revision stays after every table change."""

from alembic import op

from spamsql.schema import routines

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    routines.install(op.get_bind())


def downgrade() -> None:
    routines.uninstall(op.get_bind())
