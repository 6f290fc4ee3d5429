"""What spamsql calls its own in a database, and where its sources lie."""

from pathlib import Path

REVISION = "0002"
VERSION_TABLE = "spamsql_version"
TABLES = ("documents", "words", "spamsql_categories", "spamsql_learned", "spamsql_links")

# The COMMENT of each of our tables and routines starts with this.
MARK = "spamsql:"

# How long a migration waits for another one, or for a transaction that is in its way.
LOCK_WAIT_SECONDS = 300


def migration_lock(database: str = "DATABASE()") -> str:
    """SQL for the name of a database's migration lock, which must fit in 64 characters."""
    return f"CONCAT('spamsql:', LEFT(SHA2({database}, 256), 40))"


def source_folder(name: str) -> Path:
    """`sql` or `migrations`: inside an installed package, or at the top of a checkout."""
    packaged = Path(__file__).with_name(name)
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / name


def include_name(name: str | None, type_: str, parent_names: object) -> bool:
    """Pass this to your own Alembic's `context.configure`, and autogenerate skips our tables."""
    return type_ != "table" or name not in (*TABLES, VERSION_TABLE)
