"""Starting and stopping the private server."""

from dataclasses import asdict

import click

from spamsql.cli.exits import Code
from spamsql.cli.parsing import Group
from spamsql.cli.session import Session
from spamsql.cli.terminal import table


@click.group(cls=Group)
def local() -> None:
    """Start, stop or look at the private server.

    It is a real MySQL that runs as you, opens no port and keeps its data between runs.
    Other commands use it when given --local.
    """


@local.command()
@click.pass_obj
def start(session: Session) -> None:
    """Start the server, migrate its database and print its URL."""
    from spamsql import local as server

    session.connect(server.start()).migrate()
    _report_status(session)


@local.command()
@click.pass_obj
def stop(session: Session) -> None:
    """Stop the server. Its data is kept."""
    from spamsql import local as server

    stopped = server.stop()
    session.report(
        {"stopped": stopped},
        "The private server has stopped." if stopped else "The private server was not running.",
    )


@local.command()
@click.pass_obj
def status(session: Session) -> Code:
    """Say whether the server runs. Exits with 4 if not."""
    return Code.OK if _report_status(session) else Code.UNAVAILABLE


def _report_status(session: Session) -> bool:
    from spamsql import local as server

    state = server.status()
    facts = asdict(state) | {"folder": str(state.folder)}
    rows = [(name, value) for name, value in facts.items() if name != "running" and value]
    session.report(
        facts,
        f"The private server is {'running' if state.running else 'not running'}.",
        *table(rows, "<<", indent=2),
    )
    return state.running
