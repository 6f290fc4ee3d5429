"""rspamd's Bayes over HTTP, on a Redis that writes nothing to disk."""

import json
import os
import shutil
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL

from benchmarks.peers.processes import await_port, output, started, workspace
from benchmarks.server import free_port
from benchmarks.timing import Contender, Message, singly


def version() -> str:
    redis = output("redis-server", "--version").partition("v=")[2].split()[0]
    return f"rspamd {output('rspamd', '--version').split()[-1]} on Redis {redis}"


@contextmanager
def contender() -> Iterator[Contender]:
    with ExitStack() as stack:
        folder = stack.enter_context(workspace())
        # rspamd insists on a name server. This one is ours, and never answers.
        dns = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        dns.bind(("127.0.0.1", 0))
        redis_port = stack.enter_context(_redis(folder))
        check_port, learn_port = free_port(), free_port()
        variables = dict.fromkeys(("CONFDIR", "LOCAL_CONFDIR", "DBDIR", "RUNDIR"), folder) | {
            "DNS_PORT": dns.getsockname()[1],
            "REDIS_PORT": redis_port,
            "CHECK_PORT": check_port,
            "LEARN_PORT": learn_port,
        }
        command = ["rspamd", "--no-fork", "--config", Path(__file__).with_suffix(".conf")]
        command += [f"--var={name}={value}" for name, value in variables.items()]
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            command += ["--user=nobody", "--group=nogroup"]
        process = stack.enter_context(started(command, stdout=DEVNULL))
        for port in (check_port, learn_port):
            await_port(process, port, b"GET /ping HTTP/1.0\r\n\r\n")

        def learn(message: Message) -> None:
            _request(learn_port, f"POST /learn{message.label}", message.mail)

        def check(message: Message) -> float:
            return json.loads(_request(check_port, "POST /checkv2", message.mail))["score"]

        yield Contender(singly(learn), singly(check))


@contextmanager
def _redis(folder: Path) -> Iterator[int]:
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with started(command, cwd=folder, stdout=DEVNULL) as process:
        await_port(process, port, b"PING\r\n")
        yield port


def _request(port: int, line: str, body: bytes) -> bytes:
    """A bare socket, for speed. rspamd 3.4 closes it after each reply, even if asked not to."""
    head = f"{line} HTTP/1.1\r\nContent-Length: {len(body)}\r\n\r\n"
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", port))
        connection.sendall(head.encode() + body)
        reply = b""
        while received := connection.recv(65536):
            reply += received
    head, _, content = reply.partition(b"\r\n\r\n")
    # 2xx includes a message that it declines to learn, as a duplicate or as too short.
    if not head.startswith(b"HTTP/1.1 2"):
        raise SystemExit(f"rspamd refused a request: {reply!r}")
    return content
