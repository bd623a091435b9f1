"""Requests a second for a tiny path under wrk, against a Beast server that does nothing."""

import json
from urllib.request import urlopen

from rig import Bench, Figure, Row, reaches
from rig.wrk import requests_a_second

ROWS = [".........", ".#######.", ".......#.", "######.#.", ".......#.",
        ".#######.", ".........", ".#######.", "........."]
QUERY = json.dumps({"start": [0, 0], "goal": [8, 8]})
COST = 16
ROUTE = "/v1/grids/tiny/path"


def run(bench: Bench) -> None:
    script = bench.scratch / "path.lua"
    script.write_text(f'wrk.method = "POST"\nwrk.body = [[{QUERY}]]\n')
    seconds = 5 if bench.full else 1
    with bench.serve() as ours, bench.serve(program="bare_server_tool") as bare:
        urlopen(f"{ours.url}/v1/grids/tiny?wait=index", json.dumps({"rows": ROWS}).encode()).close()
        with urlopen(ours.url + ROUTE, QUERY.encode()) as answer:
            if json.load(answer)["cost"] != COST:
                raise RuntimeError("the path has the wrong cost")
        # Taking turns spreads any disturbance over both.
        urls = [ours.url + ROUTE, bare.url + ROUTE]
        rounds = [[requests_a_second(url, script, seconds) for url in urls] for _ in range(4)]
    our_rate, bare_rate = (Figure(max(rates), "/s") for rates in zip(*rounds))
    bench.report(Row("path under wrk, 32 connections", "9×9", our_rate, "bare Beast", bare_rate,
                     reaches(0.6)))
