"""The entry point of the `alembic` command."""

from alembic import context

from spamsql.schema.environment import run

run(context)
