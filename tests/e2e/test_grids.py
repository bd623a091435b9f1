"""Named grids: create, replace, list, export, fork, edit and delete, and their conditions."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from oracle import LEGEND, RULES, Field, same_cost

LANE = {"rows": [".....", "....."]}
ENDS = [{"from": [0, 0], "to": [4, 1]}]


def wall(x, y):
    return {"at": [x, y], "to": "wall"}


def test_a_replacement_keeps_the_id_and_a_new_grid_does_not(server):
    created = server.post("/v1/grids/life%2D1", LANE)
    assert (created.status, created.headers["Location"]) == (201, "/v1/grids/life-1")
    replaced = server.put("/v1/grids/life-1", "..#")
    assert (replaced.status, replaced.json["version"]) == (200, 2)
    assert replaced.json["id"] == created.json["id"]
    read = server.get("/v1/grids/life-1?wait=index")
    assert read.headers["ETag"] == replaced.headers["ETag"] != created.headers["ETag"]
    assert (read.json["width"], read.json["open_cells"], read.json["legend"]["#"]) == (3, 2, "wall")

    assert server.delete("/v1/grids/life-1").status == 204
    server.delete("/v1/grids/life-1").problem(404, "grid_not_found")
    assert server.upload("life-1", LANE)["id"] != created.json["id"]


def test_conditional_headers(server):
    target = "/v1/grids/tagged"
    server.put(target, LANE, headers={"If-Match": "*"}).problem(412, "version_mismatch")
    old = server.put(target, LANE, headers={"If-None-Match": "*"}).headers["ETag"]
    server.put(target, LANE, headers={"If-None-Match": "*"}).problem(412, "version_mismatch")
    new = server.patch(target, {"edits": [wall(1, 0)]}, headers={"If-Match": old}).headers["ETag"]

    for stale in (old, '"junk"', "junk-"):
        for method, body in [("PUT", LANE), ("PATCH", {"edits": []}), ("DELETE", None)]:
            server.request(method, target, body, {"If-Match": stale}).problem(
                412, "version_mismatch")
    assert server.get(target + "/export", headers={"If-None-Match": new}).status == 304
    assert server.get(target, headers={"If-None-Match": old}).status == 200
    assert server.delete(target, headers={"If-Match": f"{old}, W/{new}"}).status == 204


def test_a_query_can_name_its_version(server):
    grid = server.upload("pinned", LANE)
    query = {"start": [0, 0], "goal": [4, 0]}
    server.query("pinned", "path", **query, if_version=1, if_id=grid["id"], min_version=1)
    for fields, status, code in [({"if_version": 2}, 412, "version_mismatch"),
                                 ({"if_id": "other"}, 412, "version_mismatch"),
                                 ({"min_version": 2}, 409, "version_not_reached")]:
        server.post("/v1/grids/pinned/path", query | fields).problem(status, code)


def test_pages_of_the_list(server):
    names = [f"page.{number}" for number in range(5)]
    for name in reversed(names):
        server.upload(name, LANE)
    seen, page = [], {"next": ""}
    while page["next"] is not None:
        page = server.get("/v1/grids", prefix="page.", limit=2, after=page["next"]).ok()
        seen.append([grid["name"] for grid in page["grids"]])
    assert seen == [names[:2], names[2:4], names[4:]]
    server.get("/v1/grids?limit=0").problem(400, "bad_request")


def test_an_export_makes_the_same_grid(server):
    first = server.upload("original", {"rows": ['é"W' * 200] * 300, "diagonal": "always",
                                       "legend": {"é": 0.25, '"': "wall", "W": 3}})
    exported = server.get("/v1/grids/original/export").body
    second = server.upload("copy", exported)
    assert all(first[key] == second[key] for key in ("legend", "diagonal", "open_cells", "width"))
    assert server.get("/v1/grids/copy/export").body == exported


def test_a_fork_is_its_own_grid_and_outlives_its_base(server):
    server.upload("base", LANE)
    server.patch("/v1/grids/base", {"edits": [wall(2, 0)]}).ok()
    assert server.upload("match", {"from": "base"})["version"] == 1
    sale = {"edits": [{"rect": [0, 0, 5, 2], "to": 3}, {"rect": [0, 0, 5, 1], "to": "original"}]}
    assert server.patch("/v1/grids/match", sale).ok()["changed"] == 5
    assert server.path("base", [0, 0], [4, 0])["cost"] == 6
    server.delete("/v1/grids/base").ok()
    assert server.path("match", [0, 0], [4, 0])["cost"] == 12


@pytest.mark.parametrize("edit, code", [
    ({"at": [5, 0], "to": "wall"}, "out_of_bounds"),
    ({"rect": [4, 0, 2, 1], "to": "wall"}, "out_of_bounds"),
    ({"at": [0, 0], "to": "lava"}, "bad_request"),
    ({"at": [0, 0], "rows": ["..", "."]}, "bad_request"),
    ({"at": [0, 0]}, "bad_request"),
    ({"at": [0, 0], "rect": [0, 0, 1, 1], "to": "wall"}, "bad_request"),
])
def test_a_bad_edit_is_named_and_changes_nothing(server, edit, code):
    before = server.upload("intact", LANE)
    problem = server.patch("/v1/grids/intact", {"edits": [wall(1, 1), edit]}).problem(400, code)
    assert problem["field"].startswith("/edits/1")
    after = server.get("/v1/grids/intact").ok()
    assert (after["version"], after["open_cells"]) == (before["version"], 10)


def test_a_legend_floods_a_road(server):
    server.upload("road", LANE)
    edited = server.patch("/v1/grids/road", {"legend": {".": 2.0004}}).ok()
    assert (edited["legend"]["."], edited["changed"], len(edited["warnings"])) == (2, 0, 1)
    assert server.path("road", [0, 0], [4, 0])["cost"] == 8


@pytest.mark.parametrize("dry_run", [False, True])
def test_keep_connected(server, dry_run):
    version = server.upload("lane", LANE)["version"]
    wide = {"from": [0, 0], "to": [3, 0], "size": 2}
    edit = {"edits": [wall(2, 0)], "dry_run": dry_run}
    refused = server.patch("/v1/grids/lane", edit | {"keep_connected": ENDS + [wide]})
    assert refused.problem(409, "would_block")["blocked"] == [1]
    built = server.patch("/v1/grids/lane", edit | {"keep_connected": ENDS}).ok()
    assert (built["changed"], built["version"]) == (1, version + (not dry_run))


def test_of_two_towers_that_seal_a_lane_exactly_one_is_built(server):
    clients = [server.client(), server.client()]

    def build(y):
        edit = {"edits": [wall(2, y)], "keep_connected": ENDS}
        return clients[y].patch("/v1/grids/race", edit).status

    with ThreadPoolExecutor(2) as threads:
        for _ in range(30):
            server.upload("race", LANE)
            assert sorted(threads.map(build, [0, 1])) == [200, 409]


def check_random_query(server, chance, name, rows):
    def cell():
        return [chance.randrange(len(rows[0])), chance.randrange(len(rows))]

    start, goals = cell(), [cell() for _ in range(chance.randint(1, 3))]
    reach = chance.randint(0, 2)
    mud = chance.choice([3, 0.5, "wall"])
    movement = {"diagonal": chance.choice(RULES), "size": chance.choice([1, 1, 2]),
                "costs": {"3": mud}}
    field = Field.of(rows, movement["diagonal"], LEGEND | {"3": 0 if mud == "wall" else mud})
    ends = [cost for (x, y), cost in field.for_size(movement["size"]).costs_from(start).items()
            if any(max(abs(x - gx), abs(y - gy)) <= reach for gx, gy in goals)]

    answer = server.query(name, "path", start=start, goals=goals, range=reach, **movement,
                          shape=chance.choice(["cells", "turns"]))
    assert same_cost(answer["cost"], min(ends, default=None))
    if ends:
        verdict = server.query(name, "validate", waypoints=answer["waypoints"], **movement)
        assert (verdict["valid"], verdict["cost"]) == (True, answer["cost"])


@pytest.mark.parametrize("width", [2, 63, 64, 65, 129])
def test_seeded_edits_forks_and_queries_agree_with_dijkstra(server, width):
    chance = random.Random(width)
    rows = [chance.choices(".#3", [12, 1, 2], k=width) for _ in range(10)]
    grids = {"seed": rows}
    server.upload("seed", {"rows": ["".join(row) for row in rows]})
    for step in range(40):
        name = chance.choice(list(grids))
        if chance.random() < 0.15:
            server.upload(f"seed-{step}", {"from": name})
            grids[f"seed-{step}"] = [row[:] for row in grids[name]]
        x, y, to = chance.randrange(width), chance.randrange(8), chance.choice(".#3")
        server.patch(f"/v1/grids/{name}", {"edits": [{"rect": [x, y, 1, 3], "to": to}]}).ok()
        for row in grids[name][y:y + 3]:
            row[x] = to
        check_random_query(server, chance, name, grids[name])
