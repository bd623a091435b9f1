"""What was built for one version goes on answering for later ones."""

import random

import pytest

from oracle import Field
from stored import rows_of

SIDE = 96
START, GOAL = [0, 0], [SIDE - 1, SIDE - 1]
FAR_WALL = {"at": [SIDE - 1, 0], "to": "wall"}
RIVER = {"rect": [0, SIDE // 2, SIDE, 2], "to": 3}
EDITS = pytest.mark.parametrize("edit, method", [(FAR_WALL, "older_index"), (RIVER, "overlay")])


@pytest.fixture
def match(server):
    """A new fork of an indexed map, so that no earlier query has earned it anything."""
    chance = random.Random(1)
    blocked = [[x, y] for x in range(1, SIDE - 1) for y in range(1, SIDE - 1)
               if chance.random() < 0.1]
    server.upload("base", {"width": SIDE, "height": SIDE, "blocked": blocked,
                           "diagonal": "no_corners"}, wait="index")
    server.upload("match", {"from": "base"})
    return "match"


def check(server, name, answer, method):
    assert answer["stats"]["algorithm"] == method
    Field.of(rows_of(server, name), "no_corners").check_cheapest(answer, START, GOAL)


@EDITS
def test_a_path_just_after_an_edit(server, match, edit, method):
    server.patch(f"/v1/grids/{match}", {"edits": [edit]}).ok()
    check(server, match, server.path(match, START, GOAL), method)


@EDITS
def test_a_fork_of_an_edited_grid(server, match, edit, method):
    server.patch(f"/v1/grids/{match}", {"edits": [edit]}).ok()
    server.upload("replay", {"from": match})
    check(server, "replay", server.path("replay", START, GOAL), method)


def test_a_watch_is_routed_again_by_the_overlay(server, match):
    with server.stream() as stream:
        first = stream.call("watch", match, {"start": START, "goal": GOAL})["result"]
        check(server, match, first, "index")
        server.patch(f"/v1/grids/{match}", {"edits": [RIVER]}).ok()
        check(server, match, stream.event()["result"], "overlay")


@EDITS
def test_deterministic_waypoints_do_not_depend_on_what_was_built(server, match, edit, method):
    server.patch(f"/v1/grids/{match}", {"edits": [edit]}).ok()
    server.upload("bare", {"rows": rows_of(server, match), "diagonal": "no_corners"}, index=False)
    built, bare = (server.path(name, START, GOAL, deterministic=True) for name in (match, "bare"))
    assert built["stats"]["algorithm"] != method
    assert built["waypoints"] == bare["waypoints"]
