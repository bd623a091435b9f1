"""Watches that use the tactical fields, and the chase."""

from collections.abc import Iterator
from typing import Any

import pytest

from harness import Server, Stream

Json = dict[str, Any]

FIELD = {"rows": ["......."] * 3}


@pytest.fixture
def stream(server: Server) -> Iterator[Stream]:
    server.upload("field", FIELD)
    with server.stream() as opened:
        yield opened


def edit(server: Server, at: list[int], to: Any) -> None:
    server.patch("/v1/grids/field", {"edits": [{"at": at, "to": to}]}).ok()


def watch(stream: Stream, **fields: Any) -> Any:
    return stream.call("watch", "field", {"start": [0, 0]} | fields)["result"]


def move(stream: Stream, **fields: Any) -> Any:
    reply = stream.call("move", body={"watch": 1} | fields)
    return reply.get("result") or reply["error"]


def ends(answer: Json) -> tuple[list[int], list[int], float]:
    return answer["waypoints"][0], answer["waypoints"][-1], answer["cost"]


def test_a_wall_in_the_line_of_fire_gives_a_new_route(server: Server, stream: Stream) -> None:
    assert ends(watch(stream, target={"at": [6, 0], "within": 4, "sight": True})) == (
        [0, 0], [2, 0], 2)
    edit(server, [6, 2], "wall")
    edit(server, [4, 0], "wall")
    route = stream.event()["result"]
    _, end, cost = ends(route)
    assert cost > 2 and server.query("field", "line-of-sight", start=end, goal=[6, 0])["clear"]


def test_zones_and_clearance_are_priced_on_each_version(server: Server, stream: Stream) -> None:
    toll = [{"rect": [3, 0, 1, 3], "add": 5}]
    assert watch(stream, goal=[6, 0], zones=toll, clearance={"add": 0.25})["cost"] == 11
    edit(server, [5, 1], "wall")
    assert stream.event()["result"]["cost"] == 11.75
    assert move(stream, start=[3, 0])["cost"] == 3.75


def test_a_unit_that_is_built_over_leaves_the_wall(server: Server, stream: Stream) -> None:
    watch(stream, goal=[6, 0], leave_wall=True)
    edit(server, [0, 0], "wall")
    edit(server, [1, 0], 1.5)
    assert stream.event()["result"]["cost"] == 6.5
    assert ends(move(stream, start=[0, 1])) == ([0, 1], [6, 0], 7)
    assert ends(move(stream, start=[0, 0])) == ([0, 0], [6, 0], 6.5)


def test_a_chase_replaces_the_end_and_is_then_watched(server: Server, stream: Stream) -> None:
    assert ends(watch(stream, goals=[[6, 0]], range=2)) == ([0, 0], [4, 0], 4)
    chasing = move(stream, goal=[5, 0])
    assert ends(chasing) == ([0, 0], [3, 0], 3) and "goal_index" not in chasing
    assert ends(move(stream, start=[1, 0], target={"at": [6, 0]})) == ([1, 0], [5, 0], 4)
    assert ends(move(stream, target={"at": [6, 0], "within": 3})) == ([1, 0], [3, 0], 2)
    assert ends(move(stream, goal=[1, 2])) == ([1, 0], [1, 2], 2)
    edit(server, [1, 1], "wall")
    assert ends(stream.event()["result"]) == ([1, 0], [1, 2], 4)


@pytest.mark.parametrize("end", [{"goal": [6, 0]}, {"target": {"at": [6, 0], "within": 0}}])
def test_repeating_the_end_keeps_the_route(server: Server, stream: Stream, end: Json) -> None:
    edit(server, [3, 0], "wall")
    detour = watch(stream, **end)["waypoints"]
    edit(server, [3, 0], "open")
    assert move(stream, **end)["waypoints"] == detour
    assert move(stream, start=detour[1], **end)["waypoints"] == detour[1:]


def test_a_chase_drops_the_via_points_that_were_passed(stream: Stream) -> None:
    watch(stream, via=[[2, 0], [4, 0]], goal=[6, 0])
    assert ends(move(stream, start=[3, 0], goal=[0, 0])) == ([3, 0], [0, 0], 5)


@pytest.mark.parametrize("fields, code, named", [
    ({}, "bad_request", "/start"),
    ({"start": [1, 1], "goal": [7, 0]}, "out_of_bounds", "/goal"),
    ({"start": [7, 0], "goal": [1, 1]}, "out_of_bounds", "/start"),
    ({"target": {"within": 1}}, "bad_request", "/target"),
    ({"start": [1, 1], "target": {"at": [3, 0]}}, "bad_request", "/target"),
])
def test_a_failed_move_leaves_the_watch(
    server: Server, stream: Stream, fields: Json, code: str, named: str
) -> None:
    assert ends(watch(stream, goal=[0, 1], range=2, flee=True)) == ([0, 0], [3, 0], 3)
    error = move(stream, **fields)
    assert (error["code"], error["field"]) == (code, named)
    edit(server, [3, 0], 1.5)
    assert ends(stream.event()["result"]) == ([0, 0], [3, 0], 3.5)


def test_a_watch_keeps_its_addresses_on_floors_and_through_a_replacement(
    server: Server, stream: Stream
) -> None:
    server.upload("field", {"floors": [FIELD, FIELD], "top_left": [-3, -1]})
    watch(stream, start=[-3, -1, 1], goal=[0, 0, 1], no_stop=[[2, -1, 1], [2, 0, 1]],
          zones=[{"rect": [0, -1, 1, 3, 1], "add": 2}])
    expected = ([-3, -1, 1], [3, -1, 1], 8)
    assert ends(move(stream, target={"at": [3, -1, 1]})) == expected
    assert move(stream, goal=[0, 0, 2])["field"] == "/goal"
    server.upload("field", {"floors": [{"rows": ["." * 9] * 3}] * 2, "top_left": [-4, -1]})
    assert ends(stream.event()["result"]) == expected


@pytest.mark.parametrize("fields", [
    {"no_stop": [[1, 1]] * 50_000}, {"zones": [{"cells": [[1, 1]] * 50_000, "add": 1}]}],
    ids=["no_stop", "zones"])
def test_a_watch_counts_its_lists_as_memory(server: Server, stream: Stream, fields: Json) -> None:
    watch(stream, goal=[6, 0], **fields)
    assert server.metrics()['gridpath_memory_bytes{use="watches"}'] > 50_000 * 8
