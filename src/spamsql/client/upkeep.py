"""Pruning users, and examining the installation."""

from spamsql.client.base import Base


class UpkeepCalls(Base):
    pass
