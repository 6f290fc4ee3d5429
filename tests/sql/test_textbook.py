"""The textbook models: their worked examples, edge cases and refusals."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import mysql.connector
import pytest

from spamsql import Document, InvalidInputError, LimitError

MODELS = ["multinomial", "bernoulli", "weighted", "fisher"]

POSTS = [
    ("my dog has flea problem help please", "ham"),
    ("maybe not take him to dog park stupid", "spam"),
    ("my dalmation is so cute I love him", "ham"),
    ("stop posting ate my steak how to stop him", "spam"),
    ("mr licks ate my steak how to stop him", "ham"),
    ("quit buying worthless dog food stupid", "spam"),
]
GREEK = [
    *(
        (text, "spam")
        for text in ["one alpha beta", "two beta", "beta alpha", "alpha", "alpha beta"]
    ),
    *((text, "ham") for text in ["one two alpha", "one two", "two alpha", "beta", "one"]),
]
MONEY = [("make quick money now", "spam"), ("hi honza how are you", "ham")]


@pytest.fixture(params=["ScoreWords", "ScoreText", "score_words", "score_text"])
def trained(request, spam_filter, sql, uid):
    """`trained(examples)` gives `score(text, model, **options)`, by each of the four ways in."""
    way = request.param
    on_words = way.lower().endswith("words")

    def score(text, model, **options):
        given = text.replace(" ", ",") if on_words else text
        if way.islower():
            rows = getattr(spam_filter, way)(uid, given, model, **options)
            rows = [(it.category, it.probability, it.score, it.value) for it in rows]
        else:
            rows = sql.call(way, uid, given, model, json.dumps(options))
        return {
            column: {row[0]: row[place] for row in rows}
            for place, column in enumerate(["probability", "score", "value"], 1)
        }

    def train(examples):
        for text, label in examples:
            if on_words and label in ("spam", "ham"):
                spam_filter.add_document(uid, text.split(), label == "spam")
            else:
                spam_filter.learn(uid, text, label)
        return score

    return train


def near(**figures):
    return pytest.approx(figures, abs=1e-6)


def same(rows, others):
    """But for the last digits, which depend on the order in which the server adds."""
    cells, other_cells = (
        [cell for row in table for cell in (row if isinstance(row, tuple) else astuple(row))]
        for table in (rows, others)
    )
    return cells == pytest.approx(other_cells, abs=1e-11)


def probabilities(scores):
    return [(it.category, pytest.approx(it.probability)) for it in scores]


def test_multinomial_example(trained):
    score = trained(
        [
            ("предоставляю услуги бухгалтера", "spam"),
            ("спешите купить виагру", "spam"),
            ("надо купить молоко", "ham"),
        ]
    )
    scores = score("надо купить сигареты", "multinomial")["score"]
    assert scores == near(spam=-7.629490, ham=-6.906004)
    assert list(scores) == ["ham", "spam"]


def test_a_bag_counts_repeats_and_a_set_does_not(trained):
    score = trained([("a " * 9 + "b", "spam"), ("a" + " b" * 9, "ham")])
    assert score("a", "multinomial")["score"] == near(spam=-0.875469, ham=-2.484907)
    assert score("a a", "multinomial", counting="set")["value"] == near(spam=0.25, ham=0.25)


def test_known_words_example(trained):
    score, text = trained(POSTS), "quit buying worthless dog food stupid"
    unsmoothed = score(text, "multinomial", smoothing=0, skip_unknown=True)
    assert unsmoothed["probability"] == {"spam": 1, "ham": 0}
    assert (unsmoothed["score"]["ham"], unsmoothed["value"]["ham"]) == (None, 0)
    assert score(text, "multinomial", skip_unknown=True)["probability"]["spam"] == pytest.approx(
        0.987712
    )


def test_bernoulli_example(trained):
    score, text = trained(GREEK), "alpha beta one two"
    assert score(text, "bernoulli")["probability"] == near(spam=0.510204, ham=0.489796)
    assert score(text, "bernoulli", smoothing=0.5)["probability"] == near(
        spam=0.497951, ham=0.502049
    )


def test_weighted_and_fisher_example(trained, spam_filter, uid):
    spam_filter.add_categories(uid, ["good", "bad"])
    score = trained([("make quick money now", "bad"), ("hi honza how are you", "good")])
    assert score("quick money", "weighted")["value"] == near(bad=0.28125, good=0.03125)
    assert score("quick money", "fisher")["value"] == near(bad=0.886142, good=0.235787)


def test_a_words_own_evidence(spam_filter, sql, uid):
    spam_filter.learn_many(uid, POSTS)
    # "dog" is 2 of the 23 words of spam, and 1 of the 24 of ham.
    spam = (2 / 23) / (2 / 23 + 1 / 24)
    expected = [("spam", spam), ("ham", 1 - spam)]
    assert probabilities(spam_filter.word_evidence(uid, " DOG ", smoothing=0)) == expected
    rows = sql.call("WordEvidence", uid, "dog", '{"smoothing": 0}')
    assert [(row[0], pytest.approx(row[1])) for row in rows] == expected
    assert same(spam_filter.word_evidence(uid, "dog"), spam_filter.score_words(uid, ["dog"]))


@pytest.mark.parametrize("word", ["a,b", "a\\", "a\\,b", '"', "💰", "x" * 5000])
def test_any_word_is_one_word(spam_filter, uid, word):
    spam_filter.add_document(uid, [word], is_spam=True)
    spam_filter.add_document(uid, ["a", "b", "😀", "x" * 4999], is_spam=False)
    evidence = spam_filter.word_evidence(uid, word, smoothing=0)
    assert probabilities(evidence) == [("spam", 1), ("ham", 0)]


@pytest.mark.parametrize("words", [[], ["quick"], ["quick", "quick", "how", "unheard"]])
@pytest.mark.parametrize("examples", [[], MONEY[:1], MONEY, [("", "spam"), ("", "ham")]])
def test_the_multinomial_is_check_document(spam_filter, uid, examples, words):
    spam_filter.learn_many(uid, examples)
    checked = spam_filter.check_document(uid, words)
    scores = {it.category: it.score for it in spam_filter.score_words(uid, words)}
    assert scores == pytest.approx({"spam": checked.spam, "ham": checked.ham}, abs=1e-12)


@pytest.mark.parametrize("model", MODELS)
class TestEachModel:
    def test_an_unknown_user_has_no_scores(self, spam_filter, uid, model):
        scores = spam_filter.score_text(f"nobody-{uid}", "quick money", model)
        assert [(it.category, it.probability, it.score, it.value) for it in scores] == [
            ("ham", 0.5, None, 0),
            ("spam", 0.5, None, 0),
        ]

    def test_one_class_only(self, spam_filter, uid, model):
        spam_filter.learn_many(uid, MONEY[:1])
        spam, ham = spam_filter.score_text(uid, "quick hello", model)
        assert (spam.category, spam.probability) == ("spam", 1)
        assert math.isfinite(spam.score)
        assert (ham.probability, ham.score) == (0, None)

    def test_a_category_without_documents_changes_nothing(self, spam_filter, new_uid, model):
        two, three = new_uid(), new_uid()
        for user, names in [(two, ["счета", "家族"]), (three, ["unused", "счета", "家族"])]:
            spam_filter.add_categories(user, names)
            spam_filter.learn_many(user, [("pay the bill", "счета"), ("the dinner", "家族")])
        *used, unused = spam_filter.score_text(three, "the bill", model)
        assert same(used, spam_filter.score_text(two, "the bill", model))
        assert (used[0].category, unused.probability, unused.score) == ("счета", 0, None)

    def test_empty_input(self, spam_filter, uid, model):
        spam_filter.learn_many(uid, [("a", "spam"), ("a", "spam"), ("b", "ham")])
        expected = {
            "bernoulli": near(spam=1 / 2 * 1 / 4 * 3 / 4, ham=1 / 2 * 2 / 3 * 1 / 3),
            "fisher": near(spam=1, ham=1),
        }.get(model, near(spam=2 / 3, ham=1 / 3))
        for scores in [
            spam_filter.score_words(uid, [], model),
            spam_filter.score_words(uid, ["", " "], model),
            spam_filter.score_text(uid, "", model),
        ]:
            assert {it.category: it.value for it in scores} == expected

    def test_the_links_of_a_document_are_words(self, spam_filter, uid, model):
        link = Document("", {"url": "https://deals.example/"})
        spam_filter.learn_many(uid, [(link, "spam"), ("hello", "ham")])
        linked, bare = (spam_filter.score_text(uid, it, model)[0] for it in (link, ""))
        assert linked.category == "spam"
        assert linked.score != pytest.approx(bare.score)

    def test_derived_features_play_no_part(self, spam_filter, new_uid, model):
        from_text, from_words = new_uid(), new_uid()
        for text, label in POSTS:
            spam_filter.learn(from_text, Document(text, {"subject": "dog days"}), label)
            spam_filter.add_document(from_words, text.split(), label == "spam")
        text = "stop posting my worthless dog"
        expected = spam_filter.score_words(from_words, text.split(), model)
        message = Document(text, {"subject": "dog"})
        assert same(spam_filter.score_text(from_text, message, model), expected)

        # Nor can a word be spelled so as to reach one.
        assert same(
            spam_filter.score_words(from_text, ["B:", "P:my dog"], model),
            spam_filter.score_words(from_words, ["unknown", "too"], model),
        )

    def test_a_forgotten_document_leaves_no_trace(self, spam_filter, uid, model):
        spam_filter.learn_many(uid, POSTS)
        before = spam_filter.score_text(uid, "my new dog", model)
        spam_filter.learn(uid, "a new dog", "spam", doc_id=1)
        assert not same(spam_filter.score_text(uid, "my new dog", model), before)
        spam_filter.forget(uid, 1)
        assert same(spam_filter.score_text(uid, "my new dog", model), before)

    def test_a_shared_model_plays_no_part(self, spam_filter, new_uid, model):
        user, shared = new_uid(), new_uid()
        spam_filter.learn_many(user, MONEY)
        spam_filter.learn_many(shared, POSTS)
        before = spam_filter.score_text(user, "stupid money", model)
        spam_filter.set_shared_model(user, shared)
        assert same(spam_filter.score_text(user, "stupid money", model), before)

    def test_it_only_reads(self, spam_filter, sql, uid, model):
        spam_filter.learn_many(uid, POSTS)
        expected = sql.call("ScoreText", uid, "my dog", model, None)
        sql.query("START TRANSACTION READ ONLY")
        assert same(sql.call("ScoreText", uid, "my dog", model, None), expected)
        assert sql.connection.in_transaction

    def test_it_neither_waits_for_a_writer_nor_sees_it(self, spam_filter, sql, uid, model):
        spam_filter.learn_many(uid, POSTS)
        before = spam_filter.score_text(uid, "my dog", model)
        sql.query("START TRANSACTION")
        sql.call("LearnText", uid, None, "my dog", "spam")
        assert same(spam_filter.score_text(uid, "my dog", model), before)

    def test_it_never_mixes_two_moments(self, spam_filter, sql, uid, model):
        def score():
            return sql.call("ScoreText", uid, "my new dog", model, None)

        def toggle():
            for _ in range(20):
                spam_filter.forget(uid, 1)
                spam_filter.learn(uid, "a new dog", "spam", doc_id=1)

        spam_filter.learn_many(uid, POSTS)
        sql.query("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED")
        without = score()
        spam_filter.learn(uid, "a new dog", "spam", doc_id=1)
        moments = [without, score()]
        with ThreadPoolExecutor() as threads:
            writer = threads.submit(toggle)
            while not writer.done():
                seen = score()
                assert any(same(seen, moment) for moment in moments)
            writer.result()

    def test_the_session_plays_no_part(self, spam_filter, sql, uid, model):
        spam_filter.learn_many(uid, POSTS)
        words = ",".join(["my", "dog", *("x" * 100 + str(number) for number in range(200))])
        expected = sql.call("ScoreWords", uid, words, model, None)
        sql.query("SET NAMES latin1")
        sql.query(
            "SET sql_mode = 'ANSI,TRADITIONAL,ONLY_FULL_GROUP_BY,NO_BACKSLASH_ESCAPES',"
            " div_precision_increment = 0, group_concat_max_len = 4, max_sort_length = 64,"
            " sql_select_limit = 1, sql_safe_updates = TRUE, max_sp_recursion_depth = 0"
        )
        assert same(sql.call("ScoreWords", uid, words, model, None), expected)
        assert sql.query("SHOW WARNINGS") == []


@pytest.mark.parametrize("model", ["multinomial", "bernoulli"])
def test_when_all_likelihoods_are_zero_the_learned_categories_share(spam_filter, uid, model):
    spam_filter.add_categories(uid, ["unused", "work", "home"])
    spam_filter.learn_many(uid, [("report", "work"), ("dinner", "home")])
    scores = spam_filter.score_text(uid, "report dinner", model, smoothing=0)
    assert probabilities(scores) == [("work", 0.5), ("home", 0.5), ("unused", 0)]
    assert [it.score for it in scores] == [None] * 3


def test_unsmoothed_bernoulli_rules_out_a_class_whose_constant_word_is_missing(spam_filter, uid):
    spam_filter.learn_many(uid, [("a b", "spam"), ("a", "spam"), ("a b", "ham"), ("b", "ham")])

    def values(text):
        scores = spam_filter.score_text(uid, text, "bernoulli", smoothing=0)
        return {it.category: it.value for it in scores}

    assert values("a b") == near(spam=0.25, ham=0.25)
    assert values("a") == near(spam=0.25, ham=0)


@pytest.mark.parametrize(
    ("model", "options"),
    [("multinomial", {"counting": "set"}), ("bernoulli", {}), ("weighted", {}), ("fisher", {})],
)
def test_an_estimate_is_capped_at_the_documents_of_its_class(spam_filter, new_uid, model, options):
    estimated, exact = new_uid(), new_uid()
    spam_filter.learn_many(estimated, [("a", "spam"), ("b", "spam"), ("b", "ham"), ("c", "ham")])
    spam_filter.increment_word_stats(estimated, "pills", spam=9, ham=1)
    spam_filter.increment_word_stats(estimated, "c", ham=5)
    spam_filter.learn_many(
        exact, [("a pills", "spam"), ("b pills", "spam"), ("b c", "ham"), ("c pills", "ham")]
    )

    def scores(user):
        return [it.score for it in spam_filter.score_text(user, "pills b", model, **options)]

    assert scores(estimated) == pytest.approx(scores(exact), abs=1e-12)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("bayes", None, "model must be multinomial, bernoulli, weighted or fisher, not: bayes"),
        ("fisher ", None, "model must be"),
        (None, None, "model must not be NULL"),
        ("fisher", '{"smoothing": 1}', 'fisher has no option "smoothing"; it has none'),
        ("weighted", '{"priors": "equal"}', 'weighted has no option "priors"'),
        ("bernoulli", '{"counting": "set"}', 'no option "counting"; it has .*priors'),
        ("multinomial", '{"smoothing": 1, "priors": "equal"}', 'no option "priors"'),
        ("multinomial", '{"Smoothing": 1}', 'no option "Smoothing"'),
        ("multinomial", '{"": 1}', 'no option ""'),
        ("multinomial", '{", ": 1}', 'no option ", "'),
        ("multinomial", "", "options must be a JSON object"),
        ("multinomial", "smoothing=1", "options must be a JSON object"),
        ("multinomial", "[]", "options must be a JSON object"),
        ("multinomial", "{}" + " " * 1000, "options is 1002 bytes long"),
        ("multinomial", '{"smoothing": -1}', "smoothing must be a number from 0 to 1000000000"),
        ("multinomial", '{"smoothing": 1e300}', "smoothing must be a number"),
        ("bernoulli", '{"smoothing": "1"}', "smoothing must be a number"),
        ("bernoulli", '{"smoothing": true}', "smoothing must be a number"),
        ("multinomial", '{"skip_unknown": 1}', "skip_unknown must be false or true, not 1"),
        ("multinomial", '{"counting": "list"}', 'counting must be "bag" or "set", not "list"'),
        ("bernoulli", '{"priors": true}', 'priors must be "equal" or "learned", not true'),
    ],
)
def test_refusals_name_the_cause(sql, uid, model, options, message):
    with pytest.raises(mysql.connector.Error, match=message) as refusal:
        sql.call("ScoreWords", uid, "a", model, options)
    assert refusal.value.errno in (30001, 30002, 30003)


@pytest.mark.parametrize(
    "options", ["null", "{}", '{"smoothing": null, "counting": null}', '{ "smoothing" : 10E-1 }']
)
def test_ways_to_ask_for_the_defaults(spam_filter, sql, uid, options):
    spam_filter.learn_many(uid, POSTS)
    scores = sql.call("ScoreWords", uid, "stop,stop,it", "multinomial", options)
    assert same(scores, sql.call("ScoreWords", uid, "stop,stop,it", "multinomial", None))


@pytest.mark.parametrize("smoothing", [1e-300, 1e-9, 1e9])
def test_extreme_smoothing(spam_filter, uid, smoothing):
    spam_filter.learn_many(uid, [("a", "spam"), ("b", "ham")])
    _, ham = spam_filter.score_words(uid, ["a"], smoothing=smoothing)
    assert ham.score == pytest.approx(math.log(0.5 * smoothing / (2 * smoothing + 1)), rel=1e-12)


def test_the_client_refuses_by_name(spam_filter, uid):
    for options, message in [
        ({"model": "fisher", "smoothing": 1}, 'fisher has no option "smoothing"'),
        ({"model": None}, "model must be a str"),
        ({"alpha": 1}, 'multinomial has no option "alpha"'),
        ({"smoothing": math.nan}, "smoothing must be a number"),
        ({"smoothing": math.inf}, "smoothing must be a number"),
    ]:
        with pytest.raises(InvalidInputError, match=message):
            spam_filter.score_text(uid, "a", **options)
    with pytest.raises(InvalidInputError, match="word must not be blank"):
        spam_filter.word_evidence(uid, " \t")


def test_too_many_lookups_are_refused(spam_filter, uid):
    spam_filter.add_categories(uid, [f"c{number}" for number in range(100)])
    with pytest.raises(LimitError, match="10001 distinct words times 100 categories"):
        spam_filter.score_words(uid, [f"w{number}" for number in range(10_001)])
