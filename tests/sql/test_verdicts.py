"""Spam, ham or unsure, and why."""

import json
import random
import string

import pytest
from pytest import approx

from spamsql import Document, Result
from tests.reference.model import Filter
from tests.support.messages import EXAMPLES, HAM, NEW_HAM, NEW_SPAM, SPAM

UNSURE = Result("unsure", 0.5, 0)
PAGE = " ".join(HAM * 10)


def made_up(rng):
    """Messages of eight words that both classes use, and four that only their own does."""
    words = ["".join(rng.choices(string.ascii_lowercase, k=4)) for _ in range(700)]
    own = {"spam": words[300:500], "ham": words[500:]}
    return lambda label: " ".join(rng.choices(words[:300], k=8) + rng.choices(own[label], k=4))


def flagged(spam_filter, uid, texts):
    return sum(result.is_spam for result in spam_filter.check_many(uid, texts))


def test_learned_and_new_messages_get_their_labels(spam_filter, trained):
    examples = [*EXAMPLES, (NEW_SPAM, "spam"), (NEW_HAM, "ham")]
    verdicts = [spam_filter.check(trained, text).verdict for text, _ in examples]
    assert verdicts == [label for _, label in examples]


def test_check_text_returns_one_row_with_named_columns(sql, spam_filter, trained):
    with sql.connection.cursor(dictionary=True) as cursor:
        cursor.execute("CALL CheckText(%s, %s)", (trained, NEW_SPAM))
        (row,) = cursor.fetchall()
        cursor.nextset()
    assert list(row) == ["verdict", "probability", "score"]
    assert Result(**row) == spam_filter.check(trained, NEW_SPAM)


@pytest.mark.parametrize(("texts", "label"), [([], "ham"), (SPAM, "spam"), (HAM, "ham")])
def test_without_both_classes_the_answer_is_unsure(spam_filter, uid, texts, label):
    spam_filter.set_thresholds(uid, spam=0.1, ham=0.1)
    spam_filter.learn_many(uid, [(text, label) for text in texts])
    assert set(spam_filter.check_many(uid, SPAM + HAM)) == {UNSURE}


@pytest.mark.parametrize("common", ["spam", "ham"])
def test_lopsided_training_flags_hardly_any_ham(spam_filter, uid, common):
    message = made_up(random.Random(1))
    rare = "ham" if common == "spam" else "spam"
    labels = [rare if place % 51 == 25 else common for place in range(510)]
    spam_filter.learn_many(uid, [(message(label), label) for label in labels])
    assert flagged(spam_filter, uid, [message("ham") for _ in range(300)]) <= 3


@pytest.mark.parametrize(
    ("spam", "ham", "asked"),
    [
        ("免费领取现金红包", "明天下午一起吃饭", "快来领取红包"),
        ("今すぐ無料で現金をプレゼント", "明日の会議は十時からです", "現金プレゼント実施中"),
        ("รับเงินฟรีทันทีคลิกเลย", "พรุ่งนี้ไปกินข้าวกันไหม", "คลิกรับเงินฟรี"),
        ("무료 현금 지급 이벤트", "내일 점심 같이 먹자", "현금을 무료로 드립니다"),
    ],
    ids=["zh", "ja", "th", "ko"],
)
def test_scripts_without_spaces(spam_filter, uid, spam, ham, asked):
    spam_filter.learn_many(uid, [(spam, "spam"), (ham, "ham")])
    assert spam_filter.check(uid, asked).probability > 0.55


@pytest.mark.parametrize(
    "padding", [PAGE, PAGE[:1000], PAGE[:400], "\n" * 3000, "\u200b " * 1500], ids=len
)
def test_padding_does_not_hide_the_spam(spam_filter, trained, padding):
    padded = spam_filter.check(trained, f"{padding} {SPAM[0]}. {NEW_SPAM}")
    assert padded.probability > 0.75
    assert spam_filter.check(trained, f"{padding} {NEW_HAM}").verdict == "ham"


@pytest.mark.parametrize(
    "text", ["", " ", "\0", "a\ud800b", "x" * 2_000_000], ids=lambda it: ascii(it[:3])
)
def test_odd_text_is_learned_and_gets_an_answer(spam_filter, trained, text):
    before = spam_filter.check(trained, text)
    assert before.verdict != "spam"
    spam_filter.learn(trained, text, "spam")
    assert spam_filter.check(trained, text).score > before.score


def test_a_field_is_evidence_only_under_its_own_name(spam_filter, uid):
    spam_filter.learn(uid, Document("nice post", {"author": "deals"}), "spam")
    spam_filter.learn(uid, Document("nice post", {"author": "reader"}), "ham")

    def score(**fields):
        return spam_filter.check(uid, Document("nice post", fields)).score

    assert score(author="deals") > score(author="unknown") > score(author="reader")
    assert score(subject="deals") == approx(score(author="unknown"))


