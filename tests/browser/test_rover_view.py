"""The Rover page's modules that need no DOM."""

from itertools import pairwise

import pytest

VIEW = {"x": 10, "y": 20, "scale": 8, "width": 160, "height": 80}  # shows x 0 to 20, y 15 to 25
LARGEST = {"width": 4096, "height": 4096}


@pytest.fixture
def call(run_js):
    def call(name, *arguments, module="view"):
        function = f"(module, values) => module.{name}(...values)"
        return run_js(f"rover/{module}.js", function, list(arguments))

    return call


def pixel(left, top):
    return {"left": left, "top": top}


@pytest.mark.parametrize(
    ("left", "top", "x", "y"),
    [
        (0, 0, 0, 24),
        (7.99, 7.99, 0, 24),
        (8, 8, 1, 23),
        (159.99, 79.99, 19, 15),
        (160, 80, 20, 14),
        (-0.01, -0.01, -1, 25),
    ],
)
def test_a_pixel_at_an_edge_belongs_to_one_tile(call, left, top, x, y):
    assert call("tileAt", VIEW, pixel(left, top)) == {"x": x, "y": y}


@pytest.mark.parametrize("scale", [0.37, 1, 7.3, 64])
@pytest.mark.parametrize("tile", [(0, 0), (4095, 0), (0, 4095), (4095, 4095), (1234, 77)])
def test_every_corner_of_a_drawn_tile_points_at_it(call, scale, tile):
    x, y = tile
    near = {"x": x + 0.3, "y": y - 0.6, "scale": scale, "width": 321, "height": 250}
    view = call("kept", near, LARGEST)
    for dx, dy in (0.001, 0.001), (0.999, 0.001), (0.001, 0.999), (0.999, 0.999):
        on_screen = call("toScreen", view, {"x": x + dx, "y": y + dy})
        assert 0 <= on_screen["left"] < view["width"]
        assert 0 <= on_screen["top"] < view["height"]
        assert call("tileAt", view, on_screen) == {"x": x, "y": y}


def test_zooming_keeps_the_tile_under_the_pointer(call):
    view, pointer = VIEW | {"x": 500, "y": 500}, pixel(21, 67)
    for factor in 0.2, 3, 1000:
        zoomed = call("zoomed", view, LARGEST, factor, pointer)
        assert zoomed["scale"] == pytest.approx(min(8 * factor, 64))
        assert call("tileAt", zoomed, pointer) == call("tileAt", view, pointer)


@pytest.mark.parametrize("corner", [(0, 0), (63, 63), (61, 2)])
def test_zooming_into_a_fitted_map_keeps_a_corner_in_place_and_out_again_fits_it(call, corner):
    tilemap, tile = {"width": 64, "height": 64}, dict(zip("xy", corner, strict=True))
    view = whole = call("fitted", VIEW | {"width": 860, "height": 450}, tilemap)
    pointer = call("toScreen", view, {axis: at + 0.5 for axis, at in tile.items()})
    for _ in range(5):
        view = call("zoomed", view, tilemap, 1.3, pointer)
        assert call("tileAt", view, pointer) == tile
        assert call("scrolled", view, tilemap, pixel(0, 0)) == view
    assert call("zoomed", view, tilemap, 0.01, pointer) == whole


def test_scrolling_moves_the_map_with_the_pointer_and_stops_at_its_edges(call):
    moved = call("scrolled", VIEW, LARGEST, pixel(-16, 8))
    assert (moved["x"], moved["y"]) == (12, 21)
    stopped = call("scrolled", VIEW, LARGEST, pixel(9999, -9999))
    assert call("toScreen", stopped, {"x": 0, "y": 0}) == pixel(12, 68)


def test_following_scrolls_only_when_the_rover_nears_an_edge(call):
    assert call("following", VIEW, LARGEST, {"x": 12, "y": 21}) == VIEW
    moved = call("following", VIEW, LARGEST, {"x": 900, "y": 21})
    assert (moved["x"], moved["y"]) == (894.5, 20)


@pytest.mark.parametrize("screen", [(320, 320), (860, 450), (3800, 300), (1, 1)])
@pytest.mark.parametrize("size", [(4, 4), (1024, 1024), (1028, 1024), (4096, 4), (4096, 4096)])
def test_the_widest_view_fits_in_one_window(call, screen, size):
    tilemap = dict(zip(("width", "height"), size, strict=True))
    view = call("fitted", VIEW | dict(zip(tilemap, screen, strict=True)), tilemap)
    area = call("areaToFetch", view, tilemap)
    assert 0 < area["width"] * area["height"] <= 1_048_576


@pytest.mark.parametrize("end", [(7, 2), (-3, 9), (0, -4), (5, 0), (-4, -4), (0, 0)])
def test_a_quick_drag_leaves_no_gaps(call, end):
    between = call("tilesBetween", {"x": 0, "y": 0}, {"x": end[0], "y": end[1]})
    tiles = [(0, 0), *((tile["x"], tile["y"]) for tile in between)]
    assert (tiles[-1], len(between)) == (end, abs(end[0]) + abs(end[1]))
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(tiles))


def test_a_tick_carries_fractions_over_and_is_bounded(call):
    assert call("due", 2, 0.125, 0.5, module="pace") == {"operations": 0, "owed": 0.75}
    assert call("due", 2, 0.25, 0.75, module="pace") == {"operations": 1, "owed": 0.25}
    assert call("due", 100_000, 3600, 0, module="pace")["operations"] == 400_000
    assert call("due", 128, 0.625, 0, module="pace")["operations"] == 80  # as on a slow link
