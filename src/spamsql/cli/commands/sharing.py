"""Linking users to a shared model."""

import click

from spamsql.cli.parsing import Group
from spamsql.cli.session import Session


@click.group("shared-model", cls=Group, invoke_without_command=True)
@click.pass_context
def shared_model(ctx: click.Context) -> None:
    """Show or choose the model that a user builds on.

    Any trained user can be a shared model. It protects those linked to it from their first
    message, and their own labels never alter it.
    """
    if ctx.invoked_subcommand is None:
        _report_link(ctx.obj)


@shared_model.command()
@click.argument("model")
@click.pass_obj
def link(session: Session, model: str) -> None:
    """Let the user build on MODEL."""
    session.filter.set_shared_model(session.uid, model)
    _report_link(session)


@shared_model.command()
@click.pass_obj
def unlink(session: Session) -> None:
    """Let the user build on no model, not even the default."""
    session.filter.set_shared_model(session.uid, None)
    _report_link(session)


@shared_model.command()
@click.pass_obj
def reset(session: Session) -> None:
    """Let the user follow the default again."""
    session.filter.use_default_shared_model(session.uid)
    _report_link(session)


@shared_model.command()
@click.argument("model", required=False)
@click.option("--none", is_flag=True, help="Have no default.")
@click.pass_obj
def default(session: Session, model: str | None, none: bool) -> None:
    """Make MODEL that of every user without a link."""
    if none == (model is not None):
        raise click.UsageError("Give either a MODEL or --none.")
    if session.user is not None:
        raise click.UsageError("This would affect every user. For one, use `shared-model link`.")
    session.filter.set_default_shared_model(model)
    session.report(
        {"default_shared_model": model},
        "There is no default shared model." if none else f"The default shared model is {model}.",
    )


def _report_link(session: Session) -> None:
    model = session.filter.stats(session.uid).shared_model
    session.report(
        {"user": session.uid, "shared_model": model},
        f"User {session.uid} builds on {'no shared model' if model is None else model}.",
    )
