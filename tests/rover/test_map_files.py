import tracemalloc
from random import Random

import pytest

from tests.rover.maps import drawn, scattered
from wordsearch.errors import InvalidMap
from wordsearch.rover.map_files import read_map
from wordsearch.rover.packed import write_packed

PACKED = "2 2\n0 4294967295\n2863311530 27\n"
HEADER = "type octile\nheight 2\nwidth 5\nmap\n"
MOVINGAI = HEADER + ".GSW@\nTO..é\n"


def fault_of(file):
    with pytest.raises(InvalidMap) as refusal:
        read_map(file)
    (finding,) = refusal.value.findings
    return finding


def test_each_tile_is_two_bits_of_its_region():
    random = Random(0)
    regions = [random.getrandbits(32) for _ in range(6)]
    tilemap = read_map(" ".join(map(str, [3, 2, *regions])).encode())
    assert tilemap.tiles.tolist() == [
        [regions[y // 4 * 3 + x // 4] >> 2 * (4 * (y % 4) + x % 4) & 3 for x in range(12)]
        for y in range(8)
    ]


def test_saving_writes_a_line_for_each_row_of_regions():
    assert write_packed(read_map(PACKED.replace("\n", " ").encode())) == PACKED.encode()


@pytest.mark.parametrize("size", [(4, 4), (4096, 4), (4, 4096), (52, 36)])
def test_a_round_trip_keeps_every_tile(size):
    tilemap = scattered(*size, blocked=0.5, seed=1)
    assert read_map(write_packed(tilemap)).tiles.tolist() == tilemap.tiles.tolist()


def test_a_moving_ai_map_starts_at_the_top_and_is_padded_with_rock():
    expected = drawn("""
        ########
        ########
        ...o####
        ##..####
    """)
    assert read_map(MOVINGAI.encode()).tiles.tolist() == expected.tiles.tolist()


def test_a_moving_ai_header_may_give_the_width_first_and_a_space_is_rock():
    tilemap = read_map(b"TYPE Octile\nwidth 4\nheight 1\nmap\n .. \n")
    assert tilemap.tiles[0].tolist() == [0, 2, 2, 0]


SAVED_AS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines and spaces": lambda text: ("\n" + text.replace("\n", " \t\n\n")).encode(),
    "from a web page": lambda text: text.replace(" ", "\xa0").encode(),
    "dos": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("text", [PACKED, MOVINGAI], ids=["packed", "moving ai"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_the_way_a_file_was_saved_makes_no_difference(text, way):
    assert read_map(SAVED_AS[way](text)).tiles.tolist() == read_map(text.encode()).tiles.tolist()


@pytest.mark.parametrize(
    ("text", "code", "line", "column"),
    [
        ("", "empty_input", 1, 1),
        (" \r\n\t", "empty_input", 1, 1),
        ("0 1", "bad_dimensions", 1, 1),
        ("-1 1", "bad_dimensions", 1, 1),
        ("1025 1", "bad_dimensions", 1, 1),
        ("1 1025", "bad_dimensions", 1, 3),
        ("1", "bad_dimensions", 1, 2),
        ("1 1", "missing_region", 1, 4),
        ("2 2\n1 2\n3\n\n", "missing_region", 3, 2),
        ("1 1 4294967296", "bad_region", 1, 5),
        ("1 1 18446744073709551617", "bad_region", 1, 5),
        ("1 1 x", "bad_region", 1, 5),
        ("1 1 -1", "bad_region", 1, 5),
        ("1 1 1,5", "bad_region", 1, 5),
        ("1 1 ٣", "bad_region", 1, 5),
        ("2 2\r\n1 2\r\n3 4\0", "bad_region", 3, 3),
        ("1 1 0 extra", "trailing_data", 1, 7),
        ("1 1\r0\r0", "trailing_data", 3, 1),
        ("type hex", "bad_dimensions", 1, 6),
        ("type octile\nheight 4097\nwidth 1\nmap\n", "bad_dimensions", 2, 8),
        ("type octile\nheight 1\nheight 1\nmap\n", "bad_dimensions", 3, 1),
        ("type octile\nheight 1\nwidth 1\n.\n", "bad_dimensions", 4, 1),
        (HEADER + ".....\n", "missing_region", 5, 6),
        (HEADER + ".....\n....\n", "bad_region", 6, 1),
        (HEADER + "......\n.....\n", "bad_region", 5, 1),
        (MOVINGAI + ".....\n", "trailing_data", 7, 1),
    ],
)
def test_a_bad_map_is_refused_with_the_place_of_its_fault(text, code, line, column):
    finding = fault_of(text.encode())
    assert (finding.code, finding.place.line, finding.place.column) == (code, line, column)


def test_a_message_says_what_was_expected_and_quotes_little():
    message = fault_of(b"2 1 7 " + b"x" * 1_000_000).message
    assert message.startswith("Expected region 2 of 2, a whole number from 0 to 4294967295")
    assert len(message) < 150


@pytest.mark.parametrize(
    "file", [b"1024 1024 1 2 3", b"type octile\nheight 4096\nwidth 4096\nmap\n" + b"." * 4096]
)
def test_no_memory_is_taken_for_a_size_that_is_only_claimed(file):
    fault_of(file)  # loads the kernels
    tracemalloc.start()
    try:
        assert fault_of(file).code == "missing_region"
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 500_000


def test_a_damaged_file_is_read_or_refused_and_nothing_else():
    random, outcomes = Random(0), set()
    for _ in range(3000):
        file = bytearray(random.choice(list(SAVED_AS.values()))(random.choice([PACKED, MOVINGAI])))
        start = random.randrange(len(file))
        file[start : start + random.randrange(4)] = random.randbytes(random.randrange(3))
        try:
            outcomes.add(read_map(bytes(file)).width % 4)
        except InvalidMap as refusal:
            outcomes.add(refusal.findings[0].code)
    assert outcomes == {0, "bad_dimensions", "missing_region", "bad_region", "trailing_data"}
