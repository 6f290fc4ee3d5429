"""Sorting into categories of the user's own naming."""

import pytest
from pytest import approx

from spamsql import ConflictError, InvalidInputError
from tests.support.messages import NEW_SPAM

EXAMPLES = [
    ("The sprint review moved to Monday", "Work"),
    ("Please review the quarterly report", "Work"),
    ("Party at my place on Saturday", "交友"),
    ("Who is coming to the party tonight", "交友"),
    ("Your invoice for March is attached", "bills, taxes"),
    ("Payment received for invoice 42", "bills, taxes"),
]


@pytest.fixture
def sorter(spam_filter, uid):
    spam_filter.add_categories(uid, ["Work", "交友", "bills, taxes", "unused"])
    spam_filter.learn_many(uid, [(*example, place) for place, example in enumerate(EXAMPLES)])
    return uid


@pytest.mark.parametrize(
    ("text", "best"),
    [("review the report", "Work"), ("party tonight", "交友"), ("invoice payment", "bills, taxes")],
)
def test_categories_are_ranked_with_probabilities(spam_filter, sorter, text, best):
    ranking = spam_filter.classify(sorter, text)
    probabilities = [it.probability for it in ranking]
    assert ranking[0].category == best
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == approx(1)
    assert (ranking[-1].category, ranking[-1].probability) == ("unused", 0)


def test_before_any_learning_all_are_equally_likely(spam_filter, uid):
    spam_filter.add_categories(uid, ["a", "b"])
    assert [it.probability for it in spam_filter.classify(uid, "text")] == [0.5, 0.5]


def test_a_spam_filter_is_the_case_of_two(spam_filter, trained):
    spam, ham = spam_filter.classify(trained, NEW_SPAM)
    probability = spam_filter.check(trained, NEW_SPAM).probability
    assert (spam.category, spam.probability) == ("spam", probability)
    assert (ham.category, ham.probability) == ("ham", approx(1 - probability))


def test_the_best_category_is_explained(spam_filter, sorter):
    explanation = spam_filter.explain(sorter, "invoice payment", limit=3)
    best = spam_filter.classify(sorter, "invoice payment")[0]
    assert (explanation.verdict, explanation.probability) == (best.category, best.probability)
    assert sum(part.contribution for part in explanation.evidence) == approx(best.score)
    assert "invoice" in [part.text for part in explanation.evidence]


def test_relabelling_moves_a_message_and_forgetting_removes_it(spam_filter, sorter):
    text = EXAMPLES[0][0]
    assert spam_filter.learn(sorter, text, "交友", 0) == "replaced"
    assert spam_filter.classify(sorter, text)[0].category == "交友"
    assert spam_filter.forget(sorter, 0)
    sizes = spam_filter.stats(sorter).categories
    assert sizes == {"Work": 1, "交友": 2, "bills, taxes": 2, "unused": 0}


def test_names_match_in_any_letter_case(spam_filter, sorter):
    spam_filter.add_categories(sorter, ["WORK", "news", "News"])
    spam_filter.learn(sorter, "text", " work ")
    sizes = spam_filter.stats(sorter).categories
    assert (sizes["Work"], list(sizes)[4:]) == (3, ["news"])


def test_a_typo_never_starts_a_category(spam_filter, sorter, trained, new_uid):
    for user, label in ((sorter, "wrok"), (sorter, "spam"), (trained, "spma"), (new_uid(), "spma")):
        with pytest.raises(InvalidInputError, match=label):
            spam_filter.learn(user, "text", label)
    spam_filter.learn(trained, "text", "Spam")
    assert (spam_filter.stats(trained).spam, spam_filter.stats(trained).categories) == (11, {})


def test_a_user_is_a_spam_filter_or_a_sorter(spam_filter, sorter, trained):
    for call in (
        lambda: spam_filter.add_categories(trained, ["work"]),
        lambda: spam_filter.check(sorter, "text"),
        lambda: spam_filter.check_document(sorter, ["text"]),
        lambda: spam_filter.add_document(sorter, ["text"], is_spam=True),
        lambda: spam_filter.set_shared_model(sorter, trained),
        lambda: spam_filter.set_shared_model(trained, sorter),
    ):
        with pytest.raises(ConflictError):
            call()
