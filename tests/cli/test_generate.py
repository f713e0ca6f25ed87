import json
import subprocess
import sys
from dataclasses import fields

import wordsearch
from wordsearch.cli.generate import RECIPE_FLAGS
from wordsearch.generator.recipe import Recipe


def generate(*arguments, folder=None):
    command = [sys.executable, "-m", "wordsearch", "generate", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=folder, check=False)


def test_each_field_has_a_flag():
    others = {"words", "word_list", "clues", "pointer", "places"}

    assert {*RECIPE_FLAGS, *others} == {each.name for each in fields(Recipe)}


def test_a_seed_gives_the_same_puzzle_from_the_command_the_service_and_python(client, tmp_path):
    body = {
        "word_list": "1. café - a drink\r\n2. owl\r\n",
        "clues": {"owl": "2 eyes = 1 owl"},
        "secret_words": ["bat", "cow"],
        "level": 2,
        "hidden_message": "Well done!",
        "message_direction": "rtl",
        "seed": 7,
    }
    (tmp_path / "list.txt").write_bytes(body["word_list"].encode("utf-16"))

    done = generate(
        *("--word-list", tmp_path / "list.txt", "--clue", "owl=2 eyes = 1 owl"),
        *("--secret-words", "bat,cow", "--level", 2, "--hidden-message", "Well done!"),
        *("--message-direction", "rtl", "--seed", 7, "--json"),
    )

    answer = client.post("/v1/generate", json=body).json()
    assert json.loads(done.stdout) == answer
    assert answer["puzzle"]["clues"] == {"CAFÉ": "a drink", "OWL": "2 eyes = 1 owl"}
    assert wordsearch.generate(**body).puzzle.grid.rows() == answer["puzzle"]["grid"]


def test_a_fault_in_the_word_list_names_its_line(tmp_path):
    (tmp_path / "list.txt").write_text("cat\nd0g\n")

    done = generate("--word-list", "list.txt", folder=tmp_path)

    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("list.txt:2:1: ")


def test_a_clue_without_its_word_is_refused():
    done = generate("owl", "--clue", "it hoots")

    assert done.returncode == 2
    assert "expected WORD=CLUE" in done.stderr


def test_to_without_a_file_writes_that_format_to_the_pipe():
    done = generate("owl", "--seed", 1, "--to", "json")

    puzzle = wordsearch.generate(words=["owl"], seed=1).puzzle
    assert done.stdout == wordsearch.export(puzzle, "json").decode()
