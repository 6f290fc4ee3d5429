"""A raw connection, to test the procedures as any driver sees them."""

import mysql.connector
from sqlalchemy import make_url


class Sql:
    """An autocommit connection. Errors are the driver's own: `mysql.connector.Error`."""

    def __init__(self, url):
        url = make_url(url)
        self.connection = mysql.connector.connect(
            **{"charset": "utf8mb4", **url.translate_connect_args(username="user"), **url.query},
            autocommit=True,
        )

    def call(self, name, *args):
        """The rows that a procedure returns."""
        return self.query(f"CALL {name}({', '.join(['%s'] * len(args))})", *args)

    def query(self, statement, *args):
        """The rows of all the statement's result sets. Placeholders are `%s`."""
        rows = []
        with self.connection.cursor() as cursor:
            cursor.execute(statement, args)
            while True:
                if cursor.description:
                    rows += cursor.fetchall()
                if not cursor.nextset():
                    return rows

    def value(self, statement, *args):
        """The first column of the only row."""
        [row] = self.query(statement, *args)
        return row[0]

    def close(self):
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
