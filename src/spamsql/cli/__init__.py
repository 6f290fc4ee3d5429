"""The `spamsql` command. See docs/command-line.md.

Whatever needs SQLAlchemy is imported on use, so that `--help` and usage errors come at once.
"""

from spamsql.cli.program import main

__all__ = ["main"]
