"""A user that exists for one trial."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from spamsql.errors import SpamSQLError
from spamsql.evaluation.signals import uninterrupted

if TYPE_CHECKING:
    from spamsql import SpamFilter

PREFIX = "spamsql-scratch-"


@contextmanager
def scratch_user(spam_filter: "SpamFilter") -> Iterator[str]:
    """Write to it `uninterrupted`: an abandoned call could bring it back after its deletion."""
    uid, exists = PREFIX + secrets.token_hex(8), False
    try:
        with uninterrupted():
            # The default shared model may have learned the very messages that will be checked.
            spam_filter.set_shared_model(uid, None)
            exists = True
        yield uid
    finally:
        if exists:
            with uninterrupted():
                _delete(spam_filter, uid)


def _delete(spam_filter: "SpamFilter", uid: str) -> None:
    try:
        spam_filter.delete_user(uid)
    except SpamSQLError as error:
        error.add_note(f"A scratch user is left: run `spamsql delete-user --user {uid} --yes`.")
        raise
