"""The requests of docs/tactics.md and docs/cookbook.md give what those pages say."""

import json
import math
import re
from typing import Any

import pytest

from harness import Server
from manual import blocks, page_text, run_examples

Answers = dict[str, list[Any]]


@pytest.fixture(scope="module")
def reference(server: Server) -> Answers:
    return run_examples(server, "tactics.md")


@pytest.fixture(scope="module")
def cookbook(server: Server) -> Answers:
    return run_examples(server, "cookbook.md")


def shown(answer: Any, text: str) -> bool:
    """Whether the answer has the fields of a JSON object in which … stands for the rest."""
    fields = json.loads(re.sub("…,|,…", "", text))
    return {name: answer[name] for name in fields} == fields


def ending(answer: Any) -> tuple[list[int], float]:
    return answer["waypoints"][-1], answer["cost"]


def test_the_paths_of_the_reference(reference: Answers) -> None:
    paths = reference["yard/path"]
    assert [path["cost"] for path in paths] == [8, 6, None, 4, 3, 4, 6, 2, 6]
    assert paths[2]["reason"] == "unreachable"
    assert len(paths[6]["waypoints"]) == 3
    assert [route["goal_index"] for route in paths[7]["routes"]] == [2, 0]
    assert shown(paths[8], blocks("tactics.md", "json")[1])


def test_the_other_queries_of_the_reference(reference: Answers) -> None:
    assert shown(reference["yard/reachable"][0], blocks("tactics.md", "json")[0])
    assert reference["yard/matrix"][0]["costs"] == [[2, None]]
    assert [view["rows"] for view in reference["yard/field-of-view"]] == [
        ["11111", "00100", "00000"], ["11111", "01110", "00100"]]
    assert [line["clear"] for line in reference["yard/line-of-sight"][0]["results"]] == [
        True, False]


def test_attack_move(server: Server, cookbook: Answers) -> None:
    assert ending(cookbook["field/path"][0]) == ([4, 1], 9)
    blind = {"at": [4, 4], "within": 3, "metric": "circle"}
    assert server.query("field", "path", start=[0, 4], target=blind)["cost"] == 1


def test_keep_out_of_tower_range(cookbook: Answers) -> None:
    [route] = cookbook["plain/path"]
    assert (route["waypoints"], route["cost"]) == ([[0, 2], [0, 5], [10, 5], [10, 2]], 16)


def test_flee(server: Server, cookbook: Answers) -> None:
    rash, wary = cookbook["cave/path"]
    assert ending(rash) == ([9, 0], 6) and [4, 0] in rash["waypoints"]
    assert ending(wary) == ([0, 5], 8) and [4, 0] not in wary["waypoints"]

    cornered = {"flee": True, "range": 6, "start": [5, 0], "goal": [4, 0], "partial": True}
    assert ending(server.query("cave", "path", **cornered, avoid=[[4, 0]])) == ([9, 0], 4)


def test_chase(server: Server, cookbook: Answers) -> None:
    exchanges = re.findall(r'^→ (.*)\n← {"id":\d,"result":(.*)}$', page_text("cookbook.md"), re.M)
    assert len(exchanges) == 2
    with server.stream() as stream:
        for message, result in exchanges:
            stream.send(message)
            assert shown(stream.receive()["result"], result)


def test_wander(server: Server, cookbook: Answers) -> None:
    cells = cookbook["field/reachable"][0]["cells"]
    assert len({(x, y) for x, y, _ in cells}) == 3
    assert all(server.path("field", [1, 2], [x, y])["cost"] == cost <= 4 for x, y, cost in cells)
    assert run_examples(server, "cookbook.md")["field/reachable"][0]["cells"] == cells


def test_fog_of_war(cookbook: Answers) -> None:
    [view] = cookbook["field/field-of-view"]
    assert view["rect"] == [0, 0, 8, 5]
    assert "\n".join(view["rows"]) + "\n" in blocks("cookbook.md", "")


def test_move_preview(cookbook: Answers) -> None:
    answer = cookbook["field/reachable"][1]
    assert sorted(answer["cells"]) == [[0, 0, 0], [1, 1, 2], [2, 0, 2]]
    snippet: dict[str, Any] = {}
    exec(blocks("cookbook.md", "python")[0], snippet)
    assert snippet["route_to"](answer, answer["cells"].index([1, 1, 2])) == [[0, 0], [1, 0], [1, 1]]


def test_the_five_nearest_items(cookbook: Answers) -> None:
    assert [(route["goal_index"], route["cost"]) for route in cookbook["field/path"][1]["routes"]
            ] == [(3, 1), (1, 3), (6, 5), (2, 7), (5, 9)]


def test_metres(cookbook: Answers) -> None:
    [route] = cookbook["meadow/path"]
    assert route["waypoints"] == [[math.floor(metres / 0.5) for metres in position]
                                  for position in [(-1.8, -1.4), (2.2, 1.6)]]
    assert [[(part + 0.5) * 0.5 for part in cell] for cell in route["waypoints"]] == [
        [-1.75, -1.25], [2.25, 1.75]]
    assert route["length"] * 0.5 == 5
