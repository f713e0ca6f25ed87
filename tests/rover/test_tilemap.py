import pytest

from tests.rover.maps import drawn
from wordsearch.rover.tilemap import Area, Position, Tile, TileMap, Window

MIXED = drawn("""
    +...
    .o..
    ..#.
    #o.+
""")


@pytest.mark.parametrize("radius", range(7))
@pytest.mark.parametrize("point", [(0, 0), (19, 0), (0, 15), (19, 15), (9, 8), (2, 14)])
def test_the_brush_is_a_full_square_clipped_at_the_edges(point, radius):
    painted = TileMap.of_dirt(20, 16).painted(Tile.HOLE, radius, [Position(*point)])
    assert painted.tiles.tolist() == [
        [1 if max(abs(x - point[0]), abs(y - point[1])) <= radius else 2 for x in range(20)]
        for y in range(16)
    ]


@pytest.mark.parametrize("point", [(-1, 0), (0, -1), (4, 0), (0, 4), (10**12, -(10**12))])
def test_a_point_outside_paints_nothing_even_with_a_wide_brush(point):
    assert MIXED.painted(Tile.ROCK, 6, [Position(*point)]).tiles.tolist() == MIXED.tiles.tolist()


def test_painting_leaves_the_first_map_as_it_was():
    assert MIXED.painted(Tile.ROCK, 0, [Position(1, 2)])[Position(1, 2)] is Tile.ROCK
    assert MIXED[Position(1, 2)] is Tile.HOLE


def test_clearing_visits_touches_nothing_else():
    assert MIXED.without_visits().window(Area(0, 0, 4, 4)).rows == ["0122", "2202", "2122", "2222"]


@pytest.mark.parametrize(
    ("area", "window"),
    [
        (Area(0, 0, 4, 2), Window(0, 0, ["0123", "2202"])),
        (Area(2, 3, 9, 9), Window(2, 3, ["22"])),
        (Area(-2, -3, 4, 4), Window(0, 0, ["01"])),
        (Area(4, 0, 2, 2), Window(4, 0, [])),
        (Area(-9, 0, 2, 2), Window(0, 0, [])),
    ],
)
def test_a_window_is_clipped_and_starts_with_its_lowest_row(area, window):
    assert MIXED.window(area) == window
