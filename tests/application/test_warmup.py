"""After the warm-up, no request waits for the compiler. Only a fresh process can show that."""

import ast
import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest
from numba.extending import is_jitted

from tests.server import serving
from wordsearch.application.warmup import warm_up

FRUIT = ["apple", "banana", "cherry", "lemon", "mango", "orange", "pear", "plum"]
RECIPES = [
    {},
    {"dictionary": "animals", "shape": "heart", "hidden_message": "A classic", "exclude": ["yak"]},
    {"count": 30, "width": 10, "height": 10, "overlap": "prefer", "forbidden": ["et"]},
    {"words": FRUIT, "count": 5, "overlap": "avoid", "filler": "words"},
    {"words": FRUIT, "width": 5, "height": 5, "on_no_fit": "omit"},
    {"words": ["γάτα", "क्षति", "학교"], "mask": ["#.##", "####", "####", ".###"]},
]


def our_modules():
    return [module for name, module in sys.modules.items() if name.startswith("wordsearch.")]


def called_from_python(module):
    """The kernels that a module names outside its kernels."""
    names = vars(module)
    for statement in ast.parse(Path(inspect.getfile(module)).read_text("utf-8")).body:
        if not is_jitted(names.get(getattr(statement, "name", None))):
            used = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
            yield from filter(is_jitted, map(names.get, used))


def versions(kernels):
    """For how many sets of argument types each kernel has machine code."""
    return {f"{each.__module__}.{each.__name__}": len(each.signatures) for each in kernels}


def send_ordinary_requests(client):
    for recipe in RECIPES:
        made = client.post("/v1/generate", json=recipe | {"seed": 1}).raise_for_status()
        for path in ("solve", "solve?dictionary=en", "validate", "puzzles", "convert?to=csv"):
            client.post(f"/v1/{path}", json=made.json()["puzzle"]).raise_for_status()


def observe(folder):
    warm_up()
    kernels = {kernel for module in our_modules() for kernel in called_from_python(module)}
    before = versions(kernels)
    with serving(database_url=f"sqlite:///{folder}/wordsearch.db") as client:
        send_ordinary_requests(client)
    Path(folder, "versions.json").write_text(json.dumps([before, versions(kernels)]))


@pytest.fixture(scope="module")
def before_and_after(tmp_path_factory):
    # Compiling a kernel compiles those that it calls, but loading it does not load them.
    warm_up()
    folder = tmp_path_factory.mktemp("warmup")
    subprocess.check_call([sys.executable, "-m", __name__, folder], cwd=Path(__file__).parents[2])
    return json.loads((folder / "versions.json").read_text())


def test_every_kernel_that_python_calls_is_ready(before_and_after):
    before, _ = before_and_after

    assert "wordsearch.generator.placing.pack" in before
    assert [name for name, count in before.items() if not count] == []


def test_ordinary_requests_compile_nothing_new(before_and_after):
    before, after = before_and_after

    assert after == before


if __name__ == "__main__":
    observe(sys.argv[1])
