"""Beside an application's own Alembic history."""

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine

import spamsql
from tests.support.installation import alembic, assert_installed, tables
from tests.support.sql import Sql

ENV = """
import os, sqlalchemy
from alembic import context
with sqlalchemy.create_engine(os.environ["SPAMSQL_URL"]).begin() as connection:
    context.configure(connection=connection)
    context.run_migrations()
"""
REVISION = """
from alembic import op
from spamsql import SpamFilter
revision, down_revision = "host1", None
def upgrade():
    SpamFilter(op.get_bind().engine).migrate()
    op.execute("CREATE TABLE comments (id INT PRIMARY KEY)")
"""


def test_a_revision_of_the_host_installs_us_and_autogenerate_skips_us(empty_database, tmp_path):
    (tmp_path / "versions").mkdir()
    (tmp_path / "alembic.ini").write_text("[alembic]\nscript_location = %(here)s\n")
    (tmp_path / "env.py").write_text(ENV)
    (tmp_path / "versions/host1.py").write_text(REVISION)
    alembic(empty_database, "-c", str(tmp_path / "alembic.ini"), "upgrade", "head")
    assert_installed(empty_database)
    assert "comments" in tables(empty_database)
    with Sql(empty_database) as sql:
        assert sql.value("SELECT * FROM alembic_version") == "host1"

    assert _proposed(empty_database, include_name=spamsql.include_name) == {"comments"}
    assert _proposed(empty_database) > {"comments", "words"}


def _proposed(url, **options):
    """The tables that autogenerate would change for an application with no models."""
    engine = create_engine(url)
    with engine.connect() as connection:
        changes = compare_metadata(MigrationContext.configure(connection, opts=options), MetaData())
    engine.dispose()
    return {getattr(subject, "table", subject).name for _, subject in changes}
