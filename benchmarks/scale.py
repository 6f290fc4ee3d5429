"""What size costs: a check among many users, a million messages learned, and bytes on disk."""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path

import psutil

from benchmarks import command, corpora, report, server, timing
from benchmarks.corpora import Example
from benchmarks.report import at_most
from spamsql import SpamFilter

SMALL_ROWS = 10_000
ROWS_A_STATEMENT = 100_000
POLL_SECONDS = 0.1


def crowd(server_url: str, options: argparse.Namespace) -> None:
    rows = []
    for corpus in options.corpora:
        learning, checking = corpora.split(corpora.load(options.folder, corpus, options.limit))
        with server.database(server_url) as small, server.database(server_url) as large:
            report.progress(f"{corpus}: filling {options.rows:,} rows")
            alone = learn_up_to(small, 1, iter(learning), SMALL_ROWS)
            twins = populate(large, learning, options.users, options.rows)
            timings = check_in_turns(small, large, twins, options.users, checking)
            size = f"{count(large, 'words'):,} rows, {count(large, 'documents'):,} users"
        base = timings.pop("alone")
        rows.append([corpus, f"{alone:,} rows, 1 user", "that user", base.median, base.p99])
        for who, timed in timings.items():
            slower = at_most(timed.median / base.median, 1.3)
            rows.append([corpus, size, who, timed.median, timed.p99, *slower])
    header = ["Corpus", "Database", "Checked for", "Median, ms", "p99", "Slower", "Target", ""]
    report.table("A check in a large database", header, rows)


