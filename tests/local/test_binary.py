"""Which program is run. The shell scripts stand for servers that only get to say who they are."""

import asyncio
import shutil
import sys

import pytest

from spamsql.errors import ConfigurationError, LocalServerError
from spamsql.local import PrivateServer
from spamsql.local.binary import MARIADB, MYSQL, Binary, for_data_of, identify
from spamsql.local.fetch import fetch
from tests.support.sql import Sql


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    """Empties PATH. `on_path(version)` adds a mysqld that fails at all but `--version`."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def add(version):
        script = tmp_path / "mysqld"
        script.write_text(f'#!/bin/sh\necho "mysqld  Ver {version}"\n[ "$2" = --version ]\n')
        script.chmod(0o755)
        return script

    return add


@pytest.fixture
def no_extra(tmp_path, monkeypatch):
    monkeypatch.setattr("spamsql.local.fetch.programs_folder", lambda: tmp_path / "programs")
    monkeypatch.setitem(sys.modules, "rattler", None)


@pytest.mark.parametrize(
    ("version", "name"),
    [
        ("8.0.33 for Linux on x86_64 (conda-forge)", "MySQL 8.0"),
        ("9.6.0 for macos15 on arm64 (Homebrew)", "MySQL 9.6"),
        ("10.11.19-MariaDB-0+deb12u1 for debian-linux-gnu", "MariaDB 10.11"),
        ("5.7.44 for Linux on x86_64", "None"),
        ("10.6.18-MariaDB for Linux", "None"),
        ("unknown", "None"),
    ],
)
def test_only_supported_versions_are_recognised(on_path, version, name):
    assert str(identify(on_path(version))) == name


def test_the_server_on_path_comes_first(new_server, on_path, no_extra):
    script = on_path("8.0.33")
    with pytest.raises(ConfigurationError, match=f"{script} could not create the data folder"):
        new_server.start()


def test_one_is_fetched_if_the_one_on_path_fails_and_is_then_kept_to(new_server, on_path):
    on_path("8.0.33")
    for _ in range(2):
        with new_server.running() as url, Sql(url) as sql:
            assert sql.value("SELECT VERSION()").startswith("8.4.")
        on_path("10.11.19-MariaDB")


def test_a_missing_extra_is_named(new_server, on_path, no_extra):
    with pytest.raises(ConfigurationError, match="`local` extra"):
        new_server.start()


def test_a_failed_fetch_is_explained_even_inside_an_event_loop(capsys):
    async def application():
        fetch("mysql-server", "0.0")

    with pytest.raises(LocalServerError, match=r"(?s)Could not fetch mysql-server 0\.0.*cause: \w"):
        asyncio.run(application())
    assert "fetching mysql-server 0.0" in capsys.readouterr().err


def test_data_is_never_given_to_another_kind_of_server(server, on_path):
    other = "8.4.2" if MARIADB in server.status().server else "10.11.19-MariaDB"
    with pytest.raises(ConfigurationError, match=f"was made by {server.status().server}"):
        PrivateServer(server.folder, on_path(other)).start()


def test_mariadb_data_needs_a_mariadb_as_new(on_path, tmp_path):
    maker = Binary(tmp_path / "gone", MARIADB, (11, 4))
    for version in ("8.4.2", "10.11.19-MariaDB"):
        on_path(version)
        with pytest.raises(ConfigurationError, match=r"made by MariaDB 11\.4"):
            for_data_of(maker)
    newer = on_path("11.8.2-MariaDB")
    assert for_data_of(maker).path == newer


def test_mysql_data_is_not_upgraded_when_the_program_is(on_path):
    maker = Binary(on_path("9.6.0"), MYSQL, (8, 4))
    assert for_data_of(maker).path == fetch() / "mysqld"


def test_a_binary_that_is_missing_is_named(new_server, tmp_path):
    with pytest.raises(ConfigurationError, match="nowhere does not run"):
        PrivateServer(new_server.folder, tmp_path / "nowhere").start()


def test_an_interrupted_fetch_is_done_again(tmp_path, monkeypatch, capsys):
    downloads = fetch().parent.with_name("downloads")
    monkeypatch.setattr("spamsql.local.fetch.programs_folder", lambda: tmp_path)
    (tmp_path / "downloads").symlink_to(downloads)
    half_done = tmp_path / "mysql-server-8.4" / "bin"
    half_done.mkdir(parents=True)
    (half_done / "mysqld").touch()
    capsys.readouterr()
    assert str(identify(fetch() / "mysqld")) == "MySQL 8.4"
    assert fetch() == half_done
    assert capsys.readouterr().err.count("fetching") == 1
    shutil.rmtree(half_done.parent)
