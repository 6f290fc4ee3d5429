"""The default model, as docs/model.md describes it. Counts are recounted from the documents."""

import copy
import math
from collections import Counter
from dataclasses import dataclass, field

from tests.reference.features import Features, features

HANDICAP = 0.35


def is_plain(feature):
    return not "A" <= feature[0] <= "Z"


def trust_and_lean(s, h, spam, ham):
    prior = 0.025 * (1 / (spam + 1) + 1 / (ham + 1))
    in_spam, in_ham = s / (spam + 1) + prior, h / (ham + 1) + prior
    trust = (1 + abs(math.log(in_spam / in_ham))) / 2 / (1 + s + h) ** 0.25
    return trust, (in_spam - in_ham) / (in_spam + in_ham) if spam and ham else 0


def maturity(spam, ham):
    return min(spam, ham) / (min(spam, ham) + 100)


@dataclass
class Learned:
    label: str
    features: Features
    step: float
    # Pruning takes a feature from every document that holds it.
    held: set = field(init=False)

    def __post_init__(self):
        self.held = self.features.every


class Model:
    """What a spam filter and a sorter share: documents in, documents out."""

    def __init__(self):
        self.documents = {}
        self.streak = []

    def size(self, label):
        return sum(document.label == label for document in self.documents.values())

    def holders(self, feature):
        return [document for document in self.documents.values() if feature in document.held]

    def occurrences(self, label):
        """Of plain words."""
        documents = (it for it in self.documents.values() if it.label == label)
        return Counter(word for it in documents for word in it.features.words if word in it.held)

    def learn(self, text, label, doc_id=None, fields=None):
        return self.add(features(text, fields), label, doc_id)

    def add(self, found, label, doc_id=None):
        old = self.documents.get(doc_id)
        if old and (old.label, old.features.words, old.features.every) == (
            label,
            found.words,
            found.every,
        ):
            return "unchanged"
        self.forget(doc_id)
        step, was_wrong = self.step(found, label)
        self.streak = [label] * min(100, self.streak.count(label) + 1)
        document = Learned(label, found, step)
        self.documents[object() if doc_id is None else doc_id] = document
        if was_wrong or (old and old.label != label):
            self.correct(document)
        return "replaced" if old else "learned"

    def correct(self, document):
        document.step += self.correction(document.features, document.label)

    def forget(self, doc_id):
        document = self.documents.pop(doc_id, None)
        if document and document.label in self.streak:
            self.streak.pop()
        return document is not None

    def prune(self, gone):
        for document in self.documents.values():
            document.held -= gone

    def merge(self, other):
        total = len(self.documents) + len(other.documents)
        theirs = {
            doc_id if isinstance(doc_id, str) else object(): copy.deepcopy(document)
            for doc_id, document in other.documents.items()
        }
        for side in (self.documents, theirs):
            for document in side.values():
                document.step *= math.sqrt(len(side) / total)
        self.documents |= theirs
        self.streak = list(other.streak)


