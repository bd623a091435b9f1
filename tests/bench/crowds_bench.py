"""Plans for crowds, through the server: beside LaCAM's own programs, tick by tick, and at scale."""

from pathlib import Path
from random import Random
from statistics import fmean, geometric_mean, median
from typing import Sequence

from rig import Bench, Figure, Map, Row, at_most, faster, reaches, summarise, within
from rig.crowds import Instance, Json, Planned, checked, open_cells, run_peer
from rig.lifelong import Game
from rig.maps import spread
from rig.processes import peak_bytes, resident_bytes
from rig.server import Server

UNITS = {"random-32-32-20": 400, "random-64-64-20": 1000, "room-64-64-8": 300,
         "maze-128-128-10": 1000, "ost003d": 1000, "den520d": 1000,
         "warehouse-20-40-10-2-2": 1000, "Paris_1_256": 1000}
FIRST_TIME = "the first plan: time"
FIRST_STEPS = "the first plan: steps over the lower bound"
IMPROVED = "improved for a fifth of lacam3's time: steps over the lower bound"
TICKS = "a tick at a time: 1,000 units on den520d"
GROUP = "a group order of 300 units on TheFrozenSea"
GROUP_SIZE = 300


def upload(server: Server, grid: str, map_file: Path, rule: str = "never") -> None:
    """With no index: a plan uses none, and its build would share the processor."""
    server.send("PUT", f"{grid}?diagonal={rule}&index=false", map_file.read_bytes())


def middle(runs: Sequence[Planned]) -> Planned:
    return Planned(median(run.milliseconds for run in runs),
                   fmean(run.sum_of_steps for run in runs), runs[0].lower_bound)


def steps_row(work: str, label: str, ours: Planned, peer: str, theirs: Planned | None) -> Row:
    if theirs and theirs.lower_bound != ours.lower_bound:
        raise RuntimeError(f"the lower bound on {label} is {theirs.lower_bound}, not ours")
    return Row(work, label, Figure(ours.sum_of_steps / ours.lower_bound, ""), peer,
               Figure(theirs.sum_of_steps / theirs.lower_bound, "") if theirs else None, within(0))


def measure_instance(bench: Bench, server: Server, instance: Instance) -> None:
    units, cells = instance.units(), set(open_cells(instance.map_file))
    upload(server, "map", instance.map_file)

    def plan(**fields: float) -> Planned:
        return checked(server.call("POST", "map/plan", {"units": units, **fields}), units, cells)

    lacam0, lacam3 = bench.programs.get("lacam0"), bench.programs.get("lacam3")
    our_runs, their_runs = [], []
    for seed in range(bench.pick(1, 3, 9)):
        our_runs.append(plan(seed=seed))
        their_runs += [run_peer("lacam0", lacam0, instance, seed)] if lacam0 else []
    ours, theirs = middle(our_runs), middle(their_runs) if lacam0 else None
    bench.report(Row(FIRST_TIME, instance.label, Figure(ours.milliseconds, "ms"), "lacam0",
                     Figure(theirs.milliseconds, "ms") if theirs else None, faster(0)))
    bench.report(steps_row(FIRST_STEPS, instance.label, ours, "lacam0", theirs))
    if lacam3:
        theirs = run_peer("lacam3", lacam3, instance, 0)
        allowed = theirs.milliseconds / 5
        bench.report(steps_row(IMPROVED, f"{instance.label}, {allowed:,.0f} ms",
                               plan(improve_ms=allowed), "lacam3's first plan", theirs))


def measure_plans(bench: Bench, folder: Path) -> None:
    with bench.serve("--max-search", "60s") as server:
        for name, count in UNITS.items():
            measure_instance(bench, server, Instance(folder / f"{name}.map", count))
    bench.report_mean(FIRST_TIME, faster(5))
    bench.report_mean(FIRST_STEPS, within(1))
    bench.report_mean(IMPROVED, within(1))


