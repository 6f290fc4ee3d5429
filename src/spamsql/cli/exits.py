"""How a command ends: its exit code, and what it says of a failure."""

import os
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

import click

from spamsql import errors
from spamsql.cli import terminal
from spamsql.evaluation.signals import handling


class Code(IntEnum):
    OK = 0
    FAILED = 1
    USAGE = 2
    BAD_INPUT = 3
    UNAVAILABLE = 4
    DENIED = 5
    SCHEMA = 6
    CONFLICT = 7
    NOT_FOUND = 8
    UNHEALTHY = 9
    SPAM = 10
    UNSURE = 11
    INTERRUPTED = 130
    CLOSED_PIPE = 141


_CODES: dict[type[BaseException], Code] = {
    click.UsageError: Code.USAGE,
    click.Abort: Code.INTERRUPTED,
    errors.ConfigurationError: Code.USAGE,
    errors.InvalidInputError: Code.BAD_INPUT,
    errors.ServerUnreachableError: Code.UNAVAILABLE,
    errors.BusyError: Code.UNAVAILABLE,
    errors.AuthenticationError: Code.DENIED,
    errors.PermissionDeniedError: Code.DENIED,
    errors.SchemaError: Code.SCHEMA,
    errors.ConflictError: Code.CONFLICT,
}


class Stopped(BaseException):
    """A signal, raised so that everything is cleaned up. No `except Exception` can swallow it."""

    def __init__(self, number: int) -> None:
        super().__init__("Interrupted." if number == signal.SIGINT else "Terminated.")
        self.exit_code = 128 + number


@contextmanager
def on_signal_or_closed_pipe() -> Iterator[None]:
    def stop(number: int) -> None:
        raise Stopped(number)

    try:
        with handling(stop):
            yield
    except BrokenPipeError:
        _discard_output()
        raise click.exceptions.Exit(Code.CLOSED_PIPE) from None


def report(error: BaseException, *, as_json: bool) -> int:
    """Say what went wrong, and return the exit code."""
    if isinstance(error, Stopped):
        code = error.exit_code
    else:
        code = next((it for kind, it in _CODES.items() if isinstance(error, kind)), Code.FAILED)
    message = terminal.without_passwords(_describe(error))
    with suppress(OSError):  # The failure may be that of the output itself.
        for line in f"spamsql: {message}".split("\n"):
            terminal.note(line)
        if as_json:
            details = {"type": type(error).__name__, "message": message, "exit_code": code}
            terminal.say_json({"error": details})
    try:
        click.echo(nl=False)  # Flushes what is left.
    except OSError:
        _discard_output()
    return code


def _describe(error: BaseException) -> str:
    if isinstance(error, click.UsageError):
        path = error.ctx.command_path if error.ctx else "spamsql"
        return f"{error.format_message()} See `{path} --help`."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if isinstance(error, sqlite3.Error):
        return f"Cannot keep the messages in a temporary file: {error}. Point TMPDIR elsewhere."
    notes = [note.removeprefix("spamsql: ") for note in getattr(error, "__notes__", ())]
    return " ".join([str(error) or "Stopped.", *notes])


def _discard_output() -> None:
    """Python would otherwise complain again, as it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
