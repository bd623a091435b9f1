"""Requests within every stated limit, which would each take several times --memory-limit."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import dearest
from dearest import CORRIDOR_TRIP, MIB, PLAIN_END, compact, to_and_fro, upload_grid
from workloads import TINY, assert_serves

WATCHES = 'gridpath_memory_bytes{use="watches"}'


@pytest.fixture
def limited(start_server):
    """Starts a server with some grids, and afterwards checks that it kept to its limit."""
    started = []

    def start(mebibytes, *grids, flags=()):
        server = start_server("--store", "sqlite:store.db", "--memory-limit", mebibytes * MIB,
                              "--max-search", "10m", "--threads", 2, *flags)
        if server.is_sanitized:
            pytest.skip("a sanitizer takes memory of its own")
        server.upload("tiny", TINY)
        for name in grids:
            upload_grid(server, name)
        started.append((server, mebibytes))
        return server

    yield start
    for server, mebibytes in started:
        assert_serves(server)
        assert server.memory("VmHWM") <= (1.25 * mebibytes + 32) * MIB


def test_every_operation_has_its_dearest_requests():
    operations = dearest.operations_in_source()
    assert {"path", "watch"} <= set(operations)
    assert sorted(dearest.DEAREST) == sorted(operations)


def test_a_picture_of_a_route_of_50_million_cells(limited):
    answer = limited(128, "line").get(dearest.picture(3000).split()[1])
    assert answer.status == 200 and answer.body.startswith(b"\x89PNG")


def test_a_move_along_a_route_of_65_million_cells(limited):
    stream = limited(128, "line").stream()
    cost = stream.call("watch", "line", to_and_fro(4000) | {"shape": "none"})["result"]["cost"]
    assert cost == 4000 * 16_383
    assert stream.call("move", body={"watch": 1, "start": [5, 0]})["result"]["cost"] == cost - 5


def test_400_watches_of_long_routes_are_kept_and_counted(limited):
    server = limited(64, "corridor")
    stream = server.stream()
    for number in range(400):
        stream.send({"id": number, "op": "watch", "grid": "corridor", "body": CORRIDOR_TRIP})
        assert stream.receive_text().startswith(f'{{"id":{number},"result":{{"status":"found"')
    assert server.metrics()[WATCHES] > 400 * 500 * 8
    rest = stream.call("move", body={"watch": 7, "start": [3, 0]})["result"]["waypoints"]
    assert rest[:2] == [[3, 0], [4, 0]] and rest[-1] == CORRIDOR_TRIP["goal"]


def test_watches_stop_at_half_of_the_memory(limited):
    server = limited(16)
    stream = server.stream(max_queue=None)
    large = {"start": [0, 0], "goals": [[2, 0]] * 20_000}
    while "result" in (reply := stream.call("watch", "tiny", large)):
        pass
    assert reply["error"]["code"] == "out_of_space"
    while "result" in (reply := stream.call("follow", "tiny")):
        pass
    assert reply["error"]["code"] == "out_of_space"
    assert 6 * MIB < server.metrics()[WATCHES] <= 8 * MIB
    server.patch("/v1/grids/tiny", {"edits": [{"at": [1, 1], "to": "wall"}]}).ok()


def test_of_ten_huge_batches_those_that_do_not_fit_are_refused(limited):
    server = limited(128, "corridor")

    def batch(_=None):
        return server.client().post("/v1/grids/corridor/paths", {"queries": [CORRIDOR_TRIP] * 45})

    with ThreadPoolExecutor(10) as threads:
        refused = [answer for answer in threads.map(batch, range(10)) if answer.status != 200]
    assert len(refused) < 10
    assert all("--memory-limit" in answer.json["detail"] for answer in refused)
    assert len(batch().body) > 50 * MIB


@pytest.mark.parametrize("operation, body", [
    ("flow-field", lambda: {"goals": [[0, 0]]}),
    ("reachable", lambda: {"start": [0, 0], "max_cost": 1e6}),
    ("chokepoints", lambda: {"keep_connected": [{"from": [0, 0], "to": [4094, 4094], "size": 2}]}),
    ("path", lambda: {"start": [0, 0], "goal": PLAIN_END, "algorithm": "dijkstra"}),
    ("path", dearest.avoiding),
], ids=["flow-field", "reachable", "chokepoints", "dijkstra", "avoid"])
def test_a_query_that_does_not_fit_is_the_only_one_to_suffer(limited, operation, body):
    server = limited(128, "plain", "corridor")
    with ThreadPoolExecutor(1) as thread:
        large = thread.submit(server.client().post, f"/v1/grids/plain/{operation}", compact(body()))
        while not large.done():
            assert_serves(server)
    assert "--memory-limit" in large.result().problem(507, "out_of_space")["detail"]
    assert server.metrics()["gridpath_grid_evictions_total"] == 0
    assert server.get("/v1/grids/corridor").ok()["index"] == "ready"


def all_pages(server):
    pages = [server.get("/v1/grids", limit=1000).ok()]
    while pages[-1]["next"]:
        pages.append(server.get("/v1/grids", limit=1000, after=pages[-1]["next"]).ok())
        for grid in pages[-2]["grids"]:
            grid["legend"] = len(grid["legend"])
    return [page["grids"] for page in pages]


def test_huge_legends_make_shorter_pages(limited):
    pages = all_pages(limited(128, "costs"))
    names = ["costs", *sorted(f"costs{number}" for number in range(150)), "tiny"]
    assert [grid["name"] for page in pages for grid in page] == names
    assert pages[0][0]["legend"] >= 62_500


def test_a_page_ends_before_the_limit_on_answers(start_server):
    server = start_server("--max-answer", 1000)
    names = [f"g{number:02}" for number in range(30)]
    for name in names:
        server.upload(name, "..", persist=name[-1] != "3")
    assert [grid["name"] for page in all_pages(server) for grid in page] == names
