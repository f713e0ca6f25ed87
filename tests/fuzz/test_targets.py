"""The fuzzer's checks on seeded input."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.hostile import hostile_texts
from tests.fuzz.targets import TARGETS

PIECES = st.binary(max_size=4) | st.text(max_size=3).map(str.encode)
PIECES |= st.sampled_from([bytes([each]) for each in b'\n\r\t ,;:."{}[]-019\0'])
EDITS = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 3), PIECES), max_size=4)


@pytest.mark.parametrize("name", TARGETS)
@given(st.binary(max_size=200))
def test_no_bytes_make_a_parser_raise_anything_but_a_finding(name, data):
    TARGETS[name].run(data)


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=300)
@given(st.data(), EDITS)
def test_no_damage_to_a_file_does(name, draws, edits):
    data = draws.draw(st.sampled_from(TARGETS[name].seeds))
    for at, removed, added in edits:
        at %= len(data) + 1
        data = data[:at] + added + data[at + removed :]
    TARGETS[name].run(data)


@pytest.mark.parametrize("pattern", hostile_texts(100))
@pytest.mark.parametrize("name", ["plain", "words"])
def test_no_long_repetition_does(name, pattern):
    TARGETS[name].run(hostile_texts(20_000)[pattern])
