"""What docs/worlds.md says of single requests: its examples, the summary, exports and refusals."""

import json
import struct
from typing import Any

import pytest

from manual import run_examples

ROWS = {"rows": ["....", "....", "...."]}
DOOR = {"id": "door", "from": [0, 0], "to": [3, 2]}
WALL = {"between": [[0, 0], [1, 0]]}
HOUSE = ROWS | {"links": [DOOR], "barriers": [WALL]}
WORLDS = {"floors": {"floors": [ROWS, ROWS]}, "links": ROWS | {"links": [DOOR]},
          "barriers": ROWS | {"barriers": [WALL]}, "wrap": ROWS | {"wrap": "x"},
          "layout": ROWS | {"layout": "hex-odd-q"}}


def test_the_examples_give_what_the_page_says(server):
    answers = run_examples(server, "worlds.md")
    costs = {url: [answer["cost"] for answer in each]
             for url, each in answers.items() if url.endswith("/path")}
    assert costs == {"hexes/path": [6], "diamonds/path": [3], "globe/path": [1], "board/path": [3],
                     "field/path": [4], "tower/path": [9], "keep/path": [6, None],
                     "house/path": [5]}
    assert answers["globe/path"][0]["waypoints"] == [[0, 0], [4, 0]]
    assert answers["keep/path"][0]["links"] == [{"id": "portal", "at": 2}]
    drawn = ["22222", "21112", "21012"]
    assert sorted(answers["board/reachable"][0]["cells"]) == [
        [x, y, int(drawn[y][x])] for x in range(5) for y in range(3)]
    assert (answers["house"][1]["link_count"], answers["house"][1]["barrier_count"]) == (1, 1)


def test_the_neighbours_of_a_diamond_are_those_drawn(server):
    server.upload("g", {"layout": "staggered-odd-r", "rows": ["..."] * 5, "diagonal": "always"})
    cells = server.query("g", "reachable", start=[1, 2], max_cost=1.5)["cells"]
    assert {(x, y) for x, y, cost in cells if cost == 1} == {(0, 1), (1, 1), (0, 3), (1, 3)}
    assert {(x, y) for x, y, cost in cells if cost > 1} == {(1, 0), (0, 2), (2, 2), (1, 4)}


BAD_ITEMS: list[tuple[Any, str, str]] = [
    ({"links": [DOOR | {"id": "far", "to": [4, 0]}]}, "/links/0", "far"),
    ({"links": [DOOR, DOOR | {"id": "up", "from": [0, 0, 1]}]}, "/links/1", "up"),
    ({"links": [DOOR | {"id": "twin"}] * 2}, "/links/1", "twin"),
    ({"links": [DOOR | {"cost": 0}]}, "/links/0", "cost"),
    ({"links": [DOOR | {"cost": 1001, "terrain": "."}]}, "/links/0", "cost"),
    ({"links": [DOOR | {"id": ""}]}, "/links/0", "id"),
    ({"barriers": [WALL, {"between": [[0, 0], [-1, 0]]}]}, "/barriers/1", "[-1,0]"),
    ({"barriers": [{"between": [[1, 1], [2, 2]]}]}, "/barriers/0", "[2,2]"),
    ({"barriers": [{"between": [[1, 1], [1, 1]]}]}, "/barriers/0", "[1,1]"),
    ({"barriers": [{"between": [[0, 1], [3, 1]]}]}, "/barriers/0", "[3,1]"),
]
BAD_PATCHES: list[tuple[Any, str, str]] = [
    ({"remove_links": ["door", "ghost"]}, "/remove_links/1", "ghost"),
    ({"remove_barriers": [WALL, {"between": [[0, 0], [2, 0]]}]}, "/remove_barriers/1", "[2,0]"),
]
BAD_UPLOADS = [
    ({"floors": [ROWS, {"rows": ["...."]}]}, "/floors/1", "floor"),
    ({"floors": [ROWS, ROWS], "barriers": [{"between": [[0, 0, 0], [1, 0, 1]]}]},
     "/barriers/0", "[1,0,1]"),
    (ROWS | {"layout": "hex-odd-r", "barriers": [{"between": [[0, 0], [1, 1]]}]},
     "/barriers/0", "[1,1]"),
    (ROWS | {"top_left": [5, 5], "links": [DOOR]}, "/links/0", "door"),
]


@pytest.mark.parametrize("method, body, field, named", [
    *(("PUT", ROWS | body, *rest) for body, *rest in BAD_ITEMS),
    *(("PUT", *case) for case in BAD_UPLOADS),
    *(("PATCH", body | {"edits": [{"at": [2, 2], "to": "wall"}]}, *rest)
      for body, *rest in BAD_ITEMS + BAD_PATCHES)])
def test_a_bad_item_is_named_and_changes_nothing(server, method, body, field, named):
    server.upload("g", HOUSE)
    before = server.get("/v1/grids/g/export")
    answer = server.request(method, "/v1/grids/g", body)
    assert answer.status == 400 and answer.json["field"].startswith(field), answer.text
    assert named in answer.json["detail"].replace(", ", ",")
    after = server.get("/v1/grids/g/export")
    assert (after.headers["ETag"], after.body) == (before.headers["ETag"], before.body)


