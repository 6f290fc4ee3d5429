"""Every other call through SQL, the client, async and the command, at two sizes."""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks import command, corpora, report, server, timing
from spamsql import AsyncSpamFilter, Document, SpamFilter

WAYS = SQL, CLIENT, ASYNC, COMMAND = "SQL", "Client", "Async", "Command"
# A size's name, and how many times the usual are the message's length and the user's training.
SIZES = {"usual": (1, 1), "10× the text": (10, 1), "10× the training": (1, 10)}
CORPORA = {"sms": "sms", "linked": "sms", "news": "agnews", "mail": "spamassassin"}


class Operation(NamedTuple):
    """One job, said in each way that offers it. Each function takes the case to work on."""

    title: str
    sql: Callable[[Any], list[tuple]] | None  # Routines, each followed by its arguments.
    method: Callable[[Any, Any], Any] | None  # Takes either client first.
    command: Callable[[Any], list[object]]
    user: str = "sms"


@dataclass
class Case:
    """One message. `raw` and `file` are for whole e-mails, which SQL callers open themselves."""

    uid: int
    id: str
    label: str
    text: str
    fields: str | None = None
    raw: bytes = b""
    file: Path | None = None


@dataclass
class Job:
    """A file of messages, the user that it trains, and a trained user to merge that one into."""

    uid: int
    other: int
    file: Path
    export: Path
    examples: list[tuple[str, str, str]]

    def batches(self, routine: str) -> list[tuple]:
        items = [dict(zip(("text", "label", "doc_id"), it, strict=True)) for it in self.examples]
        return [(routine, self.uid, json.dumps(it)) for it in timing.chunks(items, timing.BATCH)]


def on_text(title: str, routine: str, name: str, user: str = "sms") -> Operation:
    return Operation(
        title,
        lambda it: [(routine, it.uid, it.text)],
        lambda client, it: getattr(client, name)(it.uid, it.text),
        lambda it: [name, f"--text={it.text}"],
        user,
    )


def textbook(model: str) -> Operation:
    return Operation(
        f"`score_text`, {model}",
        lambda it: [("ScoreText", it.uid, it.text, model, None)],
        lambda client, it: client.score_text(it.uid, it.text, model),
        lambda it: ["score", f"--text={it.text}", "--model", model],
    )


READS = [
    on_text("`check`", "CheckText", "check"),
    on_text("`check`, on a shared model", "CheckText", "check", "linked"),
    Operation(
        "`check`, a whole e-mail",
        lambda it: [("CheckMessage", it.uid, it.text, it.fields)],
        lambda client, it: client.check(it.uid, Document.from_email(it.raw)),
        lambda it: ["check", it.file],
        "mail",
    ),
    on_text("`explain`", "ExplainText", "explain"),
    on_text("`classify`", "ClassifyText", "classify", "news"),
    *map(textbook, ("multinomial", "bernoulli", "weighted", "fisher")),
]
LEARN = Operation(
    "`learn`",
    lambda it: [("LearnText", it.uid, it.id, it.text, it.label)],
    lambda client, it: client.learn(it.uid, it.text, it.label, it.id),
    lambda it: ["learn", f"--text={it.text}", "--label", it.label, "--id", it.id],
)
LEARNS = [
    LEARN,
    LEARN._replace(title="`learn`, on a shared model", user="linked"),
    LEARN._replace(title="`learn`, a category", user="news"),
    Operation(
        "`learn`, a whole e-mail",
        lambda it: [("LearnMessage", it.uid, it.id, it.text, it.fields, it.label)],
        lambda client, it: client.learn(it.uid, Document.from_email(it.raw), it.label, it.id),
        lambda it: ["learn", it.file, "--label", it.label, "--id", it.id],
        "mail",
    ),
]
FORGET = Operation(
    "`forget`",
    lambda it: [("ForgetDocument", it.uid, it.id)],
    lambda client, it: client.forget(it.uid, it.id),
    lambda it: ["forget", it.id],
)
# In this order, each finds what it needs.
JOBS = [
    Operation(
        "`learn_many`",
        lambda it: it.batches("LearnBatch"),
        lambda client, it: client.learn_many(it.uid, it.examples),
        lambda it: ["learn", it.file],
    ),
    Operation(
        "`check_many`",
        lambda it: it.batches("CheckBatch"),
        lambda client, it: client.check_many(it.uid, [example[0] for example in it.examples]),
        lambda it: ["check", it.file],
    ),
    Operation(
        "merge",
        lambda it: [("MergeUser", it.uid, it.other)],
        lambda client, it: client.merge_user(it.uid, it.other),
        lambda it: ["merge", it.uid, "--user", it.other],
    ),
    Operation(
        "export",
        None,
        lambda client, it: client.export_users(it.export, it.uid),
        lambda it: ["export", it.export],
    ),
    Operation(
        "delete",
        lambda it: [("DeleteUser", it.uid)],
        lambda client, it: client.delete_user(it.uid),
        lambda it: ["delete-user", "--yes"],
    ),
    Operation(
        "import",
        None,
        lambda client, it: client.import_users(it.export),
        lambda it: ["import", it.export],
    ),
    Operation("evaluate", None, None, lambda it: ["evaluate", it.file]),
]


