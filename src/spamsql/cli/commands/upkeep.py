"""Keeping an installation small and sound."""

from collections import Counter
from dataclasses import asdict
from itertools import count

import click

from spamsql.cli import terminal
from spamsql.cli.exits import Code
from spamsql.cli.parsing import command
from spamsql.cli.progress import progress
from spamsql.cli.session import Session


@command()
@click.option("--max-rows", type=int, metavar="N", help="The most rows of words to keep, a user.")
@click.option(
    "--retention-days",
    type=int,
    metavar="DAYS",
    help="Drop older records. Their messages stay learned, but can no longer be forgotten.",
)
@click.option("--all", "everyone", is_flag=True, help="Prune every user, shared models too.")
def prune(
    session: Session, max_rows: int | None, retention_days: int | None, everyone: bool
) -> Code:
    """Drop a user's least useful words, and old records.

    It works in small batches, so it can run beside live traffic, and again if interrupted.
    """
    if max_rows is None and retention_days is None:
        raise click.UsageError("Give --max-rows, --retention-days or both.")
    if everyone and session.user is not None:
        raise click.UsageError("Give --user or --all, not both.")
    spam_filter = session.filter
    if everyone:
        users = count(1)
        with progress("Pruning users") as advance:
            pruned = spam_filter.prune_all(
                max_rows=max_rows,
                retention_days=retention_days,
                progress=lambda user, result: advance(next(users), None),
            )
    else:
        pruned = spam_filter.prune(session.uid, max_rows=max_rows, retention_days=retention_days)
    session.report(
        asdict(pruned),
        f"Dropped {terminal.count(pruned.rows_dropped, 'row')} of words and"
        f" {terminal.count(pruned.records_dropped, 'record')}. Rows left for"
        f" {'all users' if everyone else f'user {session.uid}'}: {pruned.rows_left:,}.",
    )
    if everyone or any(asdict(pruned).values()):
        return Code.OK
    # Or a nightly job with a misspelt user would never prune, and never say so.
    terminal.note(f"User {session.uid} has learned nothing. Check --user, or pass --all.")
    return Code.NOT_FOUND


@command()
@click.option(
    "--quick", is_flag=True, help="Skip the stored totals, which take every row to check."
)
@click.option("--strict", is_flag=True, help="Let warnings count as errors.")
def doctor(session: Session, quick: bool, strict: bool) -> Code:
    """Examine the schema, routines, grants and totals.

    It changes nothing, and says how to mend what it finds. Exits with 9 if there is an error.
    """
    findings = session.connect().doctor(totals=not quick)
    levels = Counter(finding.level for finding in findings)
    healthy = not levels["error"] and not (strict and levels["warning"])
    lines = []
    for finding in findings:
        lines.append(f"{finding.level:8} {finding.topic:11} {finding.message}")
        lines += [f"{'':21}{finding.mend}"] if finding.mend else []
    summary = ", ".join(terminal.count(levels[level], level) for level in ("error", "warning"))
    session.report({"healthy": healthy, "findings": findings}, *lines, "", f"{summary}.")
    return Code.OK if healthy else Code.UNHEALTHY


@command()
def recount(session: Session) -> None:
    """Mend a user's stored totals, from their rows."""
    mended = session.filter.recount(session.uid)
    session.report(
        {"user": session.uid, "mended": mended},
        f"The totals of user {session.uid} {'are mended' if mended else 'were right'}.",
    )
