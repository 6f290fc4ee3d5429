"""Any sequence of operations leaves the database where it leaves the reference model."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from pytest import approx

from spamsql import ConflictError, Document
from tests.reference.features import Features
from tests.reference.model import Filter, Sorter

WORDS = [
    "free",
    "money",
    "lunch",
    "meeting",
    "42",
    "😀",
    "免",
    "mоney",
    "www.a.example",
    " " * 9000,
    "pad " * 400,
]
NAMES = ["work", "home", "bills"]

texts = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)
fields = st.dictionaries(
    st.sampled_from(["author", "url"]), st.sampled_from(WORDS[:-2]), max_size=1
)
doc_ids = st.sampled_from(["a", "b", "c", "d"])
filters = st.sampled_from(["own", "other", "shared"])
labels = st.sampled_from(["spam", "ham"])


class Operations(RuleBasedStateMachine):
    def __init__(self, spam_filter, sql, new_uid, export):
        super().__init__()
        self.client, self.sql, self.export = spam_filter, sql, export
        self.models = {
            "own": Filter(),
            "other": Filter(),
            "shared": Filter(),
            "sorter": Sorter(NAMES),
        }
        self.uids = {user: new_uid() for user in self.models}
        self.client.add_categories(self.uids["sorter"], NAMES)
        self.client.set_thresholds(self.uids["shared"])

    @rule(user=filters, text=texts, fields=fields, label=labels, doc_id=st.none() | doc_ids)
    def learn(self, user, text, fields, label, doc_id):
        outcome = self.client.learn(self.uids[user], Document(text, fields), label, doc_id)
        assert outcome == self.models[user].learn(text, label, doc_id, fields)

    @rule(text=texts, fields=fields, label=st.sampled_from(NAMES), doc_id=st.none() | doc_ids)
    def sort(self, text, fields, label, doc_id):
        self.learn("sorter", text, fields, label, doc_id)

    @rule(
        user=filters, examples=st.lists(st.tuples(texts, labels, st.none() | doc_ids), max_size=5)
    )
    def learn_many(self, user, examples):
        counts = self.client.learn_many(self.uids[user], examples)
        outcomes = [self.models[user].learn(*example) for example in examples]
        assert (counts.learned, counts.replaced) == tuple(
            map(outcomes.count, ("learned", "replaced"))
        )

    @rule(user=filters, words=st.lists(st.sampled_from(WORDS[:5]), max_size=4), label=labels)
    def add_document(self, user, words, label):
        self.client.add_document(self.uids[user], words, label == "spam")
        self.models[user].add(Features(words, [], set()), label)

    @rule(user=filters | st.just("sorter"), doc_id=doc_ids)
    def forget(self, user, doc_id):
        assert self.client.forget(self.uids[user], doc_id) == self.models[user].forget(doc_id)

    @rule(linked=st.booleans())
    def link(self, linked):
        self.client.set_shared_model(self.uids["own"], self.uids["shared"] if linked else None)
        self.models["own"].shared = self.models["shared"] if linked else None

    @rule(spam=st.sampled_from([0.6, 0.99]), ham=st.sampled_from([0.01, 0.4]))
    def set_thresholds(self, spam, ham):
        self.client.set_thresholds(self.uids["own"], spam=spam, ham=ham)
        self.models["own"].thresholds = (spam, ham)

    @rule()
    def delete_user(self):
        self.client.delete_user(self.uids["other"])
        self.models["other"] = Filter()

    @rule(user=filters | st.just("sorter"), max_rows=st.integers(5, 40))
    def prune(self, user, max_rows):
        before = set(self.stored_features(user))
        self.client.prune(self.uids[user], max_rows=max_rows)
        after = self.stored_features(user)
        assert len(after) <= max_rows
        self.models[user].prune(before - set(after))

    @rule()
    def merge(self):
        source, target = self.models["other"], self.models["own"]
        if source.documents.keys() & target.documents.keys():
            with pytest.raises(ConflictError):
                self.client.merge_user(self.uids["other"], self.uids["own"])
        elif source.documents:
            self.client.merge_user(self.uids["other"], self.uids["own"])
            target.merge(source)

    @rule(user=filters | st.just("sorter"))
    def export_and_import(self, user):
        if self.models[user].documents:
            self.client.export_users(self.export, self.uids[user])
            self.client.import_users(self.export, if_exists="replace")

    @rule(user=filters, text=texts, fields=fields)
    def check(self, user, text, fields):
        result = self.client.check(self.uids[user], Document(text, fields))
        verdict, *figures = self.models[user].check(text, fields)
        assert result.verdict == verdict
        assert [result.probability, result.score] == approx(figures, abs=1e-9)

    @rule(text=texts)
    def classify(self, text):
        ranking = self.client.classify(self.uids["sorter"], text)
        expected = self.models["sorter"].classify(text)
        assert {it.category: it.probability for it in ranking} == approx(expected, abs=1e-9)

    @invariant()
    def counts_and_totals_are_exact(self):
        for user, model in self.models.items():
            spam = model.occurrences("spam")
            ham = sum((model.occurrences(label) for label in ("ham", *NAMES)), spam - spam)
            rows = self.sql.query(
                "SELECT word, spam, ham FROM words WHERE uid = %s AND category = 0"
                " AND ASCII(word) NOT BETWEEN 65 AND 90",
                self.uids[user],
            )
            expected = {word.encode(): (spam[word], ham[word]) for word in spam | ham}
            assert {bytes(word): tuple(counts) for word, *counts in rows} == expected

            totals = self.sql.query(
                "SELECT total, spam, vocabulary, spam_occurrences, ham_occurrences"
                " FROM documents WHERE uid = %s",
                self.uids[user],
            )
            documents = len(model.documents), model.size("spam")
            assert (totals or [(0,) * 5]) == [
                (*documents, len(expected), spam.total(), ham.total())
            ]

    def stored_features(self, user):
        rows = self.sql.query("SELECT word FROM words WHERE uid = %s", self.uids[user])
        return [word.decode() for (word,) in rows]

    def teardown(self):
        for user in ("own", "other", "shared"):
            self.check(user, " ".join(WORDS), {})
            self.check(user, "free lunch 42", {"author": "money"})
        self.classify("free lunch 42")


def test_operations(spam_filter, sql, new_uid, tmp_path):
    run_state_machine_as_test(
        lambda: Operations(spam_filter, sql, new_uid, tmp_path / "export.jsonl"),
        settings=settings(max_examples=30, stateful_step_count=40),
    )
