"""A worker that is forked from a parent which has already used the filter."""

import os
import subprocess
import sys

from tests.support.drivers import with_driver

# In a process of its own: a fork of pytest would share the connections of other tests.
PROGRAM = """
import asyncio, os, signal, sys
from sqlalchemy import create_engine
from spamsql import AsyncSpamFilter, SpamFilter

url, uid = os.environ["SPAMSQL_URL"], sys.argv[1]
own, theirs, twin = SpamFilter(url), SpamFilter(create_engine(url)), AsyncSpamFilter(url)

def work():
    for _ in range(3):
        own.learn(uid, "a", "ham")
        theirs.learn(uid, "a", "ham")
        asyncio.run(twin.learn(uid, "a", "ham"))

work()
for _ in range(2):
    if os.fork() == 0:
        signal.alarm(60)
        work()
        sys.exit()
    work()
assert [os.wait()[1], os.wait()[1]] == [0, 0]
work()
"""


def test_parent_and_children_all_carry_on(database_url, spam_filter, driver, uid):
    environment = os.environ | {"SPAMSQL_URL": with_driver(database_url, driver)}
    subprocess.run([sys.executable, "-c", PROGRAM, str(uid)], env=environment, check=True)
    assert spam_filter.stats(uid).total == 6 * 9
