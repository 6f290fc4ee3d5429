"""Learning messages, and taking them out again."""

import os
from collections.abc import Iterator
from dataclasses import asdict, replace

import click

from spamsql.cli import terminal
from spamsql.cli.collecting import collect
from spamsql.cli.exits import Code
from spamsql.cli.inputs import Inputs, labelled_files, optional_messages, with_categories
from spamsql.cli.parsing import command
from spamsql.cli.progress import progress
from spamsql.cli.session import Session
from spamsql.document import Document
from spamsql.errors import ConflictError, InvalidInputError, SpamSQLError
from spamsql.readers import Message
from spamsql.readers.collection import Collection
from spamsql.results import LearnCounts, Stats

_NAMED_UNKNOWN_IDS = 20


@command()
@labelled_files(texts=True)
@click.option("--id", "doc_id", metavar="ID", help="Your own id for a single message.")
def learn(session: Session, inputs: Inputs, doc_id: str | None) -> None:
    """Learn labelled messages from files, a query or a text.

    \b
      spamsql learn messages.csv
      spamsql learn Junk.mbox --label spam
      spamsql learn --text "Win a free phone" --label spam --id comment-42
      spamsql learn --query "SELECT body, is_spam FROM comments"

    The input is read to its end first, so a faulty one changes nothing. A message's id comes
    from its content, so learning it again changes nothing either.
    """
    _refuse_text_as_file(inputs)
    if not inputs.options.fields and not all(map(str.strip, inputs.texts)):
        raise click.UsageError("--text is empty, so there is nothing to learn.")
    stats = session.filter.stats(session.uid)
    may_add_categories = inputs.options.categories
    if may_add_categories and stats.vocabulary and not stats.categories:
        raise ConflictError(
            f"User {session.uid} is a trained spam filter. Give the categories another --user."
        )
    if stats.categories:
        inputs = with_categories(inputs)
    messages = inputs.messages()
    if doc_id is not None:
        messages = _with_own_id(messages, doc_id)
    collection = collect(messages, Collection())
    added = []
    if inputs.options.categories:
        added = _add_categories(session, collection, stats, may_add_categories)
    _report(inputs, collection, _learn_all(session, collection), added)


@command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@optional_messages
def forget(session: Session, inputs: Inputs, ids: tuple[str, ...]) -> Code:
    """Take learned messages out again, by id or by content.

    \b
      spamsql forget comment-42
      spamsql forget --text "Win a free phone"
      spamsql forget --file messages.csv

    By content, give the --field, --html and --id-column that you gave to learn.
    Exits with 8 if an id was unknown; the others are still forgotten.
    """
    if not (ids or inputs.texts or inputs.paths or inputs.query):
        raise click.UsageError("Name what to forget: ids, --text, --file or --query.")
    spam_filter = session.filter
    collection = Collection()
    for doc_id in ids:
        collection.add(Message(Document(""), None, doc_id, "the arguments"))
    collect(inputs.messages(), collection)
    forgotten, unknown_ids = 0, list[str]()
    with progress("Forgetting") as advance:
        for done, message in enumerate(collection, 1):
            if spam_filter.forget(session.uid, message.doc_id):
                forgotten += 1
            elif len(unknown_ids) < _NAMED_UNKNOWN_IDS:
                unknown_ids.append(message.doc_id)
            advance(done, len(collection))

    unknown = len(collection) - forgotten
    lines = [f"User {session.uid} has forgotten {terminal.count(forgotten, 'message')}."]
    if unknown:
        more = ", …" if unknown > len(unknown_ids) else "."
        lines.append(f"{terminal.count(unknown, 'id')} unknown: {', '.join(unknown_ids)}{more}")
    if any(map(os.path.exists, unknown_ids)):
        lines.append("To forget the messages in a file, use --file.")
    session.report({"forgotten": forgotten, "unknown": unknown, "unknown_ids": unknown_ids}, *lines)
    return Code.NOT_FOUND if unknown else Code.OK


def _refuse_text_as_file(inputs: Inputs) -> None:
    """Guessing could learn a misspelt file name as a message."""
    for path in inputs.paths:
        if path != "-" and not os.path.exists(path):
            advice = " To learn a message itself, use --text." if inputs.options.label else ""
            raise InvalidInputError(f"There is no file {terminal.excerpt(path, 300)}.{advice}")


def _with_own_id(messages: Iterator[Message], doc_id: str) -> Iterator[Message]:
    for number, message in enumerate(messages):
        if number:
            raise click.UsageError("--id is for a single message. For many, use --id-column.")
        yield replace(message, doc_id=doc_id)


def _add_categories(
    session: Session, collection: Collection, stats: Stats, allowed: bool
) -> list[str]:
    known = {name.lower() for name in stats.categories}
    new: dict[str, str] = {}
    for label in collection.labels:
        if label and label.lower() not in known:
            new.setdefault(label.lower(), label)
    names = list(new.values())
    if names and not allowed:
        origin = next(message.origin for message in collection if message.label == names[0])
        raise InvalidInputError(
            f"{origin}: {terminal.excerpt(names[0])!r} is none of the categories of user"
            f" {session.uid}. Correct it, or pass --categories to add it."
        )
    if names:
        session.filter.add_categories(session.uid, names)
    return names


def _learn_all(session: Session, collection: Collection) -> LearnCounts:
    # The model corrects itself as it goes, which a long run of one label would mislead.
    places = collection.interleaved() if collection.is_sorted_by_label() else collection.places()
    total = len(collection)
    with progress("Learning") as advance:

        def examples() -> Iterator[tuple[Document, str, str]]:
            for done, place in enumerate(places):
                advance(done, total)
                message = collection[place]
                yield message.document, f"{message.label}", message.doc_id

        try:
            return session.filter.learn_many(session.uid, examples())
        except BaseException as error:
            if not isinstance(error, SpamSQLError) or error.kept:
                error.add_note("Run the command again to finish: nothing is counted twice.")
            raise


def _report(inputs: Inputs, collection: Collection, counts: LearnCounts, added: list[str]) -> None:
    user, repeated = inputs.session.uid, collection.read - len(collection)
    facts = {
        "user": user,
        "read": collection.read,
        **asdict(counts),
        "repeated": repeated,
        "skipped": inputs.skipped,
        "labels": dict(collection.labels),
        "new_categories": added,
    }
    summary = ", ".join(f"{size:,} {outcome}" for outcome, size in asdict(counts).items())
    summary += f", {repeated:,} repeated in the input" if repeated else ""
    lines = [f"Read {terminal.count(collection.read, 'message')} for user {user}: {summary}."]
    if collection.read == 1:
        [message] = collection
        facts["doc_id"] = message.doc_id
        lines.append(f"It is {message.label}, with the id {message.doc_id}.")
    elif collection.read:
        labels = ", ".join(f"{label} ({size:,})" for label, size in collection.labels.most_common())
        lines.append(f"By label: {labels}.")
    if added:
        lines.append(f"New categories: {', '.join(added)}.")
    if inputs.skipped:
        lines.append(f"Skipped {inputs.skipped:,} that held no message.")
    inputs.session.report(facts, *lines)
