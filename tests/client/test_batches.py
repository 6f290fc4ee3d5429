import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spamsql import Document, InvalidInputError, LearnCounts
from spamsql.client import batches

texts = st.lists(
    st.sampled_from(["free", "мир", '"', "\\", "\0", "😀", "\ud800", " ", "\n", "null"])
)
texts = texts.map("".join)
messages = texts | st.builds(Document, texts, st.fixed_dictionaries({"author": texts}))
examples = st.tuples(messages, st.sampled_from(["spam", "ham"]), st.sampled_from([None, 1, "1", 2]))


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", 3)


@settings(max_examples=15)
@given(st.lists(examples, max_size=6), st.lists(messages, max_size=4))
def test_batches_equal_single_calls(spam_filter, new_uid, examples, probes):
    single, batched = new_uid(), new_uid()
    outcomes = [spam_filter.learn(single, *example) for example in examples]
    counts = LearnCounts(*map(outcomes.count, ["learned", "replaced", "unchanged"]))
    assert spam_filter.learn_many(batched, iter(examples)) == counts
    assert spam_filter.stats(batched) == spam_filter.stats(single)
    for result, probe in zip(spam_filter.check_many(batched, probes), probes, strict=True):
        alone = spam_filter.check(single, probe)
        assert (result.verdict, result.score) == (alone.verdict, pytest.approx(alone.score))


@pytest.mark.usefixtures("small_batches")
def test_an_endless_source_is_read_a_batch_at_a_time(spam_filter, uid):
    counter = itertools.count()
    results = spam_filter.check_many(uid, (f"text {it}" for it in counter))
    assert len(list(itertools.islice(results, 4))) == 4
    assert next(counter) == 6


def test_long_texts_make_short_batches(spam_filter, uid):
    # As JSON, these would not fit in one call.
    assert len(list(spam_filter.check_many(uid, ["\0" * 450_000] * 3))) == 3


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("bad", [("text", "spma"), (None, "ham"), ("text",), "no"])
@pytest.mark.parametrize("good", [3, 4])
def test_a_failure_says_which_item_and_what_was_kept(spam_filter, uid, good, bad):
    with pytest.raises(InvalidInputError, match=f"item {good + 1}: .*The first 3 ex") as caught:
        spam_filter.learn_many(uid, [("fine", "ham")] * good + [bad])
    assert caught.value.kept == spam_filter.stats(uid).total == 3


@pytest.mark.usefixtures("small_batches")
def test_the_sources_own_error_gets_a_note(spam_filter, uid):
    with pytest.raises(ZeroDivisionError, match="The first 3 examples were learned"):
        spam_filter.learn_many(uid, ((str(1 / it), "ham") for it in (4, 3, 2, 1, 0)))
    assert spam_filter.stats(uid).total == 3


@pytest.mark.parametrize("count", [99, 100, 151, 333])
def test_checks_dealt_out_to_several_connections_come_back_in_order(spam_filter, uid, count):
    spam_filter.learn_many(uid, [("free " * 40, "spam"), ("lunch", "ham")])
    probes = ["free " * (place % 23) + "lunch" * (place % 3) for place in range(count)]
    expected = {probe: spam_filter.check(uid, probe) for probe in set(probes)}
    assert list(spam_filter.check_many(uid, probes)) == [expected[probe] for probe in probes]


def test_a_refused_check_is_named_by_its_place_in_the_whole(spam_filter, uid):
    probes = ["fine"] * 400
    probes[320] = probes[390] = Document("fine", {"no spaces": "here"})
    with pytest.raises(InvalidInputError, match="item 321: "):
        list(spam_filter.check_many(uid, probes))
