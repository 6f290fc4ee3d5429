import os
import subprocess
import sys
import zipfile

from tests.support.installation import ROOT, assert_installed

MIGRATE = """
import sys, spamsql
assert spamsql.__file__.startswith(sys.argv[1]), spamsql.__file__
spamsql.SpamFilter(sys.stdin.read()).migrate()
"""


def test_the_wheel_migrates_outside_the_checkout(empty_database, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if name.endswith(".pyc")]
        archive.extractall(site)
    subprocess.run(
        [sys.executable, "-c", MIGRATE, site],
        input=empty_database.encode(),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        check=True,
    )
    assert_installed(empty_database)
