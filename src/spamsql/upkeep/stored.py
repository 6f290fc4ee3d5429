"""Whether what is stored agrees with itself. The true totals are defined in sql/upkeep/macros."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection

from spamsql.schema.routines import expand
from spamsql.upkeep.results import Finding, Topic, some_of

# Past this many findings of one kind, they only hide the others.
MOST_LISTED = 100

_WRONG_TOTALS = """
    SELECT $short($user_id(owner)) FROM documents AS owner
    WHERE uid IN (SELECT t.uid FROM $wrong_user_totals(TRUE))
       OR uid IN (SELECT t.uid FROM $wrong_category_totals(TRUE))
    ORDER BY uid"""

_BROKEN_LINKS = """
    SELECT link.uid = $everyone, $short($user_id(own)), shared.uid IS NULL
    FROM spamsql_links AS link
    LEFT JOIN documents AS own ON own.uid = link.uid
    LEFT JOIN documents AS shared ON shared.uid = link.shared_uid
    WHERE link.shared_uid IS NOT NULL AND (shared.uid IS NULL OR shared.categories > 0)
      AND (own.uid IS NOT NULL OR link.uid = $everyone)
    ORDER BY link.uid"""

_OWNERLESS = """
    SELECT uid FROM (SELECT DISTINCT uid FROM {table}) AS owners LEFT JOIN documents USING (uid)
    WHERE documents.uid IS NULL AND uid <> $everyone
    ORDER BY uid"""


def totals(connection: Connection) -> Iterator[Finding]:
    rows = _rows(connection, _WRONG_TOTALS)
    for (user,) in rows[:MOST_LISTED]:
        message = f"The stored totals of user {user!r} do not match their rows."
        mend = "Recount that user: `spamsql recount`, SpamFilter.recount or CALL RecountUser."
        yield Finding("totals", "error", message, mend, user)
    yield from _the_rest("totals", rows)


def users(connection: Connection) -> Iterator[Finding]:
    rows = _rows(connection, _BROKEN_LINKS)
    for is_default, user, is_gone in rows[:MOST_LISTED]:
        whose = "The default shared model" if is_default else f"The shared model of user {user!r}"
        fault = "no longer exists" if is_gone else "sorts into categories"
        call = "SetDefaultSharedModel(NULL)" if is_default else "UseDefaultSharedModel(uid)"
        mend = f"Link to another, or remove the link: CALL {call}."
        yield Finding("users", "error", f"{whose} {fault}.", mend, user)
    yield from _the_rest("users", rows)

    for table in ("words", "spamsql_categories", "spamsql_links", "spamsql_learned"):
        if uids := [str(uid) for (uid,) in _rows(connection, _OWNERLESS.format(table=table))]:
            yield Finding(
                "users",
                "error",
                f"{table} has rows of users who are not in documents: uid {some_of(uids)}.",
                f"Restore those users from a backup, or run: DELETE FROM {table}"
                f" WHERE uid IN ({', '.join(uids[:MOST_LISTED])});",
            )


def _the_rest(topic: Topic, rows: list[Any]) -> Iterator[Finding]:
    if len(rows) > MOST_LISTED:
        message = f"So it is with {len(rows) - MOST_LISTED} more users."
        yield Finding(topic, "error", message, "Mend those above, and run this again.")


def _rows(connection: Connection, query: str) -> list[Any]:
    return list(connection.exec_driver_sql(expand(query)))
