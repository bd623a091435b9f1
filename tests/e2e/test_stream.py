"""The WebSocket stream and its watches. These also run under ThreadSanitizer."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from oracle import Field

# The short way is the top row, and the long way the bottom one.
RING = [".....",
        ".###.",
        "....."]
ACROSS = {"start": [0, 0], "goal": [4, 0]}


@pytest.fixture
def stream(server):
    server.delete("/v1/grids/ring")
    server.upload("ring", {"rows": RING})
    with server.stream() as opened:
        yield opened


def edit(server, x, y, to):
    return server.patch("/v1/grids/ring", {"edits": [{"at": [x, y], "to": to}]}).ok()["version"]


def watch(stream, **fields):
    reply = stream.call("watch", "ring", ACROSS | fields)
    return reply["id"], reply["result"]


def assert_no_event(stream, watch_id, start=(0, 0)):
    """A move is answered after every check that earlier edits have caused."""
    assert "result" in stream.call("move", body={"watch": watch_id, "start": start})
    with pytest.raises(TimeoutError):
        stream.event(timeout=0.02)


@pytest.mark.parametrize("op, body", [
    ("path", ACROSS),
    ("flow-field", {"goals": [[0, 0]]}),
    ("reachable", {"start": [0, 0], "max_cost": 2}),
    ("matrix", {"sources": [[0, 0]], "targets": [[4, 2]]}),
    ("line-of-sight", ACROSS),
    ("nearest", {"point": [1, 1]}),
    ("validate", {"waypoints": [[0, 0], [4, 0]]}),
    ("chokepoints", {"keep_connected": [{"from": [0, 0], "to": [4, 0]}]}),
])
def test_an_operation_answers_as_its_route_does(server, stream, op, body):
    varying = {"stats": None, "cached": None}
    assert stream.call(op, "ring", body)["result"] | varying == (
        server.query("ring", op, **body) | varying)


def test_grids_can_be_read_on_the_stream(stream):
    assert stream.call("summary", "ring")["result"]["open_cells"] == 12
    assert stream.call("export", "ring")["result"]["rows"] == RING
    assert len(stream.call("grids", body={"prefix": "ring"})["result"]["grids"]) == 1


@pytest.mark.parametrize("message, echoed, code", [
    ("{", None, "bad_json"),
    ('{"id":' + "[" * 200_000, None, "bad_json"),
    ("[]", None, "bad_request"),
    ({"id": [1], "op": "path"}, None, "bad_request"),
    ({"id": "é\"", "op": "pth"}, "é\"", "bad_request"),
    ({"id": 2**64 - 1, "op": "path", "body": ACROSS}, 2**64 - 1, "bad_request"),
    ({"id": -1.5, "op": "path", "grid": "none", "body": ACROSS}, -1.5, "grid_not_found"),
    ({"id": 1, "op": "path", "grid": "ring"}, 1, "bad_request"),
    ({"op": "watch", "grid": "ring", "body": ACROSS}, None, "bad_request"),
    ({"id": 1, "op": "move", "body": {"watch": 9, "start": [0, 0]}}, 1, "not_found"),
], ids=lambda value: str(value)[:24])
def test_a_bad_message_gets_an_error_and_the_stream_goes_on(stream, message, echoed, code):
    stream.send(message)
    reply = stream.receive()
    assert (reply["id"], reply["error"]["code"]) == (echoed, code)
    assert stream.call("path", "ring", ACROSS)["result"]["cost"] == 4


def test_a_query_sees_the_edits_sent_before_it(stream):
    rounds = 200
    for turn in range(rounds):
        # Some edits are too large to be decoded on the thread that reads them.
        edits = [{"at": [2, 0], "to": "open" if turn % 2 else "wall"}] * (1 if turn % 7 else 300)
        stream.send({"id": f"edit {turn}", "op": "edit", "grid": "ring", "body": {"edits": edits}})
        stream.send({"id": turn, "op": "path", "grid": "ring", "body": ACROSS})
    results = {reply["id"]: reply["result"] for reply in (
        stream.receive() for _ in range(2 * rounds))}
    for turn in range(rounds):
        assert results[f"edit {turn}"]["version"] == results[turn]["version"] == turn + 2
        assert results[turn]["cost"] == (4 if turn % 2 else 8)


def test_a_watch_hears_of_what_matters_to_its_route(server, stream):
    watch_id, first = watch(stream)
    assert first["cost"] == 4
    edit(server, 2, 2, 2)
    assert_no_event(stream, watch_id)

    for x, y, to, cost in [(2, 0, 3, 6), (2, 0, "wall", 9), (2, 2, "wall", None), (2, 2, 1, 8)]:
        version = edit(server, x, y, to)
        event = stream.event()
        assert (event["event"], event["watch"]) == ("route", watch_id)
        assert (event["result"]["cost"], event["result"]["version"]) == (cost, version)

    edit(server, 2, 0, "open")
    assert_no_event(stream, watch_id)


@pytest.mark.parametrize("shape", ["cells", "turns", "smooth", "none"])
def test_improve_hears_of_a_cheaper_route_too(server, stream, shape):
    watch(stream, improve=True, shape=shape)
    for to, cost in [("wall", 8), ("open", 4)]:
        edit(server, 2, 0, to)
        assert stream.event()["result"]["cost"] == cost


def test_a_partial_route_is_completed(server, stream):
    edit(server, 4, 0, "wall")
    assert watch(stream, partial=True)[1]["status"] == "partial"
    edit(server, 4, 0, "open")
    assert stream.event()["result"]["status"] == "found"


def test_a_partial_route_changes_only_for_one_that_ends_nearer(server, stream):
    server.upload("ring", {"rows": [".#.##", ".###.", "....."]})
    no_nearer, first = watch(stream, goal=[2, 1], partial=True)
    nearer, second = watch(stream, goal=[3, 0], partial=True)
    assert (first["waypoints"][-1], second["waypoints"][-1]) == ([2, 2], [4, 1])
    edit(server, 1, 0, "open")
    event = stream.event()
    assert (event["watch"], event["result"]["waypoints"][-1]) == (nearer, [2, 0])
    assert_no_event(stream, no_nearer)


def test_a_smooth_route_hears_of_mud_under_its_segments(server, stream):
    server.upload("ring", {"rows": ["....."] * 5})
    assert [2, 2] not in server.path("ring", [0, 0], [4, 4], deterministic=True)["waypoints"]
    first = watch(stream, goal=[4, 4], shape="smooth", deterministic=True)[1]
    assert first["waypoints"] == [[0, 0], [4, 4]]
    edit(server, 2, 2, 9)
    around = stream.event()["result"]
    assert around["cost"] == 8
    assert len(around["waypoints"]) > 2


@pytest.mark.parametrize("goal", [[0, 4], [4, 0], [0, 8], [8, 0]])
def test_a_smooth_route_keeps_a_via_point_until_the_unit_has_passed_it(server, stream, goal):
    server.upload("ring", {"rows": ["........."] * 9})

    def after_moving_to(start):
        watch_id, _ = watch(stream, via=[[8, 8]], goal=goal, shape="smooth")
        return stream.call("move", body={"watch": watch_id, "start": start})["result"]["waypoints"]

    for step in range(1, 8):
        assert after_moving_to([step, step]) == [[step, step], [8, 8], goal]
    halfway_back = [(8 + goal[0]) // 2, (8 + goal[1]) // 2]
    assert after_moving_to(halfway_back) == [halfway_back, goal]


def test_a_unit_that_has_moved_ignores_what_is_behind_it(server, stream):
    watch_id, _ = watch(stream, via=[[1, 0]])
    moved = stream.call("move", body={"watch": watch_id, "start": [2, 0]})["result"]
    assert (moved["waypoints"], moved["cost"]) == ([[2, 0], [3, 0], [4, 0]], 2)
    edit(server, 1, 0, 9)
    assert_no_event(stream, watch_id, [2, 0])

    refused = stream.call("move", body={"watch": watch_id, "start": [9, 9]})
    assert refused["error"]["code"] == "out_of_bounds"
    assert stream.call("move", body={"watch": watch_id, "start": [1, 2]})["result"]["cost"] == 5
    edit(server, 3, 2, "wall")
    assert stream.event()["result"]["waypoints"][:2] == [[1, 2], [0, 2]]


def test_nothing_need_wait_for_the_watch_to_be_answered(stream):
    stream.send({"id": "w", "op": "watch", "grid": "ring", "body": ACROSS})
    stream.send({"op": "edit", "grid": "ring", "body": {"edits": [{"at": [2, 0], "to": "#"}]}})
    stream.send({"id": "m", "op": "move", "body": {"watch": "w", "start": [1, 0]}})
    assert stream.receive(lambda reply: reply.get("id") == "m")["result"]["cost"] == 9
    assert stream.event()["result"]["version"] == 2


def test_unwatch(server, stream):
    ended, _ = watch(stream)
    kept, _ = watch(stream)
    assert "result" in stream.call("unwatch", body={"watch": ended})
    edit(server, 2, 0, "wall")
    assert stream.event()["watch"] == kept
    assert_no_event(stream, kept)


def test_a_watch_ends_with_its_grid(server, stream):
    too_far, _ = watch(stream)
    near, _ = watch(stream, goal=[1, 0])
    server.upload("ring", "..")
    assert stream.event() == {"event": "watch_ended", "watch": too_far, "reason": "out_of_bounds"}
    server.delete("/v1/grids/ring").ok()
    assert stream.event() == {"event": "watch_ended", "watch": near, "reason": "deleted"}


def test_watches_are_bounded_and_a_failed_one_takes_no_place(start_server):
    server = start_server("--max-watches", 2)
    server.upload("ring", {"rows": RING})
    stream = server.stream()
    assert stream.call("watch", "none", ACROSS)["error"]["code"] == "grid_not_found"
    first, _ = watch(stream)
    watch(stream)
    assert stream.call("watch", "ring", ACROSS)["error"]["code"] == "too_large"
    stream.call("unwatch", body={"watch": first})
    assert watch(stream)[1]["status"] == "found"


def test_with_writers_at_work_every_answer_is_right_for_its_version(server):
    side, ends = 24, {"start": [0, 0], "goal": [23, 23]}
    server.upload("busy", {"width": side, "height": side, "blocked": [], "diagonal": "no_corners"})
    watcher = server.stream()
    answers = [watcher.call("watch", "busy", ends | {"improve": True})["result"]]
    edits = {}

    def write(seed):
        chance, client = random.Random(seed), server.client()
        for _ in range(40):
            one = {"at": chance.choices(range(side), k=2), "to": chance.choice("#4")}
            edits[client.patch("/v1/grids/busy", {"edits": [one]}).ok()["version"]] = one

    def read(count):
        client = server.client()
        for _ in range(30):
            answers.extend(client.query("busy", "paths", **ends, queries=[{}] * count)["results"])

    with ThreadPoolExecutor(4) as threads:
        for job in [threads.submit(write, 1), threads.submit(write, 2),
                    threads.submit(read, 1), threads.submit(read, 130)]:
            job.result()
    last = watcher.call("move", body={"watch": 1, "start": [0, 0]})["result"]
    assert sorted(edits) == list(range(2, 82)) and last["version"] == 81

    distinct = {(a["version"], str(a["waypoints"])): a for a in [*answers, last]}
    rows = [["."] * side for _ in range(side)]
    for version in range(1, 82):
        if version > 1:
            x, y = edits[version]["at"]
            rows[y][x] = edits[version]["to"]
        for answer in (a for a in distinct.values() if a["version"] == version):
            Field.of(rows, "no_corners").check_cheapest(answer, **ends)
