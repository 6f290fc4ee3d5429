"""A user's totals and settings."""

from collections.abc import Iterable

from spamsql.client.arguments import (
    UserId,
    comma_separated,
    identifier,
    optional_identifier,
    optional_number,
)
from spamsql.client.base import Base
from spamsql.results import Stats


class UserCalls(Base):
    def stats(self, uid: UserId) -> Stats:
        """What a user has learned, and their settings. All zeros for an unknown user."""
        user = identifier(uid)
        row = self._database.call("UserStats", user, repeatable=True)[0]
        total, spam, ham, vocabulary, is_sorter = map(int, row[:5])
        rows = self._database.call("ListCategories", user, repeatable=True) if is_sorter else []
        return Stats(total, spam, ham, vocabulary, dict(rows), *row[5:])

    def delete_user(self, uid: UserId) -> bool:
        """Erase everything stored for a user. False if there was nothing."""
        return bool(self._bulk.call("DeleteUser", identifier(uid), repeatable=False)[0][0])

    def set_thresholds(
        self, uid: UserId, *, spam: float | None = None, ham: float | None = None
    ) -> None:
        """The probabilities above which a verdict is spam and below which it is ham.

        Both are set at once: one that is left out returns to its default.
        """
        self._database.call(
            "SetThresholds",
            identifier(uid),
            optional_number(spam, "spam"),
            optional_number(ham, "ham"),
            repeatable=False,
        )

    def add_categories(self, uid: UserId, names: Iterable[str]) -> None:
        """Name the categories that a user sorts into. Known names are skipped."""
        self._database.call(
            "AddCategories", identifier(uid), comma_separated(names, "names"), repeatable=False
        )

    def set_shared_model(self, uid: UserId, shared_uid: UserId | None) -> None:
        """Let a user build on another's model. None means on no model, not even the default."""
        shared = optional_identifier(shared_uid, "shared_uid")
        self._database.call("SetSharedModel", identifier(uid), shared, repeatable=False)

    def set_default_shared_model(self, shared_uid: UserId | None) -> None:
        """The shared model of every user who has no link of their own. None for none."""
        shared = optional_identifier(shared_uid, "shared_uid")
        self._database.call("SetDefaultSharedModel", shared, repeatable=False)

    def use_default_shared_model(self, uid: UserId) -> None:
        """Undo `set_shared_model`."""
        self._database.call("UseDefaultSharedModel", identifier(uid), repeatable=False)
