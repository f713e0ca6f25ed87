"""The first promise, in use: real requests get the answers that each release gave them."""

from functools import reduce

import pytest

from tests.release import limits, replay, snapshots
from tests.release.corrections import CORRECTIONS


def recorded(snapshot):
    for version in snapshots.VERSIONS:
        for name, then in snapshots.load(version, snapshot).items():
            corrections = CORRECTIONS.get(version, {}).get(name, {})
            yield pytest.param(then | {"name": name}, corrections, id=f"{version} {name}")


def corrected(answer, corrections):
    """The answer with a new value at each path, such as `body/puzzle/title`."""
    for path, value in corrections.items():
        *steps, last = (int(step) if step.isdecimal() else step for step in path.split("/"))
        parent = reduce(lambda part, step: part[step], steps, answer)
        assert parent[last] != value, f"{path} needs no correction"
        parent[last] = value
    return answer


@pytest.mark.parametrize(("then", "corrections"), list(recorded("requests")))
def test_a_request_is_answered_as_it_was(client, then, corrections):
    now = replay.outcome(client, then["request"])
    assert list(replay.differences(corrected(then["answer"], corrections), now)) == []


@pytest.mark.parametrize(("then", "corrections"), list(recorded("limits")))
def test_a_limit_is_where_it_was(client, then, corrections):
    assert then["answer"]["at"]["status"] < 300
    now = limits.outcome(client, then["name"], then["most"])
    assert list(replay.differences(corrected(then["answer"], corrections), now)) == []


@pytest.mark.parametrize("version", CORRECTIONS)
def test_every_correction_names_a_recorded_answer(version):
    names = snapshots.load(version, "requests") | snapshots.load(version, "limits")
    assert CORRECTIONS[version].keys() <= names.keys()


@pytest.mark.parametrize(
    ("then", "now", "complaints"),
    [
        ({"total": 1}, {"total": 1, "new": 2}, []),
        ({"warnings": [{"code": "a"}]}, {"warnings": [{"code": "b"}, {"code": "a", "new": 1}]}, []),
        ({"total": 1}, {}, ["/total: is gone"]),
        ({"valid": True}, {"valid": 1}, ["/valid: was True, is 1"]),
        ({"words": ["A"]}, {"words": ["A", "B"]}, ["/words: was ['A'], is ['A', 'B']"]),
        ({"cells": [{"row": 0}]}, {"cells": [{"row": 1}]}, ["/cells/0/row: was 0, is 1"]),
        ({"labels": {}}, {"labels": {"A": "a"}}, ["/labels: was {}, is {'A': 'a'}"]),
        ({"warnings": [{"code": "a"}]}, {"warnings": []}, ["/warnings: lost {'code': 'a'}"]),
    ],
)
def test_only_new_fields_and_warnings_are_let_through(then, now, complaints):
    assert list(replay.differences(then, now)) == complaints
