"""bogofilter on a local word list: a process for each message, and one for each batch."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.peers.processes import output, workspace
from benchmarks.timing import Contender, Message, in_batches, singly

FAILURE = 3  # Lower exit codes are verdicts.
FLAGS = {"spam": "--register-spam", "ham": "--register-ham"}


def version() -> str:
    return f"bogofilter {output('bogofilter', '--version').split()[2]}"


@contextmanager
def contenders() -> Iterator[dict[str, Contender]]:
    with workspace() as single, workspace() as bulk:
        yield {
            "bogofilter, a process a message": Contender(
                singly(lambda message: _learn(single, [message])),
                singly(lambda message: _check(single, [message])[0]),
            ),
            "bogofilter, bulk": Contender(
                in_batches(partial(_learn, bulk)), in_batches(partial(_check, bulk))
            ),
        }


def _learn(folder: Path, messages: Sequence[Message]) -> None:
    for label, flag in FLAGS.items():
        if labelled := [message for message in messages if message.label == label]:
            _run(folder, flag, labelled)


def _check(folder: Path, messages: Sequence[Message]) -> list[float]:
    return [float(line) for line in _run(folder, "-TT", messages).splitlines()]


def _run(folder: Path, flag: str, messages: Sequence[Message]) -> bytes:
    mbox = b"".join(
        b"From nobody\n" + message.mail.replace(b"\nFrom ", b"\n>From ") + b"\n"
        for message in messages
    )
    command = ["bogofilter", "--no-config-file", "--classify-mbox", "-d", folder, flag]
    done = subprocess.run(command, input=mbox, stdout=subprocess.PIPE)
    if done.returncode >= FAILURE:
        done.check_returncode()
    return done.stdout
