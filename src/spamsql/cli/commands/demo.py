"""A first run that needs no database and leaves nothing behind."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from importlib.resources import as_file, files
from typing import TYPE_CHECKING

from spamsql.cli import terminal
from spamsql.cli.parsing import command
from spamsql.cli.session import Session
from spamsql.errors import NotMigratedError, PermissionDeniedError
from spamsql.evaluation.scratch import scratch_user
from spamsql.evaluation.signals import uninterrupted
from spamsql.readers import read_messages
from spamsql.results import Explanation

if TYPE_CHECKING:
    from spamsql import SpamFilter

UNSEEN = (
    "Congratulations, you won a free cruise! Click here to claim your prize now",
    "ＦＲＥＥ ｃａｓｈ! Claim your 𝐛𝐨𝐧𝐮𝐬 now at prize-desk.example",
    "Thanks, I'll look at the notes before the meeting tomorrow",
    "Are we still on for lunch? I can bring the book",
    "Your order is ready",
)


@command()
def demo(session: Session) -> None:
    """Learn some bundled messages and judge new ones.

    It works on scratch data, which it removes, on the private server or the one that you name.
    """
    with as_file(files("spamsql.cli") / "demo_messages.tsv") as path:
        examples = [(message.document, f"{message.label}") for message in read_messages(path)]
    given_url = session.given_url()
    with ExitStack() as stack:
        url = given_url or stack.enter_context(_private_server())
        spam_filter = stack.enter_context(_installation(session, url))
        uid = stack.enter_context(scratch_user(spam_filter))
        with uninterrupted():
            spam_filter.learn_many(uid, examples)
        stats = spam_filter.stats(uid)
        verdicts = {text: spam_filter.explain(uid, text, limit=None) for text in UNSEEN}

    where = "" if given_url else " --local"
    session.report(
        {
            "learned": {"spam": stats.spam, "ham": stats.ham},
            "verdicts": [{"text": text, **asdict(why)} for text, why in verdicts.items()],
        },
        f"The stored procedures learned {stats.spam} spam and {stats.ham} real messages (ham).",
        "Their verdicts on messages that they have not seen, with the probability of spam:",
        *(line for text, why in verdicts.items() for line in _verdict_lines(text, why)),
        "",
        "The demo's data is gone again. Next, with a file of your own labelled messages:",
        "",
        *terminal.table(
            [
                *([("spamsql migrate", "# install the filter")] if given_url else []),
                (f"spamsql{where} evaluate messages.csv", "# how well would it work?"),
                (f"spamsql{where} learn messages.csv", "# train it"),
                (f"spamsql{where} explain 'Win a free phone'", "# a verdict, and why"),
            ],
            "<<",
            indent=2,
        ),
    )


def _verdict_lines(text: str, why: Explanation) -> list[str]:
    words = [it for it in why.evidence if it.kind == "word" and it.text.isalpha()][:5]
    evidence = ", ".join(f"{it.text} {it.contribution:+.2f}" for it in words)
    return ["", f"  {why.verdict:6} {why.probability:4.0%}  {text}", f"{'':15}{evidence}"]


@contextmanager
def _private_server() -> Iterator[str]:
    from spamsql import local

    if not local.status().running:
        terminal.note("spamsql: starting a private database server for the demo ...")
    with local.running() as url:
        yield url


@contextmanager
def _installation(session: Session, url: str) -> Iterator["SpamFilter"]:
    """In a scratch database, or in the URL's own if the account may not create one."""
    from spamsql.connection.engines import parse_url

    name = f"spamsql_demo_{secrets.token_hex(6)}"
    with ExitStack() as stack:
        try:
            with uninterrupted():
                _execute(session, url, f"CREATE DATABASE {name}")
                stack.callback(_execute, session, url, f"DROP DATABASE {name}")
        except PermissionDeniedError:
            spam_filter = session.connect(url)
            try:
                spam_filter.stats(name)
            except NotMigratedError:
                with uninterrupted():
                    spam_filter.migrate()
                    stack.callback(spam_filter.uninstall)
        else:
            scratch_url = parse_url(url).set(database=name).render_as_string(hide_password=False)
            spam_filter = stack.enter_context(session.connect(scratch_url))
            spam_filter.migrate()
        yield spam_filter


def _execute(session: Session, url: str, statement: str) -> None:
    from spamsql.connection.engines import create_own_engine
    from spamsql.connection.failures import translated

    engine = create_own_engine(url, timeout=session.timeout, pool_size=1)
    try:
        with uninterrupted(), translated(), engine.connect() as connection:
            connection.exec_driver_sql(statement)
    finally:
        engine.dispose()
