"""Bad input gets the contract's error, which names the field or line, and nothing is lost."""

import pytest


@pytest.fixture(scope="module", autouse=True)
def room(server):
    server.upload("room", {"rows": ["...", ".#.", "..."]})
    yield
    assert server.path("room", [0, 0], [2, 2])["version"] == 1


@pytest.mark.parametrize("body, line", [
    (b"", None),
    (b'{"start":[0,0],\n"goal":', 2),
    (b'{"start":[0,0],"goal":[1,0]} x', 1),
    (b'{"start":[0,0],"goal":[1,0]}\0', 1),
    (b'{"shape":"\xff\xfe"}', 1),
    (b'{"start":[NaN,0]}', 1),
    (b"[" * 33 + b"]" * 33, None),
    (b"[" * 200_000, None),
], ids=lambda value: repr(value)[:30])
def test_what_is_not_json(server, body, line):
    assert server.post("/v1/grids/room/path", body).problem(400, "bad_json").get("line") == line


@pytest.mark.parametrize("fields, code, field", [
    ({"start": None}, "bad_request", "/start"),
    ({"goal": None}, "bad_request", "/goal"),
    ({"start": [0.5, 0]}, "bad_request", "/start/0"),
    ({"start": [0, True]}, "bad_request", "/start/1"),
    ({"start": "0,0"}, "bad_request", "/start"),
    ({"start": [3, 0]}, "out_of_bounds", "/start"),
    ({"goal": [0, -1]}, "out_of_bounds", "/goal"),
    ({"goal": [4294967297, 0]}, "out_of_bounds", "/goal/0"),
    ({"via": [[0, 0], [0, 7]]}, "out_of_bounds", "/via/1"),
    ({"goals": [[0, 0]]}, "bad_request", "/goals"),
    ({"algorithm": "bfs"}, "bad_request", "/algorithm"),
    ({"costs": {"a/b": -1}}, "bad_request", "/costs/a~1b"),
    ({"size": 0}, "bad_request", "/size"),
    ({"flee": True}, "bad_request", "/flee"),
    ({"improve": True}, "bad_request", "/improve"),
])
def test_a_bad_field_is_named(server, fields, code, field):
    answer = server.post("/v1/grids/room/path", {"start": [0, 0], "goal": [2, 2]} | fields)
    assert answer.problem(400, code)["field"] == field


def test_an_unknown_field_gets_the_nearest_name(server):
    for answer in (server.post("/v1/grids/room/path", {"strat": [0, 0], "goal": [2, 2]}),
                   server.get("/v1/grids/room/path?strat=0,0&goal=2,2")):
        assert 'did you mean "start"' in answer.problem(400, "bad_request")["detail"]


@pytest.mark.parametrize("start", ["", "1", "1,2,3,4", "a,b", "%ff", "0,0],%22x%22:[1"])
def test_a_bad_point_in_a_query_string(server, start):
    answer = server.get(f"/v1/grids/room/path?start={start}&goal=2,2")
    assert answer.problem(400, "bad_request")["field"] == "/start"


@pytest.mark.parametrize("body, status, code", [
    (b'{"rows":["..","."]}', 400, "bad_map"),
    (b'{"rows":["..",".?"]}', 400, "bad_map"),
    (b'{"rows":[".."', 400, "bad_json"),
    (b"type octile\nheight 99999\nwidth 99999\nmap\n..\n", 413, "too_large"),
    (b'{"from":"nowhere"}', 404, "grid_not_found"),
])
def test_a_failed_replacement_leaves_the_grid(server, body, status, code):
    server.put("/v1/grids/room", body).problem(status, code)
    assert server.path("room", [0, 0], [2, 2])["cost"] == 4


def test_routes_and_methods(server):
    server.post("/v1/grids/none/path", {"start": [0, 0], "goal": [0, 0]}).problem(
        404, "grid_not_found")
    for target in ("/v2/grids", "/v1/grids/room/nope", "/v1/grids//path", "/playground/nope.js"):
        server.get(target).problem(404, "not_found")
    server.get("/v1/stream").problem(400, "bad_request")

    for method, target, allowed in [
        ("GET", "/v1/grids/room/paths", {"POST"}),
        ("DELETE", "/v1/grids/room/path", {"GET", "HEAD", "POST"}),
        ("TRACE", "/v1/grids/room", {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}),
    ]:
        answer = server.request(method, target)
        answer.problem(405, "method_not_allowed")
        assert set(answer.headers["Allow"].split(", ")) == allowed


@pytest.mark.parametrize("name", [".hidden", "a%20b", "a%2Fb", "a%00", "%ff", "100%", "x" * 129])
def test_a_bad_name(server, name):
    server.put(f"/v1/grids/{name}", "..").problem(400, "bad_request")


def test_limits_hold_exactly(start_server):
    server = start_server("--max-batch", 3, "--max-answer", "4KiB", "--max-side", 100)
    server.put("/v1/grids/open", {"width": 101, "height": 1, "blocked": []}).problem(
        413, "too_large")
    server.upload("open", {"width": 100, "height": 100, "blocked": []})

    query = {"start": [0, 0], "goal": [1, 0]}
    assert len(server.query("open", "paths", queries=[query] * 3)["results"]) == 3
    for operation, fields in [
        ("paths", {"queries": [query] * 4}),
        ("paths", {"queries": [{"start": [0, 0], "goal": [99, 99]}] * 3}),
        ("path", {"start": [0, 0], "goal": [99, 99], "via": [[99, 99], [0, 0]]}),
        ("flow-field", {"goals": [[0, 0]]}),
        ("reachable", {"start": [0, 0], "max_cost": 200}),
        ("matrix", {"sources": [[0, 0]] * 40, "targets": [[99, 99]] * 40}),
    ]:
        server.post(f"/v1/grids/open/{operation}", fields).problem(413, "too_large")
    assert len(server.get("/v1/grids/open/export").ok()["rows"]) == 100
