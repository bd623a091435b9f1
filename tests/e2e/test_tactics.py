"""The tactical fields by every way of asking, on floors too, and their errors and limits."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from harness import Server, Stream, run_cli

Json = dict[str, Any]

YARD = {"rows": [".....",
                 ".#W#.",
                 "....."], "legend": {"W": "wall", "red-door": 1}}
TOWER = {"floors": [{"rows": ["....."] * 3}, {"rows": YARD["rows"]}], "top_left": [-10, -20],
         "legend": YARD["legend"], "links": [{"id": "up", "from": [-6, -18], "to": [-6, -18, 1]}]}
ACROSS = {"start": [0, 0], "goal": [4, 0]}
ROUTE = ("status", "reason", "waypoints", "cost", "goal_index", "routes", "warnings")


@pytest.fixture(scope="module", autouse=True)
def grids(server: Server) -> None:
    server.upload("yard", YARD)
    server.upload("tower", TOWER)


@pytest.fixture
def stream(server: Server) -> Iterator[Stream]:
    with server.stream() as opened:
        yield opened


def route_of(answer: Json) -> Json:
    return {name: answer[name] for name in ROUTE if name in answer}


def upstairs(value: Any, name: str = "") -> Any:
    """A request or waypoints for the yard, moved to the tower's copy of it."""
    if isinstance(value, dict):
        return {key: upstairs(item, key) for key, item in value.items()}
    if not isinstance(value, list) or name == "size":
        return value
    if value and isinstance(value[0], int):
        return [value[0] - 10, value[1] - 20, *value[2:], 1]
    return [upstairs(item) for item in value]


# The fields, and the route's cost and end.
PATHS: list[tuple[Json, float | None, list[int] | None]] = [
    (ACROSS | {"zones": [{"center": [2, 1], "radius": 1, "add": 0.25}]}, 4.25, [4, 0]),
    (ACROSS | {"zones": [{"rect": [1, 0, 2, 1], "add": 1}, {"cells": [[2, 0]], "add": 0.0014}]},
     6.001, [4, 0]),
    (ACROSS | {"zones": [{"center": [0, 0], "radius": 1e300, "add": 1}]}, 8, [4, 0]),
    (ACROSS | {"zones": [{"cells": [], "add": 1}, {"cells": [[1, 0]], "add": 0}]}, 4, [4, 0]),
    (ACROSS | {"clearance": {"add": 2}}, 12, [4, 0]),
    (ACROSS | {"clearance": {"within": 0, "add": 2}}, 4, [4, 0]),
    ({"start": [0, 0], "goal": [3, 0], "size": [2, 1]}, 3, [3, 0]),
    ({"start": [0, 0], "goal": [0, 1], "size": [1, 2]}, 1, [0, 1]),
    ({"start": [0, 0], "target": {"at": [4, 0]}, "size": [2, 1]}, 2, [2, 0]),
    ({"start": [0, 0], "target": {"rect": [3, 1, 2, 2], "metric": "diamond"}}, 3, [3, 0]),
    ({"start": [0, 0], "target": {"at": [4, 1], "within": 2.3, "metric": "circle"}}, 2, [2, 0]),
    ({"start": [0, 0], "target": {"at": [4, 2], "within": 1e300}}, 0, [0, 0]),
    ({"start": [1, 0], "target": {"at": [2, 2], "within": 9, "sight": True}}, 3, [0, 2]),
    ({"start": [0, 0], "target": {"at": [3, 1], "within": 0}, "partial": True}, 3, [3, 0]),
    ({"start": [0, 0], "goals": [[1, 0], [3, 0]], "no_stop": [[1, 0]]}, 3, [3, 0]),
    (ACROSS | {"no_stop": [[4, 0]]}, None, None),
    (ACROSS | {"no_stop": [[2, 0]], "via": [[2, 0]]}, 4, [4, 0]),
    ({"start": [2, 1], "goal": [2, 2], "leave_wall": True}, 1, [2, 2]),
    ({"start": [1, 0], "goal": [4, 2], "prefer": "fewest_turns"}, 5, [4, 2]),
    ({"start": [1, 0], "goal": [4, 2], "prefer": "straight"}, 5, [4, 2]),
    (ACROSS | {"prefer": "any"}, 4, [4, 0]),
    ({"start": [0, 0], "goals": [[4, 0], [0, 1]], "count": 2}, 1, [0, 1]),
]


