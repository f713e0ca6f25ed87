"""The programs of docs/integrating.md, run against the service."""

import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.clients.examples import ADDRESS, guide_and_clients, need, run

HERE = Path(__file__).parent
_, SECTIONS = guide_and_clients()
PYTHON, TYPESCRIPT = (f"{name}, generated from the contract" for name in ("Python", "TypeScript"))
TSC = ["node_modules/.bin/tsc", "--strict", "--target", "es2022", "--module", "nodenext"]
TSC += ["--skipDefaultLibCheck"]
# By heading: the program that runs the example, and the file to save it as.
PLAIN_EXAMPLES = {
    "Python, with httpx": ([sys.executable], "example.py"),
    "Java, with HttpClient": (["java"], "Solve.java"),
    "JavaScript, with fetch": (["node"], "example.mjs"),
}


def example(heading, client):
    """The code, aimed at our service, and what the page says that it prints."""
    (_, code), (_, printed) = SECTIONS[heading][-2:]
    assert ADDRESS in code
    return code.replace(ADDRESS, str(client.base_url).rstrip("/")), printed.strip()


def generating_command(heading):
    """The last line of the section's set-up."""
    _, setup = SECTIONS[heading][0]
    return shlex.split(setup.splitlines()[-1].removeprefix("$ "))


@pytest.fixture(scope="module")
def project(client, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "openapi.json").write_bytes(client.get("/openapi.json").content)
    return folder


@pytest.fixture(scope="module")
def typescript(project):
    need("node")
    if not (HERE / "node_modules").is_dir():
        pytest.skip("needs `npm ci --prefix tests/clients`")
    (project / "node_modules").symlink_to(HERE / "node_modules")
    shutil.copy(HERE / "package.json", project)
    _npx, program, *arguments = generating_command(TYPESCRIPT)
    run(project, f"node_modules/.bin/{program}", *arguments)
    return project


@pytest.fixture(scope="module")
def python(project):
    need("openapi-python-client")
    run(project, *generating_command(PYTHON), "--fail-on-warning")
    return project


def test_the_page_has_no_example_that_is_not_run():
    with_code = {heading for heading, blocks in SECTIONS.items() if blocks}
    assert with_code == {*PLAIN_EXAMPLES, PYTHON, TYPESCRIPT}


@pytest.mark.parametrize("heading", PLAIN_EXAMPLES)
def test_an_example_prints_what_the_page_says(client, tmp_path, heading):
    command, file = PLAIN_EXAMPLES[heading]
    need(command[0])
    code, printed = example(heading, client)
    (tmp_path / file).write_text(code)
    assert run(tmp_path, *command, file) == printed


def test_the_generated_python_client_generates_stores_queries_and_exports(client, python):
    code, printed = example(PYTHON, client)
    assert run(python, sys.executable, "-c", code) == printed
    assert (python / "fruit.pdf").read_bytes().startswith(b"%PDF")


def test_the_generated_python_client_can_call_every_route(client, python):
    shutil.copy(HERE / "generated_client_tour.py", python)
    called = run(python, sys.executable, "generated_client_tour.py", str(client.base_url)).split()
    paths = client.get("/openapi.json").json()["paths"]
    assert set(called) == {each["operationId"] for path in paths.values() for each in path.values()}


def test_the_generated_typescript_client_type_checks_and_solves(client, typescript):
    code, printed = example(TYPESCRIPT, client)
    (typescript / "solve.ts").write_text(code)
    run(typescript, *TSC, "solve.ts")
    assert run(typescript, "node", "solve.js") == printed


def test_the_generated_typescript_types_catch_mistakes(client, typescript):
    code, _ = example(TYPESCRIPT, client)
    mistaken = code.replace('["W"]', '["WEST"]').replace("start.col", "start.column")
    (typescript / "mistaken.ts").write_text(mistaken)
    complaints = run(typescript, *TSC, "--noEmit", "mistaken.ts", succeeds=False)
    assert "WEST" in complaints
    assert "'column'" in complaints
