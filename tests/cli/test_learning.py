import pytest

from spamsql import Document
from spamsql.cli.exits import Code
from tests.support.messages import HAM, SPAM

COUNTS = ("read", "learned", "replaced", "unchanged", "repeated", "skipped")


def counts(run):
    return tuple(run.json[name] for name in COUNTS)


def table(rows):
    return "label\ttext\n" + "".join(f"{label}\t{text}\n" for text, label in rows)


def test_learning_twice_changes_nothing_even_with_one_text_under_two_labels(cli, save, sql, uid):
    name = save("text,label\nwin,spam\nmaybe,spam\nhello,ham\nmaybe,ham\n,ham\n")
    first = cli("learn", name, "--json")
    assert counts(first) == (4, 3, 0, 0, 1, 1)
    assert first.json["labels"] == {"spam": 1, "ham": 2}
    assert "in.csv line 3 and in.csv line 5" in first.err
    before = sql.query("SELECT * FROM words WHERE uid = %s", uid)
    assert counts(cli("learn", name, "--json")) == (4, 0, 0, 3, 1, 1)
    assert sql.query("SELECT * FROM words WHERE uid = %s", uid) == before


def test_a_second_file_adds_to_the_first_or_relabels_it(cli, save):
    cli("learn", save("text,label\nwin,spam\nhello,ham\n"))
    run = cli("learn", save("text,label\ncash,spam\nhello,spam\n"), "--json")
    assert counts(run) == (2, 1, 1, 0, 0, 0)
    assert cli("stats", "--json").json["spam"] == 3


@pytest.mark.parametrize(
    ("row", "complaint"),
    [("x,win,spma", "neither spam nor ham"), ("x" * 256 + ",win,spam", "the limit is 255")],
    ids=["label", "id"],
)
def test_a_fault_at_the_very_end_changes_nothing(cli, save, spam_filter, uid, row, complaint):
    good = "id,text,label\n" + "".join(f"{n},hello {n},ham\n" for n in range(250))
    run = cli("learn", save(good, "good.csv"), save(good + row, "bad.csv"), "--id-column", "id")
    assert run.code == Code.BAD_INPUT
    assert "bad.csv line 252" in run.err
    assert complaint in run.err
    assert spam_filter.stats(uid).total == 0


@pytest.mark.parametrize("is_sorted", [True, False])
def test_only_sorted_input_is_reordered(cli, save, spam_filter, uid, new_uid, is_sorted):
    spam, ham = [(it, "spam") for it in SPAM], [(it, "ham") for it in HAM]
    mixed = [it for pair in zip(spam, ham, strict=True) for it in pair]
    uneven = spam[:3] + ham[:6] + spam[3:] + ham[6:]
    cli("learn", save(table(spam + ham if is_sorted else uneven), "in.tsv"))
    spam_filter.learn_many(twin := new_uid(), mixed if is_sorted else uneven)
    assert spam_filter.check(uid, "free lunch") == spam_filter.check(twin, "free lunch")


def test_a_text_with_fields_and_an_id(cli, spam_filter, uid):
    cli("learn", "--text", "Nice post", "--field", "author=a=b", "--label", "Junk", "--id", "c-1")
    same = Document("Nice post", {"author": "a=b"})
    assert spam_filter.learn(uid, same, "spam", "c-1") == "unchanged"


def test_a_text_has_the_id_that_it_has_in_a_file(cli, save):
    cli("learn", save("text,label\nwin big,spam\n"))
    assert cli("learn", "--text", " win  big", "--label", "spam", "--json").json["learned"] == 0


def test_a_misspelt_file_is_not_learned_as_text(cli):
    run = cli("learn", "mail/spma", "--label", "spam")
    assert (run.code, "--text" in run.err) == (Code.BAD_INPUT, True)
    assert "--label" in cli("learn", "--text", "hi").err


def test_standard_input_and_folders_of_mail(cli, save):
    assert cli("learn", "--label", "ham", "--json", stdin="one\ntwo\n").json["learned"] == 2
    for label in ("spam", "ham"):
        save(f"From: a@example.com\nSubject: {label}\n\nSome {label}\n", f"mail/{label}/1.eml")
    assert cli("learn", "mail", "--json").json["labels"] == {"spam": 1, "ham": 1}


def test_a_query_here_or_elsewhere(cli, empty_database):
    query = "SELECT DATABASE() AS body, 1 AS is_spam"
    assert cli("learn", "--query", query, "--json").json["learned"] == 1
    elsewhere = cli("learn", "--query", query, "--query-url", empty_database, "--json")
    assert elsewhere.json["learned"] == 1
    assert cli("learn", "--query", "DELETE FROM words").code == Code.BAD_INPUT


def test_categories_start_only_on_request(cli, save):
    name = save("text,topic\nthe report,Work\nthe party,social\nthe budget,work\n")
    assert cli("learn", name).code == Code.BAD_INPUT
    run = cli("learn", name, "--categories", "--json")
    assert run.json["new_categories"] == ["Work", "social"]
    assert cli("learn", "--text", "a party", "--label", "SOCIAL").code == 0
    assert cli("learn", "--text", "a memo", "--label", "wrok").code == Code.BAD_INPUT
    assert cli("categories", "--json").json["categories"] == {"Work": 2, "social": 2}
    assert cli("classify", "party", "--json").json["category"] == "social"


def test_a_spam_filter_gets_no_categories(cli, trained):
    assert cli("learn", "--text", "hi", "--label", "spma", "--categories").code == Code.CONFLICT


def test_forget_by_id_text_and_file(cli, save):
    name = save("text,label\nwin,spam\nhello,ham\ncash,spam\n")
    cli("learn", name)
    assert cli("forget", cli("check", "win", "--json").json["doc_id"]).code == 0
    assert cli("forget", "--text", "hello").code == 0
    run = cli("forget", "--file", name, "--json")
    assert (run.code, run.json["forgotten"], run.json["unknown"]) == (Code.NOT_FOUND, 1, 2)
    assert cli("stats", "--json").json["total"] == 0
    assert "--file" in cli("forget", name).out


def test_an_empty_text_is_not_learned(cli, spam_filter, uid):
    assert cli("learn", "--text", " ", "--label", "spam").code == Code.USAGE
    assert spam_filter.stats(uid).total == 0
