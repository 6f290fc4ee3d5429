"""How well the default model sorts real messages, beside the peers and the targets."""

import random
from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from statistics import fmean, geometric_mean, median
from tempfile import TemporaryDirectory

from benchmarks import corpora, report, server
from benchmarks.corpora import SPAM_CORPORA, Example
from benchmarks.report import at_least, at_most
from spamsql import Result, SpamFilter

# Errors on the whole corpora, measured beforehand by the method in README.md.
PEERS = ("bogofilter 1.2.5", "SpamAssassin 4.0.1", "rspamd 3.4", "scikit-learn NB", "SVM")
REFERENCE = {
    "sms": (2.985, 2.590, 6.579, 3.118, 0.452),
    "youtube": (9.758, 9.551, 19.702, 4.140, 1.472),
    "enron1": (0.736, 0.750, 1.859, 0.921, 0.466),
    "enron5": (0.349, 0.429, 1.383, 0.694, 0.111),
    "ru_telegram": (1.715, 0.876, 10.334, 1.997, 0.516),
    "zh_sms": (21.576, 5.451, 3.527, 5.224, 1.535),
    "spamassassin": (0.036, 0.023, 0.637, 0.556, 0.026),
}
PROBABILITY_EDGES = (0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99)
PAGE_CHARACTERS = 3000
SAMPLE = 300


@dataclass
class Checked:
    labels: list[str]
    results: list[Result]

    @property
    def error(self) -> float:
        return corpora.error(self.labels, [result.score for result in self.results])

    def share(self, label: str, verdict: str = "spam") -> float:
        """The percentage of the messages with `label` that got `verdict`."""
        pairs = zip(self.labels, self.results, strict=True)
        return 100 * fmean(result.verdict == verdict for given, result in pairs if given == label)


class Corpus:
    """Learns its first half as the user `name`, and checks the second on the way."""

    def __init__(self, spam_filter: SpamFilter, name: str, examples: Sequence[Example]) -> None:
        report.progress(name)
        self.filter, self.name = spam_filter, name
        self.learning, self.checking = corpora.split(examples)
        self.after_20 = self.trial(name, self.learning[:20])
        self.after_100 = self.trial(name, self.learning[20:100])
        self.trained = self.trial(name, self.learning[100:])

    def trial(self, user: str, more: Iterable[Example]) -> Checked:
        self.filter.learn_many(user, more)
        return self.check(user, self.checking)

    def check(self, user: str, examples: Sequence[Example]) -> Checked:
        documents, labels = zip(*examples, strict=True)
        return Checked(list(labels), list(self.filter.check_many(user, documents)))


def errors(studied: list[Corpus], whole: bool) -> None:
    rows, ratios = [], []
    for corpus in studied:
        ours = corpus.trained.error
        if whole and (peers := REFERENCE.get(corpus.name)):
            ratios.append(ours / peers[-1])
            rows.append([corpus.name, *peers, *at_most(ours, min(peers[:3]) / 2), ratios[-1]])
        else:
            rows.append([corpus.name, *[None] * len(PEERS), ours])
    if ratios:
        mean = geometric_mean(ratios) if all(ratios) else 0.0
        rows.append(["Geometric mean over SVM", *[None] * len(PEERS), *at_most(mean, 0.6)])
    report.table(
        "Error: % of spam/ham pairs ranked the wrong way round (the peers' are reference figures)",
        ["Corpus", *PEERS, "spamsql", "Target", "", "Over SVM"],
        rows,
    )


def verdicts(studied: list[Corpus]) -> None:
    stages = {
        "20 labels": [corpus.after_20 for corpus in studied],
        "100 labels": [corpus.after_100 for corpus in studied],
        "all labels": [corpus.trained for corpus in studied],
    }
    columns = {
        f"{what}, {stage}": [checked.share(label) for checked in stages[stage]]
        for stage in stages
        for what, label in (("Flagged", "ham"), ("Caught", "spam"))
    }
    report.table(
        "The verdict `spam`: % of ham flagged, and of spam caught",
        ["Corpus", *columns],
        zip([corpus.name for corpus in studied], *columns.values(), strict=True),
    )
    report.table(
        "Verdict targets",
        ["Figure", "Measured", "Target", ""],
        [
            *(
                [f"Most ham flagged, {stage}", *at_most(max(columns[f"Flagged, {stage}"]), 1, "%")]
                for stage in stages
            ),
            ["Mean caught, 100 labels", *at_least(fmean(columns["Caught, 100 labels"]), 40, "%")],
            ["Least caught, all labels", *at_least(min(columns["Caught, all labels"]), 80, "%")],
            ["Mean caught, all labels", *at_least(fmean(columns["Caught, all labels"]), 90, "%")],
        ],
    )


