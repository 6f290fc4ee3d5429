"""Runs the migrations from Python.

`alembic.command` keeps the running migration in module globals. Without it, two can run at once,
and ours can run from inside one of the application's own revisions.
"""

from alembic.config import Config
from alembic.runtime.environment import EnvironmentContext
from alembic.runtime.migration import MigrationStep, RevisionStep
from alembic.script import ScriptDirectory
from sqlalchemy import Engine

from spamsql.connection.failures import translated
from spamsql.connection.statements import VERBATIM, quoted
from spamsql.schema import environment
from spamsql.schema.names import source_folder


def config() -> Config:
    settings = Config()
    settings.set_main_option("script_location", str(source_folder("migrations")).replace("%", "%%"))
    return settings


def revisions() -> ScriptDirectory:
    return ScriptDirectory.from_config(config())


def upgrade(engine: Engine, schema: str | None, *, force: bool) -> None:
    _run(engine, schema, "head", force=force)


def uninstall(engine: Engine, schema: str | None, *, drop_data: bool) -> None:
    _run(engine, schema, "base", drop_data=drop_data)


def _run(engine: Engine, schema: str | None, target: str, **options: bool) -> None:
    script = revisions()

    def steps(current: tuple[str, ...], _: object) -> list[RevisionStep]:
        if target == "base":
            path = list(script.iterate_revisions(current, target))
            return [MigrationStep.downgrade_from_script(script.revision_map, it) for it in path]
        path = list(script.iterate_revisions(target, current))[::-1]
        return [MigrationStep.upgrade_from_script(script.revision_map, it) for it in path]

    context = EnvironmentContext(config(), script, fn=steps, destination_rev=target)
    with translated(), engine.connect() as connection:
        try:
            if schema:
                connection.exec_driver_sql(f"USE {quoted(schema)}", execution_options=VERBATIM)
                connection.commit()
            environment.migrate(context, connection, **options)
        finally:
            # Its mode and its database have changed, so it must not return to the pool.
            connection.invalidate()
