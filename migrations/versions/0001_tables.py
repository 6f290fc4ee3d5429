"""The tables. docs/storage.md explains each column."""

from sqlalchemy import Connection

from spamsql.schema.names import MARK

revision = "0001"
down_revision = None

# Keys are binary: collations merge emoji, е and ё, or trailing spaces.
TABLES = {
    "documents": (
        "one row of totals and settings a user",
        """
        uid              BIGINT UNSIGNED   NOT NULL,
        total            BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        spam             BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        name             VARBINARY(255)    NULL,
        vocabulary       BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        spam_occurrences BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        ham_occurrences  BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        spam_presences   BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        ham_presences    BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        streak           TINYINT           NOT NULL DEFAULT 0,
        has_estimates    BOOLEAN           NOT NULL DEFAULT FALSE,
        categories       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
        spam_threshold   DOUBLE            NULL,
        ham_threshold    DOUBLE            NULL,
        generation       INT UNSIGNED      NOT NULL DEFAULT 0,
        writes           BIGINT UNSIGNED   NOT NULL DEFAULT 1,
        PRIMARY KEY (uid)
        """,
    ),
    "words": (
        "counts and weights of words and derived features",
        """
        uid            BIGINT UNSIGNED   NOT NULL,
        word           VARBINARY(255)    NOT NULL,
        spam           BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        ham            BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        spam_documents INT UNSIGNED      NOT NULL DEFAULT 0,
        ham_documents  INT UNSIGNED      NOT NULL DEFAULT 0,
        weight         DOUBLE            NOT NULL DEFAULT 0,
        category       SMALLINT UNSIGNED NOT NULL DEFAULT 0,
        generation     INT UNSIGNED      NOT NULL DEFAULT 0,
        PRIMARY KEY (uid, word, category)
        """,
    ),
    "spamsql_categories": (
        "the categories of users who sort, with their totals",
        """
        uid         BIGINT UNSIGNED   NOT NULL,
        category    SMALLINT UNSIGNED NOT NULL,
        name        VARCHAR(64)       NOT NULL,
        documents   BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        occurrences BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        presences   BIGINT UNSIGNED   NOT NULL DEFAULT 0,
        PRIMARY KEY (uid, category)
        """,
    ),
    "spamsql_learned": (
        "what each document with an id added, so that it can be taken out",
        """
        uid        BIGINT UNSIGNED   NOT NULL,
        doc_id     VARBINARY(255)    NOT NULL,
        is_spam    BOOLEAN           NOT NULL,
        category   SMALLINT UNSIGNED NOT NULL,
        words      MEDIUMTEXT        NOT NULL,
        derived    MEDIUMTEXT        NOT NULL,
        step       DOUBLE            NOT NULL,
        generation INT UNSIGNED      NOT NULL,
        learned_at DATETIME          NOT NULL,
        PRIMARY KEY (uid, doc_id)
        """,
    ),
    "spamsql_links": (
        "which shared model a user builds on",
        """
        uid        BIGINT UNSIGNED NOT NULL,
        shared_uid BIGINT UNSIGNED NULL,
        PRIMARY KEY (uid),
        KEY (shared_uid)
        """,
    ),
}

# Each can run again, as MySQL cannot roll back an interrupted migration.
STATEMENTS = [
    f"CREATE TABLE IF NOT EXISTS {name} ({columns.rstrip()}\n)"
    " ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin"
    f" COMMENT '{MARK} {purpose}'"
    for name, (purpose, columns) in TABLES.items()
]


def upgrade(connection: Connection) -> None:
    for statement in STATEMENTS:
        connection.exec_driver_sql(statement)


def downgrade(connection: Connection) -> None:
    """The tables hold learned data: the environment drops them only when that is safe."""
