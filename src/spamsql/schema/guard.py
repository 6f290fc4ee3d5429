"""Finds tables and routines that have one of our names but belong to somebody else."""

from collections.abc import Iterable

from spamsql.schema import routines
from spamsql.schema.names import MARK, TABLES

ADVICE = "is not ours. Install spamsql in a database of its own"


def stranger_query() -> str:
    """A query for one such object, as `table words`; no row if there is none."""
    procedures = (routine.name for routine in routines.shipped())
    return f"""
        SELECT CONCAT('table ', table_name) FROM information_schema.tables
        WHERE table_schema = DATABASE() AND table_name IN ({_listed(TABLES)})
          AND LOCATE('{MARK}', table_comment) <> 1
        UNION ALL
        SELECT CONCAT('procedure ', routine_name) FROM information_schema.routines
        WHERE routine_schema = DATABASE() AND routine_type = 'PROCEDURE'
          AND routine_name IN ({_listed(procedures)})
          AND LOCATE('{MARK}', routine_comment) <> 1
        LIMIT 1"""


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"'{name}'" for name in names)
