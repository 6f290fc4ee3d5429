"""One user's totals and settings."""

from dataclasses import asdict

import click

from spamsql.cli import terminal
from spamsql.cli.exits import Code
from spamsql.cli.parsing import Group, command
from spamsql.cli.session import Session


@command()
def stats(session: Session) -> None:
    """Show what a user has learned, and their settings."""
    found = session.filter.stats(session.uid)
    rows = [("user", session.uid), ("messages", f"{found.total:,}")]
    classes = found.categories or {"spam": found.spam, "ham": found.ham}
    rows += [(f"  {name}", f"{size:,}") for name, size in classes.items()]
    rows.append(("vocabulary", f"{found.vocabulary:,}"))
    if not found.categories:
        rows += [
            ("spam above", f"{found.spam_threshold}"),
            ("ham below", f"{found.ham_threshold}"),
            ("shared model", found.shared_model or "none"),
        ]
    session.report({"user": session.uid, **asdict(found)}, *terminal.table(rows, "<<"))


@command()
@click.option(
    "--spam", type=float, metavar="P", help="Above this probability, the verdict is spam."
)
@click.option("--ham", type=float, metavar="P", help="Below this probability, the verdict is ham.")
@click.option("--reset", is_flag=True, help="Return those that are not given to their defaults.")
def thresholds(session: Session, spam: float | None, ham: float | None, reset: bool) -> None:
    """Show or set where spam and ham verdicts begin.

    `spamsql evaluate` finds the threshold for a budget of false positives.
    """
    spam_filter = session.filter
    if reset:
        spam_filter.set_thresholds(session.uid, spam=spam, ham=ham)
    elif spam is not None or ham is not None:
        now = spam_filter.stats(session.uid)
        spam_filter.set_thresholds(
            session.uid,
            spam=now.spam_threshold if spam is None else spam,
            ham=now.ham_threshold if ham is None else ham,
        )
    now = spam_filter.stats(session.uid)
    session.report(
        {"spam_threshold": now.spam_threshold, "ham_threshold": now.ham_threshold},
        f"For user {session.uid}, spam is above {now.spam_threshold} and ham below"
        f" {now.ham_threshold}.",
    )


@click.group(cls=Group, invoke_without_command=True)
@click.pass_context
def categories(ctx: click.Context) -> None:
    """List or add the categories that a user sorts into."""
    if ctx.invoked_subcommand is None:
        _report_categories(ctx.obj)


@categories.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@click.pass_obj
def add(session: Session, names: tuple[str, ...]) -> None:
    """Add categories. Known names are skipped."""
    session.filter.add_categories(session.uid, names)
    _report_categories(session)


@command("delete-user")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first, as it does on a terminal.")
def delete_user(session: Session, yes: bool) -> Code:
    """Erase all that is stored for a user.

    It needs --user. Exits with 8 if nothing was stored.
    """
    if session.user is None:
        raise click.UsageError("Name the user to delete, with --user.")
    spam_filter = session.filter
    if not yes and terminal.is_interactive():
        learned = terminal.count(spam_filter.stats(session.uid).total, "message")
        question = f"Erase user {session.uid}, who has learned {learned}?"
        click.confirm(terminal.printable(question), abort=True, err=True)
    deleted = spam_filter.delete_user(session.uid)
    session.report(
        {"user": session.uid, "deleted": deleted},
        f"User {session.uid} is erased." if deleted else f"User {session.uid} is unknown.",
    )
    return Code.OK if deleted else Code.NOT_FOUND


def _report_categories(session: Session) -> None:
    sizes = session.filter.stats(session.uid).categories
    rows = [(name, terminal.count(size, "message")) for name, size in sizes.items()]
    none = f"User {session.uid} has no categories, and so filters spam."
    session.report({"categories": sizes}, *(terminal.table(rows, "<>") or [none]))
