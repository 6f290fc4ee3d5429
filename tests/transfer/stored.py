"""What the tables hold for a user, in forms that tests can compare."""

TOTALS = "total, spam, vocabulary, spam_occurrences, ham_occurrences, spam_presences, ham_presences"


def counts(sql, uid):
    """Everything but weights, records and the numbers of categories."""
    return {
        "totals": sql.query(f"SELECT {TOTALS} FROM documents WHERE uid = %s", uid),
        "categories": sql.query(
            "SELECT HEX(LOWER(name)), documents, occurrences, presences FROM spamsql_categories"
            " WHERE uid = %s ORDER BY 1",
            uid,
        ),
        "words": sql.query(
            "SELECT HEX(word), HEX(LOWER(name)), spam, ham, spam_documents, ham_documents"
            " FROM words LEFT JOIN spamsql_categories USING (uid, category)"
            " WHERE uid = %s ORDER BY 1, 2",
            uid,
        ),
    }


def rows(sql, uid):
    """Every column but the uid, the name and the count of writes."""
    settings = "streak, has_estimates, categories, spam_threshold, ham_threshold, generation"
    found = {"user": sql.query(f"SELECT {TOTALS}, {settings} FROM documents WHERE uid = %s", uid)}
    for table in ("words", "spamsql_learned", "spamsql_categories", "spamsql_links"):
        found[table] = sorted(
            row[1:] for row in sql.query(f"SELECT * FROM {table} WHERE uid = %s", uid)
        )
    return found


def weights(sql, uid):
    query = "SELECT word, weight FROM words WHERE uid = %s AND category = 0"
    return {word.decode(): weight for word, weight in sql.query(query, uid)}


def prune(sql, uid, word):
    """Drop one chosen plain word, as pruning would."""
    where = "WHERE uid = %s AND word = %s"
    sql.query("UPDATE documents SET generation = generation + 1 WHERE uid = %s", uid)
    for category, *amounts in sql.query(
        f"SELECT category, spam, spam_documents, ham, ham_documents FROM words {where}", uid, word
    ):
        if category:
            sql.query(
                "UPDATE spamsql_categories SET occurrences = occurrences - %s,"
                " presences = presences - %s WHERE uid = %s AND category = %s",
                *(*amounts[2:], uid, category),
            )
        else:
            sql.query(
                "UPDATE documents SET vocabulary = vocabulary - 1,"
                " spam_occurrences = spam_occurrences - %s, spam_presences = spam_presences - %s,"
                " ham_occurrences = ham_occurrences - %s, ham_presences = ham_presences - %s"
                " WHERE uid = %s",
                *(*amounts, uid),
            )
    sql.query(f"DELETE FROM words {where}", uid, word)
