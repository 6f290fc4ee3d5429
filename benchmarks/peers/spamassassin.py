"""SpamAssassin's Bayes on the same server. It is timed inside Perl: the pipe is free."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from sqlalchemy import make_url

from benchmarks import server
from benchmarks.peers.processes import output, started, workspace
from benchmarks.timing import Contender, Message, Step

SCHEMA = Path("/usr/share/doc/spamassassin/sql/bayes_mysql.sql")
PLUGINS = """
loadplugin Mail::SpamAssassin::Plugin::Check
loadplugin Mail::SpamAssassin::Plugin::Bayes
"""
SETTINGS = """
dns_available no
util_rb_tld biz com de info net org ru uk us
bayes_store_module Mail::SpamAssassin::BayesStore::MySQL
bayes_sql_dsn DBI:mysql:database={url.database};host={url.host};port={port}
bayes_sql_username {url.username}
bayes_sql_override_username benchmark
bayes_min_spam_num 1
bayes_min_ham_num 1
bayes_auto_expire 0
body BAYES eval:check_bayes('0.00', '1.00')
"""


def version() -> str:
    script = "print Mail::SpamAssassin::Version()"
    return f"SpamAssassin {output('perl', '-MMail::SpamAssassin', '-e', script)}"


@contextmanager
def contender(server_url: str) -> Iterator[Contender]:
    with server.scratch(server_url, "latin1") as url, workspace() as folder:
        server.query(url, SCHEMA.read_text())
        _configure(folder, url)
        command = ["perl", Path(__file__).with_suffix(".pl"), folder]
        with started(command, stdin=PIPE, stdout=PIPE) as perl:

            def ask(action: str, message: Message) -> tuple[float, float]:
                perl.stdin.write(f"{action} {message.id} {len(message.mail)}\n".encode())
                perl.stdin.write(message.mail)
                perl.stdin.flush()
                if not (reply := perl.stdout.readline()):
                    raise SystemExit("SpamAssassin has stopped.")
                seconds, answer = map(float, reply.split())
                return seconds, answer

            yield Contender(
                Step(lambda messages: [ask(message.label, message) for message in messages]),
                Step(lambda messages: [ask("check", message) for message in messages]),
            )


def _configure(folder: Path, database_url: str) -> None:
    url = make_url(database_url)
    settings = SETTINGS.format(url=url, port=url.port or 3306)
    if url.password:
        settings += "bayes_sql_password " + url.password.replace("#", r"\#")
    (folder / "bayes.cf").write_text(settings)
    (folder / "site").mkdir()
    (folder / "site" / "plugins.pre").write_text(PLUGINS)
