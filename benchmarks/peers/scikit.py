"""scikit-learn in this process. It is fitted in one go, so only its checks are timed."""

from collections.abc import Callable, Sequence
from typing import Any

import sklearn
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks.timing import Contender, Message, in_batches, singly

CHARACTERS = 6000


def version() -> str:
    return f"scikit-learn {sklearn.__version__}"


def contenders(learning: Sequence[Message]) -> dict[str, Contender]:
    counts, bayes = CountVectorizer(), MultinomialNB()
    svm = make_pipeline(
        make_union(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), sublinear_tf=True),
        ),
        LinearSVC(),
    )
    for model in (make_pipeline(counts, bayes), svm):
        model.fit(_texts(learning), [message.label == "spam" for message in learning])

    def log_odds(texts: list[str]) -> Any:
        return bayes.predict_joint_log_proba(counts.transform(texts)) @ [-1, 1]

    return _both("scikit-learn NB", log_odds) | _both("scikit-learn SVM", svm.decision_function)


def _both(name: str, score: Callable[[list[str]], Any]) -> dict[str, Contender]:
    return {
        name: Contender(None, singly(lambda message: score(_texts([message]))[0])),
        f"{name}, bulk": Contender(None, in_batches(lambda batch: list(score(_texts(batch))))),
    }


def _texts(messages: Sequence[Message]) -> list[str]:
    return [message.text[:CHARACTERS] for message in messages]
