"""Stores that earlier releases wrote. Each file in stores/ holds the same three grids."""

import shutil
from pathlib import Path

import postgres
import pytest
from stored import paint

FIXTURES = Path(__file__).parent / "stores"


@pytest.fixture(scope="module")
def database():
    if not postgres.programs():
        pytest.skip(postgres.MISSING)
    with postgres.Postgres() as running:
        yield running


def restored(database, dump):
    url = database.new_database()
    database.restore(dump.read_text(), url)
    return url


@pytest.fixture(params=sorted(path.name for path in FIXTURES.iterdir()))
def old_store(request, tmp_path):
    """The --store of a copy of each fixture."""
    fixture = FIXTURES / request.param
    if fixture.suffix == ".sql":
        return restored(request.getfixturevalue("database"), fixture)
    return f"sqlite:{shutil.copy(fixture, tmp_path)}"


def versions_in(server):
    return {grid["name"]: grid["version"] for grid in server.get("/v1/grids").ok()["grids"]}


def test_opens_the_store_of_every_release(start_server, old_store):
    server = start_server("--store", old_store)
    assert versions_in(server) == {"arena": 301, "match": 2, "wide": 1}
    assert server.get("/v1/grids").ok()["grids"][0]["diagonal"] == "no_corners"
    assert server.path("arena", (0, 0), (2, 0))["cost"] == 3.5
    assert server.path("match", (0, 0), (2, 0))["status"] == "no_path"
    paint(server, "match", (1, 0), "original").ok()
    assert server.path("match", (0, 0), (2, 0))["cost"] == 3.5
    paint(server, "arena", (1, 1), "original").ok()
    assert server.path("arena", (0, 1), (2, 1))["cost"] == 2
    assert server.path("wide", (0, 0), (299, 0))["cost"] == sum(range(2, 301))
