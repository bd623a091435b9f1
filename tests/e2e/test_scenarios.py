"""The published scenarios and dynamic runs, and small cases that other pathfinders get wrong.

The expected values in cases.json are model-labelled, and were checked with a plain Dijkstra.
"""

import json
from pathlib import Path

import pytest

from oracle import Field

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())
MAPS = ["ht_mansion_n", "den520d", "AR0011SR", "brc202d", "Aftershock", "TheFrozenSea",
        "Berlin_0_1024", "16room_000", "maze512-4-0", "random512-20-0"]
MOVING_AI = {".": 1, "G": 1, "S": 1, "@": 0, "O": 0, "T": 0, "W": 0}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(server, case):
    server.upload("case", case["grid"])
    answer = server.query("case", case["route"], **case["request"])
    answer["end"] = answer["waypoints"][-1] if answer.get("waypoints") else None
    answer["cell_count"] = len(answer.get("cells", []))
    expected, count = dict(case["expect"]), len(answer.get("waypoints", []))
    assert expected.pop("min_waypoints", 0) <= count <= expected.pop("max_waypoints", count)
    assert {key: answer[key] for key in expected} == expected, case["what"]


def read_scenarios(file):
    lines = [line.split() for line in file.read_text().splitlines()[1:] if line.strip()]
    return [([int(f[4]), int(f[5])], [int(f[6]), int(f[7])], float(f[8])) for f in lines]


def skip_if_too_large(server, width, height):
    if server.is_sanitized and width * height > 100_000:
        pytest.skip("a sanitizer takes minutes to index a map of this size")


def is_published(cost, published):
    return cost is not None and abs(cost - published) <= 0.006 + 1e-5 * published


@pytest.mark.parametrize("name", MAPS)
def test_scenarios_have_the_published_costs_and_legal_routes(server, maps, name):
    file = maps / "movingai" / f"{name}.map"
    rows = file.read_text().splitlines()[4:]
    skip_if_too_large(server, len(rows[0]), len(rows))
    field = Field.of(rows, "no_corners", MOVING_AI)
    scenarios = read_scenarios(maps / "movingai" / f"{name}.map.scen")
    server.upload("map", file.read_bytes(), wait="index")

    sample = scenarios[::len(scenarios) // 8]
    for algorithm, chosen, shape in [("auto", scenarios, "turns"), ("jps", scenarios, "turns"),
                                     ("astar", sample, "cells"), ("dijkstra", sample, "cells")]:
        for first in range(0, len(chosen), 1000):
            batch = chosen[first:first + 1000]
            queries = [{"start": start, "goal": goal} for start, goal, _ in batch]
            answer = server.query("map", "paths", queries=queries, algorithm=algorithm, shape=shape)
            for (start, goal, cost), result in zip(batch, answer["results"], strict=True):
                assert is_published(result["cost"], cost), (algorithm, start, goal, result["cost"])
                field.check_route(result, start, goal)


def read_blocks(file):
    lines = file.read_text().splitlines()
    starts = [at for at, line in enumerate(lines) if line.startswith("patch ")]
    return [lines[at + 4:at + 4 + int(lines[at + 1].split()[1])] for at in starts]


@pytest.mark.parametrize("name", ["dao_arena2", "switch_sc1_Aurora_TheFrozenSea"])
def test_dynamic_run_has_every_cost_right(server, maps, name):
    blocks = read_blocks(maps / "dynamic" / f"{name}.patch")
    lines = [line.split() for line in (maps / "dynamic" / f"{name}.scen").read_text().splitlines()]
    height, width = int(lines[1][1]), int(lines[2][1])
    skip_if_too_large(server, width, height)
    server.upload("run", f"type octile\nheight {height}\nwidth {width}\nmap\n"
                  + ("." * width + "\n") * height)

    asked = 0
    for kind, *fields in filter(None, lines[6:]):
        if kind == "P":
            block, x, y = map(int, fields[1:])
            server.patch("/v1/grids/run", {"edits": [{"at": [x, y], "rows": blocks[block]}]}).ok()
        else:
            x, y, goal_x, goal_y = map(int, fields[1:5])
            cost = server.path("run", [x, y], [goal_x, goal_y], shape="none")["cost"]
            published = float(fields[5])
            assert cost is None if published < 0 else is_published(cost, published), fields
            asked += 1
    assert asked > 1000
