from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import sqrt

import mysql.connector
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sql import Sql
from tests.transfer.stored import counts, prune, rows, weights

WORDS = ["win", "cash", "lunch", "купить", "noon"]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


def refusal(sql, source, target):
    before = rows(sql, source), rows(sql, target)
    with pytest.raises(mysql.connector.Error) as raised:
        sql.call("MergeUser", source, target)
    assert (rows(sql, source), rows(sql, target)) == before
    return raised.value.errno, raised.value.msg


@pytest.mark.parametrize(
    "labels", [[("spam", "ham")] * 2, [("work", "Почта", "fun"), ("bills", "почта", "WORK")]]
)
def test_counts_equal_those_of_learning_both_and_forgetting_undoes_them(sql, new_uid, labels):
    sides = [
        st.lists(st.tuples(texts, st.sampled_from(it)), min_size=1, max_size=4) for it in labels
    ]

    @settings(max_examples=8)
    @given(*sides)
    def check(theirs, ours):
        source, target, both = new_uid(), new_uid(), new_uid()
        for uid, examples, names in (source, theirs, labels[0]), (target, ours, labels[1]):
            for learner in uid, both:
                if "spam" not in names:
                    sql.call("AddCategories", learner, ",".join(names))
                for i, (text, label) in enumerate(examples):
                    sql.call("LearnText", learner, f"{uid}-{i}", text, label)
        before, own = rows(sql, source), weights(sql, target)

        sql.call("MergeUser", source, target)
        assert counts(sql, target) == counts(sql, both)
        assert rows(sql, source) == before

        for i in range(len(theirs)):
            for uid in target, both:
                assert sql.call("ForgetDocument", uid, f"{source}-{i}") == [(1,)]
        assert counts(sql, target) == counts(sql, both)
        share = sqrt(len(ours) / (len(ours) + len(theirs)))
        assert weights(sql, target) == pytest.approx({k: w * share for k, w in own.items()})

    check()


def test_each_side_weighs_the_root_of_its_share_of_the_documents(sql, new_uid):
    source, target = new_uid(), new_uid()
    sql.call("AddDocument", source, "both,theirs", True)
    for words in "both", "ours", "more":
        sql.call("AddDocument", target, words, False)
    theirs, ours = weights(sql, source), weights(sql, target)
    sql.call("MergeUser", source, target)
    expected = {w: theirs.get(w, 0) / 2 + ours.get(w, 0) * sqrt(3) / 2 for w in theirs | ours}
    assert all(expected.values())
    assert weights(sql, target) == pytest.approx(expected)


def test_merging_into_a_new_user_copies_the_training_but_not_the_settings(sql, uid, new_uid):
    copy = new_uid()
    sql.call("LearnText", uid, "a", "win cash", "spam")
    sql.call("LearnText", uid, "b", "lunch at noon", "ham")
    sql.call("IncrementWordStats", uid, "pills", 5, 0)
    before = rows(sql, uid)
    sql.call("SetThresholds", uid, 0.5, 0.5)
    sql.call("MergeUser", uid, copy)
    assert rows(sql, copy) == before


def test_users_without_documents_merge_by_name(sql, uid):
    for name in f"a{uid}", f"b{uid}":
        sql.call("IncrementWordStats", name, "pills", 2, 1)
    sql.call("MergeUser", f"a{uid}", f"b{uid}")
    assert sql.query(
        "SELECT words.spam, ham, weight FROM words JOIN documents USING (uid) WHERE name = %s",
        f"b{uid}",
    ) == [(4, 2, 0)]


steps = st.lists(st.one_of(texts, st.sampled_from(WORDS).map(lambda word: [word])), max_size=6)


@pytest.mark.parametrize("label", ["ham", "work"])
def test_forgetting_stays_exact_when_either_side_was_pruned(sql, new_uid, label):
    @settings(max_examples=12)
    @given(steps, steps, st.randoms(use_true_random=False))
    def check(theirs, ours, random):
        source, target = new_uid(), new_uid()
        held = {}
        for uid, history in (source, ["win cash", ["win"], *theirs]), (target, ["win", *ours]):
            if label == "work":
                sql.call("AddCategories", uid, "fun,work" if uid == source else "work")
            for i, step in enumerate(history):
                if isinstance(step, str):
                    sql.call("LearnText", uid, f"{uid}-{i}", step, label)
                    held[uid, i] = Counter(step.split())
                else:
                    prune(sql, uid, step[0])
                    for key in held:
                        if key[0] == uid:
                            del held[key][step[0]]
        sql.call("MergeUser", source, target)

        for uid, i in random.sample(list(held), len(held)):
            sql.call("ForgetDocument", target, f"{uid}-{i}")
            del held[uid, i]
            left = sum(held.values(), Counter())
            query = "SELECT word, ham FROM words WHERE uid = %s AND category = 0"
            stored = {word.decode(): ham for word, ham in sql.query(query, target)}
            assert {word: stored[word] for word in WORDS if word in stored} == left
        assert counts(sql, target)["totals"] == [(0,) * 7]
        assert counts(sql, target)["words"] == []

    check()


