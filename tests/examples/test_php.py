import json
import os
import subprocess

import pytest
from sqlalchemy import make_url

from tests.support.installation import ROOT

pytestmark = pytest.mark.php


def php(url, text, *arguments):
    url = make_url(url)
    socket = url.query.get("unix_socket")
    place = f"unix_socket={socket}" if socket else f"host={url.host};port={url.port or 3306}"
    account = {"DB_USER": url.username, "DB_PASSWORD": url.password or ""}
    return subprocess.run(
        ["php", ROOT / "examples/spam_filter.php", *map(str, arguments)],
        env=os.environ | account | {"DB_DSN": f"mysql:{place};dbname={url.database}"},
        input=text,
        capture_output=True,
        encoding="utf-8",
    )


def test_php_learns_and_scores_as_python_does(database_url, spam_filter, new_uid, lessons):
    by_php, by_python = new_uid(), new_uid()
    for number, (text, label) in enumerate(lessons[:6]):
        assert php(database_url, text, by_php, label, number).returncode == 0
        spam_filter.learn(by_python, text, label, number)
    text = "It's FREE \\ 💰 купить"
    expected = spam_filter.check(by_python, text)
    assert expected.score > 0
    row = json.loads(php(database_url, text, by_php).stdout)
    assert (row["verdict"], row["score"]) == (expected.verdict, expected.score)


def test_php_reports_a_refusal(database_url, uid):
    done = php(database_url, "text", uid, "spma")
    assert (done.returncode, "spma" in done.stderr) == (1, True)
