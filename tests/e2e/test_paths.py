"""`path`, `paths` and the game queries, as a client sees them."""

import random

import pytest

from oracle import RULES, Field, same_cost

YARD = ["....#..",
        ".##.#..",
        ".5..#..",
        "....###"]


def snake(side):
    """One corridor that covers half of the grid."""
    lanes = ["." * side, "#" * (side - 1) + ".", "." * side, "." + "#" * (side - 1)]
    return "\n".join(lanes[y % 4] for y in range(side))


@pytest.fixture(scope="module", autouse=True)
def yard(server):
    return server.upload("yard", {"rows": YARD})


def test_an_answer_names_its_version_and_its_times(server, yard):
    answer = server.path("yard", [0, 0], {"x": 2.0, "y": 0}, algorithm="astar")
    stats = answer.pop("stats")
    assert answer == {"status": "found", "waypoints": [[0, 0], [1, 0], [2, 0]], "cost": 2,
                      "version": 1, "grid_id": yard["id"]}
    assert stats["algorithm"] == "astar"
    assert 0 < stats["search_us"] <= stats["total_us"]


@pytest.mark.parametrize("start, goal, fields, status, reason", [
    ([1, 1], [0, 0], {}, "no_path", "start_blocked"),
    ([0, 0], [1, 1], {}, "no_path", "goal_blocked"),
    ([0, 0], [6, 0], {}, "no_path", "unreachable"),
    ([0, 0], [3, 3], {"max_cost": 5}, "no_path", "max_cost"),
    ([0, 0], [3, 3], {"max_expanded": 1}, "gave_up", "max_expanded"),
])
def test_no_route_is_an_answer(server, start, goal, fields, status, reason):
    answer = server.path("yard", start, goal, **fields)
    assert [answer[key] for key in ("status", "reason", "waypoints", "cost")] == [
        status, reason, [], None]


@pytest.mark.parametrize("query, fields", [
    ("start=0,0&goal=3,3&algorithm=dfs", {"goal": [3, 3], "algorithm": "dfs"}),
    ("start=0%2C0&goals=3,3;0,2&shape=turns", {"goals": [[3, 3], [0, 2]], "shape": "turns"}),
    ("start=[0,0]&goal=0,3&via=3,0&via=2,2", {"goal": [0, 3], "via": [[3, 0], [2, 2]]}),
    ("start=0,0&goal=6,0&partial", {"goal": [6, 0], "partial": True}),
    ('start=0,0&goal=2,2&costs={"5":0.5}', {"goal": [2, 2], "costs": {"5": 0.5}}),
])
def test_a_query_string_says_what_a_body_says(server, query, fields):
    got = server.get(f"/v1/grids/yard/path?{query}&deterministic=true").ok()
    posted = server.query("yard", "path", start=[0, 0], deterministic=True, **fields)
    assert got | {"stats": None} == posted | {"stats": None}


def test_trace_is_bounded(server):
    whole = server.path("yard", [0, 0], [3, 3], algorithm="dijkstra", trace=True)["trace"]
    assert whole[0] == [0, 0] and len(whole) > 3
    assert server.path("yard", [0, 0], [3, 3], algorithm="dijkstra", trace=3)["trace"] == whole[:3]


def test_dfs_finishes_a_huge_snake(server):
    server.upload("snake", snake(2048), index=False)
    answer = server.path("snake", [0, 0], [0, 2046], algorithm="dfs", shape="turns")
    assert (answer["status"], answer["cost"]) == ("found", 1024 * 2047 + 2046)


def test_running_out_of_time_is_not_taken_for_no_route(start_server):
    server = start_server("--max-search", "1ms")
    server.upload("snake", snake(2048), index=False)
    answer = server.path("snake", [0, 0], [0, 2046], algorithm="dijkstra")
    assert (answer["status"], answer["reason"]) == ("gave_up", "timeout")
    server.post("/v1/grids/snake/reachable", {"start": [0, 0], "max_cost": 1e9}).problem(
        503, "timeout")


@pytest.mark.parametrize("count", [0, 1, 20, 100, 600])
def test_a_batch_answers_in_order_wherever_it_runs(server, count):
    chance = random.Random(count)
    rows = ["".join(chance.choices(".#3", [7, 2, 1], k=129)) for _ in range(65)]
    field = Field.of(rows, "no_corners")
    server.upload("noise", {"rows": rows, "diagonal": "no_corners"}, index=False)
    start = [rows[0].index(".."), 0]
    expected = field.costs_from(start)
    goals = [[chance.randrange(129), chance.randrange(65)] for _ in range(count)]

    answer = server.query("noise", "paths", start=start, queries=[{"goal": g} for g in goals])
    assert answer["stats"]["queries"] == count
    for goal, result in zip(goals, answer["results"], strict=True):
        assert same_cost(result["cost"], expected.get(tuple(goal)))
        assert result["version"] == answer["version"]


