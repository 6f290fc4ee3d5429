"""The list of commands, and the way from arguments to an exit code."""

import io
import sqlite3
import sys
from collections.abc import Sequence

import click

from spamsql.cli import exits
from spamsql.cli.commands import (
    checking,
    demo,
    evaluating,
    explaining,
    installing,
    learning,
    local,
    sharing,
    textbook,
    transfer,
    upkeep,
    users,
)
from spamsql.cli.escape import second_signal_exits
from spamsql.cli.parsing import Group
from spamsql.cli.session import Session
from spamsql.errors import SpamSQLError

SECTIONS: dict[str, list[click.Command]] = {
    "Start": [demo.demo, evaluating.evaluate, installing.migrate, local.local],
    "Teach": [learning.learn, learning.forget],
    "Ask": [
        checking.check,
        checking.classify,
        explaining.explain,
        explaining.features,
        textbook.score,
        textbook.word,
    ],
    "Users": [
        users.stats,
        users.thresholds,
        users.categories,
        sharing.shared_model,
        users.delete_user,
    ],
    "Move": [transfer.merge, transfer.export, transfer.import_],
    "Operate": [upkeep.doctor, upkeep.recount, upkeep.prune, installing.uninstall],
}


class Program(Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{it.name:12}", it.get_short_help_str(80)) for it in commands]
                )

    # Both steps are wrapped here, because further out click turns a closed pipe into exit code 1.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with exits.on_signal_or_closed_pipe():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with exits.on_signal_or_closed_pipe(), second_signal_exits():
            return super().invoke(ctx)


@click.group(
    cls=Program,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="spamsql", message="spamsql %(version)s")
def program() -> None:
    """A per-user spam filter that lives inside MySQL. To see it work, run `spamsql demo`."""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    session = Session()
    try:
        code = program.main(arguments, "spamsql", standalone_mode=False, obj=session)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return exits.Code.USAGE
    except click.UsageError as error:
        # Parsing may have stopped short of --json.
        return exits.report(error, as_json=session.json or "--json" in arguments)
    except (SpamSQLError, OSError, sqlite3.OperationalError, exits.Stopped, click.Abort) as error:
        return exits.report(error, as_json=session.json)
    return int(code or 0)
