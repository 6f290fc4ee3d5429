"""What this account may do. Its grants are read, as a trial migration would not be harmless."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection

from spamsql.connection.statements import qualifier
from spamsql.schema.names import TABLES, VERSION_TABLE
from spamsql.upkeep.results import Finding

# Privileges, each with the table that needs it. "*" is the whole database.
Needs = list[tuple[str, str]]

_CHECK: Needs = [
    ("EXECUTE", "*"),
    *(("SELECT", table) for table in (*TABLES, VERSION_TABLE) if table != "spamsql_learned"),
]
_WRITE = ("SELECT", "INSERT", "UPDATE", "DELETE")
NEEDS: dict[str, Needs] = {
    "check": _CHECK,
    "learn": [*_CHECK, *((privilege, table) for table in TABLES for privilege in _WRITE)],
    "migrate": [
        (privilege, "*") for privilege in (*_WRITE, "CREATE", "CREATE ROUTINE", "ALTER ROUTINE")
    ],
}

_NAME = r"\*|`(?:[^`]|``)*`"
_GRANT = re.compile(rf"(GRANT|REVOKE) (.+?) ON ({_NAME})\.({_NAME}) (?:TO|FROM) ")


def abilities(connection: Connection) -> Iterator[Finding]:
    account, database = connection.exec_driver_sql("SELECT CURRENT_USER(), DATABASE()").one()
    held = _held(connection, database)
    for job, needs in NEEDS.items():
        lacking = defaultdict(list)
        for privilege, table in dict.fromkeys(needs):
            if not {privilege, "ALL PRIVILEGES"} & (held["*"] | held[table]):
                lacking[table].append(privilege)
        if not lacking:
            yield Finding("account", "ok", f"{account} may {job}.")
            continue
        grantee = "@".join(_quoted(part) for part in account.rsplit("@", 1))
        grants = " ".join(
            f"GRANT {', '.join(privileges)} ON {qualifier(database)}{table} TO {grantee};"
            for table, privileges in lacking.items()
        )
        yield Finding("account", "note", f"{account} may not {job}.", f"If it should: {grants}")


def _held(connection: Connection, database: str) -> defaultdict[str, set[str]]:
    """The privileges on each table of the database, those of active roles included."""
    held: defaultdict[str, set[str]] = defaultdict(set)
    for line in connection.exec_driver_sql("SHOW GRANTS").scalars():
        if not (grant := _GRANT.match(line)):
            continue
        verb, privileges, pattern, table = grant.groups()
        if pattern == "*" or _matches(_unquoted(pattern), database):
            change = set.update if verb == "GRANT" else set.difference_update
            change(held[_unquoted(table)], privileges.split(", "))
    return held


def _matches(pattern: str, database: str) -> bool:
    """A grant names its databases as LIKE does."""
    parts = re.findall(r"\\?.", pattern)
    expression = "".join({"%": ".*", "_": "."}.get(part, re.escape(part[-1])) for part in parts)
    return re.fullmatch(expression, database) is not None


def _quoted(name: str) -> str:
    return qualifier(name).removesuffix(".")


def _unquoted(name: str) -> str:
    return name if name == "*" else name[1:-1].replace("``", "`")
