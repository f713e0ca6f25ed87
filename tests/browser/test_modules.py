"""The other modules that need no DOM."""

import math

import pytest

SNAP = """({ snap }, [rows, [row, col], [y, x]]) => {
    const grid = rows.map((letters) => [...letters].map((cell) => (cell === "." ? null : cell)));
    const { endpoint } = snap(grid, { row, col }, { x: x + 0.5, y: y + 0.5 });
    return [endpoint.row, endpoint.col];
}"""


@pytest.mark.parametrize("eighth", range(8))
def test_a_drag_snaps_to_the_direction_within_half_an_eighth_of_a_turn(run_js, eighth):
    angle = math.radians(45 * eighth)
    down, across = round(math.sin(angle)), round(math.cos(angle))
    for error in (-22, 0, 22):
        aim = angle + math.radians(error)
        reach = 3 * math.hypot(down, across)
        pointer = [5 + reach * math.sin(aim), 5 + reach * math.cos(aim)]
        end = run_js("grid/geometry.js", SNAP, [["A" * 11] * 11, [5, 5], pointer])
        assert end == [5 + 3 * down, 5 + 3 * across]


SNAP_CASES = {
    "within the first cell": ([0, 0], [0.4, 0.4], [0, 0]),
    "past the edge": ([0, 0], [0, 40], [0, 3]),
    "past a corner": ([0, 2], [9, 11], [1, 3]),
    "off the grid at once": ([0, 0], [-3, 0], [0, 0]),
    "up to a blank": ([2, 0], [2, 3], [2, 1]),
}


@pytest.mark.parametrize(("start", "pointer", "end"), SNAP_CASES.values(), ids=SNAP_CASES)
def test_a_drag_stays_on_letters(run_js, start, pointer, end):
    assert run_js("grid/geometry.js", SNAP, [["ABCD", "EFGH", "IJ.L"], start, pointer]) == end


def test_sliding_between_any_two_spans_leaves_the_items_of_the_second(run_js):
    slide_all = """({ slide, NO_SPAN }) => {
        const spansFrom = (from) => [0, 1, 3].map((length) => ({ from, to: from + length }));
        const spans = [0, 1, 2, 3, 4].flatMap(spansFrom);
        return spans.flatMap((before) => spans.map((after) => {
            const parent = document.createElement("div");
            slide(parent, NO_SPAN, before, String);
            slide(parent, before, after, String);
            return [after.from, after.to, parent.textContent];
        }));
    }"""
    results = run_js("common/window.js", slide_all)
    assert len(results) == 225
    for start, stop, items in results:
        assert items == "0123456"[start:stop]


def test_durations_gain_an_hour_only_when_they_need_it(run_js):
    times = [-5, 7_999, 754_000, 3_723_000]
    shown = run_js("common/text.js", "(text, times) => times.map(text.formatDuration)", times)
    assert shown == ["0:00", "0:07", "12:34", "1:02:03"]


def test_typed_words_keep_their_phrases(run_js):
    typed = " ice cream,T-Rex;\r\n\nγάτα\t猫、犬, "
    words = run_js("common/text.js", "(text, typed) => text.splitWords(typed)", typed)
    assert words == ["ice cream", "T-Rex", "γάτα", "猫", "犬"]


def test_a_finding_names_its_place_in_words(run_js):
    places = {
        "Secret words, item 3": {"pointer": "/secret_words/2"},
        "Min length": {"parameter": "min_length"},
        "Page 2, line 5": {"page_number": 2, "line": 5},
        "Sheet “\u2068Pets\u2069”, cell B7": {"sheet": "Pets", "cell": "B7"},
        None: {"pointer": ""},
    }
    describe = "({ describePlace }, findings) => findings.map(describePlace)"
    assert run_js("common/problems.js", describe, list(places.values())) == list(places)