def measure_ticks(bench: Bench, folder: Path) -> None:
    instance = Instance(folder / "den520d.map", 1000)
    game = Game(instance.map_file, [unit["start"] for unit in instance.units()],
                bench.pick(600, 1200, 4000))
    with bench.serve() as server:
        upload(server, "map", instance.map_file)
        played = game.play_on_stream(server.port, "map")
    times = summarise(played.seconds)
    bench.report(Row(TICKS, "the mean tick", Figure(times.value / 1000, "ms")))
    bench.report(Row(TICKS, "99% of ticks", Figure((times.p99 or 0) / 1000, "ms"),
                     goal=at_most(25)))
    bench.report(Row(TICKS, "stuck for good", Figure(played.stuck, "units"), goal=at_most(0)))
    plain = game.goals_reached_by(bench.program("plain_pibt_tool"))
    bench.report(Row(TICKS, "goals reached a tick", Figure(played.goals_reached / game.ticks, ""),
                     "plain PIBT", Figure(plain / game.ticks, ""), reaches(0)))


def measure_groups(bench: Bench, map_: Map, rule: str, is_scattered: bool) -> None:
    cells = set(open_cells(map_.file))
    plans, floods = [], []
    with bench.serve() as server:
        upload(server, "map", map_.file, rule)
        for trip in spread(map_.scenarios, bench.pick(2, 6, 20)):
            around: Json = {"sample": GROUP_SIZE, "seed": 1} if is_scattered else {"max_cost": 100}
            near = server.call("POST", "map/reachable", {"start": trip.start, **around})["cells"]
            units = [{"start": (x, y)} for x, y, _ in near[:GROUP_SIZE]]
            answer = server.call("POST", "map/plan", {"units": units, "goal": trip.goal})
            plans.append(checked(answer, units, cells, rule != "never").milliseconds)
            field = server.call("POST", "map/flow-field", {"goals": [trip.goal]})
            floods.append(field["stats"]["search_us"] / 1000)
    subject = f"{rule}, {'scattered over the map' if is_scattered else 'standing together'}"
    bench.report(Row(GROUP, subject, Figure(geometric_mean(plans), "ms"), "one whole flow field",
                     Figure(geometric_mean(floods), "ms"), within(0)))


def measure_scale(bench: Bench, map_file: Path, count: int) -> None:
    with bench.serve("--max-search", "60s") as server:
        upload(server, "map", map_file)
        cells = open_cells(map_file)
        joined = server.call("POST", "map/reachable", {
            "start": Instance(map_file, 1).units()[0]["start"], "sample": len(cells), "seed": 1})
        places, chance = sorted((x, y) for x, y, _ in joined["cells"]), Random(count)
        units = [{"start": start, "goal": goal} for start, goal in
                 zip(chance.sample(places, count), chance.sample(places, count))]
        before = resident_bytes(server.pid)
        plan = checked(server.call("POST", "map/plan", {"units": units}), units, set(cells))
        grown = peak_bytes(server.pid) - before
    work = f"a whole plan on {map_file.stem}"
    bench.report(Row(work, f"{count:,} units: time", Figure(plan.milliseconds, "ms")))
    bench.report(Row(work, f"{count:,} units: memory", Figure(grown / 2**20, "MiB")))


def run(bench: Bench) -> None:
    if bench.maps_folder is None or not (folder := bench.maps_folder / "crowds").is_dir():
        bench.peers.notes.append("The maps' folder has no crowds/, so those rows are missing.")
        return
    if bench.wants("plans"):
        measure_plans(bench, folder)
    if bench.wants("ticks"):
        measure_ticks(bench, folder)
    if bench.wants("groups") and (map_ := bench.find_map("TheFrozenSea")):
        for rule in ("never", "no_corners"):
            for is_scattered in (False, True):
                measure_groups(bench, map_, rule, is_scattered)
        bench.report_mean(GROUP, within(3))
    if bench.wants("scale"):
        for count in (100, 1000, 10_000):
            measure_scale(bench, folder / "Paris_1_256.map", count)
