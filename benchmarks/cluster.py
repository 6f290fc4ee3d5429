"""Three local Group Replication nodes: kill the primary under load, and meet the size limit.

    python -m benchmarks.cluster [--binary MYSQLD] [--batch 1000]

It exits with an error unless every claim of docs/production.md about the cluster holds.
"""

import argparse
import json
import random
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count, pairwise
from pathlib import Path
from string import ascii_lowercase
from threading import Event

from sqlalchemy import Engine, create_engine

from benchmarks.server import free_port, query, version
from spamsql import SpamFilter, errors
from spamsql.connection.failures import translate
from spamsql.local import PrivateServer
from spamsql.local.fetch import fetch

DATABASE = "cluster"
USERS = range(1, 5)
DOCUMENTS_A_PHASE = 200
PATIENCE_SECONDS = 300
# The real limit is 150 MB. A lower one is met in the same way, by smaller users.
LOW_LIMIT_BYTES = 1_000_000

# The driver tries hosts until one takes this statement. A mode that does not exist fails it.
ONLY_PRIMARY = "SET sql_mode = IF(@@read_only, 'not the primary', @@sql_mode)"
ONLY_REPLICA = "SET sql_mode = IF(@@read_only, @@sql_mode, 'not a replica')"


class Node:
    def __init__(self, folder: Path, binary: Path, group: str, own: str, seeds: list[str]) -> None:
        self.port = free_port()
        self.root = f"mysql://root@127.0.0.1:{self.port}"
        self.url = f"{self.root}/{DATABASE}"
        settings = {
            "skip_networking": 0,
            "bind_address": "127.0.0.1",
            "report_host": "127.0.0.1",
            "port": self.port,
            "server_id": self.port,
            "gtid_mode": "ON",
            "enforce_gtid_consistency": "ON",
            "plugin_load_add": "group_replication.so",
            "group_replication_group_name": group,
            "group_replication_local_address": own,
            "group_replication_group_seeds": ",".join(seeds),
            "group_replication_ip_allowlist": "127.0.0.1",
            "group_replication_start_on_boot": "OFF",
            "group_replication_consistency": "BEFORE_ON_PRIMARY_FAILOVER",
            "group_replication_exit_state_action": "OFFLINE_MODE",
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        self.server = PrivateServer(folder, binary, options)

    def value(self, sql: str) -> object:
        return query(self.root, sql)[0][0]

    def join(self) -> None:
        query(self.root, "START GROUP_REPLICATION USER = 'root'")
        state = (
            "SELECT member_state FROM performance_schema.replication_group_members"
            " WHERE member_id = @@server_uuid"
        )
        wait_until(lambda: self.value(state) == "ONLINE", "a node to join")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="a mysqld 8.4; by default a fetched one")
    parser.add_argument("--batch", type=int, default=1000, help="messages in the largest batch")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory(prefix="spamsql-cluster-") as folder,
        cluster(Path(folder), options.binary or fetch() / "mysqld") as nodes,
    ):
        print(f"Three nodes of {version(nodes[0].root)} are online.", flush=True)
        query(nodes[0].root, f"CREATE DATABASE {DATABASE}")
        learner = SpamFilter(failover_engine(nodes, ONLY_PRIMARY))
        learner.migrate()
        catch_up(nodes)
        survive_failover(nodes, learner, SpamFilter(failover_engine(nodes, ONLY_REPLICA)))
        meet_a_low_limit(nodes, learner, Path(folder))
        send_the_largest_batch(nodes, learner, options.batch)


