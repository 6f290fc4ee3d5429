"""A logical backup, restored anywhere, is the same filter."""

import subprocess
from pathlib import Path

import pytest
from sqlalchemy import make_url

from spamsql import SpamFilter
from tests.support.mysql_client import _option_file, program

TEXTS = ["ＦＲＥＥ phоne 💰", "𝐟𝐫𝐞𝐞 call 0800", "всё хорошо", "快来领取红包", "see you " * 2000]


def mysqldump(url, settings):
    url = make_url(url)
    settings.write_text(_option_file(url._replace(database=None)))
    options = ["--single-transaction", "--routines", "--hex-blob", "--no-tablespaces"]
    options += ["--loose-column-statistics=0", "--loose-set-gtid-purged=OFF"]  # For any server.
    command = [Path(program()).with_name("mysqldump"), f"--defaults-file={settings}", *options]
    return subprocess.check_output([*command, url.database], encoding="utf-8", timeout=300)


def answers(spam_filter):
    return [
        *(spam_filter.check("ann", text).score for text in TEXTS),
        *(ranked.probability for ranked in spam_filter.classify(7, "the report")),
        spam_filter.check_document(8, ["nul\0", "back\\slash", "pills"]).spam,
    ]


def same(scores):
    """The server may add the same numbers up in another order."""
    return pytest.approx(scores, rel=1e-12)


def test_a_restored_dump_gives_the_same_scores(
    spam_filter, database_url, trained, make_database, mysql_client, tmp_path
):
    dump = mysqldump(database_url, tmp_path / "client.cnf")
    copy = make_database(charset="latin1")
    mysql_client(copy, dump)

    with SpamFilter(copy) as restored:
        assert answers(restored) == same(answers(spam_filter))
        assert [*map(restored.features, TEXTS)] == [*map(spam_filter.features, TEXTS)]
        assert [finding for finding in restored.doctor() if finding.level == "error"] == []
        for each in (restored, spam_filter):
            assert each.forget("ann", "a")
            each.learn("ann", "one more phone", "ham")
        assert answers(restored) == same(answers(spam_filter))
