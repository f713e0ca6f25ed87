"""The cache of machine code, tried with a tiny package in fresh processes."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from wordsearch import kernel

CALLEE = """
from kernel import kernel

@kernel
def pick(values, index):
    return values[index] + {addend}
"""
CALLER = """
from kernel import kernel
from tiny.callee import pick

@kernel
def double(values, index):
    return 2 * pick(values, index)
"""
# Root may write anywhere, so folders are made read-only at the one call that probes them.
PROGRAM = """
import json, os, sys, tempfile
import numba, numpy

def guarded(*arguments, dir=None, real=tempfile.TemporaryFile, **options):
    if dir and not os.stat(dir).st_mode & 0o200:
        raise PermissionError(dir)
    return real(*arguments, dir=dir, **options)

tempfile.TemporaryFile = guarded

from kernel import needs_compiling, on_first_compile
from tiny.caller import double

report = {"announced": needs_compiling(), "numba_folder": numba.config.CACHE_DIR}
report["callbacks"] = []
try:
    with on_first_compile(lambda: report["callbacks"].append(len(double.signatures))):
        numba.njit(lambda: 1)()  # someone else's function, which is never cached
        report["result"] = double(numpy.arange(10)[:5], int(sys.argv[1]))
except IndexError:
    report["result"] = "out of bounds"
print(json.dumps(report | {"compiled": not double.stats.cache_hits}))
"""


class Project:
    """kernel.py beside a package of two kernels, one of which calls the other."""

    def __init__(self, folder):
        self.folder, self.cache, self.temporary = folder, folder / "cache", folder / "temporary"
        self.temporary.mkdir()
        (folder / "tiny").mkdir()
        shutil.copy(kernel.__file__, folder)
        (folder / "tiny/caller.py").write_text(CALLER)
        self.write_callee(addend=0)

    def write_callee(self, addend):
        (self.folder / "tiny/callee.py").write_text(CALLEE.format(addend=addend))

    def run(self, index=3, **variables):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        environment |= {"WORDSEARCH_KERNEL_CACHE": str(self.cache), "TMPDIR": str(self.temporary)}
        command = [sys.executable, "-B", "-c", PROGRAM, str(index)]
        output = subprocess.check_output(command, cwd=self.folder, env=environment | variables)
        return json.loads(output)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def outcome(report):
    return report["result"], report["announced"], report["compiled"]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_only_the_first_start_compiles_and_says_so(project):
    first, second = project.run(), project.run()
    assert (outcome(first), first["callbacks"]) == ((6, True, True), [0])
    assert (outcome(second), second["callbacks"]) == ((6, False, False), [])


@pytest.mark.parametrize(
    ("files", "damage", "was_marked"),
    [
        ("*.nbc", lambda data: data[:1000] + bytes(500) + data[1500:], True),
        ("*.nbc", lambda data: data[: len(data) // 2], False),
        ("*.nbi", lambda data: b"", True),
    ],
    ids=["zeros inside the code", "truncated code of a killed process", "empty index"],
)
def test_a_damaged_file_is_compiled_again(project, files, damage, was_marked):
    project.run()
    for path in project.cache.rglob(files):
        path.write_bytes(damage(path.read_bytes()))
    if not was_marked:
        for path in project.cache.rglob("*.nb[ci].*"):
            path.unlink()
    assert outcome(project.run()) == (6, True, True)
    assert outcome(project.run()) == (6, False, False)


def test_a_caller_runs_the_new_code_of_a_callee_in_another_file(project):
    project.run()
    project.write_callee(addend=1)
    assert outcome(project.run()) == (8, True, True)


def test_the_bounds_check_works_on_a_warm_cache(project):
    assert project.run(index=7)["result"] == 14  # past the slice, but inside its array
    assert project.run(index=7, NUMBA_BOUNDSCHECK="1")["result"] == "out of bounds"


def test_a_read_only_cache_is_used_and_left_as_it_is(project):
    project.run()
    for path in [*project.cache.rglob("*"), project.cache]:
        path.chmod(0o555)
    before = contents(project.cache)
    assert outcome(project.run()) == (6, False, False)
    assert outcome(project.run(NUMBA_CPU_NAME="generic"))[::2] == (6, True)
    assert contents(project.cache) == before
    assert contents(project.temporary) == {}


def test_kernels_run_where_no_cache_can_be_made(project):
    project.cache.write_text("a file, where a folder is wanted")
    assert outcome(project.run()) == (6, True, True)
    assert not list(project.folder.rglob("*.nbc"))


def test_other_users_of_numba_keep_their_cache_folder(project):
    theirs = project.folder / "theirs"
    assert project.run(NUMBA_CACHE_DIR=str(theirs))["numba_folder"] == str(theirs)
    assert not theirs.exists()
