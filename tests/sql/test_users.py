"""User ids, shared models, and erasing a user."""

import hashlib
import uuid

import pytest

from spamsql import ConflictError, InvalidInputError, SpamFilter
from tests.support.messages import EXAMPLES, NEW_HAM, NEW_SPAM


@pytest.fixture
def alone(empty_database):
    """For tests that set the default, which every user of a database follows."""
    with SpamFilter(empty_database) as spam_filter:
        spam_filter.migrate()
        yield spam_filter


def test_an_integer_and_its_digits_are_one_user(sql, spam_filter, uid):
    sql.call("LearnText", uid, None, "a", "ham")
    sql.call("LearnText", str(uid), None, "a", "ham")
    assert spam_filter.stats(str(uid)).ham == 2
    assert sql.query("SELECT name FROM documents WHERE uid = %s", uid) == [(None,)]


def test_ids_that_look_alike_are_different_users(alone):
    ids = [
        0,
        42,
        "042",
        "42 ",
        " 42",
        "42\n",
        "+42",
        "42.0",
        "4e1",
        "42a",
        "٤٢",
        "bob",
        "Bob",
        "😀",
    ]
    ids += ["💰", uuid.UUID(int=42), 2**63 - 1, 2**63, 2**64 - 1, 2**64 + 42, "9" * 19, "9" * 200]
    for user in ids:
        alone.learn(user, "text", "ham")
    assert [alone.stats(user).total for user in ids] == [1] * len(ids)


def test_no_integer_can_claim_the_uid_of_a_name(sql, spam_filter, uid):
    name = f"name-{uid}"
    spam_filter.learn(name, "text", "ham")
    hashed = sql.value("SELECT uid FROM documents WHERE name = %s", name)
    assert hashed >= 2**63
    assert spam_filter.stats(hashed).total == 0


def test_the_hash_of_a_name_is_a_stored_format(sql, spam_filter):
    spam_filter.learn("zoë", "text", "ham")
    digest = int.from_bytes(hashlib.sha256("zoë".encode()).digest()[:8])
    assert sql.value("SELECT uid FROM documents WHERE name = 'zoë'") == 2**63 | digest >> 2


def test_two_names_with_one_hash_are_refused(sql, spam_filter, uid):
    name = f"name-{uid}"
    spam_filter.learn(name, "text", "ham")
    sql.query("UPDATE documents SET name = 'its twin' WHERE name = %s", name)
    for call in (spam_filter.check, spam_filter.forget, spam_filter.check_document):
        with pytest.raises(ConflictError, match="same hash"):
            call(name, "text")


def test_one_users_learning_leaves_another_alone(spam_filter, trained):
    before = spam_filter.check(trained, NEW_SPAM)
    spam_filter.learn_many(f"beside-{trained}", [(NEW_SPAM, "ham", 0), (NEW_HAM, "spam", 1)])
    assert spam_filter.check(trained, NEW_SPAM) == before


def test_deleting_a_user_erases_everything(spam_filter, trained, new_uid, stored):
    linked, sorter = new_uid(), new_uid()
    spam_filter.set_shared_model(linked, trained)
    spam_filter.learn(linked, "text", "ham", "id")
    spam_filter.add_categories(sorter, ["work"])
    spam_filter.learn(sorter, "text", "work", "id")
    for uid in (linked, sorter, trained):
        assert spam_filter.delete_user(uid)
        assert not spam_filter.delete_user(uid)
        assert stored(uid) == {}


def test_a_linked_user_is_protected_from_the_first_message(spam_filter, trained, uid):
    spam_filter.set_shared_model(uid, trained)
    assert spam_filter.check(uid, NEW_SPAM) == spam_filter.check(trained, NEW_SPAM)
    assert spam_filter.stats(uid).shared_model == str(trained)


@pytest.mark.parametrize(("text", "label"), [(NEW_SPAM, "ham"), (NEW_HAM, "spam")])
def test_a_users_label_overrides_the_shared_model_for_them_alone(
    spam_filter, trained, new_uid, text, label
):
    dissenter, other = new_uid(), new_uid()
    before = spam_filter.check(trained, text)
    for uid in (dissenter, other):
        spam_filter.set_shared_model(uid, trained)
    spam_filter.learn(dissenter, text, label)
    assert spam_filter.check(dissenter, text).verdict == label
    assert spam_filter.check(other, text) == spam_filter.check(trained, text) == before


def test_the_default_covers_users_without_a_link_of_their_own(alone):
    alone.learn_many("site", EXAMPLES)
    own_result = alone.check("site", NEW_SPAM)
    alone.set_default_shared_model("site")
    assert alone.check("newcomer", NEW_SPAM) == alone.check("site", NEW_SPAM) == own_result
    alone.set_shared_model("newcomer", None)
    assert alone.check("newcomer", NEW_SPAM).verdict == "unsure"
    alone.use_default_shared_model("newcomer")
    assert alone.check("newcomer", NEW_SPAM).is_spam
    alone.set_default_shared_model(None)
    assert alone.check("newcomer", NEW_SPAM).verdict == "unsure"


def test_a_shared_model_does_not_build_on_another(alone):
    alone.learn_many("site", EXAMPLES)
    alone.set_default_shared_model("site")
    alone.learn_many("team", EXAMPLES[:2])
    alone.set_shared_model("member", "team")
    before = alone.check("member", NEW_SPAM)
    alone.learn("site", NEW_SPAM, "ham")
    assert alone.check("member", NEW_SPAM) == before


def test_a_shared_model_in_use_cannot_be_deleted_or_made_a_sorter(spam_filter, new_uid):
    shared, linked = new_uid(), new_uid()
    spam_filter.set_thresholds(shared)
    spam_filter.set_shared_model(linked, shared)
    with pytest.raises(ConflictError, match="shared model"):
        spam_filter.delete_user(shared)
    with pytest.raises(ConflictError, match="shared model"):
        spam_filter.add_categories(shared, ["work"])


def test_a_user_cannot_be_their_own_shared_model(spam_filter, trained):
    with pytest.raises(InvalidInputError, match="itself"):
        spam_filter.set_shared_model(trained, trained)