def imbalance(studied: list[Corpus]) -> None:
    rows = []
    for corpus in studied:
        for rare in ("spam", "ham"):
            if not (examples := one_in_fifty(corpus.learning, rare)):
                continue
            checked = corpus.trial(f"{corpus.name}, rare {rare}", examples)
            flagged = at_most(checked.share("ham"), 1, "%")
            rows.append([corpus.name, rare, len(examples), checked.share("spam"), *flagged])
    header = ["Corpus", "Rare class", "Learned", "Caught, %", "Flagged", "Target", ""]
    report.table("Classes at 1:50", header, rows)


def one_in_fifty(examples: Sequence[Example], rare: str) -> list[Example]:
    """As many as there are at that ratio, drawn from all over and kept in order."""
    few = [place for place, example in enumerate(examples) if example.label == rare]
    many = [place for place, example in enumerate(examples) if example.label != rare]
    count, draw = min(len(few), len(many) // 50), random.Random(0).sample
    return [examples[place] for place in sorted(draw(few, count) + draw(many, 50 * count))]


def shared(studied: list[Corpus]) -> None:
    named, rows = {corpus.name: corpus for corpus in studied}, []
    if not {"enron1", "enron5"} <= named.keys():
        return
    for corpus, model in ((named["enron1"], "enron5"), (named["enron5"], "enron1")):
        user = f"{corpus.name} on {model}"
        corpus.filter.set_shared_model(user, model)
        untrained, linked = corpus.trial(user, []), corpus.trial(user, corpus.learning[:20])
        alone = corpus.after_20.error
        target = at_most(linked.error, alone / 3)
        rows.append([user, untrained.error, alone, *target, linked.share("ham")])
    report.table(
        "Error with the other corpus's learning half as the shared model",
        ["User", "Shared, no labels", "Alone, 20", "Shared, 20", "Target", "", "Flagged, %"],
        rows,
    )


def calibration(studied: list[Corpus]) -> None:
    young = bands(corpus.after_100 for corpus in studied)
    mature = bands(corpus.trained for corpus in studied)
    edges = [0, *PROBABILITY_EDGES, 1]
    report.table(
        "Calibration, all corpora together",
        [
            "Probability",
            *("Messages, 100 labels", "Mean stated, %", "Really spam, %"),
            *("Messages, all labels", "Mean stated, %", "Really spam, %"),
        ],
        [[f"{edges[n]} to {edges[n + 1]}", *young[n], *mature[n]] for n in range(len(young))],
    )
    report.table(
        "Calibration: the mean gap between stated and real, in percentage points",
        ["Corpus", "20 labels", "100 labels", "All labels"],
        [[c.name, gap(c.after_20), gap(c.after_100), gap(c.trained)] for c in studied],
    )


def bands(trials: Iterable[Checked]) -> list[tuple]:
    """For each band of probability: its messages, their mean probability, and their spam."""
    members = [[] for _ in range(len(PROBABILITY_EDGES) + 1)]
    for checked in trials:
        for label, result in zip(checked.labels, checked.results, strict=True):
            band = members[bisect(PROBABILITY_EDGES, result.probability)]
            band.append((100 * result.probability, 100 * (label == "spam")))
    return [
        (len(band), *map(fmean, zip(*band, strict=True))) if band else (0, None, None)
        for band in members
    ]


def gap(checked: Checked) -> float:
    total = sum(count * abs(stated - real) for count, stated, real in bands([checked]) if count)
    return total / len(checked.labels)


def padding(studied: list[Corpus]) -> None:
    rows = []
    for corpus in studied:
        chance = random.Random(0)
        innocent = [document.text for document, label in corpus.checking if label == "ham"]
        plain = sample(corpus.checking, "spam") + sample(corpus.checking, "ham")
        padded = [
            Example(replace(document, text=f"{page(innocent, chance)}\n{document.text}"), label)
            for document, label in plain
        ]
        before, after = corpus.check(corpus.name, plain), corpus.check(corpus.name, padded)
        spam = [before.share("spam"), after.share("spam"), after.share("spam", "ham")]
        rows.append([corpus.name, *spam, after.share("ham"), after.error])
    report.table(
        f"Behind {PAGE_CHARACTERS:,} characters of unlearned ham, %",
        ["Corpus", "Caught, plain", "Caught, padded", "Passed as ham", "Ham flagged", "Error"],
        rows,
    )


def page(texts: Sequence[str], chance: random.Random) -> str:
    written = ""
    while len(written) < PAGE_CHARACTERS:
        written += chance.choice(texts) + "\n"
    return written[:PAGE_CHARACTERS]


def sample(examples: Sequence[Example], label: str | None = None) -> list[Example]:
    fitting = [example for example in examples if label in (None, example.label)]
    return random.Random(0).sample(fitting, min(SAMPLE, len(fitting)))


def transfer(studied: list[Corpus]) -> None:
    rows = []
    for corpus in studied:
        client = corpus.filter
        early, merged, imported = (f"{corpus.name}, {it}" for it in ("early", "merged", "imported"))
        for user, half in zip((early, merged), corpora.split(corpus.learning), strict=True):
            client.learn_many(user, half)
        client.merge_user(early, merged)
        with TemporaryDirectory() as folder:
            files = Path(folder, "words.json"), Path(folder, "documents.json")
            client.export_mongo(*files, uid=corpus.name)
            client.import_mongo(*files, uid=imported)
        trials = corpus.trained, corpus.trial(merged, []), corpus.trial(imported, [])
        figures = [(it.error, it.share("ham"), it.share("spam")) for it in trials]
        rows.append([corpus.name, *chain.from_iterable(figures)])
    kinds = "Learned", "Merged from two halves", "Imported as bare counts"
    header = [cell for kind in kinds for cell in (f"{kind}: error", "flagged, %", "caught, %")]
    report.table("A filter that has travelled", ["Corpus", *header], rows)


def features(studied: list[Corpus]) -> None:
    rows = []
    for corpus in studied:
        counts = [len(corpus.filter.features(document)) for document, _ in sample(corpus.checking)]
        rows.append([corpus.name, round(fmean(counts)), round(median(counts)), max(counts)])
    report.table("Features a message", ["Corpus", "Mean", "Median", "Most"], rows)


def categories(spam_filter: SpamFilter, examples: Sequence[Example]) -> None:
    report.progress("agnews")
    learning, checking = corpora.split(examples)
    spam_filter.add_categories("agnews", sorted({label for _, label in examples}))
    spam_filter.learn_many("agnews", learning)
    right = 100 * fmean(
        spam_filter.classify("agnews", document)[0].category == label
        for document, label in checking
    )
    report.table(
        "Sorted into the right category",
        ["Corpus", "scikit-learn NB (reference, whole corpus)", "spamsql", "Target", ""],
        [["agnews", "87.8%", *at_least(right, 88, "%")]],
    )


PARTS = {
    part.__name__: part
    for part in (verdicts, imbalance, shared, calibration, padding, transfer, features)
}


def main() -> None:
    parser = server.parser(__doc__)
    parser.add_argument("--corpora", nargs="+", default=[*SPAM_CORPORA, "agnews"], metavar="NAME")
    parser.add_argument(
        "--parts", nargs="*", choices=PARTS, default=PARTS, help="the tables besides the errors"
    )
    parser.add_argument("--limit", type=int, help="read only this many rows of each corpus")
    options = parser.parse_args()

    loaded = {name: corpora.load(options.folder, name, options.limit) for name in options.corpora}
    news = loaded.pop("agnews", None)
    with (
        server.database(options.url, options.server) as url,
        SpamFilter(url, timeout=None) as spam_filter,
    ):
        if studied := [Corpus(spam_filter, name, examples) for name, examples in loaded.items()]:
            errors(studied, whole=options.limit is None)
            for part in options.parts:
                PARTS[part](studied)
        if news:
            categories(spam_filter, news)
        report.setting(server.version(url))


if __name__ == "__main__":
    main()
