"""Every answer warns of a terrain that `costs` names and the grid lacks."""

from typing import Any

import pytest

from harness import Server

ENDS = {"start": [0, 0], "goal": [2, 0]}
PAIR = {"from": [0, 0], "to": [2, 0]}
TYPO = {"costs": {"red-dor": "wall"}}
WARNING = 'costs names "red-dor", a terrain that the grid lacks; did you mean "red-door"?'


@pytest.fixture(autouse=True)
def keep(server: Server) -> None:
    server.upload("keep", {"cells": [[1, "red-door", 5]], "legend": {"red-door": 1}})


@pytest.mark.parametrize("op, fields", [
    ("path", ENDS),
    ("paths", {"queries": [ENDS]}),
    ("flow-field", {"goals": [[0, 0]]}),
    ("reachable", {"start": [0, 0], "max_cost": 1}),
    ("matrix", {"sources": [[0, 0]], "targets": [[2, 0]]}),
    ("line-of-sight", ENDS),
    ("field-of-view", {"viewers": [{"at": [0, 0], "radius": 1}]}),
    ("nearest", {"point": [0, 0]}),
    ("validate", {"waypoints": [[0, 0]]}),
    ("chokepoints", {"keep_connected": [PAIR]}),
    ("plan", {"units": [ENDS]}),
])
def test_a_query_warns_only_if_there_is_cause(
    server: Server, op: str, fields: dict[str, Any]
) -> None:
    assert server.query("keep", op, **fields, **TYPO)["warnings"] == [WARNING]
    with server.stream() as stream:
        assert stream.call(op, "keep", fields | TYPO)["result"]["warnings"] == [WARNING]
    known = {"red-door": 2, "5.0": 1, "open": 1, "wall": "wall"}
    assert "warnings" not in server.query("keep", op, **fields, costs=known)
    assert "warnings" not in server.query("keep", op, **fields)


def test_each_result_of_a_batch_warns_of_the_costs_that_it_used(server: Server) -> None:
    queries = [{}, {"costs": {"5": 1}}, {"costs": {"lava": 1}}]
    results = server.query("keep", "paths", queries=queries, **ENDS, **TYPO)["results"]
    assert [result.get("warnings") for result in results] == [
        [WARNING], None, ['costs names "lava", a terrain that the grid lacks']]


def test_pairs_warn_once_and_by_the_legend_after_the_edit(server: Server) -> None:
    pairs = {"keep_connected": [PAIR, PAIR | TYPO, PAIR | TYPO]}
    assert server.query("keep", "chokepoints", **pairs)["warnings"] == [WARNING]
    assert server.patch("/v1/grids/keep", pairs | {"edits": []}).ok()["warnings"] == [WARNING]
    adding = pairs | {"legend": {"red-dor": 1}, "dry_run": True}
    assert server.patch("/v1/grids/keep", adding).ok()["warnings"] == []


def test_a_watch_warns_until_the_grid_has_the_terrain(server: Server) -> None:
    with server.stream() as stream:
        assert stream.call("watch", "keep", ENDS | TYPO)["result"]["warnings"] == [WARNING]
        moved = stream.call("move", body={"watch": 1, "start": [1, 0]})
        assert moved["result"]["warnings"] == [WARNING]
        server.patch("/v1/grids/keep", {"legend": {"5": 2}}).ok()
        assert stream.event()["result"]["warnings"] == [WARNING]
        server.patch("/v1/grids/keep", {"legend": {"5": 3, "red-dor": 1}}).ok()
        assert "warnings" not in stream.event()["result"]


def test_warnings_are_few_and_short_whatever_the_names(server: Server) -> None:
    costs = {f'{number}"\n\\é' + "x" * 1000: 1 for number in range(1000)}
    warnings = server.query("keep", "path", **ENDS, costs=costs)["warnings"]
    assert len(warnings) == 10 and all(len(warning) < 150 for warning in warnings)
    assert warnings[0].startswith('costs names "0"\\x0a\\éxx')
