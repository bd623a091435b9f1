"""Small helpers for the tests of stores."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from harness import Answer, Client


def rows_of(client: Client, name: str) -> list[str]:
    answer = client.get(f"/v1/grids/{name}/export", format="text")
    assert answer.status == 200, answer.text
    return answer.text.split()


def paint(client: Client, name: str, at: tuple[int, int], to: str = "wall", **more: Any) -> Answer:
    return client.patch(f"/v1/grids/{name}", {"edits": [{"at": at, "to": to}], **more})


def changes_of(client: Client, name: str, **query: Any) -> list[Any]:
    """Every page of the grid's history."""
    changes = []
    while True:
        page = client.get(f"/v1/grids/{name}/history", **query).ok()
        changes += page["changes"]
        if page["next"] is None:
            return changes
        query["after"] = page["next"]


def names_in(client: Client) -> list[str]:
    """Listing does not count as a use of any grid."""
    return [grid["name"] for grid in client.get("/v1/grids", limit=1000).ok()["grids"]]


def sql(file: Path, statement: str) -> list[Any]:
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()