def test_a_long_pruned_record_ignores_and_keeps_the_callers_group_concat_limit(sql, uid, new_uid):
    target = new_uid()
    sql.call("LearnText", uid, "long", " ".join(f"word{i}" for i in range(150)), "spam")
    sql.call("LearnText", uid, "whole", "lunch at noon", "ham")
    prune(sql, uid, "word7")
    sql.query("SET SESSION group_concat_max_len = 4")
    sql.call("MergeUser", uid, target)
    assert sql.value("SELECT @@group_concat_max_len") == 4
    assert sql.call("LearnMessage", target, "whole", "lunch at noon", None, "ham") == [
        ("unchanged",)
    ]
    for doc_id in "long", "whole":
        sql.call("ForgetDocument", target, doc_id)
    assert weights(sql, target) == {}


def test_refusals_name_their_cause_and_change_nothing(sql, new_uid):
    first, second, sorter, unknown = (new_uid() for _ in range(4))
    for uid in first, second:
        sql.call("LearnText", uid, "mail-7", f"hello {uid}", "ham")
    sql.call("AddCategories", sorter, "work")
    mixed = 30005, "a spam filter and a user who sorts into categories cannot be merged"

    assert refusal(sql, first, second) == (
        30005,
        "both users have learned 1 doc_id(s); one must forget them first, such as: mail-7",
    )
    assert refusal(sql, first, str(first)) == (30002, "a user cannot be merged into itself")
    assert refusal(sql, first, sorter) == refusal(sql, sorter, first) == mixed
    assert refusal(sql, unknown, first) == (30006, f"from_uid is unknown: {unknown}")
    assert refusal(sql, None, first) == (30001, "from_uid must not be NULL")
    assert refusal(sql, first, None) == (30001, "into_uid must not be NULL")


def test_a_failure_part_way_leaves_nothing_behind(sql, uid, new_uid):
    target = new_uid()
    for user in uid, target:
        sql.call("AddDocument", user, "a", True)
        for _ in range(3):
            sql.call("IncrementWordStats", user, "z", 1e9, 0)
    assert refusal(sql, uid, target)[0] == 1264  # Past the column's range.


@pytest.mark.parametrize("label", ["spam", "work"])
def test_a_callers_old_snapshot_loses_nothing(sql, database_url, new_uid, label):
    source, target, both = new_uid(), new_uid(), new_uid()
    with Sql(database_url) as caller:
        caller.query("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        caller.query("START TRANSACTION WITH CONSISTENT SNAPSHOT")
        for uid, text in (source, "win cash"), (target, "win more"):
            for learner in uid, both:
                if label == "work":
                    sql.call("AddCategories", learner, f"own{uid},work")
                sql.call("LearnText", learner, text, text, label)
        for uid in source, both:
            prune(sql, uid, "cash")
        caller.call("MergeUser", source, target)
        assert sql.call("UserStats", target)[0][0] == 1
        caller.query("COMMIT")
    assert counts(sql, target) == counts(sql, both)
    for uid in target, both:
        sql.call("LearnText", uid, None, "cash", label)
        sql.call("ForgetDocument", uid, "win cash")
    assert counts(sql, target) == counts(sql, both)


def test_opposite_merges_in_callers_transactions_do_not_deadlock(sql, database_url, new_uid):
    users = new_uid(), new_uid()
    for uid in users:
        sql.call("AddDocument", uid, "a,b", True)

    def merge_often(order):
        with Sql(database_url) as caller:
            for _ in range(20):
                caller.query("START TRANSACTION")
                caller.call("MergeUser", *order)
                caller.query("ROLLBACK")

    with ThreadPoolExecutor() as threads:
        list(threads.map(merge_often, [users, users[::-1]]))
    assert [sql.call("UserStats", uid)[0][0] for uid in users] == [1, 1]


def test_a_linked_user_merges_only_where_their_shared_model_goes_on_counting(sql, new_uid):
    shared, linked, target = new_uid(), new_uid(), new_uid()
    sql.call("LearnText", shared, None, "win cash", "spam")
    sql.call("SetSharedModel", linked, shared)
    sql.call("LearnText", linked, None, "lunch", "ham")
    number, message = refusal(sql, linked, target)
    assert (number, "link into_uid" in message) == (30005, True)

    sql.call("SetSharedModel", target, shared)
    sql.call("MergeUser", linked, target)
    assert sql.call("CheckText", target, "lunch") == sql.call("CheckText", linked, "lunch")
    sql.call("MergeUser", linked, shared)
    assert sql.call("UserStats", shared)[0][0] == 2


def test_a_merge_never_makes_a_sorter_of_a_shared_model(sql, new_uid):
    shared, sorter = new_uid(), new_uid()
    sql.call("SetThresholds", shared, 0.95, None)
    sql.call("SetSharedModel", new_uid(), shared)
    sql.call("AddCategories", sorter, "work,home")
    assert "must stay a spam filter" in refusal(sql, sorter, shared)[1]
