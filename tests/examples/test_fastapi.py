import importlib

from fastapi.testclient import TestClient

from spamsql import SpamFilter

MODERATOR = {"Authorization": "Bearer letmein"}


def test_moderation_teaches_one_site(database_url, spam_filter, new_uid, lessons, monkeypatch):
    monkeypatch.setenv("SPAMSQL_URL", database_url)
    monkeypatch.setenv("MODERATOR_TOKEN", "letmein")
    example = importlib.import_module("examples.fastapi_comments")
    # The example's own timeout is too short for a busy test machine.
    monkeypatch.setattr(example, "spam_filter", SpamFilter(database_url, timeout=60))
    site, other_site = new_uid(), new_uid()
    (spam, _), (ham, _) = lessons[:2]

    with TestClient(example.app) as web:

        def post(text, site=site):
            return web.post(f"/sites/{site}/comments", json={"author": "ann", "text": text}).json()

        def moderate(comment, label, headers=MODERATOR):
            return web.put(f"/comments/{comment['id']}/{label}", headers=headers).status_code

        for text, label in lessons:
            assert moderate(post(text), label) == 204
        held = post(spam)
        assert held["held"] is True
        assert post(ham)["held"] is post(spam, other_site)["held"] is False
        assert spam not in [it["text"] for it in web.get(f"/sites/{site}/comments").json()]

        assert moderate(held, "ham", {"Authorization": "Bearer guess"}) == 403
        assert moderate({"id": 0}, "ham") == 404
        assert moderate(held, "spam") == moderate(held, "ham") == 204
        assert spam in [it["text"] for it in web.get(f"/sites/{site}/comments").json()]
    assert spam_filter.stats(site).total == len(lessons) + 1
