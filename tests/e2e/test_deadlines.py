"""--max-search and timeout_ms bound every kind of work, and long work holds up only its sender."""

from contextlib import ExitStack

import pytest

import dearest
from dearest import compact, guarded, rects, to_and_fro, upload_grid
from harness import Server, has_input, wait_until
from raw_http import Wire, head
from stored import paint
from workloads import TINY, WIDE_PATHS, long_batch, upload_both


@pytest.fixture(scope="module")
def hasty():
    with Server("--max-search", "1ms") as running:
        upload_both(running)
        for name in ("line", "open"):
            upload_grid(running, name)
        yield running


def test_a_picture_runs_out_of_time(hasty):
    hasty.get(dearest.picture(3000).split()[1]).problem(503, "timeout")
    hasty.get("/v1/grids/open/image.png").problem(503, "timeout")


@pytest.mark.parametrize("body", [lambda: guarded(98), lambda: rects(1, 512, count=5000)],
                         ids=["keep_connected", "rects"])
@pytest.mark.parametrize("dry_run", [False, True])
def test_an_edit_that_runs_out_of_time_changes_nothing(hasty, body, dry_run):
    hasty.patch("/v1/grids/open", body() | {"dry_run": dry_run}).problem(503, "timeout")
    assert hasty.get("/v1/grids/open").ok()["version"] == 1


def test_a_small_guarded_edit_is_made_however_short_the_time(hasty):
    paint(hasty, "tiny", (1, 1), keep_connected=[{"from": [0, 0], "to": [2, 2]}]).ok()


def test_deriving_a_grid_runs_out_of_time(hasty):
    assert hasty.path("open", [0, 0], [1, 0], size=3)["reason"] == "timeout"
    hasty.post("/v1/grids/open/nearest", {"point": [0, 0], "size": 3}).problem(503, "timeout")


def test_a_batch_has_one_deadline(start_server):
    server = start_server("--max-search", "2s")
    upload_both(server)
    results = server.post(WIDE_PATHS, long_batch(10_000)).ok()["results"]
    assert len(results) == 10_000
    assert (results[-1]["status"], results[-1]["reason"]) == ("gave_up", "timeout")


def test_a_move_off_an_endless_route_runs_out_of_time(start_server):
    server = start_server("--max-search", "3s")
    if server.is_sanitized:
        pytest.skip("under a sanitizer the watch itself would run out of time")
    server.upload("lanes", dearest.open_ground(16_384, 2), wait="index")
    stream = server.stream()
    endless = to_and_fro(700_000) | {"shape": "none"}
    assert stream.call("watch", "lanes", endless)["result"]["status"] == "found"
    assert stream.call("move", body={"watch": 1, "start": [0, 1]})["result"]["reason"] == "timeout"


def test_a_path_with_no_time_to_derive_its_grid_gives_up_but_not_for_ever(start_server):
    server = start_server("--max-search", "10m")
    upload_grid(server, "open")

    def hurried():
        return server.path("open", [0, 0], [1, 0], size=3, timeout_ms=1)

    assert hurried()["status"] == "gave_up"
    wait_until(lambda: hurried()["status"] == "found")


def test_long_guards_do_not_hold_up_an_edit_of_another_grid(start_server):
    server = start_server("--max-search", "1h")
    server.upload("tiny", TINY)
    upload_grid(server, "open")
    body = compact(guarded(2000))
    with ExitStack() as stack:
        hogs = [stack.enter_context(Wire(
            server, head("PATCH", f"/v1/grids/open{n}", f"Content-Length: {len(body)}") + body))
            for n in range(8)]
        wait_until(lambda: server.metrics()['gridpath_memory_bytes{use="caches"}'] > 0)
        for _ in range(20):
            paint(server, "tiny", (1, 1)).ok()
        assert not any(has_input(hog.socket) for hog in hogs)
        server.kill()


def test_partial_with_10_000_goals_ends_nearest_to_one(start_server):
    server = start_server("--max-search", "10m")
    walled = {"width": 1000, "height": 1000, "blocked": [[800, y] for y in range(1000)]}
    server.upload("walled", walled, index=False)
    goals = [[900 + n % 100, n // 10] for n in range(9999)] + [[850, 777]]
    answer = server.query("walled", "path", start=[0, 0], goals=goals, partial=True, shape="turns")
    assert (answer["status"], answer["waypoints"][-1]) == ("partial", [799, 777])
