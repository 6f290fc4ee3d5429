import random
import signal
from pathlib import Path

import pytest

from spamsql.cli.exits import Code
from tests.support.waiting import wait_for

WORDS = {
    "spam": ["win", "free", "cash", "prize", "click", "bonus", "claim", "cheap"],
    "ham": ["lunch", "notes", "train", "home", "report", "dinner", "keys", "kids"],
    "$x^$": ["goal", "match", "team", "score", "coach", "league", "ball", "cup"],
}
EVERYTHING = "CHECKSUM TABLE documents, words, spamsql_links, spamsql_learned, spamsql_categories"


def sorted_by_label(size, labels=("spam", "ham")):
    chance = random.Random(1)
    rows = []
    for label in labels:
        texts = {}
        while len(texts) < size:
            texts[" ".join(chance.sample(WORDS[label], 5))] = None
        rows += [f"{text},{label}\n" for text in texts]
    return "text,label\n" + "".join(rows)


def test_a_sorted_file_with_one_wrong_label(cli, save, sql, trained):
    before = sql.query(EVERYTHING)
    name = save(sorted_by_label(39) + "win free cash prize click bonus,ham\n")
    report = cli("evaluate", name, "--in-order", "--plot", "out.png", "--json").json
    assert report["learned"] + report["checked"] == 79
    assert report["spam_caught"]["rate"] > 0.8
    assert report["ham_flagged"]["count"] == 1
    assert [it["origin"] for it in report["worst_mistakes"]] == ["in.csv line 80"]
    assert "too small for a budget of 1%: that takes 299" in report["warnings"][0]
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert sql.query(EVERYTHING) == before


def test_the_advice_is_a_command_that_works(cli, save, uid):
    out = cli("evaluate", save(sorted_by_label(20)), "--budget", "30%").out
    advice = out.partition("To set it: spamsql ")[2].splitlines()[0].split()
    assert advice[1:3] == ["--user", str(uid)]
    assert cli(*advice, "--json").json["spam_threshold"] == float(advice[4])


def test_the_default_shared_model_plays_no_part(cli, save, spam_filter, trained, uid):
    name = save(sorted_by_label(6))
    alone = cli("evaluate", name, "--json").json
    spam_filter.set_default_shared_model(uid)
    try:
        assert cli("evaluate", name, "--json").json == alone
    finally:
        spam_filter.set_default_shared_model(None)


def test_categories(cli, save):
    name = save(sorted_by_label(10, WORDS))
    report = cli("evaluate", name, "--categories", "--plot", "out.svg", "--json").json
    assert report["confusion"] == {label: {label: 5} for label in WORDS}
    assert "<svg" in Path("out.svg").read_text()
    assert "15 of 15" in cli("evaluate", name, "--categories").out


@pytest.mark.parametrize(
    "option", ["--budget=1", "--budget=nan", "--holdout=0%", "--plot=a.txt", "--plot=no/a.png"]
)
def test_bad_options_are_refused_at_once(bare, option):
    run = bare("evaluate", "missing.csv", option)
    assert (run.code, option.split("=")[0] in run.err) == (Code.USAGE, True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing(spawn, save, database_url, sql, number):
    before = sql.query(EVERYTHING)
    with spawn("evaluate", save(sorted_by_label(3000)), "--url", database_url) as process:
        wait_for(lambda: sql.query("SELECT 1 FROM documents WHERE name LIKE 'spamsql-scratch%%'"))
        process.send_signal(number)
        _, err = process.communicate(timeout=120)
    assert (process.returncode, "Traceback" in err) == (128 + number, False)
    assert sql.query(EVERYTHING) == before