@dataclass
class Caller:
    """Does an operation on one database in any of the ways, and says how long it took."""

    url: str
    cursor: Any
    client: SpamFilter
    async_client: AsyncSpamFilter
    runner: asyncio.Runner

    def time(self, operation: Operation, way: str, case: Case | Job) -> tuple[float, Any]:
        if way == SQL:
            return timing.timed(self._sql, operation.sql(case))
        if way == CLIENT:
            return timing.timed(self._client, operation, case)
        if way == ASYNC:
            return self.runner.run(self._async(operation, case))
        name, *arguments = operation.command(case)
        return timing.timed(command.run, self.url, name, "--user", case.uid, *arguments)

    def _sql(self, calls: list[tuple]) -> None:
        for routine, *arguments in calls:
            places = ", ".join(["%s"] * len(arguments))
            server.call(self.cursor, f"CALL {routine}({places})", arguments)

    def _client(self, operation: Operation, case: Case | Job) -> Any:
        answer = operation.method(self.client, case)
        return list(answer) if isinstance(answer, Iterator) else answer

    async def _async(self, operation: Operation, case: Case | Job) -> tuple[float, Any]:
        started = perf_counter()
        call = operation.method(self.async_client, case)
        answer = [it async for it in call] if isinstance(call, AsyncIterator) else await call
        return perf_counter() - started, answer


@contextmanager
def calling(server_url: str) -> Iterator[tuple[Caller, Path]]:
    with (
        server.database(server_url) as url,
        server.connect(url) as connection,
        SpamFilter(url, timeout=600) as client,
        asyncio.Runner() as runner,
        tempfile.TemporaryDirectory() as folder,
    ):
        async_client = AsyncSpamFilter(url, timeout=600)
        yield Caller(url, connection.cursor(), client, async_client, runner), Path(folder)
        runner.run(async_client.close())


def messages(server_url: str, options: argparse.Namespace) -> None:
    rows = []
    with calling(server_url) as (caller, folder):
        cases = {}
        for user, corpus in CORPORA.items():
            report.progress(f"training on {corpus}")
            learning, checking = corpora.split(corpora.rows(options.folder, corpus))
            uids = {
                times: train(caller.client, user, learning[: times * options.labels], times)
                for times in (1, 10)
            }
            for size, (length, training) in SIZES.items():
                chosen = choose(checking, length, options.calls)
                for way in options.ways:
                    cases[user, size, way] = [
                        case_for(row, uids[training], f"{length}-{way}-{number}", folder)
                        for number, row in enumerate(chosen)
                    ]
        for operations in (READS, LEARNS, [FORGET]):
            report.progress(f"timing {operations[0].title} and its like")
            timings = in_turns(caller, operations, cases, options)
            rows += [
                [it.title, size, *(timings[it, size, way].median for way in options.ways)]
                for it in operations
                for size in SIZES
            ]
    report.table(
        f"One message: median milliseconds. The usual training is {options.labels:,} labels",
        ["Call", "Size", *options.ways],
        rows,
    )


def train(client: SpamFilter, user: str, rows: Sequence[dict], times: int) -> int:
    uids = {name: 100 * number + times for number, name in enumerate(CORPORA)}
    uid = uids[user]
    if user == "linked":
        client.set_shared_model(uid, uids["sms"])
        rows = rows[-20:]
    if user == "news":
        client.add_categories(uid, sorted({row["label"] for row in rows}))
    client.learn_many(uid, map(corpora.example, rows))
    return uid


