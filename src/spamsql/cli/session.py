"""What the common options chose: the database, the user, and the form of the report."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import click

from spamsql.cli import terminal
from spamsql.errors import ConfigurationError

if TYPE_CHECKING:
    from spamsql import SpamFilter

# A name, so that a forgotten --user cannot train one of the application's numbered users.
DEFAULT_USER = "default"
DEFAULT_TIMEOUT = 60


@dataclass
class Session:
    url: str | None = field(default=None, repr=False)
    local: bool = False
    user: str | None = None
    timeout: int = DEFAULT_TIMEOUT
    json: bool = False

    @property
    def uid(self) -> str:
        return DEFAULT_USER if self.user is None else self.user

    @property
    def bulk_timeout(self) -> int:
        """For calls that work through a whole user, and for the user's own queries."""
        return max(self.timeout, 3600)

    def given_url(self) -> str | None:
        """None if the private server was asked for, or nothing was."""
        if self.local and self.url is not None:
            raise click.UsageError("Give --url or --local, not both.")
        if self.url == "":  # A script has lost its variable. Do not settle for another database.
            raise click.UsageError("--url is empty. Give a URL, or use --local.")
        return None if self.local else self.url or os.environ.get("SPAMSQL_URL") or None

    def database_url(self) -> str:
        if url := self.given_url():
            return url
        if not self.local:
            raise ConfigurationError(
                "No database is named. Pass --url mysql://app:PASSWORD@host/database or set"
                " SPAMSQL_URL, or pass --local for a private server on this machine."
            )
        from spamsql import local

        return local.start()

    def connect(self, url: str | None = None) -> "SpamFilter":
        """A filter on the database as it is, closed when the command ends."""
        url = url or self.database_url()
        from spamsql import SpamFilter

        spam_filter = SpamFilter(url, timeout=self.timeout, bulk_timeout=self.bulk_timeout)
        return click.get_current_context().with_resource(spam_filter)

    @cached_property
    def filter(self) -> "SpamFilter":
        """The same, but the private server's database is kept migrated."""
        spam_filter = self.connect()
        if self.local:
            spam_filter.migrate()
        return spam_filter

    def report(self, data: object, *lines: str) -> None:
        """Print `data` under --json, and otherwise the lines."""
        if self.json:
            terminal.say_json(data)
        else:
            terminal.say(*lines)
