"""Pruning users, and examining the installation."""

from collections.abc import Callable, Iterator

from spamsql.client.arguments import UserId, identifier, optional_number
from spamsql.client.base import Base
from spamsql.upkeep.results import Finding, Pruned

USERS_A_PAGE = 1000


class UpkeepCalls(Base):
    def prune(
        self, uid: UserId, *, max_rows: int | None = None, retention_days: int | None = None
    ) -> Pruned:
        """Drop a user's least useful words past `max_rows`, and records past `retention_days`.

        It commits in small batches, so it can run beside live traffic, and again if interrupted.
        A document whose record has gone stays learned, but can no longer be forgotten.
        """
        self._refuse_joined()
        rows = self._bulk.call(
            "PruneUser",
            identifier(uid),
            optional_number(max_rows, "max_rows"),
            optional_number(retention_days, "retention_days"),
            repeatable=True,
            writes=True,
        )
        return Pruned(*rows[0])

    def prune_all(
        self,
        *,
        max_rows: int | None = None,
        retention_days: int | None = None,
        progress: Callable[[str, Pruned], object] | None = None,
    ) -> Pruned:
        """`prune` every user, shared models too. `progress` gets each one's id and result."""
        self._refuse_joined()
        total = Pruned()
        for user in self._every_user():
            pruned = self.prune(user, max_rows=max_rows, retention_days=retention_days)
            total += pruned
            if progress:
                progress(user, pruned)
        return total

    def recount(self, uid: UserId) -> bool:
        """Set a user's stored totals from their rows. False if they were right."""
        self._refuse_joined()
        return bool(
            self._bulk.call("RecountUser", identifier(uid), repeatable=True, writes=True)[0][0]
        )

    def doctor(self, *, totals: bool = True) -> list[Finding]:
        """Examine the installation, this account and the server. It changes nothing.

        `totals=False` skips the one slow part, which reads every row.
        """
        from spamsql.upkeep.doctor import examine

        return examine(self._bulk.channel.engine, self._bulk.schema, totals=totals)

    def _refuse_joined(self) -> None:
        _ = self._bulk.channel.engine  # The application's own connection has none, and says why.

    def _every_user(self) -> Iterator[str]:
        first = 0
        while page := self._bulk.call("spamsql_list_users", first, USERS_A_PAGE, repeatable=True):
            yield from (user for _, user in page)
            first = page[-1][0] + 1
