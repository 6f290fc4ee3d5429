import pytest


@pytest.fixture
def lessons():
    """Enough to make the filter sure of `spam` and of `ham` in their own words."""
    spam = "Win a FREE phone 💰 claim your cash prize now, купить {}"
    ham = "Thanks for the article, the second part helped me with exercise {}"
    return [
        (text.format(n), label) for n in range(15) for text, label in [(spam, "spam"), (ham, "ham")]
    ]