@pytest.mark.parametrize("fields, cost, end", PATHS)
def test_a_path_is_the_same_however_it_is_asked(
    server: Server, stream: Stream, fields: Json, cost: float | None, end: list[int] | None
) -> None:
    answer = route_of(server.query("yard", "path", **fields))
    assert (answer["cost"], answer["waypoints"][-1:]) == (cost, [end] if end else [])
    others = [server.get("/v1/grids/yard/path", **fields).ok(),
              server.query("yard", "paths", queries=[fields])["results"][0],
              server.query("yard", "paths", queries=[{}], **fields)["results"][0],
              stream.call("path", "yard", fields)["result"]]
    if "count" not in fields:
        others.append(stream.call("watch", "yard", fields)["result"])
    assert [route_of(other) for other in others] == [answer] * len(others)
    assert server.get("/v1/grids/yard/image.png", **fields).body.startswith(b"\x89PNG")

    moved = server.query("tower", "path", **upstairs(fields))
    assert (moved["cost"], moved["waypoints"]) == (cost, upstairs(answer["waypoints"]))


def test_the_short_forms_of_a_query_string(server: Server) -> None:
    answer = server.get("/v1/grids/yard/path?start=1,1&goals=1,0;2,0;3,0&size=2,1&leave_wall"
                        "&no_stop=1,0&no_stop=2,0;0,2&prefer=straight&count=3").ok()
    assert [(route["goal_index"], route["cost"]) for route in answer["routes"]] == [(2, 3)]


def test_places_may_be_objects(server: Server) -> None:
    corner = {"x": -6, "y": -20, "floor": 1}
    answer = server.query(
        "tower", "path", start=[-10, -20, 1], target={"at": corner, "within": 0},
        zones=[{"rect": corner | {"width": 1, "height": 1}, "add": 1},
               {"cells": [corner], "add": 2}, {"center": corner, "radius": 0, "add": 4},
               {"cells": [[-6, -20]], "add": 8}])
    assert answer["cost"] == 4 + 7


def test_a_query_of_a_batch_replaces_the_default_end(server: Server) -> None:
    def costs(*queries: Json, **defaults: Any) -> list[float]:
        batch = server.query("yard", "paths", start=[0, 0], queries=queries, **defaults)
        return [result["cost"] for result in batch["results"]]

    assert costs({}, {"goal": [0, 2]}, {"goals": [[1, 0]]}, target={"at": [4, 0]}) == [3, 2, 1]
    assert costs({}, {"target": {"at": [4, 0]}}, goal=[4, 0], range=2) == [2, 3]
    assert costs({}, {"zones": []}, goal=[1, 0], zones=[{"cells": [[1, 0]], "add": 1}]) == [2, 1]


def test_count_gives_a_whole_route_for_each_goal_that_is_reached(server: Server) -> None:
    goals = [[-6, -20, 1], [-9, -19, 1], [-8, -18, 0]]
    answer = server.query("tower", "path", start=[-6, -18], goals=goals, count=3, shape="smooth")
    assert answer["routes"] == [
        {"status": "found", "waypoints": [[-6, -18, 0], goals[2]], "cost": 2, "links": [],
         "length": 2, "goal_index": 2},
        {"status": "found", "waypoints": [[-6, -18, 0], [-6, -18, 1], goals[0]], "cost": 3,
         "links": [{"id": "up", "at": 0}], "length": 2, "goal_index": 0}]
    assert answer | answer["routes"][0] == answer
    for partial, status in [(False, "no_path"), (True, "partial")]:
        none = server.query("yard", "path", start=[0, 0], goals=[[1, 1]], count=1, partial=partial)
        assert (none["status"], none["routes"]) == (status, [])


