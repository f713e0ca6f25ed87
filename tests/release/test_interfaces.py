"""The first promise, for the settings, the command and the Python API."""

import argparse
from typing import Literal

import pytest
from pydantic import Field, create_model

import wordsearch
from tests.release import interfaces, snapshots
from wordsearch import cli
from wordsearch.settings import Settings


def settings_breaks(changed):
    old, new = ({"settings": interfaces.settings_schema(each)} for each in (Settings, changed))
    return interfaces.breaks(old, new)


def command(name="serve", flag="--level", **options):
    parser = argparse.ArgumentParser()
    serve = parser.add_subparsers().add_parser(name)
    serve.add_argument(flag, **{"default": "low", "choices": ["low", "high"]} | options)
    return {"tool": interfaces.command_schema(parser)}


@pytest.mark.parametrize("version", snapshots.VERSIONS)
def test_the_released_settings_flags_and_python_names_hold(version):
    assert interfaces.breaks(snapshots.load(version, "interfaces"), interfaces.promises()) == []


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"max_axis": (int, Field(256, ge=1, le=512))}, "MAX_AXIS: maximum was 1024, is 512"),
        ({"max_axis": (int, Field(99, ge=1, le=1024))}, "MAX_AXIS: default was 256, is 99"),
        ({"log_level": (Literal["info", "warning", "error"], "info")}, "LOG_LEVEL: lost debug"),
        ({"licence": (str, ...)}, "LICENCE: is now required"),
    ],
)
def test_a_narrowed_setting_is_noticed(fields, complaint):
    changed = create_model("Changed", __base__=Settings, **fields)
    assert settings_breaks(changed) == [f"settings/WORDSEARCH_{complaint}"]


def test_a_renamed_setting_is_noticed():
    class Renamed(Settings, env_prefix="PUZZLES_"):
        pass

    assert "settings/WORDSEARCH_API_KEYS: is gone" in settings_breaks(Renamed)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"name": "run"}, "tool/serve: is gone"),
        ({"flag": "--grade"}, "tool/serve/--level: is gone"),
        ({"required": True}, "tool/serve/--level: is now required"),
        ({"default": "high"}, "tool/serve/--level: default was low, is high"),
        ({"choices": ["low"]}, "tool/serve/--level: lost high"),
        ({"nargs": 2}, "tool/serve/--level: nargs was None, is 2"),
    ],
)
def test_a_changed_command_is_noticed(change, complaint):
    assert interfaces.breaks(command(), command(**change)) == [complaint]


def test_a_narrowed_range_of_a_flag_is_noticed():
    old, new = (command(type=cli.flags.between(0, most), choices=None) for most in (65_535, 9999))
    assert interfaces.breaks(old, new) == ["tool/serve/--level: lost 65535"]


def test_a_changed_python_api_is_noticed(monkeypatch):
    before, read = interfaces.promises(), wordsearch.read
    monkeypatch.setattr(wordsearch, "__all__", [n for n in wordsearch.__all__ if n != "Direction"])
    monkeypatch.delattr(wordsearch.Occurrence, "endpoint")
    monkeypatch.setattr(wordsearch, "read", lambda data, words=None: read(data, words=words))
    monkeypatch.setattr(wordsearch, "TooLarge", type("TooLarge", (Exception,), {}))
    assert sorted(interfaces.breaks(before, interfaces.promises())) == [
        "python/Direction: is gone",
        "python/Occurrence/endpoint: is gone",
        "python/TooLarge/is a WordsearchError: is gone",
        "python/read/()/options: is gone",
        "python/read/()/words: at was 2, is 1",
    ]


def test_every_promised_member_exists():
    names = interfaces.python_schema()["properties"]
    for name, members in interfaces.PROMISED_MEMBERS.items():
        assert set(members.split()) <= names[name]["properties"].keys()
