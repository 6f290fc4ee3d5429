"""The server's version, and the settings that the routines cannot make up for."""

import re
from collections.abc import Iterator

from sqlalchemy import Connection

from spamsql.connection.statements import MAX_TEXT_BYTES
from spamsql.upkeep.results import Finding, Level

OLDEST = {"MySQL": (8, 0), "MariaDB": (10, 11)}


def settings(connection: Connection) -> Iterator[Finding]:
    values = {row[0]: row[1] for row in connection.exec_driver_sql("SHOW GLOBAL VARIABLES")}

    def advise(level: Level, name: str, effect: str, better: object) -> Finding:
        message = f"{name} is {values[name]}, so {effect}."
        return Finding("server", level, message, f"Set {name} to {better} on the server.")

    maker = "MariaDB" if "MariaDB" in values["version"] else "MySQL"
    if tuple(map(int, re.findall(r"\d+", values["version"])[:2])) < OLDEST[maker]:
        mend = "Upgrade to {} {}.{} or later.".format(maker, *OLDEST[maker])
        yield Finding("server", "error", f"{maker} {values['version']} is too old.", mend)

    has_log = values["log_bin"] == "ON"
    if has_log and values.get("binlog_format") == "STATEMENT":
        yield advise("error", "binlog_format", "learning, at READ COMMITTED, is refused", "ROW")
    if values["innodb_flush_log_at_trx_commit"] in ("0", "2"):
        yield advise("warning", "innodb_flush_log_at_trx_commit", "a crash can lose documents", 1)
    if has_log and values["sync_binlog"] != "1":
        yield advise("warning", "sync_binlog", "a crash can leave replicas with other counts", 1)
    if int(values["max_allowed_packet"]) <= 2 * MAX_TEXT_BYTES:  # Text travels as hex.
        yield advise(
            "warning", "max_allowed_packet", "the longest texts are refused", "16M or more"
        )

    isolation = "transaction_isolation" if "transaction_isolation" in values else "tx_isolation"
    if effect := {
        "READ-UNCOMMITTED": "a check can see half a document",
        "SERIALIZABLE": "a check inside a transaction waits for writers",
    }.get(values[isolation]):
        yield advise("warning", isolation, effect, "REPEATABLE-READ or READ-COMMITTED")
    if 0 < int(values.get("regexp_time_limit", 0)) < 32:
        yield advise("warning", "regexp_time_limit", "long texts may be refused", "32 or more")

    if values["read_only"] != "OFF":
        message = "The server is read-only, as a replica is: it can check, but not learn."
        yield Finding("server", "note", message, "Send learning and migrations to the primary.")

    size = connection.exec_driver_sql(
        "SELECT IFNULL(MAX(data_length), 0) FROM information_schema.tables"
        " WHERE table_schema = DATABASE() AND table_name = 'words'"
    ).scalar_one()
    if size > int(values["innodb_buffer_pool_size"]):
        better = f"{(size >> 20) + 1}M or more (or prune)"
        yield advise("note", "innodb_buffer_pool_size", "checks may wait for the disk", better)
