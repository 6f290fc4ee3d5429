"""Kills a private server while it learns, and checks that it kept what it acknowledged.

    python -m benchmarks.crashes [--kills 20] [--binary /path/to/mysqld]

SIGKILL loses the server's memory but not the system's file cache, so this is no power cut.
"""

import argparse
import itertools
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from sqlalchemy import NullPool, create_engine, text

from spamsql import OutcomeUnknownError, ServerUnreachableError, SpamFilter
from spamsql.local import PrivateServer

SHARED_WORD = "everywhere"


@dataclass
class Writer:
    """One user's stream of numbered documents. Each has three words that no other has."""

    uid: int
    batch_size: int
    has_ids: bool
    acknowledged: set[int] = field(default_factory=set)
    in_doubt: list[set[int]] = field(default_factory=list)
    numbers: "itertools.count[int]" = field(default_factory=itertools.count)

    def learn_until_killed(self, spam_filter: SpamFilter) -> None:
        while True:
            batch = set(itertools.islice(self.numbers, self.batch_size))
            examples = [
                (" ".join(_words(it)), "spam" if it % 2 else "ham", it if self.has_ids else None)
                for it in batch
            ]
            try:
                spam_filter.learn_many(self.uid, examples)
            except OutcomeUnknownError:
                self.in_doubt.append(batch)
                return
            except ServerUnreachableError:
                return
            self.acknowledged |= batch

    def faults(self, url: str) -> list[str]:
        with create_engine(url, poolclass=NullPool).connect() as connection:

            def rows(columns: str, table: str) -> list[tuple[bytes, ...]]:
                query = text(f"SELECT {columns} FROM {table} WHERE uid = :uid")
                return [tuple(row) for row in connection.execute(query, {"uid": self.uid})]

            # Derived features start with a capital.
            words = rows("word, spam + ham", "words")
            counts = {word.decode(): count for word, count in words if not word[:1].isupper()}
            totals = rows("total, spam, vocabulary", "documents")
            recorded = {int(doc_id) for (doc_id,) in rows("doc_id", "spamsql_learned")}

        kept = [batch for batch in self.in_doubt if _words(min(batch))[0] in counts]
        expected = self.acknowledged.union(*kept)
        checks = {
            "word counts": counts == Counter(word for it in expected for word in _words(it)),
            "totals": totals == [(len(expected), sum(it % 2 for it in expected), len(counts))],
            "records": recorded == (expected if self.has_ids else set()),
        }
        return [f"user {self.uid}: wrong {name}" for name, holds in checks.items() if not holds]


def _words(number: int) -> list[str]:
    letters = "".join(chr(ord("a") + int(digit)) for digit in str(number))
    return [f"alpha{letters}", SHARED_WORD, f"middle{letters}", f"zulu{letters}"]


def crash(server: PrivateServer, kills: int) -> tuple[list[Writer], list[str]]:
    """The writers with what they were told, and every fault found after a restart."""
    writers = [Writer(1, 1, True), Writer(2, 1, False), Writer(3, 10, True), Writer(4, 10, False)]
    chance, faults = random.Random(0), []
    with SpamFilter(server.start(), timeout=120) as spam_filter, ThreadPoolExecutor() as threads:
        try:
            spam_filter.migrate()
            for _ in range(kills):
                before = [len(writer.acknowledged) for writer in writers]
                runs = [threads.submit(it.learn_until_killed, spam_filter) for it in writers]
                for writer, count, run in zip(writers, before, runs, strict=True):
                    while len(writer.acknowledged) == count and not run.done():
                        time.sleep(0.01)
                time.sleep(chance.uniform(0, 0.3))
                server.kill()
                for run in runs:
                    run.result()
                server.start()
                faults += [fault for writer in writers for fault in writer.faults(server.url)]
        finally:
            server.kill()
    return writers, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--binary", help="a mysqld or mariadbd; by default the first on PATH")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="spamsql-crashes-") as folder:
        server = PrivateServer(folder, options.binary)
        writers, faults = crash(server, options.kills)
        print(
            f"{server.status().server}, killed {options.kills} times:",
            f"{sum(len(it.acknowledged) for it in writers)} documents acknowledged,",
            f"{sum(len(it.in_doubt) for it in writers)} calls cut short, {len(faults)} faults",
        )
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