def choose(rows: Sequence[dict], length: int, count: int) -> Sequence[dict]:
    """Real e-mails nearest to `length` times the median size, or that many texts joined."""
    if "raw_b64" in rows[0]:
        wanted = length * median(len(row["raw_b64"]) for row in rows)
        return sorted(rows, key=lambda row: abs(len(row["raw_b64"]) - wanted))[:count]
    groups = timing.chunks(list(islice(cycle(rows), length * count)), length)
    return [group[0] | {"text": " ".join(row["text"] for row in group)} for group in groups]


def case_for(row: dict, uid: int, doc_id: str, folder: Path) -> Case:
    if "text" in row:
        return Case(uid, doc_id, row["label"], row["text"])
    raw, file = corpora.raw_mail(row), folder / f"{doc_id}.eml"
    file.write_bytes(raw)
    mail = Document.from_email(raw)
    return Case(uid, doc_id, row["label"], mail.text, json.dumps(mail.fields), raw, file)


def in_turns(
    caller: Caller, operations: Sequence[Operation], cases: dict, options: argparse.Namespace
) -> dict[tuple, timing.Timings]:
    def run(operation: Operation, size: str, way: str, numbers: Sequence[int]) -> list[tuple]:
        own = cases[operation.user, size, way]
        most = options.commands if way == COMMAND else len(own)
        return [caller.time(operation, way, own[number]) for number in numbers if number < most]

    keys = [(it, size, way) for it in operations for size in SIZES for way in options.ways]
    steps = {key: timing.Step(partial(run, *key)) for key in keys}
    return timing.interleave(steps, range(options.calls))


def users(server_url: str, options: argparse.Namespace) -> None:
    source, seconds = corpora.rows(options.folder, "sms"), {}
    counts = options.messages, 10 * options.messages
    for count in counts:
        for way in options.ways:
            report.progress(f"{count:,} messages, {way}")
            with calling(server_url) as (caller, folder):
                job = Job(1, 2, folder / "messages.jsonl", folder / "export.jsonl", [])
                corpora.write_spliced(job.file, source, count)
                for number, row in enumerate(map(json.loads, job.file.read_text().splitlines())):
                    job.examples.append((row["text"], row["label"], f"message-{number}"))
                caller.client.learn_many(job.other, map(corpora.example, source[: options.labels]))
                for it in JOBS:
                    if {SQL: it.sql, CLIENT: it.method, ASYNC: it.method, COMMAND: it.command}[way]:
                        seconds[it, count, way], _ = caller.time(it, way, job)
    report.table(
        "A whole user: seconds, from one run each",
        ["Job", "Messages", *options.ways],
        [
            [it.title, count, *(seconds.get((it, count, way)) for way in options.ways)]
            for it in JOBS
            for count in counts
        ],
    )


def start_up(server_url: str, options: argparse.Namespace) -> None:
    def python(code: str) -> None:
        subprocess.run([sys.executable, "-c", code], check=True)

    with server.scratch(server_url) as url:
        first, _ = timing.timed(command.run, url, "migrate")
        starts = {
            "Python itself": lambda _: python("pass"),
            "`import spamsql`": lambda _: python("import spamsql"),
            "`from spamsql import SpamFilter`": lambda _: python("from spamsql import SpamFilter"),
            "`spamsql --help`": lambda _: command.run(url, "--help"),
            "`spamsql stats`": lambda _: command.run(url, "stats"),
            "`spamsql migrate`, with nothing to do": lambda _: command.run(url, "migrate"),
        }
        steps = {title: timing.singly(start) for title, start in starts.items()}
        timings = timing.interleave(steps, range(options.commands))
    rows = [[title, timed.median] for title, timed in timings.items()]
    rows.append(["`spamsql migrate`, the first time", 1000 * first])
    report.table("Start-up", ["A new process", "Milliseconds"], rows)


PARTS = {part.__name__: part for part in (messages, users, start_up)}


def main() -> None:
    parser = server.parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS, help="to call")
    parser.add_argument("--labels", type=int, default=250, help="a user's usual training")
    parser.add_argument("--calls", type=int, default=60, help="messages behind each median")
    parser.add_argument("--commands", type=int, default=3, help="processes behind each median")
    parser.add_argument("--messages", type=int, default=1000, help="in the usual whole user")
    server.run_parts(PARTS, parser.parse_args())


if __name__ == "__main__":
    main()
