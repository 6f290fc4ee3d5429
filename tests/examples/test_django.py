import json
from importlib.util import find_spec
from types import SimpleNamespace

import django
import pymysql
import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import RequestFactory
from django.urls import resolve
from sqlalchemy import make_url


@pytest.fixture(scope="module", autouse=True)
def project(database_url):
    if not find_spec("MySQLdb"):
        pymysql.install_as_MySQLdb()
    url = make_url(database_url)
    database = {
        "ENGINE": "django.db.backends.mysql",
        "NAME": url.database,
        "USER": url.username,
        "PASSWORD": url.password or "",
        "HOST": url.query.get("unix_socket") or url.host,
        "PORT": url.port or "",
    }
    settings.configure(DATABASES={"default": database}, ROOT_URLCONF="examples.django_views")
    django.setup()
    yield
    connection.close()


def post(uid, path, **form):
    request = RequestFactory().post(path, form)
    request.user = SimpleNamespace(pk=uid, is_authenticated=True)
    view, _, parameters = resolve(path)
    response = view(request, **parameters)
    return response.status_code, json.loads(response.content)


def test_reports_teach_the_filter(spam_filter, uid, lessons):
    for number, (text, label) in enumerate(lessons):
        reply = post(uid, f"/messages/{number}/report", text=text, label=label)
        assert reply == (200, {"outcome": "learned"})
    text = "100% FREE phone 💰 claim your cash prize now"
    expected = spam_filter.check(uid, text)
    assert expected.score > 0
    assert post(uid, "/check", text=text)[1]["probability"] == expected.probability
    status, reply = post(uid, "/messages/1/report", text="a", label="spma")
    assert (status, "spma" in reply["error"]) == (400, True)


def test_learning_rolls_back_with_django(spam_filter, uid):
    with transaction.atomic():
        assert post(uid, "/messages/1/report", text="a", label="spam")[0] == 200
        transaction.set_rollback(True)
    assert spam_filter.stats(uid).total == 0