TOLL = {"zones": [{"cells": [[1, 0]], "add": 0.5}]}
LINE = {"start": [0, 0], "max_cost": 2, "avoid": [[0, 1]]}
CLEAR, BLOCKED = {"clear": True, "blocked_at": None}, {"clear": False, "blocked_at": [2, 1]}
QUERIES: list[tuple[str, Json, Json]] = [
    ("flow-field", {"goals": [[2, 0]], "rect": [0, 0, 2, 1], "distances": True} | TOLL,
     {"distances": [[2.5, 1]]}),
    ("matrix", {"sources": [[0, 0]], "targets": [[2, 0], [3, 0]], "max_cost": 3} | TOLL,
     {"costs": [[2.5, None]]}),
    ("validate", {"waypoints": [[0, 0], [2, 0]], "clearance": {"add": 1}} | TOLL, {"cost": 4.5}),
    ("validate", {"waypoints": [[1, 1], [1, 0]], "leave_wall": True}, {"valid": True}),
    ("nearest", {"point": [0, 1], "size": [1, 3]}, {"point": [0, 0]}),
    ("chokepoints", {"keep_connected": [{"from": [0, 0], "to": [0, 2], "size": [2, 1]},
                                        {"from": [0, 0], "to": [0, 1], "size": [1, 2]}]},
     {"blocked": [0]}),
    ("reachable", {"start": [1, 1], "max_cost": 0, "leave_wall": True}, {"cells": [[1, 1, 0]]}),
    ("reachable", LINE | {"parents": True}, {"parents": [None, 0, 1], "crossed": None}),
    ("reachable", LINE | {"no_stop": [[1, 0]]}, {"cells": [[0, 0, 0], [2, 0, 2]], "parents": None}),
    ("reachable", LINE | {"no_stop": [[0, 0], [2, 0]], "parents": True},
     {"cells": [[1, 0, 1]], "parents": [None], "steps_from": [1],
      "crossed": [[0, 0, None], [2, 0, 0]]}),
    ("reachable", LINE | {"sample": 9, "seed": 2**64 - 1},
     {"cells": [[0, 0, 0], [1, 0, 1], [2, 0, 2]], "seed": 2**64 - 1}),
    ("line-of-sight",
     {"pairs": [ACROSS, {"from": [2, 0], "to": [2, 2]}, [[0, 2], {"x": 4, "y": 2}]]},
     {"results": [CLEAR, BLOCKED, CLEAR]} | BLOCKED),
    ("line-of-sight", {"pairs": []}, {"results": []} | CLEAR),
    ("field-of-view", {"viewers": [{"at": [0, 0], "radius": 1}, {"at": [4, 0], "radius": 0.5}]},
     {"rect": [0, 0, 5, 2], "rows": ["11001", "10000"], "floors": None}),
    ("field-of-view", {"viewers": [{"at": [1, 1], "radius": 1e300}]},
     {"rect": [0, 0, 5, 3], "rows": ["00000", "01000", "00000"]}),
]


@pytest.mark.parametrize("op, fields, expected", QUERIES)
def test_a_game_query_on_http_and_the_stream(
    server: Server, stream: Stream, op: str, fields: Json, expected: Json
) -> None:
    for answer in (server.query("yard", op, **fields), stream.call(op, "yard", fields)["result"]):
        assert {name: answer.get(name) for name in expected} == expected


