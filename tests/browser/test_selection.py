"""The Solve page's selection model, on its own."""

import pytest

APPLY = """(model, [count, steps]) => {
    let selection = model.rescan(count);
    for (const step of steps) selection = model[step](selection);
    return [selection.selected, [...selection.revealed].sort(), model.allRevealed(selection)];
}"""

CASES = {
    "a scan selects the first and reveals none": (3, "", [0, [], False]),
    "next moves on": (3, "next", [1, [], False]),
    "next stops at the last": (3, "next next next next", [2, [], False]),
    "previous stops at the first": (3, "next previous previous", [0, [], False]),
    "revealing outlasts moving": (3, "toggleSelected next next toggleSelected", [2, [0, 2], False]),
    "toggling twice hides again": (3, "toggleSelected toggleSelected", [0, [], False]),
    "all are shown if any is hidden": (3, "toggleSelected toggleAll", [0, [0, 1, 2], True]),
    "all are hidden if none is": (3, "next toggleAll toggleAll", [1, [], False]),
    "revealed one by one counts as all": (1, "toggleSelected toggleAll", [0, [], False]),
    "one hidden among all": (2, "toggleAll toggleSelected toggleAll", [0, [0, 1], True]),
    "no results select nothing": (0, "", [None, [], False]),
    "no results stay so": (0, "next previous toggleSelected toggleAll", [None, [], False]),
}


@pytest.mark.parametrize(("count", "steps", "expected"), CASES.values(), ids=CASES)
def test_selection(run_js, count, steps, expected):
    assert run_js("solve/selection.js", APPLY, [count, steps.split()]) == expected


def test_a_change_leaves_the_earlier_selection_as_it_was(run_js):
    change = """({ rescan, next, toggleSelected, toggleAll }) => {
        const first = rescan(3);
        [next, toggleSelected, toggleAll].forEach((change) => change(first));
        return [first.selected, first.revealed.size];
    }"""
    assert run_js("solve/selection.js", change) == [0, 0]
