"""Alembic's entry point, for the `alembic` command and for `SpamFilter.migrate()` alike."""

from alembic import context

from spamsql.schema.environment import run

run(context)