def test_game_queries_answer_with_floors_and_top_left(server: Server) -> None:
    reach = server.query("tower", "reachable", parents=True,
                         **upstairs(LINE | {"no_stop": [[1, 0]]}))
    assert (reach["cells"], reach["crossed"]) == ([[-10, -20, 1, 0], [-8, -20, 1, 2]],
                                                  [[-9, -20, 1, 0]])
    lines = server.query("tower", "line-of-sight", pairs=upstairs([[[2, 0], [2, 2]]]))
    assert lines["results"] == [{"clear": False, "blocked_at": [-8, -19, 1]}]

    above, below = {"at": [-10, -20, 1], "radius": 1}, {"at": [-6, -18], "radius": 0}
    floors = [{"rect": [-6, -18, 1, 1, 0], "rows": ["1"]},
              {"rect": [-10, -20, 2, 2, 1], "rows": ["11", "10"]}]
    for viewers, seen in [([above, below], floors), ([above], floors[1:])]:
        view = server.query("tower", "field-of-view", viewers=viewers)
        assert view["floors"] == seen and view | seen[0] == view


def test_a_sample_without_a_seed_gets_one_that_repeats_it(server: Server) -> None:
    drawn = [server.query("yard", "reachable", start=[0, 0], sample=3) for _ in range(20)]
    assert len({answer["seed"] for answer in drawn}) == 20
    assert len({str(answer["cells"]) for answer in drawn}) > 1
    for answer in drawn:
        again = server.query("yard", "reachable", start=[0, 0], sample=3, seed=answer["seed"])
        assert answer["seed"] < 2**53 and again["cells"] == answer["cells"]


def test_an_edit_keeps_a_lane_for_an_oblong_unit(server: Server) -> None:
    def build(size: list[int]) -> int:
        lane = {"from": [-10, -20], "to": [-7, -20], "size": size}
        wall = {"rect": [-8, -20, 1, 2], "to": "wall"}
        return server.patch("/v1/grids/tower",
                            {"edits": [wall], "keep_connected": [lane], "dry_run": True}).status

    assert (build([2, 1]), build([1, 2])) == (200, 409)


def test_the_command_line_takes_the_same_fields(tmp_path: Path) -> None:
    (tmp_path / "yard.json").write_text(json.dumps(YARD))
    command = ("path", tmp_path / "yard.json", "--start", "0,0", "--query")
    melee = run_cli(*command, 'target={"rect":[4,0,1,2]}', "--query", "size=2,1",
                    "--query", 'costs={"w":1}')
    assert melee.stdout == "S**.G\n.###G\n.....\nfound: cost 2, 3 waypoints\n"
    assert melee.stderr.startswith('warning: costs names "w"')
    both = run_cli(*command, "goals=4,0;0,1", "--query", "count=2")
    assert both.stdout.endswith("goal 1 found: cost 1, 2 waypoints\n"
                                "goal 0 found: cost 4, 5 waypoints\n")


def zone(**fields: Any) -> Json:
    return ACROSS | {"zones": [{"cells": [[0, 0]], "add": 1}, {"add": 1} | fields]}


def target(**fields: Any) -> Json:
    return {"start": [0, 0], "target": {"at": [4, 0]} | fields}


