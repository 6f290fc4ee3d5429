"""The drivers to test. mysqlclient and asyncmy may need a compiler, so only CI insists on them."""

from importlib.util import find_spec

from tests.support.scratch import change_url

INSTALLED = ["mysqlconnector", "pymysql", *(["mysqldb"] if find_spec("MySQLdb") else [])]
INSTALLED_ASYNC = ["aiomysql", *(["asyncmy"] if find_spec("asyncmy") else [])]


def with_driver(url, driver):
    return change_url(url, drivername=f"mysql+{driver}")
