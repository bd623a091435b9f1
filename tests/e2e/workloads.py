"""A tiny grid for quick questions, and a wide one that keeps workers busy."""

from typing import Any

from harness import Client, wait_until

TINY = {"rows": ["...", ".#.", "..."]}
TINY_PATH = "/v1/grids/tiny/path"
ACROSS = {"start": [0, 0], "goal": [2, 2]}

WIDE_SIDE = 1000
WIDE_PATHS = "/v1/grids/wide/paths"


def upload_both(client: Client) -> None:
    client.upload("tiny", TINY)
    client.upload("wide", {"width": WIDE_SIDE, "height": WIDE_SIDE, "blocked": []}, index=False)


def long_batch(searches: int) -> dict[str, Any]:
    """Each of its searches visits every cell of the wide grid."""
    corners = {"start": [0, 0], "goal": [WIDE_SIDE - 1, WIDE_SIDE - 1]}
    return {"algorithm": "dijkstra", "shape": "none", "queries": [corners] * searches}


def assert_serves(client: Client) -> None:
    assert client.post(TINY_PATH, ACROSS).ok()["cost"] == 4


def wait_for_metric(client: Client, series: str, value: float) -> None:
    wait_until(lambda: client.metrics().get(series) == value, f"{series} to be {value}")
