import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from spamsql.evaluation.scratch import scratch_user
from spamsql.evaluation.signals import uninterrupted
from tests.support.waiting import connection_running, user_locked


def test_ctrl_c_waits_for_a_call_and_does_not_break_it(spam_filter, database_url, sql, uid):
    locked, finished = threading.Event(), []

    def interrupt_the_waiting_call():
        with user_locked(database_url, uid):
            locked.set()
            connection_running(sql, "%INSERT INTO documents%")
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            sql.query("DO SLEEP(0.1)")

    def call():
        with uninterrupted():
            finished.append(spam_filter.learn(uid, "hello", "ham"))

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with ThreadPoolExecutor() as pool:
            helper = pool.submit(interrupt_the_waiting_call)
            assert locked.wait(60)
            with pytest.raises(KeyboardInterrupt):
                call()
            helper.result()
    finally:
        signal.signal(signal.SIGINT, before)
    assert finished == ["learned"]


def test_a_failure_leaves_no_scratch_user(spam_filter):
    users = []

    def fail():
        with scratch_user(spam_filter) as uid:
            users.append(uid)
            spam_filter.learn(uid, "hello", "ham")
            raise RuntimeError

    with pytest.raises(RuntimeError):
        fail()
    assert not spam_filter.delete_user(users[0])
