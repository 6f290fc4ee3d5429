"""The client."""

from spamsql.client.batches import BatchCalls
from spamsql.client.installation import InstallationCalls
from spamsql.client.textbook import TextbookCalls
from spamsql.client.transfer import TransferCalls
from spamsql.client.upkeep import UpkeepCalls
from spamsql.client.users import UserCalls
from spamsql.client.words import WordCalls


class SpamFilter(
    BatchCalls,
    InstallationCalls,
    TextbookCalls,
    TransferCalls,
    UpkeepCalls,
    UserCalls,
    WordCalls,
):
    """A per-user spam filter that lives in MySQL. Make one, and share it between threads."""
