"""Installing and removing the tables and routines."""

import click

from spamsql.cli.parsing import command
from spamsql.cli.session import Session
from spamsql.schema.names import REVISION


@command()
@click.option("--sql", is_flag=True, help="Print a script for the mysql client, and do nothing.")
@click.option("--force", is_flag=True, help="Reinstall the routines that look unchanged too.")
def migrate(session: Session, sql: bool, force: bool) -> None:
    """Install or upgrade the tables and routines.

    It is safe to run again, and beside live traffic.
    """
    if sql:
        from spamsql.schema.script import install_script

        if session.json:
            session.report({"revision": REVISION, "sql": install_script()})
        else:
            click.echo(install_script().encode(), nl=False)  # UTF-8 in any locale
        return
    session.connect().migrate(force=force)
    session.report({"revision": REVISION}, f"spamsql is installed, at revision {REVISION}.")


@command()
@click.option("--drop-data", is_flag=True, help="Also drop all that every user has learned.")
def uninstall(session: Session, drop_data: bool) -> None:
    """Remove the routines, and on request the data."""
    if session.user is not None:
        raise click.UsageError("This would affect every user. For one, use `spamsql delete-user`.")
    session.connect().uninstall(drop_data=drop_data)
    kept = "Any learned data is kept: `spamsql migrate` brings it back, and --drop-data drops it."
    session.report(
        {"uninstalled": True, "data_dropped": drop_data},
        "spamsql and its data are removed." if drop_data else f"The routines are removed. {kept}",
    )
