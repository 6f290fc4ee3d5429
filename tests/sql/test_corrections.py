"""Relabelling and forgetting by the application's own document id."""

import pytest

from spamsql import Document
from tests.support.messages import EXAMPLES, HAM, NEW_SPAM


@pytest.fixture
def state(sql):
    def read(uid):
        words = sql.query(
            "SELECT word, spam, ham, spam_documents, ham_documents, ROUND(weight, 10) + 0"
            " FROM words WHERE uid = %s ORDER BY word",
            uid,
        )
        totals = sql.query(
            "SELECT total, spam, vocabulary, spam_occurrences, ham_occurrences, spam_presences,"
            " ham_presences FROM documents WHERE uid = %s",
            uid,
        )
        return words, totals

    return read


def test_learning_an_id_again_changes_nothing(spam_filter, trained, state):
    spam_filter.learn(trained, Document("hi", {"a": "1", "b": "2"}), "ham", "x")
    before = state(trained)
    assert (
        spam_filter.learn(trained, Document("hi", {"b": "2", "a": "1"}), "Ham", "x") == "unchanged"
    )
    assert state(trained) == before


def test_without_an_id_each_learning_counts(spam_filter, uid):
    assert [spam_filter.learn(uid, "hi", "ham") for _ in range(2)] == ["learned", "learned"]
    assert spam_filter.stats(uid).ham == 2


def test_another_text_replaces_the_first(spam_filter, new_uid, state):
    edited, direct = new_uid(), new_uid()
    spam_filter.learn(edited, "first draft draft", "ham", "x")
    assert spam_filter.learn(edited, "final words", "ham", "x") == "replaced"
    spam_filter.learn(direct, "final words", "ham", "x")
    assert state(edited) == state(direct)


def test_forgetting_takes_out_exactly_what_was_added(spam_filter, trained, state):
    before = state(trained)
    spam_filter.learn(
        trained, Document(f"{NEW_SPAM} zebra zebra", {"url": "a.example"}), "ham", "x"
    )
    assert state(trained) != before
    assert spam_filter.forget(trained, "x")
    assert state(trained) == before


def test_forgetting_everything_leaves_no_words(spam_filter, trained, state):
    assert all(spam_filter.forget(trained, place) for place in range(len(EXAMPLES)))
    assert state(trained) == ([], [(0,) * 7])


def test_an_unknown_id_is_reported_and_leaves_no_trace(spam_filter, trained, uid, stored):
    before = stored(trained)
    assert not spam_filter.forget(trained, "unknown")
    assert not spam_filter.forget(uid, 0)
    assert (stored(trained), stored(uid)) == (before, {})


def test_ids_that_look_alike_are_different(spam_filter, uid):
    for doc_id in ("a", "A", "a ", "á", "😀", "💰"):
        assert spam_filter.learn(uid, "text", "ham", doc_id) == "learned"


@pytest.mark.parametrize("place", range(6))
def test_relabelling_flips_a_sure_verdict_and_back(spam_filter, trained, place):
    text, label = EXAMPLES[place]
    assert spam_filter.check(trained, text).verdict == label
    for wanted in ("ham" if label == "spam" else "spam", label):
        assert spam_filter.learn(trained, text, wanted, place) == "replaced"
        assert spam_filter.check(trained, text).verdict == wanted


def test_correcting_a_long_message_clears_its_ending_too(spam_filter, trained):
    text = " ".join(HAM * 5 + [NEW_SPAM] * 2)
    spam_filter.learn(trained, text, "spam", "x")
    spam_filter.learn(trained, text, "ham", "x")
    assert spam_filter.check(trained, text).score <= -1 + 1e-9


def test_relabelling_flips_the_verdict_of_a_linked_user_who_reports_much_spam(
    spam_filter, trained, uid
):
    spam_filter.set_shared_model(uid, trained)
    spam_filter.learn_many(uid, [(f"offer{'abcdefghij'[n % 10] * n}", "spam") for n in range(60)])
    spam_filter.learn(uid, HAM[0], "ham", "x")
    for wanted, sign in (("spam", 1), ("ham", -1)):
        spam_filter.learn(uid, HAM[0], wanted, "x")
        assert sign * spam_filter.check(uid, HAM[0]).score > 0.97
