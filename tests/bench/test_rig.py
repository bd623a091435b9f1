"""The benchmark driver's arithmetic, and its handling of peers, with a scripted peer."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rig import Figure, Row, at_least, at_most, faster, peers, reaches, summarise, within
from rig.maps import load_maps
from rig.saved import SavedRun
from rig.table import mean_row

# Says that the nth query took n microseconds, and that every path is 2 long.
PEER = """#!/bin/sh
echo "$1" >>"$0.calls"
[ "$1" = -run ] || { %s; exit; }
echo path_length,time_cost >result.csv
awk 'NR > 1 { print 2 "," (NR - 1) * 1000 }' "$3" >>result.csv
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
    return lambda: peers.Peers({"peer": program}, reuse=False, retry=False)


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


def test_a_peer_is_measured_once_a_run_and_its_costs_are_checked(corridor, tmp_path):
    new_run = scripted_peer(tmp_path, "head -c 500000 /dev/zero >index_data/index")
    run = new_run()
    result = run.result("peer", corridor, "fast")
    assert result.query.value == pytest.approx(2)
    assert (result.index_megabytes, result.wrong_costs) == (0.5, 2)
    assert run.result("peer", corridor, "fast") == result
    assert run.result("another", corridor, "fast") is None
    new_run().result("peer", corridor, "fast")
    assert (tmp_path / "peer.calls").read_text().split() == ["-pre", "-run"] * 2


def test_a_peer_that_builds_too_slowly_is_left_out_and_not_tried_again(
        corridor, tmp_path, monkeypatch):
    monkeypatch.setattr(peers, "BUILD_LIMIT_SECONDS", 1)
    new_run = scripted_peer(tmp_path, "while :; do :; done")
    for run in (new_run(), new_run()):
        assert run.result("peer", corridor, "fast") is None
        assert "cannot build corridor" in run.notes[0]
    assert (tmp_path / "peer.calls").read_text().split() == ["-pre"]


def test_a_peer_that_fails_is_named(corridor, tmp_path):
    run = scripted_peer(tmp_path, "false")()
    assert run.result("peer", corridor, "fast") is None
    assert "peer failed on corridor" in run.notes[0]


def test_the_report_replaces_the_figures_and_keeps_the_prose(tmp_path):
    rows = [row(1, 8, faster(1), "a<b"), row(3, 2, faster(1), "slow")]
    rows.append(mean_row(rows, faster(2)))
    SavedRun(rows).save(tmp_path / "bench.json")
    SavedRun([row(7, None, at_most(10))]).save(tmp_path / "stress.json")
    (tmp_path / "stress.md").write_text("<!-- figures -->\n<!-- end of figures -->\n")
    page = tmp_path / "benchmarks.md"
    page.write_text("before\n<!-- figures -->\nstale\n<!-- end of figures -->\nafter\n")
    subprocess.run([sys.executable, "-B", Path(__file__).with_name("report.py"),
                    "--build", tmp_path, "--docs", tmp_path, "--chart", "work"], check=True)
    text = page.read_text()
    assert text.startswith("before\n") and text.endswith("after\n") and "stale" not in text
    assert "| slow | 3 µs | 2 µs | 0.667× as fast | ≥ 1× | MISSED |" in text
    assert "Of 3 rows with a target, 2 meet it.\n\n- Missed: work, on slow." in text
    assert "| 7 µs | ≤ 10 µs | met |" in (tmp_path / "stress.md").read_text()
    assert "a<b" in ElementTree.parse(tmp_path / "images" / "speed.svg").getroot().itertext()
