"""Learns one part and checks the other, through the real procedures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from spamsql.evaluation.scratch import scratch_user
from spamsql.evaluation.signals import uninterrupted
from spamsql.evaluation.split import Split
from spamsql.readers.collection import Collection

if TYPE_CHECKING:
    from spamsql import SpamFilter

# A Ctrl-C waits for this many messages to be learned.
_STRIDE = 200
_CURVE_SIZES = [step * 10**power for power in range(1, 9) for step in (3, 10)]
_CURVE_MESSAGES = 2000


@dataclass(frozen=True, slots=True)
class Judgement:
    """The probability is that of spam or, where there are categories, that of the verdict."""

    place: int
    label: str
    verdict: str
    probability: float


@dataclass(frozen=True)
class Trial:
    learned: int
    judgements: list[Judgement]
    # By how many had been learned: the judgements on one and the same set of messages.
    curve: dict[int, list[Judgement]]
    spam_threshold: float
    ham_threshold: float


def run_trial(
    spam_filter: "SpamFilter",
    collection: Collection,
    split: Split,
    *,
    categories: bool,
    with_curve: bool,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Trial:
    size = len(split.learning)
    stops = [stop for stop in _CURVE_SIZES if with_curve and stop * 1.8 < size]
    probe = split.checking[:_CURVE_MESSAGES]
    done, total = 0, size + len(split.checking) + len(stops) * len(probe)
    spelling = {label.lower(): label for label in split.labels}

    def advance(steps: int) -> None:
        nonlocal done
        done += steps
        on_progress(done, total)

    def learn(uid: str, places: Sequence[int]) -> None:
        for start in range(0, len(places), _STRIDE):
            stride = places[start : start + _STRIDE]
            # Places serve as ids, since an application's own need not be distinct.
            examples = ((collection[at].document, f"{collection[at].label}", at) for at in stride)
            with uninterrupted():
                spam_filter.learn_many(uid, examples)
            advance(len(stride))

    def judge(uid: str, places: Sequence[int]) -> Iterator[Judgement]:
        documents = (collection[place].document for place in places)
        answers: Iterator[tuple[str, float]]
        if categories:
            best = (spam_filter.classify(uid, document)[0] for document in documents)
            answers = ((it.category, it.probability) for it in best)
        else:
            answers = (
                (it.verdict, it.probability) for it in spam_filter.check_many(uid, documents)
            )
        for place, answer in zip(places, answers, strict=True):
            yield Judgement(place, spelling[f"{collection[place].label}".lower()], *answer)
            advance(1)

    with scratch_user(spam_filter) as uid:
        if categories:
            with uninterrupted():
                spam_filter.add_categories(uid, split.labels)
        curve = {}
        for start, stop in zip([0, *stops], [*stops, size], strict=True):
            learn(uid, split.learning[start:stop])
            judgements = list(judge(uid, split.checking if stop == size else probe))
            curve[stop] = judgements[: len(probe)]
        stats = spam_filter.stats(uid)
    return Trial(size, judgements, curve, stats.spam_threshold, stats.ham_threshold)
