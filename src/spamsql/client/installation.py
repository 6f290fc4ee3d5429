"""Installing and removing the filter. Alembic is slow to import, so that waits until here."""

from typing import Self

from spamsql.client.base import Base


class InstallationCalls(Base):
    @classmethod
    def local(cls) -> Self:
        """A migrated filter on the private server, which runs until `spamsql local stop`."""
        from spamsql import local

        spam_filter = cls(local.start())
        spam_filter.migrate()
        return spam_filter

    def migrate(self, *, force: bool = False) -> None:
        """Install or upgrade the tables and routines. `force` reinstalls unchanged routines too."""
        from spamsql.schema import migrate

        migrate.upgrade(self._bulk.channel.engine, self._bulk.schema, force=force)

    def uninstall(self, *, drop_data: bool = False) -> None:
        """Remove the routines. Tables that hold learned data stay, unless `drop_data`."""
        from spamsql.schema import migrate

        migrate.uninstall(self._bulk.channel.engine, self._bulk.schema, drop_data=drop_data)
        self._database.checked.clear()
