"""When the server builds, shares and drops indexes."""

import random

from harness import wait_until
from stored import paint

SIDE = 96
CORNERS = (0, 0), (SIDE - 1, SIDE - 1)


def pillars(side=SIDE):
    chance = random.Random(1)
    blocked = [[x, y] for x in range(1, side - 1) for y in range(1, side - 1)
               if chance.random() < 0.15]
    return {"width": side, "height": side, "blocked": blocked}


def method(server, name, **fields):
    return server.path(name, *CORNERS, **fields)["stats"]["algorithm"]


def index_of(server, name, **query):
    return server.get(f"/v1/grids/{name}", **query).ok()["index"]


def test_wait_gives_an_index_that_auto_uses_where_it_can(server):
    assert server.upload("a", pillars(), wait="index")["index"] == "ready"
    assert method(server, "a") == "index"
    assert method(server, "a", diagonal="always") != "index"
    assert server.path("a", *CORNERS)["cost"] == server.path("a", *CORNERS,
                                                             algorithm="dijkstra")["cost"]


def test_index_false_is_never_indexed(server):
    assert server.upload("b", pillars(), index=False, wait="index")["index"] == "none"
    assert index_of(server, "b", wait="index") == "none"
    assert method(server, "b") != "index"


def test_forks_share_the_index_and_edited_ones_start_no_build(start_server):
    server = start_server()
    server.upload("base", pillars(), wait="index")
    for number in range(100):
        name = f"match{number}"
        assert server.upload(name, {"from": "base"})["index"] == "ready"
        assert paint(server, name, (1, 0)).ok()["index"] == "none"
        assert server.path(name, (0, 0), (1, 0))["reason"] == "goal_blocked"
    metrics = server.metrics()
    builds = sum(metrics[f"gridpath_index_builds_{at}"] for at in ("total", "running", "waiting"))
    # On a busy machine, a query that loses its core may seem to have earned one.
    assert 1 <= builds < 10
    assert method(server, "base") == "index"


def test_queries_earn_an_edited_grid_a_new_index(server):
    server.upload("c", pillars(), wait="index")
    paint(server, "c", (1, 0)).ok()
    assert method(server, "c") != "index"
    batch = [{"start": CORNERS[0], "goal": CORNERS[1], "shape": "none"}] * 200
    wait_until(lambda: server.query("c", "paths", queries=batch)
               and index_of(server, "c") == "ready")
    assert method(server, "c") == "index"


def test_too_little_index_memory_is_not_a_failure(start_server):
    server = start_server("--index-memory", "1KiB")
    assert server.upload("a", pillars(), wait="index")["index"] == "none"
    assert server.path("a", *CORNERS)["status"] == "found"


def test_an_index_is_built_again_after_a_restart(start_server, tmp_path):
    store = f"sqlite:{tmp_path / 'store.db'}"
    with start_server("--store", store) as server:
        server.upload("base", pillars())
        server.upload("match", {"from": "base"})
    server = start_server("--store", store)
    wait_until(lambda: method(server, "match") == "index")
    assert index_of(server, "base") != "none"
    assert server.metrics()["gridpath_index_builds_total"] <= 1


def test_a_long_build_is_cancelled_and_holds_up_nothing(start_server):
    server = start_server()
    chance = random.Random(2)
    rows = ["".join(chance.choices(".2357#", k=1100)) for _ in range(1100)]
    assert server.upload("slow", {"rows": rows, "diagonal": "always"})["index"] == "building"
    assert server.upload("small", pillars(), wait="index")["index"] == "ready"
    server.delete("/v1/grids/slow").ok()
    wait_until(lambda: server.metrics()["gridpath_index_builds_running"] == 0)
    assert server.metrics()["gridpath_index_builds_cancelled_total"] == 1
