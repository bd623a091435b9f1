"""What a user sees: `search_us` through a new server, each query asked once, beside the peers'
first pass and our own direct searches."""

from dataclasses import replace
from typing import Sequence

from rig import OLDER, Bench, Figure, Goal, Map, Pace, Row, faster, within
from rig.edited import PAINTED, WALLED, WEIGHTED, mean_on_edited
from rig.ground import Ground
from rig.maps import trips_of
from rig.server import Server
from rig.table import CHARTED, HEADLINE, mean_row

DATABASE_PEER = "Topping+"
PEERS = (DATABASE_PEER, "2019-SGCH-JPD", "Warthog-JPS2", "Warthog-JPSplus", "2013-subgoal-fast")


def first_pass(server: Server, map_: Map, algorithm: str, pace: Pace = "fast") -> Figure:
    scenarios = map_.at(pace)
    return server.paths("map", trips_of(scenarios), algorithm=algorithm).published(scenarios).time()


def time_indexed(bench: Bench, map_: Map) -> list[Figure]:
    """Ours, then any older gridpath's. A pass takes milliseconds, which one interruption can
    double, so new servers take turns, and the median of each program counts."""
    body = Ground.of(map_).body()

    def once(program: str) -> Figure:
        with bench.serve_on_one_thread(program=program) as server:
            server.upload("map", body)
            return first_pass(server, map_, "auto")

    rounds = [[once(program) for program in bench.servers()] for _ in range(bench.pick(1, 3, 9))]
    return [sorted(times, key=lambda time: time.value)[len(times) // 2] for times in zip(*rounds)]


def against_peers(bench: Bench, work: str, map_: Map, ours: Figure, names: Sequence[str],
                  pace: Pace = "fast") -> Row:
    results = filter(None, (bench.peer(name, map_, pace) for name in names))
    best = min(results, key=lambda result: result.first.value, default=None)
    row = Row(work, map_.name, ours, goal=faster(0))
    return replace(row, against=best.name, theirs=best.first) if best else row


def report_headline(bench: Bench, subject: str, mean: Row | None) -> None:
    if mean:
        bench.report(replace(mean, work=HEADLINE, subject=subject))


def report_mean(bench: Bench, subject: str, rows: Sequence[Row], goal: Goal = faster(0)) -> None:
    count = sum(row.theirs is not None for row in rows) or len(rows)
    report_headline(bench, f"{subject} ({count} maps)", mean_row(rows, goal))


def measure_unedited(bench: Bench) -> None:
    charted, database, older = [], [], []
    for map_ in bench.maps:
        ours, *olders = time_indexed(bench, map_)
        charted.append(replace(against_peers(bench, CHARTED, map_, ours, PEERS), goal=faster(1)))
        bench.report(charted[-1])
        database.append(against_peers(bench, DATABASE_PEER, map_, ours, [DATABASE_PEER]))
        bench.detail(database[-1])
        older.append(Row("first pass, unedited, from release to release", map_.name, ours, OLDER,
                         olders[0] if olders else None, within(0)))
        bench.detail(older[-1])
    bench.report_mean(CHARTED, faster(4))
    bench.report(mean_row(older, within(1)))
    report_mean(bench, "unedited", charted)
    if any(row.theirs for row in database):
        report_mean(bench, f"unedited, where {DATABASE_PEER} was built", database)


def measure_edited(bench: Bench) -> None:
    for subject, kind, percent in [
            ("just after walls are built and removed on 0.1% of the ground", WALLED, 0.1),
            ("just after mud, roads and walls are painted on 0.1%", PAINTED, 0.1),
            ("weighted, unedited", WEIGHTED, 0),
            ("weighted, just after 0.1% is painted", WEIGHTED, 0.1)]:
        mean = mean_on_edited(bench, kind, "no_corners", percent, faster(0))
        report_headline(bench, subject, mean)


def measure_direct(bench: Bench, algorithm: str, peer: str, pace: Pace) -> None:
    rows = []
    for map_ in bench.maps:
        with bench.serve_on_one_thread() as server:
            server.upload("map", Ground.of(map_).body() | {"index": False})
            ours = first_pass(server, map_, algorithm, pace)
        rows.append(against_peers(bench, algorithm, map_, ours, [peer], pace))
        bench.detail(rows[-1])
    report_mean(bench, f"`{algorithm}`, with no preprocessing", rows)


def run(bench: Bench) -> None:
    if bench.maps and bench.wants("unedited"):
        measure_unedited(bench)
    measure_edited(bench)
    if bench.maps and bench.wants("direct"):
        measure_direct(bench, "jps", "Warthog-JPS2", "fast")
        measure_direct(bench, "astar", "Warthog-Astar", "slow")
