from dataclasses import asdict

import pytest

from spamsql import Document
from spamsql.cli.exits import Code
from tests.support.messages import HAM, SPAM

MAIL = "From: a@example.com\nSubject: Free prize\n\nClaim your cash now\n"


@pytest.fixture
def score_of(spam_filter, trained, uid):
    return lambda message: spam_filter.check(uid, message).score


def scores(run):
    return [it["score"] for it in run.objects]


def test_texts_files_mail_and_standard_input(cli, save, score_of):
    both = [score_of("free prize"), score_of("lunch, anyone?")]
    lines = "free prize\nlunch, anyone?\n"
    assert scores(cli("check", "free prize", "lunch, anyone?", "--json")) == both
    assert scores(cli("check", save(lines, "lines.txt"), "--json")) == both
    assert scores(cli("check", "--json", stdin=lines)) == both
    assert scores(cli("check", "--format", "text", "--json", stdin=lines)) == [
        score_of(lines.strip())
    ]
    mail = [score_of(Document.from_email(MAIL))]
    assert scores(cli("check", save(MAIL, "a.eml"), "--json")) == mail
    assert scores(cli("check", "-", "--json", stdin=MAIL)) == mail


def test_a_file_and_its_name_are_never_confused(cli, save, score_of):
    name = save("free prize", "notes")
    run = cli("check", name, "--json")
    assert (scores(run), "Reading notes" in run.err) == ([score_of("free prize")], True)
    assert scores(cli("check", "--text", name, "--json")) == [score_of("notes")]
    assert cli("check", "missing.eml").code == Code.BAD_INPUT
    assert cli("check", "read", "notes").code == Code.USAGE
    for text in ("http://example.com/a.csv", "x" * 5000, "", "\udcff"):
        assert cli("check", text).code == 0


def test_answers_keep_to_their_rows_across_batches(cli, save, score_of):
    texts = ["free prize", "lunch", "lunch"] * 70
    run = cli("check", save("text\n" + "\n".join(texts)), "--json")
    expected = {text: score_of(text) for text in set(texts)}
    assert [(it["origin"], it["score"]) for it in run.objects] == [
        (f"in.csv line {line}", expected[text]) for line, text in enumerate(texts, 2)
    ]


def test_a_verdict_is_an_exit_code_on_request(cli, trained, new_uid):
    assert cli("check", SPAM[0]).code == 0
    assert cli("check", SPAM[0]).out.split()[0] == "spam"
    assert cli("check", "--exit-code", HAM[0]).code == 0
    assert cli("check", "--exit-code", HAM[0], SPAM[0]).code == Code.SPAM
    assert cli("check", "--exit-code", stdin="").code == Code.UNSURE
    untrained = cli("check", "--exit-code", SPAM[0], "--user", new_uid())
    assert (untrained.code, "needs both" in untrained.err) == (Code.UNSURE, True)


def test_evidence_adds_up(cli, score_of):
    why = cli("explain", "free prize lunch", "--limit", "2", "--json").json
    assert sum(it["contribution"] for it in why["evidence"]) == pytest.approx(why["score"])
    assert why["score"] == pytest.approx(score_of("free prize lunch"))
    assert "prize" in cli("explain", "free prize lunch", "--all").out


def test_features(cli, spam_filter):
    expected = spam_filter.features(Document("Hi you", {"author": "bob"}))
    run = cli("features", "<b>Hi</b> you", "--html", "--field", "author=bob", "--json")
    assert run.json["features"] == list(map(asdict, expected))


def test_textbook_models(cli, spam_filter, uid):
    spam_filter.learn_many(uid, [("make quick money now", "spam"), ("hi honza how are you", "ham")])
    fisher = cli("score", "quick money", "--model", "fisher", "--json").json["ranking"]
    assert [it["value"] for it in fisher] == pytest.approx([0.886142, 0.235787], abs=1e-6)
    assert "0.28125" in cli("score", "quick,money", "--words", "--model", "weighted").out
    certain = cli("score", "quick cat", "--smoothing", "0", "--skip-unknown")
    assert certain.out.splitlines()[2].split() == ["ham", "0.000000", "-", "0"]
    assert cli("word", "quick", "--smoothing", "0").out == "quick: spam 1.000000, ham 0.000000\n"
    assert cli("score", "hi", "--model", "fisher", "--smoothing", "2").code == Code.BAD_INPUT
