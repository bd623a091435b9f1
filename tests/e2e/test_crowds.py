"""`plan` through the server: its page's examples, ticks on the stream, and its refusals."""

import json
import re
from typing import Any

import pytest

from harness import Server
from manual import blocks, run_examples

SWAP = [{"start": [0, 0], "goal": [4, 0]}, {"start": [4, 0], "goal": [0, 0]}]


@pytest.fixture(autouse=True)
def lane(server: Server) -> None:
    server.upload("lane", {"rows": [".....", "##.##", "#####", ".####"]})


def refusal(server: Server, status: int = 400, code: str = "bad_request", **fields: Any) -> Any:
    return server.post("/v1/grids/lane/plan", {"units": SWAP} | fields).problem(status, code)


def test_the_examples_of_its_page(server: Server) -> None:
    answers = run_examples(server, "crowds.md")
    whole, tick = answers["hall/plan"]
    shown = json.loads(re.sub("…,|,…", "", blocks("crowds.md", "json")[0]))
    assert {name: whole[name] for name in shown} == shown
    assert (tick["status"], tick["steps"], bool(tick["state"])) == ("partial", 1, True)
    assert sorted(plan["goal"] for plan in answers["square/plan"][0]["plans"]) == [
        [3, 1], [4, 0], [4, 1], [4, 2]]


def test_ticks_on_the_stream_bring_units_home_while_others_come_and_go(server: Server) -> None:
    stream, units, state = server.stream(), SWAP, None
    for tick in range(30):
        visitor = [{"start": [0, 3], "goal": [0, 3]}] * (tick % 2)
        stream.send({"id": tick, "op": "plan", "grid": "lane",
                     "body": {"units": visitor + units, "horizon": 1, "state": state}})
        answer = stream.receive()["result"]
        places = [plan["waypoints"][-1] for plan in answer["plans"][-2:]]
        assert places[0] != places[1] and places[::-1] != [unit["start"] for unit in units]
        units, state = [unit | {"start": at} for unit, at in zip(units, places)], answer["state"]
        if answer["status"] == "found":
            break
    assert places == [[4, 0], [0, 0]]


def test_a_plan_has_floors_and_links(server: Server) -> None:
    server.upload("tower", {"floors": [{"rows": [".."]}] * 2, "top_left": [-1, 5],
                            "links": [{"id": "stairs", "from": [0, 5, 0], "to": [0, 5, 1]}]})
    answer = server.query("tower", "plan", units=[{"start": [-1, 5]}], goal=[-1, 5, 1])
    assert answer["plans"] == [{
        "goal": [-1, 5, 1], "waypoints": [[-1, 5, 0], [0, 5, 0], [0, 5, 1], [-1, 5, 1]],
        "links": [{"id": "stairs", "at": 1}]}]


@pytest.mark.parametrize("unit, reason, at_fault", [
    ({"start": [0, 1], "goal": [2, 1]}, "start_blocked", [2]),
    ({"start": [2, 1], "goal": [0, 1]}, "goal_blocked", [2]),
    ({"start": [4, 0], "goal": [2, 1]}, "same_start", [1, 2]),
    ({"start": [2, 1], "goal": [4, 0]}, "same_goal", [0, 2]),
    ({"start": [2, 1], "goal": [0, 3]}, "unreachable", [2]),
])
def test_units_at_fault_are_named(server: Server, unit: Any, reason: str, at_fault: Any) -> None:
    answer = server.query("lane", "plan", units=[*SWAP, unit])
    assert (answer["status"], answer["reason"], answer["units"], answer["plans"]) == (
        "no_path", reason, at_fault, [])


def test_a_deadlock_among_many_units_gives_up(server: Server) -> None:
    server.upload("field", {"rows": ["." * 40, "#" * 40, *["." * 40] * 20]})
    others = [{"start": [x, 2], "goal": [39 - x, 21]} for x in range(40)]
    answer = server.query("field", "plan", units=SWAP + others, timeout_ms=100)
    assert (answer["status"], answer["reason"], answer["plans"]) == ("gave_up", "timeout", [])


def test_a_damaged_state_is_refused(server: Server) -> None:
    state = server.query("lane", "plan", units=SWAP, horizon=1)["state"]
    flipped = state[:20] + ("1" if state[20] == "0" else "0") + state[21:]
    for damaged in (flipped, state[:-1], state[:-8], state + "00000000", "z" + state[1:], "", 7):
        assert refusal(server, horizon=1, state=damaged)["field"] == "/state"
    assert "horizon" in refusal(server, state=state)["detail"]


def test_a_bad_request_names_its_field(server: Server) -> None:
    assert refusal(server, units=[])["field"] == "/units"
    assert refusal(server, units=[{"start": [0, 0]}])["field"] == "/units/0/goal"
    assert refusal(server, horizon=0)["field"] == "/horizon"
    assert "horizon" in refusal(server, horizon=1, improve_ms=5)["detail"]
    outside = [*SWAP, {"start": [9, 9], "goal": [0, 0]}]
    assert refusal(server, code="out_of_bounds", units=outside)["field"] == "/units/2/start"
    assert "20000" in refusal(server, 413, "too_large", units=SWAP * 10_001)["detail"]