@contextmanager
def cluster(folder: Path, binary: Path) -> Iterator[list[Node]]:
    group, seeds = str(uuid.uuid4()), [f"127.0.0.1:{free_port()}" for _ in range(3)]
    nodes = [Node(folder / str(n), binary, group, own, seeds) for n, own in enumerate(seeds)]
    with ExitStack() as stack:
        for node in nodes:
            stack.callback(node.server.kill)  # Their data is thrown away.
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda node: node.server.start(), nodes))
        for node in nodes:
            # What a node did before joining would count as a history that the group lacks.
            query(node.root, "RESET BINARY LOGS AND GTIDS")
            query(node.root, f"SET GLOBAL group_replication_bootstrap_group = {node is nodes[0]}")
            node.join()
            query(node.root, "SET GLOBAL group_replication_bootstrap_group = OFF")
        yield nodes


def failover_engine(nodes: Sequence[Node], role: str) -> Engine:
    return create_engine(
        f"mysql+mysqlconnector://root@/{DATABASE}",
        connect_args={
            "failover": [{"host": "127.0.0.1", "port": node.port} for node in nodes],
            "init_command": role,
            "autocommit": True,
            "connection_timeout": 5,
            "read_timeout": PATIENCE_SECONDS,
        },
    )


def survive_failover(nodes: list[Node], learner: SpamFilter, checker: SpamFilter) -> None:
    acknowledged: list[tuple[float, int, str]] = []
    failures: list[str] = []
    checks: list[float] = []
    stop = Event()

    def learn(uid: int) -> None:
        for number in count():
            doc_id = f"{uid}-{number}"
            while True:
                try:
                    learner.learn(uid, *example(doc_id), doc_id)
                    break
                except errors.SpamSQLError as error:  # With its id, a document is safe to repeat.
                    failures.append(f"learn: {type(error).__name__} {error.code}")
                    if stop.wait(0.2):
                        return
            acknowledged.append((time.monotonic(), uid, doc_id))
            if stop.is_set():
                return

    def check() -> None:
        while not stop.wait(0.01):
            try:
                checker.check(random.choice(USERS), example("probe")[0])
                checks.append(time.monotonic())
            except errors.SpamSQLError as error:
                failures.append(f"check: {type(error).__name__} {error.code}")

    def learn_a_phase() -> None:
        goal = len(acknowledged) + DOCUMENTS_A_PHASE
        wait_until(lambda: len(acknowledged) >= goal, "documents to be learned")

    with ThreadPoolExecutor(len(USERS) + 1) as threads:
        workers = [threads.submit(check), *(threads.submit(learn, uid) for uid in USERS)]
        try:
            learn_a_phase()
            victim = primary(nodes)
            checks_run = (
                "SELECT COUNT(*) FROM performance_schema.events_statements_summary_by_program"
            )
            checks_run += " WHERE object_name = 'checkmessage' AND count_star > 0"
            require(not victim.value(checks_run), "a check went to the primary")
            victim.server.kill()
            learn_a_phase()
        finally:
            stop.set()
        for worker in workers:
            worker.result()

    victim.server.start()
    victim.join()
    catch_up(nodes)
    require(primary(nodes) is not victim, "the primary did not change")

    probes, scores = [example(f"probe {n}")[0] for n in range(50)], []
    for node in nodes:
        records = query(node.url, "SELECT uid, CAST(doc_id AS CHAR) FROM spamsql_learned")
        require(set(records) == {each[1:] for each in acknowledged}, "documents differ")
        with SpamFilter(node.url, timeout=PATIENCE_SECONDS) as direct:
            total = sum(direct.stats(uid).total for uid in USERS)
            require(total == len(acknowledged), "a document was counted twice, or not at all")
            require(all(it.level != "error" for it in direct.doctor()), "doctor found an error")
            scores.append([list(direct.check_many(uid, probes)) for uid in USERS])
    require(scores[0] == scores[1] == scores[2], "the nodes' scores differ")

    print(
        f"The primary was killed and has rejoined. All {len(acknowledged)} acknowledged documents"
        f" are on every node once, and {len(USERS) * len(probes)} scores are equal on all three.\n"
        f"Longest pause: learning {longest_pause([each[0] for each in acknowledged]):.1f} s,"
        f" checking {longest_pause(checks):.1f} s. Errors: {dict(Counter(failures))}",
        flush=True,
    )


