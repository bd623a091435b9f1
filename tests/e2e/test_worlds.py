"""Seeded random worlds agree with the oracle through edits, copies, watches and restarts."""

from itertools import product

import pytest

pytest.register_assert_rewrite("world_checks", "world_examiner")

from oracle import same_cost  # noqa: E402
from world_checks import check_flow, check_path  # noqa: E402
from world_dice import Dice, seeds  # noqa: E402
from world_examiner import Examiner  # noqa: E402
from world_oracle import Unit, cell_of  # noqa: E402

SMALL, LARGE = range(1, 9), range(20, 41)


def examine(server, seed, sides, name="world", **options):
    dice = Dice(f"{seed} {sides}")
    return Examiner(server, name, dice, dice.upload(seed, sides), **options)


@pytest.mark.parametrize("seed", seeds(90))
def test_every_query_before_and_after_changes(server, seed):
    examiner = examine(server, seed, SMALL, **({"wait": "index"} if seed % 2 else {}))
    examiner.ask_everything()
    for change in (examiner.edit, lambda: examiner.fork("fork"), examiner.edit,
                   lambda: examiner.export_and_upload("copy")):
        change()
        examiner.ask_everything()


@pytest.mark.parametrize("seed", seeds(45))
def test_chokepoints_and_guarded_edits(server, seed):
    examiner = examine(server, seed, range(1, 7), wait="index")
    for _ in range(2):
        examiner.chokepoints()
        for _ in range(3):
            examiner.guarded_edit()
            examiner.plain_paths(1)


@pytest.mark.parametrize("seed", seeds(9))
def test_a_large_indexed_world_through_edits(server, seed):
    examiner = examine(server, seed, LARGE, wait="index")
    examiner.plain_paths(20)
    examiner.matrix()
    for _ in range(3):
        examiner.edit()
        examiner.plain_paths(20)
    examiner.paths()
    examiner.flow_field()


@pytest.mark.parametrize("seed", seeds(45))
def test_a_flow_field_follows_edits(server, seed):
    """The same question each time, so that the server may repair its last answer."""
    examiner = examine(server, seed, range(1, 13))
    query = examiner.dice.own_movement(examiner.world) | {"distances": True}
    query["goals"] = examiner.points(Unit(examiner.world, query), 2)
    for _ in range(5):
        with examiner.asking("flow-field", query) as answer:
            check_flow(Unit(examiner.world, query), list(map(cell_of, query["goals"])), answer)
        examiner.edit()


@pytest.mark.parametrize("batch", seeds(1))
def test_worlds_survive_a_crash(start_server, tmp_path, batch):
    store = ("--store", f"sqlite:{tmp_path / 'store.db'}")
    server = start_server(*store)
    examiners = [examine(server, seed, SMALL, f"world{seed}")
                 for seed in range(45 * batch, 45 * batch + 45)]
    for examiner in examiners:
        examiner.edit()
        if examiner.dice.odds(0.5):
            examiner.fork(f"{examiner.name}-fork")
        examiner.edit()
    server.kill()

    server = start_server(*store)
    for examiner in examiners:
        examiner.client = server
        examiner.ask_everything()
        examiner.edit()
        examiner.plain_paths(3)


def needs_event(unit, query, held):
    """Whether the route that a watch with `improve` holds is no longer a cheapest one."""
    cheapest = unit.costs_from(cell_of(query["start"])).get(cell_of(query["goal"]))
    walked = unit.walk(list(map(cell_of, held["waypoints"])))[0] if held["waypoints"] else None
    return not (same_cost(held["cost"], cheapest) and same_cost(held["cost"], walked))


@pytest.mark.parametrize("seed", seeds(45))
def test_a_watch_follows_edits_and_moves(server, seed):
    examiner = examine(server, seed, SMALL)
    dice, query = examiner.dice, examiner.dice.pair(examiner.world)
    query |= {"start": query.pop("from"), "goal": query.pop("to")}
    with server.stream() as stream:
        held = stream.call("watch", "world", query | {"improve": True})["result"]
        for _ in range(6):
            version = examiner.edit()["version"]
            unit = Unit(examiner.world, query)
            with examiner.explaining(query, held):
                if needs_event(unit, query, held):
                    held = stream.receive(lambda event: "event" in event
                                          and event["result"]["version"] == version)["result"]
                    check_path(unit, query, held)
                query["start"] = dice.choice([*held["waypoints"][:3], dice.point(examiner.world)])
                held = stream.call("move", body={"watch": 1, "start": query["start"]})["result"]
                check_path(unit, query, held)


def cube(layout, x, y):
    """The usual conversion from offset coordinates, which owes nothing to the oracle."""
    shift = -1 if "odd" in layout else 1
    if layout.endswith("r"):
        x -= (y + shift * (y & 1)) // 2
    else:
        y -= (x + shift * (x & 1)) // 2
    return x, y, -x - y


@pytest.mark.parametrize("top_left", [(0, 0), (-3, -5)])
@pytest.mark.parametrize("layout", ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"])
def test_hex_distances_on_open_ground_are_those_of_cube_coordinates(server, layout, top_left):
    server.upload("hexes", {"rows": ["." * 8] * 7}, layout=layout, top_left=top_left, wait="index")
    cells = [(top_left[0] + x, top_left[1] + y) for x, y in product(range(8), range(7))]
    trips = [{"start": a, "goal": b} for a, b in product(cells, cells)]
    expected = [max(abs(p - q) for p, q in zip(cube(layout, *a), cube(layout, *b)))
                for a, b in product(cells, cells)]
    matrix = server.query("hexes", "matrix", sources=cells, targets=cells)
    assert sum(matrix["costs"], []) == expected
    for algorithm in ("auto", "astar"):
        answer = server.query("hexes", "paths", queries=trips, algorithm=algorithm, shape="none")
        assert [result["cost"] for result in answer["results"]] == expected