class Filter(Model):
    def __init__(self, shared=None):
        super().__init__()
        self.shared = shared
        self.thresholds = (0.9, 0.2)

    def caution(self, found):
        spam, ham = self.size("spam"), self.size("ham")
        excess = spam / (spam + ham + 10) - 0.28 - 0.45 * maturity(spam, ham)
        caution, bias = 3 * max(0, excess), sum(it.step for it in self.holders("B:"))
        return max(0, min(caution / 2, bias, self.evidence(found)[0])) if self.shared else caution

    def evidence(self, found):
        """What the known features say, and the step that would move it by 1."""
        spam, ham = self.size("spam"), self.size("ham")
        evidence = trusts = 0
        for feature in found:
            holders = self.holders(feature)
            s = sum(it.label == "spam" for it in holders)
            trust, lean = trust_and_lean(s, len(holders) - s, spam, ham) if holders else (1, 0)
            evidence += trust * (sum(it.step for it in holders) + 0.2 * lean)
            trusts += trust
        scale = 1 / math.sqrt(trusts or 1)
        return evidence * scale, scale

    def weigh(self, found):
        """This model's own score, and its scale."""
        evidence, scale = self.evidence(found)
        words = [feature for feature in found if is_plain(feature)]
        unknown = sum(not self.holders(word) for word in words) / max(1, len(words))
        texts = Counter(it.label for it in self.holders("B:"))
        novelty = 0.5 * maturity(texts["spam"], texts["ham"]) * min(unknown, 0.8 - unknown)
        return evidence + novelty - self.caution(found), scale

    def score(self, found):
        return self.weigh(found)[0] + (self.shared.weigh(found)[0] if self.shared else 0)

    def judge(self, found, thresholds):
        spam, ham = (
            self.size(label) + (self.shared.size(label) if self.shared else 0)
            for label in ("spam", "ham")
        )
        if not (spam and ham):
            return "unsure", 0.5, 0
        score = self.score(found.every)
        if found.ending and self.score(found.ending) > 0:
            score = max(score, self.score(found.ending) - HANDICAP)
        probability = 1 / (1 + math.exp(-(2.25 + 3.35 * maturity(spam, ham)) * score))
        is_spam, is_ham = probability > thresholds[0], probability < thresholds[1]
        return "spam" if is_spam else "ham" if is_ham else "unsure", probability, score

    def check(self, text, fields=None):
        return self.judge(features(text, fields), self.thresholds)

    def step(self, found, label):
        sign = 1 if label == "spam" else -1
        raw = self.score(found.every) + self.caution(found.every)
        verdict = self.judge(found, (0.9, 0.2))[0]
        was_wrong = verdict == "ham" and raw < 0 if label == "spam" else verdict == "spam"
        damping = 1.5 * min(20, 1 + (self.streak.count(label) / 20) ** 2)
        return sign * max(0, 1 - sign * raw) * self.weigh(found.every)[1] / damping, was_wrong

    def correction(self, found, label):
        if label == "spam":
            return max(0, 1 - self.score(found.every)) * self.weigh(found.every)[1]
        steps = [0, (-1 - self.score(found.every)) * self.weigh(found.every)[1]]
        if found.ending and self.score(found.ending) > 0:
            steps.append((-1 - self.score(found.ending) + HANDICAP) * self.weigh(found.ending)[1])
        return min(steps)

    def correct(self, document):
        for _ in range(4 if self.shared else 1):
            super().correct(document)


class Sorter(Model):
    def __init__(self, names):
        super().__init__()
        self.names = names

    def weigh(self, found, name):
        """A category's score, and how far it moves for a step of 1."""
        size = self.size(name)
        evidence = trusts = 0
        for feature in found:
            holders = self.holders(feature)
            if own := [it for it in holders if it.label == name]:
                rest = len(holders) - len(own)
                trust, lean = trust_and_lean(len(own), rest, size, len(self.documents) - size)
                trust *= 0.5 if feature.startswith("P:") else 1
                evidence += trust * (sum(it.step for it in own) + 0.2 * lean)
                trusts += trust
        return evidence / math.sqrt(len(found)), trusts / math.sqrt(len(found))

    def lead(self, found, label):
        rivals = [name for name in self.names if name != label and self.size(name)]
        best = max((self.weigh(found, name)[0] for name in rivals), default=0)
        return self.weigh(found, label)[0] - best

    def step(self, found, label):
        return max(0, 1 - self.lead(found.every, label)) / 12 / math.sqrt(len(found.every)), False

    def correction(self, found, label):
        return max(0, 0.25 - self.lead(found.every, label)) / self.weigh(found.every, label)[1]

    def classify(self, text, fields=None):
        found = features(text, fields).every
        odds = {
            name: math.exp(10 * self.weigh(found, name)[0]) * (self.size(name) > 0)
            if self.documents
            else 1
            for name in self.names
        }
        return {name: value / sum(odds.values()) for name, value in odds.items()}
