"""What pruning costs in accuracy, which measure of usefulness costs least, and how long it takes.

python -m benchmarks.pruning FOLDER [--corpora sms enron1] [--validate]
"""

import random
import time
from collections.abc import Sequence
from itertools import count
from statistics import geometric_mean, quantiles

from benchmarks import corpora, server
from benchmarks.corpora import Example
from spamsql import SpamFilter
from spamsql.schema.routines import expand

# Validation learns this many fifths of a learning half, and checks what comes after them.
FIFTHS = (2, 3, 4)
SEEN = "(w.spam_documents + w.ham_documents)"
MEASURES = {
    "chance": "1",
    "documents": SEEN,
    "evidence": "ABS($spam_evidence(w, d))",
    "documents x weight": f"{SEEN} * (ABS(w.weight) + 0.01e0)",
    "documents x evidence": f"{SEEN} * ABS($spam_evidence(w, d))",
    "the same, plain words of ham x 4 (in use)": "$usefulness(w, d)",
}
uids = count(1)


def main() -> None:
    parser = server.parser(__doc__)
    parser.add_argument("--corpora", nargs="+", default=corpora.SPAM_CORPORA)
    parser.add_argument("--validate", action="store_true", help="compare measures instead")
    options = parser.parse_args()
    halves = {name: corpora.split(corpora.load(options.folder, name)) for name in options.corpora}
    with (
        server.database(options.url, options.server) as url,
        SpamFilter(url, timeout=600) as spam_filter,
    ):
        print(server.describe(url))
        if options.validate:
            compare_measures(spam_filter, url, {name: half for name, (half, _) in halves.items()})
        else:
            measure_accuracy(spam_filter, url, halves)
            measure_time(spam_filter, url)


def measure_accuracy(
    spam_filter: SpamFilter, url: str, halves: dict[str, tuple[Sequence[Example], ...]]
) -> None:
    print("\n| Corpus | Rows | Error | Change (90% range) | Ham flagged | Spam caught |")
    print("|---" * 6 + "|")
    for name, (learned, checked) in halves.items():
        uid, labels = next(uids), [example.label for example in checked]
        spam_filter.learn_many(uid, learned)
        rows, whole = count_rows(url, uid), []
        for budget in (rows, rows // 2, rows // 5):
            left = spam_filter.prune(uid, max_rows=budget).rows_left
            results = list(spam_filter.check_many(uid, (example.document for example in checked)))
            scores = [result.score for result in results]
            flagged = [label for label, it in zip(labels, results, strict=True) if it.is_spam]
            ham, spam = (flagged.count(label) / labels.count(label) for label in ("ham", "spam"))
            print(
                f"| {name} | {left:,} | {corpora.error(labels, scores):.3f}"
                f" | {change(labels, whole, scores) if whole else ''} | {ham:.2%} | {spam:.1%} |",
                flush=True,
            )
            whole = whole or scores


def change(labels: list[str], before: list[float], after: list[float]) -> str:
    """A few messages make up most of the error, so resampling shows how much is chance."""

    def among(picks: Sequence[int]) -> float:
        picked, old, new = ([each[n] for n in picks] for each in (labels, before, after))
        return corpora.error(picked, new) / corpora.error(picked, old) - 1

    dice, everything = random.Random(0), range(len(labels))
    samples = [among(dice.choices(everything, k=len(labels))) for _ in range(200)]
    low, *_, high = quantiles(samples, n=20)
    return f"{among(everything):+.0%} ({low:+.0%} to {high:+.0%})"


def compare_measures(spam_filter: SpamFilter, url: str, sets: dict[str, Sequence[Example]]) -> None:
    """Validation inside the learning halves, so that the checked halves play no part."""
    ratios: dict[str, list[float]] = {measure: [] for measure in MEASURES}
    for examples in sets.values():
        whole, halved = 0.0, dict.fromkeys(MEASURES, 0.0)
        uid, start = next(uids), 0
        for end in (len(examples) * fifths // 5 for fifths in FIFTHS):
            spam_filter.learn_many(uid, examples[start:end])
            start, held_out = end, examples[end:]
            whole += error_on(spam_filter, uid, held_out)
            for measure, sql in MEASURES.items():
                halved[measure] += error_on(spam_filter, better_half(url, uid, sql), held_out)
        for measure in MEASURES:
            ratios[measure].append(halved[measure] / whole)

    print("\nThe error with half the rows, over that with all.\n")
    print(f"| Measure | {' | '.join(sets)} | Geometric mean |\n" + "|---" * (len(sets) + 2) + "|")
    for measure, row in ratios.items():
        print(f"| {measure} | {' | '.join(f'{it:.2f}' for it in [*row, geometric_mean(row)])} |")


def better_half(url: str, uid: int, measure: str) -> int:
    """A new user with the half of the rows that a measure likes best."""
    copy = next(uids)
    for statement in (
        f"INSERT INTO documents (uid, total, spam) SELECT {copy}, total, spam FROM documents"
        f" WHERE uid = {uid}",
        "INSERT INTO words (uid, word, spam_documents, ham_documents, weight)"
        f" SELECT {copy}, word, spam_documents, ham_documents, weight"
        f" FROM words AS w JOIN documents AS d USING (uid) WHERE uid = {uid}"
        f" ORDER BY word = 'B:' DESC, {measure} DESC, CRC32(word) DESC"
        f" LIMIT {count_rows(url, uid) // 2}",
    ):
        server.query(url, expand(statement))
    return copy


def measure_time(spam_filter: SpamFilter, url: str) -> None:
    print("\n| Rows, halved | Seconds | ms for each 1,000 rows |\n|---|---|---|")
    for documents in (1, 10):
        uid = next(uids)
        for document in range(documents):
            spam_filter.add_document(uid, [f"{document}w{n}" for n in range(50_000)], is_spam=True)
        rows, started = count_rows(url, uid), time.perf_counter()
        spam_filter.prune(uid, max_rows=rows // 2)
        seconds = time.perf_counter() - started
        print(f"| {rows:,} | {seconds:.1f} | {seconds / rows * 1e6:.0f} |")


def error_on(spam_filter: SpamFilter, uid: int, examples: Sequence[Example]) -> float:
    results = spam_filter.check_many(uid, (example.document for example in examples))
    return corpora.error([example.label for example in examples], [it.score for it in results])


def count_rows(url: str, uid: int) -> int:
    return server.query(url, "SELECT COUNT(*) FROM words WHERE uid = %s", [uid])[0][0]


if __name__ == "__main__":
    main()
