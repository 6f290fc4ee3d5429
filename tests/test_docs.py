"""The code in the README and in docs/ runs, page by page, and their links lead somewhere."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from spamsql import SpamFilter
from spamsql.schema.routines import shipped

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("*/README.md")])
PAGES = [page for page in PAGES if not page.parent.name.startswith(".")]
BLOCK = re.compile(r"^```(python|sql|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name(page):
    return str(page.relative_to(ROOT))


def run_console(block):
    for command in re.findall(r"^\$ ((?:.*\\\n)*.*)", block, re.MULTILINE):
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", [it for it in PAGES if BLOCK.search(it.read_text())], ids=name)
def test_the_code_runs(page, empty_database, mysql_client, monkeypatch, tmp_path):
    with SpamFilter(empty_database) as installer:
        installer.migrate()
    monkeypatch.setenv("SPAMSQL_URL", empty_database)
    monkeypatch.setenv("SPAMSQL_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)

    namespace = {"__name__": "docs"}
    monkeypatch.setitem(sys.modules, "docs", sys.modules[__name__])
    for language, block in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(compile(block, name(page), "exec"), namespace)
        elif language == "sql":
            # MySQL's client asks for a collation that MariaDB lacks, and would be given latin1.
            mysql_client(empty_database, f"SET NAMES utf8mb4;\n{block}")
        else:
            run_console(block)
    for value in namespace.values():
        if isinstance(value, SpamFilter):
            value.close()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]


def test_every_public_name_is_in_its_reference():
    procedures = [it.name for it in shipped() if not it.name.startswith("spamsql_")]
    methods = [it for it in dir(SpamFilter) if not it.startswith("_")]
    for page, names in (("sql.md", procedures), ("python.md", methods)):
        text = (ROOT / "docs" / page).read_text()
        assert [it for it in names if not re.search(rf"`(SpamFilter\.)?{it}\b", text)] == []
