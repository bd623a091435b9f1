"""Judges routes, flow fields and chokepoints on a world by the oracle."""

import math
from collections.abc import Sequence
from itertools import pairwise, product

from oracle import same_cost
from world_oracle import Json, Unit, World, cell_of
from world_shape import Cell, keypad


def check_links(unit: Unit, answer: Json, route: list[Cell]) -> None:
    """Each leg goes the cheapest way, which is on foot if that costs the same as a link."""
    taken = {link["at"]: link["id"] for link in answer.get("links", [])}
    assert list(taken) == sorted(set(taken) & set(range(len(route) - 1)))
    for at, (a, b) in enumerate(pairwise(route)):
        ways = unit.leg(a, b)
        cheapest = {way for way, cost in ways.items() if same_cost(cost, min(ways.values()))}
        assert taken.get(at) in cheapest and not (at in taken and None in cheapest), (at, ways)


def check_smooth(unit: Unit, answer: Json, route: list[Cell]) -> None:
    shape, lattice = unit.shape, unit.lattice
    taken = {link["at"]: link["id"] for link in answer.get("links", [])}
    lengths = []
    for at, (a, b) in enumerate(pairwise(route)):
        if at in taken:
            assert taken[at] in unit.leg(a, b), at
            continue
        ways = [way for way in lattice.directions if shape.move(a, way) == b and unit.step(a, way)]
        if a[2] == b[2] and unit.is_clear(a, shape.direct(a, b)):
            ways.append(shape.direct(a, b))
        assert ways, f"no clear segment from {a} to {b}"
        lengths.append([lattice.length(way) for way in ways])
    least, most = sum(min(each) for each in lengths), sum(max(each) for each in lengths)
    assert least - 1e-4 <= answer["length"] <= most + 1e-4


def check_route(unit: Unit, answer: Json, shape: str = "cells") -> list[Cell]:
    """The waypoints are a legal route, of the cost and by the links that the answer gives."""
    route = list(map(cell_of, answer["waypoints"]))
    assert answer["waypoints"] == list(map(unit.world.point, route))
    if shape == "smooth":
        check_smooth(unit, answer, route)
        return route
    assert same_cost(answer["cost"], unit.walk(route)[0]), unit.walk(route)
    check_links(unit, answer, route)
    if shape == "cells":
        assert all(b in dict(unit.steps_from(a)) for a, b in pairwise(route))
    return route


def ends_of(unit: Unit, query: Json) -> dict[Cell, float]:
    """Each position at which the query's route may end, with the least cost of doing so."""
    here, spent = cell_of(query["start"]), 0.0
    for stop in map(cell_of, query.get("via", [])):
        if stop not in unit.costs_from(here):
            return {}
        here, spent = stop, spent + unit.costs_from(here)[stop]
    goals = list(map(cell_of, query.get("goals") or [query["goal"]]))

    def is_end(cell: Cell) -> bool:
        if "range" not in query:
            return cell in goals
        near = any(unit.shape.in_range(cell, goal, query["range"]) for goal in goals)
        return near != query.get("flee", False)

    return {cell: spent + cost for cell, cost in unit.costs_from(here).items() if is_end(cell)}


def why_not(unit: Unit, query: Json) -> str:
    goals = map(cell_of, query.get("goals") or [query["goal"]])
    if not unit.price(cell_of(query["start"])):
        return "start_blocked"
    return "unreachable" if "range" in query or any(map(unit.price, goals)) else "goal_blocked"


def partial_ends(unit: Unit, query: Json) -> dict[Cell, float]:
    goals = list(map(cell_of, query.get("goals") or [query["goal"]]))
    costs = unit.costs_from(cell_of(query["start"]))
    gaps = {cell: min(unit.shape.distance(cell, goal) for goal in goals) for cell in costs}
    least = min(gaps.values(), default=None)
    return {cell: cost for cell, cost in costs.items() if gaps[cell] == least}


def check_path(unit: Unit, query: Json, answer: Json) -> None:
    ends, shape = ends_of(unit, query), query.get("shape", "cells")
    if ends and min(ends.values()) > query.get("max_cost", math.inf):
        assert (answer["status"], answer["reason"]) == ("no_path", "max_cost")
        return
    if ends:
        assert answer["status"] == "found", min(ends.values())
    else:
        ends = partial_ends(unit, query) if query.get("partial") else {}
        assert answer["status"] == ("partial" if ends else "no_path")
        # A search that its budget stops cannot tell that there was no route at all.
        assert answer["reason"] in {why_not(unit, query)} | query.keys() & {"max_cost"}
    if query.get("algorithm") != "dfs":
        assert same_cost(answer["cost"], min(ends.values(), default=None)), ends
    if not ends or shape == "none":
        assert not answer["waypoints"] and not answer.get("links")
        return
    route = check_route(unit, answer, shape)
    assert route[0] == cell_of(query["start"]) and route[-1] in ends
    if shape != "turns":
        assert set(map(cell_of, query.get("via", []))) <= set(route)
    if "goals" in query and answer["status"] == "found" and not query.get("flee"):
        goal = cell_of(query["goals"][answer["goal_index"]])
        assert unit.shape.in_range(route[-1], goal, query.get("range", 0))


def check_flow_step(unit: Unit, costs: dict[Cell, float], cell: Cell, digit: str,
                    links: dict[Cell, Json]) -> None:
    """A step that saves just what it costs, from every cell, leads to a goal the cheapest way."""
    if not costs.get(cell):
        assert digit == ("5" if cell in costs else "0"), cell
        return
    if digit == "L":
        link = links.pop(cell)
        there: Cell | None = cell_of(link["to"])
        price = unit.leg(cell, cell_of(link["to"]))[link["id"]]
    else:
        [direction] = (way for way in unit.lattice.directions if keypad(way) == digit)
        there, price = unit.shape.move(cell, direction), unit.step(cell, direction)
    assert price and there in costs and same_cost(costs[there] + price, costs[cell]), cell


def check_flow(unit: Unit, goals: Sequence[Cell], answer: Json) -> None:
    costs = unit.costs_to(goals)
    links = {cell_of(link["from"]): link for link in answer.get("links", [])}
    for sheet in answer.get("floors", [answer]):
        left, top, width, height, floor = (*sheet["rect"], 0)[:5]
        assert [len(row) for row in sheet["directions"]] == [width] * height
        for y, x in product(range(height), range(width)):
            cell = (left + x, top + y, floor)
            assert same_cost(sheet["distances"][y][x], costs.get(cell)), (cell, costs.get(cell))
            check_flow_step(unit, costs, cell, sheet["directions"][y][x], links)
    assert not links, "listed, but with no L"


def is_connected(world: World, pair: Json) -> bool:
    start = cell_of(pair["from"])
    return cell_of(pair["to"]) in Unit(world, pair, start).costs_from(start)


def chokepoints_of(world: World, pair: Json) -> set[Cell]:
    """By trying a wall on every cell."""
    return {cell for cell in world.shape.cells
            if not is_connected(world.edited({"edits": [{"at": cell, "to": "#"}]}), pair)}
