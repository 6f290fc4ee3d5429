import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest
from sklearn.metrics import roc_auc_score

from spamsql.evaluation import measures
from spamsql.evaluation.trial import Judgement

probabilities = st.lists(st.floats(0, 1) | st.sampled_from([0.1, 0.5]), min_size=1, max_size=80)


def judged(spam, ham):
    pairs = [("spam", it) for it in spam] + [("ham", it) for it in ham]
    return [
        Judgement(place, label, "spam" if p > 0.9 else "ham" if p < 0.2 else "unsure", p)
        for place, (label, p) in enumerate(pairs)
    ]


def test_a_worked_example():
    judgements = judged(spam=[0.99, 0.95, 0.6, 0.1], ham=[0.97, 0.7, 0.3, 0.1, 0.0])
    found = measures.spam_measures(judgements)
    rates = found.spam_caught, found.spam_missed, found.ham_flagged, found.unsure
    assert [(it.count, it.of) for it in rates] == [(2, 4), (1, 4), (1, 5), (3, 9)]
    worst = measures.worst_mistakes(judgements, categories=False)
    assert {kind: [it.probability for it in some] for kind, some in worst.items()} == {
        "ham": [0.97, 0.7],
        "spam": [0.1],
    }


def test_recall_is_by_label_and_precision_by_verdict():
    found = measures.category_measures(
        [Judgement(0, *pair, 1) for pair in ("aa", "ab", "bb", "cb")]
    )
    assert found.accuracy.rate == 0.5
    assert [it.rate for it in found.recall.values()] == [0.5, 1, 0]
    assert [(it.count, it.of) for it in found.precision.values()] == [(1, 1), (1, 3), (0, 0)]


@given(probabilities, probabilities)
def test_the_area_agrees_with_scikit_learn(spam, ham):
    expected = roc_auc_score([1] * len(spam) + [0] * len(ham), spam + ham)
    assert measures.spam_measures(judged(spam, ham)).auc == pytest.approx(expected)


@pytest.mark.parametrize(("count", "of"), [(0, 1), (0, 500), (7, 40), (9, 9)])
def test_intervals_agree_with_scipy(count, of):
    found = measures.rate(count, of)
    assert (found.low, found.high) == pytest.approx(
        binomtest(count, of).proportion_ci(0.95, "wilson")
    )


@given(st.integers(1, 30_000), st.sampled_from([0.0001, 0.01, 0.1, 0.6]))
def test_allowed_mistakes_agree_with_scipy(size, budget):
    allowed = measures.allowed_mistakes(size, budget)
    most = -1 if allowed is None else allowed
    assert binom.cdf(most, size, budget) <= 0.05 < binom.cdf(most + 1, size, budget)


@given(probabilities, probabilities, st.sampled_from([0.01, 0.1, 0.4]))
def test_the_threshold_keeps_to_the_budget(spam, ham, budget):
    advice = measures.budget_advice(judged(spam, ham), budget)
    assert 0 <= advice.threshold <= 1
    assert advice.ham_flagged.count == sum(it > advice.threshold for it in ham) <= budget * len(ham)
    assert advice.spam_caught.count == sum(it > advice.threshold for it in spam)
    assert advice.enough_ham == (len(ham) >= advice.ham_needed)


def test_the_threshold_is_no_higher_than_it_must_be():
    advice = measures.budget_advice(judged([1], [n / 1000 for n in range(1000)]), 0.05)
    assert advice.ham_flagged.count == 38
