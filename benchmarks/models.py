"""The accuracy of each textbook model beside the default one, as a Markdown table.

Each corpus's first half is learned in order, once, and its second half is scored by every model.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from benchmarks import corpora, report, server
from spamsql import CategoryScore, SpamFilter

TOPIC_CORPUS = "agnews"
CORPORA = (*corpora.SPAM_CORPORA, TOPIC_CORPUS)

# Each row's model and options, for `score_text`.
TEXTBOOK = {
    "multinomial": {"model": "multinomial"},
    "multinomial, known words": {"model": "multinomial", "skip_unknown": True},
    "multinomial, known words, set": {
        "model": "multinomial",
        "skip_unknown": True,
        "counting": "set",
    },
    "the same, smoothing 0.1": {
        "model": "multinomial",
        "skip_unknown": True,
        "counting": "set",
        "smoothing": 0.1,
    },
    "bernoulli": {"model": "bernoulli"},
    "weighted": {"model": "weighted"},
    "fisher": {"model": "fisher"},
}

Ranking = Sequence[CategoryScore]


def scorers(spam_filter: SpamFilter) -> Iterator[tuple[str, Callable[..., Ranking]]]:
    yield "default", spam_filter.classify
    for row, options in TEXTBOOK.items():
        yield row, partial(spam_filter.score_text, **options)


def spam_error(labels: Sequence[str], rankings: Sequence[Ranking]) -> str:
    # Scores, because probabilities round to 0 and 1 and would tie.
    scores = ({it.category: it.score for it in ranking} for ranking in rankings)
    return f"{corpora.error(labels, [score['spam'] - score['ham'] for score in scores]):.3f}"


def accuracy(labels: Sequence[str], rankings: Sequence[Ranking]) -> str:
    right = sum(best.category == label for label, (best, *_) in zip(labels, rankings, strict=True))
    return f"{right / len(labels):.1%}"


def measure(
    spam_filter: SpamFilter, name: str, examples: Sequence[corpora.Example]
) -> Iterator[tuple[str, str, float]]:
    """Each model's row name, its figure, and its median milliseconds a message."""
    learned, checked = corpora.split(examples)
    if name == TOPIC_CORPUS:
        spam_filter.add_categories(name, sorted({label for _, label in learned}))
    spam_filter.learn_many(name, learned)

    figure = accuracy if name == TOPIC_CORPUS else spam_error
    for row, score in scorers(spam_filter):
        rankings, seconds = [], []
        for document, _ in checked:
            start = time.perf_counter()
            rankings.append(score(name, document))
            seconds.append(time.perf_counter() - start)
        yield row, figure([label for _, label in checked], rankings), 1000 * median(seconds)


def main() -> None:
    parser = server.parser(__doc__)
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=CORPORA)
    parser.add_argument("--limit", type=int, help="read only this many rows of each corpus")
    arguments = parser.parse_args()

    figures: dict[str, list[str]] = {}
    times: dict[str, list[str]] = {}
    with server.database(arguments.url, arguments.server) as url, SpamFilter(url) as spam_filter:
        report.setting(server.version(url))
        for name in arguments.corpora:
            examples = corpora.load(arguments.folder, name, arguments.limit)
            for row, figure, milliseconds in measure(spam_filter, name, examples):
                report.progress(f"{name}, {row}: {figure}, {milliseconds:.1f} ms")
                figures.setdefault(row, [row]).append(figure)
                times.setdefault(row, [row]).append(f"{milliseconds:.1f}")

    header = ["Model", *arguments.corpora]
    report.table(f"Error in percent, and accuracy on {TOPIC_CORPUS}", header, figures.values())
    report.table("Median milliseconds a message", header, times.values())


if __name__ == "__main__":
    main()
