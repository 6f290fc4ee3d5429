import asyncio

from spamsql import AsyncSpamFilter, SpamFilter, local


def test_both_clients_find_the_private_server(tmp_path, monkeypatch):
    async def learn():
        async with await AsyncSpamFilter.local() as spam_filter:
            await spam_filter.learn(1, "hello", "ham")

    monkeypatch.setenv("SPAMSQL_HOME", str(tmp_path))
    try:
        asyncio.run(learn())
        with SpamFilter.local() as spam_filter:
            assert spam_filter.stats(1).total == 1
    finally:
        local.stop()
