import tracemalloc
from collections import Counter
from contextlib import closing

from hypothesis import given
from hypothesis import strategies as st

from spamsql import Document
from spamsql.readers import Message
from spamsql.readers.collection import Collection


@given(
    st.lists(st.tuples(st.sampled_from(["a", "b", "1", "01", "\ud800"]), st.sampled_from("xyz")))
)
def test_it_keeps_what_a_dict_would(rows):
    messages = [
        Message(Document(doc_id, {"n": str(n)}), label, doc_id, f"row {n}")
        for n, (doc_id, label) in enumerate(rows)
    ]
    expected = list({message.doc_id: message for message in messages}.values())
    with closing(Collection()) as collection:
        for message in messages:
            collection.add(message)
        assert list(collection) == expected
        assert dict(collection.labels) == Counter(message.label for message in expected)
        assert sorted(collection.interleaved()) == list(collection.places())
        assert collection.read == len(rows)


def test_messages_are_not_held_in_memory():
    with closing(Collection()) as collection:
        tracemalloc.start()
        for n in range(3000):
            collection.add(Message(Document(f"{n:2000}"), "ham", str(n), ""))
        assert sum(1 for _ in collection) == 3000
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 300_000  # Of 6 MB.
