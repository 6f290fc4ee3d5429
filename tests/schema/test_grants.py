"""The least grants that docs/installing.md gives."""

import mysql.connector
import pytest

from spamsql import PermissionDeniedError, SpamFilter
from tests.support.sql import Sql


def test_the_checking_account_cannot_write(make_account, spam_filter, uid):
    spam_filter.learn_many(uid, [("cheap pills", "spam", 1), ("see you", "ham", 2)])
    url = make_account("EXECUTE, SELECT")
    with SpamFilter(url) as checker:
        for read in ("check", "explain", "check_document"):
            assert getattr(checker, read)(uid, "pills") == getattr(spam_filter, read)(uid, "pills")
        assert len(list(checker.check_many(uid, ["a", "b"]))) == 2
        for write in (
            lambda: checker.learn(uid, "more", "spam"),
            lambda: checker.learn_many(uid, [("more", "spam")] * 2),
            lambda: checker.add_document(uid, ["more"], is_spam=True),
            lambda: checker.forget(uid, 1),
            lambda: checker.set_thresholds(uid, spam=0.5),
            lambda: checker.delete_user(uid),
            lambda: checker.migrate(force=True),
            lambda: checker.uninstall(drop_data=True),
        ):
            with pytest.raises(PermissionDeniedError, match="grants"):
                write()
        assert checker.stats(uid).total == 2
    with Sql(url) as direct, pytest.raises(mysql.connector.Error, match="denied"):
        direct.call("spamsql_erase_user", uid)


def test_the_learning_account_needs_no_more(make_account, uid):
    with SpamFilter(make_account("EXECUTE, SELECT, INSERT, UPDATE, DELETE")) as learner:
        assert learner.learn(uid, "cheap pills", "spam", 1) == "learned"
        assert learner.learn_many(uid, [("cheap pills", "ham", 1), ("hi", "ham")]).replaced == 1
        learner.add_document(uid, ["more"], is_spam=True)
        assert learner.forget(uid, 1)
        assert learner.delete_user(uid)
        with pytest.raises(PermissionDeniedError):
            learner.migrate(force=True)
