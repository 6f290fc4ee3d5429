"""The real command-line client, as somebody without Python runs it."""

import shutil
import subprocess
import tempfile

from sqlalchemy import make_url


def mysql_client(url, script, *options, check=True, executable=None):
    """Run `script` and return the finished process, whose `stdout` has tab-separated rows."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".cnf") as settings:
        # In a file, as any user can read a command line.
        settings.write(_option_file(make_url(url)))
        settings.flush()
        done = subprocess.run(
            [executable or program(), f"--defaults-file={settings.name}", "--batch", *options],
            input=script,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
    if check:
        assert done.returncode == 0, done.stderr
    return done


def program():
    if found := shutil.which("mysql") or shutil.which("mariadb"):
        return found
    from spamsql.local.fetch import fetch

    return fetch("mysql-client") / "mysql"


def _option_file(url):
    options = url.translate_connect_args(username="user")
    if socket := url.query.get("unix_socket"):
        options |= {"protocol": "socket", "socket": socket}
    else:
        options["protocol"] = "tcp"  # Or "localhost" would mean the default socket.
    options["default-character-set"] = "utf8mb4"
    lines = [f'{name}="{_escape(str(value))}"' for name, value in options.items()]
    return "\n".join(["[client]", *lines, ""])


def _escape(value):
    return value.replace("\\", "\\\\").replace('"', '\\"')
