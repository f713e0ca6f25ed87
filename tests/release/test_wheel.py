import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import wordsearch

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    pytest.importorskip("hatchling")
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.iterdir())) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_the_package_and_no_other(wheel):
    """The build leaves out what .gitignore matches, so a new pattern there can cost a data file."""
    source = ROOT / "service"
    files = {
        path.relative_to(source).as_posix()
        for path in (source / "wordsearch").rglob("*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == files


def test_the_wheel_has_the_packages_version_its_command_and_its_licence(wheel):
    about = zipfile.Path(wheel, f"wordsearch-{wordsearch.__version__}.dist-info/")
    assert "wordsearch = wordsearch.cli:main" in (about / "entry_points.txt").read_text()
    assert (about / "licenses/LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