AT = [1, 0]
BAD: list[tuple[str, Json, str]] = [
    ("path", zone(), "/zones/1"),
    ("path", zone(center=AT, radius=1, cells=[]), "/zones/1"),
    ("path", zone(rect=[0, 0, 1, 1], radius=1), "/zones/1"),
    ("path", zone(center=AT), "/zones/1/radius"),
    ("path", zone(radius=1), "/zones/1/center"),
    ("path", zone(center=AT, radius=-1), "/zones/1/radius"),
    ("path", zone(centre=AT, radius=1), "/zones/1/centre"),
    ("path", zone(rect=[0, 0, 0, 1]), "/zones/1/rect"),
    *(("path", zone(cells=[AT], add=add), "/zones/1/add")
      for add in (None, -1, 10_000.1, 0.0004, "wall", 1e308)),
    ("path", ACROSS | {"zones": {}}, "/zones"),
    ("path", zone(cells=[AT], add=10_000), "/zones"),
    ("path", ACROSS | {"clearance": 1}, "/clearance"),
    ("path", ACROSS | {"clearance": {"within": 1}}, "/clearance/add"),
    ("path", ACROSS | {"clearance": {"within": 1.5, "add": 1}}, "/clearance/within"),
    *(("path", ACROSS | {"size": size}, "/size") for size in ([2], [1, 1, 1], "2")),
    ("path", ACROSS | {"size": [1, 0]}, "/size/1"),
    ("path", target(at=None), "/target"),
    ("path", target(rect=[0, 0, 1, 1]), "/target"),
    ("path", target(within=-1), "/target/within"),
    ("path", target(metric="round"), "/target/metric"),
    ("path", target(sight=1), "/target/sight"),
    ("path", ACROSS | {"prefer": "short"}, "/prefer"),
    *(("path", {"start": AT, "goals": [AT], "count": n}, "/count") for n in (0, 10_001)),
    ("matrix", {"sources": [AT], "targets": [AT], "leave_wall": True}, "/leave_wall"),
    ("matrix", {"sources": [AT], "targets": [AT], "max_cost": -1}, "/max_cost"),
    ("reachable", {"start": AT}, "/max_cost"),
    ("reachable", {"start": AT, "sample": 0}, "/sample"),
    ("reachable", {"start": AT, "sample": 1, "seed": -1}, "/seed"),
    ("line-of-sight", {"goal": AT}, "/start"),
    ("line-of-sight", {"start": AT}, "/goal"),
    *(("line-of-sight", {"pairs": [pair]}, "/pairs/0")
      for pair in ([AT], {"start": AT}, {"start": AT, "to": AT}, ACROSS | {"to": AT}, 5)),
    ("line-of-sight", {"pairs": [AT]}, "/pairs/0/0"),
    ("field-of-view", {}, "/viewers"),
    ("field-of-view", {"viewers": []}, "/viewers"),
    ("field-of-view", {"viewers": [{"at": AT}]}, "/viewers/0/radius"),
    ("field-of-view", {"viewers": [{"radius": 1}]}, "/viewers/0/at"),
]


@pytest.mark.parametrize("op, fields, named", BAD)
def test_a_bad_field_is_named(server: Server, op: str, fields: Json, named: str) -> None:
    assert server.post(f"/v1/grids/yard/{op}", fields).problem(400, "bad_request")["field"] == named


@pytest.mark.parametrize("op, fields, named", [
    ("path", zone(center=[5, 0], radius=1), "/zones/1/center"),
    ("path", zone(rect=[4, 0, 2, 1]), "/zones/1/rect"),
    ("path", zone(cells=[AT, [0, 3]]), "/zones/1/cells/1"),
    ("path", target(at=[-1, 0]), "/target"),
    ("path", target(at=None, rect=[0, 2, 1, 2]), "/target"),
    ("path", ACROSS | {"no_stop": [AT, [9, 9]]}, "/no_stop/1"),
    ("reachable", LINE | {"no_stop": [[9, 9]]}, "/no_stop/0"),
    ("line-of-sight", {"pairs": [[AT, AT], [AT, [9, 9]]]}, "/pairs/1"),
    ("field-of-view", {"viewers": [{"at": [9, 9], "radius": 1}]}, "/viewers/0/at"),
])
def test_a_place_outside_is_named(server: Server, op: str, fields: Json, named: str) -> None:
    for grid, body in [("yard", fields), ("tower", upstairs(fields))]:
        answer = server.post(f"/v1/grids/{grid}/{op}", body)
        assert answer.problem(400, "out_of_bounds")["field"] == named