def populate(url: str, learning: list[Example], users: int, rows: int) -> int:
    """A fifth of the rows go to twins of the small database's user, and the rest to the others.

    Both kinds are copies of a user that really learned. Returns the number of twins.
    """
    twin_rows = learn_up_to(url, 1, iter(learning), SMALL_ROWS)
    twins = max(1, min(rows // 5 // twin_rows, users - 1))
    copy_user(url, 1, range(2, twins + 1))
    each = ceil((rows - twins * twin_rows) / (users - twins))
    spam, ham = ([it for it in learning if it.label == label] for label in ("spam", "ham"))
    by_turns = (example for pair in zip(spam, ham, strict=False) for example in pair)
    learn_up_to(url, twins + 1, by_turns, each)
    copy_user(url, twins + 1, range(twins + 2, users + 1))
    return twins


def learn_up_to(url: str, uid: int, examples: Iterator[Example], rows: int) -> int:
    """Learn two messages at a time until the user has `rows` rows, and return how many it has."""
    with SpamFilter(url) as client:
        for pair in zip(examples, examples, strict=False):
            client.learn_many(uid, pair)
            if count(url, "words", uid) >= rows:
                break
    return count(url, "words", uid)


def copy_user(url: str, source: int, uids: range) -> None:
    together = max(1, ROWS_A_STATEMENT // count(url, "words", source))
    for table in ("documents", "words"):
        columns = ", ".join(row[0] for row in server.query(url, f"SHOW COLUMNS FROM {table}")[1:])
        for some in timing.chunks(uids, together):
            server.query(
                url,
                f"INSERT INTO {table} (uid, {columns}) SELECT copy, {columns}"
                " FROM JSON_TABLE(%s, '$[*]' COLUMNS (copy BIGINT PATH '$')) AS copies"
                f" STRAIGHT_JOIN {table} ON uid = %s",
                (str(list(some)), source),
            )


def check_in_turns(
    small_url: str, large_url: str, twins: int, users: int, checking: list[Example]
) -> dict[str, timing.Timings]:
    draw = random.Random(0).randint
    with SpamFilter(small_url) as small, SpamFilter(large_url) as large:
        same_model = {
            "alone": lambda it: small.check(1, it.document),
            "the same model": lambda it: large.check(1, it.document),
            f"any of {twins:,} such models": lambda it: large.check(draw(1, twins), it.document),
        }
        calls = same_model | {"any user": lambda it: large.check(draw(1, users), it.document)}
        steps = {who: timing.singly(call) for who, call in calls.items()}
        timings = timing.interleave(steps, checking)
    if any(timings[who].answers != timings["alone"].answers for who in same_model):
        raise SystemExit("The same model gave other results in the large database.")
    return timings


def million(server_url: str, options: argparse.Namespace) -> None:
    report.progress(f"learning {options.messages:,} messages")
    with server.database(server_url) as url, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "messages.jsonl")
        source = corpora.rows(options.folder, options.corpora[0])
        corpora.write_spliced(path, source, options.messages)
        seconds, (peak, reached) = timing.timed(watch_learning, url, path)
        rows = count(url, "words")
    totals, tenth = list(reached), options.messages // 10
    first = [total for total in totals if total <= totals[0] + tenth]
    last = [total for total in totals if total >= options.messages - tenth]
    if totals[-1] != options.messages or min(len(first), len(last)) < 2:
        raise SystemExit(f"{totals[-1]:,} messages were learned: too few to tell the pace.")
    start, end = (
        1000 * (reached[part[-1]] - reached[part[0]]) / (part[-1] - part[0])
        for part in (first, last)
    )
    report.table(
        f"`spamsql learn` on {options.messages:,} messages spliced from {options.corpora[0]}",
        ["Figure", "Measured", "Target", ""],
        [
            ["Peak memory of the client", *at_most(peak / 1e6, 200, " MB")],
            ["Milliseconds a message, first tenth", start],
            ["Milliseconds a message, last tenth", end],
            ["The end over the start", *at_most(end / start, 1.5)],
            ["Seconds before the first commit", reached[totals[0]]],
            ["Seconds in all", seconds],
            ["Word rows", rows],
        ],
    )


def watch_learning(url: str, path: Path) -> tuple[int, dict[int, float]]:
    """The command's peak resident bytes, and the second at which each total was first seen."""
    peak, reached, started = 0, {}, time.monotonic()
    with (
        server.connect(url) as connection,
        command.running(url, "learn", path, "--user", 1) as process,
    ):
        cursor, watched, running = connection.cursor(), psutil.Process(process.pid), True
        while running:
            time.sleep(POLL_SECONDS)
            # Sampled, because the kernel's own peak for a child includes its parent's memory.
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, watched.memory_info().rss)
            running = process.poll() is None
            for (total,) in server.call(cursor, "SELECT total FROM documents WHERE total > 0"):
                reached.setdefault(total, time.monotonic() - started)
    return peak, reached


def sizes(server_url: str, options: argparse.Namespace) -> None:
    rows = []
    for corpus in options.corpora:
        report.progress(f"{corpus}: sizes")
        loaded = corpora.load(options.folder, corpus, options.limit)
        examples = [(*example, f"message-{n}") for n, example in enumerate(loaded)]
        with server.database(server_url) as url, SpamFilter(url) as client:
            client.learn_many(1, examples[:100])
            young = count(url, "words")
            client.learn_many(1, examples[100:])
            word, record = bytes_a_row(url, "words"), bytes_a_row(url, "spamsql_learned")
            for labels, words in ((100, young), (len(examples), count(url, "words"))):
                kilobytes = words * word / 1000, (words * word + labels * record) / 1000
                rows.append([corpus, word, record, labels, words, *kilobytes])
    header = ["Corpus", "Bytes a word row", "Bytes a record", "A user's labels", "Word rows"]
    report.table("On disk, with InnoDB's free space", [*header, "kB", "kB with ids"], rows)
    with server.database(server_url) as url, SpamFilter(url) as client:
        client.add_document(1, ["word"], is_spam=True)
        copy_user(url, 1, range(2, options.users + 1))
        print(f"A user's own row adds {bytes_a_row(url, 'documents'):.0f} bytes.\n")


def bytes_a_row(url: str, table: str) -> float:
    server.query(url, f"ANALYZE TABLE {table}")
    [(size,)] = server.query(
        url,
        "SELECT data_length + index_length FROM information_schema.tables"
        " WHERE table_schema = DATABASE() AND table_name = %s",
        (table,),
    )
    return int(size) / count(url, table)


def count(url: str, table: str, uid: int | None = None) -> int:
    whose = "" if uid is None else f" WHERE uid = {uid}"
    return server.query(url, f"SELECT COUNT(*) FROM {table}{whose}")[0][0]


PARTS = {part.__name__: part for part in (crowd, sizes, million)}


def main() -> None:
    parser = server.parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--corpora", nargs="+", default=["sms", "enron1"], metavar="NAME")
    parser.add_argument("--limit", type=int, help="read only this many rows of each corpus")
    parser.add_argument("--rows", type=int, default=5_000_000, help="the crowd's least word rows")
    parser.add_argument("--users", type=int, default=10_000, help="the crowd's users")
    parser.add_argument("--messages", type=int, default=1_000_000, help="for `spamsql learn`")
    server.run_parts(PARTS, parser.parse_args())


if __name__ == "__main__":
    main()
