"""Model 1, straight from its formula."""

import math
from collections import Counter


class Multinomial:
    def __init__(self):
        self.documents = Counter()
        self.counts = {True: Counter(), False: Counter()}

    def add(self, words, is_spam):
        self.documents[is_spam] += 1
        self.counts[is_spam].update(words)

    def scores(self, words):
        vocabulary = len(self.counts[True].keys() | self.counts[False].keys())
        return tuple(self._score(words, is_spam, vocabulary) for is_spam in (True, False))

    def _score(self, words, is_spam, vocabulary):
        if not self.documents[is_spam]:
            return None
        counts = self.counts[is_spam]
        score = math.log(self.documents[is_spam] / self.documents.total())
        if vocabulary:
            size = vocabulary + counts.total()
            score += math.fsum(math.log((counts[word] + 1) / size) for word in words)
        return score
