"""Reach the private server through its socket."""

from pathlib import Path
from urllib.parse import quote

from spamsql.errors import LocalServerError

_DATABASE = "spamsql"
# No socket yet, no listener, the connection broke (three numbers), or a shutdown is under way.
_NOT_READY = {2002, 2003, 2006, 2013, 2055, 1053}


def url_for(socket: Path) -> str:
    return f"mysql+mysqlconnector://root@localhost/{_DATABASE}?unix_socket={quote(str(socket))}"


def ensure_database(socket: Path) -> bool:
    """Create the database if it is missing. False if the server does not answer yet."""
    import mysql.connector

    try:
        with (
            mysql.connector.connect(
                user="root", unix_socket=str(socket), ssl_disabled=True, connection_timeout=10
            ) as connection,
            connection.cursor() as cursor,
        ):
            # Look first: even a CREATE that does nothing is written to the binary log.
            cursor.execute(f"SHOW DATABASES LIKE '{_DATABASE}'")
            if not cursor.fetchall():
                cursor.execute(f"CREATE DATABASE {_DATABASE} CHARACTER SET utf8mb4")
    except mysql.connector.Error as error:
        if error.errno in _NOT_READY:
            return False
        raise LocalServerError(f"The private server refused: {error}", error.errno) from error
    return True
