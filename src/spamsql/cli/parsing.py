"""Commands and groups that take the common options, before or after the subcommand."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import click

from spamsql.cli.session import DEFAULT_TIMEOUT, DEFAULT_USER, Session

Decorator = Callable[[Callable[..., Any]], Any]


class SectionOption(click.Option):
    """An option that the help lists under a title of its own."""

    def __init__(self, *args: Any, section: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section


class Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += [
            _common("--url", metavar="URL", help="The database. Default: $SPAMSQL_URL."),
            _common("--local", is_flag=True, help="Use the private server instead."),
            _common(
                "--user",
                "-u",
                metavar="ID",
                help=f"Whose filter: a number or a name. Default: {DEFAULT_USER}.",
            ),
            _common(
                "--timeout",
                type=click.IntRange(1, 86_400),
                metavar="SECONDS",
                help=f"The longest wait for one call. Default: {DEFAULT_TIMEOUT}.",
            ),
            _common("--json", is_flag=True, help="Report in JSON, one object a line."),
        ]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for option in self.get_params(ctx):
            if record := option.get_help_record(ctx):
                sections[getattr(option, "section", "Options")].append(record)
        for title in sorted(sections, key=lambda title: title != "Options"):
            with formatter.section(title):
                formatter.write_dl(sections[title])


class Group(Command, click.Group):
    command_class = Command

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        super().format_options(ctx, formatter)


def command(name: str | None = None) -> Callable[[Callable[..., Any]], Command]:
    """Makes a command of a function that takes the Session first, and may return an exit code."""
    return lambda function: click.command(name, cls=Command)(click.pass_obj(function))


def stacked(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _common(*names: str, **settings: Any) -> SectionOption:
    return SectionOption(
        names, section="Common options", expose_value=False, callback=_remember, **settings
    )


def _remember(ctx: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None and value is not False:
        setattr(ctx.ensure_object(Session), f"{option.name}", value)
