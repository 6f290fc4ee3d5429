import pytest

from spamsql import SpamFilter
from spamsql.schema.script import install_script
from tests.support.installation import alembic


@pytest.fixture
def install(request, mysql_client):
    """`install(url)` in each of the three ways. It returns the error's text, or "" on success."""

    def with_python(url):
        with SpamFilter(url) as spam_filter:
            try:
                spam_filter.migrate()
            except Exception as error:
                return f"{type(error).__name__}: {error}"
        return ""

    def with_alembic(url):
        return _failure(alembic(url, "upgrade", "head", check=False))

    def with_script(url):
        return _failure(mysql_client(url, install_script(), check=False))

    return {"python": with_python, "alembic": with_alembic, "script": with_script}[request.param]


def _failure(process):
    return f"failed: {process.stdout}{process.stderr}" if process.returncode else ""
