"""Merging, exporting and importing users."""

from spamsql.client.base import Base


class TransferCalls(Base):
    pass
