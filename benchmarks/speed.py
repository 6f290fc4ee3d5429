"""Learning and checking beside the peers, in one interleaved run."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from benchmarks import corpora, report, server, timing
from benchmarks.peers import bogofilter, rspamd, scikit, spamassassin
from benchmarks.timing import Contender, Message, Timings, in_batches, singly
from spamsql import SpamFilter

PEERS = {
    "spamassassin": spamassassin,
    "rspamd": rspamd,
    "bogofilter": bogofilter,
    "scikit-learn": scikit,
}
# Guessing gives 50. A filter that comes near it has not been trained, and its times mean nothing.
WORST_ERROR = 35

SINGLE, BULK, RAW = "spamsql", "spamsql, bulk", "spamsql, raw cursor"
NARROW = "spamsql, bulk, one connection"
WORDS, RAW_WORDS = "spamsql, 15 words", "spamsql, 15 words, raw cursor"
EMPTY, RAW_EMPTY = "empty CALL", "empty CALL, raw cursor"

# A contender's name, and the server that it uses, if any.
Key = tuple[str, str | None]
Run = dict[str, dict[Key, Timings]]


class Comparison(NamedTuple):
    title: str
    action: str
    ours: str
    theirs: str
    target: float | None = None


SPEED_UPS = [
    Comparison("`check`", "check", SINGLE, "SpamAssassin", 3),
    Comparison("`check`", "check", SINGLE, "rspamd", 1),
    Comparison("`check`, further goal", "check", SINGLE, "rspamd", 2),
    Comparison("`check_many`", "check", BULK, "rspamd", 3),
    Comparison("`check_many`, one connection", "check", NARROW, "rspamd", 3),
    Comparison("`learn`", "learn", SINGLE, "SpamAssassin", 2.5),
    Comparison("`learn_many`", "learn", BULK, "SpamAssassin", 8),
    Comparison("`learn_many`", "learn", BULK, "rspamd", 2),
    Comparison("`learn`", "learn", SINGLE, "rspamd"),
    Comparison("`check`", "check", SINGLE, "bogofilter, a process a message"),
    Comparison("`check_many`", "check", BULK, "bogofilter, bulk"),
    Comparison("`learn_many`", "learn", BULK, "bogofilter, bulk"),
    Comparison("`check`", "check", SINGLE, "scikit-learn NB"),
    Comparison("`check`", "check", SINGLE, "scikit-learn SVM"),
]
COSTS = [
    Comparison("`check_document`", "check", WORDS, EMPTY, 3),
    Comparison("`CALL CheckDocument`", "check", RAW_WORDS, RAW_EMPTY, 3),
    Comparison("`check`", "check", SINGLE, RAW, 1.2),
    Comparison("`learn`", "learn", SINGLE, RAW, 1.2),
    Comparison("`check_document`", "check", WORDS, RAW_WORDS, 1.2),
]


def bulk(client: SpamFilter, uid: int) -> Contender:
    return Contender(
        in_batches(lambda ms: client.learn_many(uid, [(m.text, m.label, m.id) for m in ms])),
        in_batches(lambda ms: [r.score for r in client.check_many(uid, [m.text for m in ms])]),
    )


@contextmanager
def ours(server_url: str) -> Iterator[dict[str, Contender]]:
    """Each contender is a user of its own, so none finds rows that another has just warmed."""
    with (
        server.database(server_url) as url,
        SpamFilter(url) as client,
        SpamFilter(url, pool_size=1) as narrow_client,
        server.connect(url) as connection,
    ):
        cursor = connection.cursor()
        server.call(cursor, "CREATE PROCEDURE DoNothing() BEGIN END")
        client.stats(1)  # Connects.

        def call(sql: str, *arguments: object) -> list[tuple]:
            return server.call(cursor, f"CALL {sql}", arguments)

        def check_words(message: Message) -> float:
            scores = client.check_document(4, message.words)
            return scores.spam - scores.ham

        def check_words_raw(message: Message) -> float:
            [(spam, ham)] = call("CheckDocument(5, %s)", ",".join(message.words))
            return spam - ham

        yield {
            SINGLE: Contender(
                singly(lambda m: client.learn(1, m.text, m.label, m.id)),
                singly(lambda m: client.check(1, m.text).score),
            ),
            BULK: bulk(client, 2),
            NARROW: bulk(narrow_client, 6),
            RAW: Contender(
                singly(lambda m: call("LearnMessage(3, %s, %s, NULL, %s)", m.id, m.text, m.label)),
                singly(lambda m: call("CheckMessage(3, %s, NULL)", m.text)[0][2]),
            ),
            WORDS: Contender(
                singly(lambda m: client.add_document(4, m.words, m.label == "spam")),
                singly(check_words),
            ),
            RAW_WORDS: Contender(
                singly(
                    lambda m: call("AddDocument(5, %s, %s)", ",".join(m.words), m.label == "spam")
                ),
                singly(check_words_raw),
            ),
            EMPTY: Contender(
                None, singly(lambda _: client._database.call("DoNothing", repeatable=True))
            ),
            RAW_EMPTY: Contender(None, singly(lambda _: call("DoNothing()"))),
        }


@contextmanager
def everybody(
    servers: dict[str, str], peers: Sequence[str], learning: Sequence[Message]
) -> Iterator[dict[Key, Contender]]:
    contenders = {}

    def add(named: dict[str, Contender], place: str | None = None) -> None:
        contenders.update({(name, place): contender for name, contender in named.items()})

    with ExitStack() as stack:
        for place, url in servers.items():
            add(stack.enter_context(ours(url)), place)
            if "spamassassin" in peers:
                add({"SpamAssassin": stack.enter_context(spamassassin.contender(url))}, place)
        if "rspamd" in peers:
            add({"rspamd": stack.enter_context(rspamd.contender())})
        if "bogofilter" in peers:
            add(stack.enter_context(bogofilter.contenders()))
        if "scikit-learn" in peers:
            add(scikit.contenders(learning))
        yield contenders


def measure(corpus: str, servers: dict[str, str], options: argparse.Namespace) -> None:
    learning, checking = corpora.split(timing.load(options.folder, corpus, options.limit))
    report.progress(f"{corpus}: starting the peers")
    with everybody(servers, options.peers, learning) as contenders:
        report.progress(f"{corpus}: learning {len(learning):,}, then checking {len(checking):,}")
        learners = {key: each.learn for key, each in contenders.items() if each.learn}
        checkers = {key: each.check for key, each in contenders.items()}
        run = {
            "learn": timing.interleave(learners, learning),
            "check": timing.interleave(checkers, checking),
        }
    times(corpus, run, [message.label for message in checking])
    ratios(f"{corpus}: how many times as fast", SPEED_UPS, run, list(servers), faster=True)
    ratios(f"{corpus}: how many times as long", COSTS, run, list(servers), faster=False)


def times(corpus: str, run: Run, labels: Sequence[str]) -> None:
    rows = []
    for (name, place), checks in run["check"].items():
        error = None if name in (EMPTY, RAW_EMPTY) else corpora.error(labels, checks.answers)
        if error and error > WORST_ERROR:
            raise SystemExit(f"{name} does not tell spam from ham: its error is {error:.0f}%.")
        learns = run["learn"].get((name, place))
        learning = (learns.median, learns.p99) if learns else (None, None)
        rows.append([name, place, checks.median, checks.p99, *learning, error])
    header = ["Filter", "Server", "Check", "p99", "Learn", "p99", "Error, %"]
    report.table(f"{corpus}: median milliseconds a message", header, rows)


def ratios(
    title: str, comparisons: Sequence[Comparison], run: Run, places: Sequence[str], *, faster: bool
) -> None:
    """The first server is held to the targets, and the others stand beside it."""
    rows, judge = [], report.at_least if faster else report.at_most
    for comparison in comparisons:
        if not any(name == comparison.theirs for name, _ in run[comparison.action]):
            continue
        median, p99, *beside = (
            1 / ratio if faster else ratio
            for place in places
            for ratio in time_ratios(comparison, run[comparison.action], place)
        )
        judged = judge(median, comparison.target) if comparison.target else (median, None, None)
        rows.append([comparison.title, comparison.theirs, *judged, p99, *beside])
    others = [cell for place in places[1:] for cell in (f"{place}, median", "p99")]
    if rows:
        header = ["Call", "Against", f"{places[0]}, median", "Target", "", "p99", *others]
        report.table(title, header, rows)


def time_ratios(
    comparison: Comparison, timings: dict[Key, Timings], place: str
) -> tuple[float, float]:
    mine = timings[comparison.ours, place]
    theirs = timings.get((comparison.theirs, place)) or timings[comparison.theirs, None]
    if mine.batched:
        mine, theirs = mine.by_batch(), theirs.by_batch()
    return mine.median / theirs.median, mine.p99 / theirs.p99


def main() -> None:
    parser = server.parser(__doc__, several=True)
    parser.add_argument("--corpora", nargs="+", default=["sms", "enron1"], metavar="NAME")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--limit", type=int, help="read only this many rows of each corpus")
    options = parser.parse_args()

    versions = [PEERS[peer].version() for peer in options.peers]
    with ExitStack() as stack:
        urls = options.url or [
            stack.enter_context(server.running(None, kind)) for kind in options.server
        ]
        for corpus in options.corpora:
            measure(corpus, {server.version(url): url for url in urls}, options)
        report.setting(*map(server.describe, urls), *versions)


if __name__ == "__main__":
    main()