def test_a_query_replaces_a_default_whole(server):
    results = server.query(
        "yard", "paths", start=[0, 2], goal=[2, 2], costs={"5": "wall"},
        queries=[{}, {"costs": {"9": 1}, "via": [[1, 2]]}, {"goals": [[3, 3], [0, 3]]}])["results"]
    assert [result["cost"] for result in results] == [4, 6, 1]
    assert results[2]["goal_index"] == 1


def test_a_bad_query_spoils_no_other(server):
    queries = """[{}, {"goal":[9,9]}, 7, {"gaol":[0,0]}, {"goal":[1e999,0]}, {"algorithm":"jps"},
                  {"if_version":9}, {}]"""
    answer = server.post("/v1/grids/yard/paths",
                         '{"start":[0,0],"goal":[3,0],"queries":' + queries + "}").ok()
    first, *bad, last = answer["results"]
    assert first["cost"] == last["cost"] == 3
    assert [(r["status"], r["error"]["code"]) for r in bad] == [("error", code) for code in (
        "out_of_bounds", "bad_request", "bad_request", "out_of_bounds", "unsupported",
        "version_mismatch")]
    assert [r["error"]["field"] for r in bad[:4]] == [
        "/queries/1/goal", "/queries/2", "/queries/3/gaol", "/queries/4/goal/0"]


@pytest.mark.parametrize("rule", RULES)
def test_game_queries_cost_what_dijkstra_says(server, rule):
    field = Field.of(YARD, rule)
    cells = [[x, y] for y in range(4) for x in range(7)]
    flow = server.query("yard", "flow-field", goals=[[1, 2]], distances=True, diagonal=rule)
    matrix = server.query("yard", "matrix", sources=cells, targets=[[1, 2], [6, 0]], diagonal=rule)
    for (x, y), row in zip(cells, matrix["costs"], strict=True):
        assert same_cost(flow["distances"][y][x], field.cheapest([x, y], [1, 2]))
        assert row[0] == flow["distances"][y][x]
        assert same_cost(row[1], field.cheapest([x, y], [6, 0]))
        assert (flow["directions"][y][x] == "0") == (row[0] is None)

    within = {cell: cost for cell, cost in field.costs_from([0, 0]).items() if cost <= 3.5}
    reached = server.query("yard", "reachable", start=[0, 0], max_cost=3.5, diagonal=rule)["cells"]
    assert {(x, y): cost for x, y, cost in reached} == pytest.approx(within)


@pytest.mark.parametrize("operation, fields, expected", [
    ("flow-field", {"goals": [[3, 0]], "rect": [1, 0, 4, 1]}, {"directions": ["6650"]}),
    ("matrix", {"sources": [[0, 0]], "targets": [[0, 0], [6, 0]]}, {"costs": [[0, None]]}),
    ("line-of-sight", {"start": [0, 0], "goal": [3, 0]}, {"clear": True, "blocked_at": None}),
    ("line-of-sight", {"start": [0, 0], "goal": [6, 0]}, {"clear": False, "blocked_at": [4, 0]}),
    ("nearest", {"point": [6, 3]}, {"point": [6, 2]}),
    ("nearest", {"point": [6, 3], "connected_to": [0, 0]}, {"point": [3, 3]}),
    ("nearest", {"point": [0, 0], "size": 4}, {"point": None}),
    ("validate", {"waypoints": [[0, 0], [0, 2], [2, 2]]}, {"valid": True, "cost": 8}),
    ("validate", {"waypoints": [[0, 0], [1, 0], [1, 2]]}, {"valid": False, "failed_at": 2}),
    ("validate", {"waypoints": [[0, 3], [3, 2]], "shape": "smooth"}, {"valid": True}),
    ("chokepoints", {"keep_connected": [{"from": [0, 0], "to": [3, 3]}]},
     {"cells": [[0, 0], [3, 3]]}),
])
def test_game_query(server, operation, fields, expected):
    answer = server.query("yard", operation, **fields)
    assert {key: answer[key] for key in expected} == expected
    assert answer["version"] == 1 and "search_us" in answer["stats"]


def test_the_image_shows_the_route(server):
    plain = server.get("/v1/grids/yard/image.png")
    routed = server.get("/v1/grids/yard/image.png?start=0,0&goal=3,3")
    assert (routed.status, routed.headers["Content-Type"]) == (200, "image/png")
    assert plain.body.startswith(b"\x89PNG") and plain.body != routed.body
    server.get("/v1/grids/yard/image.png?start=0,0&goal=9,9").problem(400, "out_of_bounds")