@pytest.mark.parametrize("op, fields, names", [
    *(("path", target() | {name: value}, ("target", name)) for name, value in [
        ("goal", AT), ("goals", [AT]), ("range", 1), ("flee", True), ("count", 1)]),
    ("path", ACROSS | {"count": 1}, ("count", "goals")),
    ("watch", {"start": AT, "goals": [AT], "count": 1}, ("count", "watch")),
    ("reachable", LINE | {"seed": 1}, ("seed", "sample")),
    ("reachable", LINE | {"sample": 1, "parents": True}, ("sample", "parents")),
    ("line-of-sight", {"pairs": [], "start": AT}, ("pairs", "start")),
    ("line-of-sight", {"pairs": [], "goal": AT}, ("pairs", "goal")),
    ("move", {"watch": 1, "goal": AT, "target": {"at": AT}}, ("goal", "target")),
])
def test_fields_that_make_no_sense_together_are_both_named(
    stream: Stream, op: str, fields: Json, names: tuple[str, str]
) -> None:
    error = stream.call(op, "yard", fields)["error"]
    assert error["status"] == 400 and all(name in error["detail"] for name in names), error


def test_what_cannot_be_served(server: Server) -> None:
    server.post("/v1/grids/yard/path", ACROSS | {"algorithm": "dfs", "prefer": "straight"}).problem(
        422, "unsupported")
    server.upload("hexes", YARD | {"layout": "hex-odd-r"})
    answer = server.post("/v1/grids/hexes/path", ACROSS | {"size": [2, 1]})
    assert answer.problem(400, "bad_request")["field"] == "/size"


def test_an_error_in_a_batch_points_at_the_query_or_the_default(server: Server) -> None:
    queries = [{}, {"zones": [], "no_stop": [[9, 9]]}, {"clearance": {}}]
    results = server.query("yard", "paths", queries=queries, **zone(cells=[[9, 9]]))["results"]
    assert [result["error"]["field"] for result in results] == [
        "/zones/1/cells/0", "/queries/1/no_stop/0", "/queries/2/clearance/add"]


@pytest.mark.parametrize("op, body, item, limit", [
    ("path", lambda items: ACROSS | {"zones": items}, {"cells": [AT], "add": 1}, 4096),
    ("path", lambda items: zone(cells=items), AT, 1_000_000),
    ("path", lambda items: ACROSS | {"no_stop": items}, AT, 1_000_000),
    ("line-of-sight", lambda items: {"pairs": items}, [AT, AT], 100_000),
    ("field-of-view", lambda items: {"viewers": items}, {"at": AT, "radius": 1}, 10_000),
], ids=["zones", "cells", "no_stop", "pairs", "viewers"])
def test_a_list_is_refused_past_its_limit_before_its_items_are_read(
    server: Server, op: str, body: Callable[[list[Any]], Json], item: Any, limit: int
) -> None:
    server.post(f"/v1/grids/yard/{op}", body([item] * limit)).ok()
    answer = server.post(f"/v1/grids/yard/{op}", body([0] * (limit + 1)))
    assert str(limit) in answer.problem(413, "too_large")["detail"]


def test_answers_keep_to_their_limit(start_server: Callable[..., Server]) -> None:
    server = start_server("--max-answer", "4KiB")
    server.upload("open", {"width": 100, "height": 100, "blocked": []})
    for op, fields in [
        ("path", {"start": [0, 0], "goals": [[x, 40] for x in range(20)], "count": 20}),
        ("path", {"start": [0, 0], "goals": [[x, 40] for x in range(99)], "count": 99,
                  "shape": "none"}),
        ("reachable", {"start": [0, 0], "max_cost": 24, "parents": True}),
        ("reachable", {"start": [0, 0], "sample": 1000}),
        ("line-of-sight", {"pairs": [[AT, AT]] * 200}),
        ("field-of-view", {"viewers": [{"at": [50, 50], "radius": 31}]}),
    ]:
        server.post(f"/v1/grids/open/{op}", fields).problem(413, "too_large")
    assert len(server.query("open", "reachable", start=[0, 0], sample=5)["cells"]) == 5
    view = server.query("open", "field-of-view", viewers=[{"at": [50, 50], "radius": 25}])
    assert len(view["rows"]) == 51
