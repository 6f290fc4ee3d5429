"""Users who exist already, links, and failures part-way."""

import pytest

from spamsql import SpamFilter
from spamsql.errors import ConflictError, InvalidInputError, OutcomeUnknownError
from tests.support.proxy import Proxy
from tests.transfer.stored import prune, rows


def train(client, *users):
    for user in users:
        client.learn(user, f"win cash {user}", "spam", doc_id=f"{user}-spam")
        client.learn(user, "lunch at noon", "ham", doc_id=f"{user}-ham")


def test_an_existing_user_stops_the_import_before_anybody_is_written(client, path):
    train(client, 1, 2)
    client.export_users(path)
    client.delete_user(1)
    with pytest.raises(ConflictError, match=r"line \d+, user '2': the user exists.*--replace"):
        client.import_users(path)
    assert client.stats(1).total == 0


def test_replace_leaves_nothing_of_the_old_user_and_keeps_links_to_them(client, tables, path):
    train(client, 1, 2)
    client.export_users(path, 1)
    before = rows(tables, 1)
    client.learn(1, "something else", "spam", doc_id="later")
    client.set_thresholds(1, spam=0.5)
    client.set_shared_model(2, 1)
    client.import_users(path, if_exists="replace")
    assert rows(tables, 1) == before
    assert client.stats(2).shared_model == "1"


def test_a_shared_model_is_not_replaced_by_a_sorter(client, path):
    train(client, "site")
    client.set_shared_model(1, "site")
    client.add_categories(2, ["work"])
    client.export_users(path, 2)
    with pytest.raises(ConflictError, match="is a shared model"):
        client.import_users(path, if_exists="replace", uid="site")
    assert client.stats("site").total == 2


def test_merging_a_file_is_merging_its_user(client, tables, path):
    train(client, 1, 2)
    prune(tables, 1, "cash")
    client.merge_user(2, 3)
    client.export_users(path, 1)
    client.import_users(path, if_exists="merge", uid=2)
    client.merge_user(1, 3)
    assert client.stats(2).total == 4
    assert rows(tables, 2) == rows(tables, 3)
    for table in "documents", "words", "spamsql_learned":
        assert tables.query(f"SELECT DISTINCT uid FROM {table} ORDER BY uid") == [(1,), (2,), (3,)]


def test_a_clash_in_the_last_user_is_found_before_the_first_is_merged(client, path):
    client.learn(1, "no id", "ham")
    train(client, 2)
    client.export_users(path)
    with pytest.raises(ConflictError, match=r"user '2'.*2 doc_id.*: 2-ham") as raised:
        client.import_users(path, if_exists="merge")
    assert (raised.value.kept, client.stats(1).total) == (0, 1)


def test_bad_options(client, path):
    train(client, 1, 2)
    client.export_users(path)
    with pytest.raises(InvalidInputError, match="holds 2 users"):
        client.import_users(path, uid=3)
    with pytest.raises(InvalidInputError, match="if_exists must be one of refuse, replace, merge"):
        client.import_users(path, if_exists="overwrite")
    with pytest.raises(InvalidInputError, match="Cannot read"):
        client.import_users(path.with_name("absent"))
    client.export_users(path, 1)
    with pytest.raises(InvalidInputError, match="must not be negative"):
        client.import_users(path, uid=-1)


def test_a_check_sees_the_old_user_until_the_new_one_is_whole(client, tables, path):
    train(client, 1)
    client.add_document(2, [f"w{i}" for i in range(6000)], is_spam=True)
    client.export_users(path, 2)
    before, seen = (client.check(1, "win cash"), rows(tables, 1)), []

    def interrupt_at_the_end(done, total):
        if total:
            seen.append((client.check(1, "win cash"), rows(tables, 1)))
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        client.import_users(path, if_exists="replace", uid=1, progress=interrupt_at_the_end)
    assert len(seen) > 1
    assert all(state == before for state in [*seen, (client.check(1, "win cash"), rows(tables, 1))])


def test_a_commit_that_gets_no_reply_names_its_user(client, transfer_url, wipe, path):
    train(client, 1, 2)
    client.export_users(path)
    wipe()
    with Proxy(transfer_url) as proxy, SpamFilter(proxy.url()) as relayed:
        proxy.lose_reply("COMMIT AND")
        with pytest.raises(OutcomeUnknownError, match="user '1'"):
            relayed.import_users(path)
    assert [client.stats(uid).total for uid in (1, 2)] == [2, 0]


def test_links_between_the_files_users_are_kept_even_in_a_ring(client, wipe, path):
    links = {"1": "2", "2": "3", "3": "2", "4": None}
    train(client, *links, "site")
    client.set_default_shared_model("site")
    for user, model in links.items():
        client.set_shared_model(user, model)
    client.export_users(path)
    wipe()
    assert client.import_users(path).unlinked == {}
    assert {user: client.stats(user).shared_model for user in links} == links


@pytest.mark.parametrize("has_namesake", [False, True])
def test_a_link_to_a_model_outside_the_file_is_dropped_and_reported(
    client, wipe, path, caplog, has_namesake
):
    train(client, "site")
    client.set_shared_model(1, "site")
    client.export_users(path, 1)
    assert client.import_users(path, if_exists="replace").unlinked == {}
    assert client.stats(1).shared_model == "site"

    wipe()
    train(client, "site" if has_namesake else "other", "default")
    client.set_default_shared_model("default")
    assert client.import_users(path).unlinked == {"1": "site"}
    assert client.stats(1).shared_model is None
    assert "no shared model" in caplog.text


def test_the_files_default_never_reaches_users_outside_the_file(client, wipe, path):
    train(client, 1, "site")
    client.set_default_shared_model("site")
    client.export_users(path)
    wipe()
    train(client, 2)
    client.import_users(path)
    assert [client.stats(uid).shared_model for uid in (1, 2)] == ["site", None]
