"""A path's movement and target options, through the real server, on a fork that is being edited."""

import random

import pytest

YARD = [
    "....#...",
    "....#...",
    "........",
    "....#...",
    "....#WW.",
    ".....WW.",
    "........",
]


@pytest.fixture
def yard(server):
    server.upload("yard", {"rows": YARD, "legend": {"W": "wall"}})
    return "yard"


@pytest.mark.parametrize("fields, expected, end", [
    ({"goal": [6, 1]}, {"cost": 8}, [6, 1]),
    ({"goal": [6, 1], "avoid": [[4, 2], [0, 1]]}, {"cost": 18}, [6, 1]),
    ({"goal": [6, 1], "size": 2}, {"reason": "unreachable"}, None),
    ({"goal": [6, 1], "size": 2, "costs": {"W": 1}}, {"cost": 14}, [6, 1]),
    ({"goal": [6, 1], "via": [[0, 6]]}, {"cost": 16}, [6, 1]),
    ({"goals": [[7, 0], [4, 0], [2, 6]]}, {"cost": 7, "goal_index": 2}, [2, 6]),
    ({"goal": [4, 1], "range": 1}, {"cost": 3}, [3, 1]),
    ({"goal": [0, 0], "range": 2, "flee": True}, {"cost": 2}, [0, 3]),
    ({"goal": [4, 0], "partial": True}, {"status": "partial", "reason": "goal_blocked"}, [3, 0]),
    ({"goal": [6, 1], "max_cost": 2, "partial": True}, {"reason": "max_cost", "cost": 2}, [2, 1]),
    ({"goal": [3, 5], "shape": "smooth"}, {"cost": 7, "length": 5}, [3, 5]),
])
def test_option(server, yard, fields, expected, end):
    answer = server.query(yard, "path", start=[0, 1], **fields)
    assert {key: answer[key] for key in expected} == expected
    assert (answer["waypoints"] or [None])[-1] == end


@pytest.mark.parametrize("rule", ["never", "no_corners", "one_corner", "always"])
def test_operations_agree_with_each_other_through_edits(server, yard, rule):
    dice = random.Random(rule)
    server.upload("match", {"from": yard})

    def cell():
        return [dice.randrange(8), dice.randrange(7)]

    found = 0
    for _ in range(60):
        edit = {"at": cell(), "to": dice.choice(["wall", "open", "open", "original", 3])}
        server.patch("/v1/grids/match", {"edits": [edit]}).ok()
        start, goal = cell(), cell()
        unit = {"diagonal": rule, "size": dice.choice([1, 1, 2]),
                "costs": dice.choice([{}, {"W": 2}])}

        def ask(operation, **fields):
            return server.query("match", operation, **unit, **fields)

        path = ask("path", start=start, goal=goal)
        cost = pytest.approx(path["cost"])
        assert ask("matrix", sources=[start], targets=[goal])["costs"][0][0] == cost
        field = ask("flow-field", goals=[goal], distances=True)
        assert field["distances"][start[1]][start[0]] == cost
        if path["status"] != "found":
            continue
        found += 1
        assert ask("validate", waypoints=path["waypoints"], max_cost=path["cost"])["cost"] == cost
        within = ask("reachable", start=start, max_cost=path["cost"])["cells"]
        assert goal in [entry[:2] for entry in within]
        smooth = ask("path", start=start, goal=goal, shape="smooth")
        assert ask("validate", waypoints=smooth["waypoints"], shape="smooth")["valid"]
    assert found > 15