def test_thresholds_belong_to_one_user(spam_filter, trained, new_uid):
    other = new_uid()
    spam_filter.learn_many(other, EXAMPLES)
    spam_filter.set_thresholds(trained, spam=1, ham=0)
    assert {it.verdict for it in spam_filter.check_many(trained, SPAM + HAM)} == {"unsure"}
    assert spam_filter.check(other, NEW_SPAM).is_spam
    spam_filter.set_thresholds(trained)
    assert spam_filter.check(trained, NEW_SPAM) == spam_filter.check(other, NEW_SPAM)


def test_a_batch_gives_exactly_the_results_of_single_calls(sql, new_uid):
    one, many = new_uid(), new_uid()
    messages = [
        {"doc_id": place % 17 or None, "text": f'{text} "😀\\', "label": label, "fields": fields}
        for place, (text, label) in enumerate([*EXAMPLES, (PAGE + NEW_SPAM, "spam")])
        for fields in [{"author": f"ü{place % 3}"} if place % 2 else None]
    ]
    for it in messages:
        fields = it["fields"] and json.dumps(it["fields"])
        sql.call("LearnMessage", one, it["doc_id"], it["text"], fields, it["label"])
    assert sql.call("LearnBatch", many, json.dumps(messages)) == [(18, 3, 0)]
    assert sql.call("CheckBatch", many, json.dumps(messages)) == [
        sql.call("CheckMessage", one, it["text"], json.dumps(it["fields"]))[0] for it in messages
    ]
    assert sql.call("CheckBatch", many, "[]") == []


@pytest.mark.parametrize("text", [NEW_SPAM, NEW_HAM, "", PAGE + NEW_SPAM], ids=len)
@pytest.mark.parametrize("limit", [0, 3, None])
@pytest.mark.parametrize("linked", [False, True])
def test_an_explanation_adds_up_to_the_score(spam_filter, trained, uid, text, limit, linked):
    spam_filter.learn_many(uid, EXAMPLES[:7])
    spam_filter.set_shared_model(uid, trained if linked else None)
    explanation, result = spam_filter.explain(uid, text, limit), spam_filter.check(uid, text)
    assert Result(explanation.verdict, explanation.probability, explanation.score) == result
    assert sum(part.contribution for part in explanation.evidence) == approx(result.score, abs=1e-9)


def test_an_explanation_starts_with_the_strongest_evidence(spam_filter, trained):
    *strongest, rest, baseline = spam_filter.explain(trained, "free zebra", limit=2).evidence
    assert ("word", "free") in [(part.kind, part.text) for part in strongest]
    assert abs(strongest[0].contribution) >= abs(strongest[1].contribution)
    assert (rest.kind, baseline.kind) == ("rest", "baseline")


def test_an_untrained_user_has_nothing_to_explain(spam_filter, uid):
    explanation = spam_filter.explain(uid, NEW_SPAM)
    assert (explanation.verdict, [it.contribution for it in explanation.evidence]) == (
        "unsure",
        [0],
    )


def test_learning_all_ham_and_then_all_spam_flags_hardly_any_ham(spam_filter, uid):
    message = made_up(random.Random(2))
    labels = ["ham"] * 200 + ["spam"] * 200
    spam_filter.learn_many(uid, [(message(label), label) for label in labels])
    assert flagged(spam_filter, uid, [message("ham") for _ in range(200)]) <= 2
    assert flagged(spam_filter, uid, [message("spam") for _ in range(200)]) >= 80


def test_a_linked_user_who_reports_only_spam_stays_protected(spam_filter, new_uid):
    message, shared, uid = made_up(random.Random(3)), new_uid(), new_uid()
    spam_filter.learn_many(shared, [(message(label), label) for label in ["spam", "ham"] * 150])
    spam_filter.set_shared_model(uid, shared)
    spam = [message("spam") for _ in range(200)]
    before = [result.score for result in spam_filter.check_many(uid, spam)]
    spam_filter.learn_many(uid, [(message("spam"), "spam") for _ in range(60)])
    after = [result.score for result in spam_filter.check_many(uid, spam)]
    assert all(new >= old - 1e-9 for new, old in zip(after, before, strict=True))
    assert flagged(spam_filter, uid, spam) > 100
    assert flagged(spam_filter, uid, [message("ham") for _ in range(200)]) <= 2


def test_a_language_never_seen_is_not_spam(spam_filter, uid):
    message = made_up(random.Random(4))
    spam_filter.learn_many(uid, [(message(label), label) for label in ["spam", "ham"] * 300])
    assert spam_filter.check(uid, "Привет как твои дела сегодня вечером").probability < 0.6


def test_a_long_run_of_one_label_is_damped_as_in_the_reference(spam_filter, uid):
    message, reference = made_up(random.Random(5)), Filter()
    examples = [(message(label), label) for label in ["ham"] * 25 + ["spam"] * 110]
    spam_filter.learn_many(uid, examples)
    for example in examples:
        reference.learn(*example)
    text = message("spam")
    assert spam_filter.check(uid, text).score == approx(reference.check(text)[2], abs=1e-9)
