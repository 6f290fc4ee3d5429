from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spamsql import Document, InvalidInputError
from spamsql.evaluation.split import same_text, split
from spamsql.readers import Message
from spamsql.readers.collection import Collection


def parts(rows, holdout=0.5, sample=10_000, seed=0, in_order=False):
    with closing(Collection(same_text)) as collection:
        for n, (text, label) in enumerate(rows):
            collection.add(Message(Document(text, {"author": str(n)}), label, str(n), ""))
        found = split(collection, holdout=holdout, sample=sample, seed=seed, in_order=in_order)
        return [
            [(collection[at].document.text, collection[at].label) for at in places]
            for places in (found.learning, found.checking)
        ]


def numbered(label, size):
    return [(f"{label} {n}", label) for n in range(size)]


@given(
    st.lists(st.tuples(st.text("abAB ", max_size=3), st.sampled_from(["spam", "ham"]))),
    st.floats(0.01, 0.99),
    st.integers(0, 9),
)
def test_no_text_is_both_learned_and_checked(rows, holdout, seed):
    rows = [(f"x{text}", label) for text, label in rows] + numbered("spam", 2) + numbered("ham", 2)
    learning, checking = parts(rows, holdout, seed=seed)
    plain = [" ".join(text.lower().split()) for text, _ in learning + checking]
    assert sorted(plain) == sorted({" ".join(text.lower().split()) for text, _ in rows})
    assert {it for _, it in learning} == {it for _, it in checking} == {"spam", "ham"}


def test_every_stretch_of_a_sorted_file_has_both_labels():
    learning, checking = parts(numbered("ham", 800) + numbered("spam", 200), sample=500)
    assert (len(learning), len(checking)) == (250, 250)
    assert Counter(label for _, label in learning[:20]) == {"ham": 16, "spam": 4}


def test_in_order_checks_the_last_and_a_seed_changes_the_rest():
    rows = numbered("ham", 8) + numbered("spam", 4)
    _, checking = parts(rows, holdout=0.25, in_order=True)
    assert sorted(text for text, _ in checking) == ["ham 6", "ham 7", "spam 3"]
    assert parts(rows, seed=1) == parts(rows, seed=1) != parts(rows, seed=2)


@pytest.mark.parametrize("rows", [[], numbered("ham", 9), numbered("ham", 9) + [("a", "spam")] * 5])
def test_too_little_is_refused(rows):
    with pytest.raises(InvalidInputError, match="two labels"):
        parts(rows)
