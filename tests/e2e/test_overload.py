"""The limits, and what happens at them. tests/stress measures the same under real load."""

import gzip
import json
import resource
from contextlib import ExitStack

import pytest

from harness import Server, has_input, wait_until
from raw_http import Wire, chunk, head, post
from workloads import (ACROSS, TINY, TINY_PATH, WIDE_PATHS, assert_serves, long_batch, upload_both,
                       wait_for_metric)

HEAVY_DEPTH = 'gridpath_queue_depth{lane="heavy"}'


def padded(size, body=ACROSS):
    return json.dumps(body).encode().ljust(size)


def open_grid(width, height):
    return {"width": width, "height": height, "blocked": []}


@pytest.fixture(scope="module")
def strict():
    with Server("--max-body", "2KiB", "--max-upload", "4KiB", "--max-side", 300, "--max-cells", 900,
                "--max-batch", 3, "--max-json-depth", 4, "--max-answer", "1500") as running:
        running.upload("tiny", TINY)
        running.upload("lane", open_grid(300, 1))
        yield running


@pytest.mark.parametrize("target, at_limit, past_limit", [
    (TINY_PATH, padded(2048), padded(2049)),
    ("/v1/grids/a", padded(4096, TINY), padded(4097, TINY)),
    ("/v1/grids/a", open_grid(300, 1), open_grid(301, 1)),
    ("/v1/grids/a", open_grid(30, 30), open_grid(53, 17)),
    ("/v1/grids/tiny/paths", {"queries": [ACROSS] * 3}, {"queries": [ACROSS] * 4}),
    ("/v1/grids/lane/path", {**ACROSS, "goal": [99, 0]}, {**ACROSS, "goal": [299, 0]}),
], ids=["body", "upload", "side", "cells", "batch", "answer"])
def test_each_flag_sets_its_limit(strict, target, at_limit, past_limit):
    strict.post(target, at_limit).ok()
    strict.post(target, past_limit).problem(413, "too_large")


def test_json_depth_has_a_flag(strict):
    strict.post(TINY_PATH, {**ACROSS, "via": [[[[0]]]]}).problem(400, "bad_json")


@pytest.mark.parametrize("target, body", [(TINY_PATH, padded(2049)),
                                          ("/v1/grids/a", padded(4097, TINY))], ids=["body", "map"])
def test_a_limit_holds_after_decompression_and_across_chunks(strict, target, body):
    zipped = strict.post(target, gzip.compress(body), headers={"Content-Encoding": "gzip"})
    zipped.problem(413, "too_large")
    chunks = chunk(body[:2000]) + chunk(body[2000:]) + chunk(b"")
    with Wire(strict, head("POST", target, "Transfer-Encoding: chunked") + chunks) as wire:
        wire.answer().problem(413, "too_large")


def test_a_search_gives_up_at_the_servers_limit(start_server):
    server = start_server("--max-search", "1ms")
    upload_both(server)
    answer = server.path("wide", [0, 0], [999, 999], algorithm="dijkstra", timeout_ms=60_000)
    assert (answer["status"], answer["reason"]) == ("gave_up", "timeout")


def test_a_full_queue_refuses_long_work_and_still_serves_short(start_server):
    server = start_server("--threads", 1, "--max-queue", 2, "--max-search", "1h")
    upload_both(server)
    endless = post(WIDE_PATHS, long_batch(10_000))
    with ExitStack() as hogs:
        early = []
        for depth in (1, 2):
            early.append(hogs.enter_context(Wire(server, endless)))
            wait_for_metric(server, HEAVY_DEPTH, depth)
        # A job in the worker's hands is not waiting, so one of these may still find a place.
        late = [hogs.enter_context(Wire(server, endless)) for _ in range(2)]
        refused = wait_until(lambda: [w for w in late if has_input(w.socket)])[0].answer()
        refused.problem(503, "overloaded")
        assert int(refused.headers["Retry-After"]) > 0
        assert_serves(server)
        assert not any(has_input(wire.socket) for wire in early)
    wait_for_metric(server, HEAVY_DEPTH, 0)
    server.post(WIDE_PATHS, long_batch(1)).ok()


