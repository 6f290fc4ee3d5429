"""The messages that a command was given: texts, files, standard input or a query."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import Any

import click

from spamsql.cli import terminal
from spamsql.cli.parsing import Decorator, SectionOption, stacked
from spamsql.cli.progress import progress
from spamsql.cli.session import Session
from spamsql.document import Document
from spamsql.errors import InvalidInputError
from spamsql.readers import FORMATS, QUOTES, Message, ReadOptions, Source, open_query, open_source
from spamsql.readers.labels import fixed_label
from spamsql.readers.message import content_id, open_text, tidy

_FILE_NAME = re.compile(
    r"(?!.*://)\S+\.(csv|tsv|txt|jsonl?|ndjson|mbox|eml)(\.(gz|xz|bz2))?", re.IGNORECASE
)


@dataclass
class Inputs:
    session: Session
    texts: Sequence[str]
    paths: Sequence[str]
    query: str | None
    query_url: str | None
    options: ReadOptions
    skipped: int = 0

    @property
    def is_single_text(self) -> bool:
        return len(self.texts) == 1

    def messages(self, *, show_progress: bool = True) -> Iterator[Message]:
        yield from map(self._message, self.texts)
        described = None
        for opening in self._openings():
            with opening as source:
                if source.description != described:  # Once is enough for a thousand e-mails.
                    described = source.description
                    terminal.note(f"Reading {source.name}: {described}")
                with progress(source.name, hidden=not show_progress) as advance:
                    for message in source:
                        yield message
                        advance(source.position, source.size)
                self.skipped += source.skipped

    def _message(self, text: str) -> Message:
        if self.options.reads_labels:
            raise click.UsageError("Say what the text is, with --label spam or --label ham.")
        document = open_text(text, self.options.html)
        fields = {name: tidy(value) for name, value in self.options.fields.items() if value.strip()}
        document = Document(document.text, {**document.fields, **fields})
        return Message(document, fixed_label(self.options), content_id(document), "the text")

    def _openings(self) -> Iterator[AbstractContextManager[Source]]:
        for path in self.paths:
            yield open_source(path, self.options)
        if self.query is not None:
            yield self._open_query(self.query)

    @contextmanager
    def _open_query(self, query: str) -> Iterator[Source]:
        from spamsql.connection.engines import create_own_engine

        url = self.query_url or self.session.database_url()
        engine = create_own_engine(url, timeout=self.session.bulk_timeout, pool_size=1)
        try:
            with open_query(engine, query, self.options) as source:
                yield source
        finally:
            engine.dispose()


_input = partial(click.option, cls=SectionOption, section="Input")
_label = partial(click.option, cls=SectionOption, section="Labels")

_TEXT = _input("--text", "texts", multiple=True, help="A message itself, never a file's name.")
_FILE = _input("--file", "paths", multiple=True, metavar="PATH", help="A file, a folder or -.")
_READING = stacked(
    _input("--query", metavar="SQL", help="Read the rows of a SELECT."),
    _input("--query-url", metavar="URL", help="Where the query runs, if not beside the filter."),
    _input("--format", type=click.Choice(FORMATS), help="Default: worked out from the file."),
    _input("--encoding", metavar="NAME", help="Such as utf-8 or cp1252."),
    _input("--delimiter", metavar="CHARACTER", help="Between columns; `tab` for a tab."),
    _input("--quotes", type=click.Choice(QUOTES), help="With none, quotes are plain text."),
    _input("--text-column", metavar="COLUMN", help="A name, or a number from 1."),
    _input("--id-column", metavar="COLUMN", help="Your own ids, in place of ids from content."),
    _input(
        "--field",
        "fields",
        multiple=True,
        metavar="NAME[=COLUMN]",
        help="A field beside the text, such as the author. For a text, NAME=VALUE.",
    ),
    _input("--html", is_flag=True, help="The text is HTML."),
)
_LABELS = stacked(
    _label("--label", metavar="LABEL", help="One label for every message, such as spam or ham."),
    _label("--label-column", metavar="COLUMN", help="A name, or a number from 1."),
    _label("--spam-label", "spam_labels", multiple=True, metavar="VALUE", help="It means spam."),
    _label("--ham-label", "ham_labels", multiple=True, metavar="VALUE", help="It means ham."),
    _label("--categories", is_flag=True, help="The labels are categories, not spam and ham."),
)


def labelled_files(*, texts: bool) -> Decorator:
    """Gives a command `inputs`. Its arguments are files."""
    argument = click.argument("paths", nargs=-1, metavar="[FILE]...")
    return _gathering(stacked(argument, *([_TEXT] if texts else []), _READING, _LABELS), True)


def texts_or_files(function: Callable[..., Any]) -> Any:
    """Gives a command `inputs`. An argument is a file if there is one of that name."""
    argument = click.argument("either", nargs=-1, metavar="[TEXT|FILE]...")
    return _gathering(stacked(argument, _TEXT, _FILE, _READING), False)(function)


def optional_messages(function: Callable[..., Any]) -> Any:
    """Gives a command `inputs`, from options only. They may be empty."""
    return _gathering(stacked(_TEXT, _FILE, _READING), False, required=False)(function)


def with_categories(inputs: Inputs) -> Inputs:
    return replace(inputs, options=replace(inputs.options, categories=True))


def _gathering(parameters: Decorator, need_labels: bool, *, required: bool = True) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Any:
        @wraps(function)
        def with_inputs(session: Session, **values: Any) -> Any:
            inputs = _take_inputs(session, values, need_labels)
            if required and not (inputs.texts or inputs.paths or inputs.query is not None):
                if terminal.is_interactive():
                    raise click.UsageError("There is nothing to read. Name it, or pipe it in.")
                inputs.paths = ["-"]
            return function(session, inputs, **values)

        return parameters(with_inputs)

    return decorate


def _take_inputs(session: Session, values: dict[str, Any], need_labels: bool) -> Inputs:
    """Removes from `values` the parameters that are about the input."""
    texts, paths = list(values.pop("texts", ())), list(values.pop("paths", ()))
    for argument in values.pop("either", ()):
        (paths if _is_path(argument) else texts).append(argument)
    query, query_url = values.pop("query"), values.pop("query_url")
    if texts and (paths or query is not None):
        raise click.UsageError(
            f"{terminal.excerpt(texts[0], 40)!r} is a text, but {(paths or ['--query'])[0]!r} is"
            " something to read. Give one kind; --text makes anything a text."
        )
    if query_url is not None and not (query and query_url):
        raise click.UsageError("--query-url needs a URL, and --query.")
    values["fields"] = _fields(values["fields"], are_values=bool(texts))
    given = {name: values.pop(name) for name in ReadOptions.__annotations__ if name in values}
    return Inputs(
        session, texts, paths, query, query_url, ReadOptions(**given, need_labels=need_labels)
    )


def _is_path(argument: str) -> bool:
    if argument == "-" or os.path.exists(argument):
        return True
    if len(argument) < 4096 and _FILE_NAME.fullmatch(argument):
        raise InvalidInputError(f"There is no file {argument}. If it is a message, use --text.")
    return False


def _fields(given: Sequence[str], *, are_values: bool) -> dict[str, str]:
    fields = {}
    for field in given:
        name, equals, value = field.partition("=")
        if not name or name in fields:
            raise click.UsageError(f"Each --field needs a name of its own, unlike {field!r}.")
        if are_values and not equals:
            raise click.UsageError(f"With a text, write --field {name}=VALUE.")
        fields[name] = value if equals else name
    return fields
