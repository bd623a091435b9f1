"""The benchmark driver's arithmetic, its edits, its report, and its handling of scripted peers."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rig import Figure, Row, at_least, at_most, faster, peers, reaches, summarise, within
from rig.ground import PAINTS, WALLS, Changes, Ground
from rig.maps import load_maps
from rig.saved import SavedRun
from rig.server import Answers
from rig.table import CHARTED, HEADLINE, mean_row

# Says that the nth query took 10 - n microseconds, and that every path is 2 long.
PEER = """#!/bin/sh
echo "$1" >>"$0.calls"
[ "$1" = -run ] || { %s; exit; }
[ -e index_data/index ] || exit
echo path_length,time_cost >result.csv
awk 'NR > 1 { print 2 "," (11 - NR) * 1000 }' "$3" >>result.csv
"""


def row(ours, theirs, goal, subject="map"):
    return Row("work", subject, Figure(ours, "µs"), "peer", theirs and Figure(theirs, "µs"), goal)


@pytest.fixture
def corridor(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = tmp_path / "movingai"
    folder.mkdir()
    (folder / "corridor.map").write_text("type octile\nheight 1\nwidth 4\nmap\n....\n")
    (folder / "corridor.map.scen").write_text(
        "version 1\n" + "".join(f"0 corridor.map 4 1 0 0 {x} 0 {x}\n" for x in (1, 2, 3)))
    return load_maps(tmp_path, [], full=False)[0]


def scripted_peer(folder, build):
    program = folder / "peer"
    program.write_text(PEER % build)
    program.chmod(0o755)
    return lambda limit=60: peers.Peers({"peer": program}, limit)


@pytest.mark.parametrize("judged, met", [
    (row(1, 2, faster(2)), True), (row(1.1, 2, faster(2)), False), (row(1, None, faster(2)), None),
    (row(4, 2, within(2)), True), (row(5, 2, within(2)), False), (row(1, 2, faster(0)), None),
    (row(6, 10, reaches(0.6)), True), (row(5, 10, reaches(0.6)), False),
    (row(0, None, at_most(0)), True), (row(9, None, at_most(8)), False),
    (row(99, None, at_least(99)), True), (row(98, None, at_least(99)), False),
])
def test_a_row_is_judged_by_its_goal(judged, met):
    assert judged.met is met


def test_the_mean_leaves_out_both_sides_of_a_map_with_no_peer():
    rows = [row(1, 2, faster(1)), row(4, 32, faster(1)), row(1000, None, faster(1))]
    assert mean_row(rows, faster(1)).ratio == pytest.approx(4)


def test_p99_is_the_time_that_99_in_100_keep_to():
    figure = summarise([n / 1e6 for n in range(200, 0, -1)])
    assert (figure.value, figure.p99) == pytest.approx((100.5, 198))


def calls(folder):
    return (folder / "peer.calls").read_text().split()


def test_a_peer_is_built_once_and_timed_once_a_run_and_its_costs_are_checked(corridor, tmp_path):
    new_run = scripted_peer(tmp_path, "head -c 500000 /dev/zero >index_data/index")
    run = new_run()
    result = run.result("peer", corridor, "fast")
    assert (result.first.value, result.best.value) == pytest.approx((8, 2))
    assert (result.index_megabytes, result.wrong_costs) == (0.5, 2)
    assert run.result("peer", corridor, "fast") == result
    assert run.result("another", corridor, "fast") is None
    assert new_run().result("peer", corridor, "fast") == result
    assert calls(tmp_path) == ["-pre", "-run", "-run"]


def test_a_build_that_was_too_slow_is_tried_again_only_with_more_time(corridor, tmp_path):
    new_run = scripted_peer(tmp_path, 'until [ -e "$0.quick" ]; do :; done; :>index_data/index')
    for limit, excuse in [(0, "not tried"), (1, "stopped after 1 s"), (1, "stopped after 1 s")]:
        run = new_run(limit)
        assert run.result("peer", corridor, "fast") is None
        assert run.notes == [f"peer is left out on corridor: its build was {excuse}."]
    assert calls(tmp_path) == ["-pre"]
    (tmp_path / "peer.quick").touch()
    assert new_run(2).result("peer", corridor, "fast")


def test_a_build_is_given_up_once_its_progress_shows_that_it_is_hopeless():
    assert "at 3%, at a pace that would take 50 minutes" in \
        peers.forecast("progress 0.03\n", 90, 600).excuse
    for line, spent in [("progress 0.01\n", 90), ("progress 0.03\n", 20), ("loading\n", 90)]:
        assert peers.forecast(line, spent, 600) is None


def test_a_peer_that_fails_is_named(corridor, tmp_path):
    run = scripted_peer(tmp_path, "false")()
    assert run.result("peer", corridor, "fast") is None
    assert run.notes == ["peer is left out on corridor: its build failed with status 1."]


@pytest.mark.parametrize("wrong", [[2.001, None], [2, 0], [None, None], [2]])
def test_a_wrong_cost_fails_the_run(wrong):
    answers = Answers([{"cost": 2}, {"cost": None}])
    assert answers.checked([2, None]).routed().costs() == [2]
    with pytest.raises((RuntimeError, ValueError)):
        answers.checked(wrong)


@pytest.mark.parametrize("terrains", [WALLS, PAINTS])
def test_changes_take_turns_and_each_alters_the_ground(terrains):
    ground = Ground.rocky(100)
    kinds = Counter()
    for seed in range(60):
        edits = Changes(ground, terrains, seed).edits(1)
        areas = [edit.get("rect") or [*edit["at"], 1, 1] for edit in edits]
        were_open = [ground.is_open(x + dx, y + dy) for x, y, width, height in areas
                     for dx in range(width) for dy in range(height)]
        kinds[edits[0]["to"]] += 1
        assert any(were_open) and all(were_open) == (edits[0]["to"] != "open")
    assert kinds == {terrain: 60 // len(terrains) for terrain in terrains}


def test_the_report_merges_suites_and_keeps_the_prose(tmp_path):
    charted = replace(row(1, 8, faster(1), "a<b"), work=CHARTED)
    SavedRun([charted, replace(row(2, 8, faster(0), "edited"), work=HEADLINE)], ["A note."]).save(
        tmp_path / "bench-results" / "headline.json")
    SavedRun([row(3, 2, faster(1), "slow")], ["A note."]).save(
        tmp_path / "bench-results" / "another.json")
    SavedRun([row(7, None, at_most(10))]).save(tmp_path / "stress.json")
    SavedRun([row(11, None, at_most(10))]).save(tmp_path / "bench-results" / "worlds.json")
    docs = tmp_path / "docs"
    (docs / "images").mkdir(parents=True)
    figures = "<!-- figures -->\nstale\n<!-- end of figures -->\n"
    for page in (tmp_path / "README.md", docs / "stress.md", docs / "worlds.md"):
        page.write_text(figures)
    (docs / "benchmarks.md").write_text(
        f"before\n{figures.replace('figures', 'summary')}method\n{figures}after\n")
    subprocess.run([sys.executable, "-B", Path(__file__).with_name("report.py"),
                    "--build", tmp_path, "--root", tmp_path], check=True)
    summary, tables = (docs / "benchmarks.md").read_text().split("method\n")
    assert summary.startswith("before\n") and tables.endswith("after\n")
    assert "stale" not in summary + tables
    assert "2 rows with a target, 1 meet it.\n\n- Missed: work, on slow.\n- A note.\n\n" in summary
    assert tables.index("a<b") < tables.index("| slow | 3 µs | 2 µs | 0.667× as fast | ≥ 1× | MISS")
    for text in (summary, (tmp_path / "README.md").read_text()):
        assert "| edited | 2 µs | peer | 8 µs | 4× as fast |" in text
    assert "| 7 µs | ≤ 10 µs | met |" in (docs / "stress.md").read_text()
    assert "| 11 µs | ≤ 10 µs | MISSED |" in (docs / "worlds.md").read_text()
    assert "a<b" in ElementTree.parse(docs / "images" / "speed.svg").getroot().itertext()