def test_an_endless_batch_does_not_starve_anothers_long_search(start_server):
    server = start_server("--threads", 1, "--max-search", "1h")
    upload_both(server)
    with Wire(server, post(WIDE_PATHS, long_batch(10_000))) as hog:
        wait_for_metric(server, HEAVY_DEPTH, 1)
        assert server.path("wide", [0, 0], [999, 999], algorithm="dijkstra")["cost"] == 1998
        assert not has_input(hog.socket)


def test_at_the_connection_cap_idle_ones_make_way(start_server):
    server = start_server("--max-connections", 4, "--io-threads", 1)
    with ExitStack() as idlers:
        wires = [idlers.enter_context(Wire(server, b"GET /heal")) for _ in range(4)]
        wait_until(lambda: server.get("/healthz").status == 200, "room")
        assert sum(has_input(wire.socket) for wire in wires) == 1


def test_at_the_connection_cap_busy_ones_stay_and_newcomers_get_503(start_server):
    server = start_server("--max-connections", 2)
    streams = [server.stream(), server.stream()]
    with Wire(server) as wire:
        assert "--max-connections" in wire.answer().problem(503, "overloaded")["detail"]
    assert all(s.call("path", "a", ACROSS)["error"]["code"] == "grid_not_found" for s in streams)


def test_the_server_recovers_when_descriptors_run_out(start_server):
    server = start_server("--io-threads", 1)  # Each takes descriptors of its own.
    server.upload("tiny", TINY)
    if server.is_sanitized:
        pytest.skip("sanitizers need descriptors of their own")
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (40, 40))
    with ExitStack() as idlers:
        for _ in range(100):
            idlers.enter_context(Wire(server))
        assert_serves(server.client())
    assert server.log.count("cannot accept") == 1


def test_past_the_memory_limit_uploads_get_507_and_no_grid_is_lost(start_server):
    server = start_server("--memory-limit", "24MiB")
    server.upload("tiny", TINY)
    rows = ("." * 1000 + "\n") * 1000
    kept = 0
    while (answer := server.put(f"/v1/grids/g{kept}", rows)).status == 201 and kept < 100:
        kept += 1
    assert "--memory-limit" in answer.problem(507, "out_of_space")["detail"]
    assert kept > 1
    for number in range(kept):
        assert server.path(f"g{number}", [0, 0], [5, 5])["cost"] == 10
    for number in range(kept):
        server.delete(f"/v1/grids/g{number}").ok()
    server.upload("again", rows)


def test_bodies_in_flight_count_against_memory_but_promises_do_not(start_server):
    server = start_server("--memory-limit", "8MiB")
    upload = post("/v1/grids/a", padded(7 << 20, TINY))
    with Wire(server, upload[:200]):
        server.upload("b", padded(2 << 20, TINY))
    with Wire(server, upload[:-1]):
        wait_for_metric(server, 'gridpath_memory_bytes{use="bodies"}', 7 << 20)
        server.put("/v1/grids/b", padded(2 << 20, TINY)).problem(507, "out_of_space")
    wait_for_metric(server, 'gridpath_memory_bytes{use="bodies"}', 0)


def test_idle_workers_give_back_their_scratch_when_memory_is_short(start_server):
    server = start_server("--memory-limit", "24MiB")
    server.upload("field", open_grid(700, 700), index=False)
    assert server.path("field", [0, 0], [699, 699], algorithm="dijkstra")["cost"] == 1398
    scratch = 'gridpath_memory_bytes{use="scratch"}'
    wait_until(lambda: server.metrics()[scratch] < 3 << 20, "scratch to be freed")
