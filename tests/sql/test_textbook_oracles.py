"""The textbook models against scikit-learn and SciPy, and what they cost."""

import json
import random
from itertools import product
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logsumexp, softmax
from scipy.stats import chi2, poisson
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

WORDS = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]
SPAM_FILTER = ["ham", "spam"]


class Oracle:
    """Each method gives the log scores of `words`, in the order of `classes`."""

    def __init__(self, examples):
        documents, self.labels = zip(*examples, strict=True)
        self.vectorizer = CountVectorizer(analyzer=list)
        self.counts = self.vectorizer.fit_transform(documents).toarray()
        self.classes, self.documents = np.unique(self.labels, return_counts=True)

    def multinomial(self, words, smoothing=1, skip_unknown=False, counting="bag"):
        counts = self.counts
        if counting == "set":
            counts, words = np.sign(counts), set(words)
        model = MultinomialNB(alpha=smoothing).fit(counts, self.labels)
        scores = model.predict_joint_log_proba(self.vectorizer.transform([words]))[0]
        unknown = 0 if skip_unknown else sum(it not in self.vectorizer.vocabulary_ for it in words)
        totals = model.feature_count_.sum(axis=1) + smoothing * counts.shape[1]
        return scores + unknown * np.log(smoothing / totals)

    def bernoulli(self, words, smoothing=1, priors="equal"):
        model = BernoulliNB(alpha=smoothing, fit_prior=priors == "learned")
        model.fit(self.counts, self.labels)
        return model.predict_joint_log_proba(self.vectorizer.transform([words]))[0]

    def weighted(self, words):
        return np.log(self.documents / self.documents.sum()) + self._log_product(words, lambda f: f)

    def fisher(self, words):
        if not words:
            return np.zeros(len(self.classes))
        statistics = -2 * self._log_product(words, lambda f: f / f.sum())
        return np.array([log_tail(statistic, len(set(words))) for statistic in statistics])

    def _log_product(self, words, probability):
        presences = BernoulliNB().fit(self.counts, self.labels).feature_count_
        total = np.zeros(len(self.classes))
        for word in set(words):
            if word in self.vectorizer.vocabulary_:
                held = presences[:, self.vectorizer.vocabulary_[word]]
                seen = held.sum()
                total += np.log((0.5 + seen * probability(held / self.documents)) / (1 + seen))
            else:
                total += np.log(0.5)
        return total


def log_tail(statistic, words):
    """SciPy's tail. Where that underflows, the sum of its Poisson terms in logarithms."""
    if chi2.sf(statistic, 2 * words) > 1e-300:
        return chi2.logsf(statistic, 2 * words)
    return logsumexp(poisson.logpmf(np.arange(words), statistic / 2))


def train(spam_filter, uid, examples):
    labels = sorted({label for _, label in examples})
    if labels == SPAM_FILTER:
        for words, label in examples:
            spam_filter.add_document(uid, words, label == "spam")
    else:
        spam_filter.add_categories(uid, labels)
        spam_filter.learn_many(uid, [(" ".join(words), label) for words, label in examples])
    return Oracle(examples)


def assert_agrees(spam_filter, uid, oracle, words, model, **options):
    expected = getattr(oracle, model)(words, **options)
    scores = spam_filter.score_words(uid, words, model, **options)
    assert [it.score for it in scores] == pytest.approx(
        sorted(expected, reverse=True), rel=1e-9, abs=1e-9
    )
    scores.sort(key=lambda it: it.category)
    assert [it.category for it in scores] == list(oracle.classes)
    assert [it.score for it in scores] == pytest.approx(expected, rel=1e-9, abs=1e-9)
    assert [it.value for it in scores] == pytest.approx(np.exp(expected), rel=1e-7, abs=1e-300)
    assert [it.probability for it in scores] == pytest.approx(softmax(expected), abs=1e-8)


@st.composite
def training_sets(draw):
    labels = draw(st.sampled_from([SPAM_FILTER, "ab", "abc", "abcd", "abcde"]))
    documents = st.lists(st.sampled_from(WORDS[:12]), min_size=1, max_size=8)
    each = st.lists(documents, min_size=1, max_size=4)
    return [(words, label) for label in labels for words in draw(each)]