@pytest.mark.parametrize("options", [
    {"layout": "hex-odd-r", "diagonal": "always"}, {"layout": "hex-even-q", "diagonal_cost": 1},
    {"layout": "hex-odd-r", "wrap": "y"}, {"layout": "staggered-even-q", "wrap": "xy"}])
def test_options_that_make_no_sense_together_are_both_named(server, options):
    answer = server.put("/v1/grids/new", {"rows": ["..."] * 3} | options)
    assert answer.status == 400 and all(name in answer.json["detail"] for name in options)
    server.get("/v1/grids/new").problem(404, "grid_not_found")


@pytest.mark.parametrize("field", [{"diagonal": "no_corners"}, {"diagonal_cost": 1.5}])
def test_a_query_on_hexes_has_no_diagonals(server, field):
    server.upload("g", WORLDS["layout"])
    answer = server.post("/v1/grids/g/path", {"start": [0, 0], "goal": [1, 1]} | field)
    assert answer.problem(400, "bad_request")["field"] == f"/{next(iter(field))}"


@pytest.mark.parametrize("kind", WORLDS)
def test_only_json_exports_a_world(server, kind):
    server.upload("g", WORLDS[kind])
    for name in ("text", "movingai", "csv", "png"):
        assert kind in server.get("/v1/grids/g/export", format=name).problem(
            422, "unsupported")["detail"]


@pytest.mark.parametrize("kind", WORLDS)
def test_jump_points_serve_plain_squares_alone(server, kind):
    server.upload("g", WORLDS[kind] | {"top_left": [0, 0] if kind != "floors" else [-1, -1]})
    answer = server.post("/v1/grids/g/path", {"start": [0, 0], "goal": [2, 1], "algorithm": "jps"})
    if kind == "floors":
        assert answer.ok()["cost"] == 3
    else:
        answer.problem(422, "unsupported")


def test_a_summary_has_only_what_the_grid_has(server):
    plain = server.upload("plain", ROWS)
    options = {"layout": "staggered-odd-q", "wrap": "x", "diagonal_cost": 1.5, "top_left": [-1, 0]}
    lists = {"links": [DOOR | {"to": [0, 0, 1]}], "barriers": [WALL]}
    world = server.upload("world", WORLDS["floors"] | options | lists)
    counts = {"floors": 2, "link_count": 1, "barrier_count": 1}
    assert world.keys() - plain.keys() == {*options, *lists, *counts}
    assert {name: world[name] for name in [*options, *counts]} == options | counts
    [listed] = server.get("/v1/grids", prefix="world").ok()["grids"]
    assert listed.keys() - plain.keys() == {*options, *counts} and listed["height"] == 3


def test_the_answer_to_an_edit_lists_up_to_100_links(server):
    links = [DOOR | {"id": str(number)} for number in range(101)]
    server.upload("g", ROWS)
    assert len(server.patch("/v1/grids/g", {"links": links[:100]}).ok()["links"]) == 100
    assert "links" not in server.patch("/v1/grids/g", {"links": links[100:]}).ok()
    assert len(server.get("/v1/grids/g").ok()["links"]) == 101


def test_a_map_file_takes_a_world_in_the_query_string(server):
    link, ledge = DOOR | {"from": [-8, -8], "to": [-6, -8]}, {"between": [[-6, -8], [-5, -8]]}
    server.put("/v1/grids/g?layout=hex-odd-r&top_left=-8,-8&wrap=x", ".#....",
               links=[link], barriers=[ledge]).ok()
    assert server.get("/v1/grids/g/path?start=-6,-8&goal=-5,-8").ok()["cost"] == 4


def test_an_infinite_tiled_map_keeps_its_own_coordinates(server):
    chunk = {"x": -16, "y": -32, "width": 2, "height": 1, "data": [0, 1]}
    file = {"type": "map", "orientation": "orthogonal", "infinite": True, "width": 2, "height": 1,
            "tilewidth": 8, "tileheight": 8, "tilesets": [],
            "layers": [{"type": "tilelayer", "name": "Walls", "chunks": [chunk]}]}
    summary = server.upload("g", json.dumps(file), top_left="file", layer="Walls")
    assert summary["top_left"] == [-16, -32]
    assert server.path("g", [-16, -32], [-15, -32])["reason"] == "goal_blocked"


def test_a_dead_end_is_unreachable_without_a_search(server):
    ledges = [{"between": [[99, y], [100, y]], "one_way": True} for y in range(200)]
    server.upload("g", {"width": 200, "height": 200, "blocked": [], "barriers": ledges})
    assert server.path("g", [199, 0], [0, 0])["cost"] == 199
    answer = server.path("g", [0, 0], [199, 0], algorithm="astar", max_expanded=10)
    assert (answer["status"], answer["reason"]) == ("no_path", "unreachable")


def test_a_picture_has_the_floors_one_below_another(server):
    def size(upload):
        server.upload("g", upload)
        return struct.unpack(">II", server.get("/v1/grids/g/image.png", scale=4).body[16:24])

    (width, height), (tower_width, tower_height) = size(ROWS), size(WORLDS["floors"])
    assert tower_width == width and tower_height >= 2 * height