def meet_a_low_limit(nodes: list[Node], learner: SpamFilter, folder: Path) -> None:
    node, export = primary(nodes), folder / "large.jsonl"
    for user in ("large", "pruned"):
        learner.add_document(user, [f"word{n}" for n in range(30_000)], is_spam=True)
    learner.export_users(export, "large")
    query(node.root, f"SET GLOBAL group_replication_transaction_size_limit = {LOW_LIMIT_BYTES}")

    print(f"With a limit of {LOW_LIMIT_BYTES:,} bytes and users of 30,000 rows:")
    attempt(node, "batch", lambda: learner.learn_many("batch", long_examples(30)))
    attempt(node, "merge", lambda: learner.merge_user("large", "merged"))
    attempt(node, "import", lambda: learner.import_users(export, uid="imported"))
    require(attempt(node, "prune", lambda: learner.prune("pruned", max_rows=0)), "prune failed")
    require(attempt(node, "delete_user", lambda: learner.delete_user("large")), "no erasing")
    query(node.root, "SET GLOBAL group_replication_transaction_size_limit = DEFAULT")


def send_the_largest_batch(nodes: list[Node], learner: SpamFilter, size: int) -> None:
    node = primary(nodes)
    items = [
        {"text": text, "label": label, "doc_id": id} for text, label, id in long_examples(size)
    ]
    batch = json.dumps(items)

    def logged() -> int:
        return sum(row[1] for row in query(node.root, "SHOW BINARY LOGS"))

    before = logged()
    print(f"With the default limit, {size} messages of new words, {len(batch):,} bytes:")
    attempt(node, "LearnBatch", lambda: query(node.url, "CALL LearnBatch('big', %s)", [batch]))
    print(f"  It logged {logged() - before:,} bytes.")


def attempt(node: Node, name: str, call: Callable[[], object]) -> bool:
    """True if the call went through. Else it must have been refused clearly, and untouched."""
    checksums = "CHECKSUM TABLE documents, words, spamsql_learned"
    before = query(node.url, checksums)
    try:
        call()
    except Exception as cause:
        error = translate(cause)
        print(f"  {name}: {type(error).__name__}: {error}", flush=True)
        require(query(node.url, checksums) == before, f"{name} was refused, but left a trace")
        require(isinstance(error, errors.LimitError), f"{name} was not refused for its size")
        return False
    print(f"  {name}: done", flush=True)
    return True


def example(doc_id: str) -> tuple[str, str]:
    dice = random.Random(doc_id)
    label = dice.choice(["spam", "ham"])
    return " ".join(dice.choices([*ascii_lowercase, label, label], k=12)), label


def long_examples(size: int) -> list[tuple[str, str, str]]:
    """Short words that seldom repeat make the most rows. A thousand fill the 8 MB allowed."""
    dice = random.Random(size)

    def text() -> str:
        return " ".join("".join(dice.choices(ascii_lowercase, k=5)) for _ in range(1320))

    return [(text(), "spam", str(number)) for number in range(size)]


def primary(nodes: Sequence[Node]) -> Node:
    [node] = [node for node in nodes if not node.value("SELECT @@read_only")]
    return node


def catch_up(nodes: Sequence[Node]) -> None:
    done = primary(nodes).value("SELECT @@GLOBAL.gtid_executed")
    for node in nodes:
        late = node.value(f"SELECT WAIT_FOR_EXECUTED_GTID_SET('{done}', {PATIENCE_SECONDS})")
        require(not late, "a node did not catch up")


def longest_pause(moments: list[float]) -> float:
    return max(later - earlier for earlier, later in pairwise(sorted(moments)))


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        require(time.monotonic() < deadline, f"waited in vain for {what}")
        time.sleep(0.1)


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"Failed: {otherwise}.")


if __name__ == "__main__":
    main()
