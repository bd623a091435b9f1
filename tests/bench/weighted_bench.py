"""Weighted ground: how soon after an upload `auto` is fast, and on how large a map."""

import time
from random import Random

from rig import RULES, Bench, Figure, Row, at_most, faster
from rig.ground import Ground
from rig.server import Json, Server

WORK = "weighted ground"
SOON_SECONDS = 2
INDEX_MEMORY_MIB = 512  # The server's default.


def random_trips(ground: Ground, count: int, seed: int) -> list[Json]:
    chance = Random(seed)
    return [{"start": ground.open_cell(chance), "goal": ground.open_cell(chance)}
            for _ in range(count)]


def compare(bench: Bench, server: Server, subject: str, trips: list[Json]) -> None:
    ours = server.paths("map", trips)
    theirs = server.paths("map", trips, algorithm="astar")
    row = Row(WORK, subject, ours.checked(theirs.costs()).time(), "our astar", theirs.time(),
              faster(10))
    bench.report(row, ours)


def measure_soon(bench: Bench, name: str, ground: Ground, rule: str) -> None:
    trips = random_trips(ground, bench.pick(100, 200, 1000), 1)
    with bench.serve_on_one_thread() as server:
        began = time.monotonic()
        server.call("PUT", "map", ground.body(rule))
        time.sleep(max(0, began + SOON_SECONDS - time.monotonic()))
        compare(bench, server, f"{name}, {rule}, {SOON_SECONDS} s after the upload", trips)


def measure_large(bench: Bench, ground: Ground, rule: str) -> None:
    subject = f"rocks 2048², {rule}"
    probes = random_trips(ground, 1, 2)
    with bench.serve_on_one_thread() as server:
        bare = server.call("PUT", "map", ground.body(rule))["memory_bytes"]
        began = time.monotonic()
        while (waited := time.monotonic() - began) < bench.pick(20, 45, 150):
            if not server.paths("map", probes).algorithms()["astar"]:
                break
            time.sleep(0.5)
        compare(bench, server, subject, random_trips(ground, bench.pick(20, 60, 300), 1))
        grown = server.call("GET", "map")["memory_bytes"] - bare
    bench.report(Row(f"{WORK}, waited for more than A*", subject, Figure(waited, "s")))
    bench.report(Row(f"{WORK}, memory beyond the grid's", subject, Figure(grown / 2**20, "MiB"),
                     goal=at_most(INDEX_MEMORY_MIB)))


def run(bench: Bench) -> None:
    small = {"rocks 512²": Ground.rocky(512)}
    if map_ := bench.find_map("Aftershock"):
        small[map_.name] = Ground.of(map_)
    for rule in RULES:
        for name, ground in small.items() if bench.wants("512", rule) else []:
            measure_soon(bench, name, ground.with_blobs(), rule)
    for rule in RULES:
        if bench.wants("2048", rule):
            measure_large(bench, Ground.rocky(2048).with_blobs(), rule)
