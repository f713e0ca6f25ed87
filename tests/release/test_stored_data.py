"""The second promise: what an earlier release stored gives the same answers, and can go on."""

import pytest

from tests.release import databases, snapshots, usage

pytestmark = pytest.mark.parametrize("database_kind", ["sqlite", "postgresql"], indirect=True)


def without_additions(answer, expected):
    """The answer without the fields that were added after `expected` was recorded."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        shared = expected.keys() & answer.keys()
        return {name: without_additions(answer[name], expected[name]) for name in shared}
    if isinstance(answer, list) and isinstance(expected, list) and len(answer) == len(expected):
        return list(map(without_additions, answer, expected))
    return answer


@pytest.fixture
def changed_answers(database_kind, database_url, serve):
    """Serves these rows from a release's tables, and yields each call that is answered anew."""

    def changed_answers(version, rows):
        databases.restore(database_url, snapshots.load(version, "schema")[database_kind], rows)
        client = serve(api_keys=usage.KEYS)
        client.headers.update(usage.HEADERS)
        for then in snapshots.load(version, "answers"):
            now = without_additions(usage.outcome(client, then["request"]), then["answer"])
            if now != then["answer"]:
                yield then | {"now": now}

    return changed_answers


@pytest.mark.parametrize("version", snapshots.VERSIONS)
def test_a_released_database_answers_as_it_did_and_goes_on(changed_answers, version):
    rows = snapshots.load(version, "rows")
    assert all(rows.values()), "each table needs rows from usage.py"
    assert list(changed_answers(version, rows)) == []


def test_data_that_is_read_differently_is_noticed(changed_answers):
    rows = snapshots.load("1.0.0", "rows")
    for search in rows["rover_searches"]:
        search["algorithm"] = search["algorithm"].replace("astar", "bfs")
    for game in rows["games"]:
        game["hints_used"] += 1
    changed = changed_answers("1.0.0", rows)
    assert {"frames", "advance", "hints"} <= {
        each["request"]["url"].rpartition("/")[2] for each in changed
    }
