"""The client."""

from spamsql.client.batches import BatchCalls
from spamsql.client.installation import InstallationCalls
from spamsql.client.users import UserCalls
from spamsql.client.words import WordCalls


class SpamFilter(
    BatchCalls,
    InstallationCalls,
    UserCalls,
    WordCalls,
):
    """A per-user spam filter that lives in MySQL. Make one, and share it between threads."""
