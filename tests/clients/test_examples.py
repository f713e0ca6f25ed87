"""The examples of docs/clients.md, run against the service."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PAGE = (ROOT / "docs/clients.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
LANGUAGES = [language for language, _ in BLOCKS]
ENVIRONMENT = os.environ | {"no_proxy": "127.0.0.1"}
TSC = ["node_modules/.bin/tsc", "--strict", "--target", "es2022", "--module", "nodenext"]
TSC += ["--skipDefaultLibCheck"]


def example(language, client):
    """The code, aimed at our service, and what the page says that it prints."""
    index = LANGUAGES.index(language)
    (_, code), (_, printed) = BLOCKS[index : index + 2]
    assert "http://localhost:8000" in code
    return code.replace("http://localhost:8000", str(client.base_url).rstrip("/")), printed.strip()


def run(folder, *command, succeeds=True):
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done.stdout.strip()


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """A project with the types that the page's command makes of the committed contract."""
    need("node")
    if not (HERE / "node_modules").is_dir():
        pytest.skip("needs `npm ci --prefix tests/clients`")
    folder = tmp_path_factory.mktemp("typescript")
    (folder / "node_modules").symlink_to(HERE / "node_modules")
    shutil.copy(HERE / "package.json", folder)
    shutil.copy(ROOT / "openapi/openapi.json", folder)
    (command,) = re.findall(r"^\$ npx (.*)", PAGE, re.MULTILINE)
    run(folder, *shlex.split(f"node_modules/.bin/{command}"))
    return folder


def test_the_page_has_no_example_that_is_not_run():
    assert sorted(each for each in LANGUAGES if each != "text") == [
        "console",
        "js",
        "python",
        "sh",
        "ts",
    ]


@pytest.mark.parametrize(
    ("language", "program", "command"),
    [
        ("sh", "curl", ["sh", "-ec"]),
        ("python", sys.executable, [sys.executable, "-c"]),
        ("js", "node", ["node", "--input-type=module", "--eval"]),
    ],
    ids=["curl", "httpx", "fetch"],
)
def test_an_example_prints_what_the_page_says(client, tmp_path, language, program, command):
    need(program)
    code, printed = example(language, client)
    assert run(tmp_path, *command, code) == printed


def test_the_generated_client_type_checks_and_solves(client, generated):
    code, printed = example("ts", client)
    (generated / "solve.ts").write_text(code)
    run(generated, *TSC, "solve.ts")
    assert run(generated, "node", "solve.js") == printed


def test_the_generated_types_catch_mistakes(client, generated):
    code, _ = example("ts", client)
    mistaken = code.replace('["W"]', '["WEST"]').replace("start.col", "start.column")
    (generated / "mistaken.ts").write_text(mistaken)
    complaints = run(generated, *TSC, "--noEmit", "mistaken.ts", succeeds=False)
    assert "WEST" in complaints
    assert "'column'" in complaints
