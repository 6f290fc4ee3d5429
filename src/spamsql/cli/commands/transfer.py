"""Moving what users have learned: into another user, to a file and back."""

import sys
from dataclasses import asdict
from typing import IO, TYPE_CHECKING

import click

from spamsql.cli import terminal
from spamsql.cli.parsing import command
from spamsql.cli.progress import progress
from spamsql.cli.session import Session
from spamsql.transfer.report import TransferReport

if TYPE_CHECKING:
    from spamsql.client.transfer import IfExists

_mongo = click.option(
    "--mongo",
    nargs=2,
    metavar="WORDS DOCUMENTS",
    help="In place of FILE: the two collections of a MongoDB model, a file each.",
)


@command()
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="[INTO]", required=False)
def merge(session: Session, source: str, target: str | None) -> None:
    """Add one user's training to another's.

    FROM stays as it is. INTO may be given as --user. It is all or nothing, and clashing
    document ids are refused.
    """
    target = session.user if target is None else target
    if target is None or session.user not in (None, target):
        raise click.UsageError("Name one user to merge into: spamsql merge FROM INTO.")
    session.filter.merge_user(source, target)
    total = session.filter.stats(target).total
    session.report(
        {"from": source, "into": target, "total": total},
        f"Merged user {source} into user {target}, who now has {terminal.count(total, 'message')}.",
    )


@command()
@click.argument("file", required=False)
@_mongo
def export(session: Session, file: str | None, mongo: tuple[str, str] | None) -> None:
    """Write every user, or the --user, as JSON Lines.

    \b
      spamsql export backup.jsonl.gz
      spamsql export --user 42 | spamsql import - --url mysql://app@other/spam
      spamsql export --mongo words.json documents.json

    Without FILE, or with -, it goes to standard output.
    """
    if mongo and (file is not None or "-" in mongo):
        raise click.UsageError("--mongo takes two files, in place of FILE.")
    piped = not mongo and file in (None, "-")
    if piped and terminal.shows_output():
        raise click.UsageError("Name a file to write, or send the output to a pipe.")
    target: str | IO[bytes] = sys.stdout.buffer if piped else f"{file}"
    spam_filter = session.filter
    with progress("Exporting") as advance:
        if mongo:
            report = spam_filter.export_mongo(*mongo, session.user, advance)
        else:
            report = spam_filter.export_users(target, session.user, advance)
    if piped:
        sys.stdout.flush()
        for line in _lines("Exported", report):
            terminal.note(line)
    else:
        session.report(asdict(report), *_lines("Exported", report))


@command("import")
@click.argument("file", required=False)
@_mongo
@click.option("--replace", is_flag=True, help="Overwrite users who exist.")
@click.option("--merge", is_flag=True, help="Add to users who exist.")
def import_(
    session: Session, file: str | None, mongo: tuple[str, str] | None, replace: bool, merge: bool
) -> None:
    """Read users from an export, or from MongoDB's.

    The whole file is checked first, so a damaged one changes nothing. A user who exists is
    refused, without --replace or --merge. --user gives the file's only user another id.
    - is standard input.
    """
    if replace and merge:
        raise click.UsageError("Give --replace or --merge, not both.")
    if (file is None) == (not mongo):
        raise click.UsageError("Name either a FILE, or two with --mongo.")
    if_exists: IfExists = "replace" if replace else "merge" if merge else "refuse"
    spam_filter = session.filter
    with progress("Importing") as advance:
        if mongo:
            report = spam_filter.import_mongo(
                *mongo, if_exists=if_exists, uid=session.user, progress=advance
            )
        else:
            report = spam_filter.import_users(
                f"{file}", if_exists=if_exists, uid=session.user, progress=advance
            )
    session.report(asdict(report), *_lines("Imported", report))


def _lines(verb: str, report: TransferReport) -> list[str]:
    count = terminal.count
    return [
        f"{verb} {count(report.users, 'user')}, with {count(report.words, 'row')} of words and"
        f" {count(report.records, 'record')} of messages.",
        *(
            f"User {user} is not linked to the shared model {model}, which the file does not hold."
            " See `spamsql shared-model link`."
            for user, model in report.unlinked.items()
        ),
        *(
            f"User {user} was left out: MongoDB's collections cannot hold categories."
            for user in report.skipped
        ),
    ]