@settings(max_examples=40)
@given(
    examples=training_sets(),
    words=st.lists(st.sampled_from(WORDS[:15]), max_size=12),
    smoothing=st.floats(0.001, 10),
)
def test_random_models(spam_filter, new_uid, examples, words, smoothing):
    uid = new_uid()
    case = spam_filter, uid, train(spam_filter, uid, examples), words
    for skip, counting in product([False, True], ["bag", "set"]):
        assert_agrees(
            *case, "multinomial", smoothing=smoothing, skip_unknown=skip, counting=counting
        )
    for priors in ["equal", "learned"]:
        assert_agrees(*case, "bernoulli", smoothing=smoothing, priors=priors)
    assert_agrees(*case, "weighted")
    assert_agrees(*case, "fisher")


@pytest.mark.parametrize("model", ["multinomial", "bernoulli", "weighted", "fisher"])
@pytest.mark.parametrize(("labels", "length"), [(SPAM_FILTER, 3000), ("abc", 200)])
def test_five_thousand_words(spam_filter, uid, model, labels, length):
    chance = random.Random(1)
    examples = [(chance.sample(WORDS[:6000], length), label) for label in labels for _ in range(3)]
    oracle = train(spam_filter, uid, examples)
    assert_agrees(spam_filter, uid, oracle, WORDS[:5000], model)


@pytest.mark.parametrize("size", [1, 2, 30, 700, 5000])
def test_fishers_tail_from_end_to_end(spam_filter, uid, size):
    """From all ham to all spam. Near the middle, both tails pass from one series to the other."""
    spam, ham = WORDS[:size], WORDS[size : 2 * size]
    oracle = train(spam_filter, uid, [(spam, "spam"), (ham, "ham")] * 2)
    for share in [0, 0.3, 0.47, 0.49, 0.5, 0.52, 0.6, 1]:
        words = spam[: round(share * size)] + ham[round(share * size) :]
        scores = {it.category: it.score for it in spam_filter.score_words(uid, words, "fisher")}
        # Relative, so that a tail next to 1 must be as exact as one next to 0.
        expected = dict(zip(oracle.classes, oracle.fisher(words), strict=True))
        assert scores == pytest.approx(expected, rel=1e-7, abs=1e-300)


def test_fisher_ranks_tails_that_round_to_one(spam_filter, uid):
    train(spam_filter, uid, [(["pills"], "spam"), (["lunch"], "ham")])
    scores = spam_filter.score_words(uid, ["pills", *WORDS], "fisher")
    assert [(it.category, it.score) for it in scores] == [("spam", 0), ("ham", 0)]


def rows_read(sql, uid, model, options):
    def counted():
        return sum(int(count) for _, count in sql.query("SHOW SESSION STATUS LIKE 'Handler_read%'"))

    arguments = "ScoreWords", uid, ",".join(WORDS[:10]), model, json.dumps(options)
    reads = []
    for _ in range(3):  # The least, because a call may also have to read the routines.
        before = counted()
        sql.call(*arguments)
        reads.append(counted() - before)
    return min(reads)


@pytest.mark.parametrize("labels", [SPAM_FILTER, "abc"])
def test_only_bernoulli_reads_the_vocabulary(spam_filter, sql, new_uid, labels):
    small, large = new_uid(), new_uid()
    train(spam_filter, small, [(WORDS[:20], label) for label in labels])
    train(spam_filter, large, [(WORDS[:20], label) for label in labels])
    more = [" ".join(WORDS[start : start + 200]) for start in range(20, 2020, 200)]
    spam_filter.learn_many(large, [(text, labels[0]) for text in more])

    def growth(model, **options):
        return rows_read(sql, large, model, options) - rows_read(sql, small, model, options)

    assert growth("multinomial") < 50
    assert growth("multinomial", counting="set", skip_unknown=True) < 50
    assert growth("weighted") < 50
    assert growth("fisher") < 50
    # Each row of a plain word is read once and tallied once. A user who sorts has two a word.
    rows = 2000 if labels == SPAM_FILTER else 4000
    assert rows <= growth("bernoulli") < 2 * rows + 100


def test_estimates_cost_one_pass_and_only_for_a_set(spam_filter, sql, uid):
    train(spam_filter, uid, [(WORDS[:2000], "spam"), (WORDS[:20], "ham")])
    spam_filter.increment_word_stats(uid, "pills", spam=3)
    assert rows_read(sql, uid, "multinomial", {}) < 500
    assert 2000 < rows_read(sql, uid, "multinomial", {"counting": "set"}) < 4500
