"""The four textbook models."""

from spamsql.client.base import Base


class TextbookCalls(Base):
    pass
