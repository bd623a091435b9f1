"""Worlds in each store: through compaction, a restart and kill -9, and on another replica."""

import random

import pytest
from harness import wait_until

SIDE = 8
FIGURES = ("version", "height", "layout", "wrap", "diagonal_cost", "top_left", "floors",
           "link_count", "barrier_count")
ROWS = ["." * SIDE] * SIDE
WORLDS = {
    "hexes": {"rows": ROWS, "layout": "hex-odd-r", "wrap": "xy", "top_left": [-2, -1]},
    "tower": {"floors": [{"rows": ROWS}] * 3, "diagonal": "no_corners", "diagonal_cost": 1.25},
    "house": {"rows": ROWS, "barriers": [{"between": [[0, 0], [1, 0]], "one_way": True}]},
}


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:{tmp_path / 'store.db'}"
    return request.getfixturevalue("database").new_database()


def random_cell(chance, world):
    """One that has a neighbour on its right."""
    left, top = world.get("top_left", (0, 0))
    floor = [chance.randrange(len(world["floors"]))] if "floors" in world else []
    return [left + chance.randrange(SIDE - 1), top + chance.randrange(SIDE), *floor]


def random_patch(chance, world, links):
    """`links` is the set of the grid's ids, and is kept up to date."""
    cell, other = random_cell(chance, world), random_cell(chance, world)
    edge = {"between": [cell, [cell[0] + 1, *cell[1:]]], "one_way": chance.random() < 0.3}
    link = f"link{chance.randrange(12)}"
    kind = chance.choice(["cell", "link", "link", "barriers", "remove_barriers"])
    if kind.endswith("barriers"):
        return {kind: [edge]}
    if kind == "cell" or cell == other:
        return {"edits": [{"at": cell, "to": chance.choice(["open", "open", "3", "wall"])}]}
    if link in links and chance.random() < 0.5:
        links.remove(link)
        return {"remove_links": [link]}
    links.add(link)
    terrain = {"terrain": "door"} if chance.random() < 0.5 else {}
    return {"links": [{"id": link, "from": cell, "to": other, "cost": chance.randint(1, 9) / 4,
                       "one_way": edge["one_way"], **terrain}]}


class Builder:
    """Uploads the worlds, and then edits them."""

    def __init__(self, server):
        self.chance = random.Random(0)
        self.links = {name: set() for name in WORLDS}
        for name, world in WORLDS.items():
            server.upload(name, world)

    def edit(self, server, times):
        for name, world in WORLDS.items():
            for _ in range(times):
                patch = random_patch(self.chance, world, self.links[name])
                server.patch(f"/v1/grids/{name}", patch).ok()


def figures_in(server):
    return {grid["name"]: {field: grid.get(field) for field in FIGURES}
            for grid in server.get("/v1/grids").ok()["grids"]}


def all_in(server):
    """The listing, which is read before any grid is, and each grid's export and some costs."""
    seen = figures_in(server)
    for name, figures in seen.items():
        chance = random.Random(1)
        cells = [random_cell(chance, WORLDS[name.split("-")[0]]) for _ in range(8)]
        figures["costs"] = [server.path(name, start, goal, min_version=figures["version"])
                            .get("cost") for start, goal in zip(cells, cells[1:])]
        figures["export"] = server.get(f"/v1/grids/{name}/export", format="json").ok()
    return seen


def add_forks(server):
    server.upload("hexes-copy", {"from": "hexes"})
    server.upload("tower-lift", {"from": "tower", "diagonal": "always", "diagonal_cost": 2,
                                 "links": [{"id": "lift", "from": [0, 0, 0], "to": [0, 0, 2]}]})


def compact(builder, server):
    builder.edit(server, 270)
    wait_until(lambda: server.metrics()["gridpath_store_compactions_total"] >= len(WORLDS))


def test_worlds_outlast_compaction_a_restart_and_a_crash(start_server, store):
    server = start_server("--store", store)
    builder = Builder(server)
    compact(builder, server)
    add_forks(server)
    before = all_in(server)
    assert all(grid["link_count"] and grid["barrier_count"] for grid in before.values())
    server.stop()

    server = start_server("--store", store)
    assert all_in(server) == before
    builder.edit(server, 20)
    before = all_in(server)
    server.kill()
    assert all_in(start_server("--store", store)) == before


def test_worlds_reach_another_replica(start_server, database):
    url = database.new_database()
    one, two = start_server("--store", url), start_server("--store", url)
    builder = Builder(one)
    assert all_in(two) == all_in(one)
    for writer in (one, two, one):
        builder.edit(writer, 10)
        assert all_in(two) == all_in(one)
    compact(builder, one)
    add_forks(two)
    assert all_in(one) == all_in(two)


def test_the_memory_store_keeps_what_a_durable_one_does(start_server, store):
    seen = []
    for server in (start_server(), start_server("--store", store)):
        compact(Builder(server), server)
        add_forks(server)
        seen.append(all_in(server))
    assert seen[0] == seen[1]
